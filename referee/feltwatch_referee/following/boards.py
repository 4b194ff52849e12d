"""Finds the rows that may be the board, and the order that each was dealt in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import inf
from statistics import median, median_high

from feltwatch_engine.games import FLOP, MOST_BOARDS, RIVER, TURN
from feltwatch_engine.hand.values import BOARD, BOARDS
from feltwatch_referee.following.constraints import Constraints
from feltwatch_referee.following.costs import FACES_MARGIN, costs
from feltwatch_referee.following.geometry import AT_ONCE, off_middle
from feltwatch_referee.following.rows import Row, find_rows
from feltwatch_referee.following.tracks import Track, alignment
from feltwatch_vision.sightings import Sighting, Sightings

CENTRAL = 0.6  # a row's distance from the middle over that from the nearest seat, up to which it costs nothing
_AT_ITS_END = 1.2  # the same for the card at one end of it
_OUTLYING = 2.2  # the same for any card, beyond which it is on no board
_NEAR_ITS_PLACE = 2.5  # card widths from where a board card lands to where it is spread
_WELL_BEFORE = 3.0  # seconds by which a card must go before the rest, not to have gone with them
_IN_ITS_PLACE = 0.45  # card widths within which one card took another's place
_CROWDING = 0.95  # card widths between the middles of cards that must overlap
_BESIDE = (1.1, 2.6)  # card widths from a board to the nearest card of a second
_PARALLEL = 0.85  # the cosine of 32 degrees
_WITH_THE_FLOP = 0.4  # seconds within which a card came with it, and is no later street
_MOST_READINGS = 5  # that are tried with the rest of the hypothesis


@dataclass(frozen=True)
class Run:
    """A later board's own cards, where they lay, and when the first came."""

    cards: tuple[Track, ...]
    places: tuple[Sighting, ...]
    began: float


@dataclass(frozen=True)
class Board:
    """One reading of the board: its cards in the order dealt, where and when each came, and its cost.

    It was last seen whole at `broken`, which is infinite while it is. `replaced` has the cards that lay in a place
    before its present one. Any `others` follow `shared` of these. Until there is a flop, it may have `early` cards.
    """

    cards: tuple[Track, ...] = ()
    places: tuple[Sighting, ...] = ()
    times: tuple[float, ...] = ()
    cost: float = 0.0
    broken: float = inf
    replaced: dict[Track, Track] = field(default_factory=dict)
    others: tuple[Run, ...] = ()
    shared: int | None = None
    early: tuple[Track, ...] = ()

    @property
    def later_cards(self) -> list[Track]:
        return [card for run in self.others for card in run.cards]

    @cached_property
    def used(self) -> set[Track]:
        return {*self.cards, *self.early, *self.later_cards, *self.replaced.values()}

    @property
    def net(self) -> float:
        """Its cost, less that of leaving its cards unexplained."""
        return self.cost - sum(card.stray for card in self.used)

    @cached_property
    def streets(self) -> list[float]:
        """When the flop, the turn and the river came, as far as they have."""
        return [median(self.times[:FLOP]), *self.times[FLOP:]] if self.cards else []

    def size_at(self, time: float) -> int:
        dealt = sum(street <= time for street in self.streets)
        return dealt and dealt + FLOP - 1

    def distance(self, seen: Sighting) -> float:
        return min((abs(place.at - seen.at) for place in self.places if place.since < seen.end), default=inf)


def _card_cost(card: Track, place: Sighting) -> float:
    elsewhere = abs(card.first.at - place.at) > _NEAR_ITS_PLACE and card.first.lain > AT_ONCE / 2
    odd = costs.on_muck * card.on_muck + costs.in_heap * card.in_heap + costs.came_from_elsewhere * elsewhere
    odd += costs.half_seen * (bool(card.name) and not any(seen.whole for seen in card.sightings))
    return (costs.board_card if card.name else costs.unread) + odd


def _arrival(card: Track, place: Sighting) -> float:
    return next(seen.since for seen in card.sightings if abs(seen.at - place.at) <= _NEAR_ITS_PLACE)


def _timing(times: Sequence[float]) -> float:
    early = sum(times[n] < max(times[:n]) - AT_ONCE for n in range(FLOP, len(times)))
    with_the_flop = len(times) > FLOP and times[FLOP] < max(times[:FLOP]) + _WITH_THE_FLOP
    return max(costs.out_of_turn * early, costs.all_at_once * with_the_flop)


