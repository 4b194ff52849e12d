"""Searches for the lines that best explain the evidence, one arrival at a time. A line is a legal sequence of bets."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from heapq import heapify, heappop, heappush
from itertools import count
from math import exp, inf
from math import log as ln
from operator import itemgetter
from typing import NamedTuple

from feltwatch_engine.chips.betting import BetAction, Betting, Structure
from feltwatch_engine.games import PRE_FLOP, STREETS
from feltwatch_referee.following.betting.amounts import size_cost
from feltwatch_referee.following.betting.arrivals import Arrival

_PLENTY = 10**15  # the stack of a player who has not gone all in
_MARGIN = 7.5  # the cost over the best, from which a line is dropped
_WIDTH = 14  # lines that are kept after each arrival
_MOST_STEPS = 90  # turns that are tried between two arrivals
LOOK_AHEAD = 3  # later arrivals whose amounts are tried for a raise, since they may be its calls
_FORESIGHT = 4.0  # the most that they count against a line, since they may be raises
_CHECK, _CALL, _RAISE = 0.3, 0.5, 0.8  # the costs of choosing each
_NEEDLESS_FOLD = 3.0  # where a check was free
_UNSEEN_CALL, _UNSEEN_RAISE = 3.2, 3.8  # chips that were never counted, as when the dealer takes them at once
_SEEN_LATE = 0.5  # how much of that is given back if they come into sight out of turn
_BIG_CHIP = 3.5  # a call with one chip that is worth more, to be changed from the pot
_TOO_SMALL = 4.0  # a raise that the rules do not allow, as happens at home
_OVER_THE_LIMIT = (0.7, 3.0)  # likewise: if the limit is only the game's usual one, and if the host chose it
_OVER_THE_STACK = 2.5  # which is only an estimate
_ALL_IN = (0.02, 0.5)  # the share of raises that are all in: in any hand, and in one whose cards were turned up early
_UNEXPECTED_ALL_IN = (6.0, 1.5)  # the cost, in each of those, of an all-in by a stack that was not thought so short


@dataclass(frozen=True)
class Terms:
    """What a hand's betting is held to. `seats` are in the order that the betting numbers them, as are `stacks`.

    `chips` are the values from the smallest. A stack of 0 is not known.
    """

    structure: Structure
    seats: tuple[int, ...]
    stacks: tuple[int, ...]
    chips: tuple[int, ...]
    limit_was_chosen: bool


class Line(NamedTuple):
    """One way that the betting may have gone so far. `seen` numbers the moves whose chips were counted."""

    cost: float
    betting: Betting
    posted: frozenset[int] = frozenset()  # the players whose blinds were counted
    seen: frozenset[int] = frozenset()
    unexplained: tuple[tuple[int, float], ...] = ()  # the street and cost of each arrival that is no bet
    disputed: frozenset[int] = frozenset()  # the streets on which chips were counted otherwise than the line has them


class _Step(NamedTuple):
    """A line that is only worked out if it proves cheap enough."""

    cost: float
    before: Line
    action: BetAction | None = None
    total: int = 0
    all_in: bool = False
    is_seen: bool = False
    read: int = 0  # the likeliest amount of the chips that were seen


class BetSearch:
    """The search of one street. `folds` are each player's costs, as in the evidence."""

    def __init__(self, terms: Terms, folds: Sequence[tuple[float, ...]], street: int, is_all_in: bool) -> None:
        self._terms, self._street, self._is_all_in = terms, street, is_all_in
        self._fold = [own[street] - min(own[street:]) for own in folds]
        self._stay = [min(own[street + 1 :]) - min(own[street:]) for own in folds]

    @staticmethod
    def start(terms: Terms) -> Line:
        return Line(0, Betting(terms.structure, list(map(str, terms.seats)), [_PLENTY] * len(terms.seats)))

    def _actor(self, betting: Betting) -> int | None:
        return betting.actor if betting.street == STREETS[self._street] else None

    def _seat_cost(self, arrival: Arrival, player: int) -> float:
        """The cost of the arrival being that player's chips."""
        return dict(arrival.seats).get(self._terms.seats[player], _MARGIN)

    def _taken(self, step: _Step) -> Line:
        before, player = step.before, step.before.betting.actor
        if step.action is None or player is None:
            return before._replace(cost=step.cost)
        betting = before.betting.copy()
        if step.all_in:
            betting.stacks[player] = step.total - betting.bets[player]
        betting.act(player, step.action, step.total, any_raise=True)
        seen = before.seen | {len(betting.moves) - 1} if step.is_seen else before.seen
        is_disputed = step.is_seen and step.read != betting.moves[-1].total - before.betting.bets[player]
        disputed = before.disputed | {self._street} if is_disputed else before.disputed
        return before._replace(cost=step.cost, betting=betting, seen=seen, disputed=disputed)

    def _everything(self, betting: Betting, player: int) -> float:
        """The total that would put the player all in, going by their estimated stack."""
        spent = _PLENTY - betting.stacks[player] - betting.bets[player]
        return stack - spent if (stack := self._terms.stacks[player]) > spent else inf

    def _raises(self, line: Line, player: int, totals: Collection[int]) -> Iterator[tuple[float, int, bool]]:
        """The cost of raising to each of the totals that is a raise, and whether it would be all in."""
        betting, everything = line.betting, self._everything(line.betting, player)
        if not totals or (options := betting.options()).barred:
            return
        for total in (total for total in totals if total > betting.to_match):
            cost = size_cost(total, betting.to_match, betting.pot + options.call, self._terms.chips)
            cost += _OVER_THE_STACK * (total > everything) + _TOO_SMALL * (total < options.least)
            cost += _OVER_THE_LIMIT[self._terms.limit_was_chosen] * (total > options.most)
            if options.least == total == options.most:
                cost = min(cost, 2 * _OVER_THE_LIMIT[False] * (not self._terms.limit_was_chosen))
            if total == everything:
                cost = -ln(exp(-cost) + _ALL_IN[self._is_all_in])
            yield _RAISE + cost, total, total == everything
            if self._is_all_in and total != everything:
                yield _RAISE + cost + _UNEXPECTED_ALL_IN[True], total, True

    def _call(self, line: Line, player: int, cost: float, is_seen: bool) -> Iterator[_Step]:
        """A call in full, and one for less if the player's stack is thought too short."""
        betting, everything = line.betting, self._everything(line.betting, player)
        yield _Step(cost + _OVER_THE_STACK * (betting.to_match > everything), line, "call", is_seen=is_seen)
        if betting.bets[player] < everything <= betting.to_match and not is_seen:
            yield _Step(cost, line, "call", int(everything), all_in=True)

    def _unseen(self, line: Line, player: int, totals: Collection[int]) -> Iterator[_Step]:
        """What the player may have done with no chips being counted."""
        cost, owes = line.cost, line.betting.bets[player] < line.betting.to_match
        yield _Step(cost + self._fold[player] + _NEEDLESS_FOLD * (not owes), line, "fold")
        if owes:
            yield from self._call(line, player, cost + _CALL + _UNSEEN_CALL, is_seen=False)
        else:
            yield _Step(cost + _CHECK, line, "check")
        for more, total, all_in in self._raises(line, player, totals):
            yield _Step(cost + more + _UNSEEN_RAISE, line, "raise", total, all_in)

    def _as_a_bet(
        self, line: Line, player: int, arrival: Arrival, later: Collection[int], limit: float
    ) -> Iterator[_Step]:
        """The arrival as the player's call or raise. `later` are amounts that others may have put in to call it."""
        betting, reading = line.betting, arrival.reading
        cost = line.cost + self._seat_cost(arrival, player) + 2 * arrival.is_early
        if cost > limit:
            return
        out, everything = betting.bets[player], self._everything(betting, player)
        has_only_posted = betting.street == PRE_FLOP and out == betting.posted[player]
        uncounted = out if has_only_posted and player not in line.posted else 0  # its blind may be among them

        def misfit(total: int) -> float:
            return min(reading.cost_of(total - out), reading.cost_of(total - out + uncounted) + 0.7)

        if owed := betting.options().call:
            big_chips = (reading.cost_of(chip) + _BIG_CHIP for chip in self._terms.chips if chip > owed)
            yield from self._call(line, player, cost + _CALL + min([misfit(out + owed), *big_chips]), is_seen=True)
        totals = {*(each + amount for amount in reading.likeliest for each in {out, out - uncounted})}
        totals |= {amount + each for amount in later for each in {*betting.bets}}
        totals |= {betting.options().least} if betting.structure.limit == "fixed" else set()
        totals |= {int(everything)} if everything < inf else set()
        totals = {total for total in totals if cost + _RAISE + misfit(total) < limit}
        for more, total, all_in in self._raises(line, player, totals):
            yield _Step(cost + more + misfit(total), line, "raise", total, all_in, True)
        for total in (total for total in totals if out < total <= min(everything, betting.to_match)):
            if total == everything or (total < betting.to_match and total - out in reading.likeliest[:1]):
                short = _CALL + _UNEXPECTED_ALL_IN[self._is_all_in] * (total != everything)
                yield _Step(cost + short + misfit(total), line, "call", total, True, True)

    def _as_no_action(self, line: Line, arrival: Arrival) -> Iterator[_Step]:
        """The arrival as a blind, which may be posted late, or as something that is no bet at all."""
        noted = (*line.unexplained, (self._street, arrival.unexplained))
        yield _Step(line.cost + arrival.unexplained, line._replace(unexplained=noted))
        for player, blind in enumerate(line.betting.posted if self._street == 0 else ()):
            if blind and player not in line.posted and all(move.player != player for move in line.betting.moves):
                cost = self._seat_cost(arrival, player) + arrival.reading.cost_of(blind)
                posted = line._replace(posted=line.posted | {player})
                yield _Step(line.cost + min(cost, 3 + cost / 3) + 1.5 * (not arrival.is_early), posted)

    def _as_seen_late(self, line: Line, arrival: Arrival) -> Iterator[_Step]:
        """The arrival as a call or a raise that was taken to be unseen, since its player's hand lay on it."""
        betting = line.betting
        out = {player: blind * (self._street == 0) for player, blind in enumerate(betting.posted)}
        for number, move in enumerate(betting.moves):
            if move.street == STREETS[self._street] and (added := move.total - out[move.player]) > 0:
                out[move.player] = move.total
                if number not in line.seen:
                    cost = self._seat_cost(arrival, move.player) + arrival.reading.cost_of(added)
                    yield _Step(line.cost + cost - _SEEN_LATE, line._replace(seen=line.seen | {number}))

    def _best(self, steps: Iterable[_Step], following: Sequence[Arrival] = ()) -> list[Line]:
        """Lines are ranked partly by how well the `following` arrivals would call, or a miscount crowds them out."""

        @cache
        def foresight(to_match: int, already_out: frozenset[int]) -> float:
            calls = (min(each.reading.cost_of(to_match - out) for out in already_out) for each in following)
            return sum(min(cost, _FORESIGHT) for cost in calls) / (len(following) or 1)

        def rank(step: _Step) -> float:
            betting = step.before.betting
            return step.cost + foresight(
                step.total if step.action == "raise" else betting.to_match, frozenset(betting.bets)
            )

        kept: dict[object, Line] = {}
        ranked = sorted(((rank(step), step) for step in steps), key=itemgetter(0))
        for cost, step in ranked:
            if len(kept) == _WIDTH or cost > ranked[0][0] + _MARGIN:
                break
            line = self._taken(step)
            kept.setdefault((*line.betting.moves, line.posted), line)
        return sorted(kept.values(), key=itemgetter(0))

    def _turns(self, lines: Sequence[Line], found: list[_Step], amounts: Sequence[int]) -> Iterator[tuple[Line, float]]:
        """Each line, carried on by actions that were not seen, cheapest first and while one may yet be `found`.

        It comes with the most that is worth paying. An unseen raise is to a total that one of the `amounts` would call.
        """
        order = count()
        waiting = [(line.cost, next(order), _Step(line.cost, line)) for line in lines]
        heapify(waiting)
        least, counted = inf, 0
        for tried in count():
            least, counted = min([least, *(step.cost for step in found[counted:])]), len(found)
            if not waiting or waiting[0][0] > least + _MARGIN or (tried > _MOST_STEPS and found):
                return
            yield (line := self._taken(heappop(waiting)[2])), least + _MARGIN
            if (player := self._actor(betting := line.betting)) is not None:
                totals = {amount + betting.bets[other] for amount in amounts for other in betting.with_chips}
                may_raise = line.cost + _UNSEEN_RAISE + 2 * _RAISE < least + _MARGIN
                for step in self._unseen(line, player, totals if may_raise else ()):
                    heappush(waiting, (step.cost, next(order), step))

    def after(self, lines: Sequence[Line], arrivals: Sequence[Arrival]) -> list[Line]:
        """The best lines once the first of the arrivals is explained. The rest are the next few."""
        arrival, *rest = arrivals
        found = [step for line in lines for step in self._as_no_action(line, arrival)]
        found += (step for line in lines for step in self._as_seen_late(line, arrival))
        following = [each for each in rest if each.unexplained > _FORESIGHT]
        amounts = {amount for each in following for amount in each.reading.likeliest[:2]}
        for line, limit in self._turns(lines, found, arrival.reading.likeliest[:2]):
            if (player := self._actor(line.betting)) is not None:
                steps = self._as_a_bet(line, player, arrival, amounts, limit)
                found += (_Step(*step[:-1], arrival.reading.likeliest[0]) for step in steps)
        return self._best(found, following)

    def finished(self, lines: Sequence[Line]) -> list[Line]:
        """The best lines once this street's betting is over."""
        found: list[_Step] = []
        for line, _ in self._turns(lines, found, ()):
            if self._actor(betting := line.betting) is None:
                found.append(_Step(line.cost + sum(self._stay[player] for player in betting.live), line))
        return self._best(found)
