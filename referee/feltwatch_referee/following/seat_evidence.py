"""Weighs what became of one seat's hand, by its backs and its bets."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from math import inf
from math import log as ln
from operator import attrgetter
from statistics import median
from typing import TYPE_CHECKING, Literal, NamedTuple

from feltwatch_referee.following.costs import costs
from feltwatch_referee.following.geometry import (
    AT_ONCE,
    ONE_HAND,
    SWEEP_LEADS,
    TOUCHING,
    ahead_of,
    nearest_seat,
    pucks_at,
    share,
)
from feltwatch_vision.sightings import Sighting

if TYPE_CHECKING:
    from feltwatch_referee.following.play import Play

FLIGHT = 1.5  # seconds from leaving a seat to resting on the muck
BURN_TO_STREET = 3.0  # seconds
A_LOOK = 5.0  # seconds after the deal, by which those who hold their cards have picked them up
CLEAR = 0.7  # card widths from the seat and from the muck, for backs to be on their way
State = Literal["out", "live", "folded", "tabled"]


class Fate(NamedTuple):
    """How one seat stands, the cost of saying so, and when it folded."""

    cost: float
    state: State
    time: float = inf
    is_plain: bool = False  # whether its backs were seen to go, and others to land


def _in_sight(piles: Sequence[Sighting], start: float, end: float) -> float:
    """How plainly any of them were in sight between two times, from 0 to 1."""
    seconds = 0.0
    for pile in piles:
        if pile.until > start:
            seconds += min(pile.until, end) - max(pile.since, start)
    return share(seconds, A_LOOK)


class SeatEvidence:
    """What one seat's backs and bets say of it. What was not seen is priced by how often it is missed."""

    def __init__(self, seat: int, play: "Play") -> None:
        self._seat, self._play, deal = seat, play, play.deal
        self._home, self._deals = deal.homes[seat], seat == deal.dealer
        lying, held = deal.backs.get(seat, []), deal.held.get(seat, [])
        # Cards are swept to a seat before the board is, so backs that return to a bare one count only if play goes on.
        late = play.end - SWEEP_LEADS
        was_there = any(pile.since < late < pile.until + SWEEP_LEADS for pile in (*lying, *held))
        until = (
            play.last_action if was_there or late < deal.dealt_at + 2 * A_LOOK < inf else min(play.last_action, late)
        )
        self._lying, self._held = ([pile for pile in piles if pile.since < until] for piles in (lying, held))
        self._bets = [bet for bet in play.bets if bet.seat == seat]
        self._last = max(self._lying + self._held, key=attrgetter("until"), default=None)
        self.last_seen = self._last.until if self._last else -inf
        self.last_lay = max((pile.until for pile in self._lying), default=-inf)  # what seems held may be a shirt
        self.lay_past_the_look = any(pile.until > play.deal.dealt_at + A_LOOK for pile in self._lying)
        self._unseen: dict[tuple[float, float], Fate] = {}
        self._staying: dict[float, float] = {}
        self._folding: dict[float, float] = {}

    @cached_property
    def _got_a_later_card(self) -> bool:
        deal = self._play.deal
        end = self._play.deal.dealt_at + AT_ONCE
        during = (pile for pile in self._lying if deal.start < pile.since < end and not pile.unchanged)
        return not self._deals and any(
            abs(pile.at - self._home) < TOUCHING and pile.lain > AT_ONCE / 2 for pile in during
        )

    def _was_passed_over(self) -> float:
        """How plainly the deal went by without a pause for this seat, from -1 to 1."""
        first, order = self._play.deal.first, [*self._play.log.seats]
        at = order.index(self._seat)
        before, after = first.get(order[at - 1]), first.get(order[(at + 1) % len(order)])
        if before is None or after is None or after <= before or len(first) < 3:
            return 0.0
        usual = median(later - earlier for earlier, later in pairwise(sorted(first.values())))
        return 1 - 2 * share((after - before) / (usual + 0.01) - 1, 1)

    @cached_property
    def dealt_in(self) -> float:
        """The part of any cost but that of being out, which comes of the seat's first card having been missed."""
        deal, play = self._play.deal, self._play
        if self._seat in deal.first or deal.round is None or self._got_a_later_card:
            return 0.0
        cost = costs.first_card_missed * -ln(play.constraints.night.miss_rate(self._seat, deal.first, play.log.seats))
        return cost + costs.passed_over * self._was_passed_over() + costs.missed_in_a_whole_round * deal.round.is_whole

    @cached_property
    def out(self) -> Fate:
        deal, constraints = self._play.deal, self._play.constraints
        start = deal.start if deal.round else min([self._play.end, *self._play.board.times]) - 2 * A_LOOK
        faint = any(
            s.kind in ("backs", "faint") and start < s.since < deal.end + A_LOOK and abs(s.at - self._home) < TOUCHING
            for s in self._play.log.seen
        )
        cost = costs.sits_out - costs.sat_out_before * (self._seat in constraints.night.absent)
        cost += (
            costs.out_but_dealt if self._seat in deal.first else costs.out_but_dealt_later * self._got_a_later_card
        ) + costs.out_but_glimpsed * faint
        if deal.round and self._seat in deal.first:
            hand = next(hand for hand in deal.round.hands if hand.since == deal.first[self._seat])
            cost += costs.out_but_a_regular * share(constraints.night.dealt.get(self._seat, 0), 3)
            cost -= costs.dealt_in_surplus * deal.round.is_surplus(hand)
            cost -= costs.dealt_but_untouched * deal.round.lay_untouched(hand)
        cost += costs.out_but_shuffled * (self._deals and not self._is_without_the_puck) + costs.out_unseen * (
            deal.round is None
        )
        blinds = sum(bet.weight for bet in self._bets if bet.time <= start)
        return Fate(cost + costs.blind * blinds + self.gone(start) - self._is_no_player(), "out")

    @cached_property
    def _is_without_the_puck(self) -> bool:
        """Whether it was seen to lie at another seat during the deal."""
        deal = self._play.deal
        pucks = pucks_at(deal.end, self._play.log)
        return bool(pucks) and all(nearest_seat(puck, deal.homes) != self._seat for puck in pucks)

    def _is_no_player(self) -> float:
        """The cost that is saved by signs of its being only the deck, or someone who deals and does not play."""
        deal = self._play.deal
        if deal.round is None:
            return 0.0
        steady = [hand.since for hand in deal.round.in_step]
        is_out_of_step = deal.round.players is not None and deal.first.get(self._seat) not in steady
        own = (hand for hand in deal.round.hands if hand.since == deal.first.get(self._seat))
        surplus = max(map(deal.round.is_surplus, own), default=deal.round.is_whole)
        is_new = self._seat not in self._play.constraints.night.have_shown
        nearest = min(abs(home - self._home) for seat, home in deal.homes.items() if seat != self._seat)
        return is_new * (
            costs.out_of_step_and_new * (is_out_of_step and self._seat in deal.first)
            + costs.out_and_crowded * (1 - share(nearest - ONE_HAND, ONE_HAND))
            + costs.out_and_only_deals * surplus * (self._deals and self._is_without_the_puck)
        )

    def _bets_after(self, time: float) -> float:
        bets = [bet.weight for bet in self._bets if bet.time > time]
        return min(sum(bets), costs.most_bets) if bets else 0.0

    @cached_property
    def plainly_seen(self) -> float:
        """How much of the time, from the deal until they went, its cards lay in sight."""
        start = self._play.deal.first.get(self._seat)
        if start is None or self._last is None:
            return 0.0
        seconds = sum(max(0, p.until - max(p.since, start)) for p in self._lying if abs(p.at - self._home) < TOUCHING)
        return share(seconds, max(self._last.until - start, A_LOOK)) ** 2

    def gone(self, time: float) -> float:
        """The cost of whatever was seen of it after it is said to have had no hand."""
        cost, start, end = self._bets_after(time), time + AT_ONCE, self._play.last_action
        if self._last is None or start >= min(end, self._last.until):
            return cost
        lain, held = _in_sight(self._lying, start, end), _in_sight(self._held, start, end)
        if self._deals:
            return cost + costs.deck_afterwards * max(lain, held)
        handled = share(sum(pile.since > start and not pile.unchanged for pile in self._lying), 2)
        return (
            cost
            + (costs.backs_afterwards + costs.plain_backs_afterwards * self.plainly_seen) * lain
            + costs.held_afterwards * held
            + costs.handled_afterwards * handled
        )

    def staying(self, time: float) -> float:
        """The cost of its having been live until then."""
        if (known := self._staying.get(time)) is not None:
            return known
        play, last = self._play, self._last
        missed = sum(end < time and self._seat not in bettors for end, bettors in play.betting_rounds)
        cost = self.dealt_in + costs.bet_missed * min(missed, 1) + costs.more_bets_missed * max(0, missed - 1)
        if last and last.until < time:
            is_a_habit = last.until < play.deal.dealt_at + A_LOOK or last in self._held
            away = share(min(time, play.last_action) - last.until, 2 * FLIGHT)
            cost += away * (costs.held_all_along if is_a_habit else costs.picked_up if last.left else costs.covered)
            cost += away * costs.held_where_few_do * play.clarity * bool(last.left)
            cost += away * costs.seldom_held * -ln(play.constraints.night.holding_rate(self._seat))
        unseen = sum((last.until if last else -inf) < street < time for street in play.board.streets)
        self._staying[time] = cost + costs.street_unseen * unseen
        return self._staying[time]

    def lay_through(self, time: float) -> bool:
        """Whether its backs lay untouched while something happened then."""
        start, end = time - AT_ONCE / 2, min(time + AT_ONCE, self._play.last_action)
        untouched = (pile for pile in self._lying if pile.since < start and pile.until >= end)
        return any(abs(pile.at - self._home) < TOUCHING or not self._deals for pile in untouched)

    def folding_at(self, time: float) -> float:
        """What speaks against its having folded then, whether or not that was seen."""
        if (known := self._folding.get(time)) is None:
            lay_on = self.lay_through(time)
            known = (
                self.staying(time) + self.gone(time) + (costs.dealers_lay_on if self._deals else costs.lay_on) * lay_on
            )
            known += costs.plain_lay_on * self.plainly_seen * lay_on
            self._folding[time] = known
        return known

    @cached_property
    def _departures(self) -> list[float]:
        """When backs left one of its places, and none took their place at once."""
        own = self._lying + self._held
        return [
            pile.until
            for pile in own
            if pile.until < self._play.end
            if not any(p.since - 2 * AT_ONCE < pile.until < p.until and abs(p.at - pile.at) < TOUCHING for p in own)
        ]

    def went(self, time: float) -> bool:
        """Whether its backs left just before then."""
        return any(-AT_ONCE / 3 < time - left < FLIGHT for left in self._departures)

    def went_under_cover(self, time: float) -> bool:
        """Whether its last backs were hidden for a while, and their place was first seen bare at about that time."""
        last = self._last
        return bool(last and last.left and last.until < time and abs(time - last.left) < FLIGHT)

    @cached_property
    def _unseen_folds(self) -> list[Fate]:
        """The times that are worth trying: as its backs went, after its last bet, and beside each street."""
        times = [*(bet.time + AT_ONCE for bet in self._bets[-1:]), *(s - AT_ONCE for s in self._play.board.streets)]
        latest = max([self._play.deal.dealt_at if self._play.deal.round else -inf, *self._play.board.streets]) + AT_ONCE
        times += [
            time
            for time in (latest, self._play.last_action - A_LOOK)
            if latest <= time < self._play.end and time > -inf
        ]
        went = [self._unseen_at(self._last.until + AT_ONCE / 4, went=True)] if self._last else []
        return sorted([*went, *map(self._unseen_at, times), *self._left_in_place()])

    def _left_in_place(self) -> Iterator[Fate]:
        """Its fold, if the hand was only pushed a little, or if what lies there now is the muck or a phone."""
        play, last = self._play, max(self._lying, key=attrgetter("until"), default=None)
        if last is None:
            return
        elsewhere = [pile for pile in self._lying if abs(pile.at - last.at) > CLEAR / 2]
        after = max([play.deal.end + AT_ONCE if play.deal.round else 0, *(pile.since for pile in elsewhere)])
        came = next((pile for pile in self._lying if pile.since > after and not pile.unchanged), None)
        if came is None and (time := max([after, *(bet.time for bet in self._bets)]) + AT_ONCE) < play.end:
            cost = costs.not_its_own + costs.dealt_but_not_its_own * len(play.deal.first) / len(play.seats)
            yield Fate(cost + self.staying(time), "folded", time)
        elif came:
            cost = self.staying(came.since) + self._bets_after(came.since)
            ahead = ahead_of(self._home, came.at, play.log.middle)
            pushed = ahead - ahead_of(self._home, elsewhere[-1].at, play.log.middle) if elsewhere else 0
            if self._deals or (play.deal.deck is None and self._seat not in play.deal.first):
                yield Fate(
                    cost + costs.only_the_deck + costs.deck_at_home * (abs(last.at - self._home) < CLEAR),
                    "folded",
                    came.since,
                )
                return
            cost += costs.folded_in_place - costs.pushed_forward * share(min(ahead + CLEAR / 2, pushed), CLEAR)
            cost += costs.not_moved * (abs(last.at - self._home) < CLEAR) + costs.pulled_back * share(-pushed, CLEAR)
            cost += costs.handled_in_place * (last is not came) + costs.in_place_at_a_clear_table * play.clarity
            yield Fate(cost, "folded", came.since)

    def unseen(self, start: float, end: float) -> Fate:
        """Its likeliest fold between two times, of which no landing was seen."""
        if (known := self._unseen.get((start, end))) is None:
            earlier = next((fate for fate in self._unseen_folds if start <= fate.time < end), None)
            is_a_street = end in self._play.board.streets
            known = earlier if earlier and is_a_street else min(filter(None, (earlier, self._unseen_at(end))))
            self._unseen[start, end] = known
        return known

    def _unseen_at(self, time: float, went: bool = False) -> Fate:
        cost = self._play.unseen_fold + self.folding_at(time) - costs.went_unseen * went
        cost += (
            costs.unseen_in_plain_sight * self.plainly_seen * (not went)
            + costs.unseen_at_a_clear_table * self._play.clarity
        )
        if self._play.log.now - time < BURN_TO_STREET:
            cost += costs.just_unseen * (1 - share(self._play.log.now - time, BURN_TO_STREET))
        return Fate(cost, "folded", time)

    @cached_property
    def gone_unseen(self) -> float:
        """The least that it costs to have been out, or to have folded with no landing of its own."""
        may_fold = self._play.constraints.game.may_fold
        return min(self.out.cost, self.unseen(-inf, self._play.end).cost if may_fold else inf)

    @cached_property
    def usual(self) -> float:
        """The same, if it may also be live."""
        return min(self.staying(self._play.end), self.gone_unseen)
