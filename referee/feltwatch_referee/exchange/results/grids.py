"""What the amounts themselves show of a grid of names and dates. Each row here is one night's results, by name."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, pairwise

from feltwatch_referee.exchange.results.amounts import ONE
from feltwatch_referee.exchange.results.words import exact_meaning

Rows = Sequence[Mapping[str, int]]
_MOST_PAIRED = 12  # names that are tried two at a time
_FEWEST_TOTALS = 6  # nights, below which results can look like running totals by chance


def not_players(rows: Rows) -> set[str]:
    """The names under which something else is counted, such as the hands played or the pizza.

    Such a name is a word like Rake and never loses, or else most nights sum to zero only without it.
    """
    names, totals = list(dict.fromkeys(name for row in rows for name in row)), [sum(row.values()) for row in rows]

    def balanced(without: Iterable[str]) -> int:
        left = totals
        for name in without:
            left = [total - row.get(name, 0) for total, row in zip(left, rows, strict=True)]
        return sum(abs(total) < ONE // 200 for total in left)

    losers = {name for row in rows for name, result in row.items() if result < 0}
    words = {name for name in names if exact_meaning(name) or not any(map(str.isalnum, name.replace("#", "")))}
    words -= {name for name in words & losers if balanced(words - losers | {name}) <= balanced(words - losers)}
    winners = [name for name in names if name not in losers | words]
    tried = [*([name] for name in names), *combinations(winners[:_MOST_PAIRED], 2), winners]
    best = max(({*words, *more} for more in tried), key=balanced) if losers and balanced(words) < len(rows) else words
    others = best if balanced(best) >= max(len(rows) / 2, balanced(words) + 2) else words
    # A last column that always equals the sum of the rest is their total, in whatever language.
    rest = [sum(result for name, result in row.items() if name not in {*others, names[-1]}) for row in rows]
    is_their_sum = len(names) > 2 and len(rows) > 2 and rest == [row.get(names[-1]) for row in rows]
    return others | {names[-1]} if is_their_sum else others


def differences(rows: Rows) -> Iterator[dict[str, int]]:
    """Each night's results, if the rows are running totals."""
    before: dict[str, int] = {}
    for row in rows:
        yield {name: total - before.get(name, 0) for name, total in row.items()}
        before |= row


def are_running_totals(rows: Rows, titles: Iterable[str]) -> bool:
    """Their title says so, or they have no gaps and wander up and down by steps that are small beside them."""
    if any(re.search(r"(?i)running|cumul|kumul|laufend", title) for title in titles):
        return True
    if len(rows) < _FEWEST_TOTALS or any(not earlier.keys() <= later.keys() for earlier, later in pairwise(rows)):
        return False
    steps = list(differences(rows))
    moves = [[row[name] for row in steps if row.get(name)] for name in rows[-1]]
    wander = sum(len(own) >= len(rows) / 3 and 0.2 < sum(move > 0 for move in own) / len(own) < 0.8 for own in moves)
    size, stride = (sum(abs(amount) for row in own for amount in row.values()) for own in (rows, steps))
    return 2 * wander >= len(moves) and stride < 0.7 * size
