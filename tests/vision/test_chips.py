"""Counting stacks with the shipped networks, in pictures from the room's renderer, which they were not trained on."""

import json

import cv2
import numpy as np
import pytest

from feltwatch_vision.detection import seams
from feltwatch_vision.detection.chips import count_stacks
from feltwatch_vision.detection.stack_crops import FOR_BETS, FOR_PHOTOS, Framing
from feltwatch_vision.simulation.film import Film
from feltwatch_vision.simulation.props import Pose, Prop
from feltwatch_vision.simulation.things import CHIP_THICKNESS
from feltwatch_vision.simulation.view import CameraPose
from feltwatch_vision.stacks import Count, Run, Stack
from feltwatch_vision.tracking.pitch import PitchMap
from feltwatch_vision.tracking.tracker import Tracker
from feltwatch_vision.training.art import gather_art
from feltwatch_vision.training.chips.scenes import compose_chips
from tests.commands import run_command
from tests.support import HOLDEM, laid_table, reader

CLOSE_UP = CameraPose(elevation=28, distance=0.3, field=55, size=(1280, 960))


def table_with(*stacks):
    """Each stack is its runs, from the bottom up."""
    film = Film((1600, 900), 100, (72, 108, 28), seed=3)
    for n, runs in enumerate(stacks):
        for under, chips in enumerate(runs):
            height = CHIP_THICKNESS * sum(count for _, count in runs[:under])
            film.props.append(prop := Prop(None, chips=chips))
            prop.put(0, Pose(800 + 90 * (n - (len(stacks) - 1) / 2), 450, height=height))
    return film


def counted(stacks):
    return [[(run.colour, run.count) for run in stack.runs] for stack in stacks]


def test_read_reports_each_run_of_each_stack_from_left_to_right(tmp_path):
    film = table_with([("red", 12)], [("white", 1)], [("blue", 4), ("white", 3)])
    cv2.imwrite(str(tmp_path / "chips.jpg"), film.camera(CLOSE_UP)(0))
    cv2.imwrite(str(tmp_path / "cards.jpg"), laid_table(HOLDEM).picture(0))
    printed = run_command("read", "--json", tmp_path / "chips.jpg", tmp_path / "cards.jpg").stdout
    chips, none = (json.loads(line)["chips"] for line in printed.splitlines())
    assert [(run["colour"], run["count"]) for run in chips] == [("red", 12), ("white", 1), ("white", 3), ("blue", 4)]
    assert (chips[0]["sure"], chips[0]["x"] < chips[1]["x"] == pytest.approx(0.5, abs=0.02)) == (True, True)
    assert chips[2]["y"] < chips[3]["y"]
    assert none == []


@pytest.mark.parametrize("squash", [1, 0.75])
def test_a_tall_stack_is_counted_by_its_seams_even_in_a_picture_that_is_out_of_proportion(squash):
    picture = cv2.resize(table_with([("red", 19)]).camera(CLOSE_UP)(0), None, fx=1, fy=squash)
    assert counted(count_stacks(picture)) == [[("red", 19)]]


def test_a_count_says_why_it_is_not_sure():
    film = table_with([("red", 9)])
    picture = film.camera(CLOSE_UP)(0)
    (whole,) = count_stacks(picture)
    (cut,) = count_stacks(np.ascontiguousarray(picture[: round(whole.foot[1]) - 10]))
    (above,) = count_stacks(film.camera(CameraPose(distance=0.3, size=(800, 600)))(0))
    (small,) = count_stacks(cv2.resize(picture, None, fx=0.14, fy=0.14, interpolation=cv2.INTER_AREA))
    assert [stack.doubt for stack in (whole, cut, above, small)] == [None, "hidden", "from above", "too small"]


@pytest.mark.parametrize("size", [(1, 1), (15, 900), (16, 16), (900, 17), (20, 3000)])
def test_a_picture_of_any_shape_has_no_chips_if_it_is_plain(size):
    assert count_stacks(np.full((*size, 3), 90, np.uint8)) == []


@pytest.mark.parametrize("count", [1, 2, 7, 20, 30])
def test_the_seams_that_the_network_marks_are_counted_though_some_are_missed(count):
    rows = np.arange(7 * count + 48) + 0.5
    above = np.clip((rows - 24) / 7, 0, count)
    phases = np.exp(2j * np.pi * above) * (np.random.default_rng(count).random(len(rows)) > 0.4)
    outputs = np.array([np.where((above > 0) & (above < count), 4, -4), phases.real, phases.imag])
    assert seams.scores_of(outputs).argmax() + 1 == count


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("kind", [FOR_PHOTOS, FOR_BETS])
def test_a_crop_is_upright_however_the_stack_leans(kind, mirrored):
    picture, top, foot = np.zeros((600, 600, 3), np.uint8), 300 + 300j, 420 + 210j
    cv2.circle(picture, (420, 210), 9, (255, 255, 255), -1)
    framing = Framing.of(kind, top, foot, 200, mirrored)
    rows, columns = np.nonzero(framing.crop(picture)[..., 0] > 190)
    assert (rows.mean(), columns.mean()) == pytest.approx((framing.row_of(foot), 19.5), abs=0.8)
    assert (framing.is_mirrored, framing.step(*framing.in_diameters(7 - 2j))) == (mirrored, pytest.approx(7 - 2j))


