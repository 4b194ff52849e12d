"""The running totals that the Ledger page draws."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from feltwatch_engine.chips.accounts import round_to_zero_sum
from feltwatch_referee.books.ledger import Ledger
from feltwatch_referee.storage.lines import BOUNTY, CHIPS, POINTS, POINTS_NET, TOURNAMENT_CHIPS
from feltwatch_referee.venue.venue import Venue

_CHARTED_HANDS = 300  # hands drawn one by one, which is more than a night; earlier ones are a single step
_SAME_STEP_WITHIN = 60.0  # seconds within which cash-outs are drawn as one step
_CASHED = "cashed"  # a unit that only the chart has: a cash-out less the buy-ins before it

_Change = tuple[float, str, list[tuple[int, str, Fraction]]]  # when, its label, and player, unit and amount


@dataclass(frozen=True)
class ChartStep:
    label: str
    values: Sequence[float]


@dataclass(frozen=True)
class Charts:
    """Running totals, each step with a value for each of `names`."""

    names: list[str]
    points: list[ChartStep]
    money: list[ChartStep]


def _hand_steps(venue: Venue, session: int) -> list[_Change]:
    """Each hand's changes. Those before the last few hundred are one step."""
    skipped, tally = max(0, venue.store.last_number(session) - _CHARTED_HANDS), venue.books.ledger(session).tally
    rows = [row for row in venue.store.ledger(session, skipped) if row.unit != TOURNAMENT_CHIPS]
    steps: list[_Change] = [
        (opened, f"Hand {number}", [(row.player, row.unit, row.amount) for row in own])
        for (number, opened), own in groupby(rows, key=lambda row: (row.number, row.opened))
    ]
    if not skipped:
        return steps
    chips = {player: Fraction(sum(won.values())) for player, won in tally.won.items()}
    bounties = {player: Fraction(amount) for player, amount in tally.bounties.items()}
    earlier = {POINTS: dict(tally.points), POINTS_NET: dict(tally.points_net), CHIPS: chips, BOUNTY: bounties}
    for row in rows:
        earlier[row.unit][row.player] -= row.amount
    sums = [(player, unit, amount) for unit, totals in earlier.items() for player, amount in totals.items()]
    return [(0.0, f"Hands 1 to {skipped}", sums), *steps]


def _cash_out_steps(ledger: Ledger) -> list[_Change]:
    """Where no stacks are kept, a result is known only at a cash-out. Until then a buy-in is no loss."""
    steps, bought = list[_Change](), Counter[int]()
    for entry in ledger.entries:
        if entry.kind in ("buy-in", "missed-buy-in"):
            bought[entry.player] += entry.amount
        elif entry.kind == "cash-out":
            if not steps or entry.time - steps[-1][0] > _SAME_STEP_WITHIN:
                steps.append((entry.time, "Cash-out", []))
            steps[-1][2].append((entry.player, _CASHED, Fraction(entry.amount - bought.pop(entry.player, 0))))
    return steps


def charts(venue: Venue, ledger: Ledger, players: list[int]) -> Charts:
    """Running totals, in the order of `players`."""
    timeline = _hand_steps(venue, ledger.id) + ([] if ledger.tracks_stacks else _cash_out_steps(ledger))
    totals: dict[str, dict[int, Fraction]] = defaultdict(lambda: dict.fromkeys(players, Fraction(0)))
    points, money, paid_for = [], [], dict.fromkeys(players, 0)
    value, counted = ledger.session.stakes.point_value, CHIPS if ledger.tracks_stacks else _CASHED
    for _, label, changes in sorted(timeline, key=lambda step: step[0]):
        for player, unit, amount in changes:
            totals[unit][venue.books.people.person(player)] += amount
        units = {unit for _, unit, _ in changes}
        if POINTS in units:
            points.append(ChartStep(label, [float(totals[POINTS][player]) for player in players]))
            paid_for = round_to_zero_sum({player: net * value for player, net in totals[POINTS_NET].items()})
        if counted in units or (POINTS in units and value):
            money.append(ChartStep(label, [int(totals[counted][p] + totals[BOUNTY][p]) + paid_for[p] for p in players]))
    results = [result for player in players if (result := ledger.result(player)) is not None]
    if money and len(results) == len(players) and results != money[-1].values:
        money.append(ChartStep("As counted", results))
    return Charts([venue.books.people.name(player) for player in players], points, money)
