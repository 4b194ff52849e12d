from datetime import date

import pytest

from feltwatch_engine.tournament.league import FORMULAS, league_table, results_of
from tests.support import Night, as_sent
from tests.tournaments import TournamentNight


def season(night, year=None):
    return as_sent(night.referee.snapshots.season(year))


def standings(night, *keys, year=None):
    return [tuple(row[key] for key in ("name", *keys)) for row in season(night, year)["league"]["standings"]]


def play_out(night, winner, *from_second):
    for name in reversed(from_second):
        night.knock_out(name, by=winner)


def next_night(night, *names):
    night.do("close-session")
    night.do("start-tournament", rules=night.rules, names=names, paid=True)


def test_there_is_no_league_until_a_tournament_has_finished():
    assert season(Night())["league"] is None
    night = TournamentNight(3)
    night.knock_out("Cy")
    assert season(night)["league"] is None
    night.knock_out("Ann")
    assert standings(night, "points") == [("Bob", 3), ("Ann", 2), ("Cy", 1)]
    assert season(night)["nights"][0]["tournaments"] == [{"name": "Friday", "players": 3, "winner": "Bob"}]
    night.do("undo-tournament")
    night.do("cancel-tournament")
    assert season(night)["league"] is None


def test_finishes_add_up_over_nights_and_can_be_seen_by_year():
    night = TournamentNight(5)
    play_out(night, "Ann", "Bob", "Cy", "Di", "Ed")
    with night.venue.changes.transaction():
        night.venue.books.set_day(1, date(2020, 5, 1))
    next_night(night, "Ann", "Bob", "Cy")
    play_out(night, "Cy", "Bob", "Ann")
    keys = ("rank", "points", "played", "won", "in_the_money", "best_place", "average_place", "knock_outs")
    assert standings(night, *keys) == [
        ("Ann", 1, 6, 2, 1, 1, 1, 2, 4),
        ("Cy", 1, 6, 2, 1, 1, 1, 2, 2),
        ("Bob", 1, 6, 2, 0, 1, 2, 2, 0),
        ("Di", 4, 2, 1, 0, 0, 4, 4, 0),
        ("Ed", 5, 1, 1, 0, 0, 5, 5, 0),
    ]
    assert standings(night, "points", year=2020) == [("Ann", 5), ("Bob", 4), ("Cy", 3), ("Di", 2), ("Ed", 1)]


def test_a_merge_joins_two_records_and_counts_one_tournament_once():
    night = TournamentNight(["Ann", "Dan", "Dann"])
    play_out(night, "Dann", "Ann", "Dan")
    next_night(night, "Ann", "Dan")
    play_out(night, "Ann", "Dan")
    apart, dann = standings(night, "points", "played", "knock_outs"), night.id("Dann")
    night.do("leave", player=dann)
    night.do("merge", player=dann, into=night.id("Dan"))
    assert standings(night, "points", "played", "best_place") == [("Ann", 4, 2, 1), ("Dan", 4, 2, 1)]
    assert [own["tournaments"][0]["winner"] for own in season(night)["nights"]] == ["Ann", "Dan"]
    night.do("unmerge", player=dann)
    assert standings(night, "points", "played", "knock_outs") == apart


def test_a_deal_places_players_by_their_stacks():
    night = TournamentNight(3)
    night.deal(Ann=3000, Bob=6000, Cy=6000)
    assert standings(night, "points", "won", "in_the_money") == [
        ("Bob", 2.5, 1, 1),
        ("Cy", 2.5, 1, 1),
        ("Ann", 1, 0, 1),
    ]
    assert season(night)["nights"][0]["tournaments"][0]["winner"] == "Bob and Cy"


@pytest.mark.parametrize(
    ("formula", "entry", "points"),
    [
        ("outlasted", "25", [4, 3, 1.5, 1.5]),
        ("square-root", "25", [20, 14.1, 10.8, 10.8]),
        ("neau", "25", [5, 2.4, 2.2, 2.2]),  # √(4 × 25) ÷ 2, and for Bob √(4 × 25² ÷ 50) ÷ 3
        ("neau", "0", [1, 0.7, 0.5, 0.5]),
        ("top-ten", "25", [25, 18, 13.5, 13.5]),
    ],
)
def test_each_formula_with_a_rebuy_and_a_tie(formula, entry, points):
    night = TournamentNight(4, entry=entry, rebuy={})
    night.buy("rebuy", "Bob")
    night.knock_out("Cy", "Di", stacks=[500, 500])
    night.knock_out("Bob")
    session = night.venue.books.session()
    results = results_of(session.tournament, session.stakes.currency, int)
    assert [own.points for own in league_table(results, FORMULAS[formula])] == points


def test_the_formula_is_chosen_for_past_tournaments_and_outlasts_a_restart(tmp_path):
    night = TournamentNight(3, tmp_path)
    play_out(night, "Ann", "Bob", "Cy")
    night.do("close-session")
    night.do("league-formula", formula="top-ten")
    night.restart()
    assert standings(night, "points") == [("Ann", 25), ("Bob", 18), ("Cy", 15)]
