"""Follows simulated hands as poor cameras sight them: python -m benchmarks.calibration FIRST LAST

Each seed is a night of five hands. Its camera loses backs at any rate from none to all; half never see one seat's, and
half never see the muck. Each hand is ruled at its sweep, and its best result is weighed there and at a random moment.
One tabled hand in 125 is hidden too, faces and all. The hands that this happens in are counted apart.
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from random import Random

from feltwatch.demo.home_game import PlayedHand
from feltwatch.demo.sighted_game import SightedGame
from feltwatch_engine.cards import card_names
from feltwatch_engine.hand.ruling import rule
from feltwatch_referee.audit.case import replayed_hand
from feltwatch_referee.following.first_rounds import find_first_rounds
from feltwatch_referee.following.search import probabilities, result_costs, search
from feltwatch_referee.following.tracks import find_tracks
from feltwatch_vision.sightings import Sightings

HANDS_A_NIGHT = 5
HIDDEN = "hands in which a tabled hand was wholly hidden"
BANDS = (0.999, 0.99, 0.9, 0.7, 0.0)
_REACH = 10.0  # in cost, so that even the surest band has its rivals


def _was_hidden(hand: PlayedHand, log: Sightings) -> bool:
    """Whether no card of some tabled hand was sighted before the sweep."""
    sighted = {seen.guesses[0] for seen in log.seen if seen.kind == "card" and seen.until > hand.decided}
    return any(sighted.isdisjoint(card_names(cards)) for cards in hand.dealt.shown.values())


def follow_night(seed: int) -> Counter[str]:
    night, tally, rng = SightedGame(seed, HANDS_A_NIGHT, poor=1), Counter[str](), Random(seed)
    for number, hand in enumerate(night.hands):
        constraints, end = night.constraints(number), hand.swept[1] + 2
        ruling = rule(replayed_hand(night.opening(number), night.log(number, end), earlier=constraints.earlier))
        kind = "misdeals" if not hand.winners else "fold-outs" if hand.dealt.uncontested else "showdowns"
        kind = HIDDEN if _was_hidden(hand, night.log(number, hand.swept[0])) else kind
        result = (
            "without a winner" if not ruling.shares else "right" if {*ruling.shares} == {*hand.winners} else "wrong"
        )
        tally.update([kind, f"{kind} {result}", result])
        if result == "wrong":
            print(f"seed {seed}, hand {number}: {kind}, {hand.how}", flush=True)
        for now in (rng.uniform(hand.dealt_between[1], end), end):
            log = night.log(number, now)
            chances = probabilities(
                result_costs(search(find_tracks(log, constraints), find_first_rounds(log), log, constraints, _REACH))
            )
            best = max(chances, key=chances.__getitem__)
            if isinstance(best, frozenset):
                band = next(band for band in BANDS if chances[best] >= band)
                tally.update({f"{band}": 1, f"{band} right": {seat for seat, _ in best} == {*hand.winners}})
    return tally


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    with ProcessPoolExecutor() as pool:
        t = sum(pool.map(follow_night, range(int(sys.argv[1]), int(sys.argv[2]) + 1), chunksize=5), Counter[str]())
    for name in ("showdowns", "fold-outs", "misdeals", HIDDEN):
        print(
            f"{t[name]} {name}: {t[f'{name} right']} with the right winner, and {t[f'{name} wrong']} with a wrong one"
        )
    for least in BANDS:
        print(f"Of {t[f'{least}']} winners from {least:.1%} sure up to the next band, {t[f'{least} right']} were right")
