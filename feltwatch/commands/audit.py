"""`feltwatch audit`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated, Any

import typer

from engine.errors import InputError
from engine.events import HouseRules
from engine.games import find_game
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
    video: Annotated[Path, typer.Argument(metavar="VIDEO")],
    game: Annotated[str, typer.Option(help="2omaha, 3omaha, omaha, omaha8, omaha5, bigo or holdem.")],
    layout: Annotated[Path | None, typer.Option(metavar="FILE", help="Where the board and the seats are.")] = None,
    turn_swap: Annotated[bool, typer.Option("--turn-swap", help="The mystery swap on the turn was on.")] = False,
    river_swap: Annotated[bool, typer.Option("--river-swap", help="The mystery swap on the river was on.")] = False,
    as_json: JsonFlag = False,
) -> int:
    """Rule every hand in a video. Exits 1 if any needs review."""
    from referee.audit import audit_frames
    from vision.layout import load_layout
    from vision.sources import VideoFile

    chosen = find_game(game)
    if (turn_swap or river_swap) and not chosen.cuts:
        raise InputError(f"{chosen.name} has no mystery swaps: they belong to 2omaha and 3omaha")
    statuses = []
    with closing(VideoFile(video)) as source:
        if layout is None:
            raise InputError("audit needs --layout FILE: draw the zones in `feltwatch serve` set-up, and download them")
        if source.seconds < 1:
            raise InputError(
                f"{video}: a still picture, or under a second long; `feltwatch read` lists a photo's cards"
            )
        for hand in audit_frames(source.frames(), chosen, HouseRules(turn_swap, river_swap), load_layout(layout)):
            statuses.append(hand["status"])
            (print_json if as_json else _show)(hand)
    if not as_json:
        print(f"Hands found: {len(statuses)}. Needing review: {statuses.count('needs-review')}.")
    return int("needs-review" in statuses)
