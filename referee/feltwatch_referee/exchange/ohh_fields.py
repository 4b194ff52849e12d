"""The fields of Open Hand History that bear on a ruling. Sites add others, which are ignored."""

from typing import Annotated, NotRequired

from pydantic import Field, TypeAdapter, ValidationError
from typing_extensions import TypedDict

from feltwatch_engine.chips.amounts import MOST_DIGITS
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import Limit
from feltwatch_engine.validation import first_error
from feltwatch_referee.exchange.history import MOST_PLAYERS

GAME_TYPES = {"Holdem": ("holdem",), "Omaha": ("omaha", "omaha5", "omaha6"), "OmahaHiLo": ("omaha8", "bigo")}
BET_TYPES: dict[str, Limit] = {"NL": "no", "PL": "pot", "FL": "fixed"}
Amount = Annotated[float, Field(ge=0, lt=10 ** (MOST_DIGITS - 2))]
Cards = list[str | None] | str | None


class Player(TypedDict):
    id: int
    seat: int
    name: NotRequired[str | int | None]
    starting_stack: Amount
    cards: NotRequired[Cards]  # not in the standard


class Action(TypedDict):
    """`amount` is what this action adds to the player's bet, and not the total."""

    player_id: NotRequired[int | None]
    action: str
    amount: NotRequired[Annotated[float, Field(allow_inf_nan=False)] | None]
    cards: NotRequired[Cards]


class Round(TypedDict):
    street: str
    cards: NotRequired[Cards]
    actions: NotRequired[list[Action] | None]


class Win(TypedDict):
    player_id: int
    win_amount: Amount


class Pot(TypedDict):
    amount: NotRequired[Amount | None]
    rake: NotRequired[Amount | None]
    jackpot: NotRequired[Amount | None]
    player_wins: NotRequired[list[Win] | None]


class BetLimit(TypedDict):
    bet_type: str
    bet_cap: NotRequired[Amount | None]


class Hand(TypedDict):
    """The keys that begin with an underscore are our own."""

    game_number: NotRequired[str | int | None]
    game_type: str
    bet_limit: BetLimit
    dealer_seat: NotRequired[int | None]
    small_blind_amount: NotRequired[Amount | None]
    big_blind_amount: Amount
    players: Annotated[list[Player], Field(min_length=2, max_length=MOST_PLAYERS)]
    rounds: list[Round]
    pots: NotRequired[list[Pot] | None]
    _smallest_chip: NotRequired[Amount]
    _small_blind_as_big: NotRequired[bool]


class _Wrapped(TypedDict):
    ohh: Hand


_WRAPPED = TypeAdapter(_Wrapped)


def read_fields(text: str) -> Hand:
    try:
        return _WRAPPED.validate_json(text)["ohh"]
    except ValidationError as error:
        raise InputError(f"not an OHH hand ({first_error(error).removeprefix('ohh, ')})") from None
