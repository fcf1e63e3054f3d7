"""Cancellation, range and zero times infinity, on both sides of each switch to a careful path."""

from math import inf, log

import numpy as np
import pytest

import infolib as il
from infolib._blocks import BLOCK
from tests import exact
from tests.exact import assert_close, mp

PAIRED = ["cross_entropy", "kl_divergence", "js_divergence"]


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        (lambda: il.negative_log_likelihood([0], logits=[[40, 0]]), 4.248354255291589e-18),
        (lambda: il.binary_entropy(1e-20), 4.705170185988091e-19),
        (lambda: il.kl_divergence([0.5, 0.5], [1e-310, 1]), 356.207542233517),
        (lambda: il.js_divergence([0.5, 0.5, 5e-324], [0.25, 0.75, 0]), 0.0338220755686),
        (
            lambda: il.mutual_information(il.normalize([4e9, 1e9, 1e9, 4e9]).reshape(2, 2)),
            0.19274475702175742,
        ),
        (lambda: il.categorical_cross_entropy([[1, 0, 0]], logits=[[0, 0, -inf]]), log(2)),
        (lambda: il.categorical_cross_entropy([[0.5, 0.5]], logits=[[0, -inf]]), inf),
        (lambda: il.negative_log_likelihood([1], logits=[[0, -inf]]), inf),
        (lambda: il.perplexity([1], probs=[[1, 0]]), inf),
        (lambda: il.binary_cross_entropy([0, 1], logits=[-inf, inf]), 0),
        (lambda: il.binary_cross_entropy([0.5], logits=[inf]), inf),
        (lambda: il.kl_divergence([1, 0], [1, 0]), 0),
        (lambda: il.binary_cross_entropy([1], probs=[1e-60]), 138.155105579643),
        (lambda: il.binary_cross_entropy([0, 1], probs=[1.0, 0.0]), inf),
        (
            lambda: il.negative_log_likelihood([0, 2], probs=[[0.7, 0.2, 0.1], [0.1, 0.3, 0.6]]),
            -log(0.42) / 2,
        ),
        (lambda: il.half_squared_error([0], [1.5e154]), 1.125e308),
        (lambda: il.half_squared_error(np.uint8([0]), np.uint8([255])), 255**2 / 2),
    ],
)
def test_values_that_other_libraries_miss(call, expected):
    assert_close(call(), expected)


def test_divergences_of_decimal_neighbours():
    # Storing 0.3 + 1e-9 moves the gap by 1e-7 of itself, so the input decides only six digits.
    assert f"{il.kl_divergence([0.3, 0.7], [0.3 + 1e-9, 0.7 - 1e-9]):.5e}" == "2.38095e-18"
    assert f"{il.js_divergence([0.1, 0.9], [0.1 + 1e-9, 0.9 - 1e-9]):.5e}" == "1.38889e-18"


@pytest.mark.parametrize("name", ["kl_divergence", "js_divergence"])
def test_divergences_as_q_nears_p(name):
    # Multiples of 2^-52 sum to exactly 1. The gaps lie thickly where the series takes over.
    gaps = np.concatenate([np.geomspace(2**-52, 0.1, 30), np.geomspace(1e-4, 4e-3, 40)])
    p = np.round(np.array([0.3, 0.5, 0.2]) * 2**52) / 2**52
    p[1] = 1 - p[0] - p[2]
    qs = p + np.outer(np.round(gaps * 2**52) / 2**52, [1, -2, 1])
    expected = exact.each_row(getattr(exact, name), p, qs)
    assert_close([getattr(il, name)(p, q) for q in qs], expected)
    assert_close(getattr(il, name)(p, qs), expected)


@pytest.mark.parametrize("name", PAIRED)
def test_every_pair_of_tails(name):
    tails = [0, 1e-290, 1e-100, 1e-20, 1e-16, 1e-9, 1e-5, 1e-3, 0.4]
    pairs = [([1 - a, a], [1 - b, b]) for a in tails for b in tails if a != b]
    expected = [getattr(exact, name)(p, q) for p, q in pairs]
    assert_close([getattr(il, name)(p, q) for p, q in pairs], expected)
    assert_close(getattr(il, name)(*zip(*pairs, strict=True)), expected)


