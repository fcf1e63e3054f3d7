"""A progress bar for long loops, shown only when someone is watching."""

import sys
from collections.abc import Iterable
from importlib.util import find_spec
from typing import TextIO

DELAY = 1.0  # seconds; quicker work shows no bar


def progress[T](items: Iterable[T], label: str) -> Iterable[T]:
    """Iterate with a bar, if tqdm is installed, in a terminal or a live notebook."""
    screen = _screen()
    if screen is None or find_spec("tqdm") is None:
        return items
    from tqdm import tqdm

    return tqdm(
        items, label, file=screen, delay=DELAY, leave=False, unit=" symbols", unit_scale=True
    )


def _screen() -> TextIO | None:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if kernel := getattr(shell, "kernel", None):
        # JupyterLab lets a cell ask for input. nbval and the book's build, with no reader, do not.
        return sys.stdout if kernel.get_parent().get("content", {}).get("allow_stdin") else None
    return sys.stderr if hasattr(sys.stderr, "isatty") and sys.stderr.isatty() else None
