"""Finds where a hand's cards say that its players sit and its board lies, before anything is known of the table."""

from cmath import phase
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf, tau
from statistics import median

from feltwatch_engine.games import FLOP, RIVER
from feltwatch_referee.following.constraints import Constraints
from feltwatch_referee.following.costs import PLAINLY, costs
from feltwatch_referee.following.geometry import (
    AT_ONCE,
    ONE_HAND,
    REACH,
    TOUCHING,
    are_one_persons,
    centre,
    depth_inside,
    lying_backs,
    pucks_at,
    share,
)
from feltwatch_referee.following.rounds import DEAL_PAUSE, Spot, find_rounds, find_spots, shuffled_at, was_moved
from feltwatch_referee.following.rows import Row, find_rows
from feltwatch_referee.following.tracks import Track
from feltwatch_vision.sightings import Sightings

_PICKED_UP = 4.0  # seconds from taking backs off the table to laying them face up
_TOSSED = 4.5  # card widths from where a hand was dealt, within which it may be turned up
_BESIDE_THE_BOARD = 2.8  # card widths, within which lie the burn and the muck
_A_SECOND_BOARD = 2.1  # the same for a second board
_AT_A_SEAT = 2.0  # card widths, within which a row is that seat's hand
_LAIN_ENOUGH = 4.0  # seconds; a card that has lain so long was no peek
_A_LOOK = 8.0  # seconds after the deal, in which people pick their cards up
_TIDY = 1.5  # the most that the links of an evident board may cost, each
_SPREAD_WIDE = 3.6  # card widths between the cards of one hand that are turned up one by one


@dataclass(frozen=True)
class Homes:
    """Where hands were `dealt`, once the deal has been round, and the `others` at which someone sits.

    `board` has the places of its cards, if they make a plain row.
    """

    dealt: tuple[complex, ...]
    others: tuple[complex, ...]
    board: tuple[complex, ...]


def _is_beside(at: complex, board: Sequence[complex], within: float = _BESIDE_THE_BOARD) -> bool:
    return any(abs(at - place) < within for place in board)


def _came(row: Row) -> float:
    return sorted(place.since for place in row.places)[FLOP - 1]


def _board(tracks: Sequence[Track], seats: Sequence[complex], hole: int, middle: complex) -> Row | None:
    """The tidy row that has lain the most, of those that are at no seat and are not just a hand's worth at once."""
    # Each card counts only where it lay longest, since a sweep makes rows by chance.
    sightings = (
        max(track.sightings, key=lambda seen: seen.lain) for track in tracks if track.name and not track.in_heap
    )
    lying = [s for s in sightings if s.lain >= AT_ONCE / 2 and all(abs(s.at - seat) > TOUCHING for seat in seats)]
    first = min((seen.since for seen in lying), default=inf)

    def is_a_hand(row: Row) -> bool:
        times, at = [place.since for place in row.places], centre([place.at for place in row.places])
        at_once = len(times) == hole and max(times) - min(times) < AT_ONCE
        nearest = min((abs(at - seat) for seat in seats), default=inf)
        return nearest < _AT_A_SEAT or (at_once and (min(times) > first + AT_ONCE or not _is_beside(middle, [at])))

    rows = find_rows([Track([seen], seen.guesses[0], stray=_TIDY) for seen in lying])
    tidy = [row for row in rows if len(row.cards) >= FLOP and all(link.cost < _TIDY for link in row.links)]
    boards = (
        row for row in tidy if not any(set(row.cards) < set(other.cards) for other in tidy) and not is_a_hand(row)
    )
    return max(boards, key=lambda row: sum(min(place.lain, _LAIN_ENOUGH) for place in row.places), default=None)


def _hands_up(cards: Sequence[Track], hole: int) -> list[list[Track]]:
    """The cards in groups, the nearest joined first, for as long as that makes no group more than a hand."""
    groups = {card: [card] for card in cards}
    pairs = ((abs(a.first.at - b.first.at), n, m) for n, a in enumerate(cards) for m, b in enumerate(cards[:n]))
    for gap, n, m in sorted(pair for pair in pairs if pair[0] < _SPREAD_WIDE):
        one, other = groups[cards[n]], groups[cards[m]]
        if one is not other and (gap < TOUCHING or len(one) + len(other) <= hole):
            one += other
            groups |= dict.fromkeys(other, one)
    return [group for card, group in groups.items() if group[0] is card and len(group) >= hole]


