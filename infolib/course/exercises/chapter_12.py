"""Answers for chapter 12, a real language model."""

import math
from functools import partial
from typing import Any

import numpy as np

import infolib as il
from infolib.course.exercises import Choice, Function, Numbers

_NATS = 0.52 + 3.1 + 0.04 + 6.3 + 1.2
_SENTENCE = b"We shall nobly save or meanly lose the last best hope of earth"


def _batch_loss(
    tokens: Any, logits: Any, lengths: Any, *, shift: int = 1, per_text: bool = False
) -> float:
    texts = [
        il.negative_log_likelihood(row[shift:n], logits=z[: n - shift], reduction="none")
        for row, z, n in zip(tokens, logits, lengths, strict=True)
    ]
    return float(np.mean([t.mean() for t in texts] if per_text else np.concatenate(texts)))


def _batch_total(tokens: Any, logits: Any, lengths: Any) -> float:
    return _batch_loss(tokens, logits, lengths) * int(sum(lengths - 1))


def _batch(tokens: list[list[int]], vocabulary: int, lengths: list[int]) -> tuple[Any, ...]:
    shape = (len(tokens), len(tokens[0]), vocabulary)
    logits = np.random.default_rng(0).normal(0, 2, shape).round(1)
    return np.array(tokens), logits, np.array(lengths)


def _two_parts(*, nats: bool = False, model: int = 1) -> list[float]:
    megabytes_a_bit = 4e9 / 8 / 1e6 * (math.log(2) if nats else 1)
    return [model * size + loss * megabytes_a_bit for size, loss in [(270, 4.9), (80, 5.3)]]


def _both_orders(*, per_token: bool = False) -> list[float]:
    from infolib.course import language_model  # the page's Python cannot import it

    backwards = b" ".join(_SENTENCE.split()[::-1])
    surprises = map(language_model.load().surprises, [_SENTENCE, backwards])
    return [float(bits.mean() if per_token else bits.sum()) for bits in surprises]


EXERCISES = {
    "12.1": Numbers(
        lambda: (math.exp(_NATS / 5), _NATS / math.log(2) / 23),
        fields=["Perplexity", "Size, in bits per byte"],
        hint="Add the surprises. Share the total among the tokens, and then among the bytes.",
        mistakes={
            "Perplexity takes the mean surprise, not the total.": lambda: (
                math.exp(_NATS),
                _NATS / math.log(2) / 23,
            ),
            "The first number is the loss; raise e to it for the perplexity.": lambda: (
                _NATS / 5,
                _NATS / math.log(2) / 23,
            ),
            "The log-probabilities are in nats, so raise e to the mean, not 2.": lambda: (
                2 ** (_NATS / 5),
                _NATS / math.log(2) / 23,
            ),
            "The second number is in bits per token; divide by the bytes.": lambda: (
                math.exp(_NATS / 5),
                _NATS / math.log(2) / 5,
            ),
        },
    ),
    "12.2": Choice(
        "c",
        {
            "a": "A smaller error only delays the first wrong token.",
            "b": "Think of a probability that lies very near the boundary between two roundings.",
            "d": "The forward pass draws no random numbers, so a seed changes nothing in it.",
        },
    ),
    "12.3": Function(
        _batch_loss,
        cases=[
            _batch([[0, 2, 1]], 3, [3]),
            _batch([[0, 1, 3, 2], [0, 3, 0, 0]], 4, [4, 2]),
            _batch([[1, 0, 2, 0, 0], [2, 2, 1, 0, 1], [0, 1, 0, 0, 0]], 3, [3, 5, 2]),
        ],
        hint="A text of n tokens has n - 1 labels: rows 0 to n - 2 predict tokens 1 to n - 1.",
        mistakes={
            "Each row of logits predicts the next token, not its own.": partial(
                _batch_loss, shift=0
            ),
            "The logits for a token are one place before it.": (
                lambda tokens, logits, lengths: _batch_loss(tokens, logits[:, 1:], lengths)
            ),
            "That is the total; divide by the number of predicted tokens.": _batch_total,
            "The first token of a row is not scored, so do not count it in the mean.": (
                lambda tokens, logits, lengths: _batch_total(tokens, logits, lengths) / sum(lengths)
            ),
            "Padding is not part of the text; leave it out.": (
                lambda tokens, logits, _: _batch_loss(tokens, logits, [*map(len, tokens)])
            ),
            "Take one mean over all the tokens, not a mean of each text's mean.": partial(
                _batch_loss, per_text=True
            ),
            "A 0 can be a real token; find the padding from the lengths.": (
                lambda tokens, logits, _: il.negative_log_likelihood(
                    tokens[:, 1:], logits=logits[:, :-1], ignore_index=0
                )
            ),
        },
        unit="nats",
    ),
    "12.4": Numbers(
        lambda: (53 - 12 - 8, 24 - 12 - 8),
        fields=["Largest b for float64", "Largest b for float32"],
        hint="Write the largest possible sum as a power of 2.",
        mistakes={
            "One product fits, but the sum of 4,096 of them must fit too.": lambda: (45, 16),
            "Each product has a weight in it as well.": lambda: (41, 12),
        },
    ),
    "12.5": Numbers(
        _two_parts,
        fields=["Total with the large model, in MB", "Total with the small model, in MB"],
        hint="Add the model's size to the file's. A byte is 8 bits.",
        mistakes={
            "That is the file alone; the model must be sent too.": lambda: _two_parts(model=0),
            "The losses are in bits already.": lambda: _two_parts(nats=True),
        },
    ),
    "12.6": Numbers(
        lambda: math.sqrt(1 / (2 * 1e-4 * 50_000)),
        fields=["Standard deviation of the prior"],
        hint="Multiply the whole objective by m, and compare it with the two-part code.",
        mistakes={
            "The loss is a mean, and a code length is a total.": lambda: math.sqrt(1 / 2e-4),
            "That is the variance.": lambda: 1 / (2 * 1e-4 * 50_000),
            "The prior's term has a 2 in its denominator.": lambda: math.sqrt(1 / 5),
        },
    ),
    "12.8": Numbers(
        _both_orders,
        fields=["The sentence, in bits", "Its words backwards, in bits"],
        hint="Split at the spaces, reverse the words, and join them with spaces again.",
        mistakes={"Give the total for each text.": lambda: _both_orders(per_token=True)},
        notebook_only=True,
    ),
}
