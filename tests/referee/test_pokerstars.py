"""PokerStars text: its wording, and random hands read back by PokerKit and by counting the chips on each line."""

import re
import warnings
from collections import Counter
from dataclasses import replace
from decimal import Decimal
from random import Random

import pytest
from pokerkit import HandHistory
from pokerkit.notation import PokerStarsParser

from feltwatch_dashboard.app import create_app
from feltwatch_engine.chips.amounts import DOLLARS, Currency
from feltwatch_engine.chips.stakes import Posts, Stakes
from feltwatch_engine.errors import InputError
from feltwatch_engine.evaluation.showdown import make_hand
from feltwatch_engine.games import GAMES
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.as_typed import with_added_bets
from feltwatch_engine.hand.bets import betting_so_far, bettors
from feltwatch_engine.hand.ruling import known_cards, rule
from feltwatch_engine.hand.values import AddedBets, HouseRules, Seat
from feltwatch_referee.books.hands import StoredHand
from feltwatch_referee.exchange.pokerstars_export import hand_pokerstars, why_no_pokerstars
from feltwatch_referee.storage.store import HandRow
from tests.support import BOARD, HANDS, HI_LO_BOARD, HI_LO_HANDS, ChipNight
from tests.tournaments import START, TournamentNight

NAMES = ["Ann", "Bob", "Cy: folds", "Seat 4", "Di (big blind)", "Ed collected $5", "[As Kd]", "סם", "ann", "***"]
OPENED = 1_783_000_000.0  # 2 July 2026, when New York is four hours behind


def text_of(night, hand=1):
    return hand_pokerstars(*night.referee.archive.exported_hand(hand))


def body_of(night, hand=1):
    """Without the first line, which has the time."""
    return text_of(night, hand).strip().split("\n", 1)[1]


def random_hand(rng, game, stakes, posts, least_stack=1, may_run_twice=False):
    """Played to its end with any legal bets. At a showdown, anyone but the last to show may muck."""
    count = rng.randint(3 if posts.straddle else 2, min(6, game.most_players))
    seats = tuple(Seat(n, f"Seat {n}", n, name, True) for n, name in enumerate(rng.sample(NAMES, count), 1))
    stacks = {
        seat.number: rng.randint(least_stack, least_stack + rng.choice([10, 200])) * stakes.chip for seat in seats
    }
    hand = ev.HandOpened(game.key, seats, rng.randint(1, count), HouseRules(), stakes, stacks).new_hand()
    deck = list(map(str, rng.sample(game.cards, game.deck)))

    def happen(event):
        event.apply(hand, "dealer")

    def place(where, cards):
        for _ in range(cards):
            happen(ev.CardPlaced(len(hand.slots) + 1, where, deck.pop()))

    happen(ev.PostsChanged(posts))
    while not (betting := betting_so_far(hand)).over:
        options, seat = betting.options(), bettors(hand)[betting.actor].number
        action = rng.choice(["call"] * 4 + ["fold"] * bool(options.call) * 2 + ["raise"] * (not options.barred))
        total = (
            rng.choice([options.least, options.most, rng.randrange(options.least, options.most + 1, stakes.chip)])
            if action == "raise"
            else 0
        )
        happen(ev.Acted(seat, action, total))
    place("board:1", 5 if betting.live[1:] else max(betting.street, game.early))
    if may_run_twice and betting.live[1:] and betting.street < 5 and rng.random() < 0.5:
        happen(ev.BoardsChanged(shared := betting.street or game.early))
        place("board:2", 5 - shared)
    for seat in (bettors(hand)[n] for n in betting.live if betting.live[1:]):
        if (
            seat != bettors(hand)[betting.live[-1]]
            and len(betting.with_chips) == len(betting.live)
            and rng.random() < 0.2
        ):
            happen(ev.SeatMarked(seat.number, "folded"))
        else:
            place(seat.place, game.hole)
    happen(ev.HandClosed())
    return hand


def written(hand):
    """The hand's text, and the stack that each seat was booked to finish with."""
    ruling, row = rule(hand), HandRow(7, 1, 1, OPENED, 1)
    finished = {
        seat: hand.stakes.currency.number(stack + ruling.payout.net[seat]) for seat, stack in hand.stacks.items()
    }
    return hand_pokerstars(StoredHand(row, [], hand, []), {"status": ruling.status}), finished


