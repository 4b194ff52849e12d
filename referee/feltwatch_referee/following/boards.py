"""Finds the rows that may be the board, and the order that each was dealt in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import fsum, inf
from operator import attrgetter
from statistics import median, median_high

from feltwatch_engine.games import FLOP, MOST_BOARDS, RIVER, TURN
from feltwatch_engine.hand.values import BOARD, BOARDS
from feltwatch_referee.following.constraints import Constraints
from feltwatch_referee.following.costs import FACES_MARGIN, costs
from feltwatch_referee.following.measures import MOMENT, centre
from feltwatch_referee.following.positions import off_middle
from feltwatch_referee.following.rows import Row, find_rows
from feltwatch_referee.following.tracks import Track, alignment
from feltwatch_vision.sightings import Sighting, Sightings

CENTRAL = 0.6  # how far `off_middle` the centre of a board may be at no cost
_CENTRAL_END = 1.2  # the same for the card at one end of it
_OUTLYING = 2.2  # how far `off_middle` a card must be, to be on no board
_SPREADING = 2.5  # card widths from where a board card lands to where it is spread
_WELL_BEFORE = 3.0  # seconds by which a card must leave before the rest, not to have left with them
_SAME_PLACE = 0.45  # card widths within which one card took another's place
_CROWDING = 0.95  # card widths between the middles of cards that must overlap
_BESIDE = (1.1, 2.6)  # the least and the most card widths from a board to the nearest card of a second
_PARALLEL = 0.85  # the cosine of 32 degrees
_WITH_THE_FLOP = 0.4  # seconds within which a card came together with the flop, and so is no later street
_MOST_CANDIDATES = 5  # boards that are tried with the rest of the hypothesis


@dataclass(frozen=True)
class Run:
    """A second or third board's own cards, their sightings there, and when the first came."""

    cards: tuple[Track, ...]
    sightings: tuple[Sighting, ...]
    began: float


@dataclass(frozen=True)
class Board:
    """One candidate for the board: its cards in the order dealt, where and when each came, and its cost."""

    cards: tuple[Track, ...] = ()
    sightings: tuple[Sighting, ...] = ()
    times: tuple[float, ...] = ()
    cost: float = 0.0
    cleared_at: float = inf  # when it was last seen whole, if it no longer is
    replaced: dict[Track, Track] = field(default_factory=dict)  # for a card, the one that lay in its place before
    runs: tuple[Run, ...] = ()  # further boards, each of which follows on from the first `shared` cards of this one
    shared: int | None = None
    early: tuple[Track, ...] = ()  # a card that is turned before the flop, until there is one

    @property
    def run_cards(self) -> list[Track]:
        return [card for run in self.runs for card in run.cards]

    @cached_property
    def explained(self) -> set[Track]:
        """Every card that it accounts for."""
        return {*self.cards, *self.early, *self.run_cards, *self.replaced.values()}

    @property
    def net_cost(self) -> float:
        """Its cost, less that of leaving its cards unexplained."""
        return self.cost - fsum(card.unexplained_cost for card in self.explained)  # the same in any order

    @cached_property
    def streets(self) -> list[float]:
        """When the flop, the turn and the river came, as far as they have."""
        return [median(self.times[:FLOP]), *self.times[FLOP:]] if self.cards else []

    def size_at(self, time: float) -> int:
        dealt = sum(street <= time for street in self.streets)
        return dealt and dealt + FLOP - 1

    def distance(self, seen: Sighting) -> float:
        """From a sighting to the nearest card that was on the board by the time that it left."""
        return min((abs(own.at - seen.at) for own in self.sightings if own.since < seen.end), default=inf)


def _card_cost(card: Track, in_row: Sighting) -> float:
    elsewhere = abs(card.first.at - in_row.at) > _SPREADING and card.first.lain > MOMENT / 2
    odd = costs.on_muck * card.on_muck + costs.in_heap * card.in_heap + costs.came_from_elsewhere * elsewhere
    odd += costs.half_seen * (bool(card.name) and not any(seen.whole for seen in card.sightings))
    return (costs.board_card if card.name else costs.unread_board_card) + odd


def _arrivals(row: Row) -> list[float]:
    """When each card was first seen near its place in the row."""
    pairs = zip(row.cards, row.sightings, strict=True)
    return [next(s.since for s in card.sightings if abs(s.at - in_row.at) <= _SPREADING) for card, in_row in pairs]


