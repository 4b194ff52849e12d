"""The bets that the camera saw: what is shown, the stacks that follow, and what a person can say about them."""

import pytest

from feltwatch_engine.errors import InputError
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.seen_bets import seen_betting
from feltwatch_referee.evidence.report import hand_report
from feltwatch_referee.evidence.steps import replay_view
from feltwatch_referee.exchange.phh_export import why_no_phh
from feltwatch_referee.storage.store import Search
from tests.counted import CountedNight, account, pot, rough, told
from tests.support import BOARD, HANDS, ChipNight, as_sent, differences

TO_THE_RIVER = "6 c c  c 10 c f  c c  c c"  # Cy raises, Bob bets the flop, and Ann folds


def chips(hand, field):
    about = {seat["name"]: seat["chips"] for seat in hand["seats"]}
    return {name: rough(own[field], own[f"{field}_is_about"]) for name, own in about.items() if own[field]}


def played(night, script=TO_THE_RIVER, showing=(2, 3)):
    night.see(script)
    night.showdown(hands={seat: HANDS[seat] for seat in showing})
    night.sweep()
    return night


def test_nothing_is_counted_until_the_host_has_given_blinds_and_colours():
    night = ChipNight(entered="nothing")
    night.do("colours", values={"red": "5"})
    assert (night.referee.table.chip_values, night.hand["betting"], chips(night.hand, "stack")) == ({}, None, {})
    night.do("stakes", counts_bets=True)
    assert night.referee.table.chip_values == {"red": 500}
    night.do("colours", values={})
    assert (night.referee.table.chip_values, chips(night.hand, "stack")) == ({}, {})
    assert [row["estimate"] for row in night.state["ledger"]] == [None] * 3
    with pytest.raises(InputError, match="the big blind must be above zero"):
        night.do("stakes", counts_bets=True, big_blind="0")
    with pytest.raises(InputError, match="only in a cash game"):
        night.do("stakes", played_for="points", counts_bets=True)


def test_a_live_hand_shows_the_pot_the_bets_and_the_stacks_to_everyone():
    night = CountedNight()
    night.see("6? f")
    public = as_sent(night.referee.snapshots.public())["hand"]
    for hand in (night.hand, public):
        assert (pot(hand), told(hand), hand["betting"]["name"]) == ("9?", "3 raise 6?, 1 fold", "Pot-limit $1/$2")
        assert chips(hand, "bet") == {"Ann": "1", "Bob": "2", "Cy": "6?"}
        assert chips(hand, "stack") == {"Ann": "99", "Bob": "98", "Cy": "94?"}
        assert [seat["chips"]["last_action"] for seat in hand["seats"]] == ["fold", None, "raise"]
    night.see("7 f c")
    assert chips(night.hand, "bet") == {"Ann": "1", "Bob": "7", "Cy": "7"}
    night.tap_in("board", "Ks 9s 7d")
    assert (chips(night.hand, "bet"), pot(night.hand)) == ({}, "15?")


def test_an_uncalled_bet_is_paid_and_comes_back():
    night = CountedNight(ante="1")
    night.see("6 f f")
    seen = seen_betting(night.referee.table.live.hand)
    assert (seen.paid, seen.pot, seen.is_sure) == ({1: 200, 2: 300, 3: 700}, 1200, True)
    assert (pot(night.hand), chips(night.hand, "receives"), night.hand["split"]) == ("8", {"Cy": "8"}, [])
    night.sweep()
    assert night.estimates == {"Ann": "98", "Bob": "97", "Cy": "105"}
    assert night.results() == {"Ann": None, "Bob": None, "Cy": None}


def test_a_stack_is_sure_only_if_all_behind_it_is():
    night = played(CountedNight(), "6 c c  c 10? c? f  c c  c c")
    assert night.estimates == {"Ann": "94", "Bob": "122?", "Cy": "84?"}
    night.do("award", seats=[1], new=True)  # the camera made nothing of this hand's bets
    assert night.estimates == {"Ann": "94?", "Bob": "122?", "Cy": "84?"}


