"""The overlay and the table picture, in Chromium."""

from random import Random
from urllib.error import HTTPError
from urllib.request import urlopen

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from feltwatch_dashboard.keys import Role
from feltwatch_dashboard.routes.stream import MOST_STREAMS
from feltwatch_engine.cards import DECK, card_names
from feltwatch_engine.games import GAMES
from feltwatch_engine.text import isolated
from feltwatch_referee.broadcast.branding import BrandingEditor
from feltwatch_vision.capture.sources import SourceChoice
from tests.dashboard.servers import hosting
from tests.support import HANDS, ChipNight, Night, wait_until

NAMES = ["<img src=x>", "W" * 40, "王小明", "محمد عبد الله", "Дмитрий 🎲", "शर्मा", "Zoë", "שרה כהן", "Ann", "Jo"]
LOGO = {
    "name": "a.png",
    "mimeType": "image/png",
    "buffer": cv2.imencode(".png", np.ones((9, 40, 4), np.uint8))[1].tobytes(),
}
OUT_OF_PLACE = """() => {
  const boxes = [...document.querySelectorAll(".plate, .panel, .show-brand, .framed #window")]
    .map((part) => part.getBoundingClientRect());
  const crosses = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const outside = (box) => box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight;
  const spills = (part) => part.clientWidth && part.scrollWidth > part.clientWidth + 1;
  const cut = [...document.querySelectorAll(":is(.plate, .panel), :is(.plate, .panel) :is(p, h1, bdi)")].filter(spills);
  const astray = boxes.filter((box) => outside(box) || boxes.some((other) => crosses(box, other)));
  return [...astray.map((box) => JSON.stringify(box)), ...cut.map((part) => `${part.className}: ${part.innerText}`)];
}"""


@pytest.fixture
def source(device):
    return device(1920, 1080)


def pixels(page):
    return cv2.imdecode(np.frombuffer(page.screenshot(omit_background=True), np.uint8), cv2.IMREAD_UNCHANGED)


def covered(page):
    return float((pixels(page)[..., 3] > 0).mean())


def test_it_is_transparent_and_shows_only_whole_hands_and_then_the_winner(source, page, night):
    night.showdown("Ks 9s 7d", {1: HANDS[1], 2: "As Qs"})
    with hosting(night) as address:
        assert source.goto(f"{address}overlay?hold=60").headers["cache-control"] == "no-store"
        expect(source.locator("[data-card]")).to_have_count(7)
        assert 'data-card="As"' not in source.content()
        alpha = pixels(source)[..., 3]
        assert (alpha[:500].max(), alpha[:, 800:1200].max(), alpha.max()) == (0, 0, 255)
        night.tap_in(2, "5h 3h")
        expect(source.get_by_label("Bob").locator(".outs")).to_contain_text("8 outs")
        expect(source.locator(".equity")).to_have_text(["72%", "28%"])
        night.tap_in("board", "4s 2c")
        night.do("book")
        expect(source.locator(".reveal h1")).to_have_text("Bob wins")
        lit = source.locator(":is(.plate, .board) .plays").evaluate_all("cards => cards.map(card => card.dataset.card)")
        assert sorted(lit) == ["4s", "9s", "As", "Ks", "Qs"]
        page.goto(address)
        page.locator(".felt").press("h")
        expect(source.locator(".panel")).to_have_count(0)
        assert covered(source) == 0
        page.keyboard.press("h")
        source.goto(f"{address}overlay?hold=0&chroma=magenta&parts=standings")
        expect(source.locator(".standings li").first).to_contain_text("Bob")
        assert (source.locator("[data-card]").count(), pixels(source)[9, 9, :3].tolist()) == (0, [255, 0, 255])


