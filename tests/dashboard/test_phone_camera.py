"""Chromium as the phone, with a film in front of its fake camera."""

import time
from collections import deque
from contextlib import closing

import cv2
from playwright.sync_api import expect

from benchmarks.fake_camera import FakeCamera
from feltwatch_dashboard import addresses
from feltwatch_engine.cards import parse_cards
from feltwatch_engine.games import GAMES
from feltwatch_engine.hand.values import HouseRules
from feltwatch_referee.audit.video import audit_frames
from feltwatch_vision.capture.frames import SAMPLE_EVERY
from feltwatch_vision.capture.thumbnails import thumbnail
from feltwatch_vision.capture.video import VideoFile
from tests.dashboard.servers import hosting, scanned
from tests.support import HANDS, FilmedNight, Night, audit_referee, reader, wait_until

HEARD = "The laptop has the picture"
RULED = ("status", "board", "high", "why", "problems", "players", "points")
WATCH_THE_PAGE = """
  window.locks = [];
  navigator.wakeLock.request = async () => locks[locks.push({ released: false, release() {} }) - 1];
  window.streams = [];
  const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  navigator.mediaDevices.getUserMedia = async (wanted) => streams[streams.push(await open(wanted)) - 1];
"""


def filmed(path):
    """One hand with a fold and a showdown. Returns the moments after the flop, the turn and the river."""
    night, moments = FilmedNight(pace=0.7), []
    night.dealer.wait(0.5)
    night.dealer.deal_round({seat: parse_cards(cards) for seat, cards in HANDS.items()}, button=1)
    night.dealer.wait(1)
    night.dealer.throw_in(3)
    night.dealer.wait(1)
    for street in ("Ks 9s 7d", "4s", "2c"):
        night.board(street)
        moments.append(night.dealer.now - 0.3)
    night.table(1, 2)
    night.dealer.wait(0.5)
    night.dealer.sweep()
    night.dealer.wait(2.5)
    night.write_video(path, rate=8)
    return moments


def play(film, lens, camera, breaks):
    """Shows the film at its own pace, or slower if the machine is busy. It stands still for each break."""
    shown = deque(maxlen=3)

    def has_caught_up():
        latest = camera.latest
        return latest and any(cv2.absdiff(latest.scan.small, small).max() < 40 for small in shown)

    for frame in film.frames():
        lens.show(frame.picture)
        shown.append(thumbnail(frame.picture))
        time.sleep(SAMPLE_EVERY)
        wait_until(has_caught_up)
        if breaks and frame.time >= breaks[0][0]:
            breaks.pop(0)[1]()


def test_a_phone_pairs_by_the_code_and_rules_as_the_file_does_through_breaks(launch, page, tmp_path, monkeypatch):
    monkeypatch.setattr(addresses, "_addresses", lambda _: ["127.0.0.1"])
    moments = filmed(video := tmp_path / "night.avi")
    with closing(VideoFile(video)) as film:
        (wanted,) = audit_frames(audit_referee(GAMES["omaha"], HouseRules(), None), film.frames(), reader())
    assert (wanted["status"], wanted["high"]) == ("ruled", ["Seat 2"])

    lens = FakeCamera(tmp_path / "lens.y4m", FilmedNight().film.picture(0), rate=10)
    night = Night(tmp_path / "data", names=["Seat 1", "Seat 2", "Seat 3"])
    with closing(night.referee.camera) as camera, hosting(night) as address:
        page.goto(f"{address}setup")
        page.get_by_role("button", name="A phone", exact=True).click()
        link = scanned(page.get_by_alt_text("QR code that makes a phone the camera"))
        assert link.startswith("https://127.0.0.1:")

        handset, errors = launch(*lens.flags), []
        phone = handset.new_page(viewport={"width": 390, "height": 500}, ignore_https_errors=True)
        phone.on("pageerror", lambda error: errors.append(error))
        phone.add_init_script(WATCH_THE_PAGE)
        phone.goto(link)
        expect(phone.get_by_role("status")).to_have_text(HEARD)
        expect(page.locator("#camera-status")).to_have_text("Phone camera: 1280 × 720.")
        page.get_by_role("button", name="Start the night").click()
        page.wait_for_url(address)

        def drop_the_connection():
            phone.context.set_offline(True)
            expect(phone.get_by_role("status")).to_have_text("The picture is not reaching the laptop")
            expect(page.locator("#alerts")).to_contain_text("No frames from Phone camera: it may be locked")
            phone.context.set_offline(False)
            expect(phone.get_by_role("status")).to_have_text(HEARD)

        def take_a_call():
            phone.evaluate("streams[0].getTracks()[0].stop(); locks[0].released = true")
            phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
            wait_until(lambda: phone.evaluate("[streams.length, locks.length]") == [2, 2])

        with closing(VideoFile(video)) as film:
            play(film, lens, camera, list(zip(moments, (drop_the_connection, phone.reload, take_a_call), strict=True)))
        (got,) = wait_until(lambda: night.booked)
        assert [got[key] for key in RULED] == [wanted[key] for key in RULED]
        assert {seat: set(cards) for seat, cards in got["shown"].items()} == {
            seat: set(cards) for seat, cards in wanted["shown"].items()
        }
        assert any("Seat 2 shows" in kept.caption for kept in night.referee.archive.evidence(1).pictures)

        page.goto(f"{address}setup")
        page.get_by_role("button", name="Use another phone").click()
        page.get_by_role("dialog").get_by_role("button", name="Use another phone").click()
        expect(phone.get_by_role("status")).to_have_text("This phone is not the camera")
        wait_until(lambda: phone.evaluate("streams.every((stream) => !stream.active)"))
        handset.close()
        assert errors == []
    night.referee.venue.close()
