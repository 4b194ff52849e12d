"""A small season with something of every kind that a host would miss."""

from importlib.resources import files
from pathlib import Path

import cv2
import numpy as np

from feltwatch_referee.evidence.reels import hand_name
from feltwatch_referee.storage.pictures import Subject
from feltwatch_referee.table.game_file import game_from_text
from feltwatch_referee.table.set_up import set_game
from feltwatch_referee.venue.settings import Branding
from feltwatch_vision.detection.decks import DeckPhotos, Decks
from feltwatch_vision.detection.models import ModelChoice
from tests.support import IRISH, Night

DECK_NAME = "Zoë's black deck"
CASH_OUTS = ({1: "130", 2: "90", 3: "80"}, {1: "110", 2: "140", 3: "50"}, {1: "95", 2: "100", 3: "105"})


def frame_of(hand):
    """Each hand's has a width of its own."""
    return cv2.imencode(".jpg", np.full((90, 160 + hand, 3), (60, 100, 30), np.uint8))[1].tobytes()


def teach_a_deck(folder, models=None):
    (photo := folder / "deck.JPG").write_bytes(frame_of(0))
    Decks(folder).keep(DECK_NAME, models or Path(str(files("feltwatch_models"))), {}, DeckPhotos([photo], "As"))
    photo.unlink()


def play_a_season(folder):
    """Three nights of one hand each, all on the tab. It leaves Ann 35 up, Bob 30 up and Cy 65 down."""
    night = Night(folder)
    venue = night.referee.venue
    night.do("stakes", played_for="cash")
    for hand, amounts in enumerate(CASH_OUTS, 1):
        night.do("line-up", names=["Ann", "Bob", "Cy"], game="omaha")
        night.do("buy-in", players=[1, 2, 3], amount="100", paid=False)
        night.showdown()
        with venue.changes.transaction():
            venue.store.pictures.add(Subject(hand, venue.store.last_seq(), "frame", "River", None), frame_of(hand))
        night.do("book")
        night.do("cash-out", amounts=amounts, paid=False)
        night.do("close-session")
    name = hand_name(3, venue.store.hand(3).opened)
    for path in (folder / f"clips/{name}.mp4", folder / f"reels/{name}/000000001000.jpg"):
        path.parent.mkdir(parents=True)
        path.write_bytes(frame_of(3))
    set_game(night.referee.table, game_from_text(IRISH))
    venue.settings.branding.set(Branding("Friday at Ann's"))
    night.referee.table.settings.model.set(ModelChoice(DECK_NAME))
    return night
