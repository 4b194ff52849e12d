"""Builds the running totals that the Ledger page draws."""

from collections import defaultdict
from fractions import Fraction
from itertools import groupby

from feltwatch_engine.chips.bank import round_to_zero_sum
from feltwatch_referee.journal import Journal
from feltwatch_referee.ledger import CHIPS, POINTS, POINTS_NET
from feltwatch_referee.wire.ledger import Charts, ChartStep

_CHARTED_HANDS = 300  # hands drawn one by one, which is more than a night; earlier ones are a single step

_Change = tuple[float, str, list[tuple[int, str, Fraction]]]  # when, its label, and player, unit and amount


def _hand_steps(journal: Journal, session: int) -> list[_Change]:
    """Each hand's changes. Those before the last few hundred are one step."""
    last, tally = journal.store.last_hand(session), journal.books(session).tally
    skipped = max(0, (last.number if last else 0) - _CHARTED_HANDS)
    rows = journal.store.ledger(session, skipped)
    steps: list[_Change] = [
        (opened, f"Hand {number}", [(row.player, row.unit, row.amount) for row in own])
        for (number, opened), own in groupby(rows, key=lambda row: (row.number, row.opened))
    ]
    if not skipped:
        return steps
    chips = {player: Fraction(sum(won.values())) for player, won in tally.won.items()}
    earlier = {POINTS: dict(tally.points), POINTS_NET: dict(tally.points_net), CHIPS: chips}
    for row in rows:
        earlier[row.unit][row.player] -= row.amount
    sums = [(player, unit, amount) for unit, totals in earlier.items() for player, amount in totals.items()]
    return [(0.0, f"Hands 1 to {skipped}", sums), *steps]


def charts(journal: Journal, session: int, players: list[int]) -> Charts:
    """Running totals, in the order of `players`. With no stacks kept, money is cash-outs less buy-ins."""
    books, timeline = journal.books(session), _hand_steps(journal, session)
    totals: dict[str, dict[int, Fraction]] = defaultdict(lambda: dict.fromkeys(players, Fraction(0)))
    points, money, paid_for = [], [], dict.fromkeys(players, 0)
    value = books.session.stakes.point_value
    signs = {} if books.tracks_stacks else {"buy-in": -1, "missed-buy-in": -1, "cash-out": 1}
    for entry in (entry for entry in books.session.entries if entry.kind in signs):
        label = "Cash-out" if entry.kind == "cash-out" else "Buy-in"
        timeline.append((entry.time, label, [(entry.player, "cash", Fraction(signs[entry.kind] * entry.amount))]))
    counted = CHIPS if books.tracks_stacks else "cash"
    for _, label, changes in sorted(timeline, key=lambda step: step[0]):
        for player, unit, amount in changes:
            totals[unit][player] += amount
        units = {unit for _, unit, _ in changes}
        if POINTS in units:
            points.append(ChartStep(label, [float(totals[POINTS][player]) for player in players]))
            paid_for = round_to_zero_sum({player: net * value for player, net in totals[POINTS_NET].items()})
        if counted in units or (POINTS in units and value):
            money.append(ChartStep(label, [int(totals[counted][p]) + paid_for[p] for p in players]))
    results = [result for player in players if (result := books.result(player)) is not None]
    if money and len(results) == len(players) and results != money[-1].values:
        money.append(ChartStep("As counted", results))
    return Charts([journal.names[player] for player in players], points, money)
