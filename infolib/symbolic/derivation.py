"""A chain of equal expressions, checked line by line."""

from collections.abc import Callable, Sequence

import sympy as sp

from infolib.symbolic._typeset import typeset
from infolib.symbolic.checker import verify
from infolib.symbolic.errors import Unproved


class Derivation:
    """A chain of equal expressions. SymPy computes each line, and :func:`verify` checks it.

    In a notebook it shows as aligned mathematics.

    >>> x, y = sp.symbols("x y", positive=True)
    >>> Derivation(sp.log(x * y)).step(sp.expand_log, "log of a product").result
    log(x) + log(y)
    """

    def __init__(self, start: sp.Expr, *, given: Sequence[sp.Rel] = ()) -> None:
        self.start = self.result = start
        self.given = given
        self._lines: list[tuple[sp.Expr, str]] = []

    def step(self, operation: Callable[[sp.Expr], sp.Expr], reason: str) -> Derivation:
        """Add the line that ``operation`` makes of the last one. It must differ, yet be equal."""
        line = operation(self.result)
        if typeset(line) == typeset(self.result):
            raise Unproved(f"the step {reason!r} changes nothing")
        verify(self.result, line, given=self.given)
        self._lines.append((line, reason))
        self.result = line
        return self

    def reaches(self, claim: sp.Expr) -> Derivation:
        """Check that the last line equals ``claim``, the promised result. It adds no line."""
        verify(self.result, claim, given=self.given)
        return self

    def __repr__(self) -> str:
        return f"<derivation in {len(self._lines)} checked steps>"

    def _repr_latex_(self) -> str:
        rows = [rf"& {typeset(self.start)}"]
        rows += [rf"&= {typeset(line)} && {{\small\text{{{why}}}}}" for line, why in self._lines]
        return r"$\displaystyle \begin{aligned}" + r" \\[4pt] ".join(rows) + r"\end{aligned}$"
