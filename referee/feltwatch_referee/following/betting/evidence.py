"""Gathers what the likeliest hypothesis and the stacks say about a hand's betting."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import inf

from feltwatch_engine.games import STREETS
from feltwatch_referee.following.betting.arrivals import Arrival, ArrivalFinder
from feltwatch_referee.following.hypothesis import Hypothesis
from feltwatch_referee.following.measures import MOMENT

RULED_OUT = 15.0  # the cost of what the cards leave no room for, such as a fold by a player who then shows
_UNSEEN_FOLD = 2.0  # the cost of a fold by a seat that is taken to be live, before its later bets and backs are counted
_MUCKED = 2.0  # of a hand that was thrown in on the river having called first, where none was seen to be shown
_STEPS = (0, 0.5, 2, 5, 9, RULED_OUT)
_STILL_THERE = 1.0  # the most that those count for, since the bets among them are weighed again here
_MISTIMED_FOLD = (2.0, 5.0)  # of a fold on another street than the hypothesis has: if it was guessed, and clearly seen


@dataclass(frozen=True)
class Evidence:
    """`folds` has the costs, for each seat, of its having folded on each street, and lastly of its not having.

    `street` is the last that has been reached, from 0. The betting `is_over` at a showdown, or once all have folded.
    """

    arrivals: tuple[Arrival, ...]
    folds: tuple[tuple[int, tuple[float, ...]], ...]
    street: int
    is_over: bool
    is_all_in: bool  # whether hands were turned up with cards still to come


def _in_steps(cost: float) -> float:
    """Costs creep with time, and the search is run again whenever one changes."""
    return min(_STEPS, key=lambda step: abs(step - cost))


def _fold_costs(chosen: Hypothesis, seat: int, street: int, shown_at: float, is_decided: bool) -> tuple[float, ...]:
    play, outcome, never = chosen.play, chosen.outcomes[seat][0], len(STREETS)
    if outcome.state == "tabled" or (is_decided and seat in chosen.winners) or seat in play.constraints.live:
        return (RULED_OUT,) * never + (0,)
    ends = [*play.board.streets[:street], min(play.log.now, play.last_action)]
    if_gone = [min(_STILL_THERE, max(0, float(play.seats[seat].gone_cost(end)))) for end in ends]
    if outcome.state != "folded" or outcome.time > shown_at:  # to muck at a showdown is no fold
        costs, stayed = [_UNSEEN_FOLD + cost for cost in if_gone], 0.0
    else:
        own, weight = (
            min(street, bisect_right(play.board.streets, outcome.time)),
            _MISTIMED_FOLD[outcome.was_clearly_seen],
        )
        costs = [weight * (n != own) + max(0, cost - if_gone[own]) for n, cost in enumerate(if_gone)]
        stayed = RULED_OUT if is_decided and chosen.uncontested else weight
        if own == street and (shown_at < inf or street == never - 1):  # it may have called, and mucked on losing
            stayed = min(stayed, 0.5 if shown_at < inf else _MUCKED)
    return tuple(map(_in_steps, (*costs, *[RULED_OUT] * (never - len(costs)), stayed)))


def betting_evidence(chosen: Hypothesis, values: Mapping[str, int], is_decided: bool, is_swept: bool) -> Evidence:
    play = chosen.play
    turned_up: Sequence[float] = sorted(hand.all_up for hand in chosen.tabled.values())  # one may have been dealt up
    shown_at = turned_up[0] if len(turned_up) > 1 else inf
    won_at = chosen.won_at + MOMENT if is_decided and chosen.uncontested else inf
    street = bisect_right(play.board.streets, min(shown_at, won_at - MOMENT))
    arrivals = ArrivalFinder(play, values, min(play.last_action, shown_at + MOMENT, won_at)).arrivals()
    folds = tuple((seat, _fold_costs(chosen, seat, street, shown_at, is_decided)) for seat in chosen.outcomes)
    is_over, is_all_in = is_swept or min(shown_at, won_at) < inf, shown_at < inf and street < len(STREETS) - 1
    return Evidence(tuple(each for each in arrivals if each.street <= street), folds, street, is_over, is_all_in)
