"""Finds from one hand's cards where its players sit and its board lies, even if nothing is known of the table yet."""

from cmath import phase
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf, tau
from statistics import median

from feltwatch_engine.games import FLOP, RIVER
from feltwatch_referee.following.constraints import Constraints
from feltwatch_referee.following.costs import LIKELY_COST, costs
from feltwatch_referee.following.first_rounds import DEAL_PAUSE, find_first_rounds, shuffled_at
from feltwatch_referee.following.measures import HAND_SPAN, MOMENT, REACH, TOUCHING, centre, ramp
from feltwatch_referee.following.piles import PileTrack, pucks_at, resting_backs, track_piles
from feltwatch_referee.following.positions import depth_inside, is_same_player
from feltwatch_referee.following.rows import tidy_rows
from feltwatch_referee.following.tracks import Track
from feltwatch_vision.sightings import Sighting, Sightings

_TURNING_UP = 4.0  # seconds from taking backs off the table to putting them down face up
_TOSSED = 4.5  # card widths from where a hand was dealt, within which it may be turned up
_IN_THE_MIDDLE = 2.8  # card widths from the middle of the table
_SECOND_BOARD = 2.1  # card widths from the board, within which a second board lies
_AT_A_SEAT = 2.0  # card widths from a seat, within which a row is that seat's hand
_OWN_CHIPS = HAND_SPAN + 1.0  # card widths from a seat, within which its chips lie
_LASTING = 4.0  # seconds; a card that has been in sight for so long was no peek
_FIRST_LOOK = 8.0  # seconds after the deal, in which people pick their cards up
_SPREAD_WIDE = 3.6  # card widths between the cards of one hand that are turned up one by one


@dataclass(frozen=True)
class Positions:
    """What one hand shows of where things are on the table."""

    dealt: tuple[complex, ...]  # where hands were dealt, once the deal has been all the way round
    others: tuple[complex, ...]  # where else someone sits
    board: tuple[complex, ...]  # where the board's cards are, if they make a tidy row


def _is_near(at: complex, places: Sequence[complex], within: float) -> bool:
    return any(abs(at - place) < within for place in places)


def _board(tracks: Sequence[Track], seats: Sequence[complex], hole: int, middle: complex) -> list[Sighting]:
    """The tidy row that was seen for longest, of those that are at no seat and were not put down like a hand."""
    # Each card counts only where it lay longest, since a sweep makes rows by chance.
    longest = (max(track.sightings, key=lambda seen: seen.lain) for track in tracks if track.name and not track.in_heap)
    lying = [s for s in longest if s.lain >= MOMENT / 2 and all(abs(s.at - seat) > TOUCHING for seat in seats)]
    first, tidy = min((seen.since for seen in lying), default=inf), tidy_rows(lying)

    def is_a_hand(row: Sequence[Sighting]) -> bool:
        times, at = [seen.since for seen in row], centre([seen.at for seen in row])
        came_as_one = len(times) == hole and max(times) - min(times) < MOMENT
        is_late_or_far = min(times) > first + MOMENT or abs(at - middle) >= _IN_THE_MIDDLE
        return _is_near(at, seats, _AT_A_SEAT) or (came_as_one and is_late_or_far)

    whole = (row.sightings for row in tidy if not any(set(row.cards) < set(other.cards) for other in tidy))
    boards = (row for row in whole if not is_a_hand(row))
    return max(boards, key=lambda row: sum(min(seen.lain, _LASTING) for seen in row), default=[])


def _complete_hands(cards: Sequence[Track], hole: int) -> list[list[Track]]:
    """Clusters the cards, the nearest first, for as long as no cluster is more than a hand. Gives the full clusters."""
    groups = {card: [card] for card in cards}
    pairs = ((abs(a.first.at - b.first.at), n, m) for n, a in enumerate(cards) for m, b in enumerate(cards[:n]))
    for gap, n, m in sorted(pair for pair in pairs if pair[0] < _SPREAD_WIDE):
        one, other = groups[cards[n]], groups[cards[m]]
        if one is not other and (gap < TOUCHING or len(one) + len(other) <= hole):
            one += other
            groups |= dict.fromkeys(other, one)
    return [group for card, group in groups.items() if group[0] is card and len(group) >= hole]


def _shown_at(tracks: Sequence[Track], row: Sequence[Sighting], dealt: Sequence[PileTrack], hole: int) -> list[complex]:
    """Where complete hands came face up: just where one was dealt, or where no dealt hand accounts for them."""
    board, cleared_at = [seen.at for seen in row], median([seen.until for seen in row] or [inf])
    loose = (t for t in tracks if t.name and set(row).isdisjoint(t.sightings) and not (t.in_heap or t.on_muck))
    hands = _complete_hands([t for t in loose if t.seconds_seen >= MOMENT / 2 and t.first.since < cleared_at], hole)
    places = {centre([card.first.at for card in hand]): hand for hand in hands}
    unshown = [pile for pile in dealt if not _is_near(pile.at, [*places], HAND_SPAN)]
    elsewhere = [
        at
        for at, hand in places.items()
        if not all(_is_near(card.first.at, board, _SECOND_BOARD) for card in hand)
        and all(abs(pile.at - at) >= _TOSSED for pile in dealt)
        and not any(-MOMENT < min(card.first.since for card in hand) - pile.until < _TURNING_UP for pile in unshown)
    ]
    return [*elsewhere, *(pile.at for pile in dealt if _is_near(pile.at, [*places], TOUCHING))]


