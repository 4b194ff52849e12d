"""What formats 1 to 3 stored in ways that the engine no longer knows, and that format 4 converts."""

import json
import sqlite3
from contextlib import closing
from datetime import datetime

import pytest

from feltwatch_engine.errors import InputError
from feltwatch_referee.evidence.steps import hand_steps
from feltwatch_referee.storage.folder import FILE_NAME
from feltwatch_referee.storage.integrity import connect, keep_checksums, migrate
from feltwatch_referee.storage.store import Search
from feltwatch_referee.venue.pairings import Pairing
from feltwatch_referee.venue.venue import Venue
from feltwatch_vision.capture.sources import SourceChoice
from tests.referee.test_store import stored_in_version
from tests.support import HANDS, Night, as_sent, differences, mend, query

SEATS = [
    {"number": n, "label": f"Seat {n}", "player": n, "name": name, "dealt_in": True}
    for n, name in enumerate(("Ann", "Bob"), 1)
]


class OldFolder:
    """Writes a session of Ann and Bob in format 2, row by row."""

    def __init__(self, folder, depth="points"):
        self.folder, self.db, self.stakes = folder, connect(folder / FILE_NAME), {"depth": depth}
        migrate(self.db, 2)
        self.db.execute("INSERT INTO players VALUES (1, 'Ann'), (2, 'Bob')")
        self.db.execute("INSERT INTO sessions VALUES (1, 1, NULL)")
        self.add(None, "stakes-chosen", stakes=self.stakes)
        for player in (1, 2):
            self.add(None, "player-seated", player=player, seat=player)

    def add(self, hand, event, /, author="dealer", **body):
        columns = "session, hand, kind, body, author, wall_time, request"
        values = (hand, f"{event}/1", json.dumps(body), author)
        return self.db.execute(f"INSERT INTO events ({columns}) VALUES (1, ?, ?, ?, ?, 1, random())", values).lastrowid

    def begin(self, hand):
        self.db.execute("INSERT INTO hands (id, session, number, opened) VALUES (?, 1, ?, 1)", (hand, hand))
        self.add(hand, "hand-opened", game="omaha", seats=SEATS, button=2, rules={}, stakes=self.stakes)

    def showdown(self):
        self.begin(1)
        places = {"board:1": "Ks 9s 7d 4s 2c", "seat:1": HANDS[1], "seat:2": HANDS[2]}
        for slot, (place, card) in enumerate(((p, card) for p, cards in places.items() for card in cards.split()), 1):
            self.add(1, "card-placed", "camera", slot=slot, place=place, card=card)

    def book(self, hand, chips):
        seq = self.add(hand, "hand-closed")
        record = {key: [] for key in ("board", "high", "low", "problems", "notes")} | {"shown": {}, "points": {}}
        record |= {"status": "no-showdown", "game": "omaha", "why": "", "players": {}}
        booking = self.db.execute(
            "INSERT INTO bookings VALUES (NULL, ?, ?, 'no-showdown', ?)", (hand, seq, json.dumps(record))
        )
        self.db.execute("UPDATE hands SET booking = ? WHERE id = ?", (booking.lastrowid, hand))
        for player, amount in enumerate((chips, -chips), 1):
            self.db.execute(
                "INSERT INTO ledger SELECT booking, ?, 'chips', ? FROM hands WHERE id = ?", (player, amount, hand)
            )

    def opened(self):
        self.db.commit()
        self.db.close()
        return Night(self.folder)


@pytest.mark.parametrize(
    ("question", "asked", "headlines"),
    [
        ({"topic": "extra-board", "cards": ["Kc"]}, "Is Kc a second board?", ["Bob wins", "Ann and Bob split"]),
        ({"topic": "whose-hand", "cards": HANDS[2].split(), "seat": 2}, "Who won this hand?", ["Bob wins", ""]),
        ({"topic": "shown-fold", "cards": HANDS[2].split(), "seat": 2}, "Who won this hand?", ["Bob wins", ""]),
    ],
)
def test_an_open_question_is_still_asked_and_can_be_answered_either_way(tmp_path, question, asked, headlines):
    old = OldFolder(tmp_path)
    old.showdown()
    old.add(1, "question-raised", "camera", **{"seat": None} | question)
    night = old.opened()
    assert (night.problems, [answer["result"] for answer in night.hand["answers"]]) == ([asked], headlines)
    night.do("explain", choice=0)
    night.do("book")
    assert (night.points, differences(tmp_path)) == ({"Bob": "1"}, [])


def test_an_answered_question_is_not_asked_again_and_its_cards_stay_out_of_reports(tmp_path):
    old = OldFolder(tmp_path)
    old.showdown()
    seq = old.add(1, "question-raised", "camera", topic="extra-board", cards=["Th"], seat=None)
    old.db.execute("INSERT INTO pictures VALUES (1, 1, ?, 'frame', NULL, 'x', NULL, 1, 1, 0, '', 1)", (seq,))
    old.add(1, "problem-accepted", key="extra-board:Th")
    night = old.opened()
    assert (night.hand["headline"], query(tmp_path, "SELECT kind FROM pictures")) == ("Bob wins", [("exposed",)])


