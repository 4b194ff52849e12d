"""What the Money page, a guest's phone and the TV say about money, through whole nights in Chromium."""

import csv

from playwright.sync_api import expect

from tests.dashboard.servers import from_afar, hosting
from tests.support import ChipNight, Night

LAPTOP, PHONE, TV = (1366, 768), (390, 800), (1920, 1080)
FOUR = dict.fromkeys(("Ann", "Bob", "Cat", "Dan"), 200)
GOLD_TEXT = """() => [...document.querySelectorAll("main *")].filter((element) => {
    const { color, backgroundColor } = getComputedStyle(element);
    return element.checkVisibility() && [color, backgroundColor].includes("rgb(240, 195, 90)");
}).map((element) => element.textContent)"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def dialog(page):
    return page.locator("dialog[open]")


def send(page, fields=None):
    """Fills in the open form and sends it, and waits until it has gone through."""
    form = dialog(page).locator("form")
    sent = form.element_handle()
    for label, text in (fields or {}).items():
        form.get_by_label(label, exact=True).fill(text)
    form.locator("button.primary").click()
    sent.wait_for_element_state("hidden")


def to_pay(page):
    return page.locator("main .transfers li:not(.paid) > div > span")


def who_pays_whom(page):
    return page.get_by_label("Who pays whom")


def row_of(page, name):
    return page.get_by_label("Players", exact=True).locator("tr", has_text=name)


def unfold(page, title):
    page.locator("summary", has_text=title).click()
    return page.get_by_label(title)


def cash_everyone_out(page, counts=None):
    press(page, "Cash everyone out")
    send(page, counts)


def close_the_night(page):
    press(page, "Close the night")
    with page.expect_navigation():
        press(page, "Close the night")
    expect(page.locator("#night-line")).to_contain_text("This night is closed")


def tab_column(page, address):
    sheet = page.request.get(address + page.locator("a[href*='players.csv']").get_attribute("href")[1:]).text()
    return {row["Player"]: float(row["On the tab"] or 0) for row in csv.DictReader(sheet.lstrip("\ufeff").splitlines())}


def test_a_night_from_the_first_buy_in_to_the_last_payment(device):
    night = Night(game="holdem", names=("Ann", "Bob", "Cat", "Dan", "Eve", "Fay"))
    night.do("stakes", entered="actions", seven_deuce="5", high_hand="10")
    night.do("sit-out", player=6, out=True)
    page = device(*LAPTOP)
    with hosting(night) as address:
        page.goto(f"{address}ledger")
        expect(page.locator("#night-line")).to_have_text("The night has not begun")
        press(page, "Buy in")
        expect(dialog(page).locator(".ticks label:has(:checked)")).to_have_text(["Ann", "Bob", "Cat", "Dan", "Eve"])
        dialog(page).get_by_label("Paid in cash").uncheck()
        send(page, {"Amount each": "100"})
        press(page, "Rebuy: Bob")
        expect(dialog(page).get_by_label("Paid in cash")).not_to_be_checked()
        page.keyboard.press("Escape")

        # With nothing to pay, the players lead, nothing is gold, and the entries are folded until they are asked for.
        expect(page.locator("main .panel").first).to_have_accessible_name("Players")
        expect(page.locator(".in-play")).to_have_text("$500 in play")
        expect(page.locator("#entries tbody tr").first).to_be_hidden()
        assert page.evaluate(GOLD_TEXT) == []
        entries = unfold(page, "Money in and out")
        night.bet("c " * 20)
        night.showdown("Ks 9s 7d 7h 2c", {1: "7c 2d", 2: "Kd Qd", 3: "3c 4c", 4: "3d 4d", 5: "3h 4h"})
        night.do("book")
        night.pot(2, s2=60, s4=30, s5=60)
        press(page, "Side bet")
        dialog(page).get_by_label("Lost by").select_option(label="Bob")
        dialog(page).get_by_label("Won by").select_option(label="Ann")
        send(page, {"Amount": "15"})
        expect(entries.locator("tbody tr", has_text="Side bet, in chips")).to_be_visible()
        expect(row_of(page, "Ann").locator("[data-column=Stack]")).to_have_text("$123")
        high_hand = "High hand so far, for the $50 prize: Ann, with a full house, sevens full of twos."
        expect(page.get_by_label("Players", exact=True)).to_contain_text(high_hand)
        tv = device(*TV)
        tv.goto(f"{address}tv")
        expect(tv.get_by_text(high_hand)).to_be_in_viewport()

        # Dan leaves early: $32 in chips, $5 of bounty and $10 for the prize. He pays a part of it.
        press(page, "Cash out: Dan")
        send(page)
        expect(dialog(page)).to_have_accessible_name("Before Dan goes")
        expect(dialog(page)).to_contain_text("Dan lost $47.Dan pays the bank $47")
        press(page, "Part: Dan to the bank")
        send(page, {"How much of that was paid": "7"})
        expect(dialog(page)).to_contain_text("Dan pays the bank $40$7 of $47 is paid")
        press(page, "Leave it on the tab")
        expect(page.locator("main .panel").first).to_have_accessible_name("Who pays whom")

        press(page, "Payment apps")
        dialog(page).get_by_role("textbox", name="Bob").fill("@bob-b")
        send(page)
        cash_everyone_out(page)
        listed = ["Eve pays Ann $77", "Dan pays Bob $40", "Cat pays Bob $17", "The bank pays Ann $6"]
        listed.append("The bank pays Bob $1")
        expect(to_pay(page)).to_have_text(listed)
        expect(to_pay(page).last).to_be_in_viewport()
        expect(page.locator(".reasons li")).to_contain_text(["Dan lost $47 and has paid $7.", "Eve lost $77."])
        assert page.evaluate(GOLD_TEXT) == ["Close the night", *(line.split()[-1] for line in listed)]
        press(page, "Message for the group chat")
        message = page.get_by_label("The message").input_value()
        assert "Dan pays Bob $40: https://venmo.com/bob-b?txn=pay&amount=40\n  Dan lost $47 and has paid" in message
        page.keyboard.press("Escape")

        press(page, "Part: Dan to Bob")
        send(page, {"How much of that was paid": "15"})
        listed[1] = "Dan pays Bob $25"
        expect(to_pay(page)).to_have_text(listed)
        close_the_night(page)
        expect(tv.locator(".to-settle li > span")).to_have_text(listed)
        expect(tv.locator(".to-settle li").last).to_be_in_viewport(ratio=1)
        expect(tv.get_by_text("The results include the $50 high-hand prize, to Ann")).to_be_in_viewport()
        tv.close()

        guest = device(*PHONE)
        guest.goto(f"{from_afar(address)}join")
        guest.locator("input").fill(night.referee.venue.settings.keys.get()["code"])
        with guest.expect_navigation():
            guest.keyboard.press("Enter")
        guest.goto(f"{from_afar(address)}ledger")
        expect(to_pay(guest)).to_have_text(listed)
        link = guest.get_by_role("link", name="Pay with Venmo").first
        expect(link).to_have_attribute("href", "https://venmo.com/bob-b?txn=pay&amount=25")
        expect(guest.locator(".reasons")).to_contain_text("Dan lost $47 and has paid $22.")
        expect(guest.locator("main :is(button, select)")).to_have_count(0)
        press(page, "Everyone has paid")
        send(page)
        expect(who_pays_whom(guest)).to_contain_text("Nobody owes anything.")
        assert guest.evaluate(GOLD_TEXT) == []
        assert set(tab_column(page, address).values()) == {0}


def test_an_amendment_is_charged_once_and_a_stale_count_not_at_all(device):
    night = ChipNight("holdem", FOUR)
    night.pot(4, s2=30, s4=30)
    night.pot(1, s1=10, s3=10)
    night.pot(3, s1=21, s3=21)
    page = device(*LAPTOP)
    with hosting(night) as address:
        page.goto(f"{address}ledger")
        press(page, "Count: Cat")
        send(page)
        night.do("award", 3, seats=[1])
        expect(who_pays_whom(page)).to_contain_text("Hand 3 was amended: $42 from Cat to Ann was added to the tab.")
        press(page, "It was paid in chips")
        expect(row_of(page, "Ann").locator("[data-column=Stack]")).to_have_text("$231")
        expect(row_of(page, "Cat").locator("[data-column=Stack]")).to_have_text("$169")

        press(page, "Cash everyone out")
        expect(dialog(page).get_by_label("Bob")).to_have_value("170")
        night.pot(2, s1=5, s2=5)
        press(page, "Cash out")
        expect(page.locator("#toast")).to_contain_text("Nobody was cashed out, since the stacks had changed.")
        expect(dialog(page).get_by_label("Bob")).to_have_value("175")
        dialog(page).get_by_label("Paid in cash").check()
        send(page)
        expect(who_pays_whom(page)).to_contain_text("Nobody owes anything.")

        night.do("award", 1, seats=[2])
        expect(to_pay(page)).to_have_text(["Dan pays Bob $60"])
        press(page, "Paid: Dan to Bob")
        expect(to_pay(page)).to_have_count(0)
        close_the_night(page)
        night.do("award", 2, seats=[3])
        expect(to_pay(page)).to_have_text(["Ann pays Cat $20"])
        expect(page.get_by_role("button", name="in chips", include_hidden=True)).to_have_count(0)
        expect(unfold(page, "Amended hands").locator("li").last).to_contain_text("Ann −$20, Cat +$20")
        night.do("undo", 2)
        expect(who_pays_whom(page)).to_contain_text("Nobody owes anything.")
        expect(page.get_by_label("Amended hands").locator("li").last).to_be_visible()
        expect(page.get_by_label("Amended hands")).not_to_contain_text("Hand 2 was amended")

        night.do("date", day="2020-03-06", session=1)
        page.goto(f"{address}season")
        expect(page.get_by_label("Biggest pots").locator("tbody tr").first).to_have_text("BobMar 6, 2020$60")


def test_cash_and_debts_outlast_a_correction_rounding_and_a_week(device):
    night = ChipNight("holdem", FOUR, entered="nothing")
    night.showdown("Ks 9s 7d 7h Tc", {1: "7c Td", 2: "Kd Qd", 3: "3c 4c", 4: "3d 4d"})
    night.do("book")
    page = device(*LAPTOP)
    with hosting(night) as address:
        page.goto(f"{address}ledger")
        page.get_by_label("The bank is kept by").select_option(label="Dan")
        press(page, "Cash out: Cat")
        dialog(page).get_by_label("Paid in cash").check()
        send(page, {"Cat": "180"})
        unfold(page, "Money in and out")
        press(page, "Change: Cash-out, Cat")
        dialog(page).get_by_label("Amount").fill("160")
        dialog(page).get_by_label("Yes, Cat was paid $180").check()
        send(page)
        expect(to_pay(page)).to_have_text(["Cat pays Dan $20"])

        cash_everyone_out(page, {"Ann": "302", "Bob": "99", "Dan": "230"})
        expect(page.get_by_label("To put right")).to_contain_text("The cash-outs come to $9 less than the buy-ins.")
        expect(page.get_by_role("button", name="Close the night")).to_have_count(0)
        page.locator("summary", has_text="Money in and out").click()
        press(page, "Correct an entry")
        expect(page.locator("#entries tbody tr").first).to_be_in_viewport()
        press(page, "Change: Cash-out, Dan")
        send(page, {"Amount": "239"})
        expect(to_pay(page)).to_have_text(["Dan pays Ann $302", "Dan pays Bob $79", "Cat pays Bob $20"])
        page.get_by_label("Everyone settles with the host").check()
        expect(to_pay(page)).to_have_text(["Cat pays Dan $20", "Dan pays Bob $99", "Dan pays Ann $302"])
        page.get_by_label("Round to").select_option(label="$10")
        expect(to_pay(page)).to_have_text(["Cat pays Dan $20", "Dan pays Bob $100", "Dan pays Ann $300"])
        press(page, "Paid: Dan to Ann")
        press(page, "Paid: Dan to Bob")
        expect(to_pay(page)).to_have_text(["Cat pays Dan $20"])
        expect(who_pays_whom(page)).to_contain_text("by rounding to $10: Ann is due $2, Bob owes $1, Dan owes $1.")
        assert tab_column(page, address) == {"Ann": 2, "Bob": -1, "Cat": -20, "Dan": 19}
        press(page, "Change date")
        send(page, {"Played on": "2020-03-06"})
        close_the_night(page)

        # A week on, Dan is away. The old debt stands, and he does not keep tonight's bank.
        night.do("leave", player=4)
        page.get_by_role("link", name="Go to tonight").click()
        expect(page.locator("#night-line")).to_have_text("The night has not begun")
        expect(page.get_by_label("Night", exact=True).locator("option").last).to_have_text("Mar 6, 2020")
        page.get_by_label("Everyone settles with the host").uncheck()
        press(page, "Shared cost")
        dialog(page).get_by_label("Paid by").select_option(label="Cat")
        send(page, {"In all": "30"})
        expect(page.locator(".reasons")).to_contain_text("Dan is due $19 from other nights.")
        press(page, "Buy in")
        send(page, {"Amount each": "100"})
        cash_everyone_out(page, {"Ann": "100", "Bob": "100", "Cat": "100"})
        expect(page.locator(".reasons")).to_contain_text("The bank holds $300 in cash.")
        expect(page.locator(".reasons")).to_contain_text("Dan is due $19 from other nights.")
        expect(page.locator("#night-line")).not_to_contain_text("2020")

        page.goto(f"{address}season")
        best = page.get_by_label("Nights").locator("tr", has_text="Mar 6, 2020").locator(".feat").first
        expect(best).to_have_accessible_name("Ann: a full house, sevens full of tens")
        expect(best.locator(".card")).to_have_text(["7", "7", "7", "10", "10"])
        assert page.evaluate(GOLD_TEXT) == []