def _timing_cost(times: Sequence[float]) -> float:
    early = sum(times[n] < max(times[:n]) - MOMENT for n in range(FLOP, len(times)))
    with_the_flop = len(times) > FLOP and times[FLOP] < max(times[:FLOP]) + _WITH_THE_FLOP
    return max(costs.out_of_order * early, costs.turn_with_flop * with_the_flop)


def _reads_backwards(row: Row) -> bool:
    along = row.sightings[-1].at - row.sightings[0].at
    return (along.real if abs(along.real) >= abs(along.imag) else along.imag) < 0


def _dealing_order(times: Sequence[float]) -> tuple[float, list[int]]:
    """The cost of the likeliest order in which a row was dealt, and that order. The flop is kept in reading order."""
    size = len(times)
    orders = [(0.0, list(range(size))), (0.01, [*range(size - FLOP, size), *reversed(range(size - FLOP))])]
    if size == RIVER:
        orders += [(costs.opposite_ends, [1, 2, 3, 4, 0]), (costs.opposite_ends, [1, 2, 3, 0, 4])]
    return min((cost + _timing_cost([times[n] for n in order]), order) for cost, order in orders)


def _leaving_cost(row: Row, others: Sequence[Track], whole_until: float) -> float:
    """The cost of the row's cards that left while the rest stayed."""
    stayed, cost = min(whole_until, median(card.last.until for card in row.cards)), 0.0
    for card in (card for card in row.cards if card.last.until < stayed - _WELL_BEFORE):
        later = (other for other in others if card.last.end <= other.first.since + MOMENT < stayed)
        beside = (other for other in later if min(abs(other.first.at - seen.at) for seen in row.sightings) < 1.6)
        has_later_street = any(other.unexplained_cost > costs.unexplained / 2 for other in beside)
        cost += costs.left_before_street if has_later_street else costs.left_early
    return cost


def _as_board(row: Row, central: Sequence[Track], log: Sightings, constraints: Constraints) -> Board:
    sightings, times = row.sightings, _arrivals(row)
    timing, order = _dealing_order(times)
    if constraints.game.early:
        order.insert(0, order.pop(min(range(FLOP), key=lambda n: row.cards[order[n]].first.since)))
    else:
        flop = [times[n] for n in order[:FLOP]]
        timing += costs.slow_flop * (max(flop) - min(flop) > 2 * MOMENT)
    off = max(0, off_middle(centre([seen.at for seen in sightings]), log) - CENTRAL)
    together = [link.until for link in row.links if link.until >= max(link.start.since, link.end.since)]
    whole_until = median_high(together or [max(times)])
    cost = row.cost + timing + _leaving_cost(row, central, whole_until) + len(sightings) * costs.off_middle * off
    cost += sum(map(_card_cost, row.cards, sightings)) + costs.came_in_sweep * sum(time > whole_until for time in times)
    for other in (other.first for other in central if other.name and other not in row.cards):
        came_with = (seen for seen, time in zip(sightings, times, strict=True) if abs(other.since - time) < MOMENT)
        cost += costs.crowded_row * any(abs(other.at - seen.at) < _CROWDING for seen in came_with)
    cards, ordered, dealt = zip(*((row.cards[n], sightings[n], times[n]) for n in order), strict=True)
    return Board(cards, ordered, dealt, cost, inf if whole_until >= log.now else whole_until)


def _with_replaced(board: Board, central: Sequence[Track]) -> Board:
    """The board, with any card that lay squarely in one of its places before the card that is there now."""
    replaced = {
        card: old
        for card, seen in zip(board.cards, board.sightings, strict=True)
        for old in central
        if old not in board.cards and old.name and old.first.whole and old.seconds_seen > MOMENT and not old.on_muck
        if old.first.end <= seen.since + MOMENT and old.first.since > min(board.times) - MOMENT
        if abs(old.first.at - seen.at) < _SAME_PLACE and alignment(old.first, seen) > _PARALLEL
    }
    return replace(board, replaced=replaced, cost=board.cost + costs.irregular_swap * len(replaced))


