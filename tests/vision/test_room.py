from random import Random
from typing import get_args

import cv2
import numpy as np
import pytest

from benchmarks.observations import Errors, observations
from feltwatch.demo.betting import Betting
from feltwatch.demo.hands import Habit, play_hand, winners
from feltwatch.demo.home_dealer import Customs, HomeDealer
from feltwatch.demo.room import seat_people
from feltwatch_engine.cards import parse_card
from feltwatch_engine.games import GAMES
from feltwatch_engine.hand.values import HouseRules
from feltwatch_vision.capture.thumbnails import Pyramid
from feltwatch_vision.detection import table
from feltwatch_vision.detections import CLASSES, Detection
from feltwatch_vision.simulation.film import Film
from feltwatch_vision.simulation.layouts import oval_layout
from feltwatch_vision.simulation.props import Pose, Prop
from feltwatch_vision.simulation.view import CameraPose
from feltwatch_vision.training.art import gather_art
from feltwatch_vision.training.table_scenes import TABLE_SCENE_SIZE, compose_table
from tests.support import HOLDEM, laid_table

BESIDE = CameraPose(40, 15, 0, 1.3, size=(640, 360))


def seated_hand(seed, habits):
    habits = set(habits) - {"pick-up", "no button", "peek", "flash", "shown fold"}
    film, rng = Film((1280, 720), 66, (70, 110, 30), seed), Random(seed)
    seat_people(film, layout := oval_layout(4, rng), film.table, seed)
    betting = Betting(dealer := HomeDealer(film, layout, rng, Customs.any(rng, 4, 0)))
    dealt = play_hand(dealer, GAMES["holdem"], HouseRules(), range(1, 5), 2, "showdown", habits, betting)
    shown_at = dealer.now
    betting.pay(winners(GAMES["holdem"], dealt))
    dealer.sweep()
    return film, dealt, shown_at, dealer.now


@pytest.mark.parametrize("seed", range(3))
def test_a_picture_is_the_same_whichever_were_drawn_before_it(seed):
    film, _, _, end = seated_hand(seed, get_args(Habit))
    camera = film.camera(BESIDE)
    for time in np.random.default_rng(seed).uniform(0, end, 5).tolist():
        camera(time - 0.125)
        assert np.array_equal(camera(time), film.camera(BESIDE)(time))


def test_a_stack_has_height_hides_what_is_behind_it_and_casts_a_shadow():
    film = laid_table([], width=80)
    before, view = film.camera(stand := CameraPose(30, 0, 0, 0.7, size=(640, 360)))(0), film.view_from(stand)
    film.props.append(stack := Prop(None, chips=("red", 20)))
    stack.put(0, Pose(640, 360))
    after = film.camera(stand)(0)
    rows = np.flatnonzero((after[..., 2] > before[..., 2] + 30.0).any(axis=1))
    top, foot = view.project(np.array([(0, -0.31, 20 * 0.052), (0, 0.31, 0)]))[:, 1]
    assert (rows.min(), rows.max()) == pytest.approx((top, foot), abs=2.5)
    x, y = view.project(np.array([-0.36, 0.22, 0])).round().astype(int)
    assert after[y, x, 1] < 0.93 * before[y, x, 1]


@pytest.mark.parametrize("seed", range(6))
def test_observations_show_the_showdown_that_was_dealt_whatever_the_players_do(seed):
    film, dealt, shown_at, end = seated_hand(seed, get_args(Habit))
    seen = list(observations(film, BESIDE, (0, end + 1), Errors(), seed))
    at_showdown = {card for frame in seen if frame.time < shown_at for card in frame.cards}
    assert at_showdown == {*dealt.board, *(card for hand in dealt.shown.values() for card in hand)}
    assert {box.kind for frame in seen for box in frame.boxes} == {"backs", "faces", "button", "chips", "cover"}
    assert not [box for box in seen[-1].boxes if box.kind in ("backs", "faces")]


def test_observations_lose_a_card_under_an_arm_and_err_as_often_as_they_are_told_to():
    film = laid_table([*HOLDEM[:1], *((f"{rank}d", 150 * rank - 150, 120, 0, False) for rank in range(2, 9))])
    film.props.append(arm := Prop(None, gone=2))
    arm.put(1, Pose(420, 340))
    seen = list(observations(film, film.overhead, (0, 3), Errors(), 0))
    assert [parse_card("Ks") in seen[n].cards for n in (4, 12, 20)] == [True, False, True]

    def backs(errors, seed, end):
        return [
            {b.box for b in f.boxes if b.kind == "backs"}
            for f in observations(film, film.overhead, (0, end), errors, seed)
        ]

    assert np.mean([len(backs(Errors(misses=0.3), seed, 0.1)[0]) for seed in range(150)]) == pytest.approx(4.9, abs=0.3)
    assert len(set().union(*backs(Errors(false_backs=30), 1, 120))) - 7 == pytest.approx(60, abs=20)


def test_a_training_scenes_labels_lie_on_what_the_detector_finds():
    art, right, labelled = gather_art([], []), 0, 0
    assert compose_table(art, 1, 5).jpeg == compose_table(art, 1, 5).jpeg != compose_table(art, 2, 5).jpeg
    for number in range(40):
        scene = compose_table(art, 99, number)
        finds = table.find(Pyramid(cv2.imdecode(np.frombuffer(scene.jpeg, np.uint8), cv2.IMREAD_COLOR)), 1)
        for kind, x, y, wide, tall in scene.labels * (1, *[TABLE_SCENE_SIZE] * 4):
            label = Detection(
                CLASSES[int(kind)].split()[-1], (x - wide / 2, y - tall / 2, x + wide / 2, y + tall / 2), 1
            )
            labelled += 1
            right += any(f.kind == label.kind and f.shared_with(label) > max(f.area, label.area) / 2 for f in finds)
    assert labelled > 200
    assert right > 0.55 * labelled
