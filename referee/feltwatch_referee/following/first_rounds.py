"""Finds the first round of each deal: backs that come to one player after another, in a steady rhythm."""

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
from feltwatch_referee.following.measures import HAND_SPAN, MOMENT, REACH, TOUCHING, ramp
from feltwatch_referee.following.piles import SLOW_ROUND, PileTrack, moving_backs, resting_backs, track_piles
from feltwatch_referee.following.positions import depth_inside, is_same_player
from feltwatch_vision.sightings import Sighting, Sightings

DEAL_PAUSE = 2.5  # seconds after which a deal that has reached no new seat has been round the table
_LONGEST_PAUSE = 6.0  # seconds between two seats, for a dealer who counts out whole hands
_ONE_FRAME = 0.25  # seconds for which something that was seen only once is taken to have been there
_LATER_ROUNDS = 3  # after the first, in which the hands' changes are compared
_BEAM = 6  # partial rounds that are kept from one pile to the next


@dataclass(frozen=True)
class FirstRound:
    """Where each player's first card landed, in order. `cost` is that of its being a deal, against its being none."""

    hands: tuple[PileTrack, ...]
    cost: float

    @property
    def start(self) -> float:
        return self.hands[0].since

    @property
    def end(self) -> float:
        return self.hands[-1].since

    def may_go_on_at(self, time: float) -> bool:
        """Whether another hand may join then: not after a long pause, nor once everyone has a second card."""
        first, second = self.hands[0], self.hands[:2][-1]
        goes_round = first is not second and first.is_in_rhythm_with(second)
        goes_round &= second.since < first.since + first.period
        return time < self.end + _LONGEST_PAUSE and not (goes_round and time > first.since + 2 * first.period + MOMENT)

    @cached_property
    def period(self) -> float:
        """Seconds from a hand's first card to its second. It is 0 unless some two hands agree on that."""
        agreed = [a.period for a in self.hands if any(a is not b and a.is_in_rhythm_with(b) for b in self.hands)]
        return median_low(agreed or [0])

    @cached_property
    def in_rhythm(self) -> list[PileTrack]:
        """The hands that changed just as their second card was due, or their third."""
        return [h for h in self.hands if self.period and any(h.changed_after(n * self.period) for n in (1, 2))]

    @cached_property
    def players(self) -> float | None:
        """How many players there was time to deal to before the second cards came, if those came in rhythm."""
        steady = self.in_rhythm
        if len(steady) < 2 or 2 * len(steady) < len(self.hands):
            return None
        pauses = [later.since - earlier.since for earlier, later in pairwise(steady)]
        single = [pause for pause in pauses if pause < 1.7 * median_low(pauses) + 0.1]
        count = self.period * len(single) / (sum(single) or 1e-3)
        return count if len(steady) - 1 < count < MOST_SEATS + 2 else None

    @property
    def completeness(self) -> float:
        """From 0 to 1: how clearly the round left no time for a hand that was not seen."""
        return 0.0 if self.players is None else 1 - ramp(self.players - len(self.hands) - 0.3, 0.5)

    def surplus(self, hand: PileTrack) -> float:
        """From 0 to 1: how clearly a hand that is out of rhythm is one more than there was time to deal."""
        if self.players is None or hand in self.in_rhythm:
            return 0.0
        return ramp(len(self.hands) - self.players - 0.2, 0.5)

    def untouched(self, hand: PileTrack) -> float:
        """From 0 to 1: how clearly a hand lay still, as a deck does, while the others got more cards."""
        if self.players is None or hand.period:
            return 0.0
        until = min(hand.until, hand.since + (_LATER_ROUNDS + 0.5) * self.period)
        later_cards = (sum(hand.since < time < until for time in other.changes) for other in self.in_rhythm)
        return ramp(median(later_cards) - 1, _LATER_ROUNDS - 1)  # one card is often missed

    def overlaps(self, other: "FirstRound") -> bool:
        return self.start < other.end + DEAL_PAUSE and other.start < self.end + DEAL_PAUSE


