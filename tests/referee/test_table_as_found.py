"""Tables that were not laid for the camera, and videos that begin or end in the middle of a hand."""

from dataclasses import replace

import cv2
import pytest

from feltwatch_engine.cards import parse_card
from feltwatch_engine.games import GAMES
from feltwatch_engine.hand.values import HouseRules
from feltwatch_referee.audit.photo import PhotoAudit
from feltwatch_referee.audit.video import Gaps, audit_frames
from feltwatch_referee.cameras.pipeline import Pipeline
from feltwatch_vision.capture.frames import Frame
from feltwatch_vision.layout.zones import Layout
from feltwatch_vision.simulation.camera import CameraFaults, SimulatedCamera
from feltwatch_vision.simulation.film import sample_times
from feltwatch_vision.simulation.layouts import even_layout
from feltwatch_vision.simulation.props import Pose
from feltwatch_vision.simulation.view import CameraPose
from tests.commands import run_command
from tests.support import BOARD, HOLDEM, as_sent, audit_referee, laid_table, reader, shown

BESIDE = CameraPose(32, 20, 0, 0.8, bend=0.04, size=(1280, 720))
HANDS = {1: {"Ah", "Kd"}, 2: {"Jc", "Qh"}}
SCATTERED = [("Ks", 500, 290, 50), ("9s", 640, 430), ("7d", 780, 290, 100)]
ASIDE = Layout(((0, 0.4), (0.1, 0.4), (0.1, 0.6), (0, 0.6)), even_layout(2).seats)


def audited(shot, until, seats=2):
    referee, gaps = audit_referee(GAMES["holdem"], HouseRules(), shot.layout(even_layout(seats))), Gaps()
    hands = list(audit_frames(referee, shot.frames(0, until), reader(), gaps))
    assert gaps.worth_telling(len(hands)) == []
    return hands


def test_a_showdown_already_on_the_table_is_ruled_through_a_poor_camera_and_marked_unfinished():
    (hand,) = audited(SimulatedCamera(laid_table(HOLDEM), BESIDE, CameraFaults(hunting=2, drift=0.15, kilobits=500)), 4)
    assert (hand["status"], hand["high"], hand["unfinished"]) == ("ruled", ["Seat 1"], True)
    assert (hand["board"], shown(hand), hand["notes"]) == (BOARD.split(), HANDS, [])


def test_a_card_still_unread_when_the_video_ends_is_asked_about():
    film = laid_table(HOLDEM[:4])
    picture = film.picture(0)
    for x, y in ((711, 316), (789, 404)):  # glare on both of the turn's indices
        cv2.ellipse(picture, (x, y), (9, 21), 0, 0, 360, (240, 243, 245), -1)
    referee = audit_referee(GAMES["holdem"], HouseRules(), even_layout(2))
    (hand,) = audit_frames(referee, (Frame(picture, time) for time in sample_times(0, 3)), reader())
    assert (hand["status"], hand["unfinished"]) == ("needs-review", True)
    assert (hand["board"], hand["problems"]) == (BOARD.split()[:3], ["Board: a card cannot be read. Which is it?"])


@pytest.mark.parametrize("layout", [None, ASIDE])
def test_a_showdown_needs_no_layout_and_a_wrong_one_is_only_a_hint(layout):
    (hand,) = audit_frames(
        audit_referee(GAMES["holdem"], HouseRules(), layout), laid_table(HOLDEM).frames(0, 3), reader()
    )
    assert (hand["high"], hand["board"], shown(hand)) == (["Seat 1"], BOARD.split(), HANDS)


def test_a_card_that_comes_up_as_the_video_ends_is_part_of_its_hand():
    film = laid_table([*HOLDEM[:5], ("Ah", 520, 600), ("Kd", 780, 600)])
    film.props[-1].times[0] = 3
    (hand,) = audit_frames(audit_referee(GAMES["holdem"], HouseRules(), even_layout(2)), film.frames(0, 3.6), reader())
    assert shown(hand) == {1: HANDS[1]}


def test_a_hand_that_was_swept_is_not_unfinished():
    film = laid_table(HOLDEM)
    for prop in film.props:
        prop.gone = 2.5
    (hand,) = audited(SimulatedCamera(film, BESIDE), 4.5)
    assert (hand["status"], "unfinished" in hand) == ("ruled", False)


def test_a_board_laid_face_down_and_turned_from_the_right_is_in_the_order_turned():
    film = laid_table([(*card, 0, False) for card in HOLDEM[:5]])
    for prop, time in zip(film.props[::-1], (0.5, 0.8, 1.1, 3.5, 5), strict=True):
        prop.move(time, time + 0.2, replace(prop.pose, face_up=True))
    (hand,) = audited(SimulatedCamera(film, BESIDE), 6.5)
    assert hand["board"] == ["7d", "4s", "2c", "9s", "Ks"]
    assert (hand["status"], hand["unfinished"], hand["why"]) == (
        "no-showdown",
        True,
        "The video ends before a showdown.",
    )


def test_a_board_card_that_is_read_late_takes_its_place_in_the_row():
    film = laid_table(HOLDEM[:4])
    film.props[2].times[0] = 2.5
    (hand,) = audited(SimulatedCamera(film, BESIDE), 5)
    assert hand["board"] == BOARD.split()[:4]


def test_a_hand_is_followed_through_a_bump_of_a_camera_beside_the_table():
    film = laid_table(HOLDEM)
    for spot in ((200, 200), (1050, 200), (250, 560), (1000, 560)):
        film.add_chips(spot, 6)
    for prop in film.props[5:]:
        prop.times[0] = 4
    shot = SimulatedCamera(film, BESIDE)
    shot.bump(2, replace(BESIDE, elevation=35, roll=7))
    (hand,) = audited(shot, 6.5)
    assert (hand["high"], hand["board"], shown(hand)) == (["Seat 1"], BOARD.split(), HANDS)


