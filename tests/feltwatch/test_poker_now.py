"""`audit` and its page on Poker Now's log."""

import csv
import io
import json
import re

import pytest

from feltwatch_dashboard.app import create_app
from tests.commands import run_command
from tests.support import PHH, WALK, Night, ohh

PLAYERS = {"A": "Ann @ a1X9-qq", "B": 'spa @ "ces" @ Zt77_b0', "C": "Cy, all in @ k3k3Lmn", "N": "Cy, all in @ new_id"}
BOB, CY = 'spa @ "ces"', "Cy, all in"
BLINDS = "<A> posts a small blind of 1; <B> posts a big blind of 2"
RIVER = "Flop:  [K♠, 9♠, 7♦]; Turn: K♠, 9♠, 7♦ [4♠]; River: K♠, 9♠, 7♦, 4♠ [10♣]"
SHOWDOWN = f"""{BLINDS}; <C> raises to 6; <A> folds; <B> raises to 100 and go all in; <C> calls 100 and go all in;
    <B> shows a A♠, Q♠.; <C> shows a K♦.; <C> shows a K♥.; {RIVER};
    <B> collected 201 from pot with Flush, A High (combination: A♠, K♠, Q♠, 9♠, 4♠)"""
FOLDED = f"{BLINDS}; <C> folds; <A> folds; Uncalled bet of 1 returned to <B>; <B> collected 2 from pot"


def hand(script, stacks=(100, 100, 100), game=" (id: x1)  No Limit Texas Hold'em", button="dealer: <C>"):
    seats = " | ".join(
        f"#{seat} <{who}> ({stack})" for seat, who, stack in zip((1, 4, 10), "ABC", stacks, strict=False)
    )
    return f"-- starting hand #{{n}}{game} ({button}) --; Player stacks: {seats}; {script}; -- ending hand #{{n}} --"


def log(*scripts, **dialect):
    """As Poker Now writes it, with the newest entry first. Entries are parted by `;`, and `<A>` is a player."""
    entries = [entry.strip() for n, script in enumerate(scripts, 1) for entry in script.format(n=n).split(";")]
    named = (re.sub("<(.)>", lambda who: f'"{PLAYERS[who[1]]}"', entry) for entry in entries)
    rows = [(entry, "2026-07-23T06:57:40.853Z", 178478986085300 + n) for n, entry in enumerate(named)]
    csv.writer(text := io.StringIO(), **dialect).writerows([("entry", "at", "order"), *reversed(rows)])
    return text.getvalue()


@pytest.fixture
def audit(tmp_path):
    def run(text, encoding="utf-8"):
        (tmp_path / "log.csv").write_bytes(text.encode(encoding))
        done = run_command("audit", tmp_path / "log.csv", "--json")
        return done.returncode, [json.loads(line) for line in done.stdout.splitlines()] or done.stderr

    return run


