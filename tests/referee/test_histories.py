import json
import tomllib
from decimal import Decimal

import pytest
from pokerkit import HandHistory

from feltwatch_engine.cards import DECK
from feltwatch_engine.errors import InputError
from feltwatch_engine.hand import events as ev
from feltwatch_referee.audit.history import audit_history
from feltwatch_referee.evidence.steps import hand_steps
from feltwatch_referee.formats.hand_json import hand_json
from feltwatch_referee.formats.phh import parse_history
from feltwatch_referee.formats.phh_events import import_history
from feltwatch_referee.formats.phh_export import hand_phh, session_phhs
from feltwatch_referee.referee import Referee
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.upkeep.verify import verify
from tests.support import BOARD, HANDS, HI_LO_BOARD, HI_LO_HANDS, PHH, ChipNight, Night


def audit(text=PHH, *changes):
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return audit_history(parse_history(tomllib.loads(text, parse_float=Decimal)))


def test_a_history_replays_to_its_stacks():
    hand = audit()
    assert (hand["status"], hand["high"], hand["agrees"], hand["problems"]) == ("ruled", ["Bob"], True, [])
    assert hand["finishing_stacks"] == [99, Decimal("118.5"), Decimal("82.5")]


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("118.5", "119.5", "p2 (Bob) should finish with 118.50, but the file has 119.5"),
        ("p3 cbr 7", "p3 cbr 8", "action 4, 'p3 cbr 8': p3 (Cy) cannot raise to 8: that is over the pot limit of 7"),
        ("'p1 f', ", "", "action 5, 'p2 cc': p2 (Bob) is out of turn: it is on p1 (Ann)"),
        ("'p3 cc', 'd db 4s'", "'d db 4s'", "the turn is dealt with p3 (Cy) still to act"),
        ("d db 4s", "d db Ks", "Ks is dealt twice"),
        ("p2 sm AsQs5h3h", "p2 sm AsQs5h2h", "p2 (Bob) shows cards that they were not dealt"),
        ("'p3 cc', 'p2 sm AsQs5h3h', 'p3 sm'", "", "the history stops with p3 (Cy) still to act"),
        ("'p3 sm'", "'p3 sm ????????'", "the cards of p3 (Cy) are not known"),
    ],
)
def test_what_is_wrong_is_named(old, new, problem):
    hand = audit(PHH, old, new)
    assert (hand["agrees"], problem in hand["problems"][0]) == (False, True), hand["problems"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("'PO'", "'F7S'", "variant 'F7S'"),
        ("min_bet = 2", "", "'min_bet' is missing"),
        ("[1, 2, 0]", "[1, 2]", "each of the 3 players"),
        ("[1, 2, 0]", "[1, nan, 0]", "must be a number"),
        ("[1, 2, 0]", "[1, 1e999, 0]", "too many digits"),
        ("p1 f", "p9 f", "names no player"),
        ("p1 f", "p1 sd", "not an action"),
        ("cbr 7", "cbr lots", "does not end in an amount"),
        ("d db 4s", "d db 4x", "not a card"),
    ],
)
def test_what_is_not_phh_is_refused(old, new, cause):
    with pytest.raises(InputError, match=cause):
        audit(PHH, old, new)


def test_a_file_with_no_result_neither_agrees_nor_disagrees():
    hand = audit(PHH, "finishing_stacks", "_stacks", "[100, 100, 100]", "[inf, 100, 100]", "sm AsQs5h3h", "sm - # nuts")
    assert (hand["agrees"], hand["finishing_stacks"][:2]) == (None, [None, Decimal("118.5")])


def heads_up(variant, sizes, stacks, actions):
    return f"variant='{variant}'\nantes=[0,0]\nblinds_or_straddles={sizes}\nstarting_stacks={stacks}\nactions={actions}"


def test_heads_up_arrays_are_reversed_and_a_cent_is_never_split():
    actions = ["d dh p1 2c3d", "d dh p2 2d3c", "p2 cbr 1", "p1 cc", "d db AsKsQs", "d db Js", "d db Ts"]
    text = heads_up("NT", "[0.25,0.5]\nmin_bet=0.5", [1.01, 1], actions).replace("antes=[0,0]", "antes=[0,0.01]")
    assert audit(text)["finishing_stacks"] == [Decimal("1.01"), 1]


def test_fixed_limit_omaha_is_not_bet_as_pot_limit():
    text = heads_up("FO/8", "[1,2]\nsmall_bet=2\nbig_bet=4", [99, 99], ["p2 cbr 6", "p1 f"])
    assert "fixed-limit goes up by 2" in audit(text)["problems"][0]


def test_a_history_has_no_raise_cap_and_may_record_an_idle_check():
    raises = [f"p{(n + 2) % 3 + 1} cbr {4 + 2 * n}" for n in range(6)]
    text = "variant='FT'\nantes=[0,0,0]\nblinds_or_straddles=[1,2,0]\nsmall_bet=2\nbig_bet=4\n"
    assert audit(f"{text}starting_stacks=[99,99,99]\nactions={[*raises, 'p3 f', 'p1 f']}")["problems"] == []
    actions = ["p3 cc", "p1 f", "p2 cc", "p3 sm"]
    assert audit(f"{text}starting_stacks=[99,99,2]\nactions={actions}")["finishing_stacks"] == [98, 102, 0]


