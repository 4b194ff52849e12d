import json

import cv2
import numpy as np
import pytest

from feltwatch_engine.cards import parse_card
from feltwatch_vision.capture.thumbnails import thumbnail
from feltwatch_vision.simulation.film import Pose, Prop
from feltwatch_vision.tracking.shapes import ShapeTracker
from tests.support import feltwatch, laid_table

BACKS = [("2c", 300, 560, 10, False), ("3c", 330, 570, 30, False), ("4c", 1000, 170, 80, False)]


def table():
    film = laid_table([*BACKS, ("Ks", 560, 360), ("Qh", 670, 360), ("Jd", 780, 360)], width=80)
    film.add_chips((200, 200), 8)
    film.props.append(button := Prop(None, is_button=True))
    button.put(0, Pose(900, 560, 20))
    return film


def test_read_reports_each_pile_of_backs_and_the_button_but_no_court_or_chip(tmp_path):
    cv2.imwrite(str(tmp_path / "a.jpg"), table().picture(0))
    cv2.imwrite(str(tmp_path / "b.jpg"), laid_table([("Ks", 560, 360)]).picture(0))
    full, bare = map(
        json.loads, feltwatch("read", "--json", tmp_path / "a.jpg", tmp_path / "b.jpg").stdout.splitlines()
    )
    spots = [(spot["x"] * 1280, spot["y"] * 720) for spot in (*full["backs"], full["button"])]
    assert np.array(spots) == pytest.approx(np.array([(315, 565), (1000, 170), (900, 560)]), abs=15)
    assert (len(full["cards"]), bare["backs"], bare["button"]) == (3, [], None)


def test_looking_only_where_something_changed_finds_what_a_whole_look_does():
    film, tracker, fresh = table(), ShapeTracker(), ShapeTracker()
    before = film.picture(0)
    everywhere = np.ones(thumbnail(before).shape[:2], bool)
    tracker.update(before, everywhere, 80)
    film.props[2].move(1, 2, Pose(1100, 420, 0, False))
    film.props.append(added := Prop(parse_card("5c")))
    added.put(1, Pose(380, 590, 0, False))
    after = film.picture(3)
    tracker.update(after, cv2.absdiff(thumbnail(before), thumbnail(after)).max(axis=2) > 20, 80)
    fresh.update(after, everywhere, 80)
    partly, wholly = (sorted(s.middle for s in t.shapes if s.sure and s.kind == "backs") for t in (tracker, fresh))
    assert len(wholly) == 2
    assert np.array(partly) == pytest.approx(np.array(wholly), abs=12)
