"""Prove a claim for every size, by bringing both sides to one normal form.

In that form products are multiplied out, logarithms are split as far as signs allow, and each sum
holds a single term, with its constant factors in front and a standard name for its index.
"""

import itertools
from collections import defaultdict
from functools import cache

import sympy as sp

from infolib.symbolic._algebra import factorise, gaussian_integral, masked, multiply_out
from infolib.symbolic._claim import Claim, Fact
from infolib.symbolic._indices import UNKNOWN, new_index, outermost, rename_bound, separate
from infolib.symbolic._knowledge import Knowledge, solved

type Limit = tuple[sp.Symbol, sp.Expr, sp.Expr]


def proves(claim: Claim) -> bool:
    """Whether algebra reduces the left side minus the right side to 0."""
    form = _NormalForm(claim)
    rest = form.of(rename_bound(claim.left)) - form.of(rename_bound(claim.right))
    rest = rest.subs(form.unsolved)
    if rest == 0 or masked(sp.cancel, rest) == 0:
        return True
    return masked(sp.simplify, form.cancel_across_sums(rest)) == 0


@cache
def _standard_index(depth: int, positive: bool) -> sp.Dummy:
    return sp.Dummy(f"index{depth}", integer=True, positive=positive or None)


class _NormalForm:
    def __init__(self, claim: Claim) -> None:
        self.known = Knowledge()
        self.unsolved: list[tuple[sp.Expr, sp.Expr]] = []
        for fact in claim.definitions.values():
            self.known.rules.append(Fact(sp.Eq, fact.left, rename_bound(fact.right), fact.every))
        self._learn_signs(claim)
        for fact in claim.constraints:
            left, right = self.of(rename_bound(fact.left)), self.of(rename_bound(fact.right))
            if rule := solved(left - right, fact.every):
                self.known.rules.append(rule)
                self._learn_signs(claim)
            elif not left.is_number:
                self.unsolved.append((left, right))

    def _learn_signs(self, claim: Claim) -> None:
        for fact in claim.bounds:
            self._learn(fact.relation, rename_bound(fact.left - fact.right), fact.every)
        for rule in self.known.rules:
            if rule.left.is_positive:
                self._learn(sp.Gt, rule.right, rule.every)

    def _learn(
        self, relation: type[sp.Rel], side: sp.Expr, every: tuple[sp.Symbol, ...] = ()
    ) -> None:
        self.known.signs.append(Fact(relation, self.of(side), sp.S.Zero, every))

    def of(self, expression: sp.Expr) -> sp.Expr:
        """The normal form of an expression whose bound variables are not used elsewhere."""
        if isinstance(expression, sp.Sum):
            return self._sum(*self._open(expression))
        if isinstance(expression, sp.Product):
            return self._product(*self._open(expression))
        if isinstance(expression, sp.Integral):
            return self._integral(*outermost(expression))
        if isinstance(expression, sp.Derivative):
            return self.of(self.of(expression.expr).diff(*expression.variable_count))
        if isinstance(expression, sp.Limit):
            limit = sp.Limit(self.of(expression.args[0]), *expression.args[1:])
            value = limit if limit.has(sp.Sum, sp.Product) else limit.doit()
            return value if value.has(sp.Limit) else self.of(value)
        if isinstance(expression, sp.Indexed):
            return self._replaced(expression.base[tuple(map(self.of, expression.indices))])
        arguments = [self.of(argument) for argument in expression.args]
        if expression.is_Mul:
            return multiply_out(*arguments)
        if expression.is_Pow:
            return self._power(*arguments)
        if isinstance(expression, sp.exp):
            return self._exp(*arguments)
        if isinstance(expression, sp.log):
            return self._log(*arguments)
        rebuilt = expression.func(*arguments) if arguments else expression
        return self._replaced(rebuilt) if isinstance(rebuilt, UNKNOWN) else rebuilt

    def _replaced(self, part: sp.Expr) -> sp.Expr:
        replacement = self.known.replacement(part)
        return part if replacement is None else self.of(replacement)

    def _positive_factors(self, product: sp.Expr) -> tuple[list[tuple[sp.Expr, sp.Expr]], sp.Expr]:
        """The factors that are real powers of something positive, and the product of the rest."""
        factors, rest = [], sp.S.One
        for base, exponent in factorise(product):
            if self.known.positive(base) and self.known.real(exponent):
                factors.append((base, exponent))
            elif exponent.is_integer and base != -1 and self.known.positive(-base):
                factors.append((-base, exponent))
                rest *= (-1) ** exponent
            else:
                rest *= base**exponent
        return factors, rest

    def _power(self, base: sp.Expr, exponent: sp.Expr) -> sp.Expr:
        if exponent.is_Integer and exponent > 0:
            return multiply_out(*[base] * int(exponent))
        if exponent.is_Integer:
            powers = []
            for factor, power in factorise(base):
                if factor.is_Add and power.is_integer and factor.could_extract_minus_sign():
                    powers.append((-1) ** (power * exponent) * (-factor) ** (power * exponent))
                else:
                    powers.append(factor ** (power * exponent))
            return multiply_out(*powers)
        factors, rest = self._positive_factors(base)
        if exponent.is_Rational:
            return multiply_out(rest**exponent, *(b ** (e * exponent) for b, e in factors))
        logarithm = self._log(sp.Mul(*(b**e for b, e in factors)))
        return multiply_out(rest**exponent, self._exp(multiply_out(exponent, logarithm)))

    def _exp(self, exponent: sp.Expr) -> sp.Expr:
        factors = map(sp.exp, sp.Add.make_args(exponent))
        return multiply_out(*(f if isinstance(f, sp.exp) else self.of(f) for f in factors))

    def _log(self, inside: sp.Expr) -> sp.Expr:
        factors, rest = self._positive_factors(inside)
        return sp.log(rest) + sp.Add(*(multiply_out(e, sp.log(b)) for b, e in factors))

    def _open(self, loop: sp.Expr) -> tuple[sp.Expr, Limit]:
        """The body of a sum or product under a new index, whose range becomes known."""
        body, old, low, high = outermost(loop)
        low, high = self.of(low), self.of(high)
        index = new_index("k", low)
        self._learn(sp.Ge, high - index)
        self._learn(sp.Ge, index - low)
        return body.xreplace({old: index}), (index, low, high)

    def _at(self, body: sp.Expr, index: sp.Symbol, value: sp.Expr) -> sp.Expr:
        return self.of(body.xreplace({index: value}))

    def _product(self, body: sp.Expr, limit: Limit) -> sp.Expr:
        index, low, high = limit
        if (high - low).is_Integer:
            return multiply_out(*(self._at(body, index, low + k) for k in range(high - low + 1)))
        body = self.of(body)
        if self._positive_factors(body)[1] == 1:
            return self._exp(self._sum(sp.log(body), limit))
        return self._standard(sp.Product, body, limit)

    def _sum(self, body: sp.Expr, limit: Limit) -> sp.Expr:
        index, low, high = limit
        if (high - low).is_Integer:
            return sp.Add(*(self._at(body, index, low + k) for k in range(high - low + 1)))
        if high.as_coeff_Add()[0].is_positive and (high - low).is_positive:
            shorter = sp.Sum(body, (index, low, high - 1))
            return self.of(shorter) + self._at(body, index, high)
        return sp.Add(*(self._best_order(t, limit) for t in sp.Add.make_args(self.of(body))))

    def _best_order(self, term: sp.Expr, limit: Limit) -> sp.Expr:
        """Sum a term that may hold inner sums, in whichever order leaves the least."""
        outside, term = separate(term, {limit[0]})
        limits = [limit]
        while len(limits) < 4:
            indices = [index for index, _, _ in limits]
            sums = (f for f in sp.Mul.make_args(term) if isinstance(f, sp.Sum))
            inner = next((f for f in sums if not f.limits[-1].has(*indices)), None)
            if inner is None:
                break
            body, inner_limit = self._open(inner)
            term = term / inner * body
            limits.append(inner_limit)
        results = []
        for order in itertools.permutations(limits):
            result = term
            for each in order:
                result = sp.Add(*(self._close(t, each) for t in sp.Add.make_args(result)))
            results.append(result)
        best = min(results, key=lambda result: (result.count(sp.Sum), sp.default_sort_key(result)))
        return multiply_out(outside, best)

    def _close(self, term: sp.Expr, limit: Limit) -> sp.Expr:
        index, low, high = limit
        outside, inside = separate(term, {index})
        for factor in sp.Mul.make_args(inside):
            if isinstance(factor, sp.KroneckerDelta) and index in factor.args:
                only = sum(factor.args) - index
                within = self.known.nonnegative(only - low) and self.known.nonnegative(high - only)
                if within and not only.has(index):
                    return multiply_out(outside, self._at(inside, index, only))
        base, exponent = inside.as_base_exp()
        if inside == 1:
            return multiply_out(outside, high - low + 1)
        if base == index and exponent.is_Integer and exponent > 0:
            return multiply_out(outside, self.of(sp.summation(inside, limit)))
        return multiply_out(outside, self._replaced(self._standard(sp.Sum, inside, limit)))

    def _standard(self, kind: type[sp.Expr], body: sp.Expr, limit: Limit) -> sp.Expr:
        index, low, high = limit
        depth = sum(len(loop.limits) for loop in body.atoms(sp.Sum, sp.Product))
        standard = _standard_index(depth, bool(low.is_positive))
        return kind(body.xreplace({index: standard}), (standard, low, high))

    def _integral(self, body: sp.Expr, x: sp.Symbol, low: sp.Expr, high: sp.Expr) -> sp.Expr:
        body, low, high = self.of(body), self.of(low), self.of(high)
        if (low, high) == (-sp.oo, sp.oo):
            terms = [separate(term, {x}) for term in sp.Add.make_args(body)]
            areas = [(outside, gaussian_integral(inside, x)) for outside, inside in terms]
            if all(area is not None for _, area in areas):
                return self.of(sp.Add(*(outside * area for outside, area in areas)))
        integral = sp.Integral(body, (x, low, high))
        area = integral if body.has(sp.Sum, sp.Product) else integral.doit()
        return integral if area.has(sp.Integral, sp.Piecewise) else self.of(area)

    def cancel_across_sums(self, expression: sp.Expr) -> sp.Expr:
        """Put the sums over each range under one sign, where their fractions can cancel."""
        index, bodies, rest = sp.Dummy("k", integer=True), defaultdict(list), []
        for term in sp.Add.make_args(expression):
            sums = [f for f in sp.Mul.make_args(term) if isinstance(f, sp.Sum)]
            if len(sums) == 1:
                body, old, low, high = outermost(sums[0])
                bodies[low, high].append(term / sums[0] * body.xreplace({old: index}))
            else:
                rest.append(term)
        for ends, terms in bodies.items():
            rest.append(self.of(sp.Sum(masked(sp.factor, sp.Add(*terms)), (index, *ends))))
        return sp.Add(*rest)
