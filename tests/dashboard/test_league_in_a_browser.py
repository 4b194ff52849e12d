from playwright.sync_api import expect

from tests.dashboard.servers import hosting
from tests.tournaments import TournamentNight


def test_the_league_appears_when_a_tournament_ends_and_its_formula_can_be_changed(page):
    night = TournamentNight(2)
    with hosting(night) as address:
        page.goto(f"{address}season")
        league = page.get_by_label("League")
        expect(page.get_by_label("Standings")).to_be_visible()
        expect(league).to_have_count(0)
        night.knock_out("Ann", by="Bob")
        expect(league.locator("tbody tr").first.locator("td")).to_have_text(["1. Bob", "2", "1", "1", "1", "1st", "1"])
        expect(page.get_by_label("Nights").locator("[data-column=Winner]")).to_have_text("BobFriday, 2 players")
        page.get_by_label("Points formula").select_option(label="Square root")
        expect(league.locator("[data-column=Points]")).to_have_text(["14.1", "10.0"])
        expect(league).to_contain_text("√(players ÷ place)")
