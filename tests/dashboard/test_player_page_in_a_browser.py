from datetime import date

from playwright.sync_api import expect

from tests.dashboard.servers import from_afar, hosting
from tests.support import BOARD, ChipNight

NAME = "<i>Ann</i>"


def test_a_name_leads_to_the_players_page_which_keeps_the_year_and_hides_what_rests_on_nothing(page):
    night = ChipNight("holdem", {NAME: 100, "Bob": 100, "Cy": 100})
    night.bet("100 c f")
    night.showdown(BOARD, {1: "As Ah", 3: "Kd Kc"})
    night.do("book")
    night.do("cash-out", amounts={1: "0", 2: "98", 3: "202"}, paid=True)
    with night.referee.venue.changes.transaction():
        night.referee.venue.books.set_day(1, date(2020, 5, 1))
    night.do("close-session")
    night.do("line-up", names=[NAME, "Bob"], game="holdem")
    night.do("buy-in", players=[1, 2], amount="100", paid=True)
    night.do("cash-out", amounts={1: "130", 2: "70"}, paid=True)

    def figure(name):
        return page.get_by_role("group", name=name, exact=True)

    with hosting(night) as address:
        page.goto(f"{address}season?year=2020")
        page.get_by_label("Standings").get_by_role("link", name=NAME).click()
        expect(page.locator("h1")).to_have_text(NAME)
        expect(figure("Total")).to_have_text("Total−$100Over 1 night")
        expect(figure("VPIP")).to_contain_text("100%1 of 1 hand")
        expect(figure("Lost by luck")).to_contain_text("−$164.14In 1 all-in")
        expect(page.locator("#panels h2")).to_have_text(
            ["Money", "Play", "Luck in all-ins", "Head to head", "Night by night"]
        )
        page.get_by_label("Year").select_option("")
        expect(figure("Average night")).to_have_text("Average night−$35Over 2 nights")
        expect(figure("Current streak")).to_contain_text("Won 1")
        night.do("void", 1)
        expect(page.get_by_label("Play", exact=True)).to_have_count(0)
        page.get_by_label("Head to head").get_by_role("link", name="Bob").click()
        expect(page.locator("h1")).to_have_text("Bob")
        assert page.goto(f"{address}players/9").status == 404
        page.goto(f"{from_afar(address)}join#{night.app.extensions['feltwatch'].keys.code}")
        page.wait_for_url("**/tv")
        page.goto(f"{from_afar(address)}ledger")
        expect(page.get_by_label("Players")).to_contain_text("Bob")
        expect(page.locator("a[href*=players]")).to_have_count(0)
