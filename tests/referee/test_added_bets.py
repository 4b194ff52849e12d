"""Bets that are added to a finished hand, and the hand as text for a chat."""

import re

import pytest

from feltwatch_dashboard.app import create_app
from feltwatch_engine.errors import InputError
from feltwatch_engine.hand.values import Bet
from feltwatch_referee.evidence.chat_text import chat_text
from feltwatch_referee.evidence.report import hand_report
from feltwatch_referee.evidence.steps import replay_view
from feltwatch_referee.exchange.hand_json import hand_json
from feltwatch_referee.exchange.ohh_export import hand_ohh
from feltwatch_referee.exchange.phh_export import hand_phh
from feltwatch_referee.exchange.pokerstars_export import hand_pokerstars
from tests.counted import CountedNight
from tests.support import BOARD, HANDS, ChipNight, Night, differences
from tests.tournaments import TournamentNight

TWO_HANDS = {seat: HANDS[seat] for seat in (2, 3)}
BETS = "3:6 1:f 2:c  2:10 3:c  2:c 3:c  2:c 3:c"  # Bob beats Cy, for a pot of $33
TABLE = {"small_blind": "1", "big_blind": "2", "button": 3, "stacks": {1: "100", 2: "100", 3: "100"}}


def taps(script):
    """Each word is a seat and what it does: f, c (check or call), or an amount to raise to."""
    turns = (word.split(":") for word in script.split())
    actions = {"f": "fold", "c": "call"}
    return [{"do": "act", "seat": int(seat), "action": actions.get(to, "raise"), "to": to} for seat, to in turns]


def add(night, script=BETS, hand=1, **table):
    night.do("add-bets", hand, **TABLE | {"taps": taps(script)} | table)


def buy_ins_only(folder=None):
    night = ChipNight(entered="nothing", folder=folder)
    night.showdown(hands=TWO_HANDS)
    night.do("book")
    return night


def close(night, *counts):
    night.do("cash-out", amounts={player: str(amount) for player, amount in enumerate(counts, 1)}, paid=False)
    night.do("close-session")


def money(night):
    """All of the first night's Money page, but for how far the record has got and what may be downloaded."""
    return night.ledger(1) | dict.fromkeys(("revision", "seq", "has_bets"))


def exports(night, hand=1):
    """Without the clock's times."""
    exported = night.referee.archive.exported_hand(hand)
    texts = (write(*exported) for write in (hand_pokerstars, hand_ohh, hand_phh))
    return [re.sub(r"\d{13}|\d+:\d\d:\d\d|\d{4}[-/]\d\d[-/]\d\d|(day|month|year) = \d+", "", text) for text in texts]


def text(night, hand=1):
    return chat_text(night.referee.archive.evidence(hand)).text


def test_bets_added_the_next_day_export_as_if_typed_and_move_no_money(tmp_path):
    night, typed = buy_ins_only(tmp_path), ChipNight()
    typed.bet(re.sub(r"\d:", "", BETS))
    typed.showdown(hands=TWO_HANDS)
    typed.do("book")
    close(night, 50, 180, 70)
    before = money(night)
    assert not night.ledger(1)["has_bets"]
    add(night)
    assert (money(night), night.results(1)) == (before, {"Ann": -5000, "Bob": 8000, "Cy": -3000})
    summary = night.referee.venue.store.summary(1)
    assert (night.ledger(1)["has_bets"], summary.pot, summary.conduct["pfr"]) == (
        True,
        3300,
        {1: False, 2: False, 3: True},
    )
    night.referee.venue.close()
    night = Night(tmp_path)
    assert (exports(night), text(night), differences(tmp_path)) == (exports(typed), text(typed), [])
    as_json = hand_json(*night.referee.archive.exported_hand(1))
    assert (as_json["bets_added"], as_json["net"]) == (True, {"Seat 1": "-1", "Seat 2": "17", "Seat 3": "-16"})
    replay = replay_view(night.referee.archive.evidence(1))
    assert (replay.corrections, night.referee.archive.evidence(1).corrected) == ([], False)


