"""Other devices at the table, in Chromium."""

import json
from contextlib import closing, contextmanager
from urllib.parse import urlsplit
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from feltwatch_dashboard import addresses
from feltwatch_dashboard import server as dashboard
from feltwatch_dashboard.access import COOKIE, PHONE_COOKIE
from feltwatch_dashboard.app import create_app
from feltwatch_dashboard.ports import listen
from feltwatch_referee.referee import Referee
from feltwatch_referee.venue.venue import Venue
from tests.dashboard.servers import from_afar, hosting, scanned, serving
from tests.support import ChipNight, wait_until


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
        phone.get_by_role("link", name="Money").click()
        expect(phone.get_by_label("Players")).to_contain_text("<i>Ann</i>")
        expect(phone.locator("main :is(button, select, a, i)")).to_have_count(0)
        host = device()
        host.goto(f"{address}stream")
        host.evaluate("""async () => (await import("/static/js/lib/api.js")).post("/api/keys", { renew: "viewer" })""")
        expect(phone.locator("h1")).to_have_text("Join the table")
        expect(phone.get_by_role("alert").first).to_contain_text("The host has changed the code")


@pytest.fixture
def on_the_wifi(monkeypatch):
    monkeypatch.setattr(addresses, "_addresses", lambda _: ["127.0.0.1"])


@contextmanager
def started(folder, port=0):
    """Feltwatch as it starts with no flag, and the host's address."""
    with closing(Venue(folder)) as venue, listen(port) as listener:
        address, app = f"http://127.0.0.1:{listener.getsockname()[1]}/", create_app(Referee(venue))
        with dashboard.serving(app, listener):
            yield address


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_one_code_lets_a_phone_watch_and_then_play_and_deal_and_it_is_remembered(device, tmp_path, on_the_wifi):
    night, host, phone = ChipNight(folder=tmp_path), device(1366, 768), device(390, 800)
    night.tap_in("board", "Ks 9s 7d")
    night.referee.venue.close()
    unencrypted = []
    phone.on("request", lambda sent: sent.url.startswith("http:") and unencrypted.append(sent))

    def scan_and_go_past_the_warning():
        phone.goto(from_afar(scanned(host.get_by_alt_text("QR code for everyone's phone"))))
        expect(phone.locator("[data-card]")).to_have_count(3)
        assert not phone.evaluate("isSecureContext")
        phone.get_by_role("link", name="This is me").click()
        expect(phone.locator("main")).to_contain_text("will say that the connection is “not private”")
        phone.get_by_role("link", name="Continue").click()

    with started(tmp_path) as address:
        host.goto(f"{address}phones")
        expect(host.locator("main")).to_contain_text("Off. Turn them on")
        assert phone.goto(from_afar(address)).status == 403
        host.get_by_role("switch").check()
        scan_and_go_past_the_warning()
        press(phone, "Bob")
        press(host, "Refuse")
        expect(phone.get_by_text("The host did not confirm that")).to_be_visible()
        press(phone, "Ann")
        expect(phone.locator("#asked")).to_contain_text("You said that you are Ann")
        expect(host.get_by_label("A phone says it is Ann")).to_contain_text(phone.locator("#number").inner_text())
        press(host, "Confirm")
        expect(phone.get_by_label("Your money")).to_contain_text("You have bought in for $100")

    host.goto("about:blank")
    with started(tmp_path, urlsplit(address).port):
        host.goto(f"{address}phones")
        expect(host.get_by_role("switch")).to_be_checked()
        unencrypted.clear()  # Playwright cannot give the headers of a request that the restart cut off
        scan_and_go_past_the_warning()
        expect(phone.locator("#name")).to_have_text("Ann")
        expect(phone.get_by_label("Your cards")).to_be_visible()
        (key,) = [cookie["value"] for cookie in phone.context.cookies() if cookie["name"] == PHONE_COOKIE]
        sent = str([(request.url, request.headers, request.post_data) for request in unencrypted])
        sent += str([request.all_headers() for request in unencrypted if request.url.endswith("/seat")])
        assert (key in sent, keys(address)["viewer"] in sent, f"{COOKIE}=" in sent) == (False, True, True)

        host.get_by_label("Can deal").check()
        wait_until(lambda: json.load(urlopen(f"{address}api/phones"))["known"][0]["deals"])
        phone.goto(phone.url.removesuffix("seat"))
        expect(phone.locator("body.dealer #table [data-card]")).to_have_count(3)
        assert phone.evaluate("""async () => (await import("/static/js/lib/api.js")).act({ do: "void" })""")
        assert len(json.load(urlopen(f"{address}api/hands"))) == 1

        host.get_by_role("switch").uncheck()
        expect(phone.locator("#offline")).to_be_visible()
        expect(host.get_by_alt_text("QR code for everyone's phone")).to_have_count(0)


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


def test_the_flag_turns_phones_on_for_one_run(page, tmp_path):
    with serving(tmp_path, "--lan") as address:
        page.goto(from_afar(address))
        expect(page.locator("h1")).to_have_text("Join the table")
    with serving(tmp_path) as address:
        assert page.goto(from_afar(address)).status == 403
