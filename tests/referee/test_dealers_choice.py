"""Rotations, and the house's own games."""

import pytest

from feltwatch.text_files import load_game
from feltwatch_engine.errors import InputError
from feltwatch_referee.table.game_file import game_from_text
from tests.support import BOARD, HANDS, HI_LO_BOARD, HI_LO_HANDS, IRISH, ChipNight, Night, differences


def play(night, hands=1):
    games = []
    for _ in range(hands):
        games.append(night.hand["game"]["key"])
        night.do("award", seats=[night.state["next_button"]], new=True)
    return " ".join(games)


@pytest.mark.parametrize(
    ("rotation", "games"),
    [
        ({"by": "orbit"}, "holdem holdem holdem 222 222 222 holdem"),
        ({"by": "count", "hands": 2}, "holdem holdem 222 222 holdem holdem 222"),
    ],
)
def test_the_game_changes_by_itself(rotation, games):
    night = Night()
    night.do("rotation", games=["nlh", "222"], **rotation)
    assert play(night, 7) == games


def test_a_void_hand_does_not_count_and_a_booking_that_is_undone_takes_the_game_back():
    night = Night()
    night.do("rotation", games=["nlh", "plo"], by="count", hands=2)
    play(night)
    night.tap_in("board", "As")
    night.do("void")
    assert (night.state["rotation"]["standing"], play(night), night.hand["game"]["key"]) == (
        "2 of 2, then Omaha",
        "holdem",
        "omaha",
    )
    night.do("undo")
    assert night.hand["game"]["key"] == "holdem"


@pytest.mark.parametrize("in_a_hand", [False, True])
def test_a_game_chosen_by_hand_lasts_until_the_next_change(in_a_hand):
    night = Night()
    night.do("rotation", games=["nlh", "plo"])
    play(night)
    night.tap_in("board", "As" * in_a_hand)
    night.do("game", game="bigo")
    assert play(night, 6) == "bigo bigo omaha omaha omaha holdem"
    night.do("rotation")
    assert (play(night, 4), night.state["rotation"]) == ("holdem holdem holdem holdem", None)


def test_a_game_that_cannot_seat_everyone_is_still_played_and_the_rotation_outlives_the_night(tmp_path):
    night = Night(tmp_path, names=list("ABCD"))
    night.do("rotation", games=["3omaha", "nlh", "2omaha"], by="count")
    assert play(night, 2) == "3omaha holdem"
    night.referee.venue.close()
    night = Night(tmp_path)
    assert play(night) == "2omaha"
    night.do("close-session")
    assert play(night, 2) == "3omaha holdem"
    with pytest.raises(InputError, match="at least two games"):
        night.do("rotation", games=["nlh", "holdem"])


def test_the_button_chooses_each_hand():
    night = Night()
    night.do("rotation", games=["plo", "o8", "nlh"], by="button")
    assert (night.hand["notice"], len(night.hand["choices"])) == ("Cy chooses the game", 3)
    night.do("game", game="nlh")
    assert (night.hand["choices"], play(night), night.hand["notice"]) == ([], "holdem", "Ann chooses the game")


def test_if_nobody_says_what_the_button_chose_it_is_asked_only_when_it_decides_the_pot():
    night = Night()
    night.do("rotation", games=["plo", "o8", "nlh"], by="button")
    night.showdown("Ks 9s Td 4s 2c", HANDS)
    night.do("book")
    night.showdown(HI_LO_BOARD, HI_LO_HANDS)
    assert night.problems == ["Nobody has said which game the button chose. Is this Omaha, or Omaha Hi-Lo?"]
    night.do("game", game="plo")
    assert (night.booked[0]["status"], night.hand["status"]) == ("ruled", "ruled")


def test_a_house_game_is_refereed_and_its_hands_outlive_a_change_to_it(tmp_path):
    night = Night(tmp_path)
    night.do("add-game", file=IRISH)
    night.do("game", game="irish")
    night.showdown(BOARD, {1: "Kd Kh", 2: "As 3s"})
    night.do("book")
    night.do("add-game", file=IRISH.replace("flop = 2", "flop = 1") + 'plays = "exactly two"')
    assert (night.hand["game"]["hole"], night.state["house_games"]) == (3, ["Irish"])
    with pytest.raises(InputError, match="Irish is being played"):
        night.do("remove-game", game="Irish")
    night.do("game", game="plo")
    night.do("remove-game", game="Irish")
    night.referee.venue.close()
    ((stored, record),) = Night(tmp_path).referee.archive.stored_hands(1)
    assert (stored.hand.game.hole, record["game"], record["high"], differences(tmp_path)) == (
        2,
        "Irish",
        ["Seat 2"],
        [],
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_games_file_is_read_as_people_save_and_type_it(tmp_path, encoding):
    text = 'Name = "Irish"\ndealt = 4\nplays = "Any Five"\nlimits = ["No-Limit", "pot limit", "fixed"]\n'
    text += "[discards]\nFlop = 2\n"
    (tmp_path / "irish.toml").write_text(text, encoding, newline="\r\n")
    assert load_game(str(tmp_path / "irish.toml")) == game_from_text(IRISH)


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        (
            'like = "3omaha"\ndealt = 16\nhands = 4\ndiscards = {flop = 8, turn = 4}\ndeck = 36',
            "two players would need 41 cards",
        ),
        ('like = "plo"\ndealt = 7', "a hand has 2 to 6"),
        ('like = "nlh"\ndealt = 3', '"any five" is for two hole cards'),
        ('like = "o8"\ndeck = 36', "no low can be made"),
        ('like = "2omaha"\ndiscards = {flop = 3}', "a whole hand at a time"),
        ('like = "nlh"\nswaps = ["river"]', "a game with no betting"),
        ('like = "nlh"\ntrips_beat_straight = true', "only with 36 cards"),
        ('like = "stud"', "unknown game 'stud'"),
        ('like = "nlh"\ndelt = 3', "delt: is not a key"),
        ("dealt = 2", "plays: is missing"),
        ("like = nlh", "which is TOML"),
    ],
)
def test_a_game_that_cannot_be_dealt_is_refused_with_the_cause(columns, cause):
    with pytest.raises(InputError, match=cause):
        game_from_text(f'name = "Ours"\n{columns}')


def test_a_house_game_cannot_take_one_of_our_names_and_is_capped_by_its_deck():
    with pytest.raises(InputError, match="Omaha already goes by that name"):
        game_from_text('name = "PLO"\nlike = "nlh"')
    assert game_from_text('name = "Short PLO"\nlike = "plo"\ndeck = 36').most_players == 7


def test_changing_the_game_leaves_the_forced_bets_of_a_hand_that_has_been_bet():
    night = ChipNight("short-deck")
    night.bet("c")
    night.do("game", game="nlh")
    assert (night.hand["betting"]["pot"], night.hand["due"]) == (1000, "Bob to act")