def counted(text):
    """Each seat's last stack, by adding up the lines as a tracker does. Every line must be one that it knows."""
    money, (play, summary) = r"[$€]?([\d.]+)", text.strip().split("\n*** SUMMARY ***\n")
    seats = {name: int(seat) for seat, name in re.findall(r"^Seat (\d+): (\S+) \(", play, re.M)}
    stacks = {name: Decimal(n) for name, n in re.findall(rf"^Seat \d+: (\S+) \({money} in chips\)$", play, re.M)}
    in_front, won, pot, has_small_blind = Counter(), Counter(), 0, False
    for line in play.split("\n")[2 + len(seats) :]:
        if paid := re.fullmatch(
            rf"(\S+): (posts [a-z& ]+|calls|bets|raises {money} to) {money}( and is all-in)?", line
        ):
            name, deed, amount = paid[1], paid[2], Decimal(paid[4])
            if paid[3]:
                assert Decimal(paid[3]) == amount - max(in_front.values()) > 0
                amount -= in_front[name]
            is_dead = deed == "posts the ante" or (deed == "posts small blind" and has_small_blind)
            has_small_blind |= deed == "posts small blind"
            if "&" in deed:  # its small blind, which is dead, is a third of it at these stakes
                in_front[name] -= amount / 3
            in_front[name] += amount * (not is_dead)
            stacks[name], pot = stacks[name] - amount, pot + amount
            assert (bool(paid[5]), amount > 0) == (stacks[name] == 0, True)
        elif back := re.fullmatch(rf"Uncalled bet \({money}\) returned to (\S+)", line):
            assert in_front[back[2]] - Decimal(back[1]) == sorted([0, *in_front.values()])[-2]
            stacks[back[2]], pot = stacks[back[2]] + Decimal(back[1]), pot - Decimal(back[1])
        elif taken := re.fullmatch(rf"(\S+) collected {money} from (pot|main pot|side pot(-\d)?)", line):
            won[taken[1]] += Decimal(taken[2])
        elif re.match(r"\*\*\* (FIRST |SECOND )?(FLOP|TURN|RIVER) \*\*\* \[", line):
            in_front = Counter()
        else:
            assert re.fullmatch(
                r"\S+: (folds|checks|mucks hand|doesn't show hand|shows \[.+\] \(.+\))|No low hand qualified"
                r"|\*\*\* (HOLE CARDS|(FIRST |SECOND )?SHOW DOWN) \*\*\*|\*\*\* PRE-FLOP \*\*\* \[..\]",
                line,
            )
    assert Decimal(re.match(rf"Total pot {money}", summary)[1]) == pot == won.total()
    for name, outcome in re.findall(r"^Seat \d+: (\S+) (.+)$", summary, re.M):
        assert sum(map(Decimal, re.findall(rf"(?:won|collected) \({money}\)", outcome))) == won[name]
    return {seats[name]: stack + won[name] for name, stack in stacks.items()}


def plays_the_board(hand):
    board = known_cards(hand, "board:1")
    holes = (known_cards(hand, hand.seat(seat).place) for seat in rule(hand).shares)
    return any(make_hand(hand.game, hole, board).high == make_hand(hand.game, [], board).high for hole in holes)


class WithAntes(PokerStarsParser):
    """PokerKit's own passes over an ante."""

    ANTE_POSTING = re.compile(r"(?P<player>.+): posts the ante \D?(?P<ante>[0-9.]+)")


@pytest.mark.parametrize(("seed", "hands"), [(1, 40), pytest.param(2, 200, marks=pytest.mark.thorough)])
def test_pokerkit_reads_no_limit_holdem_back_to_the_same_stacks(seed, hands):
    rng, exact = Random(seed), 0
    for _ in range(hands):
        currency, chip = rng.choice([(DOLLARS, 100), (Currency("EUR", "€", 2), 5), (Currency(), 1)])
        ante = chip * (rng.random() < 0.2)
        stakes = Stakes("cash", "actions", currency, chip, 0, chip, 2 * chip, ante)
        text, finished = written(hand := random_hand(rng, GAMES["holdem"], stakes, Posts(), least_stack=4))
        with warnings.catch_warnings(action="ignore"):
            [history] = (
                WithAntes()(text, error_status=True) if ante else HandHistory.from_pokerstars(text, error_status=True)
            )
            *_, state = history
        read = dict(zip(history.seats, state.stacks, strict=True))
        if "mucks hand" in text and plays_the_board(hand):
            continue  # it passes over a muck, and gives that player the board too
        # It gives all the odd chips of a split pot to one player, and may divide them.
        if any(len(portion.shares) > 1 for _, portions in rule(hand).payout.split for portion in portions):
            assert read == pytest.approx(finished, abs=len(read) * currency.number(chip)), text
        else:
            assert read == finished, text
            exact += 1
    assert exact > 0.85 * hands


