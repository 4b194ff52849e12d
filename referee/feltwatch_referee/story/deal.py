"""Sorts the sightings of face-down cards: who was dealt in, what reached the muck, and who has the button."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations, takewhile
from math import inf
from math import log as ln
from statistics import median, median_high

from feltwatch_engine.hand.events import starting_at
from feltwatch_referee.following.dealing import LYING, ONE_HAND, Round, are_one_persons, find_round, lying_backs
from feltwatch_referee.following.pot import Pot, find_pot
from feltwatch_referee.story import costs
from feltwatch_referee.story.boards import Board
from feltwatch_referee.story.pieces import AT_ONCE, TOUCHING
from feltwatch_vision.sightings import Sighting, Sightings

DEAL_PAUSE = 2.5  # seconds after which a deal that has reached no new seat has been round the table
_DEALT = 0.6  # seconds for which backs must lie at a seat, in all
_SQUARELY = 1.5  # card widths from a seat, within which backs are its own whenever they come
_REACH = 4.5  # card widths from a seat, beyond which they never are
_DRAWN_BACK = 2.5  # card widths by which a player may pull their cards toward the rail
_NUDGED = 0.55  # card widths by which the middle of a hand shifts as it is dealt
_A_ROUND = 8.0  # seconds in which a slow dealer goes round a full table
_MOVED_WITHIN = 2.0  # seconds in which a pile that goes from one place comes to rest in another
_ON_THE_BOARD = 0.8  # card widths from a board card; backs that land nearer are a sweep, not a muck


@dataclass(frozen=True)
class Deal:
    """The backs of each seat that was dealt in, those that lay anywhere else, and those seen on their way.

    It began at `start`, which is infinite if it was not seen. What came after `gathered` is the sweep, and is left out.
    """

    backs: dict[int, list[Sighting]] = field(default_factory=dict)
    muck: list[Sighting] = field(default_factory=list)
    flights: list[Sighting] = field(default_factory=list)
    start: float = inf
    gathered: float = inf
    dealer: int | None = None
    pot: Pot = field(default_factory=Pot)

    @cached_property
    def homes(self) -> dict[int, complex]:
        """Where each seat's backs mostly lay."""
        return {
            seat: complex(median(pile.at.real for pile in piles), median(pile.at.imag for pile in piles))
            for seat, piles in self.backs.items()
        }

    def in_front_of(self, pile: Sighting) -> int | None:
        """The seat that these backs were pushed a little way out from, if its own had gone and no others lay there."""
        seat = min(self.homes, key=lambda seat: abs(self.homes[seat] - pile.at))
        is_a_muck = any(other.since < pile.since and abs(other.at - pile.at) < TOUCHING for other in self.muck)
        holds_some = seat != self.dealer and any(
            own.since < pile.since < own.until - AT_ONCE for own in self.backs[seat]
        )
        return None if is_a_muck or holds_some or abs(self.homes[seat] - pile.at) > _DRAWN_BACK + _NUDGED else seat

    @cached_property
    def _take_offs(self) -> list[float]:
        return [flight.since for flight in self.flights]

    def flying(self, start: float, end: float) -> list[Sighting]:
        """The flights that began between two times."""
        return self.flights[bisect_left(self._take_offs, start) : bisect_right(self._take_offs, end)]

    @cached_property
    def end(self) -> float:
        """When the last seat got its first card."""
        return max((piles[0].since for piles in self.backs.values()), default=inf)


def seat_at(at: complex, log: Sightings) -> int | None:
    """The seat that a place is in front of, if it is in front of any."""
    seat = min(log.seats, key=lambda seat: abs(log.seats[seat] - at))
    return seat if abs(log.seats[seat] - at) < min(_REACH, abs(log.middle - at)) else None


def _lasting(piles: Sequence[Sighting], now: float) -> list[Sighting]:
    """Those of one place's sightings that are part of a spell of a second or more, or of the first or present one."""
    spells: list[list[Sighting]] = []
    for pile in piles:
        if not spells or pile.since > max(earlier.until for earlier in spells[-1]) + AT_ONCE:
            spells.append([])
        spells[-1].append(pile)
    brief = [spell for spell in spells[1:] if sum(pile.lain for pile in spell) < AT_ONCE and spell[-1].until < now]
    return [pile for spell in spells if spell not in brief for pile in spell]


