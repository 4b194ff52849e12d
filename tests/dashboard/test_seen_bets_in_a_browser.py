"""A host has the camera count the bets, and puts its amounts right."""

from playwright.sync_api import expect

from tests.counted import CountedNight, told
from tests.dashboard.servers import hosting
from tests.support import HANDS, Night, wait_until


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_tonight_takes_the_blinds_and_the_colours_and_stakes_can_stop_the_counting(page):
    night = Night()
    with hosting(night) as address:
        page.goto(f"{address}tonight")
        page.get_by_role("radio", name="Cash").click()
        expect(page.get_by_label("Big blind", exact=True)).to_be_hidden()
        page.get_by_label("Let the camera count the bets").check()
        page.get_by_label("Small blind", exact=True).fill("0.25")
        page.get_by_label("Big blind", exact=True).fill("0.50")
        page.get_by_label("Buy-in", exact=True).fill("20")
        press(page, "Start the night")
        expect(page.locator("#toast")).to_contain_text("what each colour of chip is worth")
        page.get_by_label("white", exact=True).fill("0.25")
        page.get_by_label("red", exact=True).fill("1")
        press(page, "Start the night")
        expect(page.locator(".seat-stack")).to_have_text(["$20"] * 3)
        assert night.referee.table.chip_values == {"white": 25, "red": 100}
        press(page, "Stakes")
        expect(page.get_by_label("white", exact=True)).to_have_value("0.25")
        page.get_by_label("Let the camera count the bets").uncheck()
        press(page, "Save")
        expect(page.locator(".seat-stack")).to_have_count(0)
        assert night.referee.table.chip_values == {}


def test_a_bet_is_corrected_live_and_from_the_replay_and_the_hand_is_then_accepted_and_downloaded(page):
    night = CountedNight()
    night.see("6? c?")
    with hosting(night) as address:
        page.goto(address)
        expect(page.locator(".pot")).to_have_text("Pot about $14")
        page.get_by_role("region", name="Cy", exact=True).get_by_role("button", name="raises to about $6").click()
        expect(page.locator(".neighbours button")).to_have_text(["$4", "$5", "$7", "$8", "$11", "$16"])
        press(page, "$7")
        ann = page.get_by_role("region", name="Ann", exact=True)
        expect(ann.locator(".seat-stack, .bet")).to_have_text(["$93", "calls $7"])

        night.see("6? c? c?  c 10? c? f  c c  5? c?")
        night.showdown(hands={seat: HANDS[seat] for seat in (2, 3)})
        night.sweep()
        expect(page.locator("#last-hand")).to_contain_text("Pot about $51")
        press(page, "Check the bets")
        press(page, "Bob bets about $10: correct")
        press(page, "$11")
        expect(page.get_by_role("dialog")).to_contain_text("Pot about $53")

        page.goto(f"{address}history/1")
        press(page, "Check the bets")
        press(page, "Cy calls $11: correct")
        page.get_by_label("Another amount").fill("12")
        press(page, "Save")
        expect(page.locator("#story")).to_contain_text("Bob bets $12. Cy calls.")
        assert page.request.get(f"{address}api/hands/1.phh").status == 400
        press(page, "Accept these bets")
        wait_until(lambda: night.estimates == {"Ann": "93", "Bob": "131", "Cy": "76"})
        expect(page.locator(".seen-pot")).to_contain_text("Pot $55")
        assert told(night.amending(1)).endswith("2 bet 5, 3 call 5")
        assert (
            "finishing_stacks = [\n    93,\n    131,\n    76," in page.request.get(f"{address}api/hands/1.phh").text()
        )
