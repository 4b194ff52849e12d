"""A webcam that misbehaves, a lens that is covered, and a camera that is bumped."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest

from feltwatch_referee.cameras.loop import Camera
from feltwatch_referee.cameras.phone_size import PhoneSize
from feltwatch_referee.cameras.pipeline import Pipeline
from feltwatch_vision.capture import devices
from feltwatch_vision.capture.devices import Controls, Webcam
from feltwatch_vision.capture.live import Timeouts
from feltwatch_vision.capture.phone import Stamp, Uplink
from feltwatch_vision.capture.sources import SourceChoice
from tests.support import HANDS, FakeWebcam, FilmedNight, reader, wait_until

QUICK = Timeouts(report_after=0.8, waiting=1.2, opening=1.2, first_rest=0.1, longest_rest=0.2)


@cache
def scenes():
    """The river with one hand up, then with two, then the bare table."""
    night = FilmedNight()
    night.play(hands={1: HANDS[1]})
    one_up = night.dealer.now
    night.deal({2: HANDS[2]})
    night.table(2)
    return tuple(night.film.picture(moment) for moment in (one_up, night.dealer.now, -1))


@pytest.fixture
def plugged_in(monkeypatch):
    night, device = FilmedNight(), FakeWebcam(scenes()[0])
    monkeypatch.setattr(cv2, "VideoCapture", device.open)
    monkeypatch.setattr(devices, "list_webcams", lambda _: [Webcam(2, "Overhead", "b")])
    camera = Camera(night.referee.intake, night.referee.snapshots, QUICK)
    camera.use(SourceChoice("camera", "2", "Overhead", "b"))
    wait_until(lambda: len(night.hand["seats"][0]["cards"]) == 4)
    yield night, device, camera
    device.mend()
    camera.close()


@pytest.mark.parametrize(
    ("fault", "state", "words"),
    [
        ("unplugged", "no-frames", "No frames from Overhead: it may be unplugged"),
        ("hung", "no-frames", "No frames from Overhead"),
        ("hung opening", "no-frames", "No frames from Overhead"),
        ("empty", "no-frames", "No frames from Overhead"),
        ("repeating", "frozen", "is frozen: it may have been unplugged"),
        ("black", "black", "is black: the lights may be off or the lens covered, or another program such as OBS"),
    ],
)
def test_a_fault_is_named_and_retried_and_the_same_hand_goes_on(plugged_in, fault, state, words):
    night, device, _ = plugged_in
    device.fault = fault
    assert words in wait_until(lambda: (camera := night.state["camera"])["state"] == state and camera["text"])
    wait_until(lambda: len(device.opened) >= 3)
    assert np.diff(device.opened).min() >= QUICK.first_rest
    assert (night.state["camera"]["state"], night.booked) == (state, [])
    device.picture = scenes()[1]
    device.mend()
    wait_until(lambda: night.hand["headline"] == "Seat 2 leads")
    assert (night.hand["number"], night.booked) == (1, [])


def test_controls_reach_the_driver_and_what_it_ignores_is_shown(plugged_in):
    night, device, camera = plugged_in
    assert night.state["camera"]["text"] == "Overhead: 1280 × 720, MJPG, 30 fps"
    camera.set_controls(Controls(size="720p", focus=42, exposure=150))
    capture = wait_until(lambda: camera.driver and camera.driver.ignored and camera.driver.rate and camera.driver)
    assert capture.ignored == ["The driver gave focus 40, not 42.", "The driver refused to set the exposure."]
    assert (device.values[cv2.CAP_PROP_AUTOFOCUS], device.values[cv2.CAP_PROP_FRAME_HEIGHT]) == (0, 720)
    assert 0 < capture.rate <= 1 / device.GAP < 30
    assert Camera(night.referee.intake, night.referee.snapshots).controls.focus == 42


class Watching:
    """Still scenes through a pipeline, four frames a second."""

    def __init__(self):
        self.night, self.now = FilmedNight(), 0.0
        self.restart()
        self.see(scenes()[0], 1.5)

    def restart(self):
        self.pipeline = Pipeline(self.night.referee.intake)

    def see(self, picture, seconds, turn=0):
        for _ in range(round(4 * seconds)):
            self.now += 0.25
            view = self.pipeline.read(reader(), picture, self.now, turn=turn)
            self.pipeline.pass_on(view, picture)
        return view

    @property
    def board_middle(self):
        return np.mean(self.night.referee.table.seating.board, axis=0) * (1280, 720)


def covered(colour):
    return cv2.resize(np.array([[colour, np.array(colour) * 0.7]], np.uint8), (1280, 720))


def shifted(picture, right, down, degrees=0):
    matrix = cv2.getRotationMatrix2D((640, 360), degrees, 1) + np.array([(0, 0, right), (0, 0, down)])
    return cv2.warpAffine(picture, matrix, (1280, 720), borderValue=(60, 95, 26))


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("cover", ["hand", "paper", "dim", "dark"])
def test_a_covered_lens_or_the_lights_going_off_is_no_sweep(cover, restarts):
    watching = Watching()
    blind = {"hand": covered((70, 90, 160)), "paper": covered((200, 200, 200))}.get(cover)
    blind = cv2.blur(scenes()[0], (31, 31)) // {"dim": 7, "dark": 30}[cover] if blind is None else blind
    if restarts:
        watching.restart()
    assert watching.see(blind, 12).blind
    watching.see(scenes()[1], 1.5)
    assert (watching.night.hand["headline"], watching.night.booked, watching.night.state["troubles"]) == (
        "Seat 2 leads",
        [],
        {},
    )
    watching.see(scenes()[2], 2)
    assert len(watching.night.booked) == 1


@pytest.mark.parametrize("move", [(20, 0, 0), (-60, 45, 3), (110, -50, -2)])
def test_the_seats_follow_a_bump_and_the_hand_goes_on(move):
    watching = Watching()
    watching.see(shifted(scenes()[0], *move), 2)
    assert watching.board_middle == pytest.approx((640 + move[0], 360 + move[1]), abs=4)
    assert "seats have followed" in watching.night.state["troubles"]["moved"]
    watching.see(shifted(scenes()[1], *move), 1.5)
    assert (watching.night.hand["headline"], watching.night.booked) == ("Seat 2 leads", [])


def test_a_knock_that_loses_a_seat_holds_the_hand_until_the_camera_is_put_back():
    watching = Watching()
    watching.see(shifted(scenes()[0], 0, -230), 12)
    assert "out of the picture" in watching.night.state["troubles"]["moved"]
    watching.see(scenes()[0], 2)
    watching.see(scenes()[1], 1.5)
    assert watching.board_middle == pytest.approx((640, 360), abs=5)
    assert (watching.night.hand["headline"], watching.night.booked) == ("Seat 2 leads", [])


def upright(picture):
    """As a phone that is turned on its stand sees it: less across, and more up and down."""
    return cv2.warpAffine(picture, np.float32([(1, 0, -280), (0, 1, 280)]), (720, 1280), borderValue=(60, 95, 26))


TURNS = {
    "left": (90, lambda picture: cv2.rotate(picture, cv2.ROTATE_90_COUNTERCLOCKWISE)),
    "right": (270, lambda picture: cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE)),
    "over": (180, lambda picture: cv2.rotate(picture, cv2.ROTATE_180)),
    "over and knocked": (180, lambda picture: cv2.rotate(shifted(picture, 30, -20, 4), cv2.ROTATE_180)),
    "larger": (0, lambda picture: cv2.resize(picture, (1600, 900))),
    "upright": (90, upright),
}


@pytest.mark.parametrize("how", TURNS)
def test_the_hand_goes_on_when_a_phone_is_turned(how):
    watching, (turn, seen) = Watching(), TURNS[how]
    watching.see(seen(scenes()[0]), 1.5, turn)
    if how == "upright":  # it has lost two seats, so it is put back
        assert "out of the picture" in watching.night.state["troubles"]["moved"]
        turn, seen = 0, np.copy
    watching.see(seen(scenes()[1]), 2, turn)
    assert (watching.night.hand["headline"], watching.night.booked) == ("Seat 2 leads", [])
    assert [len(seat["cards"]) for seat in watching.night.hand["seats"]] == [4, 4, 0]
    watching.see(seen(scenes()[2]), 2.5, turn)
    assert [hand["high"] for hand in watching.night.booked] == [["Seat 2"]]


def test_a_slow_phone_sends_fewer_pixels_but_never_too_few_to_read():
    scan, uplink, size = Watching().see(scenes()[0], 0.5), Uplink(), PhoneSize()
    jpeg = cv2.imencode(".jpg", scenes()[2])[1].tobytes()

    def longest(spent, seen):
        for _ in range(3):
            uplink.receive(lambda: jpeg, Stamp(0, spent=spent))
        size.see(uplink, seen, [])
        return size.longest(3840)

    assert longest(0.1, scan) == 3840
    size, uplink = PhoneSize(), Uplink()
    assert [longest(0.5, seen) for seen in (replace(scan, cards=[]), scan)] == [3840, 1920]
    assert size.longest(1280) == 1280
    # The same cards in a picture that takes in three times as much.
    assert [longest(0.1, seen) for seen in (replace(scan, size=(3840, 2160)), scan)] == [3840, 3840]


def test_a_turn_that_matches_nothing_holds_the_hand_until_the_phone_is_put_back():
    watching = Watching()
    watching.see(upright(scenes()[2]), 5, 90)
    assert (watching.night.booked, "was turned" in watching.night.state["troubles"]["moved"]) == ([], True)
    watching.see(scenes()[1], 1.5)
    assert (watching.night.hand["headline"], watching.night.state["troubles"]) == ("Seat 2 leads", {})


@pytest.mark.parametrize("in_a_hand", [False, True])
def test_after_a_turn_that_matches_nothing_the_names_are_only_offered(in_a_hand):
    watching, bare = Watching(), covered((70, 110, 30))
    if not in_a_hand:
        watching.see(scenes()[2], 2.5)
    watching.see(bare, 4, 180)
    if in_a_hand:
        watching.night.referee.table.status.dismiss("moved")
    watching.see(bare, 0.5, 180)
    assert {place.sure_at for place in watching.night.referee.table.seating.places.values()} == {0}


def test_a_table_that_is_half_mat_and_half_wood_is_still_seen_to_be_swept():
    watching, wooden = Watching(), [scene.copy() for scene in scenes()]
    for scene in wooden:
        scene[:230, :400] = scene[:, 880:] = scene[:, :60] = (60, 150, 200)
    watching.see(wooden[1], 1.5)
    watching.see(wooden[2], 2)
    assert len(watching.night.booked) == 1


def test_pushed_cards_and_a_change_of_light_are_no_bump():
    watching, pushed = Watching(), scenes()[0].copy()
    places = watching.night.state["places"]
    pushed[260:460, 300:1000] = shifted(pushed, 50, 0)[260:460, 300:1000]
    watching.see(pushed, 2)
    watching.see(cv2.convertScaleAbs(pushed, alpha=0.75), 2)
    assert (watching.night.state["places"], watching.night.state["troubles"]) == (places, {})


def test_cards_that_match_the_last_by_half_a_turn_are_no_bump():
    watching = Watching()
    places = watching.night.state["places"]
    watching.see(cv2.rotate(scenes()[0], cv2.ROTATE_180), 1.5)
    assert (watching.night.state["places"], watching.night.state["troubles"]) == (places, {})


def test_a_live_camera_feeds_the_table_picture_clean_and_annotated(plugged_in):
    feed = plugged_in[2].feed
    frames = (wait_until(lambda look=look: feed.labels and feed.frame(look))[1] for look in ("clean", "annotated"))
    clean, annotated = (cv2.imdecode(np.frombuffer(frame.read(), np.uint8), 0) for frame in frames)
    labelled = cv2.absdiff(clean, annotated) > 60
    assert (labelled[:240].any(), labelled[240:].sum() > 3000) == (False, True)


def test_the_notice_that_the_camera_moved_ends_with_the_session():
    watching = Watching()
    watching.see(scenes()[1], 1.5)
    watching.see(shifted(scenes()[1], 20, 0), 3)
    watching.see(empty := shifted(scenes()[2], 20, 0), 3)
    assert (len(watching.night.booked), "moved" in watching.night.state["troubles"]) == (1, True)
    watching.night.do("close-session")
    watching.see(empty, 0.25)
    assert "moved" not in watching.night.state["troubles"]
