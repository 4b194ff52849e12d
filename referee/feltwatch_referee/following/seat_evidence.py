"""The costs of one seat being out, live or folded, going by its face-down cards and its bets."""

from collections.abc import Sequence
from functools import cache, cached_property
from itertools import pairwise
from math import inf
from math import log as ln
from operator import attrgetter
from statistics import median
from typing import TYPE_CHECKING, Literal, NamedTuple

from feltwatch_referee.following.costs import costs
from feltwatch_referee.following.measures import HAND_SPAN, MOMENT, SWEEP_LEAD, TOUCHING, ramp
from feltwatch_referee.following.piles import pucks_at
from feltwatch_referee.following.positions import ahead_of, nearest_seat
from feltwatch_vision.sightings import Sighting

if TYPE_CHECKING:
    from feltwatch_referee.following.play import Play

FLIGHT = 1.5  # seconds from leaving a seat to resting on the muck
BURN_TO_STREET = 3.0  # seconds from a burn card to the street that follows it
FIRST_LOOK = 5.0  # seconds after the deal, by which those who hold their cards have picked them up
MOVED = 0.7  # card widths by which backs must be away from a place, to have left it


class Outcome(NamedTuple):
    """What a hypothesis says became of one seat, and the cost of saying so. A seat that is "out" was not dealt in."""

    cost: float
    state: Literal["out", "live", "folded", "tabled"]
    time: float = inf  # of a fold
    was_clearly_seen: bool = False  # whether a fold's backs were seen both to leave the seat and to land


def _visibility(piles: Sequence[Sighting], start: float, end: float) -> float:
    """From 0 to 1, as the piles were in sight for longer between two times."""
    return ramp(sum(min(p.until, end) - max(p.since, start) for p in piles if p.until > start), FIRST_LOOK)


