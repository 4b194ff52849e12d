"""The ways for a hand to stand once it is known which hands are tabled: won, thrown in, or still undecided."""

from collections.abc import Iterator
from functools import lru_cache
from math import inf

from feltwatch_engine.cards import parse_card
from feltwatch_engine.errors import InputError
from feltwatch_engine.evaluation.showdown import judge_boards, overall_shares
from feltwatch_engine.games import FLOP, RIVER, Game
from feltwatch_referee.following.costs import costs
from feltwatch_referee.following.fates import TURNING_UP, FateFinder
from feltwatch_referee.following.fold_outs import FoldOuts
from feltwatch_referee.following.geometry import AT_ONCE, share
from feltwatch_referee.following.hypothesis import Hypothesis, Shares, total_cost
from feltwatch_referee.following.misdeals import misdeals
from feltwatch_referee.following.play import Path

_TIME_TO_SHOW = 8.0  # seconds in which everyone who means to turns a hand up
Names = tuple[str, ...]


@lru_cache(maxsize=256)
def _shares(game: Game, boards: tuple[Names, ...], hands: tuple[tuple[int, Names], ...]) -> Shares | None:
    try:
        holes = {str(seat): [*map(parse_card, hole)] for seat, hole in hands}
        shares = overall_shares(judge_boards(game, [[*map(parse_card, board)] for board in boards], holes))
    except InputError:  # a duplicate, which the rules ask about
        return None
    return frozenset((int(seat), part) for seat, part in shares.items() if part)