def test_side_pots_go_by_the_cards_and_a_rebuy_waits_for_the_next_hand():
    night = CountedNight(buy_ins={"Ann": 50, "Bob": 20, "Cy": 100})
    night.see("100 c c")
    assert night.hand["betting"]["pots"] == [6000, 6000]
    assert [seat["chips"]["all_in"] for seat in night.hand["seats"]] == [True, True, True]
    night.showdown()
    night.do("buy-in", players=[3], amount="40", paid=True)
    assert night.referee.table.estimated_stacks(night.referee.table.live.hand) == {1: 5000, 2: 2000, 3: 10000}
    assert [seat["chips"]["waiting"] for seat in night.hand["seats"]] == [0, 0, 4000]
    night.sweep()
    assert night.estimates == {"Ann": "60", "Bob": "60", "Cy": "90"}


def test_a_split_pot_is_shared():
    night = CountedNight()
    night.see("c c c  c c c  c c c  5 c c")
    night.do("award", seats=[1, 3])
    assert night.estimates == {"Ann": "104", "Bob": "93", "Cy": "103"}


def test_an_account_that_ends_short_is_finished_by_what_the_cards_show():
    night = played(CountedNight(), "6 f c  10")
    last = night.state["last_hand"]
    assert told(last) == "3 raise 6, 1 fold, 2 call 6, 2 bet 10, 3 call 10?, 2 check, 3 check, 2 check, 3 check"
    assert (pot(last), night.estimates) == ("33?", {"Ann": "99", "Bob": "117?", "Cy": "84?"})


def test_a_seat_with_no_buy_in_bets_and_has_no_stack_until_it_is_entered():
    night = CountedNight()
    night.do("change-entry", entry=1, struck=True)
    night.see("6")
    assert night.referee.table.estimated_stacks(night.referee.table.live.hand) == {1: 10000, 3: 10000}
    assert (chips(night.hand, "bet")["Bob"], chips(night.hand, "stack")) == ("2", {"Ann": "99", "Cy": "94"})
    played(night)
    night.do("buy-in", players=[2], amount="100", paid=True)
    assert night.estimates == {"Ann": "94", "Bob": "122", "Cy": "84"}


def test_a_cash_out_and_a_side_bet_reach_the_stacks_and_so_do_amendments_and_restarts(tmp_path):
    night = played(CountedNight(folder=tmp_path), "6? c? c?  c c c  c c c  c c c")
    night.do("cash-out", amounts={1: "90"}, paid=True)
    night.do("buy-in", players=[1], amount="50", paid=True)
    night.do("side-bet", loser=1, winner=3, amount="5", in_chips=True)
    assert night.estimates == {"Ann": "45", "Bob": "112?", "Cy": "99?"}
    night.do("award", 1, seats=[3])
    assert night.estimates == {"Ann": "45", "Bob": "94?", "Cy": "117?"}
    night.do("undo", 1)
    night.referee.venue.close()
    assert CountedNight.reopened(tmp_path).estimates == {"Ann": "45", "Bob": "112?", "Cy": "99?"}
    assert differences(tmp_path) == []


def test_a_typed_pot_outranks_the_camera():
    night = played(CountedNight(), "6? c? c?")
    night.do("pots", 1, paid={1: "8", 2: "20", 3: "20"})
    night.do("mark", 1, seat=1, mark="folded")
    assert (pot(night.amending(1)), night.estimates) == ("48", {"Ann": "92", "Bob": "128", "Cy": "80"})


