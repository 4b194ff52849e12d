"""The hypotheses in which no hand was played: every hand was thrown in, or what looked like a deal was none."""

from collections.abc import Iterator
from math import inf

from feltwatch_referee.following.costs import costs
from feltwatch_referee.following.first_rounds import FirstRound
from feltwatch_referee.following.hypothesis import Hypothesis, total_cost
from feltwatch_referee.following.measures import MOMENT, ramp
from feltwatch_referee.following.seat_evidence import Outcome
from feltwatch_referee.following.seat_outcomes import SeatOutcomes

_TOGETHER = 1.5  # seconds within which hands were thrown in at once
_THROWN_IN_WITHIN = (7.0, 13.0, 25.0)  # seconds from the last card to the end of a misdeal: quick, slow and slower


def misdeals(seats: SeatOutcomes, deal: FirstRound) -> Iterator[Hypothesis]:
    play, seen, swept, now = seats.play, seats.play.folds_if_decided.likeliest, seats.play.is_swept, seats.play.log.now
    common = costs.misdeal - costs.blinds_left_bonus * play.chips.pot_remaining * swept
    common += costs.unswept_misdeal * (not swept)
    common += costs.bets_in_misdeal * ramp(sum(bet.time > deal.end + MOMENT for bet in play.bets), 2)
    if (same_button := play.constraints.same_button) is not None:
        common += -costs.same_button_bonus if same_button else costs.button_moved_on
    left = [own.last_seen for own in play.seats.values() if deal.end < own.last_seen < play.end]
    together = max((sum(time <= other < time + _TOGETHER for other in left) for time in left), default=1)
    common -= costs.thrown_together_bonus * ramp(together - 1, 3)
    latest = max((fold.time for fold in seen.folds.values()), default=-inf)
    for slowness, end in enumerate(play.deal.last_card_at + seconds for seconds in _THROWN_IN_WITHIN):
        ends = {seat: seats.gone(seat, seen, min(play.end, end), False) for seat in play.seats}
        if now < end and now - latest < 2 * _TOGETHER and not swept:
            ends = {seat: sorted([*own, Outcome(costs.about_to_throw_in, "folded", now)]) for seat, own in ends.items()}
        times = sorted(fold.time for seat, fold in seen.folds.items() if ends[seat][0] is fold)
        lingered = ramp(times[-1] - times[-2] - MOMENT, 2 * MOMENT) if len(times) > 1 else 0
        missed = sum(own[0].state == "folded" and not own[0].was_clearly_seen for own in ends.values())
        cost = common + costs.slow_misdeal * slowness + costs.last_hand_lingered * lingered
        cost += costs.thrown_in_turn * (ramp(times[-1] - times[0] - 2 * MOMENT, 6 * MOMENT) if times else 0)
        cost = min(cost - costs.missed_in_rush_bonus * missed, costs.false_deal - deal.cost)
        yield Hypothesis(cost + total_cost(ends), play, "misdeal", ends, {})
