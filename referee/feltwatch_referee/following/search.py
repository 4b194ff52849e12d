"""Searches for the hypotheses that explain a hand's sightings, and turns their costs into probabilities."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from math import exp, inf
from operator import attrgetter
from typing import TypeVar

from feltwatch_referee.following.boards import Board, find_boards
from feltwatch_referee.following.card_assignment import assign_cards
from feltwatch_referee.following.chips import ChipFinder
from feltwatch_referee.following.constraints import Constraints
from feltwatch_referee.following.costs import LIKELY, MARGIN, SURE, costs
from feltwatch_referee.following.deal import Deal, find_deal, find_sweep
from feltwatch_referee.following.first_rounds import FirstRound
from feltwatch_referee.following.hypothesis import Hypothesis, total_cost
from feltwatch_referee.following.measures import MOMENT, ramp
from feltwatch_referee.following.play import Play
from feltwatch_referee.following.tabling import TablingSearch
from feltwatch_referee.following.tracks import Track
from feltwatch_vision.sightings import Sightings

_FACES_SLACK = 3.0  # the most cost by which the folds and the pot are expected to favour a worse account of the faces
MODEL_ERROR = "model error"  # the result that stands for every explanation that the search does not consider
_Start = tuple[Board, Deal]  # the first choices of a hypothesis
Key = TypeVar("Key", bound=Hashable)


def _boards(tracks: Sequence[Track], log: Sightings, constraints: Constraints) -> Iterator[Board]:
    """The candidates for the board. One that leaves out a street of the likeliest costs more."""
    likeliest, *others = find_boards(tracks, log, constraints)
    yield likeliest
    for board in others:
        ignored = [card.seconds_seen for card in likeliest.cards if card.name and card not in board.explained]
        weight = ramp(max(ignored), MOMENT) if ignored and board.explained <= likeliest.explained else 0
        yield replace(board, cost=board.cost + weight * costs.street_ignored / costs.faces) if weight else board


def _deals(board: Board, rounds: list[FirstRound], log: Sightings, constraints: Constraints) -> list[_Start]:
    """The board with its deal. A hand with no board is tried both as swept and as not swept, each at its cost."""
    deal = find_deal(log, rounds, board, constraints.game.dealt)
    if board.cards or deal.first_round is None or (sweep := find_sweep(deal, board, log)) is None:
        return [(board, deal)]
    cost, swept = sweep[0] - costs.swept_next_deal_bonus * constraints.next_deal_seen, replace(deal, swept_at=sweep[1])
    likelier, other = (swept, deal) if cost < 0 else (deal, swept)
    return [(board, likelier), (replace(board, cost=board.cost + max(cost, -cost) / costs.faces), other)]


def search(
    tracks: Sequence[Track], rounds: list[FirstRound], log: Sightings, constraints: Constraints, margin: float = MARGIN
) -> list[Hypothesis]:
    """The hypotheses whose costs are within `margin` of the best, which comes first.

    Choices about face-up cards are pruned against `faces_bound`. That leaves out what the best hypothesis pays for its
    seats' outcomes, since those would cost about as much whatever the face-up cards were.
    """
    found, best, faces_bound = list[Hypothesis](), inf, inf
    for candidate in _boards(tracks, log, constraints):
        is_close = costs.faces * candidate.cost < faces_bound + margin
        for board, deal in _deals(candidate, rounds, log, constraints) if is_close else ():
            limit = (faces_bound + margin) / costs.faces - board.cost
            if limit > 0 and (assignments := assign_cards(tracks, board, deal, log, constraints, limit)):
                play = Play(log, board, deal, ChipFinder(log, deal, board).chips(), constraints)
                tabling = TablingSearch(tracks, play, margin)
                for assignment in assignments:
                    for hypothesis in tabling.hypotheses(assignment, best, faces_bound):
                        found.append(hypothesis)
                        if hypothesis.cost < best:
                            best = hypothesis.cost
                            faces = best - (total_cost(hypothesis.outcomes) - play.least_seats_cost) + _FACES_SLACK
                            faces_bound = faces if board.cards else max(faces, best)
    return sorted((hypothesis for hypothesis in found if hypothesis.cost < best + margin), key=attrgetter("cost"))


def best_for_each(hypotheses: Iterable[Hypothesis], key: Callable[[Hypothesis], Key]) -> dict[Key, Hypothesis]:
    """The first hypothesis for each value of the key."""
    best: dict[Key, Hypothesis] = {}
    for hypothesis in hypotheses:
        best.setdefault(key(hypothesis), hypothesis)
    return best


def probabilities(answers: dict[Key, float]) -> dict[Key, float]:
    """The probabilities of answers that exclude one another, from their costs."""
    least = min(answers.values())
    weights = {answer: exp(least - cost) for answer, cost in answers.items()}
    return {answer: weight / sum(weights.values()) for answer, weight in weights.items()}


def result_costs(hypotheses: Sequence[Hypothesis]) -> dict[Hashable, float]:
    """The least cost of each result. If the best has a winner, `MODEL_ERROR` is one of the results."""
    best, play, by_result = hypotheses[0], hypotheses[0].play, best_for_each(hypotheses, attrgetter("result"))
    results: dict[Hashable, float] = {result: found.cost for result, found in by_result.items()}
    if best.winners:
        pot = play.chips.payouts[0].costs[best.uncontested] if play.chips.payouts and best.uncontested else 0
        # If the last two hands were thrown in together they may have chopped, and their order says nothing.
        lead = best.won_at - play.seats[best.uncontested].last_seen if best.uncontested and not best.tabled else 0
        deal_seen = 0 if 0 < lead < 2 * MOMENT else play.deal.fraction_seen
        error = costs.model_error + costs.error_despite_deal * deal_seen**2
        error += costs.error_despite_faces * bool(best.tabled) + costs.error_despite_payout * ramp(-float(pot), MARGIN)
        results[MODEL_ERROR] = best.cost + error
    return results


def is_misdeal(hypotheses: Sequence[Hypothesis], probability: float) -> bool:
    return probabilities(result_costs(hypotheses)).get("misdeal", 0) >= probability


def is_decided(hypotheses: Sequence[Hypothesis], is_over: bool) -> bool:
    """Whether the best hypothesis's winners can be announced or, if they have been, can still stand."""
    best = hypotheses[0]
    needed = SURE if best.winners != best.play.constraints.winners else LIKELY if is_over else 0.5
    return bool(best.winners) and probabilities(result_costs(hypotheses))[best.result] >= needed


def state_costs(hypotheses: Sequence[Hypothesis], seat: int) -> dict[str, float]:
    """The least cost of a seat being out, live, folded or tabled. In a misdeal nobody folds."""
    least: dict[str, float] = {}
    for hypothesis in hypotheses:
        for outcome in (outcomes := hypothesis.outcomes[seat]):
            state = "live" if hypothesis.result == "misdeal" and outcome.state == "folded" else outcome.state
            least[state] = min(least.get(state, inf), hypothesis.cost + outcome.cost - outcomes[0].cost)
    return least