@pytest.mark.parametrize("tail", [1e-290, 1e-20, 1e-16, 1e-10, 1e-6, 1e-4, 3e-4, 1.9e-3, 2.1e-3])
@pytest.mark.parametrize("excess", [0, 3e-7])
def test_near_certainty(tail, excess):
    q = [tail / 3, 1 - tail + excess, 2 * tail / 3, 0]
    assert_close(il.entropy([q, [0.25] * 4]), [exact.entropy(q), log(4)])
    loss = exact.cross_entropy([0, 1, 0, 0], q)
    assert_close(il.negative_log_likelihood(1, probs=q), loss)
    assert_close(il.categorical_cross_entropy([0, 1, 0, 0], probs=q), loss)


@pytest.mark.parametrize("width", [5, 20, 47, 300])
@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_a_near_certain_row_among_others(width, dtype):
    """Its sum may round one way in the batch, and another way when the row is redone alone."""
    hot = np.eye(width)[0]
    for tail in np.random.default_rng(0).uniform(0, 1e-12, (20, width)):
        q = np.array([np.full(width, 1 / width), hot + tail] * 2, dtype)[:3]
        assert_close(il.entropy(q)[1], exact.entropy(q[1].tolist()))
        loss = exact.cross_entropy(hot, q[1].tolist())
        assert_close(il.cross_entropy(hot, q)[1], loss)
        assert_close(il.negative_log_likelihood(0, probs=q, reduction="none")[1], loss)


def test_near_certainty_in_a_row_longer_than_a_block():
    p = np.append(np.full(BLOCK + 5, 1e-25), 1)
    assert_close(il.entropy(p), exact.each_row(exact.entropy, p))


def test_each_probability_from_0_to_1():
    p = [0, *np.geomspace(1e-300, 0.5, 30), *(1 - np.geomspace(1e-16, 0.4, 15)), 1]
    assert_close(il.self_information([5e-324, *p], base=10), [-mp.log10(x) for x in [5e-324, *p]])
    assert_close(il.binary_entropy(p), [exact.multilabel_from_probs([x], [x]) for x in p])


@pytest.mark.parametrize("width", [3, BLOCK + 1])
@pytest.mark.parametrize(
    ("top", "lead"),
    [(0, 40), (0, 667), (0, 669), (649, 3), (651, 3), (709, 0), (1e9, 2), (-660, 3), (-740, 3)],
)
def test_logits_where_exp_leaves_the_range_of_floats(top, lead, width):
    logits = np.append(np.full(width - 1, top - lead), top)
    expected = np.array(exact.log_softmax(logits.tolist()))
    assert_close(il.log_softmax(logits), expected)
    losses = il.negative_log_likelihood([0, width - 1], logits=logits, reduction="none")
    assert_close(losses, -expected[[0, -1]])


def test_a_whole_block_of_logits_may_be_masked():
    logits = np.append(np.full(BLOCK, -inf), [0, 0])
    assert_close(il.negative_log_likelihood(BLOCK, logits=logits), log(2))
    assert_close(il.softmax(logits), (logits == 0) / 2)


@pytest.mark.parametrize("y", [0, 1e-20, 0.3, 1])
@pytest.mark.parametrize(
    ("kind", "values"),
    [
        ("probs", [0, 1e-300, 1e-17, 0.4, 1 - 1e-16, 1]),
        ("logits", [-inf, -1e5, -700, -40, -1e-9, 0, 1, 40, 700, 1e5, inf]),
    ],
)
def test_binary_loss_from_end_to_end(y, kind, values):
    expected = [getattr(exact, f"multilabel_from_{kind}")([y], [x]) for x in values]
    assert_close(il.binary_cross_entropy(y, **{kind: values}, reduction="none"), expected)


def test_the_top_logit_of_many_short_rows():
    rows = [[40, 0, 0], [0, 40, 1], [0, -inf, 40], [3, 3, 0], [2, 2, 2]]
    logits = np.tile(rows, (100, 1))
    assert_close(il.log_softmax(logits), exact.each_row(exact.log_softmax, logits))
    for column in range(3):
        spoiled = logits.copy()
        spoiled[7, column] = np.nan
        with pytest.raises(ValueError, match=rf"logits\[7, {column}\] is nan"):
            il.negative_log_likelihood(0, logits=spoiled)
