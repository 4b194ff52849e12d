"""Finds the first round of each deal: backs that come to one person after another, in a steady rhythm."""

from cmath import phase
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import tau
from operator import attrgetter
from statistics import median, median_low

from feltwatch_engine.games import MOST_SEATS
from feltwatch_referee.following.costs import MARGIN, costs
from feltwatch_referee.following.geometry import (
    AT_ONCE,
    ONE_HAND,
    REACH,
    TOUCHING,
    are_one_persons,
    centre,
    depth_inside,
    glimpsed_backs,
    lying_backs,
    share,
)
from feltwatch_vision.sightings import Sighting, Sightings

DEAL_PAUSE = 2.5  # seconds after which a deal that has reached no new seat has been round the table
_LONGEST_PAUSE = 6.0  # seconds between two seats, for a dealer who counts out whole hands
_A_ROUND = 8.0  # seconds in which a slow dealer goes round a full table
_A_GLIMPSE = 0.25  # seconds for which something that was seen once is taken to have been there
_WIDEST_PILE = 3.4  # card widths; more is a wash, or no cards at all
_MOST_LAPS = 3  # after the first, that are compared
_BEAM = 6  # rounds that are carried on from one spot to the next


@dataclass(eq=False)
class Spot:
    """Backs that came to a bare place, with those that followed them there without a break."""

    piles: list[Sighting]

    @cached_property
    def at(self) -> complex:
        return centre([pile.at for pile in self.piles[:2]])  # later it may be drawn back, or picked up

    @cached_property
    def since(self) -> float:
        return self.piles[0].since

    @cached_property
    def until(self) -> float:
        return max(pile.until for pile in self.piles)

    @cached_property
    def lain(self) -> float:
        return sum(pile.lain for pile in self.piles)

    @cached_property
    def lap(self) -> float | None:
        """Seconds from its first card to the next change, if that came as soon as a second card would."""
        later = (pile.since - self.since for pile in self.piles[1:] if not pile.unchanged)
        return next((seconds for seconds in later if AT_ONCE / 3 < seconds < _A_ROUND), None)

    def changed_after(self, seconds: float) -> bool:
        return any(abs(p.since - self.since - seconds) < AT_ONCE / 3 and not p.unchanged for p in self.piles[1:])

    def is_in_step_with(self, other: "Spot") -> bool:
        return self.lap is not None and other.lap is not None and abs(self.lap - other.lap) < AT_ONCE / 3

    @property
    def has_a_second_card(self) -> bool:
        return self.lap is not None


@dataclass(frozen=True)
class Round:
    """Where each player's first card landed, in order. Its cost is that of its being a deal, over that of none."""

    hands: tuple[Spot, ...]
    cost: float

    @property
    def start(self) -> float:
        return self.hands[0].since

    @property
    def end(self) -> float:
        return self.hands[-1].since

    def may_go_on_at(self, time: float) -> bool:
        """Not after a long pause, nor once second cards have been all the way round."""
        first, second = self.hands[0], self.hands[:2][-1]
        goes_round = (
            first is not second and first.is_in_step_with(second) and second.since < first.since + (first.lap or 0)
        )
        return time < self.end + _LONGEST_PAUSE and not (
            goes_round and time > first.since + 2 * (first.lap or 0) + AT_ONCE
        )

    @cached_property
    def lap(self) -> float | None:
        """Seconds from a hand's first card to its second, if any two hands agree on that."""
        laps = [a.lap or 0 for a in self.hands if any(a is not b and a.is_in_step_with(b) for b in self.hands)]
        return median_low(laps) if laps else None

    @cached_property
    def in_step(self) -> list[Spot]:
        """The hands that changed just as their second card was due, or their third."""
        return [hand for hand in self.hands if self.lap and any(hand.changed_after(n * self.lap) for n in (1, 2))]

    def is_surplus(self, hand: Spot) -> float:
        """From 0 to 1: how plainly a hand that is out of step is one more than there was time for."""
        return 0.0 if self.players is None or hand in self.in_step else share(len(self.hands) - self.players - 0.2, 0.5)

    def lay_untouched(self, hand: Spot) -> float:
        """From 0 to 1: how plainly it lay still, as a deck does, while the others got more cards."""
        if self.players is None or self.lap is None or hand.has_a_second_card:
            return 0.0
        until = min(hand.until, hand.since + (_MOST_LAPS + 0.5) * self.lap)
        later = (sum(hand.since < p.since < until and not p.unchanged for p in spot.piles[1:]) for spot in self.in_step)
        return share(median(later) - 1, _MOST_LAPS - 1)  # one card is often missed

    @cached_property
    def players(self) -> float | None:
        """How many there was time to deal to before the second cards came, if those came in step."""
        steady = self.in_step
        if self.lap is None or len(steady) < 2 or 2 * len(steady) < len(self.hands):
            return None
        pauses = [later.since - earlier.since for earlier, later in pairwise(steady)]
        single = [pause for pause in pauses if pause < 1.7 * median_low(pauses) + 0.1]
        count = self.lap * len(single) / (sum(single) or 1e-3)
        return count if len(steady) - 1 < count < MOST_SEATS + 2 else None

    @property
    def is_whole(self) -> float:
        """From 0 to 1: how plainly it left no time for a hand that was not seen."""
        return 0.0 if self.players is None else 1 - share(self.players - len(self.hands) - 0.3, 0.5)