@pytest.mark.parametrize(
    ("kind", "rebuy", "stack", "tab"),
    [("count", 0, 6000, -10000), ("cash-out", 0, None, -4000), ("cash-out", 2000, 0, -4000)],
)
def test_a_hand_amended_after_a_count_still_changes_that_players_money(tmp_path, kind, rebuy, stack, tab):
    old = OldFolder(tmp_path, "actions")
    for player in (1, 2):
        old.add(None, "money-entered", kind="buy-in", player=player, amount=10000, time=1)
    old.begin(1)
    old.book(1, 1000)
    old.add(None, "money-entered", kind=kind, player=1, amount=8000, time=2, won=1000, unsettled=[])
    old.book(1, -1000)
    if rebuy:
        old.add(None, "money-entered", kind="buy-in", player=1, amount=rebuy, time=3)
    night = old.opened()
    ann = next(row for row in night.state["ledger"] if row["name"] == "Ann")
    assert (ann["stack"], night.referee.venue.books.ledger().tabs[1], ann["result"]) == (stack, tab, -4000)


def test_a_drawn_layout_and_a_film_that_was_half_played_are_kept(tmp_path):
    (film := tmp_path / "night.mp4").write_bytes(b"a film")
    source = json.dumps({"choice": {"kind": "file", "address": str(film)}, "since": 0})
    stored_in_version(2, tmp_path, f"REPLACE INTO settings VALUES ('source', '{source}')")
    table = Night(tmp_path).referee.table
    assert table.seating.labels == ("Seat 1", "Seat 2", "Seat 3")
    position = table.settings.remembered_source()[1]
    table.settings.remember_source(SourceChoice("file", str(film)), in_set_up=False, mid_hand=True)
    assert table.settings.remembered_source()[1] == position > 0


def in_format_3(folder, statements):
    stored_in_version(3, folder)
    with closing(connect(folder / FILE_NAME)) as db:
        keep_checksums(db, 3)
        db.executescript(statements)


def test_seats_that_were_named_leave_no_trace_and_a_phones_bets_are_still_its_own(tmp_path):
    event = """INSERT INTO events (session, kind, body, author, wall_time, request)
               VALUES (2, '{}/1', '{}', 'dealer', 1, 'r');"""
    in_format_3(
        tmp_path,
        "INSERT INTO players (id, name) VALUES (20, 'Seat 3'), (21, 'Gus'), (22, 'Seat 5, guest 1'), (23, 'Seat 5');"
        + event.format("player-merged", '{"player": 20, "into": 1}')
        + event.format("player-renamed", '{"player": 21, "was": "Seat 4", "name": "Gus"}')
        + event.format("player-renamed", '{"player": 22, "was": "Seat 5", "name": "Seat 5, guest 1"}')
        + "UPDATE events SET device = 'seat phone' WHERE hand = 5;",
    )
    night = Night(tmp_path)
    people = night.referee.venue.books.people
    assert [people.name(player) for player in range(20, 24)] == ["Ann", "Gus", "Seat 5, guest 1", "Seat 5"]
    assert [people.is_unnamed(player) for player in range(20, 24)] == [False, False, True, True]
    pages = [night.referee.snapshots.season(), night.referee.snapshots.history(Search(None), every_session=True)]
    assert "Seat" not in str([as_sent(pages[0])["changes"], [person.formerly for person in pages[1].players]])
    assert query(tmp_path, "SELECT DISTINCT author, device FROM events WHERE hand = 5 AND kind = 'acted/1'") == [
        ("phone", None)
    ]
    steps = hand_steps(night.referee.archive.evidence(5))
    assert (any(step.who.endswith("'s phone") for step in steps), differences(tmp_path)) == (True, [])


def test_a_row_that_was_altered_in_format_3_is_not_given_a_new_checksum(tmp_path):
    stored_in_version(3, tmp_path, "UPDATE players SET name = 'Anm' WHERE id = 1")
    assert differences(tmp_path) == ["row 1 of players does not match its checksum"]
    with pytest.raises(InputError, match="damaged"):
        Venue(tmp_path)


def test_a_backup_from_before_the_migration_mends_a_database_that_was_played_on(tmp_path):
    stored_in_version(3, tmp_path)
    (tmp_path / "backups").mkdir()
    with closing(connect(tmp_path / FILE_NAME)) as db:
        with closing(sqlite3.connect(older := tmp_path / "backups/feltwatch-2027-01-01-000000.sqlite3")) as copy:
            db.backup(copy)
        keep_checksums(db, 3)
        with db:
            db.execute(
                """INSERT INTO events (session, kind, body, author, wall_time, request)
                   VALUES (2, 'rounding-chosen/1', '{"unit": 700}', 'dealer', 5, 'r')"""
            )
    Venue(tmp_path).close()
    mend(tmp_path, older)
    assert (Night(tmp_path).ledger()["settlement"]["rounding"], differences(tmp_path)) == (700, [])


