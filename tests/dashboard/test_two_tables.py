"""Two tables in one session, in Chromium and through the real command."""

from playwright.sync_api import expect

from tests.dashboard.servers import hosting, serving
from tests.support import Night, differences, wait_until


def press(page, name):
    page.get_by_role("button", name=name).last.click()


def test_one_table_by_camera_and_one_by_taps_share_a_ledger_through_a_restart(page, video, tmp_path):
    with serving(tmp_path, "--source", video, "--layout", video.with_suffix(".json")) as address:
        page.goto(address)
        expect(page.get_by_role("group", name="Tables")).to_be_hidden()
        press(page, "Players")
        press(page, "Add a table")
        page.wait_for_url("**/tables/2/setup")
        page.goto(f"{address}tables/2/setup")
        for seat, name in enumerate(("Dee", "Eve"), 1):
            action = {"do": "join", "name": name, "seat": seat}
            sent = {"data": {"request": name, "action": action}, "headers": {"Origin": address.rstrip("/")}}
            assert page.request.post(f"{address}tables/2/api/actions", **sent).ok
        page.get_by_role("link", name="Table", exact=True).click()
        expect(page.locator("#table")).to_contain_text("Dee")
        page.keyboard.press("c")
        page.keyboard.type("as")
        wait_until(lambda: page.request.get(f"{address}tables/2/api/state").json()["hand"]["id"])
        wait_until(lambda: page.request.get(f"{address}api/hands").json())
    with serving(tmp_path) as address:
        page.goto(f"{address}tables/2/")
        expect(page.locator("#table")).to_contain_text("Dee")
        page.keyboard.press("a")
        page.get_by_role("dialog").get_by_role("button", name="Eve", exact=True).click()
        wait_until(lambda: len(page.request.get(f"{address}api/hands").json()) == 2)
        page.get_by_role("link", name="Table 1").click()
        expect(page.locator("#table")).to_contain_text("Seat 2")
        ledger = page.request.get(f"{address}api/state").json()["ledger"]
    assert {row["name"]: row["points"] for row in ledger if row["points"] != "0"} == {"Seat 2": "1", "Eve": "1"}
    assert differences(tmp_path) == []


def test_players_move_between_tables_and_a_closed_tables_page_goes_to_the_first(page):
    night = Night(names=("Ann", "Bob", "Cy", "Dee"))
    night.do("open-table")
    night.do("arrive", name="Eve", exact=True)
    with hosting(night) as address:
        page.request.post(
            f"{address}tables/2/api/actions",
            data={"request": "r", "action": {"do": "join", "name": "Flo", "seat": 1}},
            headers={"Origin": address.rstrip("/")},
        )
        page.goto(f"{address}tables/2/")
        press(page, "Players")
        page.get_by_role("group", name="Dee").get_by_role("button", name="Move here").click()
        expect(page.get_by_label("Name in Seat 2")).to_have_value("Dee")
        press(page, "Seat here")
        expect(page.get_by_label("Name in Seat 3")).to_have_value("Eve")
        assert [seat["name"] for seat in night.state["seats"]] == ["Ann", "Bob", "Cy"]
        press(page, "Close table 2")
        page.wait_for_url(address)
        assert [player["name"] for player in night.state["elsewhere"]] == ["Flo", "Dee", "Eve"]