class Endings:
    def __init__(self, fates: FateFinder) -> None:
        self._fates, self._play, self._exposure, self._tabled = fates, fates.play, fates.exposure, fates.tabled
        self._board, self._constraints = fates.play.board, fates.play.constraints
        self._game = self._constraints.game

    def _winners(self) -> Shares | None:
        """Who takes what share at a showdown. None if it is not whole, or if the rules will ask about it."""
        board, tabled = self._board, {s: hand for s, hand in self._tabled.items() if s not in self._constraints.out}
        rows = [board.cards, *((*board.cards[: board.shared], *run.cards) for run in board.others)]
        boards = tuple(tuple(card.name for card in row if card.name) for row in rows)
        if len(tabled) < 2 or any(len(row) < RIVER for row in boards) or not all(h.regular for h in tabled.values()):
            return None
        hands = tuple((seat, tuple(sorted(card.name or "" for card in tabled[seat].cards))) for seat in sorted(tabled))
        return _shares(self._game, boards, hands)

    def _showdowns(self, winners: Shares) -> Iterator[Hypothesis]:
        play, path, seats = self._play, self._fates.best_path({*self._tabled}), dict(winners)
        for pot in (None, *play.chips.payouts):
            end, conceded = min(play.end, pot.time if pot else inf), pot is not None or self._play.is_swept
            fates = {
                seat: [self._fates.live(seat, end)]
                if seat in self._tabled
                else self._fates.gone(seat, path, -inf, end, conceded)
                for seat in play.seats
            }
            cost = total_cost(fates) + costs.faces * self._exposure.while_undecided(self._tabled, 0)
            if pot is None:
                yield Hypothesis(
                    cost + costs.showdown_unpaid * self._play.is_swept * play.chips.in_play,
                    play,
                    winners,
                    fates,
                    self._tabled,
                )
                continue
            cost += costs.paid_before_the_showdown * (pot.time < max(hand.up for hand in self._tabled.values()))
            for seat in self._tabled:
                to_split = len(seats) > 1 and seat == play.deal.dealer
                paid = pot.costs[seat] + costs.mispaid * (seat not in seats and not to_split)
                yield Hypothesis(cost + paid, play, winners, fates, self._tabled, paid=min(seats) if to_split else seat)

    def _undecided(self, path: Path, is_whole: bool, kept: int | None = None) -> Hypothesis | None:
        """Two or more are still in. If the hands that are up make a whole showdown, one of them is not among those."""
        play, tabled, exposure = self._play, self._tabled, self._exposure
        fates = {seat: [self._fates.live(seat, play.end)] for seat in play.seats}
        for seat in fates.keys() - tabled.keys() - {kept}:
            fates[seat] = sorted(fates[seat] + self._fates.gone(seat, path, -inf, play.end, False))
        cost, strangers, live = 0.0, 0, [seat for seat, ways in fates.items() if ways[0].state == "live"]
        for _ in range(max(2 - len(tabled), is_whole) - len(live)):
            gone = ((way.cost - ways[0].cost, s, way) for s, ways in fates.items() for way in ways[1:] if s not in live)
            more, seat, fate = min((way for way in gone if way[2].state == "live"), default=(inf, 0, None))
            if not is_whole and len(live) + len(tabled) == 1 and self._fates.stranger() < more:
                cost, strangers = cost + self._fates.stranger(), 1
            elif fate is None:
                return None
            else:
                fates[seat], live = [fate], [*live, seat]
        if len(live) <= max(2 - len(tabled), is_whole):  # none of them can be spared
            fates |= {seat: fates[seat][:1] for seat in live}
        cost += total_cost(fates) + costs.faces * exposure.while_undecided(tabled, len(live))
        if is_whole:
            up = max(exposure.showdown, *(hand.up for hand in tabled.values()))
            cost += costs.slow_to_show * len(live) * share(play.end - up - AT_ONCE, _TIME_TO_SHOW)
        if play.is_swept:
            missing = RIVER - max(FLOP - 1, len(self._board.cards), self._constraints.street)
            cost += costs.unread_hand * (len(live) + strangers) + costs.no_winner * (len(tabled) < 2 and missing > 0)
            showdown = min((hand.began for hand in tabled.values()), default=inf) - _TIME_TO_SHOW / 2
            went = (s for s in live if showdown < play.seats[s].last_seen < play.end - _TIME_TO_SHOW / 2)
            cost -= (
                costs.taken_up_to_show
                * len({*went} - play.paths[0].folds.keys() - {play.deal.dealer})
                * bool(play.deal.muck)
            )
            cost += costs.short_board * missing * (len(tabled) > 1)
        if exposure.showdown < play.end:  # the pot may have gone to a hand that was not read
            takers = [*live, *(() if is_whole else tabled)]
            paid = (p.costs[s] + costs.paid_to_the_unread * (s in live) for p in play.chips.payouts for s in takers)
            cost += min([0.0, *paid])
        return Hypothesis(cost, play, None, fates, tabled)

    def _shown_afterwards(self, most: float) -> Iterator[Hypothesis]:
        """Fold-outs after which the players showed what they had."""
        play, shown = self._play, min(hand.began for hand in self._tabled.values()) - TURNING_UP
        thrown = {seat for seat, fate in play.paths[0].folds.items() if fate.time < shown}
        if len(self._tabled.keys() - thrown) < 2 or play.chips.paid_at < shown:
            cost = costs.shown_afterwards * (len(self._tabled) - 1)
            fold_outs = FoldOuts(FateFinder(play, self._exposure, {}, {}), shown).within(most - cost)
            yield from (won._replace(cost=won.cost + cost) for won in fold_outs if won.result)

    def within(self, most: float, reach: float) -> list[Hypothesis]:
        """At least those that cost less than `most`, and are within `reach` of the best of them."""
        play, tabled, winners = self._play, self._tabled, self._winners()
        path = self._fates.best_path({*tabled})
        undecided = [self._undecided(path, bool(winners))]
        for seat in path.folds.keys() - tabled.keys():  # its landing may have been another's
            undecided.append(self._undecided(self._fates.best_path({*tabled, seat}), bool(winners), seat))
        found = [*(self._showdowns(winners) if winners else ()), *filter(None, undecided)]
        most = min([most, *(hypothesis.cost + reach for hypothesis in found)])
        if self._game.may_fold and len(tabled) < 2 and (play.deal.round or self._board.cards):
            found += FoldOuts(self._fates).within(most)
        elif self._game.may_fold and len(tabled) > 1 and all(hand.regular for hand in tabled.values()):
            found += self._shown_afterwards(most)
        if not (tabled or self._board.used) and play.deal.round:
            found += misdeals(self._fates, play.deal.round)
        return found