def find_spots(piles: Sequence[Sighting]) -> list[Spot]:
    spots, recent = list[list[Sighting]](), list[tuple[float, list[Sighting]]]()
    for pile in (pile for pile in piles if max(abs(pile.extent.real), abs(pile.extent.imag)) < _WIDEST_PILE):
        recent = [(until, spot) for until, spot in recent if pile.since < until + AT_ONCE]
        near = next((n for n, (_, spot) in enumerate(recent) if abs(spot[0].at - pile.at) < TOUCHING), None)
        until, spot = (pile.until, []) if near is None else recent.pop(near)
        spots += [] if spot else [spot]
        spot.append(pile)
        recent.append((max(until, pile.until), spot))
    return [Spot(spot) for spot in spots]


def was_moved(spot: Spot, spots: Sequence[Spot]) -> bool:
    """Whether backs that had lain nearby went just as these came."""
    gone = (other for other in spots if -AT_ONCE / 3 < spot.since - other.until < 1.5 * AT_ONCE)
    return any(other.since < spot.since - AT_ONCE and abs(other.at - spot.at) < 2 * REACH for other in gone)


class RoundSearch:
    """A beam search through the spots, forward in time. `log` has the seats that are known, if any."""

    def __init__(self, spots: Sequence[Spot], log: Sightings) -> None:
        self._spots, self._log, self._seats = spots, log, list(log.seats.values())
        self._lasting = [s for s in log.seen if s.lain > 2 * AT_ONCE and s.counts and not s.unchanged]
        self._seat_of = {spot: self._nearest(spot.at) for spot in spots}
        self._bearings = {spot: phase(spot.at - log.middle) for spot in spots}

    def _nearest(self, at: complex) -> complex | None:
        seat = min(self._seats, key=lambda seat: abs(seat - at), default=None)
        return seat if seat is not None and abs(seat - at) < ONE_HAND else None

    def _as_a_hand(self, spot: Spot) -> float:
        first, seat, middle = spot.piles[0], self._seat_of[spot], self._log.middle
        lay_before = any(
            abs(o.at - spot.at) < TOUCHING and spot.since - 1.5 * _A_ROUND < o.until < spot.since for o in self._spots
        )
        cost = costs.spot + costs.spot_glimpsed * (1 - share(spot.lain, 2 * AT_ONCE))
        cost += costs.spot_off_cloth * (not first.on_cloth) + costs.spot_unchanged * first.unchanged
        cost += costs.spot_moved * was_moved(spot, self._spots) + costs.spot_put_back * lay_before
        cost += costs.spot_in_the_middle * (1 - share(abs(spot.at - middle) - TOUCHING, ONE_HAND))
        cost -= costs.second_card * spot.has_a_second_card
        if seat is not None:
            return cost - costs.spot_at_a_seat * (1 - share(abs(seat - spot.at) - 0.5, ONE_HAND))
        is_held = any(are_one_persons(spot.at, known, middle) for known in self._seats)
        cost += costs.spot_behind_a_seat * is_held + costs.spot_at_no_seat * bool(self._seats)
        return cost + costs.spot_inside * share(depth_inside(spot.at, self._seats), ONE_HAND)

    def _opening(self, spot: Spot) -> float:
        """A deal begins on a table that has been cleared."""
        end, middle = min(self._log.now, spot.since + 3 * AT_ONCE), self._log.middle
        lying = [s for s in self._lasting if s.since < spot.since - 2 * AT_ONCE and s.until >= end]
        faces, backs = sum(s.kind == "card" for s in lying), sum(s.kind == "backs" and s.on_cloth for s in lying)
        pot = any(
            s.kind == "chips" and all(abs(s.at - seat) > abs(s.at - middle) for seat in self._seats) for s in lying
        )
        cost = costs.dealt_over_faces * share(faces, 3) + costs.dealt_over_backs * share(backs, 3)
        return costs.deal + cost + costs.dealt_over_a_pot * (pot and bool(self._seats))

    def _next(self, hands: tuple[Spot, ...], spot: Spot) -> float:
        last, middle = hands[-1], self._log.middle
        pause = spot.since - last.since
        turned = sum((b - a) % tau for a, b in pairwise([self._bearings[hand] for hand in (*hands, spot)]))
        cost = costs.long_pause * share(pause - AT_ONCE / 2, 2 * DEAL_PAUSE) + costs.second_lap * (turned > tau)
        cost += costs.one_person_twice * any(are_one_persons(spot.at, other.at, middle) for other in hands)
        cost += costs.gone_in_the_round * sum(other.until < spot.since for other in hands[-2:])
        if len(hands) > 1:
            usual = (last.since - hands[0].since) / (len(hands) - 1)
            cost += costs.out_of_rhythm * share(abs(pause - usual) / (usual + AT_ONCE / 4), 3)
        cost += costs.at_the_same_moment * (pause < AT_ONCE / 10)
        return cost - costs.one_more_hand - costs.in_step * any(map(spot.is_in_step_with, hands[-2:]))

    def _closed(self, deal: Round) -> Round:
        places = [hand.at for hand in deal.hands]
        ring = (depth_inside(at, places[:n] + places[n + 1 :]) for n, at in enumerate(places) if len(places) > 2)
        reached = {self._seat_of[hand] for hand in deal.hands}
        cost = costs.spot_inside * sum(share(depth, ONE_HAND) for depth in ring)
        cost += costs.seats_passed_over * share(sum(seat not in reached for seat in self._seats), len(self._seats))
        cost += costs.small_table * (1 - share(max(abs(at - places[0]) for at in places) - ONE_HAND, REACH))
        return Round(deal.hands, deal.cost + cost)

    def candidates(self, most: float) -> list[Round]:
        """The rounds that were carried in the beam and may cost less than `most`, the likeliest first."""
        beam, found = list[Round](), list[Round]()
        for spot in self._spots:
            beam = [d for d in beam if d.may_go_on_at(spot.since) and d.cost < most + 2 * MARGIN]
            if (opening := self._opening(spot)) > most + 2 * MARGIN and not beam:
                continue
            own = self._as_a_hand(spot)
            longer = [Round((*d.hands, spot), d.cost + own + self._next(d.hands, spot)) for d in beam if own < MARGIN]
            found += [deal for deal in longer if deal.cost < most]
            beam = [*sorted(beam + longer, key=attrgetter("cost"))[:_BEAM], Round((spot,), opening + own)]
        best: list[Round] = []
        for deal in sorted(found, key=attrgetter("cost")):
            if all(deal.cost < other.cost + most + MARGIN / 2 for other in best if overlap(deal, other)):
                best.append(self._closed(deal))
        return sorted(best, key=attrgetter("cost"))


