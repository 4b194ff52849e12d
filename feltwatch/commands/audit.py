"""`feltwatch audit`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated, Any

import typer

from engine.errors import InputError
from engine.events import HouseRules
from engine.games import find_game
from feltwatch.commands.options import DataFolder, DeckName, GameName, LayoutFile, ModelFile, data_folder
from feltwatch.commands.output import JsonFlag, print_json, print_table


def _show(hand: dict[str, Any]) -> None:
    minutes, seconds = divmod(int(hand["seconds"]), 60)
    print(f"Hand {hand['number']} at {minutes}:{seconds:02}: {hand['status']}")
    rows = [("Board", " ".join(hand["board"]), "")]
    for seat, cards in hand["shown"].items():
        rows.append((seat, " ".join(cards), " and ".join(half for half in ("high", "low") if seat in hand[half])))
    print_table(("Place", "Cards", "Wins"), rows)
    print(*filter(None, [hand["why"], *hand["problems"], *hand["notes"]]), "", sep="\n", flush=True)


def audit(
    file: Annotated[Path, typer.Argument(metavar="VIDEO|FILE.phh|FILE.phhs")],
    game: GameName = None,
    layout: LayoutFile = None,
    turn_swap: Annotated[bool, typer.Option("--turn-swap", help="The mystery swap on the turn was on.")] = False,
    river_swap: Annotated[bool, typer.Option("--river-swap", help="The mystery swap on the river was on.")] = False,
    deck: DeckName = None,
    model: ModelFile = None,
    data: DataFolder = None,
    as_json: JsonFlag = False,
) -> int:
    """Rule every hand in a video or a hand history. Exits 1 if any needs review or disagrees with its record."""
    if file.suffix.lower() in (".phh", ".phhs"):
        from feltwatch.commands.audit_history import audit_file

        if layout or turn_swap or river_swap or deck or model:
            raise InputError("a hand history needs no layout or model, and has no swaps: leave out those options")
        return audit_file(file, find_game(game) if game else None, as_json)
    if game is None:
        raise InputError(f"{file} is not a .phh or .phhs file, so audit needs --game")

    from referee.audit import audit_frames
    from vision.layout import load_layout
    from vision.models import ModelChoice
    from vision.sources import VideoFile, read_ahead

    chosen = find_game(game)
    if (turn_swap or river_swap) and not chosen.cuts:
        raise InputError(f"{chosen.name} has no mystery swaps: they belong to 2omaha and 3omaha")
    statuses = []
    with closing(VideoFile(file)) as source, closing(read_ahead(source.frames())) as frames:
        if layout is None:
            raise InputError("audit needs --layout FILE: draw the zones in `feltwatch serve` set-up, and download them")
        if source.seconds < 1:
            raise InputError(f"{file}: a still picture, or under a second long; `feltwatch read` lists a photo's cards")
        zones, reader = load_layout(layout), ModelChoice(deck, model).load(data_folder(data))
        for hand in audit_frames(frames, chosen, HouseRules(turn_swap, river_swap), zones, reader):
            statuses.append(hand["status"])
            (print_json if as_json else _show)(hand)
    if not as_json:
        print(f"Hands found: {len(statuses)}. Needing review: {statuses.count('needs-review')}.")
    return int("needs-review" in statuses)
