"""What a simulated player does when it is their turn. It is always legal."""

from collections.abc import Collection
from random import Random

from feltwatch_engine.chips.betting import BetAction, Betting
from feltwatch_engine.games import PRE_FLOP

_ROUND_NUMBERS = (1, 5, 10, 25, 50, 100, 500, 1000, 2500, 5000, 10000)  # minor units


def _size(betting: Betting, rng: Random) -> int:
    """A total to bet or raise to. Most are round numbers."""
    options, structure = betting.options(), betting.structure
    if not betting.to_match:
        wish = betting.pot * rng.uniform(0.3, 1)
    elif betting.street == PRE_FLOP and betting.to_match == structure.small_bet:
        wish = betting.to_match * rng.uniform(1, 3.5) + betting.pot * 0.7
    else:
        wish = betting.to_match * rng.uniform(2, 3.5)
    wish = min(wish, max(structure.small_bet, min(betting.stacks[other] for other in betting.with_chips) / 3))
    units = [unit for unit in _ROUND_NUMBERS if unit % structure.chip == 0 and unit <= wish / 2.5]
    unit = units[-1] if units and rng.random() < 0.75 else structure.chip
    total = max(options.least, round(wish / unit) * unit)
    return options.most if total > 0.7 * options.everything else min(total, options.most)


def choose(betting: Betting, rng: Random, folding: Collection[int], shoves: bool) -> tuple[BetAction, int]:
    """The players in `folding` are to be out by the end of this round, so one of the others bets if need be.

    With `shoves` the others raise all that they may, until they are all in.
    """
    player, options = betting.actor, betting.options()
    moves = [move for move in betting.moves if move.street == betting.street]
    raises = sum(move.action in ("bet", "raise") for move in moves)
    settled = {move.player for move in moves if move.total == betting.to_match}
    behind = [other for other in betting.with_chips if other not in (player, *folding, *settled)]
    passive: tuple[BetAction, int] = ("call" if options.call else "check", 0)
    size = 0 if options.barred else _size(betting, rng)
    is_cheap = 0 < size < min(betting.stacks[other] for other in betting.live) / 4
    if player in folding:
        if behind and is_cheap and not raises and rng.random() < 0.25:
            return ("raise", size) if rng.random() < 0.4 else passive
        return ("fold", 0) if options.call else passive
    if not size:
        return passive
    if shoves and (raises or rng.random() < 0.3):
        return "raise", options.most
    must_bet = shoves or any(other in folding and betting.bets[other] == betting.to_match for other in betting.live)
    chance = 0.1 / raises if raises else 0.3
    return ("raise", size) if (must_bet and not behind) or (is_cheap and rng.random() < chance) else passive