@pytest.mark.parametrize(
    ("script", "correction", "expected"),
    [
        ("6? c? c?", ("pre-flop", 3, 0, "7"), "3 raise 7, 1 call 7, 2 call 7"),
        ("6? c? c?", ("pre-flop", 1, 0, "7"), "3 raise 7, 1 call 7, 2 call 7"),
        ("6? c? c?", ("pre-flop", 1, 0, "4", True), "3 raise 6?, 1 call 4 all in, 2 call 6?"),
        ("6? c? f", ("pre-flop", 3, 0, "2"), "3 call 2, 1 call 2?, 2 fold"),
        ("6? 20? f c?", ("pre-flop", 3, 0, "5"), "3 raise 5, 1 raise 20?, 2 fold, 3 call 20?"),
        ("6? 20? f c?", ("pre-flop", 1, 0, "5"), "3 raise 5?, 1 call 5, 2 fold"),
        ("f c c  c c  4?", ("flop", 2, 0, "3"), "3 fold, 1 call 2, 2 check, 1 check, 2 bet 3, 1 call 3?, 1 bet 4?"),
        ("f c c  5? c?  4?", ("flop", 1, 0, "0"), "3 fold, 1 call 2, 2 check, 1 check, 2 check, 1 bet 4?"),
    ],
)
def test_the_rest_of_the_betting_follows_a_correction_and_undo_takes_it_back(script, correction, expected):
    night = CountedNight()
    night.see(script)
    before = told(night.hand)
    night.do("correct-bet", **dict(zip(("street", "seat", "turn", "to", "all_in"), correction, strict=False)))
    assert told(night.hand) == expected
    assert night.state["undo"]["what"].endswith("'s bet")
    night.do("undo")
    assert told(night.hand) == before


def test_a_correction_outlasts_the_camera_s_later_accounts_and_does_not_forbid_a_later_call():
    night = CountedNight()
    night.see("6?")
    night.do("correct-bet", street="pre-flop", seat=3, turn=0, to="7")
    night.see("11? 25? f c?")
    assert told(night.hand) == "3 raise 7, 1 raise 25?, 2 fold, 3 call 25?"
    night.do("correct-bet", street="pre-flop", seat=3, turn=1, to="21")
    night.see("c 30? f c?")
    assert told(night.hand) == "3 raise 7, 1 raise 21, 2 fold, 3 call 21"


@pytest.mark.parametrize(
    ("details", "refusal"),
    [
        ({"to": "6.5"}, "cannot be made when the smallest chip is"),
        ({"to": "six"}, "the bet"),
        ({"to": "1"}, r"Cy had \$2 to match"),
        ({"turn": 1}, "changed its mind"),
        ({"seat": 1}, "changed its mind"),
        ({"street": "river"}, "changed its mind"),
    ],
)
def test_a_correction_that_cannot_be_is_refused(details, refusal):
    night = CountedNight()
    night.see("6? f")
    with pytest.raises(InputError, match=refusal):
        night.do("correct-bet", **{"street": "pre-flop", "seat": 3, "turn": 0, "to": "7"} | details)


def test_accepting_makes_a_finished_hand_sure_and_moves_no_money():
    night = CountedNight()
    night.see("6? c? c?  c 10? c? f")
    with pytest.raises(InputError, match="still being played"):
        night.do("accept-bets")
    night.showdown(BOARD, {2: HANDS[2], 3: HANDS[3]})
    night.sweep()
    money = night.referee.venue.books.ledger().accounts.movements
    night.do("correct-bet", 1, street="flop", seat=2, turn=0, to="12")
    night.do("accept-bets", 1)
    assert (pot(night.amending(1)), night.estimates) == ("42", {"Ann": "94", "Bob": "124", "Cy": "82"})
    assert night.referee.venue.books.ledger().accounts.movements == money
    night.do("undo")
    assert night.estimates == {"Ann": "94?", "Bob": "124?", "Cy": "82?"}


def test_where_every_bet_is_typed_the_typing_is_shown_and_accepting_enters_the_rest():
    night = CountedNight(entered="actions")
    night.bet("7")
    night.see("6? c? c?  c 10? c? f  c c  c c")
    assert (told(night.hand), night.hand["betting"]["is_seen"]) == ("3 raise 7", False)
    night.showdown(BOARD, {2: HANDS[2], 3: HANDS[3]})
    night.sweep()
    assert (night.stacks, night.estimates) == ({"Ann": 100, "Bob": 100, "Cy": 100}, {})
    with pytest.raises(InputError, match="that bet was typed"):
        night.do("correct-bet", 1, street="pre-flop", seat=1, turn=0, to="8")
    night.do("accept-bets", 1)
    assert (night.stacks, night.state["review"]) == ({"Ann": 93, "Bob": 124, "Cy": 83}, [])


