"""Groups the stacks that came to lie on the table into arrivals, and weighs whether each was a bet, and whose."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import inf
from math import log as ln
from operator import attrgetter

import numpy as np

from feltwatch_referee.following.betting.amounts import Reading, read_amounts
from feltwatch_referee.following.measures import HAND_SPAN, MOMENT, REACH, ramp
from feltwatch_referee.following.piles import pucks, resting_backs
from feltwatch_referee.following.play import Play
from feltwatch_vision.sightings import StackSighting

_BESIDE = 1.15  # card widths between the feet of stacks that belong together: a chip is 0.62 across
_SAME_PLACE = 0.35  # card widths within which one stack took another's place
_UNMOVED = 0.06  # likewise, within which it is the same one, found again after a hand had lain on it
_ONE_MOVE = (1.0, 3.0)  # seconds in which a bet comes into sight: whatever else happens, and if nothing does
_CARRIED = 2.5  # seconds from picking chips up to their being seen somewhere else
_BLINDS_OUT = 20.0  # seconds before the deal, from which chips may be its blinds
_TRUSTED = 0.7  # the confidence under which a stack is more often a sleeve or a pattern
_FEWEST_OWN = 6  # chips that lie together at the deal, for them to be a player's own and not a blind
_ON_THE_CARDS = 0.65  # card widths from the middle of a hand, within which a chip guards it
_BET_AHEAD = 1.2  # card widths from a player's cards to where they usually bet
_SCATTER = 1.3  # card widths: the standard deviation of a bet about that place
_ANOTHERS = 7.0  # the most that a seat costs for being far from a bet
_SPLASHED = 2.0  # the cost of a bet being thrown straight into the pot
_MOST_ARRIVALS = 100  # in a hand, which is twice what ten players make
_NO_BET = 1.0  # the cost of leaving chips unexplained, up to which they are not tried as a bet
_PLAINLY_A_BET = 6.0  # the cost of leaving chips unexplained, from which they show that the betting was still going on
_TAKEN_BACK = 2.5  # the most that it costs to leave out chips that went before such a bet came; a real bet stays
_UNEXPLAINED = 9.0  # the cost of saying that chips which plainly came to lie before a player were no bet


@dataclass(frozen=True)
class Arrival:
    """Chips that came to one place together. It has the cost of their being each seat's bet, and of being nobody's."""

    street: int  # from 0, before the flop
    reading: Reading
    seats: tuple[tuple[int, float], ...]
    unexplained: float
    is_early: bool  # whether they came before the deal was over, as only a blind does


def _chips(stack: StackSighting) -> int:
    return stack.counts[0].chips


def _inward(positions: Mapping[int, complex], middle: complex) -> dict[int, complex]:
    """The way into the table from each seat: to the nearest point of the line along a long table's middle."""
    spokes = np.array([at - middle for at in positions.values()])
    axis = np.exp(0.5j * np.angle((spokes**2).sum()))
    length, width = np.abs((spokes / axis).real).max(), np.abs((spokes / axis).imag).max()
    reach = length - min(length, max(width, 0.55 * length))
    steps = np.clip((spokes / axis).real, -reach, reach) * axis - spokes
    return {seat: step / (abs(step) or 1) for seat, step in zip(positions, steps.tolist(), strict=True)}


@lru_cache(maxsize=256)  # a hand is followed many times, and few of its arrivals change
def _reading(
    new: tuple[StackSighting, ...],
    gone: tuple[tuple[StackSighting, float], ...],
    values: tuple[tuple[str, int], ...],
    rough: bool,
) -> Reading:
    return read_amounts(new, gone, dict(values), rough)


def _go_together(one: StackSighting, other: StackSighting) -> bool:
    """Chips that land in the same instant may be spread more widely."""
    return abs(one.at - other.at) < _BESIDE * (1.6 if abs(one.since - other.since) < MOMENT / 3 else 1)


def _was_taken_back(group: Sequence[StackSighting], later: Sequence[Sequence[StackSighting]]) -> bool:
    """Whether the stacks had gone before one of the `later` groups came, and none of those took their place."""
    gone_at = max(stack.until for stack in group)
    is_replaced = any(abs(new.at - stack.at) < _BESIDE for other in later for new in other for stack in group)
    return not is_replaced and any(other[0].since > gone_at + 1.5 * MOMENT for other in later)


