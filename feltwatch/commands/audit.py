"""`feltwatch audit`: which kind of file it is, and which options go with it."""

import math
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer

from feltwatch.commands.options import DataFolder, DeckName, GameName, LayoutFile, ModelFile, data_folder
from feltwatch.commands.output import JsonFlag
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import GAMES, find_game
from feltwatch_engine.hand.events import HouseRules
from feltwatch_engine.text import listing


def _seconds(text: str | None, flag: str, default: float) -> float:
    if text is None:
        return default
    if not re.fullmatch(r"([0-9]{1,4}:){0,2}[0-9]{1,6}(\.[0-9]+)?", text.strip()):
        raise InputError(f"{flag} takes a time such as 90, 1:30 or 1:02:30, not {text!r}")
    return sum(float(part) * 60.0**place for place, part in enumerate(reversed(text.split(":"))))


def _refuse_unused(kind: str, given: Mapping[str, object]) -> None:
    if unused := [flag for flag, value in given.items() if value]:
        raise InputError(f"{unused[0]} does not apply to {kind}: leave it out")


def audit(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A photo, a video, a .phh or .phhs file, or a saved case.")
    ],
    game: GameName = None,
    layout: LayoutFile = None,
    turn_swap: Annotated[bool, typer.Option("--turn-swap", help="The mystery swap on the turn was on.")] = False,
    river_swap: Annotated[bool, typer.Option("--river-swap", help="The mystery swap on the river was on.")] = False,
    board: Annotated[str | None, typer.Option(metavar="CARDS", help="Which of a photo's cards are the board.")] = None,
    annotate: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the photo with its ruling.")] = None,
    start: Annotated[str | None, typer.Option("--from", metavar="TIME", help="Where to begin in a video.")] = None,
    end: Annotated[str | None, typer.Option("--to", metavar="TIME", help="Where to stop in it.")] = None,
    report: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a video's hands as HTML.")] = None,
    all_cards: Annotated[bool, typer.Option("--all-cards", help="Put flashed and folded cards in it too.")] = False,
    progress: Annotated[bool, typer.Option("--progress", help="Show progress even without a terminal.")] = False,
    deck: DeckName = None,
    model: ModelFile = None,
    data: DataFolder = None,
    as_json: JsonFlag = False,
) -> int:
    """Rule a photo, a video, a hand history or a case. Exits 1 if a hand needs review or disagrees with its record."""
    for_photos, for_videos = (
        {"--board": board, "--annotate": annotate},
        {"--from": start, "--to": end, "--report": report, "--all-cards": all_cards},
    )
    if file.suffix.lower() in (".phh", ".phhs"):
        from feltwatch.commands.audit_history import audit_file

        for_cameras = {"--layout": layout, "--turn-swap": turn_swap, "--river-swap": river_swap}
        _refuse_unused("a hand history", {**for_cameras, "--deck": deck, "--model": model, **for_photos, **for_videos})
        return audit_file(file, find_game(game) if game else None, as_json)

    from feltwatch_vision.reading.models import ModelChoice

    if file.suffix.lower() == ".zip":
        from feltwatch.commands.audit_pictures import replay_case

        stated = {"--game": game, "--layout": layout, "--turn-swap": turn_swap, "--river-swap": river_swap}
        _refuse_unused("a saved case", {**stated, **for_photos, **for_videos})
        return replay_case(file, ModelChoice(deck, model).load(data_folder(data)), as_json)
    if all_cards and not report:
        raise InputError("--all-cards goes with --report")
    if game is None:
        raise InputError(f"{file} is not a .phh or .phhs file, so audit needs --game")

    from feltwatch.commands.audit_pictures import Job, Report, audit_photo, audit_video
    from feltwatch.text_files import load_layout
    from feltwatch_vision.capture.stills import is_still

    chosen, span = find_game(game), (_seconds(start, "--from", 0), _seconds(end, "--to", math.inf))
    if (turn_swap or river_swap) and not chosen.swaps:
        swapping = listing([key for key, other in GAMES.items() if other.swaps])
        raise InputError(f"{chosen.name} has no mystery swaps: they belong to {swapping}")
    reader = ModelChoice(deck, model).load(data_folder(data))
    job = Job(file, chosen, load_layout(layout) if layout else None, reader, as_json)
    if is_still(file):
        _refuse_unused("a photo", for_videos)
        _refuse_unused("a photo with a layout", {"--board": layout and board})
        return audit_photo(job, board, annotate)
    _refuse_unused("a video", for_photos if file.is_file() else {})
    return audit_video(
        job, HouseRules(turn_swap, river_swap), span, Report(report, all_cards) if report else None, progress
    )