def _reads_backwards(places: Sequence[Sighting]) -> bool:
    along = places[-1].at - places[0].at
    return (along.real if abs(along.real) >= abs(along.imag) else along.imag) < 0


def _order(times: Sequence[float]) -> tuple[float, list[int]]:
    """The likeliest order in which a row was dealt, and its cost. The row and the flop go in reading order."""
    size = len(times)
    orders = [(0.0, list(range(size))), (0.01, [*range(size - FLOP, size), *reversed(range(size - FLOP))])]
    if size == RIVER:
        orders += [(costs.both_ends, [1, 2, 3, 4, 0]), (costs.both_ends, [1, 2, 3, 0, 4])]
    return min((cost + _timing([times[n] for n in order]), order) for cost, order in orders)


def _leaving(row: Row, others: Sequence[Track], whole_until: float) -> float:
    """The cost of the row's cards that went while the rest stayed."""
    stayed, cost = min(whole_until, median(card.last.until for card in row.cards)), 0.0
    for card in (card for card in row.cards if card.last.until < stayed - _WELL_BEFORE):
        later = (other for other in others if card.last.end <= other.first.since + AT_ONCE < stayed)
        streets = (other for other in later if min(abs(other.first.at - place.at) for place in row.places) < 1.6)
        cost += costs.was_replaced if any(other.stray > costs.stray / 2 for other in streets) else costs.went_early
    return cost


def _as_board(row: Row, central: Sequence[Track], log: Sightings, constraints: Constraints) -> Board:
    places = row.places
    times = [_arrival(card, place) for card, place in zip(row.cards, places, strict=True)]
    timing, order = _order(times)
    if constraints.game.early:
        order.insert(0, order.pop(min(range(FLOP), key=lambda n: row.cards[order[n]].first.since)))
    else:
        flop = [times[n] for n in order[:FLOP]]
        timing += costs.slow_flop * (max(flop) - min(flop) > 2 * AT_ONCE)
    off = max(0, off_middle(sum(place.at for place in places) / len(places), log) - CENTRAL)
    together = [link.until for link in row.links if link.until >= max(link.start.since, link.end.since)]
    whole_until = median_high(together or [max(times)])
    cost = row.cost + timing + _leaving(row, central, whole_until) + len(places) * costs.off_middle * off
    cost += sum(map(_card_cost, row.cards, places)) + costs.into_the_sweep * sum(time > whole_until for time in times)
    for other in (other.first for other in central if other.name and other not in row.cards):
        near = (
            abs(other.at - place.at) < _CROWDING and abs(other.since - time) < AT_ONCE
            for place, time in zip(places, times, strict=True)
        )
        cost += costs.crowded * any(near)
    cards, ordered, dealt = zip(*((row.cards[n], places[n], times[n]) for n in order), strict=True)
    return Board(cards, ordered, dealt, cost, inf if whole_until >= log.now else whole_until)


def _with_replaced(board: Board, central: Sequence[Track]) -> Board:
    """The board, with any card that lay squarely in one of its places before the card that is there."""
    replaced = {
        card: old
        for card, place in zip(board.cards, board.places, strict=True)
        for old in central
        if old not in board.cards and old.name and old.first.whole and old.lain > AT_ONCE and not old.on_muck
        if old.first.end <= place.since + AT_ONCE and old.first.since > min(board.times) - AT_ONCE
        if abs(old.first.at - place.at) < _IN_ITS_PLACE and alignment(old.first, place) > _PARALLEL
    }
    return replace(board, replaced=replaced, cost=board.cost + costs.odd_swap * len(replaced))


