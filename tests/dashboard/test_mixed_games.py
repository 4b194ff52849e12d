"""A mixed game as its host runs it, in Chromium."""

import json

from playwright.sync_api import expect

from tests.dashboard.servers import hosting
from tests.seat_phones import Studio
from tests.support import IRISH, ChipNight, Night


def test_a_host_adds_a_game_sets_a_rotation_posts_blinds_and_downloads_the_hand(page, tmp_path):
    night = ChipNight("holdem", dict.fromkeys(("Ann", "Bob", "Cy", "Di"), 100), straddle=True)
    (tmp_path / "irish.toml").write_text(IRISH.replace("Irish", "<Irish>"), "utf-16")

    def tap(name):
        page.get_by_role("button", name=name, exact=True).click()

    with hosting(night) as address:
        page.goto(address)
        expect(page.locator("#game")).to_have_text("Texas Hold'em")
        page.keyboard.press("g")
        tap("House games…")
        page.get_by_label("The game's rules").fill(IRISH.replace("4", "9"))
        tap("Add this game")
        expect(page.locator("#toast")).to_contain_text("the discards leave 7 of the 9 cards")
        page.get_by_label("A game's file").set_input_files(tmp_path / "irish.toml")
        expect(page.get_by_label("The game's rules")).to_have_value(IRISH.replace("Irish", "<Irish>"))
        tap("Add this game")
        expect(page.get_by_role("dialog")).to_have_count(0)
        page.keyboard.press("g")
        for name in ("Set a rotation…", "Omaha", "<Irish>"):
            tap(name)
        page.get_by_label("By a count of hands").check()
        page.get_by_label("Hands of each game").fill("1")
        tap("Begin with the next hand")
        expect(page.locator("#hand-line")).to_contain_text("1 of 1, then <Irish>")
        tap("Button straddle")
        tap("Re-straddle")
        expect(page.locator(".forced")).to_have_text("Di straddles $4. Ann re-straddles $8.")
        tap("Missed blinds…")
        page.get_by_role("dialog").get_by_label("Cy", exact=True).select_option("live dead")
        tap("Post them")
        expect(page.locator(".forced")).to_contain_text("Cy posts $2 live and $1 dead.")
        night.bet("f f f")
        expect(page.locator("#game")).to_have_text("<Irish>")
        page.goto(f"{address}ledger")
        page.locator("summary", has_text="Export").click()
        with page.expect_download() as download:
            page.get_by_text("Hand histories, OHH").click()
        assert json.loads(download.value.path().read_text())["ohh"]["pots"][0]["amount"] == 13


def test_only_the_buttons_own_phone_chooses_the_game_and_only_before_the_flop():
    studio = Studio(night := Night())
    night.do("rotation", games=["plo", "nlh"], by="button")

    def choose(player, game):
        return studio.phones[player].post("game", request=f"{player}{game}", number=night.hand["number"], game=game)

    assert [len(phone.state["choices"]) for phone in studio.phones.values()] == [0, 0, 2]
    assert [choose(*tried).status_code for tried in ((1, "holdem"), (3, "bigo"), (3, "holdem"))] == [400, 400, 200]
    assert night.hand["game"]["key"] == "holdem"
    night.do("award", seats=[1])
    night.tap_in("board", "Ks 9s 7d")
    assert choose(1, "omaha").status_code == 400
