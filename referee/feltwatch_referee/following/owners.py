"""Shares out the face-up cards that are not on the board: to a seat, or to nobody."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf
from math import log as ln
from operator import itemgetter

from feltwatch_engine.games import RIVER
from feltwatch_engine.hand.values import seat_place
from feltwatch_referee.following.boards import Board
from feltwatch_referee.following.constraints import Constraints
from feltwatch_referee.following.costs import OVERRULED, costs
from feltwatch_referee.following.deal import Deal
from feltwatch_referee.following.geometry import AT_ONCE, SWEEP_LEADS, TOUCHING, off_middle, share
from feltwatch_referee.following.tracks import Track, gap_between
from feltwatch_vision.sightings import Sightings

IN_FRONT = 2.6  # card widths from a seat, within which its player may peek at a card
_TURNING_UP = 4.0  # seconds from taking backs off the table to laying them face up
_ON_THE_BOARD = (0.8, 2.2)  # card widths from a board card: while the board is whole, and once it is broken up
_ASTRAY = 0.25  # a cost for each card width beyond a seat's reach
_REACH = 3.0  # card widths from a seat
_CENTRAL = 0.5  # a place's distance from the middle over that from the nearest seat
_SELDOM = 2.3  # factors of e: backs that are missed once in ten hands are seldom missed
_MOST_EXTRA = 4  # cards that a seat may show beyond those dealt: two swaps, and misreads
_BEAM = 20  # ways of sharing out that are carried on
_SLACK = 9.0  # in cost: how far one may trail the best and yet come first, once folds and showdowns are counted

Show = tuple[Track, ...]  # cards that came face up together


@dataclass(frozen=True)
class Sharing:
    """The cards of each seat that has shown any, and the cost of that and of all the rest being strays.

    `outlook` adds what holding those cards is likely to cost later. No hypothesis with it costs less than `least`.
    """

    cards: dict[int, Show]
    cost: float
    outlook: float
    least: float


def _shows(tracks: Sequence[Track]) -> list[Show]:
    shows: list[Show] = []
    for track in tracks:
        near = [
            show
            for show in shows
            if any(
                track.first.since - p.first.since < AT_ONCE and abs(track.first.at - p.first.at) < TOUCHING
                for p in show
            )
        ]
        shows = [show for show in shows if show not in near] + [(*(p for show in near for p in show), track)]
    return sorted(shows, key=lambda show: show[0].first.since)


def _came_with_the_sweep(track: Track, board: Board) -> bool:
    """Whether it came just before the board was gathered, to the place where that was then put."""
    swept = (seen for card in board.cards for seen in card.sightings if seen.since > board.broken - AT_ONCE)
    is_late = track.first.since > board.broken - SWEEP_LEADS
    return is_late and any(abs(seen.at - track.first.at) < _ON_THE_BOARD[1] for seen in swept)


def stray_cost(track: Track, board: Board, deal: Deal) -> float:
    before = track.first.since < deal.start - AT_ONCE < inf and track.last.until < deal.end
    outside = before or track.first.since > min(board.broken, deal.gathered) or _came_with_the_sweep(track, board)
    return min(track.stray, costs.stray_afterwards) if outside and track.stray < OVERRULED else track.stray


class _Claims:
    """The cost of giving one show to each seat."""

    def __init__(self, show: Show, board: Board, deal: Deal, log: Sightings, constraints: Constraints) -> None:
        self.show, self._deal, self._constraints = show, deal, constraints
        self._time = min(track.first.since for track in show)
        self._at = sum(track.first.at for track in show) / len(show)
        self._away = {seat: abs(at - self._at) for seat, at in log.seats.items()}
        self._away = {seat: min(away, abs(deal.homes[seat] - self._at)) for seat, away in self._away.items()}
        self.stray = sum(stray_cost(track, board, deal) for track in show)
        is_swept_up = self._time >= board.broken or _came_with_the_sweep(show[0], board)
        if len(show) == constraints.game.hole and all(
            track.name and not (track.in_heap or track.on_muck) for track in show
        ):
            self.stray += costs.stray_hand * (board.size_at(self._time) == RIVER and not is_swept_up)
        on_board = min(board.distance(track.first) for track in show) < _ON_THE_BOARD[self._time > board.broken]
        self._anyones = costs.on_the_board * (on_board and self._time > min(board.times))
        self._anyones += sum(costs.in_heap * track.in_heap + costs.on_muck * track.on_muck for track in show)
        self._anyones += costs.in_the_middle * sum(off_middle(track.first.at, log) < _CENTRAL for track in show)
        self._anyones += costs.not_dealt * (self._time < deal.start - AT_ONCE < inf)
        self._pinned = {constraints.places[track.name] for track in show if track.name in constraints.places}
        self._first = {seat: self._as_first(seat) for seat in log.seats}
        settled = min(self._time + 2 * _TURNING_UP, board.broken - _TURNING_UP / 2)
        self._landings = [s for track in show for s in track.sightings if s is track.first or s.since < settled]
        self._joins: dict[Show, float | None] = {}
        self._costs: dict[tuple[int, Show], float] = {}

    def _backs(self, seat: int) -> float:
        """What the seat's backs say against these being its cards."""
        if seat not in self._deal.backs:
            missed = self._constraints.night.miss_rate(seat, self._deal.first, self._deal.homes)
            is_bare = self._deal.start + AT_ONCE < self._time and seat not in self._deal.held
            return costs.not_dealt * is_bare * share(-ln(missed), _SELDOM)
        piles, time = self._deal.backs[seat], self._time
        lying = [pile for pile in piles if pile.since < time + AT_ONCE / 2 and pile.until > time + AT_ONCE / 4]
        if any(seat != self._deal.dealer or abs(pile.at - self._deal.homes[seat]) < TOUCHING / 2 for pile in lying):
            if len(self.show) >= self._constraints.game.hole and not self._constraints.game.discards:
                return costs.kept_backs
            return costs.kept_some if self._away[seat] < IN_FRONT else costs.kept_far
        return costs.long_gone * all(pile.end < time - _TURNING_UP for pile in piles if pile.since < time)

    def _as_first(self, seat: int) -> float:
        farther = costs.farther * ln((self._away[seat] + 0.5) / (min(self._away.values()) + 0.5))
        cost = min(farther, costs.most_farther) + _ASTRAY * max(0, min(self._away.values()) - _REACH)
        at_a_rival = any(
            abs(home - self._at) < TOUCHING
            for home in (self._deal.homes[other] for other in self._deal.first if other != seat)
        )
        cost += costs.at_a_rival * (at_a_rival and self._away[seat] > _REACH)
        if len(self.show) == 1 and not self.show[0].name:  # one doubt is a hand only if backs went as it came
            went = any(abs(pile.until - self._time) < _TURNING_UP for pile in self._deal.backs.get(seat, ()))
            cost += 0 if went else inf
        return cost + self._backs(seat)

    def cost(self, seat: int, held: Show) -> float:
        if (known := self._costs.get((seat, held))) is None:
            known = self._costs[seat, held] = self._cost(seat, held)
        return known

    def _cost(self, seat: int, held: Show) -> float:
        if self._pinned:
            return 0.0 if seat_place(seat) in self._pinned else inf
        if len(held) + len(self.show) > self._constraints.game.dealt + _MOST_EXTRA + sum(
            not p.name for p in held + self.show
        ):
            return inf
        if held and held not in self._joins:
            self._joins[held] = gap_between(self._landings, held, self._time + 2 * _TURNING_UP)
        gap = self._joins[held] if held else None
        return self._anyones + (
            self._first[seat] if gap is None else costs.one_by_one + costs.scattered * max(0, gap - TOUCHING)
        )


