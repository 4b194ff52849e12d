import base64
import re
import shutil
import sqlite3
from contextlib import closing
from html.parser import HTMLParser

import cv2
import numpy as np
import pytest

from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.replay import replay_hand
from feltwatch_engine.hand.ruling import rule
from feltwatch_engine.hand.values import BOARDS, HouseRules, Seat
from feltwatch_referee.evidence.pruning import prune
from feltwatch_referee.evidence.report import hand_report
from feltwatch_referee.evidence.steps import hand_steps
from feltwatch_referee.storage import database
from feltwatch_referee.storage.backups import back_up
from feltwatch_referee.storage.folder import FILE_NAME
from feltwatch_referee.storage.store import Search, Store
from feltwatch_referee.storage.verify import verify
from feltwatch_vision.detection.joining import join_cards
from tests.support import (
    BOARD,
    HANDS,
    ChipNight,
    FilmedNight,
    Night,
    as_sent,
    differences,
    mend,
    night_report,
    query,
    reader,
)

HOSTILE = "<script>x</script>"


@pytest.fixture(scope="module")
def filmed(tmp_path_factory):
    """Hand 1 is filmed, with a muck and a correction from a phone. Hand 2 is awarded."""
    night = FilmedNight(folder=tmp_path_factory.mktemp("night"), pace=0.8)
    for player, name in enumerate(["Ann", "Bob", HOSTILE], 1):
        night.do("rename", player=player, name=name)
    night.deal()
    night.dealer.wait(7)  # until then, cards that go may only have been picked up
    night.board("Ks 9s 7d")
    night.dealer.wait(1)
    night.dealer.throw_in(3)
    night.dealer.wait(4)
    night.board("4s")
    night.board("2c")
    night.table(1, 2)
    night.watch(0.5)
    correction = {"do": "name-card", "slot": night.slot("As"), "card": "Td"}
    night.referee.act({"request": "phone", "action": correction}, device="192.0.2.7")
    night.do("undo")
    night.sweep()
    night.do("award", seats=[3])
    night.referee.venue.close()
    return night.referee.venue.folder


@pytest.fixture
def folder(filmed, tmp_path):
    return shutil.copytree(filmed, tmp_path / "data")


def test_the_showdown_has_a_large_picture_however_long_the_hand():
    night = FilmedNight(pace=0.8)
    night.deal()
    night.run_out()
    night.watch()
    for _ in range(60):
        night.referee._keeper._keep_frame(1, "frame", "")
    night.table(1, 2, 3)
    night.watch()
    frames = [picture for picture in night.referee.archive.evidence(1).pictures if picture.slot is None]
    last = cv2.imdecode(np.frombuffer(night.referee.archive.picture(frames[-1].id), np.uint8), cv2.IMREAD_COLOR)
    assert ([picture.kind for picture in frames].count("showdown"), frames[-1].caption) == (1, "The showdown")
    assert sum(card.sure for card in join_cards(reader().read(last))) == 17
    assert list(verify(night.referee.venue.store)) == []


def test_a_report_names_and_pictures_no_flashed_or_folded_card_unless_it_is_asked_to():
    night = FilmedNight(seats=4, pace=0.8)
    night.deal(HANDS | {4: "Td Th 8d 8h"})
    night.board("Ks 9s 7d")
    night.dealer.table(3, count=2)
    night.dealer.wait(1.5)
    night.board("4s")
    night.dealer.throw_in(3)
    night.dealer.wait(2)
    night.board("2c")
    night.table(1, 2)
    night.watch()
    night.tap_in(4, "Td Th 8d 8h")
    night.do("mark", seat=4, mark="folded")
    night.do("book")
    private, archive = ["6h", "Jc", "Td", "8h"], night.referee.archive
    sent, whole = Page(hand_report(archive, 1)), Page(hand_report(archive, 1, all_cards=True))
    assert [
        [card for card in private if card in page.text] for page in (sent, Page(night_report(night.referee)), whole)
    ] == [[], [], private[2:]]
    pictures = [
        cv2.imdecode(np.frombuffer(base64.b64decode(link.partition(",")[2]), np.uint8), 1) for link in sent.links
    ]
    pictured = {str(card.card) for picture in pictures for card in join_cards(reader().read(picture)) if card.sure}
    assert pictured == set(f"{BOARD} {HANDS[1]} {HANDS[2]}".split())


