"""A folder that is damaged, emptied, moved or read by others loses nothing in silence, and gives nothing away."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from feltwatch.demo.night import lay_the_table
from feltwatch_dashboard.keys import Keys, Role
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import GAMES
from feltwatch_referee.referee import Referee
from feltwatch_referee.storage import backups
from feltwatch_referee.storage.backups import back_up, list_backups
from feltwatch_referee.storage.folder import FILE_NAME
from feltwatch_referee.venue.phones import Phones
from feltwatch_referee.venue.venue import Venue
from tests.commands import run_command
from tests.support import ChipNight, Night, differences, mend, query


def tamper(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        assert connection.execute(statement).rowcount


def results(folder):
    night = Night(folder)
    with closing(night.referee.venue):
        return len(night.booked), {row["name"]: (row["bought"], row["stack"]) for row in night.state["ledger"]}


@pytest.fixture
def played(tmp_path):
    """Buy-ins and a hand are backed up. Then come three hands, with a rebuy after the first."""
    night = ChipNight(folder=tmp_path, buy_ins={"Ann": 10, "Bob": 20, "Cy": 30})
    for number in range(1, 5):
        night.bet("f f")
        if number == 1:
            back_up(tmp_path)
        if number == 2:
            night.do("buy-in", players=[2], amount="7", paid=True)
    night.referee.venue.close()
    return tmp_path


def test_a_missing_database_is_not_replaced_by_an_empty_one(played):
    (played / FILE_NAME).unlink()
    with pytest.raises(InputError, match=r"is missing.*feltwatch restore"):
        Venue(played)
    plan, _ = mend(played)
    assert (plan.unread > 0, results(played)[0]) == (True, 1)


def test_backups_of_another_history_are_never_pruned_or_passed_over_for_empty_ones(
    played, tmp_path_factory, monkeypatch
):
    (good,), empty = list_backups(played), tmp_path_factory.mktemp("empty")
    Venue(empty).close()
    shutil.copy(empty / FILE_NAME, played / FILE_NAME)
    monkeypatch.setattr(backups, "stamp", iter(f"2999-01-{day:02}-000000" for day in range(1, 31)).__next__)
    for _ in range(25):
        back_up(played)
    assert (good.exists(), len(list_backups(played))) == (True, 15)
    assert (mend(played)[0].backup, results(played)[0]) == (good, 1)


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE events SET body = replace(body, '1000', '9000') WHERE kind = 'money-entered/1'",
        "UPDATE events SET body = '{' WHERE seq = 6",
        "UPDATE ledger SET amount = '900' WHERE booking = 1",
        "UPDATE bookings SET record = replace(record, 'Bob', 'Rob') WHERE id = 1",
        "UPDATE players SET name = 'Anm' WHERE id = 1",
        "UPDATE hands SET booking = NULL WHERE id = 1",
        "DELETE FROM events WHERE seq = 6",
    ],
)
def test_a_damaged_row_is_noticed_never_backed_up_and_mended_with_every_later_hand(played, statement):
    before, (backup,) = results(played), list_backups(played)
    tamper(played / FILE_NAME, statement)
    assert differences(played)
    with pytest.raises(InputError, match=r"damaged.*feltwatch restore"):
        Venue(played)
    with pytest.raises(sqlite3.Error, match="damaged"):
        back_up(played)
    assert list_backups(played) == [backup]
    plan, _ = mend(played)
    assert (plan.carried_hands, plan.lost_events, plan.unread) == ([(1, 2), (1, 3), (1, 4)], 0, 0)
    assert (results(played), differences(played)) == (before, [])


def test_a_row_altered_while_serving_is_not_shown(played):
    night = Night(played)
    tamper(played / FILE_NAME, "UPDATE bookings SET record = replace(record, 'Bob', 'Rob')")
    with pytest.raises(InputError, match="checksum"):
        night.referee.archive.finished_hands()


def test_a_later_hand_that_is_damaged_goes_alone_and_is_named(played):
    tamper(played / FILE_NAME, "UPDATE events SET body = '' WHERE hand = 3 AND kind = 'acted/1'")
    plan, _ = mend(played)
    assert (plan.carried_hands, plan.lost_hands, plan.unread) == ([(1, 2), (1, 4)], [(1, 3)], 2)
    hands, money = results(played)
    assert (hands, money["Bob"][0], sum(stack for _, stack in money.values()), differences(played)) == (
        3,
        2700,
        6700,
        [],
    )


def test_a_correction_never_lands_on_another_entry_when_its_own_is_lost(played):
    night = Night(played)
    night.do("buy-in", players=[3], amount="9", paid=True)
    night.do("change-entry", entry=3, amount="8")
    night.referee.venue.close()
    tamper(
        played / FILE_NAME,
        "UPDATE events SET body = '' WHERE kind = 'money-entered/1' AND body LIKE '%\"player\":2,\"amount\":700%'",
    )
    plan, _ = mend(played)
    bought = {name: money[0] for name, money in results(played)[1].items()}
    assert (bought, plan.unread, plan.lost_money) == ({"Ann": 1000, "Bob": 2000, "Cy": 3900}, 1, 1)


@pytest.mark.parametrize("seed", range(12))
def test_whatever_bytes_are_lost_restoring_gives_a_folder_that_verifies(played, seed):
    rng, data = Random(seed), bytearray((played / FILE_NAME).read_bytes())
    for _ in range(1 + seed):
        at = rng.randrange(100, len(data) - 600)
        data[at : at + 600] = rng.randbytes(600)
    (played / FILE_NAME).write_bytes(data)
    mend(played)
    assert (differences(played), results(played)[0] >= 1) == ([], True)


@pytest.mark.parametrize("version", [2, 3])
def test_a_garbled_backup_is_not_chosen(played, version):
    garbled = played / "backups" / "feltwatch-2999-01-01-000000.sqlite3"
    with closing(sqlite3.connect(garbled)) as connection:
        connection.executescript(Path(__file__).with_name(f"version_{version}.sql").read_text(encoding="utf-8"))
    tamper(garbled, "UPDATE events SET body = '{' WHERE seq = 9")
    assert mend(played)[0].backup != garbled


def test_damage_to_the_log_after_a_crash_loses_nothing(tmp_path):
    night = Night(tmp_path / "live")
    for _ in range(5):
        night.do("award", seats=[1])
    crashed = shutil.copytree(tmp_path / "live", tmp_path / "crashed", ignore=shutil.ignore_patterns("*-shm", "*.lock"))
    with (crashed / f"{FILE_NAME}-wal").open("r+b") as log:
        log.seek(5000)
        log.write(b"sixteen bad byte")
    assert Night(crashed).points == {"Ann": "5"}


def test_a_database_that_is_behind_what_was_acknowledged_is_noticed(played):
    shutil.copy(list_backups(played)[0], played / FILE_NAME)
    assert "were acknowledged are missing" in differences(played)[0]
    with pytest.raises(InputError, match=r"last \d+ events are missing"):
        Venue(played)


@pytest.mark.skipif(os.name == "nt", reason="Windows does not let open files be moved")
@pytest.mark.parametrize(
    "take",
    [
        shutil.rmtree,
        lambda folder: folder.rename(f"{folder}-moved"),
        lambda folder: (folder / f"{FILE_NAME}-wal").unlink(),
    ],
)
@pytest.mark.parametrize("later_hands", [0, 2])
def test_a_folder_that_is_taken_away_in_mid_game_is_written_back(tmp_path, take, later_hands):
    night = Night(folder := tmp_path / "data")
    night.do("award", seats=[1])
    take(folder)
    for _ in range(later_hands):
        night.do("award", seats=[1])
        assert "moved or deleted" in night.state["troubles"]["folder"]
        assert query(folder, "SELECT count(*) FROM bookings") == [(len(night.booked),)]
    night.referee.venue.close()
    assert (Night(folder).points, differences(folder)) == ({"Ann": str(1 + later_hands)}, [])


@pytest.mark.skipif(os.name == "nt", reason="Windows does not let open files be moved")
def test_nothing_is_acknowledged_while_the_folder_cannot_be_written_back(tmp_path):
    night = Night(folder := tmp_path / "data")
    shutil.rmtree(folder)
    folder.write_text("in the way")
    with pytest.raises(InputError, match="nothing changed: the data folder has gone"):
        night.do("award", seats=[1])
    folder.unlink()
    night.do("award", seats=[2])
    assert night.points == {"Bob": "1"}


def test_restore_leaves_a_sound_database_alone_and_rolls_back_only_once_confirmed(played):
    before = results(played)
    assert ("is sound" in run_command("restore", "--data", played).stdout, results(played)) == (True, before)
    asked = run_command("restore", "--roll-back", "--data", played)
    assert (asked.returncode, results(played)) == (2, before)
    assert "later change: session 1: 2, 3, 4." in asked.stdout
    assert "of them 1 buy-ins" in asked.stdout
    assert run_command("restore", "--roll-back", "--yes", "--data", played).returncode == 0
    assert (results(played)[0], differences(played)) == (1, [])


def test_restore_never_revives_a_key(tmp_path):
    night = Night(tmp_path)
    keys = Keys(night.referee.venue.settings.keys)
    revoked = keys.key(Role.STREAM)
    phones = Phones(night.referee.venue)
    phones.answer(phones.request_of(lost := phones.ask("Ann", True, "")).id, confirm=True)
    back_up(tmp_path)
    keys.renew(Role.STREAM)
    phones.forget(phones.with_key(lost).id)
    night.referee.venue.close()
    mend(tmp_path, roll_back=True)
    venue = Venue(tmp_path)
    assert (Keys(venue.settings.keys).role_of(revoked, Role.STREAM), Phones(venue).with_key(lost)) == (None, None)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions")
def test_the_folder_is_its_owners_alone_even_if_it_was_not(played):
    def readable_by_others():
        return [path.name for path in (played, *played.rglob("*")) if path.stat().st_mode & 0o077]

    mend(played)
    assert readable_by_others() == []
    for path in (played, *played.rglob("*")):
        path.chmod(0o755 if path.is_dir() else 0o644)
    with closing(Venue(played)):
        back_up(played)
        assert readable_by_others() == []


def test_the_demos_points_never_become_real_and_it_never_touches_a_real_hand(tmp_path):
    with closing(Venue(tmp_path, simulated=True)) as venue:
        demo = Referee(venue)
        lay_the_table(demo, GAMES["omaha"])
        demo.act({"request": "1", "action": {"do": "award", "seats": [1]}})
    night = Night(tmp_path, names=("Ada", "Bob"))
    night.tap_in("board", "As")
    ledger, demos = night.referee.snapshots.ledger(), night.referee.snapshots.ledger(1)
    assert (night.points, night.referee.snapshots.season().careers, night.state["places"]) == ({}, [], [])
    assert (ledger.simulated, demos.simulated, demos.ledger[0].points) == (False, True, 1)
    night.referee.venue.close()
    with pytest.raises(InputError, match="real table's data"):
        Venue(tmp_path, simulated=True)
    assert Night(tmp_path).hand["boards"][0][0]["card"] == "As"


def test_older_backups_are_packed_and_one_can_still_be_restored(played):
    back_up(played)
    newest, older = list_backups(played)
    assert (newest.suffix, older.suffix, older.stat().st_size < newest.stat().st_size / 4) == (".sqlite3", ".gz", True)
    mend(played, older, roll_back=True)
    assert (results(played)[0], differences(played)) == (1, [])
    older.write_bytes(older.read_bytes()[:-40])
    with pytest.raises(InputError, match="damaged or not a backup"):
        mend(played, older)


def test_a_row_altered_while_serving_stops_the_next_start(played):
    venue = Venue(played)
    tamper(played / FILE_NAME, "UPDATE events SET body = '{' WHERE hand = 1 AND kind = 'acted/1'")
    venue.close()
    with pytest.raises(InputError, match=r"damaged.*feltwatch restore"):
        Venue(played)


def test_a_row_that_rots_with_no_write_is_never_used_or_backed_up(played):
    written = (played / FILE_NAME).stat()
    tamper(played / FILE_NAME, "UPDATE events SET body = replace(body, 'fold', 'call') WHERE hand = 1")
    os.utime(played / FILE_NAME, ns=(written.st_atime_ns, written.st_mtime_ns))
    with pytest.raises(InputError, match=r"checksum.*feltwatch restore"):
        Venue(played).hands.load(1)
    with pytest.raises(sqlite3.Error, match="damaged"):
        back_up(played)


def test_a_closed_sessions_stored_sums_follow_an_amendment(tmp_path):
    night = Night(tmp_path)
    night.do("award", seats=[1])
    night.do("close-session")
    for winner, name in ((2, "Ann"), (3, "Bob"), (1, "Cy")):
        night.referee.venue.close()
        night = Night(tmp_path)
        assert query(tmp_path, "SELECT session FROM session_sums") == [(1,)]
        assert [
            (career.name, career.hands_won) for career in night.referee.snapshots.season().careers if career.points
        ] == [(name, 1)]
        night.do("award", 1, seats=[winner])
