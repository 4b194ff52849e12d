"""The overlay and the table picture, in Chromium."""

from contextlib import closing
from itertools import product
from random import Random
from urllib.error import HTTPError
from urllib.request import urlopen

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from feltwatch_dashboard import addresses
from feltwatch_dashboard.keys import Role
from feltwatch_dashboard.routes.stream import MOST_STREAMS
from feltwatch_engine.cards import DECK, card_names
from feltwatch_engine.games import GAMES
from feltwatch_engine.text import isolated
from feltwatch_referee.broadcast.branding import BrandingEditor
from feltwatch_referee.table.status import CameraStatus
from feltwatch_vision.capture.sources import SourceChoice
from tests.counted import CountedNight
from tests.dashboard.servers import hosting, open_as_a_confirmed_phone
from tests.support import HANDS, HI_LO_HANDS, ChipNight, Night, wait_until

NAMES = ["<img src=x>", "W" * 40, "王小明", "محمد عبد الله", "Дмитрий 🎲", "शर्मा", "Zoë", "שרה כהן", "Ann", "Jo"]
LOGO = {
    "name": "a.png",
    "mimeType": "image/png",
    "buffer": cv2.imencode(".png", np.ones((9, 40, 4), np.uint8))[1].tobytes(),
}
OUT_OF_PLACE = """() => {
  const parts = ".plate, .panel, .show-brand, .framed #window, #face-camera, #interval h1";
  const boxes = [...document.querySelectorAll(parts)]
    .filter((part) => part.clientWidth).map((part) => part.getBoundingClientRect());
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
        assert early.url.startswith(f"{address}overlay?look=saved&position=top&key=")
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
        for setting in (
            "Show money on the stream",
            "Camera's picture",
            "Pot",
            "Swaps",
            "Names on the felt",
        ):  # none applies to this night
            expect(page.get_by_label(setting, exact=True)).to_be_attached()
            expect(page.get_by_label(setting, exact=True)).to_be_hidden()
        page.get_by_label("Outs").uncheck()
        page.get_by_label("Deck").select_option("four-colour")
        expect(preview.locator(".plate .card .suit-d").first).to_have_css("fill", "rgb(21, 96, 201)")
        expect(preview.locator(".outs")).to_have_count(0)
        query = "parts=title,players,board,pot,odds,swaps,winner,standings,replay,clock,names,breaks&deck=four-colour"
        expect(page.locator("#preview")).to_have_attribute("src", f"{address}overlay?{query}&sample=1")
        page.get_by_label("The show's title").press_sequentially("<Hi>")
        page.keyboard.press("Enter")
        page.get_by_label("Picture: Logo", exact=True).set_input_files(LOGO)
        expect(preview.locator(".show-brand")).to_have_text("<Hi>")
        expect(preview.locator(".show-brand img")).to_have_js_property("naturalWidth", 40)
        page.reload()
        expect(page.locator("#preview")).to_have_attribute("src", f"{address}overlay?{query}&sample=1")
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


def test_every_position_stays_on_the_screen_at_a_large_size_in_a_hand_and_at_a_break(device):
    source = device(960, 540)
    night = ChipNight(buy_ins=dict.fromkeys(("Ann", "Bob", "Cy"), 100))
    night.bet("c " * 12)
    night.showdown()
    positions = list(product(("left", "right", "top", "bottom"), ("", "&picture=clean")))
    with hosting(night) as address:
        night.referee.broadcast.change(money=True)
        for shown in (".reveal", "#interval .standings"):
            for position, framed in positions:
                face = "&face=1" * bool(framed or shown != ".reveal")
                source.goto(f"{address}overlay?hold=0&scale=1.75&position={position}{framed}{face}")
                expect(source.locator(shown)).to_be_visible()
                assert source.evaluate(OUT_OF_PLACE) == [], source.url
            if night.hand["id"]:
                night.do("book")
                night.referee.intake.pause(True)
        hole, alpha = source.locator("#face-camera").bounding_box(), pixels(source)[..., 3]
        assert alpha[int(hole["y"] + hole["height"] / 2), int(hole["x"] + hole["width"] / 2)] == 0
        assert (alpha == 0).sum() == pytest.approx(hole["width"] * hole["height"], rel=0.03)


def test_a_downloaded_file_follows_the_look_even_while_it_is_open(source, page, night, tmp_path):
    night.showdown("Ks 9s 7d")
    with hosting(night) as address:
        page.goto(f"{address}stream")
        with page.expect_download() as download:
            page.get_by_role("link", name="Download the overlay's file").click()
        download.value.save_as(file := tmp_path / "overlay.html")
        source.goto(file.as_uri())
        expect(source.locator(".equity")).to_have_count(3)
        page.get_by_label("Odds").uncheck()
        page.get_by_label("Players go").select_option("right")
        page.get_by_label("Leave a place for a face camera").check()
        for overlay in (source, page):
            expect(overlay.locator("#face-camera, #face-help")).to_be_visible()
        assert (source.locator(".equity").count(), source.get_by_label("Ann").bounding_box()["x"] > 1200) == (0, True)
        source.goto(f"{address}overlay")  # an address with no `look` keeps to its own options
        expect(source.locator(".equity")).to_have_count(3)


def test_the_stream_page_shows_one_address_when_asked_and_each_picture_button_by_its_own_name(page):
    night = Night(names=("Ann", "Bob", "Cy", "Di"))
    night.referee.intake.report_camera(CameraStatus("live", "A webcam"))
    with hosting(night) as address:
        page.goto(f"{address}stream")
        page.get_by_text("Players' pictures").click()
        names = [name.bounding_box() for name in page.locator("#portraits bdi").all()]
        for name, button in zip(names, page.locator("#portraits button").all(), strict=True):
            box = button.bounding_box()
            to_the_next = min(
                (other["x"] - box["x"] - box["width"] for other in names if other["x"] > box["x"]), default=999
            )
            assert 0 < box["x"] - name["x"] - name["width"] < 20 < to_the_next
        fields = page.locator("input[readonly]:visible")
        expect(fields).to_have_count(0)
        page.get_by_text("Another program").click()
        expect(fields).to_have_value(f"{address}overlay?look=saved")
        page.get_by_label("That program is to show").select_option("flat")
        expect(fields).to_have_value(f"{address}overlay/flat.mjpg")


def test_the_halves_of_a_split_pot_are_given_only_while_there_are_few_figures(source):
    night = Night(game="omaha8")
    night.showdown("4c 5d 8h", {seat: HI_LO_HANDS[seat] for seat in (1, 3)})
    with hosting(night) as address:
        source.goto(f"{address}overlay")
        expect(source.locator(".breakdown")).to_have_count(2)
        night.tap_in(2, HI_LO_HANDS[2])
        expect(source.locator(".equity")).to_have_count(3)
        assert source.locator("#stage").inner_text().count("%") == 3


def test_standings_of_nothing_but_buy_ins_rank_nobody_and_fill_their_panel(source):
    night = ChipNight(buy_ins=dict.fromkeys(("Ann", "Bob", "Cy", "Di"), 200), entered="nothing", played_for="cash")
    night.tap_in("board", "Ks 9s 7d")
    with hosting(night) as address:
        night.referee.broadcast.change(money=True)
        source.goto(f"{address}overlay?picture=clean")
        expect(source.locator(".standings li")).to_have_text(["Ann", "Bob", "Cy", "Di"])
        expect(source.locator(".standings header")).to_have_text("At the table$800 bought in")
        panel, last = (source.locator(part).last.bounding_box() for part in (".standings", ".standings li"))
        for start, size in (("x", "width"), ("y", "height")):
            assert last[start] + last[size] == pytest.approx(panel[start] + panel[size], abs=1)


def test_the_cameras_amounts_are_about_until_they_are_sure_on_every_screen(source, device, tmp_path, monkeypatch):
    monkeypatch.setattr(addresses, "_addresses", lambda _: ["127.0.0.1"])
    night, tv, phone = (
        CountedNight("holdem", dict.fromkeys(("Ann", "Bob", "Cy"), 200), tmp_path),
        device(),
        device(390, 750),
    )
    night.see("6?")
    with closing(night.referee.venue), hosting(night) as address:
        source.goto(f"{address}overlay?hold=0")
        expect(source.get_by_label("Cy")).to_have_text("CyDRaises")
        night.referee.broadcast.change(money=True)
        expect(source.get_by_label("Cy")).to_have_text("CyDRaises to about $6about $194")
        expect(source.locator(".table footer")).to_have_text("pre-flopNo-limit $1/$2Potabout $9")
        tv.goto(f"{address}tv")
        open_as_a_confirmed_phone(phone, night, "Cy")
        expect(tv.locator(".pot")).to_have_text("Pot about $9")
        expect(tv.locator("#hand-line")).to_contain_text("No-limit $1/$2")
        expect(phone.locator("#turn dd")).to_have_text(["about $9", "about $194", "about $6"])
        night.see("6 f f")
        expect(source.locator(".prize")).to_have_text("$5")
        night.sweep()
        expect(source.locator(".standings li")).to_have_text(["1Cy$203+$3", "2Ann$199−$1", "3Bob$198−$2"])
        expect(tv.locator(".standings li")).to_contain_text(["$203", "$199", "$198"])
