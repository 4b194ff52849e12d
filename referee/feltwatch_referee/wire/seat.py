"""What a player's own phone is sent. None of it is a hole card."""

from collections.abc import Sequence
from dataclasses import dataclass

from feltwatch_engine.chips.amounts import Currency
from feltwatch_engine.games import Game
from feltwatch_referee.wire.hand import SeatChips, Turn


@dataclass(frozen=True)
class SeatState:
    """One player's part in the hand being played, or the one to come.

    `deal` names the cards that are out, and changes with a misdeal too.
    The hand is `exposed` if it was reopened after its hole cards had gone on the stream. There is a `turn` only when
    it is this player's, after so many `actions`.
    """

    revision: int
    name: str
    number: int
    game: Game
    choices: Sequence[Game]  # if it is this player's turn to pick one
    deal: str
    playing: bool
    wants_cards: bool
    has_cards: bool
    delay: float
    exposed: bool
    board: list[str]
    notice: str
    currency: Currency
    chips: SeatChips | None
    pot: int | None
    turn: Turn | None
    actions: int


@dataclass(frozen=True)
class PairedPlayer:
    """Someone at the table, and their phone. It is `contested` once a second one has tried their code."""

    player: int
    name: str
    paired: bool
    contested: bool