def _timeless(stack: StackSighting) -> StackSighting:
    return StackSighting(0j, 0, 0, stack.counts, stack.confidence)


class ArrivalFinder:
    """Finds one hand's arrivals up to its `end`. Players' own chips are known by where they stood at the deal."""

    def __init__(self, play: Play, values: Mapping[str, int], end: float) -> None:
        log, deal = self._log, self._deal = play.log, play.deal
        self._values, self._streets, self._inward = values, play.board.streets, _inward(deal.positions, log.middle)
        first = min([*self._streets, log.now, *(pile.since for own in deal.backs.values() for pile in own)])
        self._start, self._dealt = (deal.start, deal.round_end + MOMENT) if deal.first_round else (first, first)
        self._backs, buttons = resting_backs(log), [puck for puck in pucks(log) if puck.lain > 10 * MOMENT]
        stacks = [
            s
            for s in log.stacks
            if all(abs(s.at - b.at) > _SAME_PLACE or s.until < b.since or b.until < s.since for b in buttons)
        ]
        self._own = self._own_chips(stacks := [stack for stack in stacks if stack.confidence >= _TRUSTED])
        self._loose = [stack for stack in stacks if self._from_own_chips(stack.at, stack.since) > 0.8 * _BESIDE]
        # A pot is still there once a later street has been dealt, and a bet usually is not.
        self._left_lying = [s for s in self._loose if any(s.since < at < s.until - MOMENT for at in self._streets)]
        self._new = [s for s in self._loose if self._start - _BLINDS_OUT < s.since < end and not s.unchanged]

    def _own_chips(self, stacks: Sequence[StackSighting]) -> list[tuple[complex, float]]:
        """Where there were too many chips for a blind as the cards were dealt, and until when that place is a player's.

        Winnings may still lie where bets go, but not for long.
        """
        there = [s for s in stacks if s.since < self._dealt and s.until > self._start - _BLINDS_OUT]
        there = [s for s in there if s.until > self._start or self._ahead(s.at) < 0]

        def is_among_many(stack: StackSighting) -> bool:
            time = (stack.since + min(stack.until, self._dealt)) / 2
            beside = (s for s in there if s.since <= time <= s.until and abs(s.at - stack.at) < _BESIDE)
            return sum(map(_chips, beside)) >= _FEWEST_OWN

        places = {
            complex(round(3 * s.at.real), round(3 * s.at.imag)): s for s in sorted(there, key=attrgetter("until"))
        }
        own = filter(is_among_many, places.values())
        return [(s.at, s.until + _CARRIED if self._ahead(s.at) > _BET_AHEAD / 2 else inf) for s in own]

    def _from_own_chips(self, at: complex, time: float) -> float:
        return min((abs(at - own) for own, until in self._own if time < until), default=inf)

    def _nearest(self, at: complex) -> int:
        return min(self._deal.positions, key=lambda seat: abs(at - self._deal.positions[seat]))

    def _ahead(self, at: complex) -> float:
        """How much farther into the table a place is than the nearest player's cards."""
        seat = self._nearest(at)
        return ((at - self._deal.positions[seat]) / self._inward[seat]).real if self._inward[seat] else 0

    def _groups(self) -> list[list[StackSighting]]:
        groups: list[list[StackSighting]] = []
        for stack in sorted(self._new, key=lambda stack: stack.since):
            recent = (g for g in reversed(groups) if stack.since - g[0].since <= _ONE_MOVE[g is groups[-1]])
            joined = [g for g in recent if any(_go_together(stack, other) for other in g)]
            for group in joined[:-1]:  # it bridges them
                joined[-1] += group
                groups.remove(group)
            joined[-1].append(stack) if joined else groups.append([stack])
        return sorted(groups, key=lambda group: min(stack.since for stack in group))

    def _seat_costs(self, at: complex, source: complex | None, in_the_pot: float) -> dict[int, float]:
        positions = self._deal.positions
        squares = {seat: abs(at - place - _BET_AHEAD * self._inward[seat]) ** 2 for seat, place in positions.items()}
        away = {seat: abs(source - place) if source else 0 for seat, place in positions.items()}

        def cost_for(seat: int) -> float:
            by_place = min(_ANOTHERS, (squares[seat] - min(squares.values())) / (2 * _SCATTER**2))
            by_arm = ramp(away[seat] - min(away.values()) - 1, HAND_SPAN)
            return (1 - in_the_pot) * (by_place + 0.5 * by_arm) + in_the_pot * (_SPLASHED + 2 * by_arm)

        return {seat: round(2 * cost_for(seat)) / 2 for seat in positions}

    def _arrival(self, group: list[StackSighting]) -> Arrival:
        time, now = min(stack.since for stack in group), self._log.now
        new = [s for s in group if not any(o.since > s.until and abs(o.at - s.at) < _SAME_PLACE for o in group)]
        at = sum(stack.at for stack in new) / len(new)
        street_began = max([self._start - _BLINDS_OUT, *(street for street in self._streets if street < time)])
        lately = (s for s in self._loose if s.since < time and s.until > min(street_began, time - _CARRIED))
        earlier = [(stack, min(abs(stack.at - other.at) for other in new)) for stack in lately]
        earlier = [(s, gap) for s, gap in earlier if s.until > (street_began if gap < _UNMOVED else time - _CARRIED)]
        left = [(stack, gap) for stack, gap in earlier if stack.until < min(now, time + MOMENT / 8)]
        is_the_pot = any(s.until > time - _CARRIED and abs(s.at - at) < _BESIDE for s in self._left_lying)
        away = abs(at - self._deal.positions[self._nearest(at)])
        in_the_pot = ramp(away - (HAND_SPAN - 0.6 if is_the_pot else REACH - 1), 1.2)
        moved = ((s, 0.9 if gap < _SAME_PLACE else 0.6) for s, gap in left if gap < _BESIDE)
        gone = tuple((_timeless(stack), chance * (1 - 0.6 * round(in_the_pot))) for stack, chance in moved)
        reading = _reading(tuple(map(_timeless, new)), gone, tuple(self._values.items()), in_the_pot > 0.5)
        gathered = {self._nearest(s.at) for s, gap in left if gap >= _BESIDE and s.until > s.since + MOMENT / 4}
        is_a_guard = any(abs(p.at - at) < _ON_THE_CARDS and p.since < time < p.until + _CARRIED for p in self._backs)
        seen_for = max(stack.until - stack.since for stack in new)
        unexplained = min(
            -ln(reading.chance_of_nothing + 1e-4) + 1,
            _UNEXPLAINED * (0.3 + 0.7 * ramp(seen_for, 0.4 * MOMENT)),
            _UNEXPLAINED * (0.15 + 0.85 * ramp(self._ahead(at) + 0.6, 0.9)),
            _UNEXPLAINED * (0.3 + 0.7 * ramp(self._from_own_chips(at, time) - 0.8 * _BESIDE, 0.6)),
            _UNEXPLAINED * (1 - 0.3 * max(in_the_pot, is_the_pot)),
            0.7 if gathered and (is_the_pot or in_the_pot > 0) else 6 / len(gathered) if gathered else inf,
            1.5 if is_a_guard else inf,
            2 if time < self._start and max(stack.until for stack in new) < self._dealt else inf,
        )
        # Whatever else they are, it must account for the very count, which is the less likely the more chips there are.
        unexplained += ramp(unexplained - 2, 3) * (ln(sum(map(_chips, new))) / 2 - ln(reading.amounts[0][1] + 0.01))
        source = next((stack.came_from for stack in group if stack.came_from), None)
        seats = tuple(self._seat_costs(at, source, in_the_pot).items())
        return Arrival(
            bisect_right(self._streets, time), reading, seats, round(2 * unexplained) / 2, time < self._dealt
        )

    def arrivals(self) -> tuple[Arrival, ...]:
        """Those that may be bets, in order. Of very many, the least like bets are left out."""
        groups, found = [(group, self._arrival(group)) for group in self._groups()], []
        for number, (group, arrival) in enumerate(groups):
            later = [
                g for g, a in groups[number + 1 :] if a.street == arrival.street and a.unexplained >= _PLAINLY_A_BET
            ]
            if not arrival.reading.rough and _was_taken_back(group, later):
                arrival = replace(arrival, unexplained=min(arrival.unexplained, _TAKEN_BACK))
            if arrival.reading.likeliest:
                found.append(arrival)
        least = max([_NO_BET, *sorted((each.unexplained for each in found), reverse=True)[_MOST_ARRIVALS:]])
        return tuple(each for each in found if each.unexplained > least)