def test_a_hand_replays_with_who_did_what_and_what_the_camera_saw(folder):
    steps = hand_steps(Night(folder).referee.archive.evidence(1))
    told = [(step.who, *step.sentences) for step in steps]
    said = [sentence for step in steps for sentence in step.sentences if "Read" in sentence or "fold" in sentence]
    assert (told[0][:2], said[:3]) == (
        ("Camera", "Began a hand of Omaha"),
        ["Read Ks 9s 7d on the board", f"Saw {HOSTILE} fold", "Read 4s on the board"],
    )
    (undone,) = (step for step in steps if step.undone)
    assert told[-3:] == [
        ("Dealer, from 192.0.2.7", "Corrected As for Bob to Td"),
        ("Dealer", f"Undid step {undone.number}"),
        ("Camera", "Saw the cards cleared away, and finished the hand"),
    ]
    assert [step.time for step in steps] == sorted(step.time for step in steps)
    assert all(any(kept.slot is None for kept in step.pictures) for step in steps)
    crops = [kept for step in steps for kept in step.pictures if kept.kind == "card"]
    assert sorted(kept.caption for kept in crops) == sorted(f"{BOARD} {HANDS[1]} {HANDS[2]}".split())
    assert all(0.9 < kept.confidence <= 1 and kept.size for kept in crops)


def test_a_hand_that_lies_face_up_does_not_flicker_as_the_next_is_turned_over(folder):
    events = [entry.event for entry in Night(folder).referee.venue.store.entries(1)]
    assert [type(event) for event in events if isinstance(event, ev.CardPlaced | ev.CardRemoved)] == [
        ev.CardPlaced
    ] * 13


def test_evidence_stays_under_two_megabytes_however_noisy_and_long_the_hand():
    night = FilmedNight()
    night.board("Ks 9s 7d")
    night.watch()
    keeper, stored = night.referee._keeper, night.referee.table.live
    view, picture = keeper._latest
    noise = cv2.resize(np.random.default_rng(0).integers(0, 255, (270, 480, 3), np.uint8), picture.shape[1::-1])
    keeper.see((view, noise))
    for _ in range(40):
        keeper._keep_frame(1, "frame", "")
        keeper.camera_changed(
            stored.hand, stored, dict(enumerate(view.cards)), night.referee.intake._recorder.sighting_tracker.log
        )
    pictures = night.referee.archive.evidence(1).pictures
    assert 1_000_000 < sum(len(night.referee.archive.picture(kept.id) or b"") for kept in pictures) < 2_000_000
    assert sum(kept.confidence is not None for kept in pictures) == 3 * 41


def test_history_is_searched_by_player_game_flag_and_correction(night):
    night.showdown()
    night.do("book")
    night.do("sit-out", player=3, out=True)
    night.do("game", game="holdem")
    for _ in range(2):
        night.do("award", seats=[1])
    night.do("flag-hand", hand=2)
    night.do("award", hand=3, seats=[2])

    def found(**wanted):
        return [hand["number"] for hand in as_sent(night.referee.snapshots.history(Search(None, **wanted)))["hands"]]

    assert [found(), found(player=3), found(game="holdem"), found(skip=1)] == [[3, 2, 1], [1], [3, 2], [2, 1]]
    assert [found(flagged=True), found(corrected=True), found(game="omaha", flagged=True)] == [[2], [3], []]
    night.do("close-session")
    assert (found(), len(as_sent(night.referee.snapshots.history(Search(None), every_session=True))["hands"])) == (
        [],
        3,
    )


def test_a_flag_books_nothing_and_is_not_what_undo_takes_back(tmp_path):
    night = Night(tmp_path)
    night.tap_in("board", "As")
    night.do("award", seats=[1])
    night.do("flag-hand", hand=1)
    assert query(tmp_path, "SELECT count(*) FROM bookings") == [(1,)]
    night.do("undo", hand=1)
    assert (night.points, night.hand["flagged"]) == ({}, True)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        """A drawn card is read as its code."""
        drawn = re.fullmatch("(10|.)([♣♦♥♠])\ufe0e", data)
        self.text += drawn[1].replace("10", "T") + "cdhs"["♣♦♥♠".index(drawn[2])] if drawn else data


def test_a_report_is_one_file_in_which_names_stay_text(folder):
    referee = Night(folder).referee
    hand, session = Page(hand_report(referee.archive, 1, all_cards=True)), Page(night_report(referee))
    assert len(hand.links) == len(referee.archive.evidence(1).pictures)
    for page in (hand, session):
        assert "script" not in page.tags
        assert page.links
        assert all(link.startswith("data:image/jpeg;base64,/9j/") for link in page.links)
        assert "Corrected As for Bob to Td" in page.text
    assert f"Hand 2: {HOSTILE} wins" in session.text


def test_a_chip_hand_is_told_bet_by_bet():
    night = ChipNight()
    night.bet("7 f c 10 f")
    text = re.sub(r"\s+", " ", Page(night_report(night.referee)).text)
    assert [
        part for part in ("Cy raises to $7", "Ann folds", "Bob bets $10", "Bob takes $15") if part not in text
    ] == []


