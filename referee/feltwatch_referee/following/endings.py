"""Completes a choice of tabled hands into hypotheses: a showdown, a fold-out, a misdeal, or a hand still undecided."""

from collections.abc import Iterator
from functools import lru_cache
from math import inf

from feltwatch_engine.cards import parse_card
from feltwatch_engine.errors import InputError
from feltwatch_engine.evaluation.showdown import judge_boards, overall_shares
from feltwatch_engine.games import FLOP, RIVER, Game
from feltwatch_referee.following.costs import costs
from feltwatch_referee.following.fold_outs import FoldOuts
from feltwatch_referee.following.hypothesis import Hypothesis, Outcomes, Shares, total_cost
from feltwatch_referee.following.measures import MOMENT, ramp
from feltwatch_referee.following.misdeals import misdeals
from feltwatch_referee.following.seat_evidence import Outcome
from feltwatch_referee.following.seat_outcomes import TURNING_OVER, SeatOutcomes

_TIME_TO_SHOW = 8.0  # seconds in which everyone who means to show turns a hand up
Names = tuple[str, ...]


@lru_cache(maxsize=256)
def _judged(game: Game, boards: tuple[Names, ...], hands: tuple[tuple[int, Names], ...]) -> Shares | None:
    try:
        holes = {str(seat): [*map(parse_card, hole)] for seat, hole in hands}
        shares = overall_shares(judge_boards(game, [[*map(parse_card, board)] for board in boards], holes))
    except InputError:  # a duplicate card, which the rules ask the dealer about
        return None
    return frozenset((int(seat), part) for seat, part in shares.items() if part)


