"""The play of one hand: its seats, and what ties each pile that landed to them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from math import inf
from operator import attrgetter

from feltwatch_referee.following.boards import Board
from feltwatch_referee.following.chips import Chips
from feltwatch_referee.following.constraints import Constraints
from feltwatch_referee.following.costs import costs
from feltwatch_referee.following.deal import Deal
from feltwatch_referee.following.geometry import (
    AT_ONCE,
    ONE_HAND,
    REACH,
    TOUCHING,
    lying_backs,
    nearest_seat,
    off_the_trail,
    share,
)
from feltwatch_referee.following.paths import Paths
from feltwatch_referee.following.seat_evidence import A_LOOK, BURN_TO_STREET, CLEAR, FLIGHT, Fate, SeatEvidence
from feltwatch_vision.sightings import Sighting, Sightings


class Play:
    """The stretch in which one hand was played, with all that was seen of it but the hands that came face up."""

    def __init__(self, log: Sightings, board: Board, deal: Deal, chips: Chips, constraints: Constraints) -> None:
        self.log, self.board, self.deal, self.chips, self.constraints = log, board, deal, chips, constraints
        self.end = min(log.now, deal.gathered)
        self.holding_is_rare = 1 - share(constraints.night.holding_rate(), 0.4)
        self.is_swept = log.now - deal.gathered > AT_ONCE
        self.last_action = min(self.end, chips.paid_at)
        self.bets = [bet for bet in chips.bets if bet.time < self.last_action]
        self.unseen_fold = costs.unseen_fold + costs.unseen_with_a_muck * share(len(deal.muck), 3)
        self.unseen_fold += costs.unseen_where_few_hold * self.holding_is_rare
        self.unseen_fold -= costs.unseen_like_the_rest * (1 - len(deal.first) / len(log.seats))
        self.seats = {seat: SeatEvidence(seat, self) for seat in log.seats}

    def with_boards(self, boards: int) -> "Play":
        """The same, with no more than so many."""
        board = replace(self.board, others=self.board.others[: boards - 1])
        return Play(self.log, board, self.deal, self.chips, self.constraints)

    @cached_property
    def clarity(self) -> float:
        """From 0 to 1: how far this is a table at which hands are left lying, and the camera sees them."""
        seats = [
            own.plainly_seen
            for seat, own in self.seats.items()
            if seat not in self.constraints.night.absent or seat in self.deal.first
        ]
        late = (own.lay_past_the_look for own in self.seats.values())
        return sum(seats) / (len(seats) or 1) * share(sum(late), 2)

    @cached_property
    def a_faint_hand_lies(self) -> bool:
        """Whether something like backs came with the deal to a place with no seat, and has stayed."""
        faint = (s for s in self.log.seen if s.kind == "faint" and s.counts and s.until > self.last_action - A_LOOK)
        dealt = (s for s in faint if self.deal.start - AT_ONCE < s.since < self.deal.end + BURN_TO_STREET)
        return any(all(abs(s.at - home) > ONE_HAND for home in self.deal.homes.values()) for s in dealt)

    @cached_property
    def backs_at_no_seat(self) -> float:
        """From 0 to 1: how long backs have lain on the cloth, as far out as the seats are and near none of them."""
        homes, middle = self.deal.homes.values(), self.log.middle
        ring, start = min(abs(home - middle) for home in homes), min(self.deal.start, self.end)
        piles = (p for p in lying_backs(self.log) if p.on_cloth and start - A_LOOK < p.since < self.last_action)
        apart = (p for p in piles if abs(p.at - middle) > ring and all(abs(p.at - home) > REACH for home in homes))
        return share(sum(pile.lain for pile in apart), 2 * A_LOOK)

    @cached_property
    def betting_rounds(self) -> list[tuple[float, set[int]]]:
        """When each street with bets ended, and who was seen to make one."""
        spans = pairwise([-inf, *self.board.streets])
        rounds = ((end, {bet.seat for bet in self.bets if start < bet.time < end}) for start, end in spans)
        return [(end, bettors) for end, bettors in rounds if bettors]

    @cached_property
    def _take_offs(self) -> list[float]:
        return [flight.since for flight in self.deal.flights]

    def flying(self, start: float, end: float) -> list[Sighting]:
        return self.deal.flights[bisect_left(self._take_offs, start) : bisect_right(self._take_offs, end)]

    def _landings(self) -> list[Sighting]:
        """New piles in front of the seats, and the ends of throws onto a muck that looks no different afterwards."""
        piles = [pile for pile in self.deal.muck if not pile.unchanged]
        flights = self.flying(min(self.deal.end, self.end) + AT_ONCE, self.end)
        thrown = (b for a, b in pairwise(flights) if b.since - a.since < FLIGHT / 3 and abs(b.at - a.at) > CLEAR)
        lost = [flight for flight in thrown if not any(0 <= pile.since - flight.since < FLIGHT for pile in piles)]
        return sorted((s for s in piles + lost if s.since < self.end), key=attrgetter("since"))

    def _as_anyones(self, landing: Sighting, there: Sequence[Sighting]) -> float:
        """The cost of its being a hand at all. Other backs have lain `there`."""
        time, streets = landing.since, self.board.streets
        lain = landing.lain + sum(pile.lain for pile in there if pile.since > time)
        gone = (p for p in self.deal.muck if 0 <= time - p.until < FLIGHT and p.since < time - AT_ONCE)
        cost = costs.fold + costs.muck_dragged * any(abs(pile.at - landing.at) >= TOUCHING for pile in gone)
        if street := next((street for street in streets if street - BURN_TO_STREET < time < street), None):
            is_the_last = not any(time + AT_ONCE / 2 < p.since < street and not p.unchanged for p in self.deal.muck)
            cost += costs.may_be_a_burn if is_the_last else costs.just_before_a_street
        cost += costs.may_be_a_street * any(street <= time < street + FLIGHT for street in streets)
        cost += costs.landing_glimpsed * (1 - share(lain, min(2 * AT_ONCE, self.end - time)))
        cost += costs.just_landed * (1 - share(self.log.now - time, BURN_TO_STREET))
        cost += costs.may_be_a_discard * bool(self.constraints.game.discarded_after(self.board.size_at(time)))
        return cost + costs.landed_after_the_pot * (time > self.last_action)

    def _folds(self, landing: Sighting) -> Iterator[tuple[int, Fate]]:
        """The fold that a landing would be, for each seat that anything ties it to."""
        time, at, homes, anyones = landing.since, landing.at, self.deal.homes, None
        there = [pile for pile in self.deal.muck if abs(pile.at - at) < TOUCHING and pile is not landing]
        is_first = not any(pile.since < time < pile.until + 2 * FLIGHT for pile in there)
        is_new = not any(time - FLIGHT < pile.since < time for pile in there)
        owner, start = nearest_seat(at, homes), landing.came_from
        near = is_first * (1 - share(abs(at - homes[owner]) - ONE_HAND, REACH - ONE_HAND))
        may_be_theirs = not self.seats[owner].lay_through(time)
        grew = share(sum(pile.since > time and not pile.unchanged for pile in there), 3)
        ways = {s: off_the_trail(home, at, start) for s, home in homes.items() if start and abs(start - at) > TOUCHING}
        source = min(ways, key=ways.__getitem__, default=None)
        flights = [f.at for f in self.flying(time - FLIGHT / 2, time) if abs(f.at - at) > CLEAR]
        for seat, own in self.seats.items():
            home, deals, went = homes[seat], seat == self.deal.dealer, own.went(time)
            was_hidden = not went and own.went_under_cover(time)
            flew = bool(flights) and any(CLEAR < abs(f - home) < abs(at - home) - abs(f - at) + CLEAR for f in flights)
            if (
                went
                or was_hidden
                or flew
                or (near and seat == owner)
                or (seat == source and not deals)
                or (is_new and own.last_lay < time)
            ):
                anyones = self._as_anyones(landing, there) if anyones is None else anyones
                cost = (
                    anyones
                    + own.folding_at(time)
                    + costs.muck_changed * (not is_first)
                    + costs.muck_changed_again * (not is_new)
                    + costs.dealers_fold * deals
                )
                cost -= (costs.dealers_went if deals else costs.went) * went + costs.seen_in_flight * flew
                cost += near * (-costs.landed_in_front if seat == owner else costs.landed_at_another * may_be_theirs)
                cost -= costs.went_under_cover * was_hidden + costs.became_the_muck * near * grew * (
                    seat != owner and may_be_theirs
                )
                cost -= costs.plainly_went * went * own.plainly_seen * self.clarity
                cost += costs.came_from_another * (source not in (seat, None))
                yield seat, Fate(cost - costs.came_from_it * (seat == source and not deals), "folded", time, went)

    @cached_property
    def _possible_folds(self) -> list[dict[int, Fate]]:
        return [dict(self._folds(landing)) for landing in self._landings()] if self.constraints.game.may_fold else []

    @cached_property
    def paths(self) -> Paths:
        """For a hand in which anyone may still be live."""
        return Paths(self._possible_folds, {seat: own.usual for seat, own in self.seats.items()})

    @cached_property
    def paths_to_an_end(self) -> Paths:
        """For one that is decided. A landing is then worth more, since a seat that has none must have folded unseen."""
        return Paths(self._possible_folds, {seat: own.gone_unseen for seat, own in self.seats.items()})

    @cached_property
    def least_for_the_seats(self) -> float:
        return sum(own.usual for own in self.seats.values()) + self.paths.likeliest.cost

    @cached_property
    def least(self) -> float:
        """What the seats and the pot cost at best. Boards are compared by what they cost beyond it."""
        return self.least_for_the_seats + min([0.0, *(payout.cost for payout in self.chips.payouts)])