@pytest.mark.parametrize(
    ("tampering", "difference"),
    [
        (
            "UPDATE picture_data SET jpeg = x'00' WHERE picture = (SELECT id FROM pictures WHERE caption = 'Flop')",
            "(Flop) does not match its checksum",
        ),
        (
            "DELETE FROM picture_data WHERE picture = (SELECT id FROM pictures WHERE caption = 'Flop')",
            "(Flop) is missing",
        ),
        ("DELETE FROM pictures WHERE id = 2", "pictures: 1 missing between numbers 1 and 3"),
        ("UPDATE ledger SET amount = '2' WHERE unit = 'points'", "has 2 points for Bob, and the booking calls for 1"),
        ("DELETE FROM ledger WHERE player = 1", "has 0 points-net for Ann, and the booking calls for -1"),
        ("UPDATE events SET body = replace(body, '\"As\"', '\"Ad\"')", 'high is booked as ["Seat 2"], and its events'),
        ("UPDATE bookings SET record = json_set(record, '$.low', json('[\"Seat 1\"]'))", "low is booked as"),
        ("UPDATE hands SET booking = NULL", "its events end it, but it is not booked"),
        ("UPDATE hands SET booking = 1", "its events end it, but it is not booked"),
        ("DELETE FROM events WHERE kind = 'hand-closed/1'", "booked, but its events never end it"),
        ("DELETE FROM events WHERE kind = 'card-named/1'", "events: 1 missing between"),
        ("DELETE FROM events WHERE kind = 'hand-opened/1'", "opening is missing"),
        ("UPDATE events SET body = '{' WHERE kind = 'player-seated/1'", "cannot be replayed"),
        ("UPDATE ledger SET amount = 'lots'", "a booked amount, 'lots', is damaged"),
        ("UPDATE ledger SET amount = x'31ff'", "decode"),
        ("UPDATE bookings SET record = json_set(record, '$.points', 3)", "a booked result is damaged (points: "),
        ("UPDATE bookings SET record = replace(record, 'Seat 2', 'Seat 9')", "'Seat 9', which is no seat"),
    ],
)
def test_verify_names_each_difference(folder, tampering, difference):
    assert differences(folder) == []
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection, connection:
        connection.execute(tampering)
    assert [text for text in differences(folder) if difference in text]
    assert not [text for text in differences(folder) if "the check itself failed" in text]


def test_verify_reports_its_own_failure_as_a_bug_and_goes_on(folder, monkeypatch):
    monkeypatch.setattr("feltwatch_referee.storage.verify.rule", lambda hand: len(hand))
    with database.reading(folder) as connection:
        found = list(verify(Store(connection)))
    assert [(difference.kind, difference.hand) for difference in found] == [("bug", 1), ("bug", 2)]
    assert "TypeError" in found[0].text


def test_a_refused_event_stops_the_ruling_unless_an_undo_explains_it():
    seats = tuple(Seat(n, f"Seat {n}", n, f"Player {n}", True) for n in (1, 2))
    events = {
        "open": ev.HandOpened("omaha", seats, 1, HouseRules()),
        "place": ev.CardPlaced(1, BOARDS[0], "As"),
        "name": ev.CardNamed(1, "Ks"),
        "undo": ev.Undone("place"),
    }

    def problems(*requests):
        hand = replay_hand([ev.Entry(events[request], "dealer", request) for request in requests])
        return [problem.kind for problem in rule(hand).problems]

    assert problems("open", "place", "name", "undo") == []
    assert problems("open", "name") == problems("open", "place", "undo", "name") == ["bug"]


def test_pruning_frees_the_disk_spares_flagged_hands_and_keeps_every_result(folder):
    night = Night(folder)
    booked, size = night.booked, (folder / FILE_NAME).stat().st_size
    night.do("flag-hand", hand=1)
    night.referee.venue.close()
    prune(folder, 0)
    night = Night(folder)
    assert {bool(kept.pruned) for kept in night.referee.archive.evidence(1).pictures} == {False}
    night.do("flag-hand", hand=1, on=False)
    night.referee.venue.close()
    assert prune(folder, 1) == (0, 0)
    assert prune(folder, 0)[0] > 15
    night = Night(folder)
    assert (night.booked, differences(folder), Page(hand_report(night.referee.archive, 1)).links) == (booked, [], [])
    assert (folder / FILE_NAME).stat().st_size < size / 3
    assert "As 9" in Page(hand_report(night.referee.archive, 1)).text


def test_restoring_saves_the_pictures_that_still_match(folder):
    ((count,),) = query(folder, "SELECT count(*) FROM pictures")
    back_up(folder)
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection, connection:
        connection.execute(
            "UPDATE picture_data SET jpeg = x'00' WHERE picture = (SELECT id FROM pictures WHERE caption = 'Flop')"
        )
    mend(folder)
    assert (query(folder, "SELECT count(*) FROM picture_data"), differences(folder)) == ([(count - 1,)], [])
