"""Equity and outs: exact when every hand is known, and sampled against a random one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import sqrt

import numpy as np

from feltwatch_engine.cards import DECK, Card
from feltwatch_engine.errors import InputError
from feltwatch_engine.evaluation.preflop import every_board
from feltwatch_engine.evaluation.showdown import check_deal
from feltwatch_engine.evaluation.strength import Array, Boards, numbered, strengths_each, subsets
from feltwatch_engine.games import FLOP, RIVER, STREETS, TURN, Game

SAMPLES = 200_000  # deals, which put an equity within about a fifth of a point
_AT_ONCE = 20_000  # deals ranked together, which bounds the memory
_NINETY_FIVE = 1.96  # standard errors that hold the truth 19 times in 20


@dataclass(frozen=True)
class Chances:
    """One hand's chances, as shares of the pot.

    `high` and `low` are the parts of the equity that each half brings. `win` and `tie` are for the high hand.
    """

    win: float
    tie: float
    high: float
    low: float
    scoop: float
    leads: bool = False
    outs: tuple[Card, ...] = ()
    split_outs: tuple[Card, ...] = ()  # the outs that would still leave the pot shared

    @property
    def equity(self) -> float:
        return self.high + self.low


@dataclass(frozen=True)
class Odds:
    """Each hand's chances.

    `margin` is None when the odds are exact, and otherwise the 95% margin of the least certain equity.
    """

    chances: dict[str, Chances]
    boards: int
    margin: float | None = None


class _Results:
    """Who leads each half on each board, from strengths by player, half and board."""

    def __init__(self, strengths: Array) -> None:
        self.leads = (strengths == strengths.max(axis=0)) & (strengths > 0)
        self.leaders = self.leads.sum(axis=0, dtype=np.int8)
        self.halves = (self.leaders > 0).sum(axis=0, dtype=np.int8)

    def shares(self) -> Array:
        """Of the whole pot, by player, half and board."""
        return np.asarray(self.leads / (self.leaders.clip(min=1) * self.halves))

    def totals(self, weights: Array) -> Array:
        """For each player, the weight of wins, ties, high, low and scoops."""
        alone, each = self.leaders <= 1, weights / (self.leaders.clip(min=1) * self.halves)
        rows = []
        for high, low in self.leads:
            scoops = high & alone[0] & alone[1] & (low | (self.halves == 1))
            counted = ((high & alone[0], weights), (high & ~alone[0], weights), (high, each[0]), (low, each[1]))
            rows.append([np.einsum("i,i", where, weight) for where, weight in (*counted, (scoops, weights))])
        return np.array(rows)


def unseen_cards(game: Game, known: Sequence[Card]) -> Array:
    return numbered(card for card in game.cards if card not in known)


def draw(unseen: Array, count: int, deals: int, generator: "np.random.Generator") -> Array:
    return generator.permuted(np.tile(unseen.astype(np.uint8), (deals, 1)), axis=1)[:, :count]


def with_board(board: Sequence[Card], rest: Array) -> Array:
    return np.hstack([np.tile(numbered(board), (len(rest), 1)), rest])


def margin_of(variance: float, samples: int) -> float:
    return _NINETY_FIVE * sqrt(max(variance, 0) / samples)


def check_street(game: Game, board: Sequence[Card]) -> None:
    if len(board) not in (game.early, *STREETS):
        early = f"{game.early}, " * bool(game.early)
        raise InputError(f"a board has no cards, or {early}{FLOP}, {TURN} or {RIVER}, not {len(board)}")


def _run_outs(board: Sequence[Card], unseen: Array, more: int) -> Boards:
    return Boards(with_board(board, unseen[subsets(len(unseen), more)]))


def _results(game: Game, holes: Sequence[Array], boards: Boards) -> _Results:
    return _Results(np.array([boards.strengths(game, hole) for hole in holes]))


def _add_outs(game: Game, holes: Sequence[Array], board: Sequence[Card], unseen: Array, chances: list[Chances]) -> None:
    """Adds to each hand's chances whether it leads now, and which next cards would win it more."""
    now, then = (_results(game, holes, _run_outs(board, unseen, more)) for more in (0, 1))
    # An out wins more of either half. A low that comes for a player who was scooping is not one.
    gains = (then.leads / then.leaders.clip(min=1) > now.leads / now.leaders.clip(min=1)).any(axis=1)
    for n, (before, after) in enumerate(zip(now.shares().sum(axis=1), then.shares().sum(axis=1), strict=True)):
        helps = gains[n] & (before < 1)
        outs, split = (tuple(DECK[c] for c in unseen[wanted][::-1]) for wanted in (helps, helps & (after < 1)))
        chances[n] = replace(chances[n], leads=bool(before[0] > 0), outs=outs, split_outs=split)


