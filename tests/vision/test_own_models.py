"""Taught decks, and users' own models."""

import json
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path

import cv2
import numpy as np
import pytest
from onnx import helper, numpy_helper, save

from benchmarks.spread_photo import spread_photo
from feltwatch.commands.teach import USUAL_ORDER
from feltwatch_engine.cards import DECK, parse_card
from feltwatch_engine.errors import InputError
from feltwatch_vision.detection.decks import DeckPhotos, Decks
from feltwatch_vision.detection.foreign import ForeignReader
from feltwatch_vision.detection.foreign_files import card_for_class
from feltwatch_vision.detection.joining import join_cards
from feltwatch_vision.readings import Index
from feltwatch_vision.simulation.faces import draw_face, house_style
from feltwatch_vision.training.deck_photos import learn_faces
from feltwatch_vision.training.teaching import judge_lesson
from tests.support import feltwatch, photo, skip_unless

SHIPPED = Path(str(files("feltwatch_models")))
NO_PHOTOS = DeckPhotos([], "")
GOLD, SILVER = (60, 170, 230), (215, 215, 215)
BLACK_DECK = replace(house_style(), paper=(30, 28, 28), inks={"s": SILVER, "c": SILVER, "h": GOLD, "d": GOLD})


def laid_out(path, cards, columns=13):
    faces = [draw_face(card, BLACK_DECK, 200).picture for card in cards]
    cv2.imwrite(str(path), spread_photo(faces, columns, 130, (70, 110, 30), 1))
    return path


def test_faces_are_cut_from_several_photos_with_their_indices(tmp_path):
    photos = [laid_out(tmp_path / f"{n}.jpg", USUAL_ORDER[n : n + 26], 7) for n in (0, 26)]
    faces = learn_faces(photos, USUAL_ORDER)
    for card in USUAL_ORDER:
        assert np.abs(faces[card].indices[..., :2] - draw_face(card, BLACK_DECK, 360).indices[..., :2]).max() < 12


@pytest.mark.parametrize(
    ("cards", "cause"),
    [
        (USUAL_ORDER[:-1], "expected 52 cards, and found 51"),
        (
            [*USUAL_ORDER[:3], USUAL_ORDER[4], USUAL_ORDER[3], *USUAL_ORDER[5:]],
            "card 4 should be 4s but looks like a 5",
        ),
        ([*USUAL_ORDER[:26], *USUAL_ORDER[39:], *USUAL_ORDER[26:39]], "should be the clubs look like diamonds"),
    ],
)
def test_a_deck_laid_out_wrongly_is_not_taught(tmp_path, cards, cause):
    with pytest.raises(InputError, match=cause):
        learn_faces([laid_out(tmp_path / "deck.jpg", cards)], USUAL_ORDER)


def test_a_short_lesson_improves_a_black_deck_and_leaves_the_shipped_model_alone(tmp_path):
    skip_unless(find_spec("ultralytics"), "needs the train extra")
    shipped = {path: path.read_bytes() for path in SHIPPED.glob("*.*")}
    arguments = ["teach", "../Black & gold", laid_out(tmp_path / "deck.jpg", USUAL_ORDER), "--data", tmp_path]
    done = feltwatch(*arguments, "--minutes", "0.4", "--json")
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["after"] > json.loads(done.stdout)["before"]
    assert Decks(tmp_path).names() == ["../Black & gold"]
    assert feltwatch("read", tmp_path / "deck.jpg", "--deck", "../black & GOLD", "--data", tmp_path).returncode == 0
    assert "add --replace" in feltwatch(*arguments).stderr
    kept = Decks(tmp_path).photos("../Black & gold")
    assert [file.read_bytes() for file in kept.files] == [(tmp_path / "deck.jpg").read_bytes()]
    assert kept.order.split() == [str(card) for card in USUAL_ORDER]
    assert shipped == {path: path.read_bytes() for path in SHIPPED.glob("*.*")}


def test_a_missing_or_damaged_deck_is_named(tmp_path):
    decks = Decks(tmp_path)
    decks.keep("Mine", SHIPPED, {}, NO_PHOTOS)
    with pytest.raises(InputError, match="there is Mine"):
        decks.reader("Yours")
    next(tmp_path.glob("decks/*/reader.onnx")).write_bytes(b"cut short")
    with pytest.raises(InputError, match="is damaged"):
        decks.reader("Mine")


@pytest.mark.parametrize("name", ["10H", "Th", "ten of hearts", "10_of_Hearts", "H10", "hearts-ten", "10♥", "TenHeart"])
def test_class_names(name):
    assert card_for_class(name) == parse_card("Th")