def overlap(first: Round, second: Round) -> bool:
    return first.start < second.end + DEAL_PAUSE and second.start < first.end + DEAL_PAUSE


def find_rounds(log: Sightings, spots: Sequence[Spot] | None = None) -> list[Round]:
    """Each deal that is likelier than not, in the order dealt."""
    deals: list[Round] = []
    for deal in RoundSearch(find_spots(lying_backs(log)) if spots is None else spots, log).candidates(0):
        if deal.cost < 0 and not any(overlap(deal, other) for other in deals):
            deals.append(deal)
    return sorted(deals, key=attrgetter("start"))


def shuffled_at(log: Sightings, deal: Round) -> complex | None:
    """Where backs lay in sight just before the deal. A phone lies on untouched through it, and does not count."""
    start, end = deal.start - _A_ROUND, deal.end + AT_ONCE
    piles = (*glimpsed_backs(log), *lying_backs(log))  # a deck that is being shuffled is seldom still
    before = [pile for pile in piles if pile.since < deal.start - AT_ONCE and start < pile.until < end]
    before = [pile for pile in before if pile.on_cloth] or before

    def lain_around(pile: Sighting) -> float:
        near = (other for other in before if abs(other.at - pile.at) < ONE_HAND)
        return sum(max(_A_GLIMPSE, min(other.until, deal.start) - max(other.since, start)) for other in near)

    deck = max(reversed(before), key=lain_around, default=None)
    return deck.at if deck and lain_around(deck) >= AT_ONCE else None
