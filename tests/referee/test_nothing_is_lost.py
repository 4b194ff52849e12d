import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

from feltwatch_engine.errors import InputError
from feltwatch_referee.evidence.pruning import prune
from feltwatch_referee.storage import backups
from feltwatch_referee.storage.backups import back_up, list_backups
from feltwatch_referee.storage.folder import FILE_NAME
from feltwatch_referee.venue.backing_up import backing_up
from feltwatch_referee.venue.venue import Venue
from tests.detected import DetectedNight
from tests.support import BOARD, HANDS, HI_LO_BOARD, ChipNight, Night, differences, mend, query, wait_until


@pytest.mark.skipif(not hasattr(os, "fork"), reason="each life is a fork")
@pytest.mark.realtime
def test_two_hundred_kills_lose_nothing_and_book_nothing_twice(tmp_path):
    command = [sys.executable, "-m", "tests.referee.crashing_night", tmp_path, "200"]
    dealt = int(subprocess.check_output(command, timeout=600))
    night = Night(tmp_path)
    assert dealt >= 10
    results = [(" ".join(hand["board"]), hand["high"]) for hand in night.booked]
    assert results == [(BOARD, ["Seat 2"]), (HI_LO_BOARD, ["Seat 3"])] * (dealt // 2)
    assert sum(row["bought"] for row in night.state["ledger"]) == 100 * dealt
    assert (query(tmp_path, "SELECT count(*) FROM bookings"), differences(tmp_path)) == ([(dealt,)], [])
    assert {query(backup, "PRAGMA integrity_check")[0][0] for backup in list_backups(tmp_path)} == {"ok"}


def tap(night, page, seq, request="1", hand=None, number=None, **action):
    night.referee.act(
        {
            "request": f"{page}:{request}",
            "hand": hand,
            "seen": {"seq": seq, "page": page, "session": 1, "number": number},
            "action": action,
        }
    )


@pytest.mark.parametrize(
    "action", [{"do": "award", "seats": [1]}, {"do": "buy-in", "players": [1], "amount": "5", "paid": True}]
)
def test_a_double_tap_and_a_stale_second_screen_apply_once(action):
    night = ChipNight(entered="nothing")
    seq = night.state["seq"]
    tap(night, "laptop", seq, **action)
    once = night.state["seq"]
    tap(night, "laptop", seq, **action)
    with pytest.raises(InputError, match="another screen has just made a change"):
        tap(night, "phone", seq, **action)
    assert night.state["seq"] == once > seq
    tap(night, "phone", once, **action)
    assert night.state["seq"] > once


def test_a_screen_may_run_ahead_of_itself_and_the_bank_does_not_hold_up_the_hand():
    night = ChipNight(entered="nothing")
    seq = night.state["seq"]
    for card in ("As", "Kd"):
        tap(night, "laptop", seq, card, do="add-card", place="board:1", card=card)
    tap(night, "phone", seq, do="buy-in", players=[1], amount="5", paid=True)
    tap(night, "laptop", seq, "7h", do="add-card", place="board:1", card="7h")
    assert night.hand["street"] == "flop"


def test_a_screen_that_slept_through_a_hand_does_not_award_the_next(night):
    night.showdown()
    seq = night.state["seq"]
    night.referee.intake.end_of_film(0)
    with pytest.raises(InputError, match="finished since"):
        tap(night, "phone", seq, number=1, do="award", seats=[2])
    assert night.points == {"Bob": "1"}


def test_a_full_disk_refuses_clearly_and_the_night_goes_on_once_there_is_room(tmp_path):
    night = DetectedNight(folder=tmp_path, pace=0.7)
    night.do("award", seats=[1])
    database = night.referee.venue.store._db
    database.execute("PRAGMA max_page_count = 1")  # SQLite now fails as it does on a full disk
    with pytest.raises(InputError, match="nothing changed: the disk is full"):
        night.referee.venue.settings.keys.set({"code": "x" * 100_000})
    night.play()
    night.watch()
    assert "Nothing is being saved: the disk is full" in night.state["troubles"]["saving"]
    database.execute("PRAGMA max_page_count = 100000")
    night.watch(2)
    assert (night.hand["headline"], night.state["troubles"]) == ("Seat 2 wins", {})
    night.sweep()
    assert (night.points, differences(tmp_path)) == ({"Seat 1": "1", "Seat 2": "1"}, [])


def test_a_nearly_full_disk_is_kept_for_results(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10**6))
    night = DetectedNight(folder=tmp_path)
    night.board("Ks 9s 7d")
    night.watch()
    assert "nearly full" in night.state["troubles"]["disk"]
    assert (night.hand["street"], query(tmp_path, "SELECT * FROM picture_data")) == ("flop", [])


