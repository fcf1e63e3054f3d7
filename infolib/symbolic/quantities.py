"""The book's quantities as SymPy expressions, each with a name and a formula."""

from collections.abc import Callable
from typing import Any

import sympy as sp

from infolib.symbolic._indices import free_symbols, rename_bound, running_limits

n = sp.Symbol("n", integer=True, positive=True)
i = sp.Symbol("i", integer=True, positive=True)
p = sp.IndexedBase("p", positive=True)
q = sp.IndexedBase("q", positive=True)


class Quantity(sp.Dummy):
    """A symbol that prints as ``latex`` and stands for ``formula``."""

    formula: sp.Expr

    def __new__(cls, latex: str, formula: sp.Expr) -> Quantity:
        quantity = super().__new__(cls, latex, real=True)
        quantity.formula = sp.sympify(formula)
        return quantity

    def _latex(self, printer: Any) -> str:
        return self.name

    @property
    def free_symbols(self) -> set[sp.Basic]:
        # SymPy takes a derivative to be 0 when its variable is not among these.
        return {self} | self.formula.free_symbols

    # A symbol's own version gives 0 without asking `_eval_derivative`.
    _eval_derivative_n_times = sp.Expr._eval_derivative_n_times

    def _eval_derivative(self, variable: sp.Expr) -> sp.Expr:
        if variable == self:
            return sp.S.One
        formula = self.formula if isinstance(variable, Quantity) else unfold(self)
        if free_symbols(variable) & running_limits(formula).keys():
            formula = rename_bound(formula)
        return formula.diff(variable)


def total(term: sp.Expr) -> sp.Sum:
    """The sum of a term over ``i`` from 1 to ``n``."""
    return sp.Sum(term, (i, 1, n))


def entropy(p: sp.IndexedBase) -> Quantity:
    """H(p), the average surprise.

    >>> entropy(p).formula
    -Sum(log(p[i])*p[i], (i, 1, n))
    """
    return Quantity(f"H({sp.latex(p)})", -total(p[i] * sp.log(p[i])))


def cross_entropy(p: sp.IndexedBase, q: sp.IndexedBase) -> Quantity:
    """H(p, q), the average surprise of q at outcomes from p."""
    return Quantity(f"H({sp.latex(p)}, {sp.latex(q)})", -total(p[i] * sp.log(q[i])))


def kl_divergence(p: sp.IndexedBase, q: sp.IndexedBase) -> Quantity:
    """KL(p || q), the average log ratio of p to q at outcomes from p."""
    latex = rf"\mathrm{{KL}}({sp.latex(p)} \,\|\, {sp.latex(q)})"
    return Quantity(latex, total(p[i] * sp.log(p[i] / q[i])))


def unfold(expression: sp.Expr) -> sp.Expr:
    """Replace every named quantity with its formula."""
    expression = sp.sympify(expression)
    return expression.xreplace({name: unfold(name.formula) for name in expression.atoms(Quantity)})


def fold(*quantities: Quantity) -> Callable[[sp.Expr], sp.Expr]:
    """An operation that recognises the formulas of these quantities and writes their names."""

    def operation(expression: sp.Expr) -> sp.Expr:
        for quantity in quantities:
            factor, body = quantity.formula.as_coeff_Mul()
            expression = expression.subs(body, quantity / factor)
        return expression

    return operation
