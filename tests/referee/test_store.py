import hashlib
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import get_args

import pytest

from feltwatch_engine.event import KINDS
from feltwatch_engine.hand.authority import Author
from feltwatch_engine.hand.events import HandEvent
from feltwatch_referee.evidence.steps import Evidence, hand_steps, replay_view
from feltwatch_referee.storage.backups import back_up, list_backups
from feltwatch_referee.storage.folder import FILE_NAME
from feltwatch_referee.storage.schema import CHECKED, MIGRATIONS
from feltwatch_referee.storage.store import Search
from feltwatch_referee.venue.venue import Venue
from tests.support import HANDS, ChipNight, Night, as_sent, differences, night_report, query


def test_a_restart_resumes_the_hand(tmp_path):
    night = Night(tmp_path)
    night.do("award", seats=[3])
    night.showdown(hands={1: HANDS[1]})
    before = night.state
    night.referee.venue.close()
    night = Night(tmp_path)
    assert night.state | {"revision": 0} == before | {"revision": 0}
    night.tap_in(2, HANDS[2])
    night.do("book")
    assert night.points == {"Bob": "1", "Cy": "1"}


def stored_in_version(version, folder, more=""):
    with closing(sqlite3.connect(folder / FILE_NAME)) as database:
        database.executescript(Path(__file__).with_name(f"version_{version}.sql").read_text(encoding="utf-8") + more)


def test_the_newest_format_has_a_fixture_with_every_kind_and_all_its_evidence(tmp_path):
    stored_in_version(len(MIGRATIONS), tmp_path)
    assert {kind for (kind,) in query(tmp_path, "SELECT kind FROM events")} == set(KINDS)
    referee = Night(tmp_path).referee
    (flagged,) = as_sent(referee.snapshots.history(Search(None, flagged=True), every_session=True))["hands"]
    steps = hand_steps(referee.archive.evidence(flagged["id"]))
    assert (steps[-1].who, steps[-1].sentences) == ("Dealer, from 192.0.2.7", ["Flagged the hand for later"])
    pictures = [(kept.kind, referee.archive.picture(kept.id)[:2]) for step in steps for kept in step.pictures]
    assert pictures == [("frame", b"\xff\xd8"), ("card", b"\xff\xd8")]
    assert (referee.venue.settings.stream.get().delay, referee.camera.controls.focus) == (2.5, 40)
    for hand in range(1, 6):
        assert {bool(step.sentences) for step in hand_steps(referee.archive.evidence(hand))} == {True}


def test_an_older_format_is_backed_up_and_migrated_with_its_pictures(tmp_path):
    digest = hashlib.sha256(b"jpeg").hexdigest()
    stored_in_version(1, tmp_path, f"INSERT INTO pictures VALUES (1, 1, 31, NULL, 'Flop', '{digest}', x'6a706567')")
    referee = Night(tmp_path).referee
    assert (referee.archive.picture(1), referee.archive.evidence(1).pictures[0].caption, differences(tmp_path)) == (
        b"jpeg",
        "Flop",
        [],
    )
    found = [hand["id"] for hand in as_sent(referee.snapshots.history(Search(1, player=3, corrected=True)))["hands"]]
    assert found == [hand for hand in (3, 2, 1) if referee.archive.evidence(hand).corrected] == [3, 1]
    back_up(tmp_path)
    assert [query(backup, "PRAGMA user_version") for backup in list_backups(tmp_path)] == [[(len(MIGRATIONS),)], [(1,)]]


@pytest.mark.parametrize("version", range(1, len(MIGRATIONS) + 1))
def test_every_format_opens_whole(version, tmp_path):
    stored_in_version(version, tmp_path)
    assert (differences(tmp_path), query(tmp_path, "PRAGMA user_version")) == ([], [(version,)])
    night = Night(tmp_path)
    assert night_report(night.referee, 1).count("<h2>Hand") == 3
    hands, first = night.referee.archive.finished_hands(1), as_sent(night.referee.snapshots.ledger(1))["ledger"]
    assert [hand["status"] for hand in hands] == ["ruled", "no-showdown", "void"]
    assert as_sent(night.referee.snapshots.amending(1))["hand"]["why"] == hands[0]["why"]
    assert [(row["name"], row["points"], row["result"]) for row in first] == [
        ("Bob", "3/2", 500),
        ("Zoë", "1/2", -100),
        ("Ann", "0", -400),
    ]
    assert (night.booked[0]["payouts"], night.stacks) == ({"Seat 2": "30"}, {"Ann": 80, "Bob": 120, "Zoë": 90})
    assert ([card["card"] for card in night.hand["boards"][0]], night.hand["betting"]["pot"]) == (
        ["As", "Kd", "7h"],
        1200,
    )