@pytest.mark.parametrize("game", ["holdem", "short-deck", "omaha", "omaha8", "omaha5", "bigo", "omaha6", "courchevel"])
def test_the_lines_of_any_hand_add_up_to_its_stacks(game):
    rng, game = Random(game), GAMES[game]
    for _ in range(40):
        chip = rng.choice([25, 100])
        house = {"big_blind_ante": rng.random() < 0.3, "limit": rng.choice(game.limits)}
        stakes = Stakes("cash", "actions", DOLLARS, chip, 0, chip, 2 * chip, chip * rng.choice([0, 0, 1]), **house)
        straddle = Posts(True, on_the_button=rng.random() < 0.5, restraddles=rng.randint(0, 1))
        missed = Posts(no_small_blind=rng.random() < 0.3, live=(rng.randint(1, 3),), dead=(rng.randint(1, 3),))
        posts = rng.choice([Posts(), Posts(bomb=3 * chip), straddle, missed, missed])
        text, finished = written(random_hand(rng, game, stakes, posts, may_run_twice=True))
        assert counted(text) == finished, text


def test_any_hands_bets_give_the_same_text_when_they_are_added_afterwards():
    rng, stakes = Random(0), Stakes("cash", "actions", ante=100)
    for _ in range(60):
        game, posts = GAMES[rng.choice(["holdem", "bigo"])], rng.choice([Posts(), Posts(True), Posts(bomb=300)])
        typed = random_hand(rng, game, stakes, posts, may_run_twice=True)
        ruling = rule(typed)
        unbet = replace(typed, stakes=Stakes("cash"), stacks={}, bets=[], marks={}, entered_posts=None)
        unbet.awarded = () if ruling.showdowns else ruling.high
        added = AddedBets(stakes, posts, typed.button, typed.stacks, tuple(typed.bets))
        assert written(with_added_bets(unbet, added))[1] == written(typed)[1]


def test_a_hand_is_worded_as_pokerstars_words_it():
    night = ChipNight(buy_ins={"Ann": 20, "Bob": 100, "Cy": 50}, chip="0.50")
    night.bet("6.50 c c  13.50 c 43.50 c")
    night.showdown()
    night.do("book")
    stored, record = night.referee.archive.exported_hand(1)
    text = hand_pokerstars(StoredHand(HandRow(7, 1, 1, OPENED, 1), [], stored.hand, []), record)
    assert (
        text
        == """\
PokerStars Hand #1783000000007:  Omaha Pot Limit ($1/$2 USD) - 2026/07/02 13:46:40 UTC [2026/07/02 09:46:40 ET]
Table 'Feltwatch 1' 6-max Seat #3 is the button
Seat 1: Ann ($20 in chips)
Seat 2: Bob ($100 in chips)
Seat 3: Cy ($50 in chips)
Ann: posts small blind $1
Bob: posts big blind $2
*** HOLE CARDS ***
Cy: raises $4.50 to $6.50
Ann: calls $5.50
Bob: calls $4.50
*** FLOP *** [Ks 9s 7d]
Ann: bets $13.50 and is all-in
Bob: calls $13.50
Cy: raises $30 to $43.50 and is all-in
Bob: calls $30
*** TURN *** [Ks 9s 7d] [4s]
*** RIVER *** [Ks 9s 7d 4s] [2c]
*** SHOW DOWN ***
Ann: shows [Kd Kh 8c 3d] (three of a kind, Kings)
Bob: shows [As Qs 5h 3h] (a flush, Ace high)
Cy: shows [Ac 6d 6h Jc] (a pair of Sixes)
Bob collected $60 from side pot
Bob collected $60 from main pot
*** SUMMARY ***
Total pot $120 Main pot $60. Side pot $60. | Rake $0
Board [Ks 9s 7d 4s 2c]
Seat 1: Ann (small blind) showed [Kd Kh 8c 3d] and lost with three of a kind, Kings
Seat 2: Bob (big blind) showed [As Qs 5h 3h] and won ($120) with a flush, Ace high
Seat 3: Cy (button) showed [Ac 6d 6h Jc] and lost with a pair of Sixes



"""
    )


def test_a_hi_lo_pot_that_is_run_twice():
    night = ChipNight("omaha8", {"Ann": 8, "Bob": 8, "Cy": 8}, limit="pot")
    night.bet("c c c  c c c  6 c c")
    night.tap_in("board", HI_LO_BOARD)
    night.do("boards", how="twice", shared=4)
    night.tap_in("board:2", "5s")
    night.showdown("", HI_LO_HANDS)
    night.do("book")
    lines = body_of(night).split("\n")
    assert lines[lines.index("Cy: calls $6 and is all-in") + 1 :][:9] == [
        "*** FIRST RIVER *** [4c 5d 8h Ks] [Qd]",
        "*** SECOND RIVER *** [4c 5d 8h Ks] [5s]",
        "*** FIRST SHOW DOWN ***",
        "Ann: shows [Ah 2h Jc 9s] (HI: high card Ace; LO: 8,5,4,2,A)",
        "Bob: shows [Ad 2d Tc 9c] (HI: high card Ace; LO: 8,5,4,2,A)",
        "Cy: shows [Kd Kh 9d Js] (HI: three of a kind, Kings)",
        "Cy collected $6 from pot",
        "Ann collected $3 from pot",
        "Bob collected $3 from pot",
    ]
    assert lines[-6:-3] == ["Hand was run twice", "FIRST Board [4c 5d 8h Ks Qd]", "SECOND Board [4c 5d 8h Ks 5s]"]
    assert lines[-1].endswith(", and won ($6) with HI: a full house, Kings full of Fives")