def test_the_stakes_can_bring_the_colours_which_say_what_the_smallest_chip_is():
    night, stakes = ChipNight(entered="nothing"), {"counts_bets": True, "small_blind": "0.25", "big_blind": "0.5"}
    with pytest.raises(InputError, match="say what each colour of chip is worth"):
        night.do("stakes", **stakes, colours={"white": " ", "red": "0"})
    with pytest.raises(InputError, match=r"the small blind, \$0.25, cannot be made when the smallest chip is \$1"):
        night.do("stakes", **stakes, colours={"white": "1"})
    night.do("stakes", **stakes, colours={"white": "0.25", "red": "1", "blue": ""})
    assert (night.referee.table.chip_values, night.state["stakes"]["chip"]) == ({"white": 25, "red": 100}, 25)
    night.do("undo")
    assert (night.referee.table.chip_values, night.state["cash_box"]["colours"]) == ({}, {})


def test_a_count_makes_a_stack_sure_again_even_during_a_hand_with_a_rebuy_in_it():
    night = played(CountedNight(), "6? c? c?")
    night.do("count", player=1, amount="90")
    night.see("f 6?")
    night.do("buy-in", players=[3], amount="50", paid=True)
    night.do("count", player=3, amount="140")
    night.see("f 6 f")
    night.sweep()
    assert night.estimates == {"Ann": "90", "Bob": "114?", "Cy": "138"}


def test_the_replay_tells_the_last_account_and_has_one_step_for_each_street_of_them():
    night = CountedNight()
    for script in ("", "5?", "6?", "6 c"):
        night.see(script)
    night.see("6 c c")
    night.tap_in("board", "Ks 9s 7d")
    for script in ("c 9?", "c 10? f", "c 10? f f"):
        night.camera(ev.BetsSeen(account(night.referee.table.live.hand, f"6 c c {script}")))
    night.do("award", seats=[2])
    view = replay_view(night.referee.archive.evidence(1))
    assert [(chapter.paragraphs[-1], chapter.pot, chapter.pot_is_about) for chapter in view.story] == [
        ("Cy raises to $6. Ann and Bob call.", 1800, False),
        ("Ann checks. Bob bets about $10. Cy and Ann fold.", 1800, True),
        ("Bob takes about $18.", None, False),
    ]
    counts = [sentence for step in view.steps for sentence in step.sentences if sentence.startswith("Counted")]
    assert counts == ["Counted about $18 in bets so far", "Counted about $28 in bets so far"]
    assert chips(as_sent(view.steps[-1].hand), "stack") == {"Ann": "94", "Bob": "112?", "Cy": "94"}
    assert "Pot about $18" in hand_report(night.referee.archive, 1)


def test_the_list_of_hands_has_the_pots_and_only_a_sure_one_is_a_record():
    night = CountedNight()
    for script in ("6 c c  9? c? f  20? f", "6 f f"):
        night.see(script)
        night.sweep()
    listed = as_sent(night.referee.snapshots.history(Search(None, by_pot=True)))["hands"]
    assert [hand["pot"] for hand in listed] == ["about $36", "$5"]
    assert [summary.pot for _, summary in night.referee.venue.books.highlights(1).pots] == [500]


def test_a_hand_that_cannot_be_written_out_says_why():
    def why(number):
        stored, record = night.referee.archive.exported_hand(number)
        return why_no_phh(stored.hand, record["status"])

    night = CountedNight()
    for script in ("50 f f", "6 f f"):
        night.see(script)
        night.sweep()
    assert (why(1).partition(". ")[0], why(2)) == ("Cy cannot raise to $50: that is over the pot limit of $7", None)
    night.do("change-entry", entry=1, struck=True)
    assert why(2) == "a player in it has no buy-in, or too few chips for its bets"
