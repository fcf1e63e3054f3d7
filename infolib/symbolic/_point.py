"""The value of an expression at one point, by arithmetic alone.

Sums are loops, derivatives are differences and integrals are quadratures. None of SymPy's algebra
runs here, so a fault in that algebra cannot hide itself.
"""

from collections.abc import Callable
from typing import Any

import mpmath
import sympy as sp

from infolib.symbolic._claim import Claim
from infolib.symbolic._indices import UNKNOWN, outermost, parts
from infolib.symbolic.errors import Unproved

Number = Any  # an mpmath real
type Key = tuple[sp.Basic, tuple[float, ...]]  # an unknown's name, and the values of its subscripts
type Scope = dict[Key, Number]

mp = mpmath.mp.clone()

_CONSTANTS = {sp.pi: mp.pi, sp.E: mp.e, sp.oo: mp.inf, -sp.oo: -mp.inf}
_NAMED_ALIKE = (
    "exp log sin cos tan atan sinh cosh tanh erf erfc gamma factorial binomial sign floor"
)
_FUNCTIONS: dict[type, Callable[..., Number]] = {
    sp.Add: lambda *terms: mp.fsum(terms),
    sp.Mul: lambda *factors: mp.fprod(factors),
    sp.Pow: mp.power,
    sp.Abs: abs,
    sp.Max: max,
    sp.Min: min,
    sp.ceiling: mp.ceil,
    sp.KroneckerDelta: lambda a, b: mp.mpf(a == b),
    **{getattr(sp, name): getattr(mp, name) for name in _NAMED_ALIKE.split()},
}


class Undefined(Exception):
    """The point breaks an assumption or a fact, or an expression has no real value there."""


def close(a: Number, b: Number) -> bool:
    """Whether two numbers agree to half of the working digits."""
    return abs(a - b) <= mp.sqrt(mp.eps) * (1 + abs(a) + abs(b))


def allowed(unknown: sp.Expr, value: Number) -> bool:
    """Whether the value has the sign that the unknown is assumed to have."""
    if value == 0:
        return unknown.is_zero is not False
    return (unknown.is_positive if value > 0 else unknown.is_negative) is not False


class Point:
    """Values for the unknowns of a claim. Each is drawn when it is first needed."""

    def __init__(self, claim: Claim, draw: Callable[[sp.Expr], Number]) -> None:
        self.claim, self.draw = claim, draw
        self.drawn: Scope = {}
        self.unknowns: dict[Key, sp.Expr] = {}
        self.derived: Scope = {}

    def value(self, expression: sp.Expr, scope: Scope) -> Number:
        """Evaluate, with the variables of the enclosing sums and derivatives in ``scope``."""
        if expression.is_Rational:
            return mp.mpf(expression.p) / expression.q
        if isinstance(expression, UNKNOWN):
            return self._unknown(expression, scope)
        if expression.func in _FUNCTIONS:
            arguments = [self.value(argument, scope) for argument in expression.args]
            try:
                result = _FUNCTIONS[expression.func](*arguments)
            except ArithmeticError, ValueError:
                raise Undefined from None
            if not isinstance(result, mp.mpf) or not mp.isfinite(result):
                raise Undefined
            return result
        if isinstance(expression, sp.Sum | sp.Product):
            body, index, low, high = outermost(expression)
            steps = self.steps(low, high, scope)
            terms = [self.value(body, scope | {(index, ()): step}) for step in steps]
            return mp.fsum(terms) if isinstance(expression, sp.Sum) else mp.fprod(terms)
        if isinstance(expression, sp.Derivative):
            return self._derivative(expression.expr, expression.variables, scope)
        if isinstance(expression, sp.Integral):
            return self._integral(*outermost(expression), scope)
        if isinstance(expression, sp.Limit):
            return self._limit(expression, scope)
        if expression in _CONSTANTS:
            return +_CONSTANTS[expression]
        raise Unproved(f"cannot judge a claim that contains {expression.func.__name__}")

    def steps(self, low: sp.Expr, high: sp.Expr, scope: Scope) -> list[Number]:
        """The values that an index takes between two limits."""
        first, last = self.value(low, scope), self.value(high, scope)
        if not (mp.isint(first) and mp.isint(last)) or last < first - 1:
            raise Undefined
        if last - first > 10_000:
            raise Unproved("cannot judge a sum of more than 10,000 terms")
        return [mp.mpf(step) for step in range(int(first), int(last) + 1)]

    def _key(self, unknown: sp.Expr, scope: Scope) -> Key:
        name, indices = parts(unknown)
        return name, tuple(float(self.value(index, scope)) for index in indices)

    def _unknown(self, unknown: sp.Expr, scope: Scope) -> Number:
        name, indices = key = self._key(unknown, scope)
        if key in scope:
            return scope[key]
        fact = self.claim.definitions.get(name)
        if fact and len(fact.every) == len(indices):
            at = zip(fact.every, parts(unknown)[1], strict=True)
            value = self.value(fact.right, {(a, ()): self.value(b, scope) for a, b in at})
            if not allowed(unknown, value):
                raise Undefined
            self.derived[key] = value
            return value
        if key not in self.drawn:
            self.drawn[key], self.unknowns[key] = self.draw(unknown), unknown
        return self.drawn[key]

    def _derivative(self, body: sp.Expr, variables: tuple[sp.Expr, ...], scope: Scope) -> Number:
        if not variables:
            return self.value(body, scope)
        *inner, variable = variables
        key = self._key(variable, scope)
        return mp.diff(
            lambda x: self._derivative(body, tuple(inner), scope | {key: x}),
            self.value(variable, scope),
        )

    def _integral(
        self, body: sp.Expr, variable: sp.Symbol, low: sp.Expr, high: sp.Expr, scope: Scope
    ) -> Number:
        ends = [self.value(low, scope), self.value(high, scope)]
        area, error = mp.quad(
            lambda x: self.value(body, scope | {(variable, ()): x}), ends, error=True
        )
        if not close(0, 1000 * error):
            raise Undefined
        return area

    def _limit(self, limit: sp.Limit, scope: Scope) -> Number:
        body, variable, target, side = limit.args
        signs = [1 if sign == "+" else -1 for sign in str(side)]
        distances = +mp.eps, mp.eps**2
        with mp.workdps(5 * mp.dps):
            end = self.value(target, scope)
            steps = [sign * distance for sign in signs for distance in distances]
            near = [end + step if mp.isfinite(end) else mp.sign(end) / abs(step) for step in steps]
            values = [self.value(body, scope | {(variable, ()): x}) for x in near]
        if not all(close(value, values[-1]) for value in values):
            raise Undefined
        return values[-1]