def test_a_folded_or_half_shown_hand_is_not_written():
    night = ChipNight()
    night.tap_in(3, HANDS[3])
    night.tap_in(2, "As")
    night.bet("f f")
    assert body_of(night).split("*** HOLE CARDS ***\n")[1].split("\n") == [
        "Cy: folds",
        "Ann: folds",
        "Uncalled bet ($1) returned to Bob",
        "Bob collected $2 from pot",
        "Bob: doesn't show hand",
        "*** SUMMARY ***",
        "Total pot $2 | Rake $0",
        "Seat 1: Ann (small blind) folded before Flop",
        "Seat 2: Bob (big blind) collected ($2)",
        "Seat 3: Cy (button) folded before Flop (didn't bet)",
    ]


@pytest.mark.parametrize(
    ("game", "stakes", "heading", "is_play_money"),
    [
        ("holdem", {"currency": "GBP"}, "Hold'em No Limit (£1/£2 GBP)", False),
        ("holdem", {"currency": "AUD"}, "Hold'em No Limit (1/2)", True),
        ("holdem", {"currency": "KWD"}, "Hold'em No Limit (1000/2000)", True),
        ("omaha8", {}, "Omaha Hi/Lo Limit ($2/$4 USD)", False),
        ("short-deck", {}, "6+ Hold'em No Limit (Button Blind $2 - Ante $2 USD)", False),
    ],
)
def test_the_stakes_are_in_a_currency_that_trackers_know_or_else_in_play_money(game, stakes, heading, is_play_money):
    night = ChipNight(game, small_blind="1", big_blind="2", chip="1", **stakes)
    night.bet("f f")
    first, second = text_of(night).split("\n")[:2]
    assert (first.split(":  ")[1].split(" - 20")[0], "(Play Money)" in second) == (heading, is_play_money)


def test_a_tournaments_hand_has_its_buy_in_and_level():
    night = TournamentNight(3, entered="actions", bounty="5", fee="2")
    night.bet("f f")
    first, second, third = text_of(night).split("\n")[:3]
    assert f": Tournament #{START:.0f}, $20+$5+$2 USD Hold'em No Limit - Level I (25/50) - " in first
    assert second.startswith(f"Table '{START:.0f} 1' 6-max Seat #")
    assert third.endswith(" (5000 in chips)")


@pytest.mark.parametrize(
    ("game", "bets", "boards", "reason"),
    [
        ("pineapple", "f f", None, "PokerStars has no Pineapple"),
        ("holdem", "c c c 2 f f", None, "some of its board is not known"),
        ("holdem", "c c c 2 f f", "double", "a second board only once the betting is over"),
        ("holdem", "100 c f", "thrice", "no third board"),
    ],
)
def test_a_hand_that_a_tracker_would_misread_is_refused_with_the_reason(game, bets, boards, reason):
    night = ChipNight(game)
    if boards:
        night.do("boards", how=boards, shared=0)
    night.bet(bets)
    if boards == "thrice":
        night.tap_in("board:2", "2d 3d 4d 5d 8h")
        night.tap_in("board:3", "2h 3h 4h 5h 8d")
        night.showdown(BOARD, {1: "Ah Ad", 3: "Qh Qd"})
        night.do("book")
    stored, record = night.referee.archive.exported_hand(1)
    assert reason in why_no_pokerstars(stored.hand, record["status"])
    with pytest.raises(InputError, match=reason):
        text_of(night)


@pytest.mark.filterwarnings("ignore:The field")
def test_a_nights_file_has_each_hand_under_its_own_number_and_its_name_says_if_some_are_left_out():
    night = ChipNight("holdem")
    client = create_app(night.referee).test_client()
    night.do("drop-betting")
    night.do("void")
    assert "Hand 1 cannot, since" in client.get("/api/sessions/1/pokerstars.txt").json["error"]
    for _ in range(3):
        night.bet("f f")
    answer = client.get("/api/sessions/1/pokerstars.txt")
    assert answer.headers["Content-Disposition"].endswith("night-1-pokerstars-3-of-4-hands.txt")
    assert len({history.hand for history in HandHistory.from_pokerstars(answer.text, error_status=True)}) == 3
    assert client.get("/api/hands/4/pokerstars.txt").text in answer.text