def _shown(tracks: Sequence[Track], row: Row | None, dealt: Sequence[Spot], hole: int) -> list[complex]:
    """Where whole hands came up: just where one was dealt, or where no backs account for them."""
    laid = row.places if row else []
    board, broken = [place.at for place in laid], median([place.until for place in laid] or [inf])
    loose = (
        track for track in tracks if set(laid).isdisjoint(track.sightings) and not (track.in_heap or track.on_muck)
    )
    hands = _hands_up([p for p in loose if p.name and p.lain >= AT_ONCE / 2 and p.first.since < broken], hole)
    places = {centre([card.first.at for card in hand]): hand for hand in hands}
    silent = [spot for spot in dealt if all(abs(spot.at - at) >= ONE_HAND for at in places)]
    elsewhere = [
        at
        for at, hand in places.items()
        if not all(_is_beside(card.first.at, board, _A_SECOND_BOARD) for card in hand)
        and all(abs(spot.at - at) >= _TOSSED for spot in dealt)
        and not any(-AT_ONCE < min(card.first.since for card in hand) - spot.until < _PICKED_UP for spot in silent)
    ]
    return [*elsewhere, *(spot.at for spot in dealt if any(abs(spot.at - at) < TOUCHING for at in places))]


def _is_in_the_row(at: complex, board: Sequence[complex]) -> bool:
    """Whether a place is one of the board's, counting those of the cards still to come at either end."""
    if len(board) < FLOP:
        return False
    step, to_come = (board[-1] - board[0]) / (len(board) - 1), RIVER - len(board)
    return any(abs(at - board[0] - n * step) < TOUCHING * 0.7 for n in range(-to_come, len(board) + to_come))


