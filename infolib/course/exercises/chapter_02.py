"""Answers for chapter 2, entropy."""

import math

import numpy as np
from numpy.typing import ArrayLike

import infolib as il
from infolib.course.datasets import letters, lincoln, seattle_days
from infolib.course.exercises import Choice, Function, Numbers

_LOADED_DIE = (0.1, 0.1, 0.1, 0.1, 0.1, 0.5)


def _august_entropy(*, base: float = math.e) -> float:
    days = seattle_days()
    return float(il.entropy(il.empirical(days.weather[days.month == 8]), base=base))


def _plug_in(counts: ArrayLike, *, base: float = math.e) -> float:
    return float(il.entropy(il.normalize(counts), base=base))


def _correction(outcomes: int | np.integer, counts: ArrayLike) -> float:
    return float((outcomes - 1) / (2 * np.asarray(counts).sum()))


def _word_entropies(*, distinct: bool = False) -> list[float]:
    words = letters(lincoln()).split()
    samples = [words[:100], words[:1000], words]
    return [il.entropy(il.empirical(list(set(s)) if distinct else s), base=2) for s in samples]


EXERCISES = {
    "2.1": Choice(
        "b",
        {
            "a": "A win is very surprising, but entropy weights a surprise by how often it comes.",
            "c": "Look at the formula for entropy. Where would the prize enter it?",
            "d": "The number of outcomes sets only the largest entropy that is possible.",
        },
    ),
    "2.2": Numbers(
        lambda: il.entropy(_LOADED_DIE, base=2),
        fields=["Entropy of the die, in bits"],
        hint="Weight the surprise of each of the six faces by its probability, and add.",
        mistakes={
            "That is a fair die; these faces are not equally likely.": lambda: math.log2(6),
            "The faces must be weighted by their probabilities, not equally.": (
                lambda: -np.log2(_LOADED_DIE).mean()
            ),
            "The second question is asked only when the face is not a six.": (
                lambda: 1 + math.log2(5)
            ),
        },
    ),
    "2.3": Function(
        lambda p: il.entropy(p, base=2),
        cases=[
            ([0.7, 0.2, 0.1],),
            ([0.5, 0.0, 0.5],),
            ([1.0, 0.0],),
            ([0.0001] * 10_000,),
            ([0.999999, 0.000001],),
            ([1 - 2**-50, 2**-50],),
        ],
        unit="bits",
        hint="Keep every positive probability, however small. Add no constant, and do not round.",
        mistakes={
            "NumPy makes nan of 0 * log(0). Leave out the outcomes that never happen.": (
                lambda p: -np.sum(p * np.log2(p))
            ),
            "Weight each surprise by its probability.": lambda p: -np.log2(p).mean(),
            "The weights already add up to 1, so take a sum and not a mean.": (
                lambda p: -np.mean(p * np.log2(p))
            ),
        },
    ),
    "2.5": Numbers(
        lambda: il.entropy([0.9] + [0.1 / 999] * 999),
        fields=["Largest entropy, in nats"],
        hint="Ask first whether it is the favourite. What makes the second question hardest?",
        mistakes={
            "That is the smallest entropy, with all the rest on one class.": (
                lambda: il.binary_entropy(0.9)
            ),
            "The favourite has a term too.": lambda: -0.1 * math.log(0.1 / 999),
            "The classes cannot all be equally likely when one has 0.9.": lambda: math.log(1000),
            "Weight the second question by the chance that it is asked.": (
                lambda: il.binary_entropy(0.9) + math.log(999)
            ),
        },
    ),
    "2.6": Numbers(
        lambda: math.exp(_august_entropy()),
        fields=["Effective number of labels in August"],
        hint="Keep the August days, find the entropy of their labels, and undo the logarithm.",
        mistakes={
            "That is the entropy in nats. Turn it into a number of outcomes.": _august_entropy,
            "That is the entropy in bits. Turn it into a number of outcomes.": (
                lambda: _august_entropy(base=2)
            ),
            "The bases must match: e goes with nats, and 2 with bits.": (
                lambda: math.exp(_august_entropy(base=2))
            ),
        },
    ),
    "2.7": Function(
        lambda counts: _plug_in(counts) + _correction(np.count_nonzero(counts), counts),
        cases=[([7, 2, 1],), ([5, 0, 5, 0],), ([12],), ([700, 200, 100],)],
        unit="nats",
        hint="Normalise the counts for the entropy, but take m from the counts themselves.",
        mistakes={
            "That is the plug-in estimate, with no correction.": _plug_in,
            "The plug-in estimate is too low, so the correction must raise it.": (
                lambda counts: _plug_in(counts) - _correction(np.count_nonzero(counts), counts)
            ),
            "The entropy is in bits there, and the correction in nats. Use nats for both.": (
                lambda counts: (
                    _plug_in(counts, base=2) + _correction(np.count_nonzero(counts), counts)
                )
            ),
            "Divide by the whole of 2m: in Python it needs brackets.": (
                lambda counts: _plug_in(counts) + (np.count_nonzero(counts) - 1) / 2 * sum(counts)
            ),
            "Count only the outcomes that were seen.": (
                lambda counts: _plug_in(counts) + _correction(len(counts), counts)
            ),
        },
    ),
    "2.8": Numbers(
        _word_entropies,
        fields=["First 100 words, in bits", "First 1,000 words, in bits", "All the words, in bits"],
        hint="Slice the list of words, not the text, and pass each slice to il.empirical.",
        mistakes={
            "The distinct words are not equally likely; count how often each occurs.": (
                lambda: _word_entropies(distinct=True)
            ),
            "Those are the upper bounds, reached only if no word is repeated.": (
                lambda: np.log2([100, 1000, len(letters(lincoln()).split())])
            ),
        },
    ),
}
