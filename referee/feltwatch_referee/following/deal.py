"""Sorts one hand's face-down cards: each seat's own, those that are held up, and those that were thrown in."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf

from feltwatch_engine.hand.values import starting_at
from feltwatch_referee.following.boards import Board
from feltwatch_referee.following.costs import costs
from feltwatch_referee.following.geometry import (
    AT_ONCE,
    ONE_HAND,
    REACH,
    TOUCHING,
    ahead_of,
    are_one_persons,
    glimpsed_backs,
    lying_backs,
    nearest_seat,
    off_middle,
    share,
)
from feltwatch_referee.following.rounds import Round, shuffled_at
from feltwatch_vision.sightings import Sighting, Sightings

_PUSHED = 0.7  # card widths in front of a seat, from which backs are no longer where they were dealt
_ON_THE_BOARD = 0.8  # card widths from a board card; backs that land nearer are a sweep, not a muck
_PUT_DOWN = 3.0  # seconds from lifting a hand to its being seen somewhere else
_A_SWEEP = 4.0  # seconds in which a muck is gathered up


@dataclass(frozen=True)
class Deal:
    """What is known of the deal, and of the backs since. Its `round` is None if it was not seen.

    `first` is when each seat was seen to get a card. Its `backs` lay at its home or drawn back, and those `held` were
    behind it. `deck` is where the cards were shuffled. What came after `gathered` is the sweep, and is left out.
    """

    homes: dict[int, complex]
    round: Round | None = None
    dealt_at: float = inf  # when the last card came, by the pace of the first round
    first: dict[int, float] = field(default_factory=dict)
    backs: dict[int, list[Sighting]] = field(default_factory=dict)
    held: dict[int, list[Sighting]] = field(default_factory=dict)
    muck: list[Sighting] = field(default_factory=list)
    flights: list[Sighting] = field(default_factory=list)
    deck: complex | None = None
    dealer: int | None = None
    gathered: float = inf

    @property
    def last_served(self) -> int | None:
        """The seat on the right of the first to get a card."""
        return starting_at(min(self.first, key=self.first.__getitem__), [*self.homes])[-1] if self.first else None

    @property
    def start(self) -> float:
        return self.round.start if self.round else inf

    @property
    def end(self) -> float:
        return self.round.end if self.round else inf


def _seat_of(at: complex, seats: dict[int, complex], middle: complex) -> int | None:
    seat = nearest_seat(at, seats)
    return seat if abs(seats[seat] - at) < REACH or are_one_persons(at, seats[seat], middle) else None


def _dealer(
    deck: complex | None, first: dict[int, float], homes: dict[int, complex], piles: Sequence[Sighting], middle: complex
) -> tuple[complex | None, int | None]:
    """The deck's place, and the seat that deals: it begins on its left, and has the stub beside it."""
    if not first:
        return deck, None
    order = starting_at(min(first, key=first.__getitem__), [*homes])
    ends = [order[-1], order[0]]  # the deck in the dealer's hand may have been taken for the first card
    if deck is not None:
        beside = [seat for seat in ends if abs(homes[seat] - deck) < ONE_HAND + _PUSHED]
        return deck, min(
            beside,
            key=lambda s: abs(homes[s] - deck) + _PUSHED * (s == order[0]),
            default=_seat_of(deck, homes, middle),
        )
    home, start = homes[order[-1]], max(first.values())
    aside = (
        p
        for p in piles
        if start < p.since and TOUCHING < abs(p.at - home) < REACH and abs(ahead_of(home, p.at, middle)) < AT_ONCE
    )
    stub = [pile for pile in aside if nearest_seat(pile.at, homes) == order[-1] and not pile.unchanged]
    return (home, order[-1]) if len(stub) > 1 or any(p.since < start + 2 * _A_SWEEP for p in stub) else (None, None)


def _the_hand(piles: Sequence[Sighting], home: complex, dealt_at: float) -> list[Sighting]:
    """Of the backs at and behind one seat, those that are its hand, followed from place to place.

    A place that has had backs while others lay nearer home is the stub's, a phone's or a shirt's.
    """
    others = [
        pile.at
        for pile in piles
        if (away := abs(pile.at - home)) > _PUSHED and (pile.until > dealt_at + _PUT_DOWN or away > ONE_HAND - _PUSHED)
        if any(
            min(p.until, pile.until) - max(p.since, pile.since) > AT_ONCE / 2
            and abs(p.at - home) < min(away, ONE_HAND - _PUSHED)
            and abs(p.at - pile.at) > TOUCHING
            for p in piles
        )
    ]
    own, at, until = list[Sighting](), home, dealt_at
    for pile in piles:
        if abs(pile.at - home) < _PUSHED or all(abs(pile.at - other) > _PUSHED for other in others):
            is_put_back = abs(pile.at - at) < _PUSHED or abs(pile.at - home) < TOUCHING + _PUSHED / 2
            if is_put_back or (pile.since < until + _PUT_DOWN and not pile.unchanged):
                own, at, until = [*own, pile], pile.at, max(until, pile.until)
    return own


