import sqlite3
from contextlib import closing
from pathlib import Path
from typing import get_args

import pytest

from engine.errors import InputError
from referee import codec
from referee.database import FILE_NAME
from referee.referee import Referee
from tests.support import HANDS, Night


def test_a_restart_resumes_the_hand(tmp_path):
    night = Night(tmp_path)
    night.do("award", seats=[3])
    night.showdown(hands={1: HANDS[1]})
    before = night.state
    night.referee.close()
    night = Night(tmp_path)
    assert night.state | {"revision": 0} == before | {"revision": 0}
    night.tap_in(2, HANDS[2])
    night.do("book")
    assert night.points == {"Bob": "1", "Cy": "1"}


def test_every_event_has_a_stored_kind():
    assert set(get_args(codec.Event)) == set(codec.KINDS.values())


def test_a_version_1_database_opens_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        database.executescript(Path(__file__).with_name("version_1.sql").read_text(encoding="utf-8"))
        events = database.execute("SELECT kind, body FROM events").fetchall()
    assert all(codec.decode(*event) is not None for event in events)
    night = Night(tmp_path)
    hands, first = night.referee.finished_hands(1), night.referee.ledger(1)["ledger"]
    assert [hand["status"] for hand in hands] == ["ruled", "no-showdown", "void"]
    assert night.referee.hand_snapshot(1)["hand"]["why"] == hands[0]["why"]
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


def test_a_second_referee_on_one_folder_is_refused(tmp_path):
    with closing(Referee(tmp_path)), pytest.raises(InputError, match="another Feltwatch"):
        Referee(tmp_path)


def test_a_damaged_database_is_left_alone(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(b"not a database" * 100)
    with pytest.raises(InputError, match="left as it is"):
        Referee(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == b"not a database" * 100


def test_a_newer_database_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(InputError, match="newer Feltwatch"):
        Referee(tmp_path)


def test_the_demo_stays_out_of_a_real_folder(night):
    assert not night.referee.claim_for_demo()
    assert Referee(None).claim_for_demo()