class RoundSearch:
    """A beam search through the piles, forward in time. `log` has the seats that are known, if any."""

    def __init__(self, piles: Sequence[PileTrack], log: Sightings) -> None:
        self._piles, self._log, self._seats = piles, log, list(log.seats.values())
        self._lasting = [s for s in log.seen if s.lain > 2 * MOMENT and s.counts and not s.unchanged]
        self._seat_of = {pile: self._seat_near(pile.at) for pile in piles}
        self._bearings = {pile: phase(pile.at - log.middle) for pile in piles}

    def _seat_near(self, at: complex) -> complex | None:
        seat = min(self._seats, key=lambda seat: abs(seat - at), default=None)
        return seat if seat is not None and abs(seat - at) < HAND_SPAN else None

    def _hand_cost(self, pile: PileTrack) -> float:
        """The cost of a pile being a dealt hand, whatever the other hands are."""
        first, seat, middle = pile.sightings[0], self._seat_of[pile], self._log.middle
        recent = (other for other in self._piles if pile.since - 1.5 * SLOW_ROUND < other.until < pile.since)
        was_put_back = any(abs(other.at - pile.at) < TOUCHING for other in recent)
        cost = costs.pile + costs.pile_brief * (1 - ramp(pile.seconds_seen, 2 * MOMENT))
        cost += costs.pile_off_cloth * (not first.on_cloth) + costs.pile_not_new * first.unchanged
        cost += costs.pile_moved * pile.was_moved_here(self._piles) + costs.pile_put_back * was_put_back
        cost += costs.pile_in_middle * (1 - ramp(abs(pile.at - middle) - TOUCHING, HAND_SPAN))
        cost -= costs.second_card_bonus * bool(pile.period)
        if seat is not None:
            return cost - costs.pile_at_seat_bonus * (1 - ramp(abs(seat - pile.at) - 0.5, HAND_SPAN))
        is_held = any(is_same_player(pile.at, known, middle) for known in self._seats)
        cost += costs.pile_behind_seat * is_held + costs.pile_at_no_seat * bool(self._seats)
        return cost + costs.pile_inside_ring * ramp(depth_inside(pile.at, self._seats), HAND_SPAN)

    def _start_cost(self, pile: PileTrack) -> float:
        """The cost of a deal beginning with this pile. A deal should begin on a table that has been cleared."""
        end, middle = min(self._log.now, pile.since + 3 * MOMENT), self._log.middle
        lying = [s for s in self._lasting if s.since < pile.since - 2 * MOMENT and s.until >= end]
        faces, backs = sum(s.kind == "card" for s in lying), sum(s.kind == "backs" and s.on_cloth for s in lying)
        chips = (seen.at for seen in lying if seen.kind == "chips")
        has_pot = any(all(abs(at - seat) > abs(at - middle) for seat in self._seats) for at in chips)
        cost = costs.dealt_over_faces * ramp(faces, 3) + costs.dealt_over_backs * ramp(backs, 3)
        return costs.deal + cost + costs.dealt_over_pot * (has_pot and bool(self._seats))

    def _step_cost(self, hands: tuple[PileTrack, ...], pile: PileTrack) -> float:
        """The cost of this pile being the next hand after these."""
        last, middle = hands[-1], self._log.middle
        pause = pile.since - last.since
        turned = sum((b - a) % tau for a, b in pairwise([self._bearings[hand] for hand in (*hands, pile)]))
        cost = costs.long_pause * ramp(pause - MOMENT / 2, 2 * DEAL_PAUSE) + costs.past_full_circle * (turned > tau)
        cost += costs.one_player_twice * any(is_same_player(pile.at, other.at, middle) for other in hands)
        cost += costs.left_during_deal * sum(other.until < pile.since for other in hands[-2:])
        if len(hands) > 1:
            usual = (last.since - hands[0].since) / (len(hands) - 1)
            cost += costs.uneven_pause * ramp(abs(pause - usual) / (usual + MOMENT / 4), 3)
        cost += costs.simultaneous_hands * (pause < MOMENT / 10)
        return cost - costs.further_hand_bonus - costs.in_rhythm_bonus * any(map(pile.is_in_rhythm_with, hands[-2:]))

    def _with_shape_cost(self, deal: FirstRound) -> FirstRound:
        """Adds the cost of how a finished round lies on the table."""
        places = [hand.at for hand in deal.hands]
        depths = (depth_inside(at, places[:n] + places[n + 1 :]) for n, at in enumerate(places) if len(places) > 2)
        reached = {self._seat_of[hand] for hand in deal.hands}
        cost = costs.pile_inside_ring * sum(ramp(depth, HAND_SPAN) for depth in depths)
        cost += costs.known_seats_skipped * ramp(sum(seat not in reached for seat in self._seats), len(self._seats))
        cost += costs.small_table * (1 - ramp(max(abs(at - places[0]) for at in places) - HAND_SPAN, REACH))
        return FirstRound(deal.hands, deal.cost + cost)

    def candidates(self, limit: float) -> list[FirstRound]:
        """The rounds that were kept in the beam and may cost less than `limit`, the likeliest first."""
        beam, found, best = list[FirstRound](), list[FirstRound](), list[FirstRound]()
        for pile in self._piles:
            beam = [deal for deal in beam if deal.may_go_on_at(pile.since) and deal.cost < limit + 2 * MARGIN]
            if (start := self._start_cost(pile)) > limit + 2 * MARGIN and not beam:
                continue
            extended = beam if (own := self._hand_cost(pile)) < MARGIN else []
            longer = [FirstRound((*d.hands, pile), d.cost + own + self._step_cost(d.hands, pile)) for d in extended]
            found += [deal for deal in longer if deal.cost < limit]
            beam = [*sorted(beam + longer, key=attrgetter("cost"))[:_BEAM], FirstRound((pile,), start + own)]
        for deal in sorted(found, key=attrgetter("cost")):
            if all(deal.cost < other.cost + limit + MARGIN / 2 for other in best if deal.overlaps(other)):
                best.append(self._with_shape_cost(deal))
        return sorted(best, key=attrgetter("cost"))


def find_first_rounds(log: Sightings, piles: Sequence[PileTrack] | None = None) -> list[FirstRound]:
    """The first round of each deal that is likelier than not, in the order dealt."""
    deals: list[FirstRound] = []
    for deal in RoundSearch(track_piles(resting_backs(log)) if piles is None else piles, log).candidates(0):
        if deal.cost < 0 and not any(map(deal.overlaps, deals)):
            deals.append(deal)
    return sorted(deals, key=attrgetter("start"))


def shuffled_at(log: Sightings, deal: FirstRound) -> complex | None:
    """Where backs were seen just before the deal. Any that stay untouched through it, as a phone does, are left out."""
    start, end = deal.start - SLOW_ROUND, deal.end + MOMENT
    piles = (*moving_backs(log), *resting_backs(log))  # a deck that is being shuffled is seldom still
    before = [pile for pile in piles if pile.since < deal.start - MOMENT and start < pile.until < end]
    before = [pile for pile in before if pile.on_cloth] or before

    def seconds_near(pile: Sighting) -> float:
        near = (other for other in before if abs(other.at - pile.at) < HAND_SPAN)
        return sum(max(_ONE_FRAME, min(other.until, deal.start) - max(other.since, start)) for other in near)

    deck = max(reversed(before), key=seconds_near, default=None)
    return deck.at if deck and seconds_near(deck) >= MOMENT else None
