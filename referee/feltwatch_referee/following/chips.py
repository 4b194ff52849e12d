"""What the chips say: who put in a bet and when, and to whom the pot may have been drawn."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from math import log as ln

from feltwatch_referee.following.boards import Board
from feltwatch_referee.following.costs import MARGIN, PLAINLY, costs
from feltwatch_referee.following.deal import Deal
from feltwatch_referee.following.geometry import (
    AT_ONCE,
    ONE_HAND,
    REACH,
    TOUCHING,
    ahead_of,
    nearest_seat,
    off_the_trail,
    share,
)
from feltwatch_vision.sightings import Sighting, Sightings
from feltwatch_vision.tracking.trails import LONGEST

STRANGER = 0  # stands for a player who has no known seat
_A_BET_AHEAD = 0.4  # card widths in front of a seat, where no stack stands
_SHARED_OUT = 4.0  # seconds from taking the first of a pot to taking the last
_ONE_REACH = 0.7  # seconds within which heaps were covered by the same hand
_LANDS = 2.5  # seconds within which chips that were taken come down
_A_TRAIL = 2.0  # card widths; a shorter one has no direction
_BEFORE_THE_DEAL = 15.0  # seconds in which the blinds are posted


@dataclass(frozen=True)
class Bet:
    """Chips that came to lie in front of a seat, or were seen to come from it. `weight` is how surely it bet them."""

    seat: int
    time: float
    weight: float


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
    """`in_play` is how much of a pot was seen, and `lying` how much of it is there still, each from 0 to 1.

    It is `hidden` while a hand may be drawing it in. The likeliest of the `payouts` comes first.
    """

    bets: tuple[Bet, ...] = ()
    payouts: tuple[Payout, ...] = ()
    in_play: float = 0.0
    lying: float = 0.0
    hidden: bool = False
    grew: float = -inf  # when chips last came to the middle
    in_the_middle: bool = False  # whether any of what lies there is more than a bet

    @property
    def paid_at(self) -> float:
        """Infinite unless the pot has plainly gone."""
        return self.payouts[0].time if self.payouts and self.payouts[0].cost < PLAINLY else inf


class ChipFinder:
    """Sorts the heaps of one hand into the pot, the bets, and what lies by the stacks."""

    def __init__(self, log: Sightings, deal: Deal, board: Board) -> None:
        self._log, self._deal, self._streets = log, deal, board.streets
        self._board = [place.at for place in board.places]
        start = deal.start - _BEFORE_THE_DEAL if deal.round else -inf
        self._new = [s for s in log.seen if s.kind == "chips" and s.counts and not s.unchanged and s.since > start]
        self._seat = {heap.id: nearest_seat(heap.at, deal.homes) for heap in self._new}
        self._central = {heap.id for heap in self._new if self._is_central(heap)}
        lying = (heap for heap in self._new if heap.lain >= AT_ONCE and heap.since < deal.gathered)
        self._heaps = [heap for heap in lying if heap.id in self._central or self._is_ahead(heap)]

    def _is_central(self, heap: Sighting) -> bool:
        away = abs(heap.at - self._deal.homes[self._seat[heap.id]])
        return away > ONE_HAND and min(abs(heap.at - at) for at in (self._log.middle, *self._board)) < 1.5 * away

    def _is_ahead(self, heap: Sighting) -> bool:
        home = self._deal.homes[self._seat[heap.id]]
        return abs(heap.at - home) < REACH and ahead_of(home, heap.at, self._log.middle) > _A_BET_AHEAD

    def _size(self, heaps: Sequence[Sighting]) -> float:
        return sum(1 if heap.id in self._central else 0.5 for heap in heaps)

    def _bet(self, heap: Sighting) -> Bet | None:
        seat, homes = self._seat[heap.id], self._deal.homes
        source = None if heap.came_from is None else nearest_seat(heap.came_from, homes)
        if heap.id not in self._central:
            weight = costs.bet_in_front + costs.bet_seen_to_come * (source == seat)
            return Bet(seat, heap.since, weight if source in (None, seat) else costs.bet_from_elsewhere)
        is_thrown = source and self._deal.deck is not None and source != self._deal.dealer
        return Bet(source, heap.since, costs.bet_splashed) if source and is_thrown else None

    def _takers(self, heaps: Sequence[Sighting]) -> dict[int, float]:
        """The cost of one reach's heaps having gone to each seat, by the way the hand went and by where chips came."""
        homes, time, deck = self._deal.homes, min(heap.until for heap in heaps), self._deal.deck
        trails = [h for h in heaps if h.drawn_to is not None and abs(h.drawn_to - h.at) > _A_TRAIL]
        gains = dict.fromkeys([*homes, STRANGER], 0.0)
        for new in (new for new in self._new if time < new.since <= time + _LANDS and new.id not in self._central):
            seat = self._seat[new.id]
            gains[seat if abs(new.at - homes[seat]) < REACH + TOUCHING else STRANGER] += 0.3 + share(new.lain, AT_ONCE)

        def off(at: complex) -> float:
            return sum(
                min(1.5, ln(1 + off_the_trail(at, heap.at, heap.drawn_to or 0) / _A_TRAIL)) for heap in trails
            ) / (len(trails) or 1)

        ways, most = {seat: off(at) for seat, at in homes.items()}, max(gains.values())
        along = min(ways, key=ways.__getitem__) if trails else None
        is_pushed = along is not None and (deck is None or off(deck) < ways[along] + 0.3)

        def cost(seat: int) -> float:
            gained, is_along = share(gains[seat], 1.3), seat == along
            total = costs.gained_less * (1 - gains[seat] / most if most else 0) - costs.gained * gained
            total += (costs.off_the_dealers_trail if is_pushed else costs.off_the_trail) * (
                ways[seat] - min(ways.values())
            )
            total -= (costs.along_the_dealers_trail if is_pushed else costs.along_the_trail) * is_along
            total -= costs.not_the_buttons_trail * (is_along and deck is None and seat != self._deal.last_served)
            return total - costs.gained_along_the_trail * gained * is_along

        takers = {seat: cost(seat) for seat in homes}
        unknown = costs.gained_by_a_neighbour * share(most - gains[STRANGER], 1.3)
        unknown += costs.trail_to_a_seat * (bool(trails) and min(ways.values()) < 0.5)
        unknown -= costs.gained * share(gains[STRANGER], 1.3)
        return takers | {STRANGER: unknown}

    def _payout(self, reaches: Sequence[Sequence[Sighting]]) -> Payout:
        taken = [heap for reach in reaches for heap in reach]
        time, last, now = min(h.until for h in taken), max(h.until for h in taken), self._log.now
        stayed = [h for h in self._heaps if h.since < time and h.until > last and h not in taken]
        later = [h for h in self._heaps if h.since > last + _LANDS]
        gathered = any(h.id in self._central and time < h.since <= last + _LANDS for h in self._heaps)
        in_the_pot = any(heap.id in self._central for heap in taken)
        emptied, is_last = self._size(taken) / (self._size(taken) + self._size(stayed)), not (later or gathered)
        is_last &= now - last > LONGEST
        cost = costs.payout - costs.table_emptied * emptied - costs.whole_pot_taken * emptied * (in_the_pot and is_last)
        cost += costs.pot_stayed * share(sum(heap.id in self._central for heap in stayed), 2)
        cost += costs.only_gathered * gathered + costs.chips_afterwards * share(self._size(later), 2)
        cost += costs.bets_alone * (bool(self._board) and not in_the_pot) - costs.pot_taken * in_the_pot
        inward = [
            h.drawn_to is not None and abs(h.drawn_to - self._log.middle) < abs(h.at - self._log.middle) for h in taken
        ]
        cost += costs.street_afterwards * any(street > time for street in self._streets)
        cost += costs.drawn_inward * sum(inward) / len(taken) + costs.one_bet_taken * (self._size(taken) < 1)
        before = sum(h.since < time for h in self._heaps)
        cost += costs.no_bets_before * (1 - share(before - 1, 3))
        lain = max((h.lain for h in taken if h.id in self._central and (h.drawn_to or h.left)), default=0)
        cost -= costs.pot_had_lain * share(lain, 2 * _SHARED_OUT) * (1 - share(before - 1, 3))
        cost += costs.only_hidden * all(heap.left is None for heap in taken)
        cost += costs.just_taken * (1 - share(now - last - LONGEST, _SHARED_OUT))
        cost += costs.swept_with_the_cards * (time > self._deal.gathered - AT_ONCE / 2)
        each = [(self._takers(reach), self._size(reach) / self._size(taken)) for reach in reaches]
        takers = {s: min(own[s] + costs.small_share * (1 - part) for own, part in each) for s in each[0][0]}
        return Payout(time, {seat: cost + more for seat, more in takers.items()})

    def payouts(self) -> list[Payout]:
        """One for each reach that took chips away, with the reaches that follow it closely."""
        now, latest = self._log.now, self._deal.gathered + _SHARED_OUT
        gone = (h for h in self._heaps if h.until < latest and (h.left is not None or now - h.until > 2 * LONGEST))
        reaches: list[list[Sighting]] = []
        for heap in sorted(gone, key=lambda heap: heap.until):
            if not reaches or heap.until > reaches[-1][0].until + _ONE_REACH:
                reaches.append([])
            reaches[-1].append(heap)
        runs = (
            [r for r in reaches[n:] if r[0].until < first[0].until + _SHARED_OUT] for n, first in enumerate(reaches)
        )
        return sorted(map(self._payout, runs), key=lambda payout: payout.cost)

    def chips(self) -> Chips:
        now, payouts = self._log.now, [payout for payout in self.payouts()[:2] if payout.cost < 2 * MARGIN]
        lying = [heap for heap in self._heaps if heap.left is None and now - heap.until <= 2 * LONGEST]
        hidden = any(0 < now - heap.until <= LONGEST + _ONE_REACH for heap in lying)
        bets = tuple(filter(None, map(self._bet, self._heaps)))
        return Chips(
            bets,
            tuple(payouts),
            share(self._size(self._heaps), 2),
            share(self._size(lying), 1),
            hidden,
            max((h.since for h in self._heaps if h.id in self._central), default=-inf),
            any(heap.id in self._central for heap in lying),
        )
