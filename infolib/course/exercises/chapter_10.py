"""Answers for chapter 10, reading a loss curve."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np

import infolib as il
from infolib.course.exercises import Choice, Function, Numbers


def _pooled_loss(means: Sequence[float], counts: Sequence[int]) -> float:
    total = sum(mean * count for mean, count in zip(means, counts, strict=True) if count)
    return total / sum(counts)


def _calibration_error(
    confidence: Sequence[float],
    right: Sequence[int],
    groups: int,
    *,
    direction: int = 1,
    weighted: bool = True,
) -> float:
    """``direction`` is 1 for the least confident first, -1 for the most, and 0 for no sorting."""
    order = np.argsort(np.multiply(direction, confidence), kind="stable")
    parts = np.array_split(np.subtract(confidence, right)[order], groups)
    sizes = [len(part) for part in parts] if weighted else None
    return float(np.average([abs(part.mean()) for part in parts], weights=sizes))


def _equal_width_error(confidence: Sequence[float], right: Sequence[int], groups: int) -> float:
    bins = np.minimum(np.multiply(confidence, groups).astype(int), groups - 1)
    return float(abs(np.bincount(bins, np.subtract(confidence, right))).sum() / len(bins))


EXERCISES = {
    "10.1": Choice(
        "c",
        {
            "a": "Work out the entropy of a target with smoothing of 0.1: it is far below 5.91.",
            "b": "Cara's first loss comes before any step, so the step size cannot explain it.",
            "d": "Padding is easy to predict, so counting it would make Ann's loss fall quickly.",
        },
    ),
    "10.2": Numbers(
        lambda: il.binary_entropy(0.03),
        fields=["Lowest loss, in nats"],
        hint="Find the best constant prediction, and average its surprise over both labels.",
        mistakes={
            "That is the loss of an even guess, and clicks are rare.": lambda: math.log(2),
            "The advertisements that nobody clicks cost something too.": (
                lambda: -0.03 * math.log(0.03)
            ),
        },
    ),
    "10.3": Numbers(
        lambda: il.entropy(il.one_hot(0, 100, smoothing=0.1)),
        fields=["Lowest loss, in nats"],
        hint="Write down one smoothed target. The loss is least when the model predicts it.",
        mistakes={
            "The true class gets a part of the smoothed share too.": (
                lambda: il.entropy([0.9] + [0.1 / 99] * 99)
            ),
            "The smoothed share is split among many classes, not given to one.": (
                lambda: il.binary_entropy(0.1)
            ),
            "The loss has a term for every class, not only the true one.": (
                lambda: -math.log(0.901)
            ),
        },
    ),
    "10.4": Numbers(
        lambda: (1.02 - 0.56) / math.log(1e8),
        fields=["Fraction of the labels"],
        hint="Which samples pay more under the second clipping, and how much more each?",
        mistakes={
            "The other samples pay something too. Use both losses.": lambda: 0.56 / math.log(1e7),
            "The losses are in nats, so use the natural logarithm.": lambda: (1.02 - 0.56) / 8,
            "Give a fraction, not a percentage.": lambda: 100 * (1.02 - 0.56) / math.log(1e8),
        },
    ),
    "10.5": Function(
        _pooled_loss,
        cases=[
            (np.array([0.5, 2.0]), np.array([64, 4])),
            (np.array([0.3, np.nan, 0.9]), np.array([10, 0, 30])),
            (np.array([0.3, np.nan]), np.array([10, 5])),
        ],
        hint="Recover each batch's total. Only a batch with no real samples may be left out.",
        mistakes={
            "A mean of means gives a small batch too much weight.": (
                lambda means, counts: np.mean(means[counts > 0])
            ),
            "nanmean gives every batch the same weight, and hides a nan from real samples.": (
                lambda means, counts: np.nanmean(means)
            ),
            "Leave a batch out because its count is 0, not because its mean is nan.": (
                lambda means, counts: np.nansum(means * counts) / counts[~np.isnan(means)].sum()
            ),
            "0 times nan is nan, so leave the empty batches out.": (
                lambda means, counts: np.average(means, weights=counts)
            ),
            "A nan from real samples is a fault, and must show in the result.": (
                lambda means, counts: np.nansum(means * counts) / np.sum(counts)
            ),
        },
    ),
    "10.7": Function(
        _calibration_error,
        cases=[
            (np.array([0.9, 0.5, 0.99, 0.6]), np.array([0, 1, 1, 1]), 2),
            (np.array([0.8, 0.4, 0.95, 0.7, 0.55]), np.array([1, 0, 0, 1, 1]), 2),
            (np.array([0.9, 0.6, 0.7]), np.array([1, 1, 0]), 3),
        ],
        hint="In each group, compare the mean confidence with the share of right answers.",
        mistakes={
            "Sort by confidence before you cut the groups.": partial(
                _calibration_error, direction=0
            ),
            "Put the least confident samples first.": partial(_calibration_error, direction=-1),
            "Many papers use bins of equal width. Here, cut the sorted samples by count.": (
                _equal_width_error
            ),
            "Groups can differ in size; weight each by its own.": partial(
                _calibration_error, weighted=False
            ),
            "An underconfident group must not cancel an overconfident one.": (
                lambda confidence, right, _: abs(np.mean(confidence - right))
            ),
            "Average within each group before you take the distance.": (
                lambda confidence, right, _: np.mean(abs(confidence - right))
            ),
        },
    ),
}