def _with_another_run(board: Board, rows: Sequence[Row], constraints: Constraints) -> Iterator[Board]:
    """The board with one more run: each row that lies beside it, or beside a run that it already has."""
    is_announced = constraints.boards > 1 + len(board.runs)
    for row in (row for row in rows if board.explained.isdisjoint(row.cards)):
        sightings, size = row.sightings, len(row.cards)
        to_runs = [abs(seen.at - other.at) for seen in sightings for run in board.runs for other in run.sightings]
        is_beside = _BESIDE[0] - 0.2 * is_announced <= min([*map(board.distance, sightings), *to_runs]) <= _BESIDE[1]
        if not is_beside or any(alignment(seen, board.sightings[0]) < _PARALLEL for seen in sightings):
            continue
        usually_shared = RIVER - size if size < FLOP or size == RIVER - constraints.game.early else 0
        shared = next(n for n in (board.shared, constraints.shared, usually_shared) if n is not None)
        if not FLOP <= shared + size <= RIVER or any(constraints.places.get(c.name or "") == BOARD for c in row.cards):
            continue
        if min(times := _arrivals(row)) > board.cleared_at or (not shared and _reads_backwards(row)):
            continue
        if not shared:
            timing, order = _dealing_order(times)
            timing += costs.out_of_order * (min(times) < min(board.times) - _WITH_THE_FLOP)
        elif is_announced or len(board.cards) == RIVER:
            outward = abs(sightings[-1].at - board.sightings[0].at) >= abs(sightings[0].at - board.sightings[0].at)
            timing, order = costs.out_of_order * (times[0] > times[-1] + MOMENT) + 0.01 * (not outward), [*range(size)]
            timing += costs.out_of_order * (len(board.cards) > shared and min(times) < board.times[shared] - MOMENT)
        else:
            continue
        cost = row.cost + timing + sum(map(_card_cost, row.cards, sightings))
        cost += costs.unannounced_board * (not is_announced)
        cost += costs.left_before_street * any(card.last.end < board.streets[-1] for card in row.cards)
        run = Run(tuple(row.cards[n] for n in order), tuple(sightings), min(times))
        runs = tuple(sorted((*board.runs, run), key=lambda run: _run_order(run, constraints)))
        yield replace(board, runs=runs, shared=shared, cost=board.cost + cost)


def _run_order(run: Run, constraints: Constraints) -> tuple[str, float]:
    """Runs go in the order that they were dealt, unless the dealer has put their cards on other boards."""
    placed = (constraints.places[card.name] for card in run.cards if card.name in constraints.places)
    return next(placed, BOARDS[1]), run.began


def _as_early_card(card: Track, log: Sightings) -> Board:
    """A board that has only this card, in a game in which one is turned before the flop."""
    off = max(0, off_middle(card.first.at, log) - _CENTRAL_END)
    return Board(early=(card,), cost=_card_cost(card, card.first) + costs.off_middle * off + costs.lone_early_card)


def _may_be_on_a_board(card: Track, log: Sightings, constraints: Constraints) -> bool:
    if card.name in constraints.places:
        return constraints.places[card.name] in BOARDS
    return card.first.kind == "card" and any(off_middle(seen.at, log) < _OUTLYING for seen in card.sightings)


def find_boards(tracks: Sequence[Track], log: Sightings, constraints: Constraints) -> list[Board]:
    """The candidates that are worth trying, the likeliest first. One of them is always that there is no board."""
    central, by_cost = [card for card in tracks if _may_be_on_a_board(card, log, constraints)], attrgetter("net_cost")
    rows = find_rows(central)
    on_runs = {card for card in central if constraints.places.get(card.name or "") in BOARDS[1:]}
    firsts = (r for r in rows if len(r.cards) >= FLOP and on_runs.isdisjoint(r.cards) and not _reads_backwards(r))
    boards = sorted((_as_board(row, central, log, constraints) for row in firsts), key=by_cost)
    # Candidates for one row are cleared at one time, or one would gain by calling more of the wash too late to matter.
    boards = [
        replace(b, cleared_at=boards[0].cleared_at) if len(b.explained & boards[0].explained) >= FLOP - 1 else b
        for b in boards
        if b.net_cost < FACES_MARGIN
    ]
    # A hand that is spread in a row may outscore the flop beside it, so the best rows of other cards are tried too.
    apart = [board for board in boards if boards[0].explained.isdisjoint(board.cards)][:2]
    close = [b for b in boards[:_MOST_CANDIDATES] if b.net_cost < boards[0].net_cost + costs.unexplained + FACES_MARGIN]
    tried = [_with_replaced(board, central) for board in close + [board for board in apart if board not in close]]
    for board in tried[:] if constraints.game.limits else []:
        while len(board.cards) >= min(TURN, constraints.shared or 0) and 1 + len(board.runs) < MOST_BOARDS:
            best = min(_with_another_run(board, rows, constraints), key=by_cost, default=None)
            if best is None or best.net_cost >= board.net_cost + FACES_MARGIN:
                break
            tried.append(board := best)
    if constraints.game.early:
        tried += sorted((_as_early_card(card, log) for card in central if card.name), key=by_cost)[:2]
    return sorted([*tried, Board()], key=by_cost)