def money_in_format_3(folder, *events):
    """Adds these to the open session, in which Ann's cash buy-in was corrected to $90."""
    statement = """INSERT INTO events (session, kind, body, author, wall_time, request)
                   VALUES (2, '{}/1', '{}', 'dealer', 1, 'r{}');"""
    in_format_3(folder, "".join(statement.format(kind, json.dumps(body), n) for n, (kind, body) in enumerate(events)))
    return Night(folder)


@pytest.mark.parametrize(
    ("change", "cash"), [({}, 7000), ({"paid": False}, 0), ({"struck": True}, 0)], ids=["paid", "unpaid", "struck"]
)
def test_cash_that_followed_a_correction_is_kept_as_it_was_left(tmp_path, change, cash):
    night = money_in_format_3(
        tmp_path, ("money-changed", {"entry": 1, "amount": 7000, "paid": True, "struck": False} | change)
    )
    assert [entry["cash"] for entry in night.ledger()["entries"][:3]] == [9000, cash, 10000]
    assert differences(tmp_path) == []


def test_an_amendments_debt_is_kept(tmp_path):
    stayed = {"hand": 4, "pushed": {"1": 0, "2": 0}, "owed": {"1": 600, "2": -600}}
    (notice,) = money_in_format_3(tmp_path, ("chips-stayed", stayed)).ledger()["amended"]
    assert (notice["how"], [(t["payer"], t["payee"], t["amount"]) for t in notice["transfers"]]) == (
        "on the tab",
        [(2, 1, 600)],
    )


def test_stored_nights_are_dated_by_their_first_buy_in_or_hand(tmp_path):
    first_hand, first_buy_in = (datetime(2026, *when).timestamp() for when in ((3, 6, 23, 55), (3, 13, 19, 0)))
    in_format_3(
        tmp_path,
        f"""UPDATE hands SET opened = {first_hand} + 600 * (id - 1) + 8 * 86400 * (session - 1);
            UPDATE events SET body = json_set(body, '$.time', {first_buy_in}) WHERE kind = 'money-entered/1';""",
    )
    assert [session["day"] for session in Night(tmp_path).ledger()["sessions"]] == ["2026-03-13", "2026-03-06"]


def test_the_dealers_key_that_crossed_the_network_unencrypted_is_dropped_and_the_others_are_kept(tmp_path):
    pairings = {"table": {"key": "4" * 32, "sender": "a"}, "player:2:1": {"key": "5" * 32, "sender": "b"}}
    in_format_3(tmp_path, f"REPLACE INTO settings (name, value) VALUES ('pairings', '{json.dumps(pairings)}')")
    with closing(Venue(tmp_path)) as venue:
        assert venue.settings.keys.get() == {"viewer": "1" * 32, "stream": "2" * 32, "code": "BCDF"}
        assert venue.pairings.all == {"table": Pairing("4" * 32, "a")}
    assert differences(tmp_path) == []


def test_a_player_who_was_named_as_the_bank_is_can_be_told_from_it(tmp_path):
    in_format_3(tmp_path, "UPDATE players SET name = 'The Bank' WHERE id = 2")
    assert (Night(tmp_path).referee.venue.books.people.name(2), differences(tmp_path)) == ("The Bank (player)", [])


def test_the_banker_who_was_carried_into_the_open_session_keeps_the_bank_only_if_she_plays(tmp_path):
    in_format_3(
        tmp_path,
        """UPDATE sessions SET closed = 5 WHERE id = 2; INSERT INTO sessions (id, started) VALUES (3, 5);
           INSERT INTO events (session, kind, body, author, wall_time, request)
           VALUES (3, 'banker-chosen/1', '{"player": 1}', 'referee', 5, 'closing');""",
    )
    night = Night(tmp_path)
    assert (night.ledger()["banker"], night.ledger(2)["banker"]) == (0, 1)
    night.do("buy-in", players=[1], amount="5", paid=True)
    assert night.ledger()["banker"] == 1


def test_a_night_of_split_pots_becomes_one_of_buy_ins_and_keeps_its_pots(tmp_path):
    old = OldFolder(tmp_path, "pots")
    old.showdown()
    old.add(1, "pots-entered", chip=100, piles=[{"amount": 4000, "seats": [1, 2]}], paid={}, dead=0)
    old.book(1, 0)
    old.db.execute("UPDATE bookings SET record = json_set(record, '$.depth', 'pots')")
    night = old.opened()
    assert (night.state["stakes"]["played_for"], night.state["stakes"]["entered"]) == ("cash", "nothing")
    assert night.state["last_hand"]["entered"]["piles"][0]["amount"] == 4000
    assert night.booked[0]["depth"] == "buy-ins"