def test_it_clears_while_feltwatch_is_down_recovers_by_itself_and_names_a_stale_key(source, device, tmp_path):
    night = Night(tmp_path)
    night.showdown()
    with hosting(night) as address:
        source.goto(f"{address}overlay")
        expect(source.locator(".reveal")).to_be_visible()
        (tmp_path / "obs.html").write_bytes(urlopen(f"{address}api/stream/obs.html?position=top").read())
        night.do("book")
    night.referee.venue.close()
    early = device(1920, 1080)
    early.goto((tmp_path / "obs.html").as_uri())
    expect(source.locator(".panel")).to_have_count(0)
    assert covered(source) == covered(early) == 0
    night = Night(tmp_path)
    with hosting(night, port=int(address.split(":")[-1][:-1])):
        for overlay in (source, early):
            expect(overlay.locator(".table")).to_contain_text("Replay")
            expect(overlay.locator(".plate, .reveal")).to_have_count(0)
        assert early.url.startswith(f"{address}overlay?position=top&key=")
        assert 0 < wait_until(lambda: covered(early)) < 0.3
        night.app.extensions["feltwatch"].keys.renew(Role.STREAM)
        for opened_again in (False, True):
            if opened_again:
                early.goto((tmp_path / "obs.html").as_uri())
            expect(early.get_by_role("alert")).to_contain_text("key is out of date")
            expect(early.locator(".panel")).to_have_count(0)
            assert covered(early) < 0.05
    night.referee.venue.close()
    with hosting(Night(), port=int(address.split(":")[-1][:-1])):  # as the demo is each time, with keys of its own
        early.goto((tmp_path / "obs.html").as_uri())
        expect(early.locator(".table")).to_contain_text("Next: hand 1")


def test_a_full_table_of_every_game_fits_the_screen(source):
    by_shape = {(game.hole, game.most_players, game.has_low): game for game in reversed(GAMES.values())}
    for number, game in enumerate(game for game in GAMES.values() if game in by_shape.values()):
        night, deck = Night(game=game.key, names=NAMES[: game.most_players]), card_names(Random(1).sample(DECK, 52))
        hands = {seat: " ".join(deck.pop() for _ in range(game.hole)) for seat in range(1, game.most_players + 1)}
        night.showdown(" ".join(deck[:4]), hands)
        with hosting(night) as address:
            BrandingEditor(night.referee.venue).set_words("W" * 60, "#000000", "#ffffff")
            position, framed = ("left", "right", "top", "bottom")[number % 4], number not in (0, 3, 5)
            source.goto(f"{address}overlay?scale=2&position={position}{'&picture=clean' * framed}")
            expect(source.locator(".equity")).to_have_count(game.most_players)
            assert source.evaluate(OUT_OF_PLACE) == [], game.name
            night.tap_in("board", deck[4])
            expect(source.locator(".reveal")).to_be_visible()
            assert source.evaluate(OUT_OF_PLACE) == [], game.name
            expect(source.locator(".plate .name")).to_have_text(list(map(isolated, NAMES[: game.most_players])))


def test_plates_follow_the_betting_and_nobody_wins_while_a_live_hand_is_unshown(source):
    night = ChipNight(buy_ins=dict.fromkeys(("Ann", "Bob", "Cy", "Di"), 100))
    night.bet("7")
    with hosting(night) as address:
        night.app.extensions["feltwatch"].referee(1).broadcast.change(money=True)
        source.goto(f"{address}overlay")
        plates = ["AnnSB$1$99", "BobBB$2$98", "CyUTGRaises to $7$93", "DiD$7 to call$100"]
        expect(source.locator(".plate")).to_have_text(plates)
        night.bet("f")
        expect(source.get_by_label("Di")).to_contain_text("Folds")
        expect(source.locator(".plate")).to_have_count(3)
        night.bet("c " * 11)
        night.showdown("Ks 9s 7d 4s 2c", {1: HANDS[1], 2: HANDS[2]})
        expect(source.locator(".reveal h1")).to_have_text("Bob leads")
        expect(source.locator(".prize, .equity, .winner")).to_have_count(0)
        night.do("mark", seat=3, mark="folded")
        expect(source.locator(".reveal h1")).to_have_text("Bob wins")
        expect(source.locator(".prize")).to_have_text("$21")