@pytest.fixture
def backed_up(tmp_path):
    """A folder with one hand in its backup, and a second after it."""
    night = Night(tmp_path)
    night.showdown()
    night.do("book")
    back_up(tmp_path)
    night.do("award", seats=[1])
    night.referee.venue.close()
    return tmp_path


def overwrite_the_events(data, folder):
    ((page,),) = query(folder, "SELECT rootpage FROM sqlite_master WHERE name = 'events'")
    return data[: (page - 1) * 4096] + b"\xff" * 4096 + data[page * 4096 :]


@pytest.mark.parametrize(
    "damage", [lambda *_: b"", lambda *_: b"not a database" * 99, lambda data, _: data[:20_000], overwrite_the_events]
)
def test_a_damaged_database_is_left_alone_until_it_is_restored(backed_up, damage):
    path = backed_up / FILE_NAME
    path.write_bytes(damaged := damage(path.read_bytes(), backed_up))
    with pytest.raises(InputError, match=r"damaged.*left as it is.*feltwatch restore"):
        Venue(backed_up)
    assert path.read_bytes() == damaged
    (backed_up / "backups" / "feltwatch-2999-01-01-000000.sqlite3").write_bytes(b"a damaged backup")
    _, aside = mend(backed_up)
    assert ((aside / FILE_NAME).read_bytes(), Night(backed_up).points["Bob"]) == (damaged, "1")
    assert differences(backed_up) == []


def test_a_newer_database_is_refused_and_left_alone(backed_up):
    with closing(sqlite3.connect(backed_up / FILE_NAME)) as database:
        database.execute("PRAGMA user_version = 99")
    before = (backed_up / FILE_NAME).read_bytes()
    for use in (Venue, differences, lambda folder: prune(folder, 0)):
        with pytest.raises(InputError, match="newer Feltwatch"):
            use(backed_up)
    assert (backed_up / FILE_NAME).read_bytes() == before


def test_nothing_else_writes_to_a_folder_in_use(backed_up):
    with closing(Venue(backed_up)):
        for use in (Venue, mend, lambda folder: prune(folder, 0)):
            with pytest.raises(InputError, match="another Feltwatch"):
                use(backed_up)
        assert differences(backed_up) == []


def test_backups_are_made_while_serving_and_at_the_end(tmp_path):
    night = Night(tmp_path)
    with backing_up(night.referee.venue, tmp_path, every=1000):
        wait_until(lambda: list_backups(tmp_path))
        night.showdown(hands={1: HANDS[1]})
    assert query(list_backups(tmp_path)[0], "SELECT count(*) FROM events WHERE kind = 'card-placed/1'") == [(9,)]


def test_a_backup_that_fails_is_reported(tmp_path):
    night = Night(tmp_path)
    (tmp_path / "backups").write_text("in the way")
    with pytest.raises(InputError, match="copy it somewhere safe"), backing_up(night.referee.venue, tmp_path):
        assert "No backup could be made" in wait_until(lambda: night.state["troubles"].get("backup"))


def test_the_newest_backups_are_kept_and_one_for_each_earlier_day(backed_up, monkeypatch):
    list_backups(backed_up)[0].unlink()
    times = [f"2030-01-{day:02}-{hour:02}0000" for day in range(1, 17) for hour in range(2 + 10 * (day == 16))]
    monkeypatch.setattr(backups, "stamp", iter(times).__next__)
    for _ in times:
        back_up(backed_up)
    kept = [backup.stem.removeprefix("feltwatch-").rpartition("-")[0] for backup in list_backups(backed_up)]
    assert kept == [*times[:-9:-1], *(f"2030-01-{day:02}-010000" for day in range(15, 2, -1))]