@pytest.mark.parametrize("version", [1, 2])
def test_the_referees_own_events_are_told_apart_by_author_once_migrated(version, tmp_path):
    closing_again = """INSERT INTO events (session, hand, kind, body, author, wall_time, request)
                       VALUES (1, 3, 'hand-closed/1', '{}', 'dealer', 0, 'undo+');"""
    stored_in_version(version, tmp_path, f"INSERT INTO requests VALUES ('undo'); {closing_again}")
    Night(tmp_path).referee.venue.close()
    own = query(
        tmp_path, "SELECT kind, request IN requests FROM events WHERE author = 'referee' AND request != 'format-4'"
    )
    assert (own, differences(tmp_path)) == ([("chips-set/1", 1)] * 2 + [("hand-closed/1", 1)], [])


@pytest.mark.parametrize(("source", "simulated"), [("", 1), ("INSERT INTO settings VALUES ('source', 'null');", 0)])
def test_an_older_demo_folder_is_the_demos_unless_it_has_been_in_real_use(tmp_path, source, simulated):
    stored_in_version(2, tmp_path, f"DELETE FROM settings; INSERT INTO settings VALUES ('demo', 'true'); {source}")
    Venue(tmp_path).close()
    assert query(tmp_path, "SELECT simulated FROM sessions WHERE id <= 2") == [(simulated,)] * 2


def test_a_hand_that_format_2_took_as_mucked_stays_as_it_was_booked(tmp_path):
    night = ChipNight(folder=tmp_path)
    night.bet("c" + " c" * 11)
    night.showdown(hands={3: HANDS[3]})
    night.do("book")
    for seat in (1, 2):
        night.do("accept", 1, key=f"unshown:{seat}")
    night.referee.venue.close()
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
        connection.executescript(
            """DELETE FROM events WHERE kind = 'problem-accepted/1';
               UPDATE bookings SET seq = (SELECT max(seq) FROM events);
               ALTER TABLE events DROP COLUMN page; ALTER TABLE sessions DROP COLUMN simulated;
               UPDATE bookings SET record = json_set(record, '$.notes', json_array(
                   'Seat 1 did not show, and so mucked.', 'Seat 2 did not show, and so mucked.'));
               ALTER TABLE hands DROP COLUMN table_number; ALTER TABLE players DROP COLUMN unnamed;
               ALTER TABLE sessions DROP COLUMN day; ALTER TABLE sessions DROP COLUMN day_is_chosen;
               DROP TABLE summaries; DROP TABLE session_sums; PRAGMA user_version = 2;"""
            + "".join(f"ALTER TABLE {table} DROP COLUMN checksum;" for table in CHECKED[3].keys() - {"summaries"})
        )
    (tmp_path / "acknowledged").unlink()
    night = Night(tmp_path)
    assert (night.referee.snapshots.amending(1).hand.headline, night.stacks["Cy"]) == ("Cy wins", 104)
    assert differences(tmp_path) == []


def test_the_tables_colours_survive_their_change_of_name(tmp_path):
    stored_in_version(2, tmp_path)
    assert Night(tmp_path).referee.table.settings.table_colours.get()[:3] == [70, 110, 30]


@pytest.mark.parametrize("request_id", ["a+table", "a+"])
def test_a_requests_id_means_nothing(night, request_id):
    night.referee.act({"request": request_id, "action": {"do": "add-card", "place": "board:1", "card": "As"}})
    night.do("undo")
    assert night.hand["boards"] == [[]]


def test_undo_passes_over_the_stacks_that_followed_a_buy_in():
    night = ChipNight()
    night.tap_in("board", "As")
    night.do("buy-in", players=[1], amount="50", paid=True)
    night.do("undo")
    assert (night.hand["boards"], night.hand["stacks"]["1"], night.hand["id"]) == ([[]], 15000, None)


@pytest.mark.parametrize("device", [None, "192.0.2.7"])
@pytest.mark.parametrize("author", get_args(Author))
def test_every_kind_of_event_can_be_told_whoever_sent_it(tmp_path, author, device):
    stored_in_version(len(MIGRATIONS), tmp_path)
    store, told = Night(tmp_path).referee.venue.store, set()
    for (hand,) in query(tmp_path, "SELECT id FROM hands"):
        evidence = Evidence(store.hand(hand), store.log(hand, store.entries(hand)), [], False, False, False, [])
        for n, logged in enumerate(evidence.log):
            sent = replace(logged, entry=replace(logged.entry, author=author, request="alone"), device=device)
            view = replay_view(replace(evidence, log=[*evidence.log[:n], sent, *evidence.log[n + 1 :]]))
            assert {bool(step.who and step.sentences) for step in view.steps} == {True}
            told.add(type(logged.entry.event))
    assert told == {event for event in KINDS.values() if issubclass(event, HandEvent)}
