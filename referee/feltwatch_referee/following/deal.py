"""Sorts one hand's face-down cards: each seat's own, those that are held up, and those that were thrown in."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import inf

from feltwatch_engine.hand.values import starting_at
from feltwatch_referee.following.boards import Board
from feltwatch_referee.following.costs import costs
from feltwatch_referee.following.first_rounds import FirstRound, shuffled_at
from feltwatch_referee.following.measures import HAND_SPAN, MOMENT, REACH, TOUCHING, ramp
from feltwatch_referee.following.piles import moving_backs, resting_backs
from feltwatch_referee.following.positions import ahead_of, is_same_player, nearest_seat, off_middle
from feltwatch_referee.following.tracks import seconds_together
from feltwatch_vision.sightings import Sighting, Sightings

_PUSHED = 0.7  # card widths from which backs are no longer where they were dealt
_LEVEL = 1.0  # card widths in front of a seat or behind it, within which a pile is beside it
_ON_THE_BOARD = 0.8  # card widths from a board card; backs that land nearer are a sweep, not a muck
_PUT_DOWN = 3.0  # seconds from lifting a hand to its being seen somewhere else
_SWEEP_LASTS = 4.0  # seconds in which a muck is gathered up


@dataclass(frozen=True)
class Deal:
    """What is known of the deal, and of the face-down cards since. Every dict is by seat."""

    positions: dict[int, complex]  # where its cards were dealt in this hand, or else where they usually are
    first_round: FirstRound | None  # None if the deal was not seen
    last_card_at: float  # when the deal ended, going by the pace of the first round
    first_card_at: dict[int, float]  # for the seats that were seen to get one
    backs: dict[int, list[Sighting]]  # its hand, where that lay on the table
    held: dict[int, list[Sighting]]  # its hand, where that was held up behind the seat
    muck: list[Sighting]
    moving: list[Sighting]
    deck: complex | None  # where the cards were shuffled
    dealer: int | None
    swept_at: float  # whatever came later is part of the sweep, and is left out

    @property
    def last_dealt_to(self) -> int | None:
        """The seat on the right of the first to get a card."""
        return _dealing_order(self.first_card_at, self.positions)[-1] if self.first_card_at else None

    @property
    def fraction_seen(self) -> float:
        """The fraction of the seats that were seen to get their first card."""
        return len(self.first_card_at) / len(self.positions)

    @property
    def start(self) -> float:
        return self.first_round.start if self.first_round else inf

    @property
    def round_end(self) -> float:
        return self.first_round.end if self.first_round else inf


def _dealing_order(first_card_at: Mapping[int, float], seats: Mapping[int, complex]) -> list[int]:
    return starting_at(min(first_card_at, key=first_card_at.__getitem__), [*seats])


def _seat_of(at: complex, seats: dict[int, complex], middle: complex) -> int | None:
    seat = nearest_seat(at, seats)
    return seat if abs(seats[seat] - at) < REACH or is_same_player(at, seats[seat], middle) else None


def _deck_and_dealer(
    deck: complex | None, first_at: dict[int, float], seats: dict[int, complex], piles: list[Sighting], middle: complex
) -> tuple[complex | None, int | None]:
    """Where the deck is, and which seat deals. The deal begins on that seat's left, and the stub lies beside it."""
    if not first_at:
        return deck, None
    order = _dealing_order(first_at, seats)
    first, last = order[0], order[-1]
    if deck is not None:  # the deck in the dealer's hand may have been taken for the first card
        away = {s: abs(seats[s] - deck) for s in (last, first) if abs(seats[s] - deck) < HAND_SPAN + _PUSHED}
        return deck, min(away, key=lambda s: away[s] + _PUSHED * (s == first), default=_seat_of(deck, seats, middle))
    at, end = seats[last], max(first_at.values())
    new = (pile for pile in piles if end < pile.since and not pile.unchanged and TOUCHING < abs(pile.at - at) < REACH)
    stub = [p for p in new if abs(ahead_of(at, p.at, middle)) < _LEVEL and nearest_seat(p.at, seats) == last]
    return (at, last) if len(stub) > 1 or any(pile.since < end + 2 * _SWEEP_LASTS for pile in stub) else (None, None)


def _own_hand(piles: Sequence[Sighting], position: complex, last_card_at: float) -> list[Sighting]:
    """Of the backs at and behind one seat, those that are its hand, followed from place to place."""

    def is_something_else(pile: Sighting) -> bool:
        """Backs that lay there while others lay nearer the seat's position are the stub, a phone or a shirt."""
        away = abs(pile.at - position)
        if away <= _PUSHED or (pile.until <= last_card_at + _PUT_DOWN and away <= HAND_SPAN - _PUSHED):
            return False
        nearer = (other for other in piles if abs(other.at - position) < min(away, HAND_SPAN - _PUSHED))
        return any(seconds_together(o, pile) > MOMENT / 2 and abs(o.at - pile.at) > TOUCHING for o in nearer)

    other_things = [pile.at for pile in piles if is_something_else(pile)]
    own, at, until = list[Sighting](), position, last_card_at
    for pile in piles:
        if abs(pile.at - position) < _PUSHED or all(abs(pile.at - other) > _PUSHED for other in other_things):
            is_put_back = abs(pile.at - at) < _PUSHED or abs(pile.at - position) < TOUCHING + _PUSHED / 2
            if is_put_back or (pile.since < until + _PUT_DOWN and not pile.unchanged):
                own, at, until = [*own, pile], pile.at, max(until, pile.until)
    return own


