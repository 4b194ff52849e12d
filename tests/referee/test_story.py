"""A hand told street by street, and what was corrected in it."""

import re

from feltwatch_referee.evidence.report import hand_report
from feltwatch_referee.evidence.steps import replay_view
from tests.support import BOARD, HANDS, HI_LO_BOARD, HI_LO_HANDS, ChipNight, Night


def replay(night, hand=1):
    return replay_view(night.referee.archive.evidence(hand))


def story(night, hand=1):
    return {chapter.title: " ".join(chapter.paragraphs) for chapter in replay(night, hand).story}


def test_bets_are_told_on_their_streets_with_the_pots_that_they_left():
    night = ChipNight("holdem", {"Ann": 100, "Bob": 100, "Cy": 20, "Dee": 100})
    for bets, cards in (("6 f c c", "Ks 9s 7d"), ("c c c", "4s"), ("30 c c", "2c"), ("c 10 c", "")):
        night.bet(bets)
        night.tap_in("board", cards)
    for seat, cards in {1: "As Qs", 3: "Kd Kh"}.items():
        night.tap_in(seat, cards)
    night.do("mark", seat=2, mark="folded")
    night.do("book")
    assert story(night) == {
        "The deal": "Ann, Bob, Cy and Dee are dealt in. Dee has the button. Ann posts $1 and Bob posts $2. "
        "Cy raises to $6. Dee folds. Ann and Bob call.",
        "The flop": "Everyone checks.",
        "The turn": "Ann bets $30. Bob calls. Cy calls for $14, all in.",
        "The river": "Ann checks. Bob bets $10. Ann calls.",
        "The showdown": "Ann shows an ace-high flush. Cy shows three kings. Bob mucks. "
        "Main pot, $60: Ann takes $60. Side pot, $52: Ann takes $52.",
    }
    assert [(chapter.boards, chapter.pot) for chapter in replay(night).story] == [
        ([], 1800),
        ([["Ks", "9s", "7d"]], 1800),
        ([["4s"]], 9200),
        ([["2c"]], 11200),
        ([], None),
    ]


def test_a_hand_that_is_run_twice_has_both_boards_and_one_that_is_not_called_has_none():
    night = ChipNight("holdem", dict.fromkeys(("Ann", "Bob", "Cy", "Dee", "Eve"), 100))
    night.bet("f 6 f f f")
    assert story(night) == {
        "The deal": "Five players are dealt in. Eve has the button. Ann posts $1 and Bob posts $2. "
        "Cy folds. Dee raises to $6. Everyone else folds.",
        "The end": "Dee takes $5.",
    }
    night.bet("100 c f f f")
    night.showdown("Ks 9s 7d", {4: "As Qs", 5: "Kd Kh"})
    night.do("boards", how="twice", shared=3)
    night.tap_in("board", "4s 2c")
    night.tap_in("board:2", "3d 3h")
    night.do("book")
    boards = [chapter.boards for chapter in replay(night, 2).story]
    assert boards[1:4] == [[["Ks", "9s", "7d"]], [["4s"], ["3d"]], [["2c"], ["3h"]]]
    assert story(night, 2)["The turn"] == "From here there are two boards."
    assert "Dee shows an ace-high flush on the first board and a pair of threes on" in story(night, 2)["The showdown"]


def test_two_omaha_hands_is_told_with_the_cards_as_they_were_before_each_swap():
    night = Night(game="2omaha", names=("Ann", "Bob"))
    night.do("rule", rule="river_swap", on=True)
    night.showdown("Ks 9s 7d", {1: HANDS[1], 2: HANDS[2]})
    night.tap_in("board", "4s 2c")
    night.do("swap-card", slot=night.slot("Qs"), card="Qd")
    night.do("book")
    assert list(story(night).values())[1:] == [
        "Everyone gives up one hand. Ann turns up Kd Kh 8c 3d. Bob turns up As Qs 5h 3h. Ann leads with three kings.",
        "Bob leads with an ace-high flush.",
        "Bob swaps the Qs for the Qd.",
        "Ann has three kings. Bob has ace high. Ann takes the point.",
    ]
    view = replay(night)
    assert view.steps[view.story[-1].step].sentences[0] == "Entered Qd for Bob"


def test_a_low_and_shared_points_are_told():
    night = Night(game="omaha8")
    night.showdown(HI_LO_BOARD, HI_LO_HANDS)
    night.do("book")
    told = story(night)["The showdown"]
    assert told.startswith("Ann shows ace high, with 8-5-4-2-A for low.")
    assert told.endswith("Cy takes ½ point. Ann and Bob take ¼ point each.")


def test_the_story_names_no_folded_or_half_shown_card(night):
    night.tap_in("board", BOARD[:8])
    night.tap_in(3, HANDS[3])
    night.do("mark", seat=3, mark="folded")
    night.tap_in("board", BOARD[9:])
    night.tap_in(2, "As Qs")
    night.tap_in(1, HANDS[1])
    assert story(night)["The flop"] == "Cy folds."
    assert set(re.findall(r"\b[2-9TJQKA][cdhs]\b", str(replay(night).story))) == set(BOARD.split())
    assert story(night)["The end"] == "Ann shows three kings."


def test_an_amended_hand_is_told_as_it_stands_with_its_first_ruling(night):
    night.showdown()
    night.do("book")
    night.do("flag-hand", hand=1)
    night.do("name-card", 1, slot=night.slot("Kd", 1), card="Qd")
    night.do("undo", hand=1)
    assert (replay(night).corrections, replay(night).first_ruling) == ([], None)
    night.do("name-card", 1, slot=night.slot("As", 1), card="Td")
    view = replay(night)
    assert [view.steps[n].sentences for n in view.corrections] == [["Corrected As for Bob to Td"]]
    assert (view.first_ruling[:31], view.steps[-1].hand.headline) == ("Bob wins with an ace-high flush", "Ann wins")
    assert story(night)["The showdown"].endswith("Bob shows king high. Cy shows a pair of sixes. Ann takes the point.")


def test_a_report_draws_cards_and_leaves_a_name_that_looks_like_one():
    night = Night(game="open-omaha", names=("Ah", "As Wu"))
    night.showdown(hands={1: "Ah Kh 8c 3d", 2: "Ad Qs 5h 3h"})
    night.do("book")
    report = hand_report(night.referee.archive, 1)
    assert 'Ah turns up <span class="card red">A♥' in report
    assert set(re.findall(r"\b[2-9TJQKA][cdhs]\b(?! Wu)", report.partition("<body>")[2])) == {"Ah"}