@pytest.mark.parametrize(
    ("script", "table", "stacks"),
    [
        (SHOWDOWN, {}, [99, 201, 0]),
        (FOLDED, {"game": "  (No Limit Texas Hold'em)", "button": "dead button"}, [99, 101, 100]),
        (
            """<A> posts an ante of 0.10; <B> posts an ante of 0.10; <C> posts an ante of 0.10;
            <A> posts a small blind of 0.25; <B> posts a big blind of 0.50; <C> posts a straddle of 1.00;
            <A> calls 1.00; <B> folds; <C> raises to 3.10; <A> folds; Uncalled bet of 2.10 returned to <C>;
            <C> collected 2.80 from pot""",
            {"stacks": ("10.00",) * 3},
            [8.9, 9.4, 11.7],
        ),
        (
            f"""{BLINDS}; <C> posts a missing small blind of 1; <C> posts a missed big blind of 2;
            <A> posts a missed big blind of 2; <C> checks; <A> checks; <B> raises to 9; <C> folds; <A> folds;
            Uncalled bet of 7 returned to <B>; <B> collected 7 from pot""",
            {},
            [98, 105, 97],
        ),
        (
            """Dead Small Blind; <A> posts a big blind of 2; <B> folds;
            The player <N> changed the ID from k3k3Lmn to new_id because authenticated login.;
            <N> raises to 6; <A> folds; Uncalled bet of 4 returned to <N>; <N> collected 4 from pot""",
            {},
            [98, 100, 102],
        ),
        (
            f"""{BLINDS}; <C> raises to 100 and go all in; <A> folds; <B> calls 40 and go all in;
            <B> chooses to  run it twice.; Uncalled bet of 60 returned to <C>; <B> shows a A♠, Q♠.;
            <C> shows a K♦, K♥.; {RIVER}; Flop (second run):  [2♦, 3♦, 8♣]; Turn (second run): 2♦, 3♦, 8♣ [9♥];
            River (second run): 2♦, 3♦, 8♣, 9♥ [J♥]; <B> collected 41 from pot with Flush, A High (combination: A♠);
            <C> collected 40 from pot with Pair, K's on the second run  (combination: K♦)""",
            {"stacks": (100, 40, 100)},
            [99, 41, 100],
        ),
        (
            """<C> posts a bet of 5 (bomb pot bet); <A> calls 5 (bomb pot bet); <B> calls 5 (bomb pot bet);
            Flop:  [K♠, 9♠, 7♦]; Flop (second board):  [2♦, 3♦, 8♣]; <A> checks; <B> bets 15; <C> folds; <A> folds;
            Uncalled bet of 15 returned to <B>; <B> collected 15 from pot""",
            {"game": " (id: x1)  Pot Limit Omaha 5 Hi", "button": "dead button"},
            [95, 110, 95],
        ),
        (
            """<B> posts a small blind of 1; <A> posts a big blind of 2; <B> raises to 6 and go all in; <A> calls 6;
            <A> shows a A♥, 2♥, J♣, 9♠.; <B> shows a K♦, K♥, 9♦, J♠.; Flop:  [4♣, 5♦, 8♥]; Turn: 4♣, 5♦, 8♥ [K♠];
            River: 4♣, 5♦, 8♥, K♠ [Q♦]; <B> collected 6 from pot with hi hand; <A> collected 6 from pot with low""",
            {"stacks": (9, 6), "game": " (id: x)  Pot Limit Omaha Hi/Lo (8 or Better)", "button": "dealer: <B>"},
            [9, 6],
        ),
    ],
)
def test_each_kind_of_hand_agrees_with_its_log(audit, script, table, stacks):
    status, [audited] = audit(log(hand(script, **table)))
    assert (status, audited["agrees"], audited["problems"], audited["notes"]) == (0, True, [], [])
    assert (audited["finishing_stacks"], audited["players"]) == (stacks, ["Ann", BOB, CY][: len(stacks)])


def test_a_short_big_blind_is_called_at_the_size_in_force_and_what_lies_between_hands_is_passed_over(audit):
    short = f"""<A> posts a small blind of 5; <B> posts a big blind of 1 and go all in ; <C> calls 10; <A> folds;
        Uncalled bet of 5 returned to <C>; <B> shows a A♠, Q♠.; <C> shows a K♦, K♥.; {RIVER};
        <B> collected 3 from pot; <C> collected 8 from pot"""
    between = """; <A> shows a 2♦.; Undealt cards:  [9♣, 5♥, 10♠, 9♠, 6♣]; <A> paid 30 for the 7-2 bounty to <B>;
        Game Config Changes\n* Double Board: off » always; The game's big blind was changed from 2 to 10."""
    status, hands = audit(log("<A> folds; -- ending hand #1 --", hand(FOLDED) + between, hand(short, (100, 1, 100))))
    assert [(audited["hand"], audited["agrees"], audited["problems"]) for audited in hands] == [
        ("#2", True, []),
        ("#3", True, []),
    ]
    assert status == 0


