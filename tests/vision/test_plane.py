from dataclasses import asdict, replace

import cv2
import numpy as np
import pytest

from feltwatch_engine.cards import DECK, parse_card
from feltwatch_vision.detection.photo import read_photo
from feltwatch_vision.drawing.flat_view import flat_view, framing, marked_flat_view
from feltwatch_vision.layout.stretch import stretch_of, stretching
from feltwatch_vision.plane import OVERHEAD, Plane
from feltwatch_vision.quality import measure
from feltwatch_vision.simulation.camera import CameraFaults, SimulatedCamera
from feltwatch_vision.simulation.faces import draw_face, house_style
from feltwatch_vision.simulation.layouts import even_layout
from feltwatch_vision.simulation.view import CameraPose
from feltwatch_vision.tracking.tracker import Tracker
from tests.support import HOLDEM, laid_table, reader

SPOTS = {name: np.array((x, y), float) for name, x, y, *_ in HOLDEM}
BESIDE = CameraPose(32, 20, 0, 0.8, size=(1280, 720))


def sure_names(cards):
    return sorted(str(card.card) for card in cards if card.sure)


def zones_of(shot):
    return dict(enumerate(shot.layout(even_layout(2)).in_pixels(*shot.size)))


def watched(shot, until):
    tracker = Tracker(reader())
    return [tracker.update(frame.picture, frame.time) for frame in shot.frames(0, until)]


def distortion(cards):
    """The worst error in a distance between two cards, once the scale is taken out."""
    found, true = np.array([card.centre for card in cards]), np.array([SPOTS[str(card.card)] for card in cards])
    pairs = np.triu_indices(len(cards), 1)
    ratios = np.linalg.norm((found - found[:, None])[pairs], axis=1) / np.linalg.norm(
        (true - true[:, None])[pairs], axis=1
    )
    return np.abs(ratios / np.median(ratios) - 1).max()


def test_a_stretch_is_that_of_its_map_however_the_table_is_turned_or_scaled():
    stretches = np.random.default_rng(1).normal(0, 0.5, (20, 2)) @ (1, 1j)
    assert np.allclose(stretch_of(stretching(stretches) @ cv2.getRotationMatrix2D((0, 0), 33, 3)[:, :2]), stretches)
    assert np.isclose(stretch_of(np.diag([2.0, 1.0])), np.log(2))


@pytest.mark.parametrize("scale", [0.12, 0.5, 2])
def test_flattening_puts_a_spot_where_the_plane_says_at_any_scale(scale):
    picture = cv2.circle(np.zeros((600, 800, 3), np.uint8), (500, 200), 12, (255,) * 3, -1)
    plane = Plane(np.array([(scale, 0.1 * scale, 0), (0, 1.5 * scale, 0), (0, 0.0004, 1)]))
    box = plane.flat_box((0, 0, 800, 600))
    moments = cv2.moments(plane.flatten(picture, box)[..., 0])
    middle = np.array([moments["m10"], moments["m01"]]) / moments["m00"] + box[:2]
    assert np.abs(middle - plane.flat(np.array([500.0, 200.0]))).max() < 0.3


def test_the_simulated_camera_sees_a_spot_where_it_says_through_a_bent_lens():
    stand, spots = CameraPose(30, 40, 70, bend=0.1), np.array([(0.2, -0.2, 0), (-0.25, 0.1, 0)])
    columns, rows = stand.view().project(spots).round().astype(int).T
    assert np.allclose(np.stack(stand.view().on_level(0), axis=-1)[rows, columns], spots[:, :2], atol=2e-3)
    far, middle, near = CameraPose(30).view().project(np.array([(0, -0.01, 0), (0, 0, 0), (0, 0.01, 0)]))[:, 1]
    assert far < middle < near
    assert near - far == pytest.approx(0.02 * CameraPose().focal_length * np.sin(np.radians(30)), rel=0.01)


def test_the_simulated_camera_hunts_drifts_and_starves():
    film, stand = laid_table(HOLDEM), replace(BESIDE, size=(640, 360))
    clean, hunting, drifting, starved = (
        SimulatedCamera(film, stand, faults).picture(0.8)
        for faults in (CameraFaults(), CameraFaults(hunting=2), CameraFaults(drift=0.3), CameraFaults(kilobits=20))
    )
    assert cv2.Laplacian(hunting, cv2.CV_32F).std() < cv2.Laplacian(clean, cv2.CV_32F).std() / 3
    assert drifting.mean() > 1.1 * clean.mean()
    assert cv2.PSNR(clean, starved) < 32


