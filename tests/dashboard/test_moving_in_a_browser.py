"""A host moves a season to a second laptop, with nothing but the browser."""

from playwright.sync_api import expect

from feltwatch_referee.storage.backups import list_backups
from feltwatch_vision.detection.decks import Decks
from tests.dashboard.servers import serving
from tests.seasons import DECK_NAME, frame_of, play_a_season, teach_a_deck
from tests.support import Night, differences, query


def figures(page, address):
    """Every night's results, the tab and the standings, as the pages are sent them."""
    nights = [page.request.get(f"{address}api/ledger?session={night}").json() for night in (1, 2, 3, 4)]
    payments = {(row["payer_name"], row["payee_name"], row["amount"]) for row in nights[-1]["settlement"]["payments"]}
    results = [{row["name"]: row["result"] for row in night["ledger"]} for night in nights[:3]]
    return results, payments, page.request.get(f"{address}api/season").json() | {"revision": None}


def test_a_season_moves_to_a_second_data_folder_and_what_was_there_comes_back(page, tmp_path):
    first, second, file = tmp_path / "first", tmp_path / "Zoë's laptop", tmp_path / "everything.zip"
    play_a_season(first).referee.venue.close()
    teach_a_deck(first)
    with serving(first) as address:
        page.goto(f"{address}data")
        expect(page.locator("#here")).to_contain_text("3 nights")
        with page.expect_download() as downloading:
            page.get_by_role("link", name="Download everything").click()
        downloading.value.save_as(file)
        before = figures(page, address)
    assert before[:2] == (
        [
            {"Ann": 3000, "Bob": -1000, "Cy": -2000},
            {"Ann": 1000, "Bob": 4000, "Cy": -5000},
            {"Ann": -500, "Bob": 0, "Cy": 500},
        ],
        {("Cy", "Ann", 3500), ("Cy", "Bob", 3000)},
    )

    def choose(chosen):
        with page.expect_file_chooser() as choosing:
            page.get_by_role("button", name="Open a download").click()
        choosing.value.set_files(chosen)

    night = Night(second, names=("Dee", "Eve"))
    night.do("award", seats=[1])
    night.referee.venue.close()
    with serving(second, "--game", "holdem") as address:
        page.goto(f"{address}data")
        expect(page.locator("#here")).to_contain_text("1 night")
        choose({"name": file.name, "mimeType": "application/zip", "buffer": file.read_bytes()[:-100]})
        expect(page.locator("#outcome")).to_contain_text("cut short")
        choose(file)
        expect(page.get_by_role("row", name="Nights 3 1")).to_be_visible()
        expect(page.locator("#arrival")).to_contain_text("This laptop has play that is not in the download")
        page.get_by_role("button", name="Replace with this download").click()
        expect(page.locator("#outcome")).to_contain_text("This laptop now has 3 nights")

        assert figures(page, address) == before
        assert query(second, "SELECT * FROM events") == query(first, "SELECT * FROM events")  # --game was not for it
        decks = page.request.get(f"{address}api/setup/decks").json()
        assert DECK_NAME in str(decks)
        assert Decks(second).reader(DECK_NAME)
        assert page.request.get(f"{address}api/pictures/2.jpg").body() == frame_of(2)
        page.goto(f"{address}history/2")
        page.keyboard.press("End")
        expect(page.locator("img[src$='/pictures/2.jpg']").first).to_have_js_property("naturalWidth", 162)

        page.goto(f"{address}data")
        page.get_by_role("button", name="Bring back").click()
        page.get_by_role("dialog").get_by_role("button", name="Bring back").click()
        expect(page.locator("#outcome")).to_contain_text("This laptop now has 1 night")
        expect(page.locator("#replaced")).to_contain_text("3 nights")
        assert [row["name"] for row in page.request.get(f"{address}api/ledger").json()["ledger"]] == ["Dee", "Eve"]
    assert (differences(second), bool(list_backups(second))) == ([], True)