class SeatEvidence:
    """What one seat's backs and bets say about it. Something that was not seen costs less where it is often missed."""

    def __init__(self, seat: int, play: "Play") -> None:
        self._seat, self._play, self._deal, self._earlier = seat, play, play.deal, play.constraints.earlier
        self._position, self._is_dealer = play.deal.positions[seat], seat == play.deal.dealer
        lying, held = play.deal.backs.get(seat, []), play.deal.held.get(seat, [])
        # Cards may be swept to a seat before the board is, so backs that come to a bare seat so late are not its hand.
        late = play.end - SWEEP_LEAD
        had_backs = any(pile.since < late < pile.until + SWEEP_LEAD for pile in (*lying, *held))
        is_short = late < play.deal.last_card_at + 2 * FIRST_LOOK < inf
        until = play.last_action if had_backs or is_short else min(play.last_action, late)
        self._lying, self._held = ([pile for pile in piles if pile.since < until] for piles in (lying, held))
        self._bets = [bet for bet in play.bets if bet.seat == seat]
        self._last = max(self._lying + self._held, key=attrgetter("until"), default=None)
        self.last_seen = self._last.until if self._last else -inf
        self.last_on_table = max((pile.until for pile in self._lying), default=-inf)  # what seems held may be a shirt
        self.live_cost, self.fold_cost = cache(self._live_cost), cache(self._fold_cost)
        self.unseen_fold = cache(self._unseen_fold)

    @cached_property
    def _got_a_later_card(self) -> bool:
        start, end = self._deal.start, self._deal.last_card_at + MOMENT
        during = (p for p in self._lying if start < p.since < end and not p.unchanged and p.lain > MOMENT / 2)
        return not self._is_dealer and any(abs(pile.at - self._position) < TOUCHING for pile in during)

    def _skipped(self) -> float:
        """From -1, if the deal clearly paused for this seat, to 1, if it clearly went past without a pause."""
        first, order = self._deal.first_card_at, [*self._deal.positions]
        index = order.index(self._seat)
        before, after = first.get(order[index - 1]), first.get(order[(index + 1) % len(order)])
        if before is None or after is None or after <= before or len(first) < 3:
            return 0.0
        usual = median(later - earlier for earlier, later in pairwise(sorted(first.values())))
        return 1 - 2 * ramp((after - before) / (usual + 0.01) - 1, 1)

    @cached_property
    def _dealt_in_cost(self) -> float:
        """The cost of its having been dealt in, if the deal was seen and was not seen to reach it."""
        deal = self._deal
        if self._seat in deal.first_card_at or deal.first_round is None or self._got_a_later_card:
            return 0.0
        cost = costs.first_card_missed * -ln(self._earlier.miss_rate(self._seat, deal.first_card_at, deal.positions))
        cost += costs.no_pause_for_seat * self._skipped()
        return cost + costs.missed_in_full_round * deal.first_round.completeness

    @cached_property
    def out(self) -> Outcome:
        """The outcome in which it was not dealt in."""
        deal, dealt, got_at = self._deal, self._deal.first_round, self._deal.first_card_at.get(self._seat)
        start = dealt.start if dealt else min([self._play.end, *self._play.board.times]) - 2 * FIRST_LOOK
        during = (seen for seen in self._play.log.seen if start < seen.since < deal.round_end + FIRST_LOOK)
        faint = any(s.kind in ("backs", "faint") and abs(s.at - self._position) < TOUCHING for s in during)
        cost = costs.sits_out - costs.sat_out_before_bonus * (self._seat in self._earlier.absent)
        got_cards = costs.out_but_later_card * self._got_a_later_card if got_at is None else costs.out_but_dealt
        cost += got_cards + costs.out_but_faint_backs * faint
        if dealt and got_at is not None:
            hand = next(hand for hand in dealt.hands if hand.since == got_at)
            cost += costs.out_but_regular * ramp(self._earlier.dealt.get(self._seat, 0), 3)
            cost -= costs.out_surplus_bonus * dealt.surplus(hand)
            cost -= costs.out_untouched_bonus * dealt.untouched(hand)
        shuffled = self._is_dealer and not self._only_deals
        cost += costs.out_but_shuffled * shuffled + costs.out_with_no_deal * (dealt is None)
        cost += costs.blind_factor * sum(bet.weight for bet in self._bets if bet.time <= start)
        return Outcome(cost + self.gone_cost(start) - self._false_seat_bonus(), "out")

    @cached_property
    def _only_deals(self) -> bool:
        """Whether it deals though the puck lies at another seat, as for a dealer who does not play."""
        pucks = pucks_at(self._deal.round_end, self._play.log) if self._is_dealer else []
        return bool(pucks) and all(nearest_seat(puck, self._deal.positions) != self._seat for puck in pucks)

    def _false_seat_bonus(self) -> float:
        """For signs that this seat is only the deck, or someone who deals and does not play."""
        dealt, got_at = self._deal.first_round, self._deal.first_card_at.get(self._seat)
        if dealt is None or self._seat in self._earlier.have_tabled:
            return 0.0
        is_in_rhythm = dealt.players is None or got_at in (None, *(hand.since for hand in dealt.in_rhythm))
        surplus = max((dealt.surplus(h) for h in dealt.hands if h.since == got_at), default=dealt.completeness)
        nearest = min(abs(at - self._position) for seat, at in self._deal.positions.items() if seat != self._seat)
        bonus = costs.out_of_rhythm_bonus * (not is_in_rhythm)
        bonus += costs.out_crowded_bonus * (1 - ramp(nearest - HAND_SPAN, HAND_SPAN))
        return bonus + costs.out_only_deals_bonus * surplus * self._only_deals

    def _bets_after(self, time: float) -> float:
        return min(sum(bet.weight for bet in self._bets if bet.time > time), costs.max_bets)

    @cached_property
    def in_sight(self) -> float:
        """From 0 to 1, as its cards lay in sight for more of the time from the deal until they left."""
        start = self._deal.first_card_at.get(self._seat)
        if start is None or self._last is None:
            return 0.0
        own = (pile for pile in self._lying if abs(pile.at - self._position) < TOUCHING)
        seconds = sum(max(0, pile.until - max(pile.since, start)) for pile in own)
        return ramp(seconds, max(self.last_seen - start, FIRST_LOOK)) ** 2

    def gone_cost(self, time: float) -> float:
        """The cost of its having had no hand from then on, given the bets and backs that were seen later."""
        cost, start, end = self._bets_after(time), time + MOMENT, self._play.last_action
        if start >= min(end, self.last_seen):
            return cost
        lying, held = _visibility(self._lying, start, end), _visibility(self._held, start, end)
        if self._is_dealer:
            return cost + costs.deck_afterwards * max(lying, held)
        handled = ramp(sum(pile.since > start and not pile.unchanged for pile in self._lying), 2)
        cost += (costs.backs_afterwards + costs.visible_afterwards * self.in_sight) * lying
        return cost + costs.held_afterwards * held + costs.handled_afterwards * handled

    def _live_cost(self, until: float) -> float:
        """The cost of its having been live until then."""
        play, last = self._play, self._last
        missed = sum(end < until and self._seat not in bettors for end, bettors in play.betting_rounds)
        cost = self._dealt_in_cost + costs.bet_missed * min(missed, 1) + costs.further_bet_missed * max(0, missed - 1)
        if last and last.until < until:
            is_a_habit = last.until < self._deal.last_card_at + FIRST_LOOK or last in self._held
            away = ramp(min(until, play.last_action) - last.until, 2 * FLIGHT)
            cost += away * (costs.held_all_along if is_a_habit else costs.picked_up if last.left else costs.covered)
            cost += away * costs.held_at_clear_table * play.clarity * bool(last.left)
            cost += away * costs.seldom_held * -ln(self._earlier.holding_rate(self._seat))
        return cost + costs.street_while_unseen * sum(self.last_seen < street < until for street in play.board.streets)

    def was_untouched_at(self, time: float) -> bool:
        """Whether its backs lay still from just before that moment until just after it."""
        start, end = time - MOMENT / 2, min(time + MOMENT, self._play.last_action)
        untouched = (pile for pile in self._lying if pile.since < start and pile.until >= end)
        return any(abs(pile.at - self._position) < TOUCHING or not self._is_dealer for pile in untouched)

    def _fold_cost(self, time: float) -> float:
        """The cost of its having folded then, apart from whether anything was seen to land."""
        untouched, cost = self.was_untouched_at(time), self.live_cost(time) + self.gone_cost(time)
        cost += (costs.deck_during_fold if self._is_dealer else costs.backs_during_fold) * untouched
        return cost + costs.visible_during_fold * self.in_sight * untouched

    @cached_property
    def _departures(self) -> list[float]:
        """The times at which its backs left a place, and no others took that place at once."""
        own = self._lying + self._held
        return [
            pile.until
            for pile in own
            if pile.until < self._play.end
            if not any(p.since - 2 * MOMENT < pile.until < p.until and abs(p.at - pile.at) < TOUCHING for p in own)
        ]

    def left_just_before(self, time: float) -> bool:
        return any(-MOMENT / 3 < time - left < FLIGHT for left in self._departures)

    def left_while_hidden(self, time: float) -> bool:
        """Whether its last backs were hidden for a while, and their place was first seen bare at about that time."""
        last = self._last
        return bool(last and last.left and last.until < time and abs(time - last.left) < FLIGHT)

    @cached_property
    def _unseen_folds(self) -> list[Outcome]:
        """Folds at the times that are worth trying: as its backs left, after its last bet, and around each street."""
        play, streets = self._play, self._play.board.streets
        times = [*(bet.time + MOMENT for bet in self._bets[-1:]), *(street - MOMENT for street in streets)]
        latest = max([self._deal.last_card_at if self._deal.first_round else -inf, *streets]) + MOMENT
        times += [time for time in (latest, play.last_action - FIRST_LOOK) if latest <= time < play.end and time > -inf]
        as_it_left = self._unseen_fold_at(self.last_seen + MOMENT / 4, backs_left=True) if self._last else None
        return sorted(filter(None, (as_it_left, *map(self._unseen_fold_at, times), self._fold_in_place())))

    def _fold_in_place(self) -> Outcome | None:
        """A fold though backs are still at the seat: they were only pushed a little, or are the deck or a phone."""
        play, deal, last = self._play, self._deal, max(self._lying, key=attrgetter("until"), default=None)
        if last is None:
            return None
        elsewhere = [pile for pile in self._lying if abs(pile.at - last.at) > MOVED / 2]
        after = max([deal.round_end + MOMENT if deal.first_round else 0, *(pile.since for pile in elsewhere)])
        if (came := next((pile for pile in self._lying if pile.since > after and not pile.unchanged), None)) is None:
            time = max([after, *(bet.time for bet in self._bets)]) + MOMENT
            cost = costs.false_backs + costs.false_backs_but_dealt * len(deal.first_card_at) / len(play.seats)
            return Outcome(cost + self.live_cost(time), "folded", time) if time < play.end else None
        cost = self.live_cost(came.since) + self._bets_after(came.since)
        not_moved = abs(last.at - self._position) < MOVED
        if self._is_dealer or (deal.deck is None and self._seat not in deal.first_card_at):
            return Outcome(cost + costs.only_the_deck + costs.deck_where_dealt * not_moved, "folded", came.since)
        ahead = ahead_of(self._position, came.at, play.log.middle)
        pushed = ahead - ahead_of(self._position, elsewhere[-1].at, play.log.middle) if elsewhere else 0
        cost += costs.folded_in_place - costs.pushed_forward_bonus * ramp(min(ahead + MOVED / 2, pushed), MOVED)
        cost += costs.not_moved * not_moved + costs.pulled_back * ramp(-pushed, MOVED)
        cost += costs.handled_in_place * (last is not came) + costs.in_place_at_clear_table * play.clarity
        return Outcome(cost, "folded", came.since)

    def _unseen_fold(self, start: float, end: float) -> Outcome:
        """Its likeliest fold between two times, if nothing of it was seen to land."""
        best = next((fold for fold in self._unseen_folds if start <= fold.time < end), None)
        if best and end in self._play.board.streets:
            return best
        return min(filter(None, (best, self._unseen_fold_at(end))))

    def _unseen_fold_at(self, time: float, backs_left: bool = False) -> Outcome:
        play = self._play
        cost = play.unseen_fold_cost + self.fold_cost(time) - costs.unseen_backs_left_bonus * backs_left
        cost += costs.unseen_but_visible * self.in_sight * (not backs_left) + costs.unseen_at_clear_table * play.clarity
        cost += costs.recent_unseen_fold * (1 - ramp(play.log.now - time, BURN_TO_STREET))
        return Outcome(cost, "folded", time)

    @cached_property
    def cost_gone_unseen(self) -> float:
        """The least cost of its having been out, or of its having folded with nothing seen to land."""
        may_fold = self._play.constraints.game.may_fold
        return min(self.out.cost, self.unseen_fold(-inf, self._play.end).cost if may_fold else inf)

    @cached_property
    def cost_without_landing(self) -> float:
        """The least cost of any outcome in which nothing of its hand was seen to land, including being live."""
        return min(self.live_cost(self._play.end), self.cost_gone_unseen)