def test_a_card_held_up_for_seconds_is_not_tabled():
    shot = SimulatedCamera(laid_table([*HOLDEM[:6], *HOLDEM[7:]]), BESIDE)
    shot.hold_up(parse_card("Kd"), (740, 680), 1.5, 9, 70)
    (hand,) = audited(shot, 5)
    assert (hand["high"], shown(hand)[1]) == ([], {"Ah"})


@pytest.mark.parametrize(("spot", "cards"), [((900, 560, 70), {"Ah", "Kd"}), ((1150, 360, 70), {"Ah"})])
def test_a_hands_second_card_counts_if_it_falls_near_its_zone_and_is_asked_for_if_not(spot, cards):
    (hand,) = audited(
        SimulatedCamera(laid_table([*HOLDEM[:5], ("Ah", 680, 600), ("Kd", *spot), *HOLDEM[7:]]), BESIDE), 4
    )
    assert (shown(hand)[1], hand["status"]) == (cards, "ruled" if len(cards) == 2 else "needs-review")


def test_a_photo_from_beside_the_table_is_ruled_with_hands_that_lie_apart():
    placed = [*HOLDEM[:5], ("Ah", 520, 600), ("Kd", 760, 600, 60), *HOLDEM[7:]]
    shot = SimulatedCamera(laid_table(placed), BESIDE)
    for layout in (None, shot.layout(even_layout(2))):
        record = PhotoAudit(shot.picture(0), reader(), GAMES["holdem"], layout).verdict()
        assert (record["board"], set(record["shown"][record["high"][0]])) == (BOARD.split(), HANDS[1])


def test_a_whole_hand_held_up_in_a_photo_is_asked_about():
    shot = SimulatedCamera(laid_table(HOLDEM), BESIDE)
    for name, x in (("As", 1000), ("Qs", 1110)):
        shot.hold_up(parse_card(name), (x, 560), 0, 1, 70)
    audit = PhotoAudit(shot.picture(0), reader(), GAMES["holdem"])
    assert (audit.verdict()["high"], "do not lie flat" in audit.verdict()["problems"][0]) == ([], True)
    audit.confirm()
    assert (audit.verdict()["status"], len(audit.verdict()["shown"])) == ("ruled", 2)


def screen(film, layout, times):
    """What the dealer's screen says at each of the times."""
    referee = audit_referee(GAMES["holdem"], HouseRules(), layout)
    pipeline, said = Pipeline(referee.intake), {}
    for frame in film.frames(0, max(times) + 0.1):
        pipeline.pass_on(pipeline.read(reader(), frame.picture, frame.time), frame.picture)
        said[frame.time] = as_sent(referee.snapshots.dealer())["troubles"].get("unfollowed")
    return [said[time] for time in times]


@pytest.mark.parametrize(
    ("placed", "layout", "words"),
    [
        (HOLDEM[:5], None, "the seats are not known"),
        (SCATTERED, even_layout(2), "no row of three to five"),
    ],
)
def test_the_dealer_is_told_why_cards_make_no_hand_until_they_are_gone(placed, layout, words):
    film = laid_table(placed)
    for prop in film.props:
        prop.gone = 5.5
    early, lasting, gone = screen(film, layout, (2, 5, 10))
    assert (early, words in lasting, gone) == (None, True, None)


def test_the_dealers_alert_ends_when_a_hand_opens():
    film = laid_table(SCATTERED)
    for prop in film.props:
        prop.move(5.2, 5.5, Pose(prop.pose.x, 360))
    assert [bool(text) for text in screen(film, even_layout(2), (5, 7))] == [True, False]


@pytest.mark.parametrize(
    ("placed", "status", "words"),
    [(HOLDEM[:5], 1, "the seats are not known"), ([], 0, "No card was seen lying face up")],
)
def test_an_audit_that_follows_no_hand_says_why(tmp_path, placed, status, words):
    film = laid_table(placed)
    writer = cv2.VideoWriter(str(tmp_path / "a.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 8, film.size)
    for frame in film.frames(0, 2):
        writer.write(frame.picture)
    writer.release()
    done = run_command("audit", tmp_path / "a.avi", "--game", "holdem", "--json")
    assert (done.returncode, done.stdout, words in done.stderr) == (status, "", True)


def test_a_board_that_was_missed_is_told_though_another_hand_was_followed():
    film = laid_table([*HOLDEM[:3], *((name, 80 + 110 * n, 630) for n, name in enumerate(("Ah", "Kd", "Jc")))])
    for first, second in zip(film.props[:3], film.props[3:], strict=True):
        first.gone, second.times[0] = 1.5, 4
    referee, gaps = audit_referee(GAMES["holdem"], HouseRules(), even_layout(4)), Gaps()
    assert len(list(audit_frames(referee, film.frames(0, 9), reader(), gaps))) == 1
    assert [round(gap.since) for gap in gaps.worth_telling(1)] == [4]


def test_a_board_that_lay_before_any_seat_was_known_is_no_gap_once_it_is_ruled():
    film = laid_table(HOLDEM)
    for prop in film.props[5:]:
        prop.times[0] = 5.5
    referee, gaps = audit_referee(GAMES["holdem"], HouseRules(), None), Gaps()
    (hand,) = audit_frames(referee, film.frames(0, 9), reader(), gaps)
    assert (hand["status"], gaps.worth_telling(1)) == ("ruled", [])