def fixed_model(path, found, names, finished_boxes=False, floats=np.float32, size=640):
    """An export that always finds `found`: rows of left, top, right, bottom, score and class."""

    cells = np.zeros((4 + len(names), 20), np.float32)
    for n, (left, top, right, bottom, score, kind) in enumerate(found):
        cells[:4, n], cells[4 + kind, n] = ((left + right) / 2, (top + bottom) / 2, right - left, bottom - top), score
    output = (np.array(found, np.float32) if finished_boxes else cells)[None].astype(floats)
    nodes = [
        helper.make_node("ReduceMean", ["images"], ["mean"], axes=[1, 2, 3], keepdims=0),
        helper.make_node("Add", ["mean", "found"], ["sum"]),
        helper.make_node("Sub", ["sum", "mean"], ["output0"]),
    ]
    ends = [
        [helper.make_tensor_value_info(n, helper.np_dtype_to_tensor_dtype(output.dtype), s)]
        for n, s in (("images", (1, 3, size, size)), ("output0", output.shape))
    ]
    model = helper.make_model(
        helper.make_graph(nodes, "fixed", *ends, [numpy_helper.from_array(output, "found")]),
        opset_imports=[helper.make_opsetid("", 17)],
        ir_version=10,  # the newest that Ultralytics writes
    )
    helper.set_model_props(model, {"task": "detect", "imgsz": "[640, 640]", "names": str(dict(enumerate(names)))})
    save(model, path)
    return path


@pytest.mark.parametrize(("finished_boxes", "floats"), [(False, np.float32), (True, np.float32), (False, np.float16)])
def test_a_users_model_names_the_cards(tmp_path, finished_boxes, floats):
    names = ["joker", *(str(card).upper().replace("T", "10") for card in reversed(DECK))]
    ten, two = names.index("10H"), names.index("2C")
    found = [
        (146, 128, 168, 170, 0.9, ten),
        (232, 230, 254, 272, 0.8, ten),
        (500, 400, 520, 436, 0.3, two),
        (5, 5, 25, 45, 0.9, 0),
    ]
    model = ForeignReader(fixed_model(tmp_path / "own.onnx", found, names, finished_boxes, floats))
    cards = join_cards(model.read(photo([(parse_card("9s"), (200, 200), 0)], size=(640, 480))))
    assert [(str(card.card), card.sure, len(card.corners)) for card in cards] == [("Th", True, 2), ("2c", False, 1)]


def test_a_model_that_is_not_of_52_cards_is_refused(tmp_path):
    with pytest.raises(InputError, match="name 51 of the 52 cards, and none is As"):
        ForeignReader(fixed_model(tmp_path / "own.onnx", [], list(map(str, DECK[:-1]))))
    (tmp_path / "cut.onnx").write_bytes((tmp_path / "own.onnx").read_bytes()[:200])
    with pytest.raises(InputError, match="damaged"):
        ForeignReader(tmp_path / "cut.onnx")


def test_a_model_that_cannot_be_run_at_its_stated_size_is_refused(tmp_path):
    with pytest.raises(InputError, match="cannot be run"):
        ForeignReader(fixed_model(tmp_path / "own.onnx", [], list(map(str, DECK)), size=320))


SAVE_CHECKPOINTS = """
import os, pathlib, sys, torch
from feltwatch_engine.cards import DECK
from feltwatch_vision.training.yolo import offline_yolo
folder = pathlib.Path(sys.argv[1])
offline_yolo(folder)
from ultralytics.nn.tasks import DetectionModel
model = DetectionModel("yolo11n.yaml", nc=52, verbose=False)
model.names = dict(enumerate(map(str, DECK)))
torch.save({"model": model, "train_args": {"task": "detect", "imgsz": 320}}, folder / "own.pt")
class Busy:
    def __reduce__(self):
        return os.mkdir, (str(folder / "ran"),)
torch.save({"model": Busy()}, folder / "busy.pt")
"""


