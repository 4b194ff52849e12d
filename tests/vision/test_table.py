import json
from dataclasses import replace
from itertools import product

import cv2
import numpy as np
import pytest

from feltwatch_engine.cards import parse_card, parse_cards
from feltwatch_vision.detection import table as detector
from feltwatch_vision.detection.flattening import PlaneReader
from feltwatch_vision.detection.photo import read_photo
from feltwatch_vision.detection.suppression import spanning_two
from feltwatch_vision.detection.tiles import merged, overlap, packed
from feltwatch_vision.detections import CHIP_COLOURS, Detection
from feltwatch_vision.plane import OVERHEAD
from feltwatch_vision.simulation.camera import SimulatedCamera
from feltwatch_vision.simulation.film import card_sprite
from feltwatch_vision.simulation.props import Pose, Prop
from feltwatch_vision.simulation.view import CameraPose
from feltwatch_vision.tracking.appearance import TableAppearance
from feltwatch_vision.tracking.motion import MotionGate
from feltwatch_vision.tracking.pile_changes import PileAppearance
from feltwatch_vision.tracking.search_schedule import SearchSchedule
from feltwatch_vision.tracking.tracker import Tracker
from tests.commands import run_command
from tests.support import HOLDEM, laid_table, photo, reader, without_indices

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
        json.loads, run_command("read", "--json", tmp_path / "a.jpg", tmp_path / "b.jpg").stdout.splitlines()
    )
    spots = [(spot["x"] * 1280, spot["y"] * 720) for spot in (*full["backs"], full["button"])]
    assert np.array(spots) == pytest.approx(np.array([(315, 565), (1000, 170), (900, 560)]), abs=15)
    assert (len(full["cards"]), bare["backs"], bare["button"]) == (3, [], None)


def test_looking_only_where_something_changed_finds_what_a_whole_look_does():
    film, tracker = table(), Tracker(reader())
    film.props[2].move(1, 2, Pose(1100, 420, 0, False))
    film.props.append(added := Prop(parse_card("5c")))
    added.put(1, Pose(380, 590, 0, False))
    followed = [tracker.update(frame.picture, frame.time) for frame in film.frames(0, 3)][-1]
    scans = (followed, Tracker(reader()).update(film.picture(3), 3))
    partly, wholly = (sorted(found.middle for found in scan.sure("backs")) for scan in scans)
    assert len(wholly) == 2
    assert np.array(partly) == pytest.approx(np.array(wholly), abs=12)


@pytest.mark.parametrize("distance", [1.0, 1.7])
def test_the_first_deal_is_found_from_beside_the_table_before_any_face_gives_the_size(distance):
    spots = [(250, 150), (640, 110), (1030, 150), (1030, 570), (640, 610), (250, 570)]
    backs = [(f"{rank}{suit}", x + 14 * n, y, 25 * n + x, False) for rank, (x, y) in zip("234567", spots, strict=True)
             for n, suit in enumerate("cd")]  # fmt: skip
    shot = SimulatedCamera(laid_table(backs, width=66), CameraPose(35, distance=distance))
    found = [s.middle for s in Tracker(reader()).update(shot.picture(0), 0).sure("backs")]
    gaps = np.linalg.norm(shot.pictured(np.array(spots))[:, None] - np.reshape(found, (-1, 2)), axis=2)
    assert (len(found), (gaps < 30).any(axis=1).sum()) == (6, 6)


def test_a_deck_whose_faces_pass_for_backs_is_read_at_once_after_its_first_cards(monkeypatch):
    find = detector.find
    monkeypatch.setattr(detector, "find", lambda *given: [replace(s, kind="backs") for s in find(*given)])
    film = laid_table(HOLDEM[:4])
    for prop, time in zip(film.props, (1, 1, 1, 9.2), strict=True):
        prop.times[0] = time
    tracker = Tracker(reader(), None)
    scans = [tracker.update(frame.picture, frame.time) for frame in film.frames(0, 10)]
    assert sorted(str(card.card) for card in scans[-1].cards) == sorted(name for name, *_ in HOLDEM[:4])


def test_a_card_on_a_pile_of_its_own_colour_is_noticed_only_if_something_moved_there():
    pile = np.full((20, 20, 3), (40, 25, 90), np.uint8)
    landed = cv2.rectangle(pile.copy(), (4, 2), (15, 17), (34, 21, 80))
    shaded = (pile * np.linspace(0.9, 1, 20)[:, None, None]).astype(np.uint8)

    def noticed(after, stirred):
        look = PileAppearance(pile)
        look.had_motion = stirred
        return look.has_changed(after)

    assert [noticed(landed, True), noticed(landed, False), noticed(shaded, True)] == [True, False, False]


