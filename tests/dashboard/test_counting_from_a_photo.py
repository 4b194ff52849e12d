"""Help with counting a stack: from a rendered photo, with the shipped networks, and from the camera's estimate."""

import cv2
from playwright.sync_api import expect

from benchmarks.playback import empty_scan
from feltwatch_dashboard.app import create_app
from feltwatch_dashboard.routes.chips import likeliest_runs
from feltwatch_referee.cameras.loop import LatestFrame
from feltwatch_vision.simulation.film import Film
from feltwatch_vision.simulation.props import Pose, Prop
from feltwatch_vision.simulation.view import CameraPose
from feltwatch_vision.stacks import Count, Run, Stack
from tests.counted import CountedNight
from tests.dashboard.servers import hosting, open_as_a_confirmed_phone
from tests.support import ChipNight, wait_until

STACKS = (("white", 4), ("red", 7), ("blue", 3))
CLOSE_UP = CameraPose(elevation=30, distance=0.3, field=55, size=(1024, 768))


def chips_on_a_table(stacks=STACKS):
    film = Film((1600, 900), 100, (72, 108, 28), seed=3)
    for n, chips in enumerate(stacks):
        film.props.append(prop := Prop(None, chips=chips))
        prop.put(0, Pose(800 + 100 * (n - (len(stacks) - 1) / 2), 450))
    return film


def photo_of(film):
    jpeg = cv2.imencode(".jpg", film.camera(CLOSE_UP)(0))[1].tobytes()
    return {"name": "chips.jpg", "mimeType": "image/jpeg", "buffer": jpeg}


def test_a_doubtful_colour_is_taken_to_be_one_in_play_and_a_plain_one_is_not():
    def colour(purple, in_play):
        counts = Count((Run("purple", 5),), purple), Count((Run("blue", 5),), 1 - purple)
        return likeliest_runs(Stack((0, 0), (0, 9), 20, 0.5, counts, "unclear"), in_play)[0].colour

    assert [colour(0.7, ["blue"]), colour(0.97, ["blue"]), colour(0.7, [])] == ["blue", "purple", "purple"]


def test_the_table_cameras_picture_is_counted_once_it_has_one(night):
    client = create_app(night.referee).test_client()
    assert client.get("/api/chips/camera").json == {"error": "the table's camera shows no picture"}
    night.referee.camera.latest = LatestFrame(chips_on_a_table().camera(CLOSE_UP)(0), empty_scan(0))
    stacks = client.get("/api/chips/camera").json["stacks"]
    assert [stack["runs"][0]["colour"] for stack in stacks] == [colour for colour, _ in STACKS]


def press(page, name):
    page.locator("dialog[open]").get_by_role("button", name=name).first.click()


def test_the_host_corrects_a_photos_count_and_only_then_cashes_out(device, tmp_path):
    page, night = device(390, 760), ChipNight(entered="nothing", folder=tmp_path)
    night.do("colours", values={"white": "1", "red": "5"})
    with hosting(night):
        open_as_a_confirmed_phone(page, night, "Cy", deals=True)
        page.goto(f"{page.url}ledger")
        page.get_by_role("button", name="Cash everyone out").click()
        dialog, chooser = page.locator("dialog[open]"), page.locator("dialog[open] input[type=file]")
        dialog.get_by_label("Bob").fill("50")
        press(page, "Photo")
        chooser.set_input_files({"name": "notes.jpg", "mimeType": "image/jpeg", "buffer": b"not a picture"})
        expect(dialog.get_by_role("alert")).to_contain_text("notes.jpg: empty, or not a picture")
        chooser.set_input_files(photo_of(chips_on_a_table(())))
        expect(dialog.get_by_role("alert")).to_contain_text("No chips were found")
        page.keyboard.press("Escape")
        expect(dialog.get_by_label("Bob")).to_have_value("50")

        with page.expect_file_chooser() as chosen:
            press(page, "Photo")
        chosen.value.set_files(photo_of(chips_on_a_table()))
        expect(dialog.locator(".chip-picture path")).to_have_count(len(STACKS))
        for letter, (colour, count) in zip("ABC", STACKS, strict=True):
            expect(dialog.get_by_label(f"{letter}: colour")).to_have_value(colour)
            expect(dialog.get_by_label(f"{letter}: chips")).to_have_value(str(count))
        press(page, "Use this count")
        expect(dialog.get_by_label("blue", exact=True)).to_be_focused()
        page.keyboard.type("10")
        press(page, "B: one more")
        expect(dialog.locator(".chip-picture span").nth(1)).to_contain_text("B8")
        press(page, "Add a missed stack")
        page.keyboard.type("2.5")
        expect(dialog.get_by_role("status")).to_contain_text("whole number")
        dialog.get_by_label("D: chips").fill("2")
        dialog.get_by_label("D: colour").select_option("red")
        for total in ("$80", "$84"):
            dialog.locator(".chip-picture path").first.click()
            expect(dialog.get_by_role("button", name="Use $")).to_have_text(f"Use {total}")
        press(page, "Use $84")

        expect(dialog.get_by_label("Ann")).to_have_value("84")
        assert night.results() == {"Ann": None, "Bob": None, "Cy": None}
        press(page, "Cash out")
        wait_until(lambda: night.results() == {"Ann": -1600, "Bob": -5000, "Cy": None})
        assert night.state["cash_box"]["colours"] == {"white": 100, "red": 500, "blue": 1000}


def test_the_cameras_figure_is_only_offered_and_a_count_resets_it_without_moving_money(page):
    night = CountedNight()
    night.see("6? f f")
    night.sweep()
    assert night.estimates == {"Ann": "99", "Bob": "98", "Cy": "103?"}
    with hosting(night) as address:
        page.goto(f"{address}ledger")
        dialog = page.locator("dialog[open]")
        page.get_by_role("button", name="Count: Ann").click()
        expect(dialog.get_by_label("Ann")).to_have_value("")
        dialog.get_by_label("Ann").fill("90")
        press(page, "Save")
        wait_until(lambda: night.estimates["Ann"] == "90")
        assert (night.state["cash_box"]["in_play"], set(night.results().values())) == (30000, {None})

        page.get_by_role("button", name="Cash everyone out").click()
        press(page, "Use about $103")
        expect(dialog.locator(".running")).to_contain_text("$103 of the $300")
        dialog.get_by_label("Ann").fill("99")
        page.keyboard.press("Tab")
        page.keyboard.type("98")
        press(page, "Cash out")
        wait_until(lambda: night.results() == {"Ann": -100, "Bob": -200, "Cy": 300})
        assert night.state["cash_box"]["in_play"] == 0
