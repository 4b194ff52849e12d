"""A tournament as its host runs it, by clicks in Chromium."""

import re
from collections import Counter
from fractions import Fraction
from itertools import permutations

from playwright.sync_api import expect

from tests.dashboard.servers import hosting, serving
from tests.support import ChipNight, differences
from tests.tournaments import TournamentNight

NAMES = ["Ann", "Bob", "Cy", "Dee", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo", "Kit", "Lou", "Max", "Ned"]


def press(part, name):
    part.get_by_role("button", name=name, exact=True).click()


def by_icm(stacks, prizes):
    """Over every order of finishing, in whole dollars by largest remainder."""
    exact = Counter()
    for order in permutations(stacks):
        chance, chips = Fraction(1), sum(stacks.values())
        for name in order:
            chance, chips = chance * stacks[name] / chips, chips - stacks[name]
        exact.update({name: chance * prize for name, prize in zip(order, prizes, strict=True)})
    shares = {name: int(share) for name, share in exact.items()}
    for name in sorted(exact, key=lambda name: -(exact[name] % 1))[: sum(prizes) - sum(shares.values())]:
        shares[name] += 1
    return shares


class Host:
    """The host's taps on the dealer's screen."""

    def __init__(self, page):
        self.page, self.dialog, self.panel = page, page.get_by_role("dialog"), page.locator("#tournament")

    def has_left(self, players):
        expect(self.dialog).to_have_count(0)
        expect(self.panel).to_contain_text(f"{players} of 14 left")

    def put_out(self, name, by):
        press(self.panel, "Put someone out")
        press(self.dialog, name)
        press(self.page.get_by_role("dialog", name=f"Who takes {name}'s bounty?"), by)

    def sell(self, what, verb, name):
        press(self.panel, what)
        self.dialog.get_by_label(name, exact=True).check()
        press(self.dialog, verb)

    def follow_advice(self):
        """The draw decides whether a table must be balanced, so this does whatever is asked."""
        advice = self.page.get_by_role("group", name="Advice")
        while advice.count():
            said = advice.first.inner_text()
            advice.first.locator(".primary").click()
            if "big blind next" in said:
                self.dialog.locator(".names button").first.click()
                expect(self.dialog).to_have_count(0)
            else:
                expect(advice.filter(has_text=said.splitlines()[0])).to_have_count(0)


def test_fourteen_players_at_two_tables_go_from_the_draw_to_a_three_way_deal(device, tmp_path):
    page = device(1366, 768)
    host = Host(page)
    with serving(tmp_path) as address:
        page.goto(address)
        page.get_by_role("radio", name="Tournament").click()
        page.get_by_label("Entry", exact=True).fill("20")
        page.get_by_label("Add players").fill(", ".join(NAMES))
        expect(page.locator("#stakes")).to_contain_text(re.compile(r"chips each, .* pays 3: \$140, \$84, \$56\."))
        page.get_by_label("Paid in cash now").uncheck()
        press(page, "Rebuys")
        page.get_by_role("checkbox", name="Rebuys").check()
        page.get_by_role("group", name="Terms of a rebuy").get_by_label("Price").fill("10")
        page.get_by_role("checkbox", name="Re-entries").check()
        press(page, "Prizes and bounties")
        page.get_by_label("Bounty on each player").fill("5")
        total = "14 players at 2 tables, $25 each ($20 entry, $5 bounty): $350 on their tabs."
        expect(page.locator("#summary")).to_have_text(total)
        press(page, "Start the night")

        draw = page.get_by_role("region", name="The draw")
        for table in ("Table 1", "Table 2"):
            expect(draw.get_by_role("region", name=table).locator("bdi")).to_have_count(7)
        assert sorted(draw.locator("bdi").all_inner_texts()) == NAMES
        expect(page.locator("#game")).to_have_text("Texas Hold'em")
        expect(draw).to_contain_text("A stack is ")
        press(page, "Start the clock")
        expect(draw).to_have_count(0)

        host.sell("Rebuy", "Rebuy", "Max")
        host.put_out("Ned", by="Ann")
        host.has_left(13)
        host.sell("Re-entry", "Re-enter", "Ned")
        host.has_left(14)
        expect(page.locator("#tournament-notices")).to_contain_text("Ned goes to table")

        press(host.panel, "Put someone out")
        press(host.dialog, "Ann")
        press(host.dialog, "Say later")
        host.has_left(13)
        host.panel.get_by_role("button", name=re.compile("^Undo.*Ann")).click()
        host.has_left(14)

        press(host.panel, "Put someone out")
        press(host.dialog, "Several in one hand…")
        for name in ("Ned", "Max"):
            host.dialog.get_by_label(name, exact=True).check()
        for name, stack in (("Ned", "900"), ("Max", "1,200")):
            host.dialog.get_by_label(f"{name} began with").fill(stack)
        press(host.dialog, "Put them out")
        for name in ("Ned", "Max"):
            press(page.get_by_role("dialog", name=f"Who takes {name}'s bounty?"), "Bob")
        host.has_left(12)
        host.follow_advice()

        press(host.panel, "Move the clock")
        press(host.dialog, "Next level")
        expect(host.dialog).to_contain_text("Level 2")
        press(host.dialog, "Close")
        press(host.panel, "Pause")
        expect(host.panel).to_contain_text("Level 2, paused")
        paused = host.panel.get_by_role("timer").inner_text()

    page.set_viewport_size({"width": 390, "height": 800})
    with serving(tmp_path) as address:
        page.goto(address)
        host.has_left(12)
        expect(host.panel.get_by_role("timer")).to_have_text(paused, use_inner_text=True)
        assert page.get_by_role("button", name="Put someone out").bounding_box()["y"] < 200
        press(host.panel, "Resume")
        for left in range(11, 2, -1):
            host.put_out(NAMES[left], by="Cy" if left > 6 else "Ann")
            host.has_left(left)
            host.follow_advice()
        assert len(page.request.get(f"{address}api/state").json()["tournament"]["tables"]) == 1

        # Fifteen entries of $20 and a rebuy of $10 pay three places 50%, 30% and 20%.
        stacks = {"Ann": 20_000, "Bob": 45_000, "Cy": 15_000}
        shares = by_icm(stacks, [155, 93, 62])
        press(host.panel, "Make a deal")
        for name, stack in stacks.items():
            host.dialog.get_by_label(f"{name}'s stack").fill(str(stack))
        for name in stacks:
            expect(host.dialog.get_by_label(f"{name} by ICM")).to_have_text(f"${shares[name]}")
        expect(host.dialog.get_by_label("Bob by chips")).to_have_text(f"${62 + round(124 * 45 / 80)}")
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        press(host.dialog, "Deal by ICM")
        finishes = page.get_by_role("region", name="Bob wins")
        expect(finishes.locator("bdi")).to_have_text(["Bob", "Ann", "Cy", *NAMES[3:]])
        finishes.get_by_role("link", name="Who pays whom").click()

        due = Counter(shares)
        due.update({"Ann": 5 * (1 + 4 + 1), "Bob": 5 * (2 + 1), "Cy": 5 * (5 + 1)})  # each takes their own bounty too
        due.subtract(dict.fromkeys(NAMES, 25))
        due.subtract({"Max": 10, "Ned": 25})
        payments = page.get_by_role("region", name="Who pays whom").locator(".transfers li")
        expect(payments.first).to_be_visible()
        moved = Counter()
        for text in payments.all_inner_texts():
            payer, payee, amount = re.match(r"(\w+) pays (\w+)\s+\$(\d+)\b(?!\.)", text).groups()
            moved.update({payer: -int(amount), payee: int(amount)})
        assert moved == due
        press(page, "Close the night")
        press(host.dialog, "Close the night")
        expect(page.locator("#night-line")).to_contain_text("This night is closed")

        page.goto(address)
        expect(page.get_by_role("radio", name="Tournament")).to_be_checked()
        expect(page.locator("#summary")).to_contain_text("14 players at 2 tables, $25 each ($20 entry, $5 bounty)")
    assert differences(tmp_path) == []


def test_a_saved_tournament_starts_in_mid_night_and_is_corrected_and_cancelled(page):
    night = ChipNight("holdem", {"Ann": 50, "Bob": 50, "Cy": 50}, entered="nothing", currency="EUR")
    dialog, panel = page.get_by_role("dialog"), page.locator("#tournament")
    with hosting(night) as address:
        page.goto(address)
        press(page, "More ▾")
        press(page, "Start a tournament")
        press(dialog, "Draw the seats")
        expect(page.locator("#toast")).to_have_text("Type the entry, or 0 if it is free.")
        dialog.get_by_label("Entry", exact=True).fill("10")
        press(dialog, "Chips")
        dialog.get_by_label("How many chips of colour 1").fill("77")
        press(dialog, "Tables")
        dialog.get_by_label("Enter every bet").check()
        press(dialog, "Levels")
        dialog.get_by_label("Starting stack").fill("3000")
        dialog.get_by_label("Small blind of level 1", exact=True).fill("10")
        dialog.get_by_label("Big blind of level 1", exact=True).fill("30")
        press(dialog, "Add a break after level 1")
        press(dialog, "Name and save")
        dialog.get_by_label("The tournament's name").fill("<b>Monthly")
        press(dialog, "Save for another night")
        dialog.get_by_label("Saved", exact=True).select_option("A new one")
        expect(dialog.get_by_label("Entry", exact=True)).to_have_value("")
        expect(dialog.get_by_label("How many chips of colour 1")).to_have_value("77")
        dialog.get_by_label("Saved", exact=True).select_option("<b>Monthly")
        expect(dialog).to_contain_text("3,000 chips each")
        press(dialog, "Draw the seats")

        expect(panel.get_by_role("heading")).to_have_text("<b>Monthly")
        assert [level["is_break"] for level in night.state["tournament"]["levels"][:3]] == [False, True, False]
        expect(page.locator("#betting")).to_contain_text("Call 30")
        expect(page.locator("#play")).not_to_contain_text("€")
        for cash_only in ("Stakes", "Rebuy", "Bomb pot"):
            expect(page.get_by_role("button", name=cash_only)).to_have_count(0)
        press(panel, "Late entry")
        dialog.get_by_label("Who has come").fill("Dee")
        press(dialog, "Enter")
        expect(panel).to_contain_text("4 of 4 left")
        press(panel, "More for the tournament")
        press(dialog, "Change the rules")
        dialog.get_by_label("Entry", exact=True).fill("15")
        press(dialog, "Change the rules")
        expect(dialog).to_have_count(0)

        page.get_by_role("link", name="Entries").click()
        results = page.get_by_role("region", name="<b>Monthly")
        expect(results).to_contain_text("€60 in prizes")
        page.get_by_text("Tournament entries").click()
        press(page, "Change: Entry, Dee")
        dialog.get_by_role("radio", name="Strike it out").first.check()
        press(dialog, "Save")
        expect(results).to_contain_text("€45 in prizes")

        page.goto(address)
        press(panel, "More for the tournament")
        press(dialog, "Cancel the tournament")
        press(page.get_by_role("dialog", name="Cancel the tournament?"), "Cancel the tournament")
        expect(panel).to_contain_text("It was cancelled.")
        assert {row["staked"] for row in night.state["ledger"]} == {0}
        expect(page.locator("#ledger")).to_contain_text("€150 in play")


def test_an_add_on_a_colour_up_a_progressive_bounty_hand_for_hand_and_a_deal_that_leaves_money(device):
    night = TournamentNight(
        5, seats=3, bounty="10", progressive=True, add_on={"price": "20"}, shares=["50", "30", "20"]
    )
    night.do("run-clock", running=True)
    night.wait(41)
    host = Host(page := device(1366, 768))
    with hosting(night) as address:
        page.goto(address)
        host.sell("Add-on", "Add on", "Ann")
        expect(host.dialog).to_have_count(0)
        assert night.tournament["money"]["prizes"] == [6000, 3600, 2400]
        press(page, "It is done")
        expect(page.get_by_role("group", name="Advice")).to_have_count(0)

        loser, taker, _ = max(night.seats.values(), key=len).values()
        host.put_out(loser, by=taker)
        press(page, "Play hand for hand")
        expect(host.panel).to_contain_text("Hand for hand")
        heads = {seat["name"]: seat["bounty"] for seat in night.tournament["seats"]}
        assert heads == dict.fromkeys(heads, 1000) | {taker: 1500}

        press(host.panel, "More for the tournament")
        press(host.dialog, "Make a deal")
        for name in heads:
            host.dialog.get_by_label(f"{name}'s stack", exact=True).fill("7500")
        host.dialog.get_by_label("Left to play for").fill("20")
        expect(host.dialog).to_contain_text("$100 is shared, and the winner takes $20 more")
        press(host.dialog, "Deal by ICM")
        expect(host.dialog).to_have_count(0)
    deal = night.tournament["deal"]
    assert ([share["amount"] for share in deal["shares"]], deal["left"]) == ([2500] * 4, 2000)
    assert night.tournament["status"] == "running"