def test_the_stream_page_builds_the_address_that_it_previews(page, night):
    with hosting(night) as address:
        page.goto(f"{address}stream")
        preview = page.frame_locator("#preview")
        expect(preview.locator(".outs")).to_have_count(2)
        for setting in ("Show money on the stream", "Camera's picture", "Pot", "Swaps"):  # none applies to this night
            expect(page.get_by_label(setting, exact=True)).to_be_attached()
            expect(page.get_by_label(setting, exact=True)).to_be_hidden()
        page.get_by_label("Outs").uncheck()
        page.get_by_label("Deck").select_option("four-colour")
        expect(preview.locator(".plate .card .suit-d").first).to_have_css("fill", "rgb(21, 96, 201)")
        expect(preview.locator(".outs")).to_have_count(0)
        query = "parts=title,players,board,pot,odds,swaps,winner,standings,replay,clock&deck=four-colour"
        expect(page.get_by_label("Overlay", exact=True)).to_have_value(f"{address}overlay?{query}")
        page.get_by_label("The show's title").press_sequentially("<Hi>")
        page.keyboard.press("Enter")
        page.get_by_label("Picture: Logo", exact=True).set_input_files(LOGO)
        expect(preview.locator(".show-brand")).to_have_text("<Hi>")
        expect(preview.locator(".show-brand img")).to_have_js_property("naturalWidth", 40)
        page.reload()
        expect(page.get_by_label("Overlay", exact=True)).to_have_value(f"{address}overlay?{query}")
        page.mouse.click(400, 400)  # on the preview
        for hidden in (True, False):
            page.keyboard.press("h")
            expect(page.locator("#hide button")).to_have_attribute("aria-pressed", str(hidden).lower())
            assert night.state["stream"]["hidden"] is hidden
        page.get_by_label("Delay in seconds").fill("2.5")
        page.keyboard.press("Enter")
        expect(page.locator("#toast")).to_contain_text("2.5 seconds behind")
        assert night.state["stream"]["delay"] == 2.5
        night.do("stakes", entered="actions")
        page.get_by_label("Show money on the stream").check()
        expect(page.get_by_label("Pot", exact=True)).to_be_visible()
        for bad, cause in (("scale=9", "scale"), ("parts=odd", "parts"), ("chroma=red;x", "six hex digits")):
            assert page.goto(f"{address}overlay?{bad}").status == 400
            expect(page.locator("main")).to_contain_text(cause)


def test_the_table_picture_plays_and_its_streams_are_capped(source, night, video):
    camera = night.referee.camera
    camera.use(SourceChoice("file", str(video)))
    with hosting(night) as address:
        source.goto(f"{address}overlay?picture=annotated&parts=")
        expect(source.locator("#picture")).to_have_js_property("naturalWidth", 1280)
        streams = [urlopen(f"{address}overlay/clean.mjpg") for _ in range(MOST_STREAMS)]
        assert {stream.read(200).count(b"\r\n\r\n\xff\xd8") for stream in streams} == {1}
        with pytest.raises(HTTPError, match="503"):
            urlopen(f"{address}overlay/clean.mjpg")
        assert urlopen(f"{address}api/state").status == 200
        for stream in streams:
            stream.close()
        camera.close()


def test_the_file_for_obs_works_from_where_obs_serves_it_and_takes_custom_css(source, night):
    with hosting(night) as address:
        file = urlopen(f"{address}api/stream/obs.html").read()
        source.route("http://absolute/**", lambda route: route.fulfill(body=file, content_type="text/html"))
        source.goto("http://absolute/overlay.html")
        expect(source.locator(".table")).to_contain_text("Next: hand 1")
        source.add_style_tag(content=".table { color: rgb(1, 2, 3) }")  # as OBS does
        expect(source.locator(".table")).to_have_css("color", "rgb(1, 2, 3)")
        source.evaluate("navigator.serviceWorker.ready")
    source.goto("http://absolute/overlay.html")  # next week, before Feltwatch is started
    expect(source).to_have_title("Waiting for Feltwatch")
    with hosting(night, port=int(address.split(":")[-1][:-1])):
        expect(source.locator(".table")).to_contain_text("Next: hand 1")
