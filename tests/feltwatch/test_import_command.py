"""`feltwatch import`."""

import json

import pytest

from feltwatch_referee.storage.folder import served_at
from tests.commands import run_command
from tests.dashboard.servers import hosting
from tests.support import Night

SHEET = "Date,Ann,=SUM(1)\n5/17/2024,12.5,-12.5\n6/7/2024,-100,95\n"
NIGHTS = [
    {"date": "2024-05-17", "results": {"Ann": 12.5, "=SUM(1)": -12.5}},
    {"date": "2024-06-07", "results": {"Ann": -100, "=SUM(1)": 95}},
]


@pytest.fixture
def bring_in(tmp_path):
    def run(*options, sheet=SHEET):
        (file := tmp_path / "poker.csv").write_text(sheet or "", encoding="utf-8")
        done = run_command("import", *[file] * bool(sheet), "--data", tmp_path / "data", *options)
        done.nights = [json.loads(line) for line in done.stdout.splitlines()] if "--json" in options else None
        return done

    return run


def test_it_only_shows_the_nights_until_it_is_told_yes_and_then_adds_them_once(bring_in, tmp_path):
    assert (bring_in("--json").nights, (tmp_path / "data").exists()) == (NIGHTS, False)
    done = bring_in("--json", "--yes")
    assert (done.returncode, done.nights) == (0, NIGHTS)
    assert "2024-06-07 does not sum to zero: it is $5 short" in done.stderr
    assert "--dates: Month first" in done.stderr
    again = bring_in("--json", "--yes")
    assert (again.returncode, again.nights, "Already here, and not added again: 2 nights" in again.stderr) == (
        0,
        [],
        True,
    )


def test_it_stops_at_an_ambiguity_and_names_the_option_that_answers_it(bring_in):
    sheet = SHEET.replace("5/17", "5/10")
    stopped = bring_in("--json", "--yes", sheet=sheet)
    assert (stopped.returncode, stopped.nights) == (2, [])
    assert "'5/10/2024' could be 5 October 2024 or 10 May 2024. Give --dates dmy" in stopped.stderr
    done = bring_in("--yes", "--dates", "mdy", "--currency", "eur", "--name", "=SUM(1)=Bob", sheet=sheet)
    assert done.stdout.startswith("2024-05-10  Ann +€12.50, Bob -€12.50\n")


def test_a_changed_night_stops_it_and_undo_brings_back_what_was_replaced(bring_in):
    bring_in("--yes")
    changed = SHEET.replace("95", "100")
    stopped = bring_in("--yes", sheet=changed)
    assert (stopped.returncode, "--same-day replace" in stopped.stderr) == (2, True)
    assert len(bring_in("--yes", "--json", "--same-day", "replace", sheet=changed).nights) == 1
    assert bring_in("--undo", sheet=None).stdout.startswith("This would undo the import of 1 night from poker.csv.")
    assert bring_in("--undo", "--yes", sheet=None).stdout.startswith("Undid the import of 1 night")
    assert "There is nothing new." in bring_in().stdout


@pytest.mark.realtime
def test_it_goes_through_the_feltwatch_that_is_running_on_the_folder(bring_in, tmp_path):
    night = Night(tmp_path / "data")
    assert "another Feltwatch is using" in bring_in("--yes").stderr
    with hosting(night) as address, served_at(tmp_path / "data", address):
        assert bring_in("--yes", "--json").nights == NIGHTS
        assert len(night.referee.snapshots.season().nights) == 2
        assert "poker.csv: has no results" in bring_in(sheet="Nothing").stderr
        bring_in("--undo", "--yes", sheet=None)
        assert night.referee.snapshots.season().nights == []
