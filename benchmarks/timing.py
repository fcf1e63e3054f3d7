"""Time calls against each other, and print Markdown tables."""

import time
from collections.abc import Callable
from typing import Any

import numpy as np

type Call = Callable[[], Any]


def seconds(*calls: Call, rounds: int = 3) -> list[float]:
    """The best processor time of each call. They take turns, so a busy moment slows them all."""

    def once(call: Call) -> float:
        start, count = time.process_time(), 0
        while (passed := time.process_time() - start) < 0.01 or not count:
            call()
            count += 1
        return passed / count

    return np.min([[once(call) for call in calls] for _ in range(rounds)], axis=0).tolist()


def header(*names: str) -> None:
    """Start a table."""
    row(*names)
    print("|---" * len(names) + "|")


def row(*cells: object) -> None:
    """Print one row of a table."""
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def duration(span: float) -> str:
    """A time in a unit that suits it."""
    scale, unit = (1e6, "µs") if span < 1e-3 else (1e3, "ms") if span < 1 else (1, "s")
    return f"{span * scale:.3g} {unit}"


def race_header() -> None:
    """Start a table of :func:`race` rows."""
    header("Work", "infolib", "Fastest peer", "Its time", "Ratio")


def race(work: str, ours: Call, peers: dict[str, Call]) -> None:
    """Print how many times faster infolib is than the fastest peer, once all give one answer."""
    answer = ours()
    for name, peer in peers.items():
        np.testing.assert_allclose(np.asarray(peer()), answer, 1e-3, 1e-9, err_msg=name)
    compare(work, ours, peers)


def compare(work: str, ours: Call, peers: dict[str, Call], *more: str) -> None:
    """Print a row with infolib's time, the fastest peer's, their ratio, and any further cells."""
    mine, *theirs = seconds(ours, *peers.values())
    best, name = min(zip(theirs, peers, strict=True))
    row(work, duration(mine), name, duration(best), f"{best / mine:.2f}", *more)