def _own(piles: Sequence[Sighting], seat: complex, dealt_by: float, middle: complex, now: float) -> list[Sighting]:
    """Of the backs nearest one seat, those that are its hand, and not the stub, a phone or the muck beside it."""
    dealt = [pile for pile in piles if pile.since <= max(dealt_by, piles[0].since)]
    home = min(dealt, key=lambda pile: abs(pile.at - seat))
    own = [home]
    for pile in (*sorted(dealt, key=lambda pile: abs(pile.at - home.at))[1:], *piles[len(dealt) :]):
        nudged = any(abs(pile.at - other.at) < TOUCHING for other in own)
        alone = not any(other.since < pile.until and pile.since < other.until - AT_ONCE for other in own)
        if nudged or (alone and abs(pile.at - middle) > abs(home.at - middle) and abs(pile.at - home.at) < _DRAWN_BACK):
            own.append(pile)
    return _lasting(sorted(own, key=lambda pile: pile.since), now)


def _first_cards(by_seat: dict[int, list[Sighting]], flop: float, log: Sightings) -> dict[int, list[Sighting]]:
    """Each seat's backs from its first card on. What lay at a seat and went before any other had cards is no deal."""
    dealt: dict[int, list[Sighting]] = {}
    for seat, piles in by_seat.items():
        others = [pile for other, theirs in by_seat.items() if other != seat for pile in theirs]
        start = next((n for n, pile in enumerate(piles) if any(map(pile.lay_with, others))), None)
        if start is not None and sum(pile.lain for pile in piles[start:]) >= _DEALT:
            while start and piles[start - 1].until > piles[start].since - AT_ONCE:
                start -= 1
            dealt[seat] = piles[start:]
    # The last hand's muck may have been pushed in front of a seat.
    began = median_high([piles[0].since for piles in dealt.values()] or [inf]) - _A_ROUND / 2
    dealt = {seat: [pile for pile in piles if pile.until > began] or piles for seat, piles in dealt.items()}
    gone = {seat: max(pile.until for pile in piles) for seat, piles in dealt.items()}

    def was_dealt(seat: int, first: Sighting) -> bool:
        thrown = any(first.since - _MOVED_WITHIN < time < first.since for time in gone.values())
        in_step = any(abs(piles[0].since - first.since) < DEAL_PAUSE for other, piles in dealt.items() if other != seat)
        return abs(first.at - log.seats[seat]) < _SQUARELY or (first.since < flop and in_step and not thrown)

    return {seat: piles for seat, piles in dealt.items() if was_dealt(seat, piles[0])}


def _is_in_front_of_all(at: complex, log: Sightings) -> bool:
    """Whether a place is nearer the middle than the seat beside it. The deck, cards held up and shirts are not."""
    seat = min(log.seats.values(), key=lambda seat: abs(seat - at))
    return abs(at - log.middle) < abs(seat - log.middle) - _NUDGED or abs(at - seat) > abs(at - log.middle)


def _is_held_by(seat: int, pile: Sighting, log: Sightings) -> bool:
    at = log.seats[seat]
    is_nearest = at == min(log.seats.values(), key=lambda other: abs(other - pile.at))
    return is_nearest and are_one_persons(pile.at, at, log.middle) and not _is_in_front_of_all(pile.at, log)


def _is_another_seats(pile: Sighting, first: Round) -> bool:
    return any(abs(pile.at - hand.at) < TOUCHING for hand in first.hands)


def _sorted_out(piles: Sequence[Sighting], board: Board, log: Sightings) -> Deal:
    by_seat, flop = defaultdict(list), min(board.times, default=inf)
    first = find_round(piles, log, [place.at for place in board.places], flop)
    dealer = seat_at(first.dealer, log) if first and first.dealer is not None else None
    if first and first.dealer is not None:
        piles = [p if p.since >= first.start else replace(p, since=first.start) for p in piles if p.until > first.start]
        if not first.dealer_plays:
            piles = [pile for pile in piles if abs(pile.at - first.dealer) > ONE_HAND or _is_another_seats(pile, first)]
    for pile in piles:
        if seat := seat_at(pile.at, log):
            by_seat[seat].append(pile)
    dealt = _first_cards(by_seat, flop, log)
    starts = sorted(piles[0].since for piles in dealt.values())
    if len(dealt) < 2 or starts[1] > flop + AT_ONCE:  # backs that come later are losers, turned down
        return Deal()
    dealt_by = max(start for start in starts if start <= flop + AT_ONCE) + AT_ONCE
    backs = {seat: _own(dealt[seat], log.seats[seat], dealt_by, log.middle, log.now) for seat in sorted(dealt)}
    for seat in log.seats.keys() - backs.keys() if first else ():  # held up at once, or hidden by the deck
        theirs = [p for p in piles if _is_held_by(seat, p, log) and starts[0] < p.since < flop]
        if sum(pile.lain for pile in theirs) >= _DEALT:
            backs[seat] = theirs
    owned = {pile.id for own in backs.values() for pile in own}
    muck = [p for p in piles if p.id not in owned and p.since > starts[1] and board.distance(p) > _ON_THE_BOARD]
    muck = [pile for pile in muck if _is_in_front_of_all(pile.at, log)]
    # Cards stay on a muck, so backs that were there only for a moment are not one.
    muck = [p for p in muck if p.until >= log.now or sum(q.lain for q in muck if abs(q.at - p.at) < TOUCHING) > AT_ONCE]
    flights = sorted((s for s in log.seen if s.kind == "backs" and s.counts and s.lain < LYING), key=lambda s: s.since)
    return Deal(backs, muck, flights, min(own[0].since for own in backs.values()), dealer=dealer)


