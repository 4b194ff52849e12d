"""The questions about who is out, answered on the dealer's screen."""

from playwright.sync_api import expect

from tests.dashboard.servers import hosting
from tests.referee.test_who_is_out import FLUSH, KINGS, NOTHING, SEVENS, all_in, knock_outs
from tests.tournaments import TournamentNight


def test_each_answer_asks_only_what_the_cards_cannot_tell(page):
    night = TournamentNight(7, bounty="5", rebuy={})

    def tap(*labels):
        for label in labels:
            page.get_by_role("button", name=label).last.click()

    with hosting(night) as address:
        page.goto(address)
        alert = page.locator("#alerts")
        all_in(night, Ann=FLUSH, Bob=KINGS, Cy=SEVENS)
        expect(alert).to_contain_text("takes $10 in bounties.")
        tap("Still in", "Bob")
        expect(alert).to_contain_text("takes the $5 bounty, unless a side pot went to another.")
        alert.get_by_role("button", name="Out").click()
        tap("Bob")
        expect(alert).to_be_empty()
        all_in(night, Ann=FLUSH, Di=KINGS, Ed=SEVENS, Flo=NOTHING)
        alert.get_by_role("button", name="Rebuy").click()
        tap("Flo", "On the tab", "Both out", "The same")
        expect(alert).to_be_empty()
    assert dict(knock_outs(night)) == {"Cy": ["Bob"], "Di": ["Ann"], "Ed": ["Ann"]}
    assert [(own["best"], own["worst"]) for own in night.tournament["finishes"]] == [(5, 6), (5, 6), (7, 7)]
    assert [(own["name"], own["cash"]) for own in night.tournament["purchases"] if own["kind"] == "rebuy"] == [
        ("Flo", 0)
    ]
