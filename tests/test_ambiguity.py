"""A call with two readings is refused. Each test then runs the advice as the error prints it."""

import re
from math import log

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import infolib as il
from tests.exact import assert_close

nll = il.negative_log_likelihood
ROWS = [[0.9, 0.1], [0.2, 0.8]]
AS_LABELS = -log(0.9 * 0.8) / 2


def refusal(function, *args, **kwargs):
    with pytest.raises((ValueError, TypeError)) as error:
        function(*args, **kwargs)
    return str(error.value)


def follow(message, start, **names):
    """Evaluate the piece of code in an error that begins with ``start``."""
    code = re.search(rf"{re.escape(start)}.*?\)(?=[.,]?( [A-Za-z]+[ .]|$))", message)[0]
    return eval(code, {"np": np, "pd": pd, **vars(il), **names})


def each_way(message, *given):
    """The inputs as an error says to match them by position, and then by label."""
    return (
        [follow("x" + message[message.index(way) :], "x.", x=x) for x in given]
        for way in (".set_axis", ".sort_index")
    )


@pytest.mark.parametrize(
    "loss",
    [
        lambda y, q: nll(y, probs=q),
        lambda y, q: il.binary_cross_entropy(y, probs=q[1]),
        lambda y, q: il.categorical_cross_entropy(pd.get_dummies(y), probs=q),
        lambda y, q: il.kl_divergence(pd.get_dummies(y), q).mean(),
    ],
)
def test_an_index_that_nobody_chose(loss):
    y, q = pd.Series([1, 0], index=[1, 0]), pd.DataFrame(ROWS[::-1])
    by_position, by_label = each_way(refusal(loss, y, q), y, q)
    assert_close(loss(*by_position), AS_LABELS)
    assert_close(loss(*by_label), -log(0.2 * 0.1) / 2)
    assert_close(loss(y, q.rename_axis("id")), -log(0.2 * 0.1) / 2)
    assert "default labels" in refusal(loss, y.sort_index(), q.iloc[::-1])


def test_the_test_rows_of_a_shuffled_split():
    y, q = pd.Series([0, 1], index=[57, 3]), pd.DataFrame(ROWS)
    assert "pass arrays" in refusal(nll, y, probs=q)
    assert_close(nll(np.asarray(y), probs=np.asarray(q)), AS_LABELS)


def test_weights_and_columns_that_nobody_labelled():
    y, weights = pd.Series([1, 0], index=[1, 0]), pd.Series([1, 0])
    by_position, by_label = each_way(refusal(nll, y, probs=ROWS, sample_weight=weights), y, weights)
    assert_close(nll(by_position[0], probs=ROWS, sample_weight=by_position[1]), log(10))
    assert_close(il.half_squared_error(*by_label), 0.5)
    p = pd.DataFrame(ROWS)
    by_position, by_label = each_way(refusal(il.half_squared_error, p, p[[1, 0]]), p, p[[1, 0]])
    assert_close([il.half_squared_error(*by_position), il.half_squared_error(*by_label)], [0.25, 0])


@pytest.mark.parametrize("kind", [list, pd.Series])
def test_one_row_or_one_score_a_sample(kind):
    given = {"labels": kind([0, 1, 1]), "logits": kind([-2.0, 1, 3])}
    message = refusal(nll, **given)
    assert round(follow(message, "binary_cross_entropy(", **given), 4) == 0.1629
    shared = follow(message, "np.broadcast_to(" if kind is list else "dict(", **given)
    assert round(nll(given["labels"], logits=shared), 3) == 3.133


@pytest.mark.parametrize(("name", "convert"), [("logits", np.array), ("probs", np.exp)])
@pytest.mark.parametrize("labels", [range(5), [464, 3290, 318, 257, 1332]])
def test_the_chosen_tokens_own_values(name, convert, labels):
    given = {name: convert([-0.31, -2.4, -0.02, -5.7, -1.1])}
    message = refusal(il.perplexity, labels, **given)
    assert_close(follow(message, "perplexity(", **given), 6.72613039608658)


def test_a_row_as_long_as_the_labels_is_fine_where_it_has_one_reading():
    q = np.array([0.5, 0.25, 0.25])
    for given in [{"probs": q}, {"logits": np.log(q)}, {"logits": np.log(q) + 5}]:
        assert_close(nll([0, 1, 2], **given, base=2), 5 / 3)
    assert_close(nll([0, 1, 2], logits=[0, 0, 0]), log(3))
    assert_close(nll([0, 1], probs={0: 0.5, 1: 0.5}), log(2))


@pytest.mark.parametrize("kinds", [(list, list), (pd.Series, pd.DataFrame)])
def test_class_labels_or_one_shared_target(kinds):
    given = {"targets": kinds[0]([0, 1]), "probs": kinds[1](ROWS)}
    message = refusal(il.categorical_cross_entropy, **given)
    assert refusal(il.multilabel_cross_entropy, **given) == message
    assert_close(follow(message, "negative_log_likelihood(", **given), AS_LABELS)
    shared = follow(message, "np.broadcast_to(", **given)
    probs = follow(message, "np.asarray(", **given)
    assert_close(il.categorical_cross_entropy(shared, probs=probs), -log(0.1 * 0.8) / 2)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("loss", [il.categorical_cross_entropy, il.multilabel_cross_entropy])
def test_an_infinite_target_gets_its_error_and_no_warning(loss):
    assert "targets[1] is inf" in refusal(loss, [0, np.inf], probs=ROWS)


