"""The hypotheses in which all but one player have folded."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from math import inf

from feltwatch_referee.following.chips import UNSEATED, Payout
from feltwatch_referee.following.costs import costs
from feltwatch_referee.following.hypothesis import Hypothesis, Outcomes, total_cost
from feltwatch_referee.following.measures import MOMENT, ramp
from feltwatch_referee.following.seat_evidence import Outcome
from feltwatch_referee.following.seat_outcomes import SeatOutcomes

_PAID_WITHIN = 8.0  # seconds from a win to the pot being taken
_RABBIT_PAUSE = 3.5  # seconds from one card of a rabbit hunt to the next


class FoldOuts:
    """Finds the fold-outs that were over by the time `won_by`."""

    def __init__(self, seats: SeatOutcomes, won_by: float = inf) -> None:
        self._seats, self._play, self._tabled, self._won_by = seats, seats.play, seats.tabled, won_by
        self._streets = seats.play.board.streets

    def _payout_cost(self, winner: int, won: float, pot: Payout | None) -> float:
        """The cost of this `pot` having gone to the winner, or of none having been seen to."""
        if pot:
            cost = pot.costs[winner] - costs.paid_before_rabbit_bonus * any(time > pot.time for time in self._streets)
            return cost + costs.pot_taken_late * ramp(pot.time - won - _PAID_WITHIN, 2 * _PAID_WITHIN)
        chips, waited = self._play.chips, ramp(self._play.end - won - 2 * MOMENT, _PAID_WITHIN)
        lying = costs.pot_not_yet_taken + costs.pot_left_lying * waited
        return costs.payout_missed * chips.pot_seen * max(waited, self._play.is_swept) + lying * chips.pot_remaining

    def _ending_cost(self, winner: int, won: float, folds: Sequence[Outcome]) -> float:
        """The cost of the last fold having come then, by what was dealt, bet and swept afterwards."""
        play, later = self._play, [street for street in self._streets if street > won]
        is_unseen = not any(fold.was_clearly_seen and fold.time == won for fold in folds)
        cost = costs.fold_out + costs.rabbit_hunt * bool(later) + costs.rabbit_street * len(later)
        cost += costs.rabbit_after_unseen_win * (is_unseen and any(street < play.last_action for street in later))
        longest_pause = max((second - first for first, second in pairwise(later)), default=0)
        cost += costs.slow_rabbit * ramp(longest_pause - _RABBIT_PAUSE, _RABBIT_PAUSE)
        cost += costs.bet_after_win * ramp(sum(bet.time > won + MOMENT for bet in play.bets), 2)
        cost += costs.pot_grew_after_win * any(street < play.chips.pot_grew_at < play.last_action for street in later)
        if play.bets and not any(play.bets[-1].time <= street <= won for street in self._streets):
            cost += costs.loser_bet_last * (play.bets[-1].seat != winner)
        if not self._tabled:
            cost += costs.won_in_sweep * (1 - ramp(play.deal.swept_at - won - MOMENT, 3 * MOMENT))
        elif is_unseen and play.last_action == play.log.now:
            cost += costs.may_yet_show * (1 - ramp(play.log.now - won - 3 * MOMENT, _PAID_WITHIN))
        return cost + costs.just_won * (1 - ramp(play.log.now - won, 3 * MOMENT))

    def _winners_backs_cost(self, winner: int, won: float, all_seen: bool) -> float:
        play, deal = self._play, self._play.deal
        cost = costs.dealer_wins * (winner == deal.dealer)
        cost += costs.button_wins * (winner == deal.last_dealt_to and deal.deck is None)
        if play.seats[winner].last_seen > won + MOMENT / 2:
            return cost - costs.clear_folds_bonus * all_seen - costs.winner_seen_bonus * (winner != deal.dealer)
        return cost + costs.winner_not_seen * (0.5 + play.holding_is_rare) * (play.chips.pot_seen < 1)

    def _winners_outcome(self, winner: int, won: float, thrown: Outcome | None) -> Outcome:
        """The winner keeps the hand until the pot is paid, or mucks it unseen, or is seen to have `thrown` it in."""
        play, kept = self._play, self._seats.live(winner, max(won, self._play.last_action))
        cost = min(kept.cost, self._seats.live(winner, won).cost + costs.winner_mucks + play.unseen_fold_cost)
        dealer_has_said = winner in play.constraints.out | play.constraints.live
        if thrown and thrown.time > won and not self._tabled and not dealer_has_said:
            too_soon = costs.mucked_before_payout * (thrown.time < play.last_action) * play.chips.pot_seen
            cost = min(cost, thrown.cost + costs.winner_mucks + too_soon)
        return kept._replace(cost=cost)

    def _fold_out(self, winner: int, thrown: Outcome | None, losers: Outcomes, pot: Payout | None) -> Hypothesis | None:
        """The winner's own hand may have been `thrown` in after the losers'. None if the winner's faces rule it out."""
        folds, exposure = [own[0] for own in losers.values() if own[0].state == "folded"], self._seats.exposure
        won, all_seen = max(fold.time for fold in folds), all(fold.was_clearly_seen for fold in folds)
        cost = total_cost(losers) + self._ending_cost(winner, won, folds) + self._payout_cost(winner, won, pot)
        if winner == UNSEATED:
            return Hypothesis(cost + self._play.unseated_cost, self._play, None, losers, {})
        if (shown := self._tabled.get(winner)) is None:
            cost += self._winners_backs_cost(winner, won, all_seen)
        elif shown.is_valid and not (shown.all_up > won and exposure.left_early(shown)):
            cost += costs.faces * exposure.up_before_win_cost(shown, won) - costs.clear_folds_bonus * all_seen
        else:
            return None
        own, shares = self._winners_outcome(winner, won, thrown), frozenset({(winner, Fraction(1))})
        return Hypothesis(cost + own.cost, self._play, shares, losers | {winner: [own]}, self._tabled, winner, won)

    def _won_by_seat(self, winner: int, pot: Payout | None, limit: float) -> Iterator[Hypothesis | None]:
        """One for each street, going back from the last for as long as all the others may have been gone by then."""
        play, gone, best = self._play, self._seats.gone, self._play.folds_if_decided.best
        winner_keeps, winner_mucks = best({winner}), best(set(), last=winner)
        for seen in (winner_keeps, winner_mucks) if winner_mucks.folds and not self._tabled else (winner_keeps,):
            mucked_at = seen.folds[winner].time - 1e-3 if seen is winner_mucks and seen.folds else inf
            latest = min(play.end, pot.time if pot else inf, mucked_at, self._won_by)
            for start, end in reversed([*pairwise([-inf, *(s for s in self._streets if s < latest), latest])]):
                conceded = end == latest < mucked_at and (pot is not None or play.is_swept)
                losers = {seat: gone(seat, seen, end, conceded) for seat in play.seats if seat != winner}
                if total_cost(losers) >= limit:
                    break
                if not any(own[0].state == "folded" and own[0].time >= start for own in losers.values()):
                    # Someone must have folded on this street, so it is whoever that adds the least for.
                    late = {seat: gone(seat, seen, end, conceded, max(start, -1e9))[0] for seat in losers}
                    last = min(late, key=lambda seat: late[seat].cost - losers[seat][0].cost)
                    losers[last] = [late[last]]
                yield self._fold_out(winner, seen.folds.get(winner), losers, pot)

    def within(self, limit: float) -> Iterator[Hypothesis]:
        """Those that may cost less than `limit`."""
        play, conceded = self._play, bool(self._play.chips.payouts) or self._play.is_swept
        found, ends, gone = play.folds_if_decided.found, (play.last_action, play.end), self._seats.gone
        thrown = {seat: min(a.folds[seat].cost if seat in a.folds else inf for a in found) for seat in play.seats}
        to_lose = {s: min(thrown[s], *(gone(s, found[0], end, conceded)[0].cost for end in ends)) for s in thrown}
        bonus = costs.clear_folds_bonus + costs.winner_seen_bonus
        for winner in self._tabled or [*play.seats, UNSEATED]:
            losers = sum(cost for seat, cost in to_lose.items() if seat != winner)
            own = play.unseated_cost if winner == UNSEATED else min(0, thrown[winner]) - bonus
            for pot in (None, *play.chips.payouts):
                if losers < (remaining := limit - own - self._payout_cost(winner, inf, pot)):
                    yield from filter(None, self._won_by_seat(winner, pot, remaining))
