"""The options with which `feltwatch audit` counts a video's bets."""

from dataclasses import dataclass
from math import gcd

from feltwatch.commands.options import by_name
from feltwatch_engine.chips.amounts import DOLLARS
from feltwatch_engine.chips.stakes import Stakes
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import Game
from feltwatch_engine.text import listing


@dataclass(frozen=True)
class ChipOptions:
    """Each colour's value, and the small and the big blind, in hundredths."""

    values: dict[str, int]
    blinds: tuple[int, int]


def read_chip_options(chips: str | None, blinds: str | None, game: Game | None) -> ChipOptions | None:
    if chips is None and blinds is None:
        return None
    if chips is None or blinds is None:
        raise InputError("give --chips and --blinds together, such as --chips white=1,red=5 --blinds 1/2")
    if game and not game.limits:
        raise InputError(f"{game.name} has no betting: leave out --chips and --blinds")

    from feltwatch_vision.detections import CHIP_COLOURS  # not at the top: it is slow to import

    typed = by_name(chips.lower().replace("gray", "grey").split(","), "--chips", "white=1,red=5")
    if unknown := [colour for colour in typed if colour not in CHIP_COLOURS]:
        raise InputError(f"--chips knows {listing(CHIP_COLOURS)}, but not {unknown[0]!r}")
    values = {colour: DOLLARS.read(text, f"a {colour} chip", plain=True) for colour, text in typed.items()}
    if worthless := [colour for colour, value in values.items() if value <= 0]:
        raise InputError(f"a {worthless[0]} chip must be worth something")
    if len(parts := blinds.split("/")) != 2:
        raise InputError(f"--blinds takes the small and the big blind, such as 1/2, not {blinds!r}")
    small, big = (DOLLARS.read(part, "a blind", plain=True) for part in parts)
    Stakes("cash", chip=gcd(*values.values()), small_blind=small, big_blind=big, counts_bets=True).check()
    return ChipOptions(values, (small, big))
