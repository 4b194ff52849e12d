"""Other devices at the table, in Chromium."""

import json
from urllib.request import urlopen

from playwright.sync_api import expect

from tests.dashboard.servers import from_afar, hosting, serving
from tests.support import ChipNight


def keys(address):
    return json.load(urlopen(f"{address}api/keys"))


def test_a_phone_joins_by_code_and_only_watches(device):
    night, phone = ChipNight(buy_ins={"<i>Ann</i>": 100, "Bob": 100}, entered="nothing"), device(390, 800)
    night.showdown(hands={1: "Kd Kh 8c 3d", 2: "As Qs"})
    with hosting(night) as address:
        phone.goto(from_afar(address))
        phone.get_by_label("four letters").fill("AAAA")
        phone.keyboard.press("Enter")
        expect(phone.locator("#toast")).to_contain_text("not the code")
        phone.get_by_label("four letters").fill(keys(address)["code"].lower())
        phone.keyboard.press("Enter")
        expect(phone.locator("[data-card]")).to_have_count(9)
        phone.get_by_role("link", name="Ledger").click()
        expect(phone.get_by_label("Players")).to_contain_text("<i>Ann</i>")
        expect(phone.locator("main :is(button, select, a, i)")).to_have_count(0)
        host = device()
        host.goto(f"{address}stream")
        host.evaluate("""async () => (await import("/static/js/lib/api.js")).post("/api/keys", { renew: "viewer" })""")
        expect(phone.locator("h1")).to_have_text("Join the table")
        expect(phone.get_by_role("alert").first).to_contain_text("The host has changed the code")


def test_a_paired_phone_deals_over_plain_http(device, night):
    phone = device(390, 800)
    with hosting(night) as address:
        phone.goto(f"{from_afar(address)}join#{keys(address)['dealer']}")
        phone.get_by_role("button", name="More").click()
        phone.get_by_role("button", name="Award").click()
        phone.get_by_role("button", name="Bob", exact=True).click()
        expect(phone.locator("#last-hand")).to_contain_text("Bob wins")
        assert (phone.evaluate("isSecureContext"), "#" in phone.url, night.points) == (False, False, {"Bob": "1"})
        phone.goto(f"{from_afar(address)}join#{keys(address)['viewer']}")
        expect(phone.get_by_role("heading", name="Still the dealer")).to_be_visible()


def test_eight_tabs_in_one_browser_all_stay_live(page, night):
    with hosting(night) as address:
        tabs = {
            path: page.context.new_page() for path in ("", "?", "tv", "tv?", "overlay", "overlay?", "ledger", "history")
        }
        for path, tab in tabs.items():
            tab.goto(address + path)
        for name in ("Dana", "Eve"):
            night.do("rename", player=1, name=name)
            for tab in tabs.values():
                expect(tab.locator("main")).to_contain_text(name)


def test_only_lan_opens_the_door(page, tmp_path):
    with serving(tmp_path) as address:
        page.goto(f"{address}phones")
        expect(page.locator("main")).to_contain_text("--lan")
        assert page.goto(from_afar(address)).status == 403
    with serving(tmp_path, "--lan") as address:
        page.goto(from_afar(address))
        expect(page.locator("h1")).to_have_text("Join the table")