class Endings:
    """`new_in_the_sweep` is from 0 to 1: how clearly the sweep turned up a face-up hand that had not been seen."""

    def __init__(self, seats: SeatOutcomes, new_in_the_sweep: float) -> None:
        self._seats, self._play, self._exposure, self._tabled = seats, seats.play, seats.exposure, seats.tabled
        self._board, self._constraints = seats.play.board, seats.play.constraints
        self._shares, self._new_in_the_sweep = self._showdown_shares(), new_in_the_sweep

    def _showdown_shares(self) -> Shares | None:
        """What each winner gets. None unless the board and at least two tabled hands are complete and valid."""
        board, tabled = self._board, {s: hand for s, hand in self._tabled.items() if s not in self._constraints.out}
        rows = [board.cards, *((*board.cards[: board.shared], *run.cards) for run in board.runs)]
        boards = tuple(tuple(card.name for card in row if card.name) for row in rows)
        if len(tabled) < 2 or any(len(row) < RIVER for row in boards) or not all(h.is_valid for h in tabled.values()):
            return None
        hands = tuple((seat, tuple(sorted(card.name or "" for card in tabled[seat].cards))) for seat in sorted(tabled))
        return _judged(self._constraints.game, boards, hands)

    def _showdowns(self, shares: Shares) -> Iterator[Hypothesis]:
        """The showdown with no payout seen, and with each payout going to each tabled hand."""
        play, seats, tabled, winners = self._play, self._seats, self._tabled, dict(shares)
        seen = play.folds_if_decided.best({*tabled})
        for pot in (None, *play.chips.payouts):
            end, conceded = min(play.end, pot.time if pot else inf), pot is not None or play.is_swept
            ends = {s: [seats.live(s, end)] if s in tabled else seats.gone(s, seen, end, conceded) for s in play.seats}
            cost = total_cost(ends) + costs.faces * self._exposure.undecided_cost(tabled, 0)
            if pot is None:
                cost += costs.showdown_unpaid * play.is_swept * play.chips.pot_seen
                yield Hypothesis(cost, play, shares, ends, tabled)
                continue
            cost += costs.paid_before_showdown * (pot.time < max(hand.all_up for hand in tabled.values()))
            for seat in tabled:
                to_split = len(winners) > 1 and seat == play.deal.dealer  # the dealer takes a pot in order to split it
                paid = pot.costs[seat] + costs.mispaid * (seat not in winners and not to_split)
                yield Hypothesis(cost + paid, play, shares, ends, tabled, paid_to=min(winners) if to_split else seat)

    def _face_down_cost(self, seat: int) -> float:
        """The cost of a seat being live and not tabled, beyond what its own backs and bets say."""
        play, tabled = self._play, self._tabled
        all_up = max([self._exposure.showdown_at, *(hand.all_up for hand in tabled.values())])
        cost = costs.slow_to_show * ramp(play.end - all_up - MOMENT, _TIME_TO_SHOW) if self._shares else 0.0
        if not play.is_swept:
            return cost
        start = min((hand.first_up for hand in tabled.values()), default=inf) - _TIME_TO_SHOW / 2
        left_at_showdown = start < play.seats[seat].last_seen < play.end - _TIME_TO_SHOW / 2
        was_lifted = left_at_showdown and seat not in play.folds_if_open.likeliest.folds and seat != play.deal.dealer
        return cost + costs.unread_hand - costs.lifted_to_show_bonus * was_lifted * bool(play.deal.muck)

    def _payout_bonuses(self) -> tuple[float, dict[int, float]]:
        """The bonus if the pot went to a tabled hand, and the further bonus for the likeliest other taker."""
        payouts, tabled = self._play.chips.payouts if self._exposure.showdown_at < self._play.end else (), self._tabled
        bonus = -min([0.0, *(pot.costs[seat] for pot in payouts for seat in tabled if not self._shares)])
        unread = ((pot.costs[seat], seat) for pot in payouts for seat in self._play.seats.keys() - tabled.keys())
        cost, taker = min(unread, default=(inf, 0))
        return bonus, {taker: max(0.0, -cost - costs.paid_to_unread_hand - bonus)}

    def _open_outcomes(self, bonuses: dict[int, float], keep_live: int | None) -> Outcomes:
        """Each seat's outcomes in a hand that is still open, the cheapest first."""
        play, outcomes = self._play, {seat: [self._seats.live(seat, self._play.end)] for seat in self._play.seats}
        seen = play.folds_if_open.best({*self._tabled, keep_live} if keep_live else {*self._tabled})
        for seat in outcomes.keys() - self._tabled.keys():
            live = Outcome(outcomes[seat][0].cost + self._face_down_cost(seat) - bonuses.get(seat, 0), "live")
            gone = self._seats.gone(seat, seen, play.end, play.is_swept) if seat != keep_live else []
            outcomes[seat] = sorted([live, *gone])
        return outcomes

    def _undecided(self, keep_live: int | None = None) -> Hypothesis | None:
        """The best hypothesis with no winner yet, if there is one. The seat to `keep_live` is not allowed to fold.

        At least two players must be in the hand. If the tabled hands make a complete showdown, so must one who is not
        among them. Any who are lacking are the seats that are cheapest to make live, or one player with no known seat.
        """
        play, tabled, (bonus, bonuses) = self._play, self._tabled, self._payout_bonuses()
        outcomes, cost, has_unseated = self._open_outcomes(bonuses, keep_live), -bonus, False
        live = [seat for seat, own in outcomes.items() if own[0].state == "live"]
        others = ((each.cost - own[0].cost, seat, each) for seat, own in outcomes.items() for each in own[1:])
        spare = sorted(other for other in others if other[2].state == "live")  # by what each would add to the cost
        needed, may_be_unseated = max(2 - len(tabled), bool(self._shares)), play.is_swept or not self._shares
        for _ in range(needed - len(live)):
            unseated = play.unseated_cost + costs.unread_hand * play.is_swept
            if may_be_unseated and (live or tabled) and not has_unseated and (not spare or unseated < spare[0][0]):
                cost, has_unseated = cost + unseated, True
            elif not spare:
                return None
            else:
                _, seat, outcome = spare.pop(0)
                outcomes[seat], live = [outcome], [*live, seat]
        if len(live) <= needed:  # then none of them may fold instead
            outcomes |= {seat: outcomes[seat][:1] for seat in live}
        cost += total_cost(outcomes) + costs.faces * self._exposure.undecided_cost(tabled, len(live))
        if play.is_swept:
            missing = RIVER - max(FLOP - 1, len(self._board.cards), self._constraints.street)
            cost += costs.short_board * missing if len(tabled) > 1 else costs.no_winner * (missing > 0)
            cost -= costs.read_in_sweep_bonus * self._new_in_the_sweep * bool(tabled and (live or has_unseated))
        return Hypothesis(cost, play, None, outcomes, tabled)

    def _shown_afterwards(self, limit: float) -> Iterator[Hypothesis]:
        """Fold-outs after which the players showed what they had."""
        play, shown_at = self._play, min(hand.first_up for hand in self._tabled.values()) - TURNING_OVER
        thrown = {seat for seat, fold in play.folds_if_open.likeliest.folds.items() if fold.time < shown_at}
        if len(self._tabled.keys() - thrown) < 2 or play.chips.paid_at < shown_at:
            cost = costs.shown_afterwards * (len(self._tabled) - 1)
            fold_outs = FoldOuts(SeatOutcomes(play, self._exposure, {}, {}), shown_at).within(limit - cost)
            yield from (won._replace(cost=won.cost + cost) for won in fold_outs if won.result)

    def within(self, limit: float, margin: float) -> list[Hypothesis]:
        """At least those hypotheses that cost less than `limit`, and are within `margin` of the best of them."""
        play, tabled, may_fold = self._play, self._tabled, self._constraints.game.may_fold
        folded = play.folds_if_open.best({*tabled}).folds.keys() - tabled.keys()  # each may have been another's pile
        found = [*self._showdowns(self._shares)] if self._shares else []
        found += filter(None, map(self._undecided, (None, *folded)))
        limit = min([limit, *(hypothesis.cost + margin for hypothesis in found)])
        if may_fold and len(tabled) < 2 and (play.deal.first_round or self._board.cards):
            found += FoldOuts(self._seats).within(limit)
        elif may_fold and len(tabled) > 1 and all(hand.is_valid for hand in tabled.values()):
            found += self._shown_afterwards(limit)
        if not (tabled or self._board.explained) and play.deal.first_round:
            found += misdeals(self._seats, play.deal.first_round)
        return found
