"""`feltwatch read`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from feltwatch.commands.options import DataFolder, DeckName, ModelFile, data_folder
from feltwatch.commands.output import JsonFlag, complain, print_json, print_table
from feltwatch_engine.errors import InputError

if TYPE_CHECKING:
    from feltwatch_vision.readings import CardReport


def _show(file: str, cards: list["CardReport"]) -> None:
    print(f"{file}: {len(cards)} card{'' if len(cards) == 1 else 's'}")
    rows = [
        (c.card or "?", "sure" if c.sure else "doubtful", f"{c.confidence:.1%}", f"{c.x:.2f}", f"{c.y:.2f}")
        for c in cards
    ]
    if rows:
        print_table(("Card", "Reading", "Confidence", "x", "y"), rows)


def read(
    images: Annotated[list[str], typer.Argument(metavar="IMAGE...")],
    deck: DeckName = None,
    model: ModelFile = None,
    data: DataFolder = None,
    as_json: JsonFlag = False,
) -> int:
    """List the face-up cards in photos."""
    from feltwatch_vision.capture.stills import load_still
    from feltwatch_vision.reading.flattening import cards_in_still
    from feltwatch_vision.reading.models import ModelChoice

    reader, status = ModelChoice(deck, model).load(data_folder(data)), 0
    for file in images:
        try:
            picture = load_still(Path(file))
        except InputError as error:
            status = 2
            complain(str(error))
            if as_json:
                print_json({"file": file, "cards": [], "error": str(error)})
            continue
        found = sorted(cards_in_still(reader, picture).cards, key=lambda card: float(card.pictured[0]))
        cards = [card.report(picture.shape[1], picture.shape[0]) for card in found]
        del picture  # before the next is decoded
        if as_json:
            print_json({"file": file, "cards": [asdict(card) for card in cards]})
        else:
            _show(file, cards)
    return status
