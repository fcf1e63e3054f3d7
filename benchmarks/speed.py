"""The measures and losses against SciPy and PyTorch."""

from functools import partial
from typing import Any

import numpy as np
import torch
from scipy import special, stats
from torch.nn import functional as F

import infolib as il
from benchmarks.timing import Call, race, race_header

rng = np.random.default_rng(2027)
t = torch.from_numpy


def _size(shape: tuple[int, ...]) -> str:
    return " × ".join(f"{length:,}" for length in shape)


def logits() -> None:
    """From float32 logits, positions × vocabulary"""
    race_header()
    for shape in [(130, 128_256), (190, 32_000)]:
        _logits(shape)


def _logits(shape: tuple[int, int]) -> None:
    a, b = 3 * rng.standard_normal((2, *shape), np.float32)
    labels = rng.integers(shape[1], size=shape[0])

    def pytorch_entropy() -> Any:
        log_p = t(a).log_softmax(-1)
        return -log_p.exp().mul_(log_p).sum(-1)

    def pytorch_kl(b: Any) -> Any:
        log_p, log_q = t(a).log_softmax(-1), t(b).log_softmax(-1)
        return F.kl_div(log_q, log_p, reduction="none", log_target=True).sum(-1)

    for work, other in [("KL", b), ("KL of two close models", a + b / 10)]:
        ours = partial(il.kl_divergence, p_logits=a, q_logits=other)
        race(f"{work}, {_size(shape)}", ours, {"PyTorch": partial(pytorch_kl, other)})
    race(f"entropy, {_size(shape)}", lambda: il.entropy(logits=a), {"PyTorch": pytorch_entropy})
    race(
        f"NLL, {_size(shape)}",
        lambda: il.negative_log_likelihood(labels, logits=a),
        {"PyTorch": lambda: F.cross_entropy(t(a), t(labels))},
    )


def measures() -> None:
    """Measures of 7 million float64 probabilities"""
    race_header()
    for shape in [(7 * 10**6,), (700_000, 10)]:
        _measures(shape)


def _measures(shape: tuple[int, ...]) -> None:
    p, q = il.normalize(rng.exponential(size=(2, *shape)))

    def kl(q: Any) -> tuple[Call, Call, Call]:
        return (
            lambda: il.kl_divergence(p, q),
            lambda: special.rel_entr(p, q).sum(-1),
            lambda: F.kl_div(t(q).log(), t(p), reduction="none").sum(-1),
        )

    cases = {
        "entropy": (
            lambda: il.entropy(p),
            lambda: special.entr(p).sum(-1),
            lambda: -t(p).log().mul_(t(p)).sum(-1),
        ),
        "cross-entropy": (
            lambda: il.cross_entropy(p, q),
            lambda: -special.xlogy(p, q).sum(-1),
            lambda: -t(q).log().mul_(t(p)).sum(-1),
        ),
        "KL": kl(q),
    }
    if len(shape) == 1:
        cases["KL with q within 1e-6 of p"] = kl(il.normalize(p * (1 + 1e-6 * rng.random(shape))))
    for work, (ours, scipy, pytorch) in cases.items():
        race(f"{work}, {_size(shape)}", ours, {"scipy.special": scipy, "PyTorch": pytorch})
    if len(shape) == 2:
        joint = p / len(p)

        def by_entropies() -> Any:
            h_x, h_y, h_xy = (special.entr(x).sum() for x in (joint.sum(1), joint.sum(0), joint))
            return h_x + h_y - h_xy

        ours = partial(il.mutual_information, joint)
        race(f"mutual information, {_size(shape)}", ours, {"scipy.special": by_entropies})


def losses() -> None:
    """Mean losses in float64, samples × classes"""
    race_header()
    for shape in [(500_000, 10), (5000, 1000)]:
        _losses(shape)


def _losses(shape: tuple[int, int]) -> None:
    z, y = 3 * rng.normal(size=shape), rng.integers(shape[1], size=shape[0])
    q, soft = il.softmax(z), il.one_hot(y, shape[1], smoothing=0.1)
    yes, chance = (rng.random(shape) < 0.3).astype(float), il.sigmoid(z)
    slim = il.sigmoid(rng.normal(-5, 2, shape))
    rare = (rng.random(shape) < slim).astype(float)
    nll, bce = il.negative_log_likelihood, il.binary_cross_entropy
    cases: dict[str, tuple[Call, Call]] = {
        "NLL, logits": (lambda: nll(y, logits=z), lambda: F.cross_entropy(t(z), t(y))),
        "NLL, probs": (lambda: nll(y, probs=q), lambda: F.nll_loss(t(q).log(), t(y))),
        "categorical, logits": (
            lambda: il.categorical_cross_entropy(soft, logits=z),
            lambda: F.cross_entropy(t(z), t(soft)),
        ),
        "categorical, probs": (
            lambda: il.categorical_cross_entropy(soft, probs=q),
            lambda: -t(q).log().mul_(t(soft)).sum() / len(q),
        ),
        "binary, logits": (
            lambda: bce(yes, logits=z),
            lambda: F.binary_cross_entropy_with_logits(t(z), t(yes)),
        ),
        "binary, probs": (
            lambda: bce(yes, probs=chance),
            lambda: F.binary_cross_entropy(t(chance), t(yes)),
        ),
        "binary, probs of rare events": (
            lambda: bce(rare, probs=slim),
            lambda: F.binary_cross_entropy(t(slim), t(rare)),
        ),
    }
    for name, (ours, pytorch) in cases.items():
        peers = {"PyTorch": pytorch}
        if name == "NLL, logits":
            peers["scipy.special"] = lambda: -special.log_softmax(z, 1)[np.arange(len(y)), y].mean()
        race(f"{name}, {_size(shape)}", ours, peers)


def small_calls() -> None:
    """One call on five outcomes"""
    race_header()
    p, q = np.array([[0.4, 0.3, 0.15, 0.1, 0.05], [0.2] * 5])
    race("entropy", lambda: il.entropy(p), {"scipy.stats": lambda: stats.entropy(p)})
    race("KL", lambda: il.kl_divergence(p, q), {"scipy.stats": lambda: stats.entropy(p, q)})
