"""The hypotheses in which there was no hand at all. What only looked like a deal is one of them."""

from collections.abc import Iterator
from math import inf

from feltwatch_referee.following.costs import costs
from feltwatch_referee.following.fates import FateFinder
from feltwatch_referee.following.geometry import AT_ONCE, share
from feltwatch_referee.following.hypothesis import Hypothesis, total_cost
from feltwatch_referee.following.rounds import Round
from feltwatch_referee.following.seat_evidence import Fate

_TOGETHER = 1.5  # seconds within which hands went in at once
_THROWN_IN_WITHIN = (7.0, 13.0, 25.0)  # seconds from the last card to the end of a misdeal: quick, slow and slower


def misdeals(finder: FateFinder, deal: Round) -> Iterator[Hypothesis]:
    play, path, swept = finder.play, finder.play.paths_to_an_end.likeliest, finder.play.is_swept
    cost = costs.misdeal - costs.blinds_left_out * play.chips.lying * swept + costs.early_misdeal * (not swept)
    cost += costs.bets_in_a_misdeal * share(sum(bet.time > deal.end + AT_ONCE for bet in play.bets), 2)
    if (again := play.constraints.dealt_again) is not None:
        cost += -costs.same_button_again if again else costs.button_moved_on
    went = sorted(own.last_seen for own in play.seats.values() if deal.end < own.last_seen < play.end)
    together = max((sum(time <= other < time + _TOGETHER for other in went) for time in went), default=1)
    cost -= costs.thrown_in_together * share(together - 1, 3)
    latest = max((fate.time for fate in path.folds.values()), default=-inf)
    for n, seconds in enumerate(_THROWN_IN_WITHIN):
        fates = {
            seat: finder.gone(seat, path, -inf, min(play.end, play.deal.dealt_at + seconds), False)
            for seat in play.seats
        }
        if play.log.now < play.deal.dealt_at + seconds and play.log.now - latest < 2 * _TOGETHER and not swept:
            fates = {
                s: sorted([*ways, Fate(costs.about_to_throw_in, "folded", play.log.now)]) for s, ways in fates.items()
            }
        times = sorted(path.folds[seat].time for seat in path.folds if fates[seat][0] is path.folds[seat])
        lingered = share(times[-1] - times[-2] - AT_ONCE, 2 * AT_ONCE) if len(times) > 1 else 0
        own = cost + costs.slow_misdeal * n + costs.last_hand_lingered * lingered
        own += costs.misdeal_in_turn * (share(times[-1] - times[0] - 2 * AT_ONCE, 6 * AT_ONCE) if times else 0)
        own -= costs.lost_in_the_rush * sum(
            ways[0].state == "folded" and not ways[0].is_plain for ways in fates.values()
        )
        yield Hypothesis(min(own, costs.no_deal - deal.cost) + total_cost(fates), play, "misdeal", fates, {})