def _is_in_the_row(at: complex, board: Sequence[complex]) -> bool:
    """Whether a place is one of the board's, counting those of the cards still to come at either end."""
    if len(board) < FLOP:
        return False
    step, to_come = (board[-1] - board[0]) / (len(board) - 1), RIVER - len(board)
    return any(abs(at - board[0] - n * step) < TOUCHING * 0.7 for n in range(-to_come, len(board) + to_come))


class SeatFinder:
    """Weighs each place at which someone may sit. `log` has the seats that are known, and a guess at the middle."""

    def __init__(self, log: Sightings, tracks: Sequence[Track], constraints: Constraints) -> None:
        self._earlier, self._known, game = constraints.earlier, list(log.seats.values()), constraints.game
        row = _board(tracks, self._known, game.hole, log.middle)
        first_up = min((track.first.since for track in tracks if track.seconds_seen > _LASTING), default=inf)
        end = sorted(seen.since for seen in row)[FLOP - 1] if row else first_up
        piles = track_piles([seen for seen in resting_backs(log) if seen.since < end + _FIRST_LOOK])
        self._piles = [pile for pile in piles if pile.since < end]
        self._round = next(iter(find_first_rounds(log, self._piles)), None)
        hands = [hand.at for hand in self._round.hands] if self._round else []
        # A row where backs were dealt is a hand, unless it has a board's size, which may be put down face down first.
        if len(row) != FLOP and len(row) <= game.dealt and any(_is_near(seen.at, hands, TOUCHING) for seen in row):
            row = _board(tracks, [*self._known, *hands], game.hole, log.middle)
        self._board = [seen.at for seen in row]
        if any(_is_in_the_row(pile.at, self._board) for pile in self._piles):
            self._piles = [pile for pile in self._piles if not _is_in_the_row(pile.at, self._board)]
            self._round = next(iter(find_first_rounds(log, self._piles)), None)
        self._hands = self._round.hands if self._round else ()
        self._is_still_dealing = self._round is not None and not row and log.now < self._round.end + DEAL_PAUSE
        self._at_known_seats = [hand.at for hand in self._hands if _is_near(hand.at, self._known, HAND_SPAN)]
        self._deck = shuffled_at(log, self._round) if self._round else None
        self._shown = _shown_at(tracks, row, self._hands, game.hole)
        self._chips = [s for s in log.seen if s.kind == "chips" and s.lain >= MOMENT]
        self._pucks = pucks_at(self._round.end, log) if self._round else []
        self._middle = centre([log.middle, *self._known, *(hand.at for hand in self._hands), *self._board * 2])

    def _candidates(self) -> Iterator[tuple[complex, PileTrack | None]]:
        """The places that a pile, a shown hand, the shuffle or a bet points to, each with its pile if it has one."""
        start = self._round.start if self._round else -inf
        piles = (pile for pile in self._piles if (self._round or self._board) and pile.until > start)
        yield from ((pile.at, pile) for pile in piles if pile in self._hands or pile.seconds_seen > MOMENT)
        yield from ((at, None) for at in (*self._shown, self._deck) if at is not None)
        for heap in (heap for heap in self._chips if self._round and heap.counts and not heap.unchanged):
            if heap.came_from and abs(heap.came_from - heap.at) < 1.5 * REACH:
                yield (heap.at + heap.came_from) / 2, None

    def _deal_begins_left_of(self, at: complex) -> bool:
        others = [hand for hand in self._hands if not is_same_player(hand.at, at, self._middle)]
        angles = [phase((hand.at - self._middle) / (at - self._middle or 1)) % tau for hand in others]
        return len(others) < 2 or angles[0] == min(angles)

    def _backs_cost(self, at: complex, pile: PileTrack | None) -> float:
        dealt = self._round
        start, end = (dealt.start, dealt.end) if dealt else (-inf, inf)
        seconds = sum(p.seconds_seen for p in self._piles if abs(p.at - at) < TOUCHING and p.until > start)
        cost = -costs.seat_backs_bonus * ramp(seconds, _LASTING)
        cost -= costs.seat_backs_no_deal_bonus * ramp(seconds, 3 * _LASTING) * (dealt is None)
        if pile is not None:
            is_dealt = pile in self._hands
            cost += costs.seat_off_cloth * (not pile.sightings[0].on_cloth) - costs.seat_dealt_bonus * is_dealt
            cost += costs.seat_backs_moved * (not is_dealt and pile.was_moved_here(self._piles))
            if is_dealt and dealt and dealt.players:
                cost += -costs.seat_in_rhythm_bonus if pile in dealt.in_rhythm else costs.seat_out_of_rhythm
                cost += costs.seat_surplus * dealt.surplus(pile)
                cost += costs.seat_untouched * dealt.untouched(pile)
            cost += costs.seat_backs_late * ramp(pile.since - end, _FIRST_LOOK)
            cost -= costs.seat_second_card_bonus * (pile.period > 0 and start <= pile.since < end + DEAL_PAUSE)
        return cost

    def _own_cost(self, at: complex, pile: PileTrack | None) -> float:
        """The cost of a new seat there, apart from where the other seats are."""
        cost = costs.seat + self._backs_cost(at, pile) + costs.seat_after_first_hand * bool(self._earlier.hands)
        if pile not in self._hands and self._hands:
            cost += costs.seat_skipped * ramp(sum(hand.period > 0 for hand in self._hands), 3)
        has_puck = _is_near(at, self._pucks, HAND_SPAN)
        if self._round and self._deck is not None and abs(at - self._deck) < HAND_SPAN:
            puck_is_elsewhere = bool(self._pucks) and not has_puck  # and then the order of the deal says nothing
            dealt_from_here = not puck_is_elsewhere and self._deal_begins_left_of(at)
            cost -= costs.seat_shuffled_bonus + costs.seat_dealt_from_bonus * dealt_from_here
            is_suspect = self._earlier.hands > 0 and pile not in self._round.in_rhythm
            cost += (costs.seat_only_deals + costs.seat_new_and_dealing * is_suspect) * puck_is_elsewhere
        near = [heap for heap in self._chips if abs(heap.at - at) < _OWN_CHIPS]
        bets = sum(not heap.unchanged and abs(heap.at - self._middle) < abs(at - self._middle) for heap in near)
        has_stack = any(heap.unchanged or not heap.counts for heap in near)
        cost += -costs.seat_stack_bonus if has_stack else costs.seat_without_stack * (len(self._chips) > 2 and not near)
        cost -= costs.seat_bet_bonus * ramp(bets, 2) + costs.seat_puck_bonus * has_puck
        return cost - costs.seat_showed_bonus * _is_near(at, self._shown, HAND_SPAN)

    def _cost_among(self, at: complex, seats: Sequence[complex]) -> float:
        """The cost of a new seat there, given these other seats."""
        others = [*seats, *(hand.at for hand in self._hands if not _is_near(hand.at, (at, *seats), HAND_SPAN))]
        cost = costs.seat_inside_ring * ramp(depth_inside(at, others), HAND_SPAN)
        cost += costs.seat_inside_ring * _is_near(at, self._board, _SECOND_BOARD) * bool(self._round)
        if others:
            cost += costs.seat_crowded * (1 - ramp(min(abs(at - seat) for seat in others) - HAND_SPAN, HAND_SPAN))
            widest = max(abs(seat - self._middle) for seat in others)
            cost += costs.seat_far_out * ramp(abs(at - self._middle) - widest - TOUCHING, REACH)
        cost -= costs.seat_needed_bonus * (len(others) < 2 and bool(self._board))
        if self._earlier.players:
            cost += costs.seat_too_many if len(seats) >= self._earlier.players else -costs.seat_expected_bonus
        return cost

    def _is_a_seat(self, at: complex, cost: float) -> bool:
        """A seat that is missed now is found in the next hand, but a false one stays, so it must be likely."""
        was_dealt_to = self._round is None or any(hand.at == at for hand in self._hands)
        return cost < (LIKELY_COST / 2 if was_dealt_to else LIKELY_COST)

    def new_seat_costs(self) -> Iterator[tuple[complex, float]]:
        """Each candidate place that is nobody's yet, with the cost of a new seat there."""

        def rank(candidate: tuple[complex, PileTrack | None]) -> tuple[bool, bool, float]:
            at, pile = candidate
            return pile not in self._hands, pile is None, self._own_cost(at, pile) + abs(at - self._middle) / 20

        taken, seats = [*self._known, *self._at_known_seats], list(self._known)
        free = (c for c in self._candidates() if not any(is_same_player(c[0], seat, self._middle) for seat in taken))
        for at, pile in () if self._is_still_dealing else sorted(free, key=rank):
            if not any(is_same_player(at, seat, self._middle) for seat in seats):
                yield at, (cost := self._own_cost(at, pile) + self._cost_among(at, seats))
                seats += [at] * self._is_a_seat(at, cost)

    def find(self) -> Positions:
        if self._is_still_dealing:
            return Positions((), (), ())
        new = [at for at, cost in self.new_seat_costs() if self._is_a_seat(at, cost)]
        dealt = [at for at in new if any(hand.at == at for hand in self._hands)]
        others = tuple(at for at in new if at not in dealt)
        return Positions((*self._at_known_seats, *dealt), others, tuple(self._board))
