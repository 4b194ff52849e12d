"""The evidence of how a hand was played before anything was shown: its bets, and the piles that may be folds."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from math import inf
from operator import attrgetter

from feltwatch_referee.following.boards import Board
from feltwatch_referee.following.chips import Chips
from feltwatch_referee.following.constraints import Constraints
from feltwatch_referee.following.costs import costs
from feltwatch_referee.following.deal import Deal
from feltwatch_referee.following.fold_assignment import FoldSearch
from feltwatch_referee.following.measures import HAND_SPAN, MOMENT, REACH, TOUCHING, ramp
from feltwatch_referee.following.piles import resting_backs
from feltwatch_referee.following.positions import nearest_seat, off_trail
from feltwatch_referee.following.seat_evidence import BURN_TO_STREET, FIRST_LOOK, FLIGHT, MOVED, Outcome, SeatEvidence
from feltwatch_vision.sightings import Sighting, Sightings


class Play:
    """All that was seen of one hand but the players' face-up cards, given one candidate for its board.

    A landing is backs that come to rest away from the seats. It may be a fold, a burn card or a discard.
    """

    def __init__(self, log: Sightings, board: Board, deal: Deal, chips: Chips, constraints: Constraints) -> None:
        self.log, self.board, self.deal, self.chips, self.constraints = log, board, deal, chips, constraints
        self.end, self.is_swept = min(log.now, deal.swept_at), log.now - deal.swept_at > MOMENT
        self.last_action = min(self.end, chips.paid_at)
        self.holding_is_rare = 1 - ramp(constraints.earlier.holding_rate(), 0.4)
        self.bets = [bet for bet in chips.bets if bet.time < self.last_action]
        self.unseen_fold_cost = costs.unseen_fold + costs.unseen_despite_muck * ramp(len(deal.muck), 3)
        self.unseen_fold_cost += costs.unseen_where_few_hold * self.holding_is_rare
        self.unseen_fold_cost -= costs.unseen_like_deal_bonus * (1 - deal.fraction_seen)
        self.seats = {seat: SeatEvidence(seat, self) for seat in log.seats}

    @cached_property
    def clarity(self) -> float:
        """From 0 to 1: how far this is a table at which hands are left lying, and the camera sees them."""
        absent = self.constraints.earlier.absent - self.deal.first_card_at.keys()
        in_sight = [own.in_sight for seat, own in self.seats.items() if seat not in absent]
        left_lying = sum(own.last_on_table > self.deal.last_card_at + FIRST_LOOK for own in self.seats.values())
        return sum(in_sight) / (len(in_sight) or 1) * ramp(left_lying, 2)

    @cached_property
    def unseated_cost(self) -> float:
        """The cost of a player being in the hand whose seat is not known."""
        deal, log, earlier, positions = self.deal, self.log, self.constraints.earlier, self.deal.positions.values()
        cost, end = costs.unseated + costs.unseated_after_hands * ramp(earlier.hands, 3), self.last_action
        if earlier.players:
            cost += -costs.player_expected_bonus if earlier.players > len(self.seats) else costs.all_are_seated
        faint = (s for s in log.seen if s.kind == "faint" and s.counts and s.until > end - FIRST_LOOK)
        dealt = (seen for seen in faint if deal.start - MOMENT < seen.since < deal.round_end + BURN_TO_STREET)
        cost -= costs.unseated_faint_bonus * any(all(abs(s.at - at) > HAND_SPAN for at in positions) for s in dealt)
        if earlier.hands < 2:  # backs that lie as far out as the seats are, and near none of them
            radius, start = min(abs(at - log.middle) for at in positions), min(deal.start, self.end) - FIRST_LOOK
            piles = (p for p in resting_backs(log) if start < p.since < end and abs(p.at - log.middle) > radius)
            apart = (pile for pile in piles if pile.on_cloth and all(abs(pile.at - at) > REACH for at in positions))
            cost -= costs.unseated_backs_bonus * ramp(sum(pile.lain for pile in apart), 2 * FIRST_LOOK)
        cost += costs.unseated_in_full_round * (deal.first_round.completeness if deal.first_round else 0)
        return cost - costs.unseated_missed_bonus * (1 - deal.fraction_seen)

    @cached_property
    def betting_rounds(self) -> list[tuple[float, set[int]]]:
        """When each street with bets ended, and who was seen to make one."""
        spans = pairwise([-inf, *self.board.streets])
        rounds = ((end, {bet.seat for bet in self.bets if start < bet.time < end}) for start, end in spans)
        return [(end, bettors) for end, bettors in rounds if bettors]

    def _moving_between(self, start: float, end: float) -> list[Sighting]:
        moving, since = self.deal.moving, attrgetter("since")
        return moving[bisect_left(moving, start, key=since) : bisect_right(moving, end, key=since)]

    def _landings(self) -> list[Sighting]:
        """New piles in front of the seats, and the ends of throws onto a muck that looks no different afterwards."""
        piles = [pile for pile in self.deal.muck if not pile.unchanged]
        moving = self._moving_between(min(self.deal.round_end, self.end) + MOMENT, self.end)
        thrown = (b for a, b in pairwise(moving) if b.since - a.since < FLIGHT / 3 and abs(b.at - a.at) > MOVED)
        lost = [throw for throw in thrown if not any(0 <= pile.since - throw.since < FLIGHT for pile in piles)]
        return sorted((s for s in piles + lost if s.since < self.end), key=attrgetter("since"))

    def _landing_cost(self, landing: Sighting, same_place: Sequence[Sighting]) -> float:
        """The cost of a landing being a fold, whoever's it is. Other backs were in the `same_place` at other times."""
        time, streets = landing.since, self.board.streets
        seconds_seen = landing.lain + sum(pile.lain for pile in same_place if pile.since > time)
        gone = (p for p in self.deal.muck if 0 <= time - p.until < FLIGHT and p.since < time - MOMENT)
        cost = costs.fold + costs.muck_dragged * any(abs(pile.at - landing.at) >= TOUCHING for pile in gone)
        if street := next((street for street in streets if street - BURN_TO_STREET < time < street), None):
            is_the_last = not any(time + MOMENT / 2 < p.since < street and not p.unchanged for p in self.deal.muck)
            cost += costs.may_be_burn if is_the_last else costs.just_before_street
        cost += costs.just_after_street * any(street <= time < street + FLIGHT for street in streets)
        cost += costs.brief_landing * (1 - ramp(seconds_seen, min(2 * MOMENT, self.end - time)))
        cost += costs.just_landed * (1 - ramp(self.log.now - time, BURN_TO_STREET))
        cost += costs.may_be_discard * bool(self.constraints.game.discarded_after(self.board.size_at(time)))
        return cost + costs.landed_after_payout * (time > self.last_action)

    def _as_folds(self, landing: Sighting) -> Iterator[tuple[int, Outcome]]:
        """The fold that a landing would be, for each seat that anything ties it to."""
        time, at, positions, start, anyones = landing.since, landing.at, self.deal.positions, landing.came_from, None
        same_place = [pile for pile in self.deal.muck if abs(pile.at - at) < TOUCHING and pile is not landing]
        onto_muck = any(pile.since < time < pile.until + 2 * FLIGHT for pile in same_place)
        onto_fresh_muck = any(time - FLIGHT < pile.since < time for pile in same_place)
        grew = ramp(sum(pile.since > time and not pile.unchanged for pile in same_place), 3)
        nearest = nearest_seat(at, positions)
        in_front = 0 if onto_muck else 1 - ramp(abs(at - positions[nearest]) - HAND_SPAN, REACH - HAND_SPAN)
        nearest_may_have = not self.seats[nearest].was_untouched_at(time)
        off = {seat: off_trail(p, at, start) for seat, p in positions.items() if start and abs(start - at) > TOUCHING}
        source = min(off, key=off.__getitem__, default=None)  # the seat from which the arm came
        in_flight = [seen.at for seen in self._moving_between(time - FLIGHT / 2, time) if abs(seen.at - at) > MOVED]
        for seat, own in self.seats.items():
            position, deals, left = positions[seat], seat == self.deal.dealer, own.left_just_before(time)
            left_hidden, brought = not left and own.left_while_hidden(time), seat == source and not deals
            flew = any(MOVED < abs(f - position) < abs(at - position) - abs(f - at) + MOVED for f in in_flight)
            was_held = not onto_fresh_muck and own.last_on_table < time
            if not (left or left_hidden or flew or brought or was_held or (in_front and seat == nearest)):
                continue
            at_another = seat != nearest and nearest_may_have
            anyones = self._landing_cost(landing, same_place) if anyones is None else anyones
            cost = anyones + own.fold_cost(time) + costs.onto_muck * onto_muck + costs.onto_fresh_muck * onto_fresh_muck
            cost += costs.dealers_fold * deals
            left_bonus = costs.dealers_left_bonus if deals else costs.backs_left_bonus
            cost -= left_bonus * left + costs.seen_in_flight_bonus * flew
            by_place = -costs.landed_in_front_bonus if seat == nearest else costs.landed_at_other_seat * at_another
            cost += in_front * by_place
            cost -= costs.left_while_hidden_bonus * left_hidden + costs.became_muck_bonus * in_front * grew * at_another
            cost -= costs.visibly_left_bonus * left * own.in_sight * self.clarity
            cost += costs.came_from_other_seat * (source not in (seat, None))
            yield seat, Outcome(cost - costs.came_from_seat_bonus * brought, "folded", time, left)

    @cached_property
    def _possible_folds(self) -> list[dict[int, Outcome]]:
        return [dict(self._as_folds(landing)) for landing in self._landings()] if self.constraints.game.may_fold else []

    @cached_property
    def folds_if_open(self) -> FoldSearch:
        """Whose fold each landing was, if anyone may still be live."""
        return FoldSearch(self._possible_folds, {seat: own.cost_without_landing for seat, own in self.seats.items()})

    @cached_property
    def folds_if_decided(self) -> FoldSearch:
        """The same if the hand is decided. A landing then counts for more, as a loser with none folded unseen."""
        return FoldSearch(self._possible_folds, {seat: own.cost_gone_unseen for seat, own in self.seats.items()})

    @cached_property
    def least_seats_cost(self) -> float:
        return sum(own.cost_without_landing for own in self.seats.values()) + self.folds_if_open.likeliest.cost

    @cached_property
    def least_cost(self) -> float:
        """What the seats and the pot cost at best. Candidate boards are compared by what they cost beyond it."""
        return self.least_seats_cost + min([0.0, *(payout.cost for payout in self.chips.payouts)])
