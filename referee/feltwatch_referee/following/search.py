"""Searches for the hypotheses that explain a hand's sightings, and turns their costs into probabilities."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from math import exp, inf
from operator import attrgetter
from typing import TypeVar

from feltwatch_referee.following.boards import Board, find_boards
from feltwatch_referee.following.chips import ChipFinder
from feltwatch_referee.following.constraints import Constraints
from feltwatch_referee.following.costs import LIKELY, MARGIN, SURE, costs
from feltwatch_referee.following.deal import Deal, find_deal, find_sweep
from feltwatch_referee.following.geometry import AT_ONCE, share
from feltwatch_referee.following.hypothesis import Hypothesis
from feltwatch_referee.following.owners import share_out
from feltwatch_referee.following.play import Play
from feltwatch_referee.following.rounds import Round
from feltwatch_referee.following.tabling import Tabling
from feltwatch_referee.following.tracks import Track
from feltwatch_vision.sightings import Sightings

_SEATS_MAY_TELL = 3.0  # in cost: the most by which the folds and the pot are expected to favour worse faces
MISLED = "misled"
Key = TypeVar("Key", bound=Hashable)


def _boards(tracks: Sequence[Track], log: Sightings, constraints: Constraints) -> Iterator[Board]:
    """A card that has lain in line with the likeliest board is dearer to leave out than any other stray."""
    likeliest, *others = find_boards(tracks, log, constraints)
    yield likeliest
    for board in others:
        ignored = [card for card in likeliest.cards if card.name and card not in board.used]
        is_part = ignored and board.used <= likeliest.used
        lain = share(max(card.lain for card in ignored), AT_ONCE) if is_part else 0
        yield replace(board, cost=board.cost + lain * costs.street_ignored / costs.faces) if lain else board


def _deals(board: Board, rounds: Sequence[Round], log: Sightings, constraints: Constraints) -> list[tuple[Board, Deal]]:
    """The board with its deal. A hand with no board may or may not have been swept up, which adds to the cost."""
    deal = find_deal(log, rounds, board, constraints.game.dealt)
    if board.cards or deal.round is None or (sweep := find_sweep(deal, board, log)) is None:
        return [(board, deal)]
    time, cost = sweep[0], sweep[1] - costs.swept_for_the_next_deal * constraints.next_deal_seen
    likelier, other = (replace(deal, gathered=time), deal)[:: 1 if cost < 0 else -1]
    return [(board, likelier), (replace(board, cost=board.cost + max(cost, -cost) / costs.faces), other)]


def search(
    tracks: Sequence[Track], rounds: Sequence[Round], log: Sightings, constraints: Constraints, reach: float = MARGIN
) -> list[Hypothesis]:
    """Those that cost less than `reach` more than the best, which comes first.

    Readings of the face-up cards are cut off at a `bound`, which leaves out what the best pays for its seats: they
    would cost about as much with any other reading.
    """
    found, best, bound = list[Hypothesis](), inf, inf
    for reading in _boards(tracks, log, constraints):
        is_in_reach = costs.faces * reading.cost < bound + reach
        for board, deal in _deals(reading, rounds, log, constraints) if is_in_reach else ():
            most = (bound + reach) / costs.faces - board.cost
            if most > 0 and (sharings := share_out(tracks, board, deal, log, constraints, most)):
                play = Play(log, board, deal, ChipFinder(log, deal, board).chips(), constraints)
                tabling = Tabling(tracks, play, reach)
                for sharing in sharings:
                    for hypothesis in tabling.hypotheses(sharing, best, bound):
                        found.append(hypothesis)
                        if hypothesis.cost < best:
                            best = hypothesis.cost
                            faces = best - hypothesis.cost_of_the_seats + _SEATS_MAY_TELL
                            bound = faces if board.cards else max(faces, best)
    return sorted((hypothesis for hypothesis in found if hypothesis.cost < best + reach), key=attrgetter("cost"))


def best_for_each(hypotheses: Iterable[Hypothesis], key: Callable[[Hypothesis], Key]) -> dict[Key, Hypothesis]:
    """The first hypothesis that gives each answer."""
    best: dict[Key, Hypothesis] = {}
    for hypothesis in hypotheses:
        best.setdefault(key(hypothesis), hypothesis)
    return best


def probabilities(answers: dict[Key, float]) -> dict[Key, float]:
    """From the costs of answers that exclude one another."""
    least = min(answers.values())
    weights = {answer: exp(least - cost) for answer, cost in answers.items()}
    return {answer: weight / sum(weights.values()) for answer, weight in weights.items()}


def result_costs(hypotheses: Sequence[Hypothesis]) -> dict[Hashable, float]:
    """The least cost of each result. `MISLED` stands for the best having won by something that the search left out."""
    best, play = hypotheses[0], hypotheses[0].play
    results: dict[Hashable, float] = {
        result: found.cost for result, found in best_for_each(hypotheses, attrgetter("result")).items()
    }
    if isinstance(best.result, frozenset):
        pot = play.chips.payouts[0].costs[best.last_live] if play.chips.payouts and best.last_live else 0
        # Two last hands that go in together may be a chop, and their order says nothing.
        is_a_tie = (
            best.last_live and not best.tabled and -2 < (play.seats[best.last_live].last_seen - best.won) / AT_ONCE < 0
        )
        seen = 0 if is_a_tie else len(play.deal.first) / len(play.seats)
        trust = costs.misled + costs.misled_with_the_deal_seen * seen**2
        trust += costs.misled_by_faces * bool(best.tabled) + costs.misled_by_the_pot * share(-float(pot), MARGIN)
        results[MISLED] = results[best.result] + trust
    return results


def has_sure_winners(hypotheses: Sequence[Hypothesis], is_over: bool) -> bool:
    """Whether the best one's winners can be announced, or still stand if they have been."""
    best, constraints = hypotheses[0], hypotheses[0].play.constraints
    if not isinstance(best.result, frozenset):
        return False
    is_announced = {seat for seat, _ in best.result} == constraints.winners
    needed = SURE if not is_announced else LIKELY if is_over else 0.5
    return probabilities(result_costs(hypotheses))[best.result] >= needed


def state_costs(hypotheses: Sequence[Hypothesis], seat: int) -> dict[str, float]:
    """The least cost of a seat being out, live, folded or tabled. In a misdeal nobody folds."""
    least: dict[str, float] = {}
    for hypothesis in hypotheses:
        ways = hypothesis.fates[seat]
        for way in ways:
            state = "live" if hypothesis.result == "misdeal" and way.state == "folded" else way.state
            least[state] = min(least.get(state, inf), hypothesis.cost + way.cost - ways[0].cost)
    return least