def test_where_stacks_are_kept_they_stay_as_they_are_and_so_does_an_amendments_debt():
    night = ChipNight()
    night.bet("6 f")
    night.showdown(hands=TWO_HANDS)
    night.do("pots", paid={1: "1", 2: "20", 3: "20"})
    night.do("award", seats=[3])
    close(night, 99, 80, 121)
    night.do("award", 1, seats=[2])
    before, client = money(night), create_app(night.referee).test_client()
    assert before["amended"][0]["how"] == "on the tab"
    suggested = client.get("/api/hands/1/added-bets").json
    assert [Bet(**bet) for bet in suggested["bets"]] == [Bet(3, "raise", 600), Bet(1, "fold")]
    tried = {"do": "add-bets", **TABLE, "taps": taps(BETS)}
    draft = client.post("/api/hands/1/added-bets", json=tried, headers={"Origin": "http://localhost"}).json
    assert (draft["hand"]["betting"]["pot"], draft["entered_pot"], money(night)) == (3300, 4100, before)
    add(night)
    assert (money(night), "Bob collected $33 from pot" in exports(night)[0]) == (before, True)
    night.do("remove-added-bets", 1)
    assert money(night) == before
    with pytest.raises(InputError, match="betting was not entered"):
        exports(night)
    night.do("undo", 1)
    assert (money(night), len(exports(night))) == (before, 3)


def test_they_outrank_the_cameras_count_and_leave_its_estimates():
    night = CountedNight()
    night.see("8? f c?  c c  c c  c c")
    night.showdown(hands=TWO_HANDS)
    night.sweep()
    estimates = night.estimates
    add(night)
    assert (night.estimates, "Cy: raises $4 to $6" in exports(night)[0]) == (estimates, True)
    assert "about" not in text(night)


def test_a_fold_that_the_camera_saw_is_entered_unless_that_player_won():
    night = CountedNight()
    night.see("6 f f")
    night.do("award", seats=[2])
    add(night, "3:6 2:19 3:f")
    assert "Cy raises to $6. Ann folds. Bob raises to $19. Cy folds." in text(night)


def test_a_hand_for_points_that_was_awarded_keeps_its_point_and_is_bet_in_plain_chips():
    night = Night(game="holdem")
    night.do("award", seats=[1])
    add(night, "1:150 2:f 3:f", small_blind="25", big_blind="50", button=1, stacks={1: "400", 2: "900", 3: "70"})
    assert (night.points, "Ann collected 125 from pot" in exports(night)[0]) == ({"Ann": "1"}, True)
    assert "Pot 125</small>" in hand_report(night.referee.archive, 1)


def test_a_tournaments_hand_begins_with_its_levels_blinds_and_keeps_its_stacks():
    night = TournamentNight(3)
    night.do("award", seats=[winner := night.hand["seats"][0]["number"]])
    client, before = create_app(night.referee).test_client(), night.state["tournament"]
    suggested = client.get("/api/hands/1/added-bets").json
    assert (suggested["stakes"]["big_blind"], set(suggested["stacks"].values())) == (50, {5000})
    stacks = dict.fromkeys((1, 2, 3), "5000")
    add(night, f"{winner}:100 2:f 3:f", small_blind="25", big_blind="50", button=winner, stacks=stacks)
    assert ("Level I (25/50)" in exports(night)[0], night.state["tournament"]) == (True, before)


def test_straddles_and_calling_around_work_as_at_the_table_and_the_next_hand_is_offered_the_same_blinds():
    night = buy_ins_only()
    around = [{"do": "around", "action": "call"}] * 4
    add(night, small_blind="0,10", big_blind="0.20", taps=[{"do": "posts", "straddle": True}, *around])
    assert ("Cy: posts straddle $0.40" in (written := exports(night)[0]), "Ann: mucks hand" in written) == (True, True)
    night.do("award", seats=[1], new=True)
    suggested = create_app(night.referee).test_client().get("/api/hands/2/added-bets").json
    assert (suggested["stakes"]["big_blind"], suggested["posts"]["straddle"]) == (20, False)
    assert (suggested["button"], set(suggested["stacks"].values())) == (1, {10000})