class HomeFinder:
    """Weighs each place at which someone may sit. `log` has the seats that are known, and a guess at the middle."""

    def __init__(self, log: Sightings, tracks: Sequence[Track], constraints: Constraints) -> None:
        self._log, self._night, self._known, game = log, constraints.night, list(log.seats.values()), constraints.game
        piles, self._row = lying_backs(log), _board(tracks, self._known, game.hole, log.middle)
        first_up = min((track.first.since for track in tracks if track.lain > _LAIN_ENOUGH), default=inf)
        end = _came(self._row) if self._row else first_up
        self._spots = [spot for spot in find_spots([p for p in piles if p.since < end + _A_LOOK]) if spot.since < end]
        self._round = next(iter(find_rounds(log, self._spots)), None)
        hands = [hand.at for hand in self._round.hands] if self._round else []
        if self._row and any(_is_beside(at, self.board, TOUCHING) for at in hands):
            is_a_board = len(self._row.cards) > game.dealt or len(self._row.cards) == FLOP  # that was laid face down
            self._row = self._row if is_a_board else _board(tracks, [*self._known, *hands], game.hole, log.middle)
        if any(_is_in_the_row(spot.at, self.board) for spot in self._spots):
            self._spots = [spot for spot in self._spots if not _is_in_the_row(spot.at, self.board)]
            self._round = next(iter(find_rounds(log, self._spots)), None)
        self._hands = self._round.hands if self._round else ()
        self._deck = shuffled_at(log, self._round) if self._round else None
        self._shown = _shown(tracks, self._row, self._hands, game.hole)
        self._chips = [s for s in log.seen if s.kind == "chips" and s.lain >= AT_ONCE]
        self._pucks = pucks_at(self._round.end, log) if self._round else []
        self._middle = centre([log.middle, *self._known, *(h.at for h in self._hands), *self.board * 2])

    @property
    def board(self) -> list[complex]:
        return [place.at for place in self._row.places] if self._row else []

    def _candidates(self) -> Iterator[tuple[complex, Spot | None]]:
        if self._round or self._row:
            start = self._round.start if self._round else -inf
            yield from (
                (spot.at, spot)
                for spot in self._spots
                if spot.until > start and (spot in self._hands or spot.lain > AT_ONCE)
            )
        yield from ((at, None) for at in (*self._shown, *([] if self._deck is None else [self._deck])))
        bets = (heap for heap in self._chips if self._round and heap.counts and not heap.unchanged)
        yield from (
            ((heap.at + heap.came_from) / 2, None)
            for heap in bets
            if heap.came_from and abs(heap.came_from - heap.at) < 1.5 * REACH
        )

    def _begins_on_its_left(self, at: complex) -> bool:
        others = [hand for hand in self._hands if not are_one_persons(hand.at, at, self._middle)]
        left = min(
            others, key=lambda hand: phase((hand.at - self._middle) / (at - self._middle or 1)) % tau, default=None
        )
        return len(others) < 2 or left is others[0]

    def _by_backs(self, at: complex, spot: Spot | None) -> float:
        start, end = (self._round.start, self._round.end) if self._round else (-inf, inf)
        there = (s for s in self._spots if abs(s.at - at) < TOUCHING and s.until > start)
        lain = share(seconds := sum(s.lain for s in there), _LAIN_ENOUGH)
        cost = -costs.seat_backs * lain - costs.seat_found_dealt * share(seconds, 3 * _LAIN_ENOUGH) * (
            self._round is None
        )
        if spot is not None:
            is_dealt = spot in self._hands
            cost += costs.seat_off_cloth * (not spot.piles[0].on_cloth) - costs.seat_in_the_round * is_dealt
            cost += costs.seat_moved_there * (not is_dealt and was_moved(spot, self._spots))
            if is_dealt and self._round and self._round.players:
                cost += -costs.seat_in_step if spot in self._round.in_step else costs.seat_out_of_step
                cost += costs.seat_surplus * self._round.is_surplus(spot)
                cost += costs.seat_untouched * self._round.lay_untouched(spot)
            cost += costs.seat_late * share(spot.since - end, _A_LOOK)
            cost -= costs.seat_second_card * (spot.has_a_second_card and start <= spot.since < end + DEAL_PAUSE)
        return cost

    def _by_itself(self, at: complex, spot: Spot | None) -> float:
        cost = costs.seat + self._by_backs(at, spot) + costs.seat_at_a_known_table * bool(self._night.hands)
        if spot not in self._hands and self._hands:
            cost += costs.seat_passed_over * share(sum(hand.has_a_second_card for hand in self._hands), 3)
        has_puck = any(abs(puck - at) < ONE_HAND for puck in self._pucks)
        if self._deck is not None and abs(at - self._deck) < ONE_HAND:
            puck_is_elsewhere = bool(self._pucks) and not has_puck  # and then the order of the deal says nothing
            cost -= costs.seat_shuffled + costs.seat_dealt_from * (
                not puck_is_elsewhere and self._begins_on_its_left(at)
            )
            is_out_of_step = self._round is not None and spot not in self._round.in_step
            only_deals = costs.seat_only_deals + costs.seat_new_and_dealing * (self._night.hands > 0 and is_out_of_step)
            cost += only_deals * puck_is_elsewhere
        near = [heap for heap in self._chips if abs(heap.at - at) < ONE_HAND + AT_ONCE]
        bets = sum(not heap.unchanged and abs(heap.at - self._middle) < abs(at - self._middle) for heap in near)
        stands = any(heap.unchanged or not heap.counts for heap in near)
        cost += -costs.seat_stack if stands else costs.seat_without_a_stack * (len(self._chips) > 2 and not near)
        cost -= costs.seat_bet * share(bets, 2) + costs.seat_puck * has_puck
        return cost - costs.seat_showed * any(abs(at - shown) < ONE_HAND for shown in self._shown)

    def _among(self, at: complex, seats: Sequence[complex]) -> float:
        others = [
            *seats,
            *(hand.at for hand in self._hands if not any(abs(hand.at - s) < ONE_HAND for s in (at, *seats))),
        ]
        cost = costs.seat_inside * share(depth_inside(at, others), ONE_HAND)
        cost += costs.seat_inside * _is_beside(at, self.board, _A_SECOND_BOARD) * bool(self._round)
        if others:
            cost += costs.seat_crowded * (1 - share(min(abs(at - seat) for seat in others) - ONE_HAND, ONE_HAND))
            widest = max(abs(seat - self._middle) for seat in others)
            cost += costs.seat_far_out * share(abs(at - self._middle) - widest - TOUCHING, REACH)
        cost -= costs.seat_needed * (len(others) < 2 and self._row is not None)
        if self._night.players:
            cost += costs.seat_too_many if len(seats) >= self._night.players else -costs.seat_expected
        return cost

    def _is_a_seat(self, at: complex, cost: float) -> bool:
        """A seat that is missed now is found in the next hand, and a false one stays, so a doubt goes against it."""
        return cost < (PLAINLY / 2 if self._round is None or any(hand.at == at for hand in self._hands) else PLAINLY)

    def weighed(self) -> Iterator[tuple[complex, float]]:
        """Each place that is nobody's yet, with the cost of a new seat there."""
        if self._round and not self._row and self._log.now < self._round.end + DEAL_PAUSE:
            return
        seats = [*self._known, *self.at_known_seats]
        free = [c for c in self._candidates() if not any(are_one_persons(c[0], s, self._middle) for s in seats)]
        ranked = sorted(
            free,
            key=lambda c: (c[1] not in self._hands, c[1] is None, self._by_itself(*c) + abs(c[0] - self._middle) / 20),
        )
        seats = list(self._known)
        for at, spot in ranked:
            if not any(are_one_persons(at, seat, self._middle) for seat in seats):
                yield at, (cost := self._by_itself(at, spot) + self._among(at, seats))
                seats += [at] * self._is_a_seat(at, cost)

    @property
    def at_known_seats(self) -> list[complex]:
        return [hand.at for hand in self._hands if any(abs(hand.at - seat) < ONE_HAND for seat in self._known)]

    def homes(self) -> Homes:
        if self._round and not self._row and self._log.now < self._round.end + DEAL_PAUSE:
            return Homes((), (), ())
        new, dealt = [at for at, cost in self.weighed() if self._is_a_seat(at, cost)], {hand.at for hand in self._hands}
        return Homes(
            (*self.at_known_seats, *(at for at in new if at in dealt)),
            tuple(at for at in new if at not in dealt),
            tuple(self.board),
        )
