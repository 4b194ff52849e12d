"""`feltwatch read`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from feltwatch.commands.options import DataFolder, DeckName, ModelFile, data_folder
from feltwatch.commands.output import JsonFlag, complain, print_json, print_table
from feltwatch_engine.errors import InputError

if TYPE_CHECKING:
    from feltwatch_vision.detections import Position
    from feltwatch_vision.readings import CardReport
    from feltwatch_vision.stacks import RunReport


def _show(file: str, cards: list["CardReport"], backs: list["Position"], button: list["Position"]) -> None:
    print(f"{file}: {len(cards)} card{'' if len(cards) == 1 else 's'}")
    rows = [
        (c.card or "?", "sure" if c.sure else "doubtful", f"{c.confidence:.1%}", f"{c.x:.2f}", f"{c.y:.2f}")
        for c in cards
    ]
    if rows:
        print_table(("Card", "Reading", "Confidence", "x", "y"), rows)
    for title, spots in (("Face down", backs), ("Button", button)):
        if spots:
            print(f"{title}: {', '.join(f'({spot.x:.2f}, {spot.y:.2f})' for spot in spots)}")


def _show_chips(chips: list["RunReport"]) -> None:
    rows = [
        (run.colour, str(run.count), "sure" if run.sure else "about", f"{run.x:.2f}", f"{run.y:.2f}") for run in chips
    ]
    if rows:
        print_table(("Chips", "Count", "Reading", "x", "y"), rows)


def read(
    images: Annotated[list[str], typer.Argument(metavar="IMAGE...")],
    deck: DeckName = None,
    model: ModelFile = None,
    data: DataFolder = None,
    as_json: JsonFlag = False,
) -> int:
    """List the face-up cards in photos, the face-down cards and piles, the dealer button, and the chips."""
    from feltwatch_vision.capture.photos import load_photo
    from feltwatch_vision.detection.chips import count_stacks
    from feltwatch_vision.detection.models import ModelChoice
    from feltwatch_vision.detection.photo import read_photo

    reader, status = ModelChoice(deck, model).load(data_folder(data)), 0
    for file in images:
        try:
            picture = load_photo(Path(file))
        except InputError as error:
            status = 2
            complain(str(error))
            if as_json:
                print_json({"file": file, "cards": [], "backs": [], "button": None, "chips": [], "error": str(error)})
            continue
        found, size = read_photo(reader, picture), (picture.shape[1], picture.shape[0])
        cards = [card.report(*size) for card in sorted(found.cards + found.raised, key=lambda card: card.pictured[0])]
        backs, buttons = ([box.report(*size) for box in found.sure(kind)] for kind in ("backs", "button"))
        backs.sort(key=lambda spot: spot.x)
        chips = [run for stack in count_stacks(picture) for run in stack.report(*size)]
        del picture  # before the next is decoded
        if as_json:
            places = {"backs": [asdict(spot) for spot in backs], "button": asdict(buttons[0]) if buttons else None}
            print_json(
                {"file": file, "cards": [asdict(card) for card in cards], **places, "chips": [*map(asdict, chips)]}
            )
        else:
            _show(file, cards, backs, buttons[:1])
            _show_chips(chips)
    return status