def find_deal(log: Sightings, rounds: Sequence[Round], board: Board, cards: int) -> Deal:
    """Each player gets so many `cards`."""
    flop, piles, homes, first = min(board.times, default=inf), lying_backs(log), dict(log.seats), dict[int, float]()
    dealt = next((deal for deal in rounds if deal.start < flop), None)
    for hand in sorted(dealt.hands if dealt else (), key=lambda hand: -min(abs(hand.at - s) for s in homes.values())):
        if (seat := _seat_of(hand.at, log.seats, log.middle)) is not None:
            first[seat] = hand.since
            homes[seat] = hand.at if abs(hand.at - log.seats[seat]) < ONE_HAND else homes[seat]
    near, muck = defaultdict(list), []
    for pile in (pile for pile in piles if pile.since < board.broken and (not dealt or pile.until > dealt.start)):
        home = homes[seat := nearest_seat(pile.at, homes)]
        ahead, away = ahead_of(home, pile.at, log.middle), abs(pile.at - home)
        if away < _PUSHED + 0.1 or (ahead < _PUSHED and are_one_persons(pile.at, home, log.middle)):
            near[seat].append(pile)
        elif ahead > -TOUCHING and board.distance(pile) > _ON_THE_BOARD and (not dealt or pile.since > dealt.end):
            muck.append(pile)
    deck, dealer = _dealer(shuffled_at(log, dealt) if dealt else None, first, homes, piles, log.middle)
    flights = sorted(glimpsed_backs(log), key=lambda s: s.since)
    dealt_at = dealt.start + (dealt.end - dealt.start + AT_ONCE / 2) * cards if dealt else inf
    hands = {seat: _the_hand(theirs, homes[seat], dealt_at if dealt else -inf) for seat, theirs in near.items()}
    backs = {s: lying for s, own in hands.items() if (lying := [p for p in own if abs(p.at - homes[s]) < ONE_HAND])}
    held = {s: behind for s, own in hands.items() if (behind := [p for p in own if abs(p.at - homes[s]) >= ONE_HAND])}
    return Deal(homes, dealt, dealt_at, first, backs, held, muck, flights, deck, dealer, board.broken)


def find_sweep(deal: Deal, board: Board, log: Sightings) -> tuple[float, float] | None:
    """When a hand with no board may have been swept up, and the cost of that over that of its not having been."""
    own = [pile for piles in deal.backs.values() for pile in piles]
    lasting = [pile for pile in (*deal.muck, *own) if pile.lain > 2 * AT_ONCE and pile.until > deal.end + AT_ONCE]
    gone = [pile for pile in lasting if pile.until < log.now - AT_ONCE]
    bets = [s for s in log.seen if s.kind == "chips" and s.counts and not s.unchanged and s.lain > AT_ONCE]

    def cost(time: float) -> float:
        taken = [pile for pile in gone if time <= pile.until < time + _A_SWEEP]
        mucked = [pile for pile in taken if pile in deal.muck]
        stayed = [pile for pile in lasting if pile.since < time and pile.until >= min(time + _A_SWEEP, log.now)]
        later = [pile for pile in lasting if pile.since > time and pile.until >= min(time + 2 * _A_SWEEP, log.now)]
        places = {nearest_seat(pile.at, deal.homes) for pile in later}
        total = costs.sweep - costs.muck_swept * share(len(mucked), 2) - costs.swept_bare * any(p.left for p in mucked)
        total += costs.backs_stayed * share(len(stayed), 2) + costs.backs_came_later * share(len(places), 3)
        total += costs.chips_stayed * any(heap.since < time and heap.until > time + AT_ONCE for heap in bets)
        total += costs.chips_came_later * any(
            time < heap.since < time + 2 * _A_SWEEP and off_middle(heap.at, log) < 1 for heap in bets
        )
        early = (card.last for card in board.early if card.last.left is not None)
        total -= costs.muck_swept * any(time <= card.until < time + _A_SWEEP for card in early)
        total += costs.swept_soon * (1 - share(time - deal.end, 3 * _A_SWEEP))
        return total + costs.just_swept * (1 - share(log.now - max(pile.until for pile in taken), _A_SWEEP))

    best = min(((cost(pile.until), pile.until) for pile in gone), default=None)
    return best and (best[1], best[0])


def first_cards_up(cards: Sequence[Sighting], log: Sightings) -> dict[int, float]:
    """When each seat got its first card, in a game that is dealt face up."""
    first: dict[int, float] = {}
    for card in sorted(cards, key=lambda card: card.since):
        if abs(card.at - log.seats[seat := nearest_seat(card.at, log.seats)]) < min(REACH, abs(card.at - log.middle)):
            first.setdefault(seat, card.since)
    return first
