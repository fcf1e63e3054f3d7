"""Answers for chapter 6, negative log-likelihood."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

import infolib as il
from infolib.course.datasets import seattle_days
from infolib.course.exercises import Choice, Function, Numbers


def _chance_of_label(labels: ArrayLike, chances: ArrayLike) -> NDArray[np.float64]:
    return np.where(labels, chances, 1 - np.asarray(chances, float))


def _costs_by_multiplying(labels: ArrayLike, chances: ArrayLike) -> NDArray[np.float64]:
    y, q = np.asarray(labels), np.asarray(chances)
    return -y * np.log(q) - (1 - y) * np.log(1 - q)


def _line_residuals() -> NDArray[np.float64]:
    days = seattle_days()
    low, high = days.temp_min, days.temp_max
    return np.asarray(high - np.polyval(np.polyfit(low, high, 1), low))


def _monthly_nll(*, extra_wet: int = 1, extra_dry: int = 1, score_2012: bool = False) -> float:
    days = seattle_days()
    wet, month = days.precipitation > 0, days.month - 1
    seen = days.year == 2012
    wet_days, all_days = np.bincount(month[seen], wet[seen]), np.bincount(month[seen])
    chances = ((wet_days + extra_wet) / (all_days + extra_wet + extra_dry))[month]
    scored = seen if score_2012 else ~seen
    return float(il.binary_cross_entropy(wet[scored], probs=chances[scored]))


EXERCISES = {
    "6.1": Choice(
        "a",
        {
            "b": "A one-hot distribution is certain of its outcome, so its entropy really is 0.",
            "c": "That can lower the loss on the training tosses. What about new ones?",
            "d": "The identity holds for any two distributions, also when one of them is one-hot.",
        },
    ),
    "6.2": Numbers(
        lambda: il.binary_cross_entropy([1, 0, 0], probs=[0.9, 0.6, 0.2]),
        fields=["Mean NLL, in nats"],
        hint="Find the probability given to what happened on each day, and average -log of it.",
        mistakes={
            "On a dry day, use the probability that the forecast gave to dry.": (
                lambda: -np.log([0.9, 0.6, 0.2]).mean()
            ),
            "That is the total. Divide by the number of days.": (
                lambda: -np.log([0.9, 0.4, 0.8]).sum()
            ),
            "Take each logarithm first, and average afterwards.": (
                lambda: -np.log(np.mean([0.9, 0.4, 0.8]))
            ),
        },
    ),
    "6.3": Numbers(
        lambda: 0.2 / math.log(2),
        fields=["Greatest share of mistakes"],
        hint="What is the least that one mistake can cost, in nats?",
        mistakes={
            "The bound needs the loss in bits.": lambda: 0.2,
            "A bit is smaller than a nat, so the number should grow.": lambda: 0.2 * math.log(2),
            "Give a share between 0 and 1, not a percentage.": lambda: 20 / math.log(2),
            "That is the least accuracy. Give the share of mistakes.": (
                lambda: 1 - 0.2 / math.log(2)
            ),
        },
    ),
    "6.4": Function(
        lambda labels, chances: il.binary_cross_entropy(labels, probs=chances),
        cases=[
            (np.array([1, 0, 1]), np.array([0.8, 0.3, 0.4])),
            (np.array([1, 0, 1]), np.array([1.0, 0.0, 0.5])),
            (np.array([1, 0]), np.array([0.0, 0.5])),
            (np.array([0, 1]), np.array([1.0, 0.5])),
            (np.array([1, 0]), np.array([1e-300, 0.5])),
            (np.ones(2000, int), np.full(2000, 0.5)),
        ],
        unit="nats",
        hint="Pick each day's probability of what happened, unclipped, and average -log of it.",
        mistakes={
            "That is the total. Divide by the number of days.": (
                lambda y, q: -np.log(_chance_of_label(y, q)).sum()
            ),
            "0 * log(0) is nan in NumPy. Choose the probability before taking its logarithm.": (
                lambda y, q: np.mean(_costs_by_multiplying(y, q))
            ),
            "nanmean leaves out a day that was certain and right. It costs 0, but still counts.": (
                lambda y, q: np.nanmean(_costs_by_multiplying(y, q))
            ),
            "Do not clip: an outcome that was called impossible costs inf.": (
                lambda y, q: -np.log(np.maximum(_chance_of_label(y, q), 1e-15)).mean()
            ),
            "A long product rounds to 0. Add logarithms instead.": (
                lambda y, q: -np.log(_chance_of_label(y, q).prod()) / len(y)
            ),
        },
    ),
    "6.7": Numbers(
        lambda: np.sqrt(np.mean(_line_residuals() ** 2)),
        fields=["Best σ, in °C"],
        hint="Differentiate the mean NLL with respect to sigma, and set the result to 0.",
        mistakes={
            "That is the variance, and its square root is asked for.": (
                lambda: np.mean(_line_residuals() ** 2)
            ),
            "That is the mean absolute error, but a Gaussian's NLL holds squares.": (
                lambda: np.mean(np.abs(_line_residuals()))
            ),
            "The half squared error is only half of the mean squared error.": (
                lambda: np.sqrt(np.mean(_line_residuals() ** 2) / 2)
            ),
        },
    ),
    "6.8": Numbers(
        _monthly_nll,
        fields=["Mean NLL after smoothing, in nats"],
        hint="Count in 2012 alone, and score each later day with the chance for its month.",
        mistakes={
            "One month of 2012 had no wet day. Add the two imaginary days to every month.": (
                lambda: _monthly_nll(extra_wet=0, extra_dry=0)
            ),
            "Each month gains two days, one wet and one dry.": lambda: _monthly_nll(extra_dry=0),
            "That is the loss on the days that you fitted. Score the later years.": (
                lambda: _monthly_nll(score_2012=True)
            ),
        },
    ),
}
