"""Gives the camera's account of a hand's betting: the likeliest line, and which of its bets are sure."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import exp
from typing import NamedTuple

from feltwatch_engine.chips.betting import Move
from feltwatch_engine.chips.stakes import structure_for
from feltwatch_engine.games import PRE_FLOP, STREETS
from feltwatch_engine.hand.blinds import posts_of
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.hand.values import SeenBet
from feltwatch_referee.following.betting.arrivals import Arrival
from feltwatch_referee.following.betting.evidence import RULED_OUT, Evidence
from feltwatch_referee.following.betting.search import LOOK_AHEAD, BetSearch, Line, Terms

_SURE = 0.99  # the probability of an amount, among the lines that were kept
_TROUBLING = 4.5  # the cost of an arrival that was no bet, from which nothing on its street is sure
_Folds = tuple[tuple[float, ...], ...]


class _Stage(NamedTuple):
    """How far the betting has come, as in the evidence."""

    street: int
    is_over: bool
    is_all_in: bool


@lru_cache(maxsize=256)  # a hand is followed many times, and little changes but its last arrivals
def _lines(terms: Terms, folds: _Folds, stage: _Stage, arrivals: tuple[Arrival, ...], explained: int) -> list[Line]:
    """The best lines once so many of the arrivals are explained. Any others are the few that follow on that street."""
    search = BetSearch(terms, folds, stage.street, stage.is_all_in)
    if stage.is_over:
        return search.finished(_lines(terms, folds, stage._replace(is_over=False), arrivals, explained))
    if explained and arrivals[explained - 1].street == stage.street:
        before = _lines(terms, folds, stage, arrivals[: explained - 1 + LOOK_AHEAD], explained - 1)
        return search.after(before, arrivals[explained - 1 :])
    if stage.street == 0:
        return [BetSearch.start(terms)]
    # What happened later matters to an earlier street only by the least that it costs to stay for it.
    until_now = tuple((*costs[: stage.street], min(costs[stage.street :])) for costs in folds)
    return _lines(terms, until_now, _Stage(stage.street - 1, True, False), arrivals[:explained], explained)


def _amounts(moves: Sequence[Move]) -> list[tuple[object, ...]]:
    """What each move comes to. Lines that differ only in who bet and who called move the same chips."""
    return [(move.street, move.player, move.action == "fold", move.total) for move in moves]


def _account(terms: Terms, lines: Sequence[Line], last_street: int) -> tuple[SeenBet, ...]:
    best, chances = lines[0], Counter[object]()
    weights = [exp(best.cost - line.cost) for line in lines]
    for line, weight in zip(lines, weights, strict=True):
        chances.update(dict.fromkeys(_amounts(line.betting.moves), weight / sum(weights)))
    troubled = {STREETS[street] for street, cost in best.unexplained if cost >= _TROUBLING}
    troubled |= {STREETS[street] for street in best.disputed}
    moves = [move for move in best.betting.moves if move.street <= last_street]
    # One count alone is never sure, but two that agree can be.
    witnesses = Counter((moves[n].street, moves[n].total) for n in best.seen if n < len(moves))
    paid_more = {move.player for move in moves if move.street == PRE_FLOP and move.action in ("call", "raise")}

    def is_sure(move: Move, key: object) -> bool:
        is_counted = move.action not in ("bet", "raise") or witnesses[move.street, move.total] > 1
        return chances[key] >= _SURE and move.street not in troubled and is_counted

    blinds = sorted((blind, player) for player, blind in enumerate(best.betting.posted) if blind)
    posts = [
        SeenBet(PRE_FLOP, terms.seats[player], "post", blind, player in best.posted or player in paid_more)
        for blind, player in blinds
    ]
    return (
        *posts,
        *(
            SeenBet(move.street, terms.seats[move.player], move.action, move.total, is_sure(move, key), move.all_in)
            for move, key in zip(moves, _amounts(moves), strict=True)
        ),
    )


def likeliest_bets(
    hand: Hand, evidence: Evidence, values: Mapping[str, int], stacks: Mapping[int, int]
) -> tuple[SeenBet, ...]:
    """`values` are the chips', by colour, and `stacks` are what the seats are thought to have begun the hand with."""
    seats, costs = tuple(seat.number for seat in hand.clockwise() if seat.dealt_in), dict(evidence.folds)
    if len(seats) < 2 or not hand.game.limits:
        return ()
    structure = structure_for(hand.stakes, posts_of(hand), hand.bet_as or hand.game, seats)
    known, chips = tuple(stacks.get(seat, 0) for seat in seats), tuple(sorted({*values.values()}))
    terms = Terms(structure, seats, known, chips, hand.stakes.limit is not None)
    unknown = (*[1.0] * (evidence.street + 1), *[RULED_OUT] * (len(STREETS) - evidence.street - 1), 0.0)
    folds = tuple(costs.get(seat, unknown) for seat in seats)
    stage = _Stage(evidence.street, evidence.is_over, evidence.is_all_in)
    lines = _lines(terms, folds, stage, evidence.arrivals, len(evidence.arrivals))
    return _account(terms, lines, STREETS[evidence.street])
