"""A hand history, whichever format it came in."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, NamedTuple

from feltwatch_engine.cards import Card
from feltwatch_engine.chips.amounts import Currency
from feltwatch_engine.chips.betting import Structure
from feltwatch_engine.games import Game

UNKNOWN_STACK = 10**30  # minor units that stand for a stack that the file does not give: far more than any bet
MOST_PLAYERS = 23  # a deck holds no more Hold'em hands
MOST_DECIMALS = 6  # in an amount: enough for a cryptocurrency table
Verb = Literal["deal hole", "deal board", "fold", "check", "call", "raise", "show", "muck"]


class HistoryAction(NamedTuple):
    """One thing that happened. A card that the file hides is None.

    `who` is a player's place in the file, or the number of a board, from 0. `total` is what a player has in front
    of them afterwards, if the file says.
    """

    number: int
    text: str
    verb: Verb
    who: int = 0
    cards: tuple[Card | None, ...] = ()
    total: int | None = None


@dataclass(frozen=True)
class Result:
    """What a file records of each player, in minor units: what they won, or else the stack that they finished with.

    The `rake` is None if there may have been one that it does not state. `pot` is the total that it gives, if any.
    """

    amounts: list[int | Decimal | None]
    are_stacks: bool
    rake: int | None
    pot: int | None = None


@dataclass(frozen=True)
class History:
    """One hand. Its lists of players are in the file's order."""

    game: Game
    structure: Structure
    units: Currency
    names: list[str]
    labels: list[str]  # what each player is called in a message about a problem
    stacks: list[int]
    in_turn: list[int]  # the players who were dealt in, from the button's left
    actions: list[HistoryAction]
    result: Result | None
    from_a_site: bool = False  # if so it may record no muck, and have its own rules for raises and odd chips
    cap: int = UNKNOWN_STACK  # the most that anyone can put in
    added: int = 0  # to the pot, by the house
    deviations: tuple[str, ...] = ()  # a sentence for each way in which the file differs from its standard
