"""Makes a game from the settings that a host has written, and checks that it can be dealt."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, TypeAdapter

from feltwatch_engine.errors import InputError
from feltwatch_engine.games import (
    FLOP,
    GAMES,
    STREETS,
    Discard,
    Game,
    Limit,
    Plays,
    find_game,
    game_called,
    street_name,
)
from feltwatch_engine.text import is_name, without_overrides
from feltwatch_engine.validation import unique_keys, validated

_MOST_DEALT = 16  # cards each, which is what a deck can give three players
_MOST_HOLE = 6  # cards in a hand, which is what the screens and the camera have been made for
_STREET_CALLED = {street_name(street): street for street in STREETS}


def _tidy(text: object) -> object:
    """Normalises a choice as people type it: `Pot-Limit` is `pot`, and `preflop` is `pre-flop`."""
    if not isinstance(text, str):
        return text
    return " ".join(text.lower().split()).removesuffix("limit").rstrip(" -").replace("preflop", "pre-flop")


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


_TIDY, _LISTED = BeforeValidator(_tidy), BeforeValidator(_listed)
_Count = Annotated[int, Field(ge=1, le=_MOST_DEALT)]


class _Columns(BaseModel):
    """A house game's file, which docs/rules.md describes."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    name: Annotated[str, Field(max_length=30)]
    dealt: Annotated[int, Field(ge=2, le=_MOST_DEALT)]
    hands: _Count = 1
    discards: dict[Annotated[Literal["pre-flop", "flop", "turn"], _TIDY], _Count] = {}
    plays: Annotated[Plays, _TIDY]
    low: bool = False
    limits: Annotated[tuple[Annotated[Limit, _TIDY], ...], _LISTED]
    swaps: Annotated[tuple[Annotated[Literal["turn", "river"], _TIDY], ...], _LISTED] = ()
    deck: Literal[52, 36] = 52
    trips_beat_straight: bool = False
    early: Annotated[int, Field(ge=0, lt=FLOP - 1)] = 0
    button_blind: bool = False


_COLUMNS = TypeAdapter(_Columns)


def _columns_of(game: Game) -> dict[str, object]:
    same = ("dealt", "hands", "plays", "limits", "deck", "trips_beat_straight", "early", "button_blind")
    return {column: getattr(game, column) for column in same} | {
        "discards": {street_name(discard.after): discard.cards for discard in game.discards},
        "low": game.has_low,
        "swaps": [street_name(street) for street in game.swaps],
    }


def _why_unplayable(game: Game) -> str | None:
    if not is_name(game.name):
        return "it needs a name"
    if ours := game_called(game.name, GAMES.values()):
        return f"{ours.name} already goes by that name, so choose another"
    if not 2 <= game.hole <= _MOST_HOLE:
        return f"the discards leave {game.hole} of the {game.dealt} cards dealt, and a hand has 2 to {_MOST_HOLE}"
    if game.hands > 1 and (game.dealt != game.hands * game.hole or any(d.cards % game.hole for d in game.discards)):
        return f"{game.dealt} cards set as {game.hands} hands must be cut a whole hand at a time, down to one"
    if game.plays == "any five" and game.hole > 2:
        return f'"any five" is for two hole cards: with {game.hole}, a hand plays "exactly two" or "up to two"'
    if game.has_low and game.deck == 36:
        return "no low can be made from 36 cards, which have only four ranks of eight or under"
    if game.trips_beat_straight and game.deck == 52:
        return "three of a kind can beat a straight only with 36 cards"
    if game.limits and (game.swaps or game.hands > 1):
        return "swaps and setting several hands are for a game with no betting, which has `limits = []`"
    if not game.limits and (game.early or game.button_blind):
        return "`early` and `button_blind` are for a game with betting"
    if game.swaps and min(game.swaps) < game.last_discard:
        return "a swap cannot come before the last discard"
    if game.most_players < 2:
        return f"two players would need {game.cards_needed(2)} cards, and the deck has {game.deck}"
    return None


def house_game(fields: dict[str, Any]) -> Game:
    """With `like`, the settings that are left out are taken from that game. A house game's key is its name."""
    written = unique_keys([(key.lower().replace("-", "_"), value) for key, value in fields.items()])
    like = _columns_of(find_game(str(written.pop("like")))) if "like" in written else {}
    columns = validated(_COLUMNS, like | written)
    name = " ".join(without_overrides(columns.name).split())
    discards = sorted((_STREET_CALLED[street], cards) for street, cards in columns.discards.items())
    game = Game(
        key=name,
        name=name,
        hole=columns.dealt - sum(columns.discards.values()),
        discards=tuple(Discard(*discard) for discard in discards),
        has_low=columns.low,
        may_fold=bool(columns.limits),
        swaps=tuple(sorted({_STREET_CALLED[street] for street in columns.swaps})),
        **columns.model_dump(exclude={"name", "discards", "low", "swaps"}),
    )
    if reason := _why_unplayable(game):
        raise InputError(f"that game cannot be played: {reason}")
    return game
