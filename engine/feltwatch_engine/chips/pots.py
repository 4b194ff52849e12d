"""Splits what was paid into a main pot and side pots, and pays them out. Names are in order from the button's left."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from feltwatch_engine.errors import InputError
from feltwatch_engine.evaluation.showdown import Showdown
from feltwatch_engine.text import listing


@dataclass(frozen=True)
class Pot:
    """A main pot, a side pot, or a bet that nobody called."""

    amount: int
    players: tuple[str, ...]  # who can win it
    uncalled: bool = False


@dataclass(frozen=True)
class Portion:
    """A part of one pot, and who gets it. `board` is None when no cards were compared."""

    board: int | None
    half: Literal["high", "low", "both", "whole"]
    shares: dict[str, int]

    @property
    def amount(self) -> int:
        return sum(self.shares.values())


PotSplit = list[tuple[Pot, list[Portion]]]


def build_pots(paid: Mapping[str, int], live: Sequence[str], dead: int = 0) -> list[Pot]:
    """One pot for each level that a live player paid to. Dead money goes to the main pot."""
    levels, pots = sorted({paid[name] for name in live}), []
    for floor, level in zip([0, *levels], levels, strict=False):
        ceiling = level if level < levels[-1] else max(paid.values())
        slices = [part for amount in paid.values() if (part := min(amount, ceiling) - min(amount, floor))]
        extra = dead if level == levels[0] else 0
        if slices or extra:
            players = tuple(name for name in live if paid[name] >= level)
            pots.append(Pot(sum(slices) + extra, players, len(slices) == 1 and not extra))
    return pots


def pots_from_totals(paid: Mapping[str, int], live: Sequence[str], dead: int = 0) -> list[Pot]:
    """As `build_pots`, for amounts that someone typed. A payer who is not live has folded."""
    for name in live:
        if name not in paid:
            raise InputError(f"{name!r} has a hand but no amount paid")
    for name, amount in paid.items():
        if amount > max(paid[other] for other in live):
            raise InputError(f"{name!r} folded but paid more than any tabled hand")
    return build_pots(paid, live, dead)


def after_mucks(pot: Pot, mucked: Sequence[str]) -> Pot:
    """The pot without the players who mucked, taken in order. The last player left keeps it, even by mucking."""
    for name in mucked:
        if len(pot.players) > 1:
            pot = replace(pot, players=tuple(player for player in pot.players if player != name))
    return pot


def share_out(amount: int, names: Sequence[str], chip: int = 1) -> dict[str, int]:
    """Divides an amount in whole chips.

    Odd chips go one each to the names in order. The first also takes any remainder that is less than a chip.
    """
    each, odd = divmod(amount // chip, len(names))
    shares = {name: (each + (place < odd)) * chip for place, name in enumerate(names)}
    return shares | {names[0]: shares[names[0]] + amount % chip}


def _parts(amount: int, count: int, chip: int) -> list[int]:
    """Equal parts, except that the first part has the odd chips."""
    each = amount // chip // count * chip
    return [amount - each * (count - 1), *[each] * (count - 1)]


def _portions(pot: Pot, showdowns: Sequence[Showdown], chip: int, awarded: Sequence[str]) -> Iterator[Portion]:
    shown = [name for name in pot.players if showdowns and name in showdowns[0].hands]
    favoured = [name for name in pot.players if name in awarded]
    if favoured or len(pot.players) == 1 or len(shown) == 1:
        yield Portion(None, "whole", share_out(pot.amount, favoured or shown or pot.players, chip))
        return
    if not shown:
        raise InputError(f"{listing(pot.players)} have a pot between them, and none has a hand up")
    for board, amount in enumerate(_parts(pot.amount, len(showdowns), chip)):
        high, low = showdowns[board].winners(shown)
        if not low or low == high:
            yield Portion(board, "both" if low else "whole", share_out(amount, high, chip))
        else:
            for_high, for_low = _parts(amount, 2, chip)
            yield Portion(board, "high", share_out(for_high, high, chip))
            yield Portion(board, "low", share_out(for_low, low, chip))


def split_pots(
    pots: Sequence[Pot], showdowns: Sequence[Showdown], chip: int = 1, awarded: Sequence[str] = ()
) -> PotSplit:
    """Each pot, with who gets what of it.

    `showdowns` has one for each board. `awarded` players take every pot that they are in, whatever the cards.
    """
    return [(pot, list(_portions(pot, showdowns, chip, awarded))) for pot in pots]


def payouts(split: PotSplit) -> dict[str, int]:
    totals: dict[str, int] = {}
    for _, portions in split:
        for portion in portions:
            for name, amount in portion.shares.items():
                totals[name] = totals.get(name, 0) + amount
    return totals