def _with_another(board: Board, rows: Sequence[Row], constraints: Constraints) -> Iterator[Board]:
    """The board with each row beside it, or beside its second, as one more."""
    is_announced = constraints.boards > 1 + len(board.others)
    for row in (row for row in rows if board.used.isdisjoint(row.cards)):
        places, size = row.places, len(row.cards)
        beside = [abs(place.at - other.at) for place in places for run in board.others for other in run.places]
        if not _BESIDE[0] - 0.2 * is_announced <= min([*map(board.distance, places), *beside]) <= _BESIDE[1]:
            continue
        if any(alignment(place, board.places[0]) < _PARALLEL for place in places):
            continue
        shared = next(n for n in (board.shared, constraints.shared, _shared_before(size, constraints)) if n is not None)
        if not FLOP <= shared + size <= RIVER or any(constraints.places.get(c.name or "") == BOARD for c in row.cards):
            continue
        times = [_arrival(card, place) for card, place in zip(row.cards, places, strict=True)]
        if min(times) > board.broken or (not is_announced and shared and len(board.cards) < RIVER):
            continue
        if shared:
            outward = abs(places[-1].at - board.places[0].at) >= abs(places[0].at - board.places[0].at)
            timing, order = costs.out_of_turn * (times[0] > times[-1] + AT_ONCE) + 0.01 * (not outward), [*range(size)]
            timing += costs.out_of_turn * (len(board.cards) > shared and min(times) < board.times[shared] - AT_ONCE)
        elif _reads_backwards(places):
            continue
        else:
            timing, order = _order(times)
            timing += costs.out_of_turn * (min(times) < min(board.times) - _WITH_THE_FLOP)
        cost = row.cost + timing + sum(map(_card_cost, row.cards, places)) + costs.another_board * (not is_announced)
        cost += costs.was_replaced * any(card.last.end < board.streets[-1] for card in row.cards)
        run = Run(tuple(row.cards[n] for n in order), tuple(places), min(times))
        others = tuple(sorted((*board.others, run), key=lambda run: _turn_of(run, constraints)))
        yield replace(board, others=others, shared=shared, cost=board.cost + cost)


def _shared_before(size: int, constraints: Constraints) -> int:
    """What a run of so many cards most likely has in common with the first."""
    return RIVER - size if size < FLOP or size == RIVER - constraints.game.early else 0


def _turn_of(run: Run, constraints: Constraints) -> tuple[str, float]:
    """Runs go in the order that they were dealt, unless the dealer has put their cards on other boards."""
    return next(
        (constraints.places[card.name] for card in run.cards if card.name in constraints.places), BOARDS[1]
    ), run.began


def _first_cards(central: Sequence[Track], log: Sightings) -> Iterator[Board]:
    """Each card as the one that is turned before the flop."""
    for card in (card for card in central if card.name):
        off = max(0, off_middle(card.first.at, log) - _AT_ITS_END)
        cost = _card_cost(card, card.first) + costs.off_middle * off + costs.first_card
        yield Board(early=(card,), cost=cost)


def _may_be_board(card: Track, log: Sightings, constraints: Constraints) -> bool:
    if card.name in constraints.places:
        return constraints.places[card.name] in BOARDS
    return card.first.kind == "card" and any(off_middle(seen.at, log) < _OUTLYING for seen in card.sightings)


def find_boards(tracks: Sequence[Track], log: Sightings, constraints: Constraints) -> list[Board]:
    """The readings worth trying, the likeliest first. No board at all is always one."""
    central = [card for card in tracks if _may_be_board(card, log, constraints)]
    rows = find_rows(central)
    seconds = {card for card in central if constraints.places.get(card.name or "") in BOARDS[1:]}
    firsts = (
        r for r in rows if len(r.cards) >= FLOP and seconds.isdisjoint(r.cards) and not _reads_backwards(r.places)
    )
    boards = sorted((_as_board(row, central, log, constraints) for row in firsts), key=lambda board: board.net)
    # Readings of one row share its sweep, or one would gain by calling more of the wash too late to matter.
    boards = [
        replace(board, broken=boards[0].broken) if len(board.used & boards[0].used) >= FLOP - 1 else board
        for board in boards
        if board.net < FACES_MARGIN
    ]
    # A hand in a row may outscore the flop beside it, so the best of what it leaves is tried too.
    apart = [board for board in boards if boards[0].used.isdisjoint(board.cards)][:2]
    close = [board for board in boards[:_MOST_READINGS] if board.net < boards[0].net + costs.stray + FACES_MARGIN]
    tried = [_with_replaced(board, central) for board in close + [board for board in apart if board not in close]]
    for board in tried[:] if constraints.game.limits else []:
        while len(board.cards) >= min(TURN, constraints.shared or 0) and 1 + len(board.others) < MOST_BOARDS:
            best = min(_with_another(board, rows, constraints), key=lambda more: more.net, default=None)
            if best is None or best.net >= board.net + FACES_MARGIN:
                break
            tried.append(board := best)
    if constraints.game.early:
        tried += sorted(_first_cards(central, log), key=lambda board: board.net)[:2]
    return sorted([*tried, Board()], key=lambda board: board.net)