def test_a_checkpoint_is_loaded_but_code_in_one_is_never_run(tmp_path):
    skip_unless(find_spec("ultralytics"), "needs the train extra")
    subprocess.run([sys.executable, "-c", SAVE_CHECKPOINTS, tmp_path], check=True)
    cv2.imwrite(str(tmp_path / "card.png"), photo([(parse_card("9s"), (200, 200), 0)]))
    done = feltwatch("read", tmp_path / "card.png", "--model", tmp_path / "own.pt", "--json")
    assert [(card["card"], card["sure"]) for card in json.loads(done.stdout)["cards"]] == [("9s", False)]
    with pytest.raises(InputError, match="loaded safely"):
        ForeignReader(tmp_path / "busy.pt")
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("style", [{}, {"paper": BLACK_DECK.paper, "inks": BLACK_DECK.inks}], ids=["white", "black"])
def test_a_taught_deck_notices_a_card_that_it_cannot_read(tmp_path, style):
    def with_no_indices(face):
        for x, y, width, height in face.indices.reshape(-1, 4):
            top, left = round(y - 0.6 * height), round(x - 0.6 * width)
            face.picture[top : top + round(1.2 * height), left : left + round(1.2 * width)] = style.get("paper", 245)
        return face.picture

    Decks(tmp_path).keep("own", SHIPPED, {}, NO_PHOTOS)
    picture = photo([(USUAL_ORDER[6], (450, 250), 10)], retouch=with_no_indices, **style)
    (card,) = join_cards(Decks(tmp_path).reader("own").read(picture))
    assert (card.sure, card.report(900, 500).card) == (False, None)


def views_of(*readings):
    """Each is how many views of the two of clubs, what they were read as, and how surely."""
    views = []
    for count, name, belief in readings:
        probabilities = np.where([str(card) == name for card in DECK], belief, 0.0)
        probabilities[-1] = 1 - belief
        views += [(DECK[0], [Index(np.array([(0.0, 0.0), (0.0, 20.0)]), 1.0, probabilities)])] * count
    return views


def test_a_lesson_is_never_kept_if_it_reads_more_cards_wrongly():
    before = Counter(right=10, unread=90)
    assert not judge_lesson(before, views_of((95, "2c", 0.9999), (5, "3c", 0.9999))).is_an_improvement
    cautious = judge_lesson(before, views_of((95, "2c", 0.9999), (5, "3c", 0.95)))
    assert (cautious.is_an_improvement, cautious.caution, cautious.after) == (True, 1.5, Counter(right=95, unread=5))


def test_a_taught_deck_keeps_its_caution(tmp_path):
    picture = cv2.GaussianBlur(photo([(USUAL_ORDER[6], (450, 250), 10)]), (0, 0), 1.5)
    for name, caution in (("bold", 1), ("careful", 3)):
        Decks(tmp_path).keep(name, SHIPPED, {}, NO_PHOTOS, caution)
    bold, careful = (join_cards(Decks(tmp_path).reader(name).read(picture))[0] for name in ("bold", "careful"))
    assert (bold.card, bold.confidence > careful.confidence) == (careful.card, True)


def test_a_deck_is_taught_again_from_the_photos_that_it_kept(tmp_path):
    skip_unless(find_spec("ultralytics"), "needs the train extra")
    decks, order = Decks(tmp_path), " ".join(map(str, USUAL_ORDER))
    for cards in (USUAL_ORDER[:13], USUAL_ORDER[:14]):
        decks.keep("own", SHIPPED, {}, DeckPhotos([laid_out(tmp_path / "deck.jpg", cards)], order))
    (tmp_path / "deck.jpg").unlink()
    decks.keep("own", SHIPPED, {}, decks.photos("own"))
    assert len(list(tmp_path.glob("decks/*/photos/*"))) == 1
    assert "expected 52 cards, and found 14" in feltwatch("teach", "own", "--replace", "--data", tmp_path).stderr
    assert "no photos of a deck named 'other'" in feltwatch("teach", "other", "--data", tmp_path).stderr


def test_a_deck_in_the_first_format_with_ranks_for_letters_and_no_photos_still_reads(tmp_path):
    skip_unless(find_spec("ultralytics"), "needs the train extra")
    export = "import sys, pathlib; from feltwatch_vision.training import classifier as c; "
    export += "run, shipped = map(pathlib.Path, sys.argv[1:]); "
    export += "c.fine_tune(run, shipped / 'reader.pt', None, 1e-9); c.export(run, c.TAUGHT_READER, run)"
    subprocess.run([sys.executable, "-c", export, tmp_path, SHIPPED], check=True)
    (tmp_path / "detector.onnx").write_bytes((SHIPPED / "detector.onnx").read_bytes())
    Decks(tmp_path).keep("old", tmp_path, {}, NO_PHOTOS)
    next(tmp_path.glob("decks/*/deck.json")).write_text('{"format": 1, "name": "old", "taught": 1, "caution": 1}')
    (card,) = join_cards(Decks(tmp_path).reader("old").read(photo([(parse_card("Qd"), (450, 250), 10)])))
    assert (str(card.card), card.sure, card.corners[0].letters) == ("Qd", True, None)