# One way on from a sharing: its three figures, and the seat that takes the show. Few are worth making a sharing of.
_Way = tuple[float, float, float, Sharing, int | None]


def _least_for(cards: int) -> float:
    """The least that so many of one seat's cards can add to a hypothesis, whether tabled or glimpsed."""
    return min(costs.tabled, costs.glimpse * cards)


def _ways(sharing: Sharing, claims: _Claims, seats: Sequence[int], hole: int) -> Iterator[_Way]:
    yield sharing.outlook + claims.stray, sharing.cost + claims.stray, sharing.least + claims.stray, sharing, None
    offers, size = {seat: claims.cost(seat, sharing.cards.get(seat, ())) for seat in seats}, len(claims.show)
    dearest = min(claims.stray + _SLACK, min(offers.values()) + _SLACK)
    for seat, cost in offers.items():
        if cost < dearest:
            held = len(sharing.cards.get(seat, ()))
            later = costs.glimpse * size + costs.set_aside * min(size, max(0, held + size - hole))
            least = sharing.least + cost + _least_for(held + size) - _least_for(held)
            yield sharing.outlook + cost + later, sharing.cost + cost, least, sharing, seat


def share_out(
    tracks: Sequence[Track], board: Board, deal: Deal, log: Sightings, constraints: Constraints, most: float
) -> list[Sharing]:
    """The likelier ways that may cost less than `most`, by a beam search over the shows in the order that they came."""
    beam = [Sharing({}, 0.0, 0.0, 0.0)]
    for show in _shows([track for track in tracks if track not in board.used]):
        claims = _Claims(show, board, deal, log, constraints)
        ways = [way for sharing in beam for way in _ways(sharing, claims, [*log.seats], constraints.game.hole)]
        ways = sorted((way for way in ways if way[2] < most), key=itemgetter(0))[:_BEAM]
        beam = [
            Sharing(before.cards | ({seat: before.cards.get(seat, ()) + show} if seat else {}), cost, outlook, least)
            for outlook, cost, least, before, seat in ways
            if outlook < ways[0][0] + _SLACK
        ]
        if not beam:
            break
    return beam
