import json
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

import cv2
import numpy as np
from playwright.sync_api import expect

from feltwatch_vision.capture.sources import SourceChoice
from feltwatch_vision.simulation.camera import SimulatedCamera
from feltwatch_vision.simulation.layouts import even_layout
from feltwatch_vision.simulation.view import CameraPose
from tests.dashboard.servers import hosting, serving, use_address
from tests.support import HOLDEM, Night, laid_table


def test_a_camera_beside_the_table_is_ruled_flattened_in_set_up_and_streamed_from_above(page, tmp_path):
    shot = SimulatedCamera(laid_table(HOLDEM), CameraPose(32, 20, 0, 0.8, size=(1200, 680)))
    writer = cv2.VideoWriter(str(tmp_path / "a.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 4, shot.size)
    for picture in [shot.picture(0)] * 160:
        writer.write(picture)
    writer.release()
    (tmp_path / "layout.json").write_text(json.dumps(asdict(shot.layout(even_layout(2)))))
    source = ["--source", tmp_path / "a.avi", "--layout", tmp_path / "layout.json", "--game", "holdem"]
    with serving(tmp_path / "data", *source) as address:
        page.goto(address)
        expect(page.get_by_text("Seat 1 wins with a pair of kings").first).to_be_visible()
        page.goto(f"{address}overlay?picture=flat&parts=")
        expect(page.locator("#picture")).to_have_js_property("naturalWidth", 1280)
        page.goto(f"{address}setup")
        flat = page.get_by_alt_text("The table, flattened")
        expect(flat).to_have_js_property("naturalWidth", 1280)
        small = flat.bounding_box()["width"]
        flat.click()
        assert page.get_by_role("dialog").get_by_role("img").bounding_box()["width"] > 3 * small
        page.keyboard.press("Escape")
        expect(page.get_by_role("listitem").filter(has_text="Far end")).to_contain_text("at the top")
        cards = page.request.get(f"{address}api/setup/cards").json()
        assert cards
        for card in cards:
            (spot,) = (np.array((x, y), float) for name, x, y, *_ in HOLDEM if name == card["card"])
            assert np.abs(shot.pictured(spot) / shot.size - (card["x"], card["y"])).max() < 0.01


def test_an_old_tonight_tab_puts_no_game_back_and_a_bad_file_replaces_no_source(page, tmp_path):
    night = Night()
    (tmp_path / "notes.mp4").write_text("no video")
    with closing(night.referee.camera) as camera, hosting(night) as address:
        camera.use(good := SourceChoice("file", str(Path(__file__).parents[1] / "vision/data/variable.mp4")))
        page.goto(f"{address}setup")
        use_address(page, tmp_path / "notes.mp4")
        expect(page.locator("#toast")).to_contain_text("not a video")
        page.goto(f"{address}tonight")
        expect(page.locator("#game")).to_have_value("omaha")
        night.do("game", game="holdem")
        expect(page.locator("#game")).to_have_value("holdem")
        page.get_by_role("button", name="Start the night").click()
        page.wait_for_url(address)
        assert (night.hand["game"]["key"], camera.choice) == ("holdem", good)