@pytest.mark.parametrize(
    ("right", "wrong", "status", "said"),
    [
        ("<B> collected", "<C> collected", 1, f"{BOB} should collect 201, but the file has 0"),
        ("<A> folds", "<A> folds; Uncalled bet of 9 returned to <A>", 1, "the pot comes to 201, but the file has 192"),
        ("<C> shows a K♥", "<C> shows a A♠", 1, "As is dealt twice"),
        ("<C> calls 100 and go all in", "<C> calls with 100", 2, "is not an entry that Feltwatch knows"),
        ("<A> folds", "<N> folds", 2, "is not among the players' stacks"),
        ("Texas Hold'em", "Badugi", 2, "is not one of Poker Now's games that Feltwatch knows"),
        ("Player stacks", "Players stacks", 2, "the wording that Poker Now gave up in 2020"),
        ("[4♠]", "[4?]", 2, "'4?' is not a card"),
    ],
)
def test_a_hand_that_is_wrong_is_named_and_the_others_are_still_checked(audit, right, wrong, status, said):
    code, (first, second) = audit(log(hand(SHOWDOWN).replace(right, wrong), hand(FOLDED)))
    assert (code, second["agrees"]) == (status, True)
    assert said in first.get("error", " ".join(first.get("problems", [])))


def test_a_log_that_was_downloaded_during_a_hand_says_so_of_that_hand(audit):
    _, (_, last) = audit(log(hand(FOLDED), hand(BLINDS).rpartition(";")[0]))
    assert last["problems"] == [f"the history stops with {CY} still to act"]


def test_it_is_read_as_a_spreadsheet_saves_it(audit):
    hands = hand(SHOWDOWN), hand(FOLDED)
    header, *rows = log(*hands).splitlines(keepends=True)
    expected = audit(log(*hands))
    rounded = re.sub(r"1784\d{11}", "1,78479E+14", log(*hands, delimiter=";"))
    for text, encoding in (
        (rounded, "utf-8-sig"),
        (log(*hands, delimiter=";").replace("178478986085", "178.478.986.085."), "utf-8"),
        (log(*hands, delimiter="\t", quoting=csv.QUOTE_ALL), "utf-16"),
        ("".join(["Friday's game,,\n\n", header.title(), *reversed(rows), ",,\n"]), "utf-8"),
    ):
        assert audit(text, encoding) == expected


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("entry,at,order\n", "log.csv: a Poker Now log with no hand in it"),
        (log(hand(FOLDED)).replace("178478986085306", "x"), "log.csv: line 4 is not an entry, its time and its order"),
        (log(hand(FOLDED))[:-60], "log.csv: line 10 is not an entry"),
    ],
)
def test_a_file_that_is_no_whole_log_gets_one_line(audit, text, said):
    status, complaint = audit(text)
    assert (status, said in complaint, complaint.count("\n")) == (2, True, 1)


def test_the_page_counts_the_hands_of_any_history_and_lists_those_to_look_at():
    client = create_app(Night().referee).test_client()

    def send(name, content):
        return client.post(
            "/api/histories", query_string={"name": name}, data=content, headers={"Origin": "http://localhost"}
        ).json

    wrong = hand(SHOWDOWN).replace("<B> collected", "<C> collected")
    view = send("log.csv", log(hand(FOLDED), wrong, hand(SHOWDOWN)))
    assert (view["hands"], view["findings"]) == (3, {"Agree with their record": 2, "Do not agree": 1})
    assert [(listed["heading"], listed["winners"], listed["cards"][CY]) for listed in view["listed"]] == [
        ("#2", [BOB], ["Kd", "Kh"])
    ]
    for name, content in (("a.phh", PHH), ("a.txt", ohh(WALK, wins={2: 2}))):
        assert send(name, content)["findings"] == {"Agree with their record": 1}
    assert "on the Season page" in send("ledger.csv", "player_nickname,player_id,net\n")["error"]
    assert send("log.csv", b"entry,at,order\n\xff") == {"error": "log.csv: not UTF-8 text"}
    assert "over this page's limit of 10 MB" in send("log.csv", b"x" * 10_000_001)["error"]
