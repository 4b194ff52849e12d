"""Reads a house game's file."""

import tomli

from feltwatch_engine.errors import InputError
from feltwatch_engine.games import Game
from feltwatch_engine.house_game import house_game
from feltwatch_engine.validation import parsing_fault

LONGEST_FILE = 20_000  # characters: a hundred times what the columns take


def game_from_text(text: str) -> Game:
    if len(text) > LONGEST_FILE:
        raise InputError(f"over the limit of {LONGEST_FILE:,} characters for a game")
    try:
        return house_game(tomli.loads(text))
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        example = 'TOML with lines such as name = "Irish"'
        raise InputError(f"not a game's file, which is {example} ({parsing_fault(error)})") from None
