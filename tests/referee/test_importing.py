"""Bringing files in: who is who, what is here already, and Feltwatch's own exports."""

import sqlite3
from contextlib import closing
from datetime import date

import pytest

from feltwatch_engine.errors import InputError
from feltwatch_referee.exchange import sheets
from feltwatch_referee.storage.backups import back_up
from feltwatch_referee.storage.folder import FILE_NAME
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.views.regulars import regulars
from tests.spreadsheets import imported, nights_of, poker_now_ledger, posted, workbook
from tests.support import ChipNight, Night, differences, mend

MAY = "Date,Ann,Bob,Dee\n2024-05-17,30,-20,-10\n2024-05-24,-5,,5\n"


def totals(night):
    careers = night.referee.snapshots.season().careers
    return {career.name: sum(won.amount for won in career.money) / 100 for career in careers}


def actions(preview):
    return [night.action for night in preview.nights]


def undo_the_latest(venue):
    with venue.changes.transaction():
        venue.books.undo_past_nights(venue.store.past_changes()[0].request, Origin.fresh("dealer"))


def test_a_preview_changes_nothing(night):
    before = night.referee.venue.store.last_seq(), night.referee.venue.store.players()
    assert not imported(night.referee.venue, MAY, confirmed=False).done
    assert (night.referee.venue.store.last_seq(), night.referee.venue.store.players()) == before


def test_only_new_nights_come_in_whatever_the_format_and_an_undo_takes_out_only_those(night):
    venue = night.referee.venue
    assert actions(imported(venue, MAY, MAY)) == ["add", "here", "add", "here"]
    rows = [["Player", "Date", "Net"], ["ANN", date(2024, 5, 24), -5], ["dee", date(2024, 5, 24), 5]]
    grown = workbook({"Poker": [*rows, ["Bob", date(2024, 5, 31), 1], ["Dee", date(2024, 5, 31), -1]]})
    assert actions(imported(venue, grown)) == ["here", "add"]
    assert totals(night) == {"Ann": 25, "Bob": -19, "Dee": -6}
    undo_the_latest(venue)
    assert totals(night) == {"Ann": 25, "Bob": -20, "Dee": -5}
    undo_the_latest(venue)
    assert (totals(night), venue.store.past_changes(), actions(imported(venue, MAY))) == ({}, [], ["add", "add"])


@pytest.mark.parametrize(("answer", "ann"), [("replace", 35), ("add", 65), ("skip", 25)])
def test_a_night_that_has_changed_waits_for_the_host(night, answer, ann):
    venue, changed = night.referee.venue, MAY.replace("30,-20", "40,-30")
    imported(venue, MAY)
    waiting = imported(venue, changed)
    assert (waiting.done, actions(waiting), totals(night)["Ann"]) == (False, [None, "here"], 25)
    assert imported(venue, changed, same_day={waiting.nights[0].key: answer}).done
    assert totals(night)["Ann"] == ann


@pytest.mark.parametrize("day", ["2024-05-03", "2024-03-06"])
def test_the_same_results_a_day_later_or_with_day_and_month_swapped_are_asked_about(night, day):
    imported(night.referee.venue, "Date,Ann,Bob\n2024-03-05,7,-7")
    assert actions(imported(night.referee.venue, f"Date,Ann,Bob\n{day},7,-7")) == [None]


def test_a_date_that_was_corrected_in_the_file_moves_its_night(night):
    venue, corrected = night.referee.venue, MAY.replace("05-17", "04-17")
    imported(venue, MAY)
    assert actions(imported(venue, corrected)) == [None, "here"]
    imported(venue, corrected, same_day={"": "replace"})
    assert [row.day for row in venue.books.past_nights] == ["2024-05-24", "2024-04-17"]


def test_another_groups_game_on_the_same_day_is_added_and_pointed_out(night):
    imported(night.referee.venue, MAY)
    (other,) = imported(night.referee.venue, "Date,Bob,Flo\n2024-05-17,7,-7").nights
    assert (other.action, other.rival.day) == ("add", "2024-05-17")


def test_two_games_of_one_day_are_both_kept_once(night):
    twice = "Date,Ann,Bob\n2024-05-17,5,-5\n2024-05-17,5,-5\n"
    assert [actions(imported(night.referee.venue, twice)) for _ in range(2)] == [["add", "add"], ["here", "here"]]