def find_deal(log: Sightings, rounds: Sequence[FirstRound], board: Board, cards_each: int) -> Deal:
    flop, piles, seats, first = min(board.times, default=inf), resting_backs(log), dict(log.seats), dict[int, float]()
    dealt = next((deal for deal in rounds if deal.start < flop), None)
    for hand in sorted(dealt.hands if dealt else (), key=lambda hand: -min(abs(hand.at - s) for s in seats.values())):
        if (seat := _seat_of(hand.at, log.seats, log.middle)) is not None:
            first[seat] = hand.since
            seats[seat] = hand.at if abs(hand.at - log.seats[seat]) < HAND_SPAN else seats[seat]
    near, muck = defaultdict(list), []
    for pile in (pile for pile in piles if pile.since < board.cleared_at and (not dealt or pile.until > dealt.start)):
        position = seats[seat := nearest_seat(pile.at, seats)]
        ahead, away = ahead_of(position, pile.at, log.middle), abs(pile.at - position)
        if away < _PUSHED + 0.1 or (ahead < _PUSHED and is_same_player(pile.at, position, log.middle)):
            near[seat].append(pile)
        elif ahead > -TOUCHING and board.distance(pile) > _ON_THE_BOARD and (not dealt or pile.since > dealt.end):
            muck.append(pile)
    deck, dealer = _deck_and_dealer(shuffled_at(log, dealt) if dealt else None, first, seats, piles, log.middle)
    moving = sorted(moving_backs(log), key=lambda seen: seen.since)
    last_card_at = dealt.start + (dealt.end - dealt.start + MOMENT / 2) * cards_each if dealt else inf
    hands = {seat: _own_hand(theirs, seats[seat], last_card_at if dealt else -inf) for seat, theirs in near.items()}
    backs = {s: lying for s, own in hands.items() if (lying := [p for p in own if abs(p.at - seats[s]) < HAND_SPAN])}
    held = {s: behind for s, own in hands.items() if (behind := [p for p in own if abs(p.at - seats[s]) >= HAND_SPAN])}
    return Deal(seats, dealt, last_card_at, first, backs, held, muck, moving, deck, dealer, board.cleared_at)


def find_sweep(deal: Deal, board: Board, log: Sightings) -> tuple[float, float] | None:
    """The cost of a hand with no board having been swept, against its not having been, and the likeliest time."""
    piles = (*deal.muck, *(pile for own in deal.backs.values() for pile in own))
    lasting = [pile for pile in piles if pile.lain > 2 * MOMENT and pile.until > deal.round_end + MOMENT]
    gone = [pile for pile in lasting if pile.until < log.now - MOMENT]
    bets = [s for s in log.seen if s.kind == "chips" and s.counts and not s.unchanged and s.lain > MOMENT]

    def cost_at(time: float) -> float:
        end, well_after = time + _SWEEP_LASTS, time + 2 * _SWEEP_LASTS
        taken = [pile for pile in gone if time <= pile.until < end]
        mucked = [pile for pile in taken if pile in deal.muck]
        stayed = [pile for pile in lasting if pile.since < time and pile.until >= min(end, log.now)]
        later = [pile for pile in lasting if pile.since > time and pile.until >= min(well_after, log.now)]
        later_seats = {nearest_seat(pile.at, deal.positions) for pile in later}
        cost = costs.sweep - costs.muck_swept_bonus * ramp(len(mucked), 2)
        cost -= costs.muck_bare_bonus * any(pile.left for pile in mucked)
        cost += costs.backs_stayed * ramp(len(stayed), 2) + costs.backs_came_later * ramp(len(later_seats), 3)
        cost += costs.chips_stayed * any(heap.since < time and heap.until > time + MOMENT for heap in bets)
        cost += costs.chips_came_later * any(time < h.since < well_after and off_middle(h.at, log) < 1 for h in bets)
        early = (card.last for card in board.early if card.last.left is not None)
        cost -= costs.muck_swept_bonus * any(time <= card.until < end for card in early)
        cost += costs.swept_soon * (1 - ramp(time - deal.round_end, 3 * _SWEEP_LASTS))
        return cost + costs.just_swept * (1 - ramp(log.now - max(pile.until for pile in taken), _SWEEP_LASTS))

    return min(((cost_at(pile.until), pile.until) for pile in gone), default=None)


def first_cards_up(cards: Sequence[Sighting], log: Sightings) -> dict[int, float]:
    """When each seat got its first card, in a game that is dealt face up."""
    first: dict[int, float] = {}
    for card in sorted(cards, key=lambda card: card.since):
        if abs(card.at - log.seats[seat := nearest_seat(card.at, log.seats)]) < min(REACH, abs(card.at - log.middle)):
            first.setdefault(seat, card.since)
    return first
