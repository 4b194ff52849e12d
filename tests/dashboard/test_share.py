"""Share: the video that Feltwatch makes of what a page draws, and the dialog in a browser."""

import io
import json
from contextlib import closing

import av
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from feltwatch_dashboard.app import create_app
from feltwatch_referee.evidence.clips import IN_SIGHT
from feltwatch_referee.evidence.mp4 import write_mp4
from feltwatch_referee.evidence.reels import hand_name
from feltwatch_referee.sharing.shots import RATE, SIZE
from feltwatch_referee.venue import low_priority
from tests.dashboard.servers import hosting
from tests.referee.test_past_nights import enter
from tests.support import Night, wait_until

OWN_PAGE = {"Origin": "http://localhost"}
BLUE, RED = (20, 40, 220), (220, 30, 30)
# Stands in for a phone's share sheet, and notes each piece of text that is drawn.
WATCHING = """{
  navigator.canShare = () => true;
  navigator.share = async ({ files: [{ name, type }] }) => { window.sent = [name, type]; };
  const { fillText } = CanvasRenderingContext2D.prototype;
  window.drawn = new Set();
  CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
    drawn.add(text);
    fillText.call(this, text, ...place);
  };
}"""


@pytest.fixture(autouse=True)
def the_encoder_waits_for_no_other_test(monkeypatch):
    monkeypatch.setattr(low_priority, "_NICENESS", 0)


def filmed_night(folder, comment=IN_SIGHT, names=("Ann", "Bob")):
    """One hand, in which the first player's aces are cracked. Its clip is plain red."""
    night = Night(folder, "holdem", names)
    night.showdown("Ac 9d 4s 7h 8c", {1: "As Ad", 2: "Jc Th"})
    night.do("book")
    (folder / "clips").mkdir()
    clip = folder / "clips" / f"{hand_name(1, night.referee.venue.store.hand(1).opened)}.mp4"
    write_mp4(str(clip), [(av.VideoFrame.from_image(Image.new("RGB", (160, 90), RED)), 12)], (160, 90), comment=comment)
    return night


def png(size=SIZE):
    """Blue, with a see-through window."""
    picture = Image.new("RGBA", size, BLUE)
    picture.paste((0, 0, 0, 0), (20, 200, 700, 580))
    picture.save(saved := io.BytesIO(), "PNG")
    return saved.getvalue()


def post(client, picture, **shot):
    listed = json.dumps([{"frames": RATE // 2, "size": len(picture), **shot}])
    return client.post("/api/highlights", data=listed.encode() + b"\n" + picture, headers=OWN_PAGE)


def finished(client, video):
    return wait_until(lambda: (stage := client.get(f"/api/highlights/{video}").json["stage"]) != "encoding" and stage)


@pytest.mark.realtime
def test_the_video_has_the_footage_under_the_graphics_and_is_what_phones_play(tmp_path):
    night = filmed_night(tmp_path)
    with closing(night.referee.venue):
        client = create_app(night.referee).test_client()
        video = post(client, png(), footage=1).json["id"]
        assert finished(client, video) == "ready"
        mp4 = client.get(f"/api/highlights/{video}/video.mp4").data
        assert finished(client, post(client, png((72, 128))).json["id"]) == "failed"
        assert "another page has begun one" in client.get(f"/api/highlights/{video}").json["error"]
    assert mp4.index(b"moov") < mp4.index(b"mdat")
    with av.open(io.BytesIO(mp4)) as opened:
        assert [stream.codec_context.name for stream in opened.streams] == ["h264", "aac"]
        frames = list(opened.decode(video=0))
    assert (len(frames), frames[-1].format.name, frames[-1].width, frames[-1].height) == (RATE // 2, "yuv420p", *SIZE)
    last = frames[-1].to_ndarray(format="rgb24")
    assert np.allclose([last[100, 360], last[400, 360]], [BLUE, RED], atol=12)


@pytest.mark.parametrize("comment", [f"{IN_SIGHT} As 2d", ""])
def test_a_video_that_cannot_be_made_is_refused_with_its_cause(tmp_path, comment):
    night = filmed_night(tmp_path, comment)
    with closing(night.referee.venue):
        client = create_app(night.referee).test_client()
        for shot, cause in [
            ({"footage": 1}, "a card that is private"),
            ({"footage": 7}, "no hand"),
            ({"size": 2}, "do not match"),
            ({"frames": 0}, "must list its shots"),
            ({"frames": 10**6}, "to 120 seconds"),
        ]:
            refusal = post(client, b"picture", **shot)
            assert (refusal.status_code, cause in refusal.json["error"]) == (400, True), refusal.json


def test_share_gives_a_picture_and_a_video_with_names_as_they_are(tmp_path, device):
    night, page = filmed_night(tmp_path, names=("<b>Jo</b> 🎲", "שרה")), device(390, 844)
    page.add_init_script(WATCHING)
    with closing(night.referee.venue), hosting(night) as address:
        page.goto(f"{address}ledger")
        page.get_by_role("button", name="Share", exact=True).click()
        page.get_by_role("button", name="Send the picture").click()
        assert page.evaluate("sent") == [f"poker-night-{night.ledger()['day']}.png", "image/png"]
        assert {"<b>Jo</b> 🎲", "\u2068שרה\u2069", "95%", "Favourite on the flop"} <= set(page.evaluate("[...drawn]"))
        with page.expect_download(timeout=300_000) as download:
            page.get_by_role("button", name="Save the video").click(timeout=300_000)
        with av.open(str(download.value.path())) as video:
            middles = [
                frame.to_ndarray(format="rgb24")[400, 80]
                for n, frame in enumerate(video.decode(video=0))
                if n % RATE == 0
            ]
        assert any(np.allclose(middle, RED, atol=25) for middle in middles)
        assert "With a jack-high straight" in page.evaluate("[...drawn]")


def test_a_night_with_only_results_has_a_picture_and_no_video(page):
    night = Night()
    enter(night, "2025-04-04", {1: -10000, 2: 10000})
    with hosting(night) as address:
        page.goto(f"{address}ledger?session=2")
        page.get_by_role("button", name="Share", exact=True).click()
        with page.expect_download() as download:
            page.get_by_role("button", name="Save the picture").click()
        assert (download.value.suggested_filename, Image.open(download.value.path()).width) == (
            "poker-night-2025-04-04.png",
            1080,
        )
        expect(page.get_by_role("region", name="The video")).to_have_count(0)
