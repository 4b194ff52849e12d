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
from feltwatch_referee.following.paths import Path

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
    def __init__(self, fates: FateFinder, new_in_the_sweep: float) -> None:
        self._fates, self._play, self._exposure, self._tabled = fates, fates.play, fates.exposure, fates.tabled
        self._board, self._constraints = fates.play.board, fates.play.constraints
        self._game, self._new_in_the_sweep = self._constraints.game, new_in_the_sweep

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
        play, path, seats = self._play, self._play.paths_to_an_end.best({*self._tabled}), dict(winners)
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

    def _unshown(self, seat: int, is_whole: bool) -> float:
        """The cost of its being live and face down, beyond what its own backs and bets say."""
        play, tabled = self._play, self._tabled
        up = max([self._exposure.showdown, *(hand.up for hand in tabled.values())])
        cost = costs.slow_to_show * share(play.end - up - AT_ONCE, _TIME_TO_SHOW) if is_whole else 0.0
        if not play.is_swept:
            return cost
        start = min((hand.began for hand in tabled.values()), default=inf) - _TIME_TO_SHOW / 2
        went = (
            start < play.seats[seat].last_seen < play.end - _TIME_TO_SHOW / 2 and seat not in play.paths.likeliest.folds
        )
        return (
            cost
            + costs.unread_hand
            - costs.taken_up_to_show * (went and seat != play.deal.dealer) * bool(play.deal.muck)
        )

    def _pot_savings(self, is_whole: bool) -> tuple[float, dict[int, float]]:
        """What is saved if the pot went to a tabled hand, and how much more if to one whose faces were missed."""
        payouts, tabled = self._play.chips.payouts if self._exposure.showdown < self._play.end else (), self._tabled
        saved = -min([0.0, *(pot.costs[seat] for pot in payouts for seat in tabled if not is_whole)])
        unread = ((pot.costs[seat], seat) for pot in payouts for seat in self._play.seats.keys() - tabled.keys())
        cost, taker = min(unread, default=(inf, 0))
        return saved, {taker: max(0.0, -cost - costs.paid_to_the_unread - saved)}

    def _undecided(self, path: Path, is_whole: bool, kept: int | None = None) -> Hypothesis | None:
        """Two or more are still in. If the hands that are up make a whole showdown, one of them is not among those."""
        play, tabled, (saved, paid) = self._play, self._tabled, self._pot_savings(is_whole)
        fates = {seat: [self._fates.live(seat, play.end)] for seat in play.seats}
        for seat in fates.keys() - tabled.keys():
            stays = fates[seat][0]._replace(
                cost=fates[seat][0].cost + self._unshown(seat, is_whole) - paid.get(seat, 0)
            )
            ways_out = self._fates.gone(seat, path, -inf, play.end, play.is_swept) if seat != kept else []
            fates[seat] = sorted([stays, *ways_out])
        cost, has_a_stranger, live = -saved, False, [seat for seat, ways in fates.items() if ways[0].state == "live"]
        needed, may_be_a_stranger = max(2 - len(tabled), is_whole), play.is_swept or not is_whole
        for _ in range(needed - len(live)):
            gone = ((way.cost - ways[0].cost, s, way) for s, ways in fates.items() for way in ways[1:] if s not in live)
            more, seat, fate = min((way for way in gone if way[2].state == "live"), default=(inf, 0, None))
            stranger = self._fates.stranger() + costs.unread_hand * play.is_swept
            if may_be_a_stranger and (live or tabled) and not has_a_stranger and stranger < more:
                cost, has_a_stranger = cost + stranger, True
            elif fate is None:
                return None
            else:
                fates[seat], live = [fate], [*live, seat]
        if len(live) <= needed:  # none of them can be spared
            fates |= {seat: fates[seat][:1] for seat in live}
        cost += total_cost(fates) + costs.faces * self._exposure.while_undecided(tabled, len(live))
        if play.is_swept:
            missing = RIVER - max(FLOP - 1, len(self._board.cards), self._constraints.street)
            cost += costs.short_board * missing if len(tabled) > 1 else costs.no_winner * (missing > 0)
            cost -= costs.read_in_the_sweep * self._new_in_the_sweep * bool(tabled and (live or has_a_stranger))
        return Hypothesis(cost, play, None, fates, tabled)

    def _shown_afterwards(self, most: float) -> Iterator[Hypothesis]:
        """Fold-outs after which the players showed what they had."""
        play, shown = self._play, min(hand.began for hand in self._tabled.values()) - TURNING_UP
        thrown = {seat for seat, fate in play.paths.likeliest.folds.items() if fate.time < shown}
        if len(self._tabled.keys() - thrown) < 2 or play.chips.paid_at < shown:
            cost = costs.shown_afterwards * (len(self._tabled) - 1)
            fold_outs = FoldOuts(FateFinder(play, self._exposure, {}, {}), shown).within(most - cost)
            yield from (won._replace(cost=won.cost + cost) for won in fold_outs if won.result)

    def within(self, most: float, reach: float) -> list[Hypothesis]:
        """At least those that cost less than `most`, and are within `reach` of the best of them."""
        play, tabled, winners = self._play, self._tabled, self._winners()
        path = play.paths.best({*tabled})
        undecided = [self._undecided(path, bool(winners))]
        for seat in path.folds.keys() - tabled.keys():  # its landing may have been another's
            undecided.append(self._undecided(play.paths.best({*tabled, seat}), bool(winners), seat))
        found = [*(self._showdowns(winners) if winners else ()), *filter(None, undecided)]
        most = min([most, *(hypothesis.cost + reach for hypothesis in found)])
        if self._game.may_fold and len(tabled) < 2 and (play.deal.round or self._board.cards):
            found += FoldOuts(self._fates).within(most)
        elif self._game.may_fold and len(tabled) > 1 and all(hand.regular for hand in tabled.values()):
            found += self._shown_afterwards(most)
        if not (tabled or self._board.used) and play.deal.round:
            found += misdeals(self._fates, play.deal.round)
        return found