@pytest.mark.parametrize(
    ("script", "table", "refusal"),
    [
        ("3:6 1:f 2:f", {}, "Bob won this hand, and so cannot have folded"),
        ("3:f", {}, "Cy showed this hand down, and so cannot have folded"),
        ("3:6 1:f 2:c", {}, "the betting is not over yet"),
        ("3:60", {}, "over the pot limit"),
        ("1:c", {}, "Ann is out of turn"),
        ("", {"stacks": {1: "9", 2: "0", 3: "9"}}, "Bob won this hand, and so needs a stack"),
        ("", {"stacks": {1: "0", 2: "9", 3: "9"}, "button": 1}, "Ann has the button, and so needs a stack"),
        ("", {"stacks": {1: "9", 2: "lots"}}, "Bob's stack, 'lots', is not an amount"),
        ("", {"stacks": {9: "9"}}, "no seat 9"),
        ("", {"big_blind": "0"}, "the big blind must be above zero"),
    ],
)
def test_bets_that_do_not_fit_the_hand_are_refused(script, table, refusal):
    with pytest.raises(InputError, match=refusal):
        add(buy_ins_only(), script, **table)


def test_only_a_finished_hand_with_a_winner_and_without_typed_bets_takes_them():
    typed, void, live, unbet = ChipNight(), buy_ins_only(), ChipNight(entered="nothing"), Night(game="2omaha")
    typed.bet("f f")
    void.do("void", 1)
    live.tap_in("board", BOARD)
    unbet.do("award", seats=[1])
    for night, refusal in {typed: "were typed", void: "no winner", live: "being played", unbet: "no betting"}.items():
        assert not replay_view(night.referee.archive.evidence(1)).may_add_bets
        with pytest.raises(InputError, match=refusal):
            add(night)


def test_an_amendment_that_they_no_longer_fit_sets_them_aside():
    night = buy_ins_only()
    add(night)
    night.do("award", 1, seats=[1])
    replay = replay_view(night.referee.archive.evidence(1))
    assert (replay.has_added_bets, replay.with_added_bets, "$" in text(night)) == (True, None, False)
    with pytest.raises(InputError, match="cannot be written"):
        exports(night)


def test_a_hand_is_told_for_a_chat_with_or_without_its_bets():
    night = buy_ins_only()
    shown = "Showdown\nBob: A♠ Q♠ 5♥ 3♥\nCy: A♣ 6♦ 6♥ J♣\nBob shows an ace-high flush. Cy shows a pair of sixes."
    result = "Bob wins with an ace-high flush, over Cy's pair of sixes."
    deal = "Deal\nAnn, Bob and Cy are dealt in. Cy has the button."
    assert text(night).split("\n\n") == [
        "Hand 1 · Omaha",
        deal,
        "Flop: K♠ 9♠ 7♦",
        "Turn: 4♠",
        "River: 2♣",
        shown,
        result,
    ]
    add(night)
    assert text(night).split("\n\n") == [
        "Hand 1 · Omaha · Pot-limit $1/$2\nAnn (SB) $100\nBob (BB) $100\nCy (BTN) $100",
        f"{deal} Ann posts $1 and Bob posts $2.\nCy raises to $6. Ann folds. Bob calls.\nPot: $13",
        "Flop: K♠ 9♠ 7♦\nBob bets $10. Cy calls.\nPot: $33",
        "Turn: 4♠\nBob and Cy check.",
        "River: 2♣\nBob and Cy check.",
        f"{shown}\nBob takes $33.",
        result,
    ]


@pytest.mark.parametrize("ending", ["book", "void", None])
def test_the_text_names_no_card_that_was_folded_flashed_or_half_shown_and_leaves_names_alone(ending):
    night = Night(names=["As", "Bob", "Cy", "Di"])
    night.showdown(hands=HANDS | {4: "Td 8h"})
    night.do("mark", seat=3, mark="folded")
    if ending:
        night.do(ending)
    cards = set(re.findall(r"(?:10|[2-9TJQKA])(?:[♣♦♥♠]|[cdhs]\b)", told := text(night)))
    assert " ".join(sorted(cards)) == "2♣ 3♥ 3♦ 4♠ 5♥ 7♦ 8♣ 9♠ As A♠ K♠ K♥ K♦ Q♠"
    assert "As: K♦ K♥ 8♣ 3♦\n" in told


def test_a_game_with_no_betting_is_told_too_and_a_guest_gets_only_the_last_hand():
    night = Night(game="2omaha")
    client = create_app(night.referee).test_client()
    assert client.get("/api/last-hand/text").json == {"error": "no hand has been finished yet"}
    night.showdown()
    night.do("book")
    night.tap_in(1, "2d")
    told = client.get("/api/last-hand/text").json["text"]
    assert (told, told.split("\n")[0]) == (text(night), "Hand 1 · 2 Omaha Hands")
    assert "Bob turns up A♠ Q♠ 5♥ 3♥." in told
