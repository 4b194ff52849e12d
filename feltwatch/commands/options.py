"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import platformdirs
import typer

from feltwatch_engine.errors import InputError
from feltwatch_engine.games import GAMES
from feltwatch_engine.validation import unique_keys

GameName = Annotated[
    str | None, typer.Option(metavar="GAME", help=f"One of {', '.join(GAMES)}; or a house game's file.")
]
LayoutFile = Annotated[Path | None, typer.Option(metavar="FILE", help="A hint of where the board and the seats are.")]
DataFolder = Annotated[Path | None, typer.Option(metavar="DIR", help="Where nights, settings and decks are kept.")]
DeckName = Annotated[str | None, typer.Option(metavar="NAME", help="Read with a deck that was taught.")]
ModelFile = Annotated[str | None, typer.Option(metavar="FILE", help="Read with your own 52-class YOLO, .pt or .onnx.")]


def data_folder(given: Path | None) -> Path:
    return given or platformdirs.user_data_path("feltwatch", appauthor=False)


def by_name(arguments: list[str], flag: str, example: str) -> dict[str, str]:
    pairs = [argument.rpartition("=") for argument in arguments]
    if bad := [argument for argument, (name, _, _) in zip(arguments, pairs, strict=True) if not name.strip()]:
        raise InputError(f"{flag} takes a name and a value, such as {example}, not {bad[0]!r}")
    return unique_keys([(name.strip(), value) for name, _, value in pairs])
