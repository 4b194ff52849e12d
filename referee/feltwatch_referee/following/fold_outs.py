"""The hypotheses in which all but one have folded."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from math import inf

from feltwatch_referee.following.chips import STRANGER, Payout
from feltwatch_referee.following.costs import costs
from feltwatch_referee.following.fates import FateFinder
from feltwatch_referee.following.geometry import AT_ONCE, share
from feltwatch_referee.following.hypothesis import Fates, Hypothesis, total_cost
from feltwatch_referee.following.seat_evidence import Fate

_DRAWN_IN_WITHIN = 8.0  # seconds from a win
_A_RABBIT = 3.5  # seconds from one card that is only looked at to the next


class FoldOuts:
    """Those that were over by `won_by`."""

    def __init__(self, fates: FateFinder, won_by: float = inf) -> None:
        self._fates, self._play, self._tabled, self._won_by = fates, fates.play, fates.tabled, won_by
        self._streets = fates.play.board.streets

    def _unpaid(self, won: float = inf) -> float:
        """The cost of a hand having been won though its pot was not seen to go."""
        chips = self._play.chips
        waited = share(self._play.end - won - 2 * AT_ONCE, _DRAWN_IN_WITHIN)
        lying = costs.pot_not_yet_drawn + costs.pot_left_lying * waited
        return costs.payout_missed * chips.in_play * max(waited, self._play.is_swept) + lying * chips.lying

    def _paid(self, winner: int, won: float, pot: Payout) -> float:
        cost = pot.costs[winner] - costs.paid_then_hunted * any(street > pot.time for street in self._streets)
        return cost + costs.pot_drawn_late * share(pot.time - won - _DRAWN_IN_WITHIN, 2 * _DRAWN_IN_WITHIN)

    def _of_the_ending(self, winner: int, won: float, folds: Sequence[Fate]) -> float:
        """The cost of the last fold having come then, by what was dealt, bet and swept afterwards."""
        play, later = self._play, [street for street in self._streets if street > won]
        is_unseen = not any(fold.is_plain and fold.time == won for fold in folds)
        cost = costs.fold_out + costs.rabbit_hunt * bool(later) + costs.rabbit * len(later)
        cost += costs.rabbit_unseen * (is_unseen and any(street < play.last_action for street in later))
        pauses = [second - first for first, second in pairwise(later)]
        cost += costs.slow_rabbit * share(max(pauses, default=0) - _A_RABBIT, _A_RABBIT)
        cost += costs.bet_after_the_win * share(sum(bet.time > won + AT_ONCE for bet in play.bets), 2)
        cost += costs.pot_grew * any(won < street < play.chips.grew < play.last_action for street in later)
        if play.bets and not any(play.bets[-1].time <= street <= won for street in self._streets):
            cost += costs.another_bet_last * (play.bets[-1].seat != winner)
        if not self._tabled:
            cost += costs.won_in_the_sweep * (1 - share(play.deal.gathered - won - AT_ONCE, 3 * AT_ONCE))
        elif is_unseen and play.last_action == play.log.now:
            cost += costs.may_yet_show * (1 - share(play.log.now - won - 3 * AT_ONCE, _DRAWN_IN_WITHIN))
        return cost + costs.just_won * (1 - share(play.log.now - won, 3 * AT_ONCE))

    def _of_the_winners_backs(self, winner: int, won: float, all_plain: bool) -> float:
        play, deal = self._play, self._play.deal
        cost = costs.dealer_wins * (winner == deal.dealer)
        cost += costs.last_served_wins * (winner == deal.last_served and deal.deck is None)
        if play.seats[winner].last_seen > won + AT_ONCE / 2:
            return cost - costs.all_plainly_seen * all_plain - costs.winner_in_sight * (winner != deal.dealer)
        return cost + costs.winner_not_seen_again * (0.5 + play.holding_is_rare) * (play.chips.in_play < 1)

    def _of_the_winner(self, winner: int, won: float, thrown: Fate | None) -> Fate:
        """It keeps its hand until the pot goes, or throws it in, seen or unseen."""
        play, kept = self._play, self._fates.live(winner, max(won, self._play.last_action))
        ways = [kept.cost, self._fates.live(winner, won).cost + costs.winner_throws_in + play.unseen_fold]
        is_overruled = winner in play.constraints.out | play.constraints.live
        if thrown and thrown.time > won and not self._tabled and not is_overruled:
            too_soon = costs.thrown_before_the_pot * (thrown.time < play.last_action) * play.chips.in_play
            ways.append(thrown.cost + costs.winner_throws_in + too_soon)
        return kept._replace(cost=min(ways))

    def _fold_out(self, winner: int, thrown: Fate | None, fates: Fates, pot: Payout | None) -> Hypothesis | None:
        """`fates` are those of the winner's rivals. Its own hand may have been `thrown` in after theirs."""
        folds, exposure = [ways[0] for ways in fates.values() if ways[0].state == "folded"], self._fates.exposure
        won, all_plain = max(fold.time for fold in folds), all(fold.is_plain for fold in folds)
        cost = total_cost(fates) + self._of_the_ending(winner, won, folds)
        cost += self._paid(winner, won, pot) if pot else self._unpaid(won)
        if winner == STRANGER:
            return Hypothesis(cost + self._fates.stranger(), self._play, None, fates, {})
        if (shown := self._tabled.get(winner)) is None:
            cost += self._of_the_winners_backs(winner, won, all_plain)
        elif shown.regular and not (shown.up > won and exposure.went_early(shown)):
            cost += costs.faces * exposure.before_a_win(shown, won) - costs.all_plainly_seen * all_plain
        else:
            return None
        own, shares = self._of_the_winner(winner, won, thrown), frozenset({(winner, Fraction(1))})
        return Hypothesis(cost + own.cost, self._play, shares, fates | {winner: [own]}, self._tabled, winner, won)

    def _to(self, winner: int, pot: Payout | None, most: float) -> Iterator[Hypothesis | None]:
        """On each street, from the last back for as long as the rivals may have been gone by then."""
        play, throws_in = self._play, self._play.paths_to_an_end.best(set(), winner)
        for path in (play.paths_to_an_end.best({winner}), *[throws_in] * bool(throws_in.folds and not self._tabled)):
            thrown = path.folds[winner].time - 1e-3 if path is throws_in and path.folds else inf
            last = min(play.end, pot.time if pot else inf, thrown, self._won_by)
            conceded = last < thrown and (pot is not None or self._play.is_swept)
            for start, end in reversed([*pairwise([-inf, *(s for s in self._streets if s < last), last])]):
                rivals = (seat for seat in play.seats if seat != winner)
                fates = {seat: self._fates.gone(seat, path, -inf, end, conceded and end == last) for seat in rivals}
                if total_cost(fates) >= most:
                    break
                if not any(ways[0].state == "folded" and ways[0].time >= start for ways in fates.values()):
                    late = [
                        (self._fates.gone(s, path, max(start, -1e9), end, conceded and end == last)[0], s)
                        for s in fates
                    ]
                    fate, seat = min(late, key=lambda way: way[0].cost - fates[way[1]][0].cost)
                    fates[seat] = [fate]
                yield self._fold_out(winner, path.folds.get(winner), fates, pot)

    def within(self, most: float) -> Iterator[Hypothesis]:
        """Those that may cost less than this."""
        play, conceded = self._play, bool(self._play.chips.payouts) or self._play.is_swept
        paths = play.paths_to_an_end.found
        thrown = {seat: min(p.folds[seat].cost if seat in p.folds else inf for p in paths) for seat in play.seats}

        def leaving(seat: int) -> float:
            ways = (self._fates.gone(seat, paths[0], -inf, end, conceded) for end in {play.last_action, play.end})
            return min(thrown[seat], *(own[0].cost for own in ways))

        least = {seat: leaving(seat) for seat in play.seats}
        for winner in self._tabled or [*play.seats, STRANGER]:
            rivals = sum(cost for seat, cost in least.items() if seat != winner)
            saved = costs.all_plainly_seen + costs.winner_in_sight
            own = self._fates.stranger() if winner == STRANGER else min(0, thrown[winner]) - saved
            for pot in (None, *play.chips.payouts):
                if rivals < (left := most - own - (self._paid(winner, inf, pot) if pot else self._unpaid())):
                    yield from filter(None, self._to(winner, pot, left))
