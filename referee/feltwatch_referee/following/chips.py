"""Weighs the evidence of the chips: who bet and when, and who may have taken the pot."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from math import log as ln

from feltwatch_referee.following.boards import Board
from feltwatch_referee.following.costs import LIKELY_COST, MARGIN, costs
from feltwatch_referee.following.deal import Deal
from feltwatch_referee.following.measures import HAND_SPAN, MOMENT, REACH, TOUCHING, ramp
from feltwatch_referee.following.positions import ahead_of, nearest_seat, off_trail
from feltwatch_vision.sightings import Sighting, Sightings
from feltwatch_vision.tracking.trails import LONGEST

UNSEATED = 0  # stands in for the seat of a player whose seat is not known
_BET_AHEAD = 0.4  # card widths in front of a seat, where no stack stands
_PAYOUT_LASTS = 4.0  # seconds from taking the first of a pot to taking the last
_ONE_GRAB = 0.7  # seconds within which heaps were covered by one reach of an arm
_LANDS_WITHIN = 2.5  # seconds in which chips that were taken come down
_SHORTEST_TRAIL = 2.0  # card widths; a shorter trail of an arm has no direction
_BEFORE_THE_DEAL = 15.0  # seconds in which the blinds are posted


@dataclass(frozen=True)
class Bet:
    """Chips that came to lie in front of a seat, or were seen to come from it."""

    seat: int
    time: float
    weight: float  # the cost of saying that the seat was out of the hand by then


@dataclass(frozen=True)
class Payout:
    """Chips that were taken from the table together. `costs` are of their having been the pot, paid to each seat."""

    time: float
    costs: dict[int, float]

    @property
    def cost(self) -> float:
        return min(self.costs.values())


@dataclass(frozen=True)
class Chips:
    """All that the chips have shown in one hand."""

    bets: tuple[Bet, ...]
    payouts: tuple[Payout, ...]  # the likeliest first
    pot_seen: float  # from 0 to 1: how clearly there has been a pot
    pot_remaining: float  # from 0 to 1: how clearly some of it is still there
    is_covered: bool  # whether an arm hides it, and so may be taking it
    is_in_middle: bool  # whether any of what remains lies in the middle, and not in front of a seat
    pot_grew_at: float  # when chips last came to the middle

    @property
    def paid_at(self) -> float:
        """When the pot was taken. It is infinite unless that is likely to have happened."""
        return self.payouts[0].time if self.payouts and self.payouts[0].cost < LIKELY_COST else inf


class ChipFinder:
    """Sorts one hand's heaps of chips into the pot, the bets, and what lies by the stacks."""

    def __init__(self, log: Sightings, deal: Deal, board: Board) -> None:
        self._log, self._deal, self._streets = log, deal, board.streets
        self._board = [seen.at for seen in board.sightings]
        start = deal.start - _BEFORE_THE_DEAL if deal.first_round else -inf
        self._new = [s for s in log.seen if s.kind == "chips" and s.counts and not s.unchanged and s.since > start]
        self._seat = {heap.id: nearest_seat(heap.at, deal.positions) for heap in self._new}
        self._central = {heap.id for heap in self._new if self._is_central(heap)}
        lying = (heap for heap in self._new if heap.lain >= MOMENT and heap.since < deal.swept_at)
        self._in_play = [heap for heap in lying if heap.id in self._central or self._is_in_front(heap)]

    def _is_central(self, heap: Sighting) -> bool:
        away = abs(heap.at - self._deal.positions[self._seat[heap.id]])
        return away > HAND_SPAN and min(abs(heap.at - at) for at in (self._log.middle, *self._board)) < 1.5 * away

    def _is_in_front(self, heap: Sighting) -> bool:
        position = self._deal.positions[self._seat[heap.id]]
        return abs(heap.at - position) < REACH and ahead_of(position, heap.at, self._log.middle) > _BET_AHEAD

    def _size(self, heaps: Sequence[Sighting]) -> float:
        """A rough amount, in which a heap in the middle counts as much as two bets."""
        return sum(1 if heap.id in self._central else 0.5 for heap in heaps)

    def _bet(self, heap: Sighting) -> Bet | None:
        seat = self._seat[heap.id]
        source = None if heap.came_from is None else nearest_seat(heap.came_from, self._deal.positions)
        if heap.id not in self._central:
            weight = costs.bet_in_front + costs.bet_seen_to_come * (source == seat)
            return Bet(seat, heap.since, weight if source in (None, seat) else costs.bet_from_elsewhere)
        is_not_the_dealer = self._deal.deck is not None and source != self._deal.dealer
        return Bet(source, heap.since, costs.bet_splashed) if source and is_not_the_dealer else None

    def _taker_costs(self, grab: Sequence[Sighting]) -> dict[int, float]:
        """The cost of these heaps having gone to each seat, by where the arm went and by where chips then came down."""
        positions, time, deck = self._deal.positions, min(heap.until for heap in grab), self._deal.deck
        trails = [(h.at, to) for h in grab if (to := h.drawn_to) is not None and abs(to - h.at) > _SHORTEST_TRAIL]
        gains = dict.fromkeys([*positions, UNSEATED], 0.0)
        for new in (n for n in self._new if time < n.since <= time + _LANDS_WITHIN and n.id not in self._central):
            is_in_reach = abs(new.at - positions[seat := self._seat[new.id]]) < REACH + TOUCHING
            gains[seat if is_in_reach else UNSEATED] += 0.3 + ramp(new.lain, MOMENT)

        def off_the_trails(at: complex) -> float:
            each = (min(1.5, ln(1 + off_trail(at, *trail) / _SHORTEST_TRAIL)) for trail in trails)
            return sum(each) / (len(trails) or 1)

        off, most = {seat: off_the_trails(at) for seat, at in positions.items()}, max(gains.values())
        target = min(off, key=off.__getitem__) if trails else None
        may_be_dealers = target is not None and (deck is None or off_the_trails(deck) < off[target] + 0.3)

        def cost_for(seat: int) -> float:
            gained, is_target = ramp(gains[seat], 1.3), seat == target
            cost = costs.gained_less * (1 - gains[seat] / most if most else 0) - costs.gained_bonus * gained
            cost += (costs.off_dealers_trail if may_be_dealers else costs.off_trail) * (off[seat] - min(off.values()))
            cost -= (costs.on_dealers_trail_bonus if may_be_dealers else costs.on_trail_bonus) * is_target
            cost -= costs.not_button_bonus * (is_target and deck is None and seat != self._deal.last_dealt_to)
            return cost - costs.gained_on_trail_bonus * gained * is_target

        unseated = costs.unseated_gained_less * ramp(most - gains[UNSEATED], 1.3)
        unseated += costs.trail_to_known_seat * (bool(trails) and min(off.values()) < 0.5)
        unseated -= costs.gained_bonus * ramp(gains[UNSEATED], 1.3)
        return {seat: cost_for(seat) for seat in positions} | {UNSEATED: unseated}

    def _payout(self, grabs: Sequence[Sequence[Sighting]]) -> Payout:
        taken, middle = [heap for grab in grabs for heap in grab], self._log.middle
        time, last, now = min(h.until for h in taken), max(h.until for h in taken), self._log.now
        stayed = [h for h in self._in_play if h.since < time and h.until > last and h not in taken]
        later = [h for h in self._in_play if h.since > last + _LANDS_WITHIN]
        gathered = any(h.id in self._central and time < h.since <= last + _LANDS_WITHIN for h in self._in_play)
        from_middle = any(heap.id in self._central for heap in taken)
        emptied = self._size(taken) / (self._size(taken) + self._size(stayed))
        is_whole_pot = from_middle and not (later or gathered) and now - last > LONGEST
        inward = sum(h.drawn_to is not None and abs(h.drawn_to - middle) < abs(h.at - middle) for h in taken)
        few_bets = 1 - ramp(sum(heap.since < time for heap in self._in_play) - 1, 3)
        pot_lasted = max((h.lain for h in taken if h.id in self._central and (h.drawn_to or h.left)), default=0)
        cost = costs.payout - costs.table_emptied_bonus * emptied - costs.whole_pot_bonus * emptied * is_whole_pot
        cost += costs.pot_stayed * ramp(sum(heap.id in self._central for heap in stayed), 2)
        cost += costs.only_gathered * gathered + costs.bets_afterwards * ramp(self._size(later), 2)
        cost += costs.only_bets_taken * (bool(self._board) and not from_middle) - costs.pot_taken_bonus * from_middle
        cost += costs.street_afterwards * any(street > time for street in self._streets)
        cost += costs.drawn_inward * inward / len(taken) + costs.one_bet_taken * (self._size(taken) < 1)
        cost += costs.no_bets_before * few_bets
        cost -= costs.lasting_pot_bonus * ramp(pot_lasted, 2 * _PAYOUT_LASTS) * few_bets
        cost += costs.chips_only_hidden * all(heap.left is None for heap in taken)
        cost += costs.just_taken * (1 - ramp(now - last - LONGEST, _PAYOUT_LASTS))
        cost += costs.taken_with_cards * (time > self._deal.swept_at - MOMENT / 2)
        each = [(self._taker_costs(grab), self._size(grab) / self._size(taken)) for grab in grabs]
        takers = {s: min(own[s] + costs.small_share * (1 - part) for own, part in each) for s in each[0][0]}
        return Payout(time, {seat: cost + more for seat, more in takers.items()})

    def _payouts(self) -> list[Payout]:
        """A candidate for each grab that took chips away, together with the grabs that closely follow it."""
        now, latest = self._log.now, self._deal.swept_at + _PAYOUT_LASTS
        gone = (h for h in self._in_play if h.until < latest and (h.left is not None or now - h.until > 2 * LONGEST))
        grabs: list[list[Sighting]] = []
        for heap in sorted(gone, key=lambda heap: heap.until):
            if not grabs or heap.until > grabs[-1][0].until + _ONE_GRAB:
                grabs.append([])
            grabs[-1].append(heap)
        runs = ([g for g in grabs[n:] if g[0].until < first[0].until + _PAYOUT_LASTS] for n, first in enumerate(grabs))
        return sorted(map(self._payout, runs), key=lambda payout: payout.cost)

    def chips(self) -> Chips:
        now = self._log.now
        remaining = [heap for heap in self._in_play if heap.left is None and now - heap.until <= 2 * LONGEST]
        return Chips(
            bets=tuple(filter(None, map(self._bet, self._in_play))),
            payouts=tuple(payout for payout in self._payouts()[:2] if payout.cost < 2 * MARGIN),
            pot_seen=ramp(self._size(self._in_play), 2),
            pot_remaining=ramp(self._size(remaining), 1),
            is_covered=any(0 < now - heap.until <= LONGEST + _ONE_GRAB for heap in remaining),
            is_in_middle=any(heap.id in self._central for heap in remaining),
            pot_grew_at=max((heap.since for heap in self._in_play if heap.id in self._central), default=-inf),
        )
