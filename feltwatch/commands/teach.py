"""`feltwatch teach`."""

import tempfile
from collections import Counter
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress

from feltwatch.commands.options import DataFolder, data_folder
from feltwatch.commands.output import JsonFlag, print_json
from feltwatch_engine.cards import ACE, DECK, Card, card_names, parse_cards
from feltwatch_engine.errors import InputError

USUAL_ORDER = [Card(rank, suit) for suit in "shdc" for rank in (ACE, *range(2, ACE))]


def _order(text: str | None) -> list[Card]:
    cards = USUAL_ORDER if text is None else list(parse_cards(text))
    if missing := [card for card in DECK if card not in cards]:
        raise InputError(f"--order must name all 52 cards, and lacks {missing[0]}")
    if len(cards) > len(DECK):
        raise InputError(f"--order names {Counter(cards).most_common(1)[0][0]} twice")
    return cards


def teach(
    name: Annotated[str, typer.Argument(help="What the Camera page will call the deck.")],
    photos: Annotated[
        list[Path] | None,
        typer.Argument(metavar="PHOTO...", help="The 52 cards in rows, a finger apart. With none, those it has kept."),
    ] = None,
    order: Annotated[
        str | None, typer.Option(metavar="CARDS", help="Unless ace to king in spades, hearts, diamonds, clubs.")
    ] = None,
    minutes: Annotated[float, typer.Option(min=0.05, max=120, metavar="N", help="Of training.")] = 6.5,
    replace: Annotated[bool, typer.Option("--replace", help="Replace a deck of this name.")] = False,
    data: DataFolder = None,
    as_json: JsonFlag = False,
) -> int:
    """Teach the model a deck that it reads badly. Exits 1, and keeps nothing, if it does not improve."""
    if find_spec("ultralytics") is None:
        raise InputError('teach needs the train extra: pip install ".[train]"')
    from feltwatch_vision.detection.decks import DeckPhotos, Decks
    from feltwatch_vision.training import teaching
    from feltwatch_vision.training.deck_photos import learn_faces

    decks = Decks(data_folder(data))
    if decks.has(name) and not replace:
        raise InputError(f"a deck named {name!r} has been taught already: choose another name, or add --replace")
    given = DeckPhotos(photos, " ".join(card_names(USUAL_ORDER))) if photos else decks.photos(name)
    given = given if order is None else DeckPhotos(given.files, " ".join(card_names(_order(order))))
    faces = learn_faces(given.files, _order(given.order))
    decks.make_folder()
    with tempfile.TemporaryDirectory(prefix="feltwatch-teach-") as run, Progress(console=Console(stderr=True)) as bar:
        task = bar.add_task("", total=1)
        lesson = teaching.teach(
            faces, Path(run), minutes, lambda stage, done: bar.update(task, description=stage, completed=done)
        )
        bar.update(task, description="Done", completed=1)
        scores = {"views": lesson.before.total(), "before": lesson.before["right"], "after": lesson.after["right"]}
        if kept := lesson.is_an_improvement:
            decks.keep(name, Path(run) / "models", scores, given, lesson.caution)
    if as_json:
        print_json({"deck": name, **scores, "kept": kept})
        return int(not kept)
    print(f"On {scores['views']} rendered views that it did not train on:")
    for title, tally in (("Before", lesson.before), ("After", lesson.after)):
        print(f"  {title}: {tally['right'] / tally.total():.1%} sure and right, {tally['wrong']} sure and wrong")
    no_better = "That is no better, or is wrong more often, so nothing was kept."
    print(f"Choose {name!r} under Settings, Camera, or with --deck." if kept else no_better)
    return int(not kept)