@pytest.mark.parametrize(
    ("game", "limit", "code", "posts", "script"),
    [
        ("omaha", "pot", "PO", {}, "7 c c 10 c c" + " c" * 6),
        ("omaha", "pot", "PO", {"bomb": "4"}, "12 c f" + " c" * 4),
        ("omaha8", "fixed", "FO/8", {"no_small_blind": True}, "4 c c 2 c c 4 c c c c c"),
        ("holdem", "no", "NT", {"straddle": True}, "c c 100 c f"),
        ("holdem", "fixed", "FT", {}, "c c c 2 f f"),
    ],
)
def test_an_exported_hand_replays_here_and_in_pokerkit(game, limit, code, posts, script):
    night = ChipNight(game, limit=limit, straddle=True, chip="0.5")
    night.do("posts", **posts)
    night.tap_in("board", HI_LO_BOARD)
    night.bet(script)
    if night.hand["id"]:
        for seat in (seat["number"] for seat in night.hand["seats"] if seat["mark"] == "live"):
            night.tap_in(seat, HI_LO_HANDS[seat][: 5 if game == "holdem" else None])
        night.do("book")
    text = hand_phh(*night.referee.archive.stored_hand(night.booked[0]["id"]))
    *_, state = history = HandHistory.loads(text)
    assert (history.variant, audit(text)["agrees"]) == (code, True)
    assert state.stacks == history.finishing_stacks == [night.stacks[name] for name in ("Ann", "Bob", "Cy")]


@pytest.mark.parametrize(
    ("game", "limit"), [("omaha8", "pot"), ("omaha", "fixed"), ("bigo", "fixed"), ("holdem", "pot")]
)
def test_a_game_is_never_exported_under_anothers_code(game, limit):
    night = ChipNight(game, limit=limit)
    night.bet("f f")
    with pytest.raises(InputError, match="PHH has no code for"):
        hand_phh(*night.referee.archive.stored_hand(1))
    night.do("stakes", depth="actions")
    night.do("game", game="nlh")
    night.bet("f f")
    text = session_phhs(night.referee.archive.stored_hands(1))
    assert (text[:21], [hand.hand for hand in HandHistory.loads_all(text)]) == ("# Hand 1 is left out:", [2])
    betting = json.loads(json.dumps(hand_json(*night.referee.archive.stored_hand(1))))["betting"]
    assert (betting["limit"], betting["blinds"]) == (limit, {"Seat 1": "1", "Seat 2": "2", "Seat 3": "0"})
    assert betting["actions"][1] == {
        "street": "pre-flop",
        "seat": "Seat 1",
        "action": "fold",
        "total": "1",
        "all_in": False,
    }


def test_a_hand_for_points_exports_as_json():
    night = Night(game="2omaha")
    night.do("rule", rule="river_swap", on=True)
    night.showdown()
    night.do("swap-card", slot=night.slot("3d"), card="Kc")
    night.do("book")
    hand = hand_json(*night.referee.archive.stored_hand(1))
    assert (hand["format"], hand["board"], hand["shown"]["Seat 2"]) == (
        "feltwatch-hand/1",
        BOARD.split(),
        HANDS[2].split(),
    )
    assert (hand["swaps"], hand["betting"]) == (
        [{"seat": "Seat 1", "street": "river", "given": "3d", "taken": "Kc"}],
        None,
    )


ALL_IN = [f"d dh p{n + 1} {DECK[2 * n]}{DECK[2 * n + 1]}" for n in range(10)]
ALL_IN += [*(f"p{n} cc" for n in range(3, 10)), "p10 cbr 28", *(f"p{n} cc" for n in range(1, 10))]
TEN_HANDED = f"""
variant = 'NT'
antes = {[1] * 10}
blinds_or_straddles = {[1, 2, 0, -2, *[0] * 6]}
min_bet = 2
starting_stacks = {list(range(20, 30))}
actions = {[*ALL_IN, "d db AsKd9h", "d db Qc", "d db 8d"]}
"""


@pytest.mark.parametrize("text", [PHH, TEN_HANDED], ids=["cents and a muck", "ten all in, with a post"])
def test_an_imported_hand_is_stored_and_replayed_like_any_other(text):
    history, referee = parse_history(tomllib.loads(text, parse_float=Decimal)), Referee(None)
    (opening, *entries), journal = import_history(history).entries, referee._journal
    with referee.changes.transaction():
        assert [journal.store.add_player(name) for name in history.names] == [
            seat.player for seat in opening.event.seats
        ]
        row = journal.store.add_hand(journal.session_id)
        journal.store.append(row.session, row.id, opening.event, Origin("dealer", opening.request))
        journal.reload()
        for entry in entries:
            journal.append(journal.last, [entry.event], Origin("dealer", entry.request))
    stored, record = referee.archive.stored_hand(row.id)
    stacks = [
        history.units.number(stack) + Decimal(record["net"][label])
        for stack, label in zip(history.stacks, history.labels, strict=True)
    ]
    assert (stacks, list(verify(journal.store))) == (audit(text)["finishing_stacks"], [])
    assert hand_steps(referee.archive.evidence(row.id))[-1].sentences == ["Booked the hand"]
    assert audit(hand_phh(stored, record))["finishing_stacks"] == stacks


def test_a_folded_hand_is_never_put_face_up():
    text = PHH.replace("p1 ????????", "p1 2d2h3c3d")
    entries = import_history(parse_history(tomllib.loads(text, parse_float=Decimal))).entries
    assert {entry.event.place for entry in entries if isinstance(entry.event, ev.CardPlaced)} == {ev.BOARD, "seat:2"}