def plain_back(colour, badge):
    def sprite(_, width):
        back, middle = np.full((round(1.4 * width), width, 3), colour, np.uint8), (width // 2, round(0.7 * width))
        return cv2.circle(back, middle, width // 5, (70, 170, 215), max(2, width // 20)) if badge else back

    return sprite


STANDS = {"low": CameraPose(25, 10, 0, 0.9), "far": CameraPose(50, 200, 0, 1.6), "high": CameraPose(80, 0, 30, 0.7)}
DESIGNS = {
    "patterned": card_sprite,
    "black": plain_back((25, 22, 22), badge=True),
    "plain": plain_back((150, 95, 40), badge=False),
}
BEYOND_IT = {"patterned low", "plain low", "black low", "black high"}  # see the model card's limits
LIMIT = pytest.mark.xfail(reason="a back with no border or pattern, or an arm seen end on, is found only faintly")


@pytest.mark.parametrize(
    "case", [pytest.param(c, marks=[LIMIT] * (c in BEYOND_IT)) for c in map(" ".join, product(DESIGNS, STANDS))]
)
def test_backs_chips_and_an_arm_are_found_with_no_face_to_give_the_size(case):
    back, stand = DESIGNS[case.split()[0]], STANDS[case.split()[1]]
    film = laid_table([("2c", 500, 400, 10, False), ("3c", 530, 410, 35, False), ("4c", 780, 260, 80, False)], width=80)
    film.sprite = back
    for prop, pose in (
        (Prop(None, chips=("red", 6)), Pose(640, 220)),
        (Prop(None, chips=("white", 3)), Pose(660, 470)),
        (Prop(None), Pose(860, 470)),
    ):
        prop.put(0, pose)
        film.props.append(prop)
    shot = SimulatedCamera(film, stand)
    found = read_photo(reader(), shot.picture(0))

    def holding(kind, spot):
        x, y = shot.pictured(np.array(spot))
        return [box for box in found.sure(kind) if overlap(box.box, (x - 9, y - 30, x + 9, y + 9))]

    assert [
        len(boxes) for boxes in (found.sure("backs"), holding("backs", (515, 405)), holding("backs", (780, 260)))
    ] == [2, 1, 1]
    assert [{box.colour for box in holding("chips", spot)} for spot in ((640, 220), (660, 470))] == [{"red"}, {"white"}]
    assert holding("cover", (860, 470))


def test_an_arm_that_waves_over_bare_cloth_is_not_searched_for_indices():
    class Counting:
        is_for_ordinary_decks, pixels = True, 0

        def read(self, picture, *arguments):
            self.pixels += picture.shape[0] * picture.shape[1]
            return reader().read(picture, *arguments)

    film, counting = laid_table(HOLDEM[:3]), Counting()
    film.props.append(arm := Prop(None))
    for second in range(2, 6):
        for moment in (0, 0.6):
            arm.put(second + moment, Pose(1000 + 120 * (second % 2), 500))
    tracker, searched = Tracker(counting), {}
    for frame in film.frames(0, 5.9):
        scan, searched[frame.time] = tracker.update(frame.picture, frame.time), counting.pixels
    assert len(scan.cards) == 3
    assert counting.pixels - searched[2] < 0.4 * 1280 * 720


def test_tonights_backs_confirm_a_faint_find_and_reject_the_cloth_but_admit_a_second_deck():
    small, tonight = np.full((90, 160, 3), (70, 110, 30), np.uint8), TableAppearance()

    def find(n, colour, score):
        small[40:52, 20 * n : 20 * n + 9] = colour
        return Detection("backs", (160 * n, 320, 160 * n + 72, 416), score)

    red, blue, cloth, phone = (50, 40, 170), (170, 80, 40), (70, 110, 30), (20, 20, 20)
    assert not tonight.judged([find(6, red, 0.35)], small)[0].sure
    tonight.judged([find(n, red, 0.9) for n in range(5)], small)
    cases = [(red, 0.35), (cloth, 0.7), (phone, 0.65), (blue, 0.85)]
    assert [tonight.judged([find(6, *case)], small)[0].sure for case in cases] == [True, False, False, True]


def test_a_chip_between_two_colours_is_the_one_that_is_in_play():
    def chip(**shares):
        return Detection("chips", (0, 0, 9, 9), 0.9, tuple(shares.get(colour, 0.0) for colour in CHIP_COLOURS))

    tonight, small, doubt = TableAppearance(), np.zeros((9, 9, 3), np.uint8), chip(orange=0.6, red=0.4)
    assert tonight.judged([doubt], small)[0].colour == "orange"
    assert tonight.judged([*[chip(red=1.0)] * 9, doubt], small)[-1].colour == "red"


@pytest.mark.parametrize("seed", range(20))
def test_tiles_hold_every_box_and_are_packed_whole_without_overlapping(seed):
    rng = np.random.default_rng(seed)
    boxes = [
        (x, y, x + wide, y + tall) for x, y, wide, tall in rng.integers(1, (400, 400, 70, 70), (seed + 1, 4)).tolist()
    ]
    tiles, picture = merged(boxes), rng.integers(0, 255, (480, 480, 3), np.uint8)
    assert all(any(merged([box, tile]) == [tile] for tile in tiles) for box in boxes)
    parts = [picture[top:bottom, left:right] for left, top, right, bottom in tiles]
    sheet, places = packed(parts)
    assert all(np.array_equal(sheet[p[1] : p[3], p[0] : p[2]], part) for p, part in zip(places, parts, strict=True))
    assert len(merged(places)) == len(merged(tiles)) == len(tiles)


@pytest.mark.parametrize("size", [(1, 600), (600, 1), (15, 15), (16, 16), (17, 4000)])
def test_a_sliver_of_a_picture_has_nothing_in_it(size):
    found = read_photo(reader(), np.full((*size, 3), 90, np.uint8))
    assert (found.cards, found.sure("backs")) == ([], [])


def test_a_face_with_no_index_is_reported_even_on_a_pale_table():
    picture = photo([(parse_cards("Ks")[0], (300, 250), 10)], retouch=without_indices)
    picture = np.maximum(picture, photo([(parse_cards("9h")[0], (600, 250), -5)]))
    picture[(picture == picture[0, 0]).all(axis=2)] = 205
    reports = sorted((card.report(900, 500) for card in read_photo(reader(), picture).cards), key=lambda card: card.x)
    assert [(card.sure, round(card.x, 1)) for card in reports] == [(False, 0.3), (True, 0.7)]


def test_an_index_that_two_tiles_share_is_read_once():
    picture = photo([(parse_cards("Ks")[0], (450, 250), 0)])
    tiles = [(0, 150, 470, 260), (380, 0, 520, 500), (440, 240, 900, 350)]
    assert len(PlaneReader(reader()).read(picture, OVERHEAD, tiles)) == 2


def test_a_box_over_two_backs_that_lie_side_by_side_gives_way_to_them():
    boxes, scores = (
        np.array([(0, 0, 30, 84), (0, 0, 30, 41), (0, 42, 30, 84), (0, 15, 30, 57)]),
        np.array([0.7, 0.5, 0.5, 0.5]),
    )
    assert spanning_two(boxes, scores).tolist() == [True, False, False, False]
    assert not spanning_two(boxes[[0, 1, 3]], scores[:3]).any()


def test_a_place_searched_in_vain_rests_until_a_new_face_comes():
    attention, face = SearchSchedule(True, np.zeros((40, 60, 3))), Detection("faces", (80, 80, 160, 190), 0.8)
    attention.see([face], 80, gate := MotionGate(np.zeros((40, 60, 3), np.uint8), 0))
    for time in range(5):
        attention.searched(attention.likely(None), time, in_vain=True)
    assert [attention.resting(4 + wait).any() for wait in (0.5, 1)] == [True, False]
    attention.see([replace(face, box=(80, 80, 200, 190))], 80, gate)
    assert not attention.resting(4.5).any()


def test_a_face_that_is_found_after_its_place_has_come_to_rest_is_still_read():
    small, none = np.zeros((40, 60, 3), np.uint8), np.zeros((40, 60), bool)
    attention, gate = SearchSchedule(True, small), MotionGate(small, 10)
    assert [gate.due(small, time, none)[0].any() for time in (10, 10.25, 10.5)] == [True, True, False]
    attention.see([Detection("faces", (80, 80, 160, 190), 0.8)], 80, gate)
    assert gate.due(small, 10.75, none)[0][15, 15]