def find_deal(log: Sightings, board: Board) -> Deal:
    piles, gathered = lying_backs(log), board.broken
    deal = _sorted_out([pile for pile in piles if pile.since < gathered], board, log)
    muck = [pile for pile in deal.muck if pile.since > deal.end]
    # With no board, the muck's going is the sweep, unless a pot waits for the flop. It may be put down anywhere.
    has_gone = sum(pile.lain for pile in muck) > _MOVED_WITHIN and all(pile.left is not None for pile in muck)
    if has_gone and not board.cards and not find_pot(log, deal.dealer, inf, ()).is_in_the_middle:
        last = max(pile.until for pile in muck)
        if not any(pile.since < last < pile.until - _MOVED_WITHIN for own in deal.backs.values() for pile in own):
            gathered = last
            deal = _sorted_out([pile for pile in piles if pile.since < gathered], board, log)
    return replace(
        deal, gathered=gathered, pot=find_pot(log, deal.dealer, gathered, [place.at for place in board.places])
    )


def dealt_face_up(cards: Sequence[Sighting], log: Sightings) -> Deal:
    """The deal of a game with no backs, in which each seat's first card stands for them."""
    by_seat: dict[int, list[Sighting]] = {}
    for card in sorted(cards, key=lambda card: card.since):
        if seat := seat_at(card.at, log):
            by_seat.setdefault(seat, [card])
    return Deal(by_seat)


def find_button(deal: Deal, log: Sightings, due: int | None) -> int | None:
    """The seat that best fits the puck, the order of the deal and the turn of the table. None if nothing was seen."""
    seats = [seat for seat in log.seats if seat in deal.backs]
    during = (s for s in log.seen if s.kind == "button" and s.lain >= AT_ONCE and s.end > deal.end)
    puck = min(during, key=lambda sighting: max(sighting.since, deal.end) - sighting.lain / 1000, default=None)
    first = {seat: deal.backs[seat][0].since for seat in seats if seat != deal.dealer}  # the deck hides the dealer's
    away = {seat: min(abs(puck.at - log.seats[seat]), abs(puck.at - deal.homes[seat])) if puck else 1 for seat in seats}
    if not first or (puck is None and deal.dealer is None and max(first.values()) - min(first.values()) < LYING / 2):
        return None
    due = next(seat for seat in starting_at(due or 0, [*log.seats]) if seat in seats)
    if puck:  # a dead button lies at an empty seat on the left of whoever acts last
        empty = takewhile(lambda seat: seat not in seats, starting_at(due, [*log.seats])[1:])
        away[due] = min([away[due], *(abs(puck.at - log.seats[seat]) for seat in empty)])

    def cost(button: int) -> float:
        in_turn = [seat for seat in starting_at(button, seats)[1:] if seat != deal.dealer]
        out_of_order = sum(first[earlier] > first[later] + LYING / 2 for earlier, later in combinations(in_turn, 2))
        farther = costs.PUCK_FARTHER * ln((away[button] + 0.5) / (min(away.values()) + 0.5))
        order = costs.DEALT_OUT_OF_ORDER * min(out_of_order, len(seats) - 1)
        if first.get(button, inf) < max(first.values()) - LYING / 2:
            apart = abs(deal.backs[button][0].at - deal.homes[button]) > _NUDGED or first[button] < deal.end - _A_ROUND
            order += costs.DECK_FIRST if apart else costs.BUTTON_FIRST
            order += costs.DEALT_OUT_OF_ORDER * (first[button] > min(first.values()) + LYING / 2)
        order += costs.DEALT_BY_ANOTHER * (deal.dealer in seats and deal.dealer != button)
        return min(farther, costs.MOST_PUCK) + order + costs.BUTTON_JUMPED * (button != due)

    return min(seats, key=cost)
