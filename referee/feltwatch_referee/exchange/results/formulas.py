"""Which of a table's columns make a player's result. The headings suggest ways, and the nights' sums choose one."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations, product

from feltwatch_referee.exchange.results.amounts import ONE
from feltwatch_referee.exchange.results.words import Meaning, is_a_total, meaning

Figures = Mapping[str, int]  # one line's amounts, by heading
_MOST_REBUYS = 20  # beyond which a column cannot be a count of them
_MOST_TRIED = 4  # columns of one meaning that are tried one by one


@dataclass(frozen=True)
class Formula:
    """The `added` columns less the `taken`. Each of the `counts` says how many times the first of those was paid.

    Among formulas that balance as many nights, a higher `rank` is what the headings say more plainly.
    """

    rank: int
    added: tuple[str, ...]
    taken: tuple[str, ...] = ()
    counts: tuple[str, ...] = ()
    counts_the_first: bool = False  # as "Buy-ins" does, and "Rebuys" does not

    @property
    def columns(self) -> tuple[str, ...]:
        return *self.added, *self.taken, *self.counts

    def __str__(self) -> str:
        paid = [*self.taken[self.counts_the_first :], *(f"{count} x {self.taken[0]}" for count in self.counts)]
        return " - ".join([" + ".join(self.added), *paid])

    def result(self, figures: Figures) -> int:
        """Some people write what was paid as a negative amount."""
        result = sum(figures.get(column, 0) for column in self.added)
        if self.taken:
            result -= sum(abs(figures.get(column, 0)) for column in self.taken[self.counts_the_first :])
            result -= sum(figures.get(count, 0) // ONE for count in self.counts) * abs(figures.get(self.taken[0], 0))
        return result


def _payments(ins: list[str], rebuys: list[str], counts: list[str]) -> Iterator[Formula]:
    """Each way of adding up what a player paid."""
    whole = [column for column in ins if re.search(r"(?i)total|gesamt", column)] or ins + rebuys
    yield Formula(2, (), tuple(whole))
    if (prices := [column for column in ins if column not in counts]) and counts:
        others = [column for column in rebuys if column not in counts]
        yield Formula(2, (), (prices[0], *others), tuple(counts), counts_the_first=bool(set(counts) & set(ins)))
    yield from (Formula(1, (), (column,)) for column in ins[:_MOST_TRIED])


def formulas(lines: Sequence[Figures]) -> list[Formula]:
    """Every way that the headings allow. If they say nothing that is understood, every simple way."""
    values: dict[str, list[int]] = {}
    for figures in lines:
        for column, amount in figures.items():
            values.setdefault(column, []).append(amount)
    meanings = {column: meaning(column) for column, own in values.items() if any(own)}

    def headed(*wanted: Meaning | None, signed: bool | None = None) -> list[str]:
        return [c for c, own in meanings.items() if own in wanted and signed in (None, min(values[c]) < 0)]

    ins, rebuys, outs = headed("in"), headed("rebuy"), headed("out", "won", signed=False)
    found = [Formula(4, (column,)) for column in headed("net", signed=True)]
    found += [Formula(3, (column,)) for column in headed("won", "amount", signed=True)]
    found += [Formula(1, (column,)) for column in headed("balance", "total", "out", signed=True)]
    found += [Formula(3, (won,), (lost,)) for won in headed("won")[:1] for lost in headed("lost")[:1]]
    if ins or rebuys:
        outs = outs or headed("net", "balance", "amount", "total", None, signed=False)[:_MOST_TRIED]
        counts = [c for c in ins + rebuys if all(v % ONE == 0 and 0 <= v <= _MOST_REBUYS * ONE for v in values[c])]
        counts = counts[1:] if ins and set(counts) >= set(ins) else counts
        ways = [(tuple(outs), 0), *(((column,), 1) for column in outs[:_MOST_TRIED])] if outs else []
        for (added, doubt), paid in product(ways, _payments(ins, rebuys, counts)):
            found.append(Formula(paid.rank - doubt, added, paid.taken, paid.counts, paid.counts_the_first))
    if not found and not ins:
        found = [Formula(0, (column,)) for column in headed("net", "points")[:1] or outs[:1]]
    if not found:
        unknown = [column for column in meanings if column not in ins and not is_a_total(column)][:_MOST_TRIED]
        found = [Formula(0, (column,)) for column in unknown or headed("total")]
        found += [Formula(-1, (out,), (paid,)) for paid, out in permutations(unknown, 2)]
    return list({str(formula): formula for formula in sorted(found, key=lambda formula: formula.rank)}.values())


def night_sums(nights: Sequence[object], results: Sequence[int]) -> list[int]:
    """`nights` says which night each result is of. A sum under half a cent is only rounding."""
    sums = Counter[object]()
    for night, result in zip(nights, results, strict=True):
        sums[night] += result
    return [total if abs(total) >= ONE // 200 else 0 for total in sums.values()]
