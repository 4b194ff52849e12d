"""Set-up books nothing before it is saved, voids nothing, and a film is never booked twice."""

import json
import shutil
from functools import partial
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect

from feltwatch_dashboard.app import create_app
from feltwatch_referee.cameras.loop import LatestFrame
from feltwatch_referee.table.set_up import set_layout
from feltwatch_vision.capture.sources import SourceChoice, choose_source
from feltwatch_vision.simulation.layouts import even_layout
from tests.dashboard.servers import hosting, serving
from tests.support import FilmedNight, Night, query, wait_until

OWN = {"Origin": "http://localhost"}


def hands(address):
    with build_opener(ProxyHandler({})).open(f"{address}api/hands") as answer:
        return [(hand["game"], hand["players"]["Seat 2"]) for hand in json.load(answer)]


def test_a_film_chosen_on_last_weeks_table_waits_for_tonights_game_and_names(page, video, tmp_path):
    last_week = Night(tmp_path, "2omaha", ("Ann", "Absent", "Cy"))
    set_layout(last_week.referee.table, even_layout(3))
    last_week.referee.venue.close()
    with serving(tmp_path) as address:
        page.goto(f"{address}setup")
        page.get_by_label("stream URL or video file").fill(str(video))
        page.keyboard.press("Enter")
        expect(page.locator("#readings")).to_contain_text("K♠")
        page.goto(address)
        expect(page.locator("#alerts")).to_contain_text("Nothing that it sees counts until you press Start")
        assert query(tmp_path, "SELECT * FROM hands") == []
        page.get_by_role("link", name="Open Set-up", exact=True).click()
        page.get_by_role("button", name="Seat 2: Absent").click()
        page.get_by_label("Name in Seat 2").fill("Bob")
        page.keyboard.press("Enter")
        expect(page.get_by_role("button", name="Seat 2: Bob", include_hidden=True)).to_be_attached()
        page.keyboard.press("Escape")
        page.get_by_label("Mystery swap on the turn").check()
        page.get_by_label("Game").select_option("omaha8")
        expect(page.get_by_label("Mystery swap on the turn")).to_have_count(0)
        page.get_by_role("button", name="Deal", exact=True).click()
        assert wait_until(lambda: hands(address)) == [("omaha8", "Bob")]
        assert page.request.get(f"{address}api/state").json()["hand"]["rules"]["turn_swap"]


def test_a_film_that_has_been_played_is_not_booked_again_under_any_name(video, tmp_path):
    night, other = Night(tmp_path / "data"), Path(shutil.copy(video, tmp_path / "copy.avi"))
    settings, film = night.referee.table.settings, choose_source(str(video))
    settings.remember_source(film)
    night.showdown()
    night.referee.intake.end_of_film(12.5)
    for choice in (film, SourceChoice("camera", "0"), choose_source(str(other)), film):
        settings.remember_source(choice)
        assert settings.remembered_source() == (choice, 12.5 if choice.kind == "file" else 0)
    other.write_bytes(b"another night")
    settings.remember_source(SourceChoice("file", str(other)))
    assert settings.remembered_source()[1] == 0


def test_serving_a_film_again_between_hands_resumes_it(video, tmp_path):
    arguments = ["--source", video, "--layout", video.with_suffix(".json")]
    with serving(tmp_path, *arguments) as address:
        wait_until(lambda: hands(address))
    with serving(tmp_path, *arguments) as address:
        state = partial(build_opener(ProxyHandler({})).open, f"{address}api/state")
        wait_until(lambda: json.load(state())["camera"]["state"] == "ended")
        assert len(hands(address)) == 1


def save(client, trial):
    client.post("/api/setup/done", json={"trial": trial}, headers=OWN)


@pytest.mark.parametrize("trial", [True, False])
def test_cards_laid_out_while_set_up_is_open_count_only_if_the_host_says_so(trial, monkeypatch):
    monkeypatch.setattr("feltwatch_referee.cameras.recording.intake._SET_UP_LAPSES", 600)
    night = FilmedNight(pace=0.7)
    client = create_app(night.referee).test_client()
    camera = night.referee.camera
    client.post("/api/setup/open", json={"open": True}, headers=OWN)
    night.play()
    night.watch()
    assert night.hand["id"] is None
    picture = night.film.picture(night.dealer.now)
    camera.latest = LatestFrame(picture, night.tracker.update(picture, night.dealer.now))
    save(client, trial)
    night.watch(2)
    assert [hand["high"] for hand in night.sweep()] == ([] if trial else [["Seat 2"]])


def test_a_hand_in_play_is_followed_while_set_up_is_open_and_never_voided_by_it():
    night = FilmedNight(pace=0.7)
    client = create_app(night.referee).test_client()
    camera = night.referee.camera
    night.deal()
    night.run_out()
    night.watch()
    client.post("/api/setup/open", json={"open": True}, headers=OWN)
    night.table(1, 2)
    night.watch()
    picture = night.film.picture(night.dealer.now)
    camera.latest = LatestFrame(picture, night.tracker.update(picture, night.dealer.now))
    save(client, trial=True)
    assert [hand["high"] for hand in night.sweep()] == [["Seat 2"]]


def test_a_name_that_overrides_direction_does_not_turn_the_tv_round(page):
    night = Night(names=("Ann", "שרה", "Cy"))
    night.referee.venue.books.people.names[1] = "\u202eAnn"  # as an older version would have stored it
    night.showdown()
    with hosting(night) as address:
        page.goto(f"{address}tv")
        expect(page.locator(".headline")).to_have_text("\u2068שרה\u2069 wins")
        assert "\u202e" not in page.locator("main").inner_text()