@pytest.mark.parametrize(
    "stand",
    [
        CameraPose(60, 0, 0, 0.9, size=(1280, 720)),
        CameraPose(45, 90, 0, 1.0, size=(1280, 960)),
        CameraPose(35, -30, 180, 0.85, bend=0.06, size=(1280, 720)),
        CameraPose(30, 15, 90, 1.0, size=(1280, 1280)),
        CameraPose(25, 0, 0, 0.85),
        CameraPose(25, 200, 40, 0.95, bend=0.06),
    ],
    ids=lambda stand: f"{stand.elevation} up, rolled {stand.roll}",
)
def test_a_photo_from_anywhere_is_read_on_the_plane_and_placed_in_its_own_picture(stand):
    shot = SimulatedCamera(laid_table(HOLDEM), stand)
    found = read_photo(reader(), shot.picture(0))
    assert (sure_names(found.cards), found.raised) == (sorted(SPOTS), [])
    assert distortion(found.cards) < 0.2
    for entry in (asdict(card.report(*stand.size)) for card in found.cards):
        assert np.abs(shot.pictured(SPOTS[entry["card"]]) / stand.size - (entry["x"], entry["y"])).max() < 0.006


def test_a_picture_from_overhead_is_not_warped():
    assert {card.plane for card in read_photo(reader(), laid_table(HOLDEM).picture(0)).cards} == {OVERHEAD}


def test_a_view_in_which_nothing_reads_as_it_stands_is_searched_for():
    shot = SimulatedCamera(laid_table(HOLDEM[:5]), CameraPose(25, 0, 0, 1.0, size=(800, 450)))
    assert not [index for index in reader().read(shot.picture(0)) if index.presence * index.probabilities.max() > 0.9]
    assert len(read_photo(reader(), shot.picture(0)).cards) == len(watched(shot, 2.5)[-1].cards) == 5


@pytest.mark.parametrize(("stand", "lean"), [(BESIDE, 70), (CameraPose(distance=0.9, size=(1280, 720)), 40)])
def test_a_card_held_up_is_not_on_the_table(stand, lean):
    shot = SimulatedCamera(laid_table(HOLDEM[:5]), stand)
    shot.hold_up(parse_card("8c"), (640, 640), 0, 9, lean)
    assert sure_names(read_photo(reader(), shot.picture(0)).raised) == ["8c"]
    views = watched(shot, 3)
    assert len(views[-1].cards) == 5
    assert not any("8c" in sure_names(view.cards) for view in views)


def test_a_card_held_up_before_any_is_tabled_does_not_fix_the_plane():
    film = laid_table(HOLDEM)
    for prop in film.props:
        prop.times[0] = 2
    shot = SimulatedCamera(film, BESIDE)
    shot.hold_up(parse_card("8c"), (640, 640), 0, 1.9, 60)
    views = watched(shot, 4.5)
    assert {view.plane_is_known for view in views if view.time < 2} == {False}
    assert sure_names(views[-1].cards) == sorted(SPOTS)
    assert distortion(views[-1].cards) < 0.2


def test_the_plane_is_kept_while_the_camera_stands_and_found_again_when_it_has_moved():
    shot = SimulatedCamera(laid_table(HOLDEM), BESIDE)
    shot.bump(3, CameraPose(75, 0, 20, 1.0, size=BESIDE.size))
    views = watched(shot, 6)
    assert len({view.plane for view in views if 1.5 < view.time < 3}) == 1
    assert sure_names(views[-1].cards) == sorted(SPOTS)
    assert distortion(views[-1].cards) < 0.2


def test_a_rank_and_suit_with_no_card_around_them_are_no_card():
    face = draw_face(DECK[-1], house_style(), 130)
    ink = 1 - face.picture[6:56, 4:26].min(axis=2, keepdims=True) / 240
    mat = np.full((300, 400, 3), (70, 150, 60), np.uint8)
    mat[120:170, 190:212] = mat[120:170, 190:212] * (1 - ink.clip(0, 1))
    assert [DECK[index.probabilities.argmax()] for index in reader()._reader.read(mat)] == [DECK[-1]]
    assert read_photo(reader(), mat).cards == []


def test_set_up_names_the_end_that_is_too_far_and_stripes_it():
    shot = SimulatedCamera(laid_table(HOLDEM[:7], (1280, 720)), CameraPose(25, 0, 0, 0.62, size=(960, 540)))
    view = watched(shot, 2)[-1]
    zones = dict(zip(("the board", "Near", "Far"), zones_of(shot).values(), strict=True))
    (far,) = (finding for finding in measure(shot.picture(2), view.cards, zones) if finding.topic == "Far end")
    assert far.advice.startswith("Too far to read surely: Far.")
    reddened = (
        marked_flat_view(shot.picture(2), view, zones_of(shot))[..., 2]
        > flat_view(shot.picture(2), framing(view, zones_of(shot)))[..., 2] + 40.0
    )
    assert reddened[:150].mean() > 0.15 > 0.05 > reddened[400:].mean()


def test_the_view_from_above_levels_the_board_and_needs_no_flattening():
    shot = SimulatedCamera(laid_table(HOLDEM), BESIDE)
    view = watched(shot, 2)[-1]
    cards = read_photo(reader(), flat_view(shot.picture(2), framing(view, zones_of(shot)))).cards
    assert (sure_names(cards), cards[0].plane) == (sorted(SPOTS), OVERHEAD)
    assert np.ptp([card.centre[1] for card in cards if SPOTS[str(card.card)][1] == 360]) < 15