def test_a_shared_target_is_fine_where_it_has_one_reading():
    assert_close(il.categorical_cross_entropy([0.5, 0.5], probs=ROWS), -log(0.09 * 0.16) / 4)
    named = pd.DataFrame(ROWS, columns=["a", "b"])
    for target in [{"a": 0, "b": 1}, pd.Series({"a": 0, "b": 1})]:
        assert_close(il.categorical_cross_entropy(target, probs=named), -log(0.1 * 0.8) / 2)


@pytest.mark.parametrize(("name", "convert"), [("logits", np.array), ("probs", il.sigmoid)])
def test_a_head_with_one_output(name, convert):
    given = {name: convert([[-2.0], [1], [3]])}
    assert "one class only" in refusal(il.categorical_cross_entropy, [[1]] * 3, **given)
    flat = follow(refusal(nll, [0, 0, 0], **given), "np.ravel(", **given)
    assert round(il.binary_cross_entropy([0, 1, 1], **{name: flat}), 4) == 0.1629


def test_no_measure_takes_a_lone_logit():
    assert "one class only" in refusal(il.entropy, logits=[[-2.0], [1]])
    assert "one class only" in refusal(il.kl_divergence, p_logits=[[1.0]], q_logits=[[2.0]])
    assert il.entropy([1]) == nll([0], probs=[[1]]) == 0


def test_every_tokens_log_probability_is_not_the_chosen_ones():
    given = {"log_probs": np.log(ROWS), "labels": [0, 1]}
    message = refusal(il.perplexity, log_probs=given["log_probs"])
    assert_close(log(follow(message, "perplexity(", **given)), AS_LABELS)
    assert_close(il.perplexity(log_probs=follow(message, "np.ravel(", **given)), 0.0144**-0.25)


@pytest.mark.parametrize(
    ("mine", "theirs"),
    [
        (["0", "1"], [0, 1]),
        ([("a",), ("b",)], ["a", "b"]),
        ([97, 98], ["a", "b"]),
        (["1.0", "other"], [1, "other"]),
        ([np.float32(0.1).item(), 0.5], [0.1, 0.5]),
        ([None, "a"], [np.nan, "a"]),
        ([("0", 1), ("1", 1)], [(0, 1), (1, 1)]),
    ],
    ids=str,
)
@pytest.mark.parametrize("measure", [il.kl_divergence, il.js_divergence])
def test_labels_of_another_type(mine, theirs, measure):
    p, q = dict.fromkeys(mine, 0.5), dict.fromkeys(theirs, 0.5)
    assert "list all the outcomes on one side" in refusal(measure, p, q)
    assert measure(dict.fromkeys(theirs, 0) | p, q) > 0.3


def test_outcomes_that_nobody_labelled():
    counted = pd.Series([1, 2, 2, 2]).value_counts(normalize=True)
    assert "label them alike" in refusal(il.kl_divergence, counted, pd.Series([0.25, 0.75]))
    assert il.kl_divergence(counted, pd.Series([0.25, 0.75], [1, 2])) == 0
    assert il.kl_divergence(counted.rename({2: 0}), pd.Series([0.75, 0.25])) == 0


COUNTS = [[3, 1], [1, 5]]
PAIRS = {(x, y): count for x, row in enumerate(COUNTS) for y, count in enumerate(row)}


@pytest.mark.parametrize(
    "joint",
    [
        COUNTS,
        pd.DataFrame(COUNTS),
        PAIRS,
        pd.Series(PAIRS),
        pd.DataFrame(COUNTS).to_dict(),
        [COUNTS] * 2,
    ],
    ids=type,
)
def test_the_advice_for_a_table_of_counts(joint):
    message = refusal(il.mutual_information, joint)
    if "on each table" in message:
        joint = [follow(message, "normalize(", table=table) for table in joint]
    else:
        joint = follow(message, "normalize(", joint=joint)
    assert_close(np.min(il.mutual_information(joint)), 0.177740883841951)


def test_the_advice_for_counts_names_their_axis():
    p = follow(refusal(il.entropy, [[1, 2], [1, 0]], axis=0), "normalize(", p=[[1, 2], [1, 0]])
    assert_close(il.entropy(p, axis=0), [log(2), 0])


@pytest.mark.parametrize("kind", [sparse.csr_matrix, sparse.coo_array, sparse.dok_array])
def test_the_advice_for_a_sparse_table(kind):
    joint = kind(np.divide(COUNTS, 10))
    message = refusal(il.mutual_information, joint)
    for start in ["joint.toarray", "dict("]:
        assert_close(il.mutual_information(follow(message, start, joint=joint)), 0.177740883841951)


def test_the_advice_for_labels_that_are_text():
    names = ["ham", "spam"]
    message = refusal(nll, names, probs=ROWS)
    frame = follow(message, "pd.DataFrame(", predictions=ROWS, classes=names)
    assert_close(nll(names, probs=frame), AS_LABELS)
    probs = follow(refusal(nll, [0, 1], probs=frame), "np.asarray(", probs=frame)
    assert_close(nll([0, 1], probs=probs), AS_LABELS)
    assert "use negative_log_likelihood" in refusal(
        il.categorical_cross_entropy, names, probs=frame
    )
    _, numbers = follow(refusal(il.one_hot, names, 2), "np.unique(", labels=names)
    assert_close(il.one_hot(numbers, 2), np.eye(2))
    yes = follow(
        refusal(il.binary_cross_entropy, names, probs=[0.1, 0.8]), "np.equal(", targets=names
    )
    assert_close(il.binary_cross_entropy(yes, probs=[0.1, 0.8]), AS_LABELS)
