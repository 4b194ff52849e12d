"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import platformdirs
import typer

GameName = Annotated[str | None, typer.Option(help="2omaha, 3omaha, omaha, omaha8, omaha5, bigo or holdem.")]
LayoutFile = Annotated[Path | None, typer.Option(metavar="FILE", help="Where the board and the seats are.")]
DataFolder = Annotated[Path | None, typer.Option(metavar="DIR", help="Where sessions, set-up and decks are kept.")]
DeckName = Annotated[str | None, typer.Option(metavar="NAME", help="Read with a deck that was taught.")]
ModelFile = Annotated[str | None, typer.Option(metavar="FILE", help="Read with your own 52-class YOLO, .pt or .onnx.")]


def data_folder(given: Path | None) -> Path:
    return given or platformdirs.user_data_path("feltwatch", appauthor=False)