def _exact(game: Game, hands: Mapping[str, Sequence[Card]], board: Sequence[Card], unseen: Array) -> Odds:
    holes = [numbered(hole) for hole in hands.values()]
    boards, weights = (_run_outs(board, unseen, RIVER - len(board)), None) if board else every_board(unseen)
    results = _results(game, holes, boards)
    weights = np.ones(len(results.halves)) if weights is None else weights
    chances = [Chances(*row) for row in (results.totals(weights) / weights.sum()).tolist()]
    if len(board) in (FLOP, TURN):
        _add_outs(game, holes, board, unseen, chances)
    return Odds(dict(zip(hands, chances, strict=True)), round(weights.sum()))


def _sampled(
    game: Game, hands: Mapping[str, Sequence[Card] | None], board: Sequence[Card], unseen: Array, seed: int
) -> Odds:
    generator, to_come = np.random.default_rng(seed), RIVER - len(board)
    totals, squares = np.zeros((len(hands), 5)), np.zeros(len(hands))
    for _ in range(SAMPLES // _AT_ONCE):
        drawn = draw(unseen, len(unseen), _AT_ONCE, generator)
        boards, starts = with_board(board, drawn[:, :to_come]), iter(range(to_come, len(unseen), game.hole))
        holes = [drawn[:, next(starts) :][:, : game.hole] if h is None else numbered(h) for h in hands.values()]
        results = _Results(np.array([strengths_each(game, hole, boards) for hole in holes]))
        totals += results.totals(np.ones(_AT_ONCE))
        squares += (results.shares().sum(axis=1) ** 2).sum(axis=1)
    chances = [Chances(*row) for row in (totals / SAMPLES).tolist()]
    variance = max(square / SAMPLES - own.equity**2 for square, own in zip(squares.tolist(), chances, strict=True))
    return Odds(dict(zip(hands, chances, strict=True)), SAMPLES, margin_of(variance, SAMPLES))


def find_odds(
    game: Game,
    hands: Mapping[str, Sequence[Card] | None],
    board: Sequence[Card] = (),
    dead: Sequence[Card] = (),
    seed: int = 0,
) -> Odds:
    """Each hand's chances on this board. A hand of None is a random one. Swaps still to come are not modelled."""
    if len(hands) < 2:
        raise InputError("odds need at least two hands")
    if reason := game.too_many(len(hands)):
        raise InputError(reason)
    check_street(game, board)
    known = {name: hole for name, hole in hands.items() if hole is not None}
    check_deal(game, known, [*board, *dead])
    unseen = unseen_cards(game, [*board, *dead, *(card for hole in known.values() for card in hole)])
    if (needed := RIVER - len(board) + game.hole * (len(hands) - len(known))) > len(unseen):
        raise InputError(f"the deck runs out: {needed} cards are still to be dealt, and {len(unseen)} are left")
    is_exact = len(known) == len(hands)
    return _exact(game, known, board, unseen) if is_exact else _sampled(game, hands, board, unseen, seed)
