"""Two tables in one session, in Chromium and through the real command."""

from playwright.sync_api import expect

from feltwatch_dashboard import addresses
from tests.dashboard.servers import from_afar, hosting, open_as_a_confirmed_phone, scanned, serving
from tests.support import Night, differences, wait_until


def press(page, name):
    page.get_by_role("button", name=name).last.click()


def test_one_table_by_camera_and_one_by_taps_share_a_ledger_through_a_restart(page, video, tmp_path):
    with serving(tmp_path, "--source", video, "--layout", video.with_suffix(".json")) as address:
        page.goto(address)
        expect(page.get_by_role("group", name="Tables")).to_be_hidden()
        press(page, "Players")
        press(page, "Add a table")
        page.wait_for_url("**/tables/2/tonight")
        page.get_by_label("Add players").fill("Dee, Eve")
        expect(page.locator(".regulars label")).to_have_count(0)  # table 1's occupants have no names
        press(page, "Start the night")
        page.wait_for_url("**/tables/2/")
        press(page, "Players")
        expect(page.get_by_label("Name in Seat 2")).to_have_value("Eve")
        expect(page.get_by_role("button", name="Move here")).to_have_count(0)
        page.keyboard.press("Escape")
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


def act_at_table_2(page, address, **action):
    sent = {"data": {"request": str(action), "action": action}, "headers": {"Origin": address.rstrip("/")}}
    assert page.request.post(f"{address}tables/2/api/actions", **sent).ok


def test_players_move_between_tables_and_a_closed_tables_pages_go_to_the_first(page, device):
    night, tv = Night(names=("Ann", "Bob", "Cy", "Dee")), device()
    night.do("open-table")
    night.do("arrive", name="Eve")
    with hosting(night) as address:
        act_at_table_2(page, address, do="join", name="Flo", seat=1)
        tv.goto(f"{address}tables/2/tv")
        expect(tv.locator("#hand-line")).to_contain_text("Table 2")
        page.goto(f"{address}tables/2")
        press(page, "Players")
        page.get_by_role("group", name="Dee").get_by_role("button", name="Move here").click()
        expect(page.get_by_label("Name in Seat 2")).to_have_value("Dee")
        press(page, "Seat here")
        expect(page.get_by_label("Name in Seat 3")).to_have_value("Eve")
        assert [seat["name"] for seat in night.state["seats"]] == ["Ann", "Bob", "Cy"]
        press(page, "Close table 2")
        page.get_by_role("dialog", name="Close table 2?").get_by_role("button", name="Close table 2").click()
        page.wait_for_url(address)
        tv.wait_for_url(f"{address}tv")
        assert [player["name"] for player in night.state["elsewhere"]] == ["Flo", "Dee", "Eve"]
        tv.goto(f"{address}tables/2/")
        expect(tv.get_by_role("link", name="Tonight", exact=True)).to_have_attribute("href", "/")


def test_a_closed_tables_page_asks_once_for_the_first_however_slowly_that_comes(page):
    night, asked = Night(), []
    night.do("open-table")
    with hosting(night) as address:
        act_at_table_2(page, address, do="join", name="Flo", seat=1)
        page.goto(f"{address}tables/2/tv")
        page.route(f"{address}tv", lambda route: asked.append(route))
        with page.expect_request(f"{address}tv"):
            act_at_table_2(page, address, do="close-table")
        page.wait_for_timeout(4000)  # Chromium ignores a repeated navigation for three seconds
        assert len(asked) == 1
        asked[0].continue_()
        page.wait_for_url(f"{address}tv")


def test_links_and_codes_lead_to_the_right_table(page, device, monkeypatch):
    monkeypatch.setattr(addresses, "_addresses", lambda _: ["127.0.0.1"])
    night, phone = Night(), device(390, 800)
    night.do("open-table")
    with hosting(night) as address:
        for seat, name in enumerate(("Dee", "Eve"), 1):
            act_at_table_2(page, address, do="join", name=name, seat=seat)
        act_at_table_2(page, address, do="award", seats=[1])
        page.goto(f"{address}history")
        page.get_by_role("link", name="Hand 1").click()
        page.get_by_role("link", name="Amend it").click()
        page.wait_for_url(f"{address}tables/2/hands/1")
        page.get_by_role("link", name="Settings").click()
        page.get_by_role("link", name="Phones").click()
        expect(page.get_by_role("link", name="Table 1")).to_have_attribute("href", f"{address}phones")
        phone.goto(from_afar(scanned(page.get_by_alt_text("QR code for everyone's phone"))))
        phone.wait_for_url(f"{from_afar(address)}tables/2/tv")
        page.get_by_role("link", name="Camera").click()
        expect(page.get_by_role("link", name="Table 1")).to_have_attribute("href", address)


def test_a_players_phone_follows_them_to_another_table(page, device, tmp_path, monkeypatch):
    monkeypatch.setattr(addresses, "_addresses", lambda _: ["127.0.0.1"])
    night = Night(tmp_path)
    night.do("open-table")
    with hosting(night) as address:
        open_as_a_confirmed_phone(page, night, "Cy")
        expect(page.locator("#name")).to_have_text("Cy")
        night.do("arrive", name="Cy")
        expect(page.locator("#no-seat")).to_be_visible()
        act_at_table_2(device(), address, do="join", name="Cy", seat=1)
        expect(page.locator("#own-seat")).to_be_visible()
        expect(page.locator("#no-seat")).to_be_hidden()
