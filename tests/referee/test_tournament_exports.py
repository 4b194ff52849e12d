import json
import tomllib

import pytest
from pokerkit import HandHistory

from feltwatch_referee.evidence.report import session_report
from feltwatch_referee.exchange.hand_json import hand_json
from feltwatch_referee.exchange.ohh_export import hand_ohh, session_ohh
from feltwatch_referee.exchange.phh_export import hand_phh, session_phhs
from tests.commands import run_command
from tests.tournaments import BREAK, START, TournamentNight, level


@pytest.fixture(scope="module")
def night():
    """At 100/200 with an ante of 200, a big blind with 300 is called twice and wins. Then the others play on."""
    levels = [level(25, 50), BREAK, level(100, 200, 200)]
    night = TournamentNight(3, levels=levels, entered="actions", fee="2.50", bounty="5", progressive=True, rebuy={})
    night.do("run-clock", running=True)
    night.wait(31)
    seats = {seat["seat"]: seat["player"] for seat in night.tournament["seats"]}
    button, small, big = sorted(seats)
    night.do("button", seat=button)
    night.do("count-tournament-stack", player=seats[big], chips="300")
    night.bet("c c")
    for cards in ("2h 7c 9d", "Js", "3c"):
        night.tap_in("board", cards)
        night.bet("c c")
    for seat, cards in {button: "Kd Qd", small: "5h 4s", big: "As Ah"}.items():
        night.tap_in(seat, cards)
    night.do("book")
    night.bet("f f")
    return night


def test_ohh_has_the_tournaments_money_apart_from_its_chips(night):
    hand = json.loads(hand_ohh(*night.referee.archive.stored_hand(1)))["ohh"]
    assert (hand["tournament"], hand["currency"], hand["_level"], hand["ante_amount"]) == (True, "XPM", 2, 200)
    assert hand["tournament_info"] == {
        "tournament_number": "1800000000",
        "name": "Friday",
        "start_date_utc": "2027-01-15T08:00:00Z",
        "currency": "USD",
        "buyin_amount": 20,
        "fee_amount": 2.5,
        "bounty_fee_amount": 5,
        "initial_stack": 5000,
        "type": "STT",
        "flags": ["Progressive-Bounty", "Rebuy"],
        "speed": {"type": "Normal", "round_time": 1200},
    }


def test_ohh_tells_a_turbo_at_two_tables():
    night = TournamentNight(4, seats=2, levels=[level(25, 50, minutes=8)], entered="actions", bounty="1", re_entry={})
    night.do("button", seat=1)
    night.bet("f")
    info = json.loads(hand_ohh(*night.referee.archive.stored_hand(1)))["ohh"]["tournament_info"]
    assert (info["type"], info["flags"], info["speed"]["type"]) == ("MTT", ["Bounty", "Re-Entry"], "Turbo")


def test_pokerkit_reads_the_event_and_pays_a_short_big_blind_as_we_do(night):
    text = hand_phh(*night.referee.archive.stored_hand(1))
    history = HandHistory.loads(text)
    assert (history.event, history.level, history.table, history.currency) == ("Friday", 2, 1, None)
    assert list(history)[-1].stacks == tomllib.loads(text)["finishing_stacks"] == [4800, 700, 4800]


@pytest.mark.parametrize(("name", "export"), [("hands.ohh", session_ohh), ("hands.phhs", session_phhs)])
def test_audit_reads_them_back_and_agrees(night, tmp_path, name, export):
    (tmp_path / name).write_text(export(night.referee.archive.stored_hands(1)), encoding="utf-8")
    audit = run_command("audit", tmp_path / name, "--json")
    hands = list(map(json.loads, audit.stdout.splitlines()))
    assert (audit.returncode, [hand["agrees"] for hand in hands]) == (0, [True, True])
    assert hands[0]["finishing_stacks"] == [4800, 700, 4800]


def test_json_has_the_tournament_and_its_level(night):
    hand = hand_json(*night.referee.archive.stored_hand(1))
    assert (hand["tournament_level"], hand["currency"], hand["betting"]["blind_before_ante"]) == (2, None, True)
    assert hand["tournament"] == {
        "name": "Friday",
        "started": START,
        "currency": "USD",
        "entry": "20",
        "fee": "2.50",
        "bounty": "5",
        "starting_stack": "5000",
        "small_blind": "100",
        "big_blind": "200",
        "ante": "200",
        "big_blind_ante": True,
    }


def test_a_report_does_not_call_chips_money(night):
    report = session_report(night.referee.archive, night.referee.snapshots.ledger(1))
    hands = report[report.index('id="hand-1"') :]
    assert "level 2: blinds of 100 and 200. Amounts are tournament chips." in hands
    assert "<em>700</em>" in hands
    assert "$" not in hands


def test_a_report_lists_the_places_and_prizes():
    night = TournamentNight(3, name="<i>Cup")
    night.knock_out("Bob", "Cy", stacks=[500, 500])
    report = session_report(night.referee.archive, night.referee.snapshots.ledger(1))
    assert "<bdi>Ann</bdi></td><td>1</td><td>$60</td>" in report
    assert "<bdi>Cy</bdi></td><td>2 (tied)</td><td></td>" in report
    assert "&lt;i&gt;Cup" in report
    assert "Points" not in report