def test_a_training_scenes_labels_are_what_the_counter_finds():
    art, right, plain = gather_art([], []), 0, 0
    for scene in (scene for room in range(8) for scene in compose_chips(art, 99, room)):
        found = count_stacks(cv2.imdecode(np.frombuffer(scene.jpeg, np.uint8), cv2.IMREAD_COLOR))
        for label in scene.labels[(scene.labels["top_shown"] == 1) & scene.labels["foot_shown"]]:
            near = [stack for stack in found if np.abs(stack.top - label["top"]).max() < 4]
            right, plain = right + any(abs(s.counts[0].chips - label["count"]) <= 1 for s in near), plain + 1
    assert right > 0.6 * plain > 15


def stack_seen_by(view, place, chips, counted_as):
    top, foot = (np.array([place.real, place.imag, height]) for height in (chips * CHIP_THICKNESS, 0))
    counts = (Count((Run("red", counted_as),), 1),)
    return Stack(tuple(view.project(top)), tuple(view.project(foot)), 0.62 * float(view.scale(top)), 1, counts, None)


@pytest.mark.parametrize("stand", [CameraPose(90, 0, 0, 25), CameraPose(65, 40, 20, 25), CameraPose(35, 190, 0, 25)])
def test_the_pitch_everywhere_is_learnt_from_stacks_round_the_edge_though_two_are_miscounted(stand):
    view, pitches, edge = stand.view(), PitchMap(), 7 * np.exp(2j * np.pi * np.arange(12) / 12)
    pitches.learn(stack_seen_by(view, place, 12, 5 if n in (2, 7) else 12) for n, place in enumerate(edge))
    for chip in (stack_seen_by(view, place, 1, 1) for place in (0j, 4 + 1j, -3 - 3j)):
        top = complex(*chip.top)
        assert pitches.at(top) == pytest.approx((complex(*chip.foot) - top) / chip.diameter, abs=0.002)


def test_one_players_stacks_alone_give_no_pitch():
    view, pitches = CameraPose(90, 0, 0, 25).view(), PitchMap()
    pitches.learn(stack_seen_by(view, 7 + 0.3j * n, 12, 12) for n in range(8))
    assert pitches.at(500 + 500j) == 0


def watched(film, seconds, colours):
    tracker, camera = Tracker(reader()), film.camera(CameraPose(elevation=45, distance=0.9))
    tracker.chip_colours = colours
    return [tracker.update(camera(time), time).stacks for time in np.arange(0, seconds, 0.125)]


def test_a_live_stack_keeps_its_id_until_it_is_moved_and_a_new_one_in_its_place_has_another():
    film = table_with([("red", 3)], [("white", 2)])
    film.props[1].gone = 1.2
    film.props.append(again := Prop(None, chips=("white", 2)))
    again.put(2, Pose(845, 450))
    scans = watched(film, 3, ["white", "red"])
    before, between, after = ({run.colour: n for n, s in scans[at].items() for run in s.runs} for at in (8, 14, -1))
    assert sorted(counted(scans[-1].values())) == [[("red", 3)], [("white", 2)]]
    assert between == {"red": before["red"]}
    assert (after["red"], after["white"] != before["white"]) == (before["red"], True)


def test_nothing_is_counted_live_until_the_colours_are_given():
    assert watched(table_with([("red", 3)]), 0.3, []) == [{}] * 3


def test_loose_chips_that_overlap_are_each_found_live():
    film = table_with()
    for row, (colour, step) in enumerate((("red", 0.36j), ("white", 0.288 + 0.216j), ("blue", 0.216 - 0.288j))):
        for n in range(3):
            at = complex(550 + 250 * row, 450) + n * step * film.card_width
            film.props.append(chip := Prop(None, chips=(colour, 1)))
            chip.put(0, Pose(at.real, at.imag, height=0.3 * n * CHIP_THICKNESS))
    found = counted(watched(film, 1.5, ["white", "red", "blue"])[-1].values())
    assert sorted(found) == [[(colour, 1)] for colour in ("blue", "red", "white") for _ in range(3)]