def test_a_night_that_feltwatch_kept_is_neither_counted_twice_nor_replaced():
    night = ChipNight()
    night.do("cash-out", amounts={1: "130", 2: "70", 3: "100"}, paid=False)
    night.do("date", day="2024-05-17")
    venue = night.referee.venue
    assert actions(imported(venue, "Date,Ann,Bob\n2024-05-17,30,-30")) == ["here"]
    assert imported(venue, MAY).nights[0].rival.kept
    assert actions(imported(venue, MAY, same_day={"": "replace"})) == ["skip", "add"]
    assert totals(night) == {"Ann": 25, "Bob": -30, "Cy": 0, "Dee": 5}


def test_a_match_that_the_host_made_is_remembered_and_a_likeness_is_only_suggested(night):
    venue, sheet = night.referee.venue, "Date,ann,Bobby,Pizza man\n2024-05-17,30,-20,-10\n"
    matches = imported(venue, sheet, confirmed=False).names
    assert [(m.name, m.is_new, m.like) for m in matches[:2]] == [("Ann", False, None), ("Bobby", True, "Bob")]
    imported(venue, sheet, names={"Bobby": "bob", "Pizza man": "Cy"})
    night.do("rename", player=2, name="Robert")
    assert actions(imported(venue, sheet + "2024-05-24,1,-1,\n")) == ["here", "add"]
    assert totals(night) == {"Ann": 31, "Robert": -21, "Cy": -10}
    with pytest.raises(InputError, match="nobody in the files is called 'Bobbie'"):
        imported(venue, sheet, names={"Bobbie": "Bob"})


def test_a_poker_now_account_is_known_again_and_its_games_of_one_day_are_told_apart(night):
    def game(start, nickname, net):
        return poker_now_ledger((nickname, "x1", start, 5000, net), ("Bob", "y2", start, 5000, -net))

    venue = night.referee.venue
    imported(venue, game("2024-05-17T12:01", "Ann", 100))
    assert actions(imported(venue, game("2024-05-17T12:30", "shark99", 200))) == ["add"]
    assert actions(imported(venue, game("2024-05-17T12:30", "shark99", 900))) == [None]
    assert totals(night) == {"Ann": 3, "Bob": -3}


def test_imported_players_are_regulars_but_the_last_night_is_one_that_feltwatch_kept():
    night = ChipNight()
    night.do("cash-out", amounts={1: "100", 2: "100", 3: "100"}, paid=True)
    night.do("close-session")
    imported(night.referee.venue, MAY)
    assert {own.name: own.expected for own in regulars(night.referee.table)}["Dee"] is False


@pytest.mark.parametrize("decimal_comma", [False, True])
@pytest.mark.parametrize("sheet", ["players", "entries", "movements", "totals"])
def test_feltwatchs_own_exports_come_in_with_formulas_kept_as_text(sheet, decimal_comma):
    night = ChipNight("holdem", {"=SUM(1)": 100, "007": 100, "Zoë, +1": 100})
    night.do("cash-out", amounts={1: "130.50", 2: "69.50", 3: "100"}, paid=True)
    views = night.referee.snapshots
    ledger = views.ledger()
    rows = {
        "players": sheets.players_sheet(ledger),
        "entries": sheets.entries_sheet(ledger),
        "movements": sheets.movements_sheet(views.movements(1), ledger.stakes.currency),
        "totals": sheets.totals_sheet(views.season()),
    }[sheet]
    other = Night()
    file = posted(sheets.write_csv(rows, decimal_comma), **{"date": ledger.day} if sheet == "totals" else {})
    assert nights_of(imported(other.referee.venue, file)) == [
        (ledger.day, {"=SUM(1)": 30.5, "007": -30.5, "Zoë, +1": 0})
    ]
    again = sheets.write_csv(sheets.totals_sheet(other.referee.snapshots.season()))
    assert again.splitlines()[1].startswith(b"'=SUM(1),")


def test_a_restore_keeps_past_nights_that_are_later_than_the_backup_and_the_open_night(tmp_path):
    night = ChipNight(folder=tmp_path)
    back_up(tmp_path)
    imported(night.referee.venue, MAY)
    night.referee.venue.close()
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database, database:
        database.execute("UPDATE sessions SET checksum = 1 WHERE id = 3")
    assert mend(tmp_path)
    night = Night(tmp_path)
    assert (night.state["session"], totals(night)["Dee"], differences(tmp_path)) == (1, -5, [])
