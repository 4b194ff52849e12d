import json
import os
import re
import socket
import subprocess
import sys

import cv2
import pytest

from feltwatch_referee.storage.backups import back_up
from tests.commands import run_command
from tests.support import BOARD, HANDS, PHH, FilmedNight, Night, as_sets, feltwatch, showdown_photo, shown

SCORE = ["score", "--game", "PLO", "--board", BOARD, "--hand", f"[bold]Ann={HANDS[1]}", "--hand", f"Bob={HANDS[2]}"]


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_importing_the_api_loads_neither_opencv_nor_flask():
    code = "import sys, feltwatch; print(feltwatch.__all__, {'cv2', 'flask', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "['InputError', 'score'] set()"


def test_the_commands_load_without_pytorch():
    code = "import sys, feltwatch.cli, feltwatch_dashboard.server; print({'torch', 'ultralytics'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize("command", [[], ["audit"], ["serve"]])
def test_help_gives_a_switch_no_value(command):
    printed = run_command(*command, "--help").stdout
    assert re.search(r"--help +Show this message", printed)
    assert "bool" not in printed


def test_score():
    (result,) = lines(run_command(*SCORE, "--paid", "[bold]Ann=30", "--paid", "Bob=20", "--json"))
    assert (result["high"], result["low"], result["shares"]) == (["Bob"], [], {"[bold]Ann": "0", "Bob": "1"})
    assert result["categories"] == {"[bold]Ann": "three of a kind", "Bob": "flush"}
    assert result["payouts"] == {"[bold]Ann": 10, "Bob": 40}
    assert "[bold]Ann   three kings" in run_command(*SCORE).stdout


def test_score_takes_two_boards():
    arguments = [*SCORE, "--board", "Ks 9s 7d 7c 2d", "--paid", "[bold]Ann=$1,200", "--paid", "Bob=12.5"]
    assert lines(run_command(*arguments, "--json"))[0]["payouts"] == {"[bold]Ann": 1200, "Bob": 12.5}
    assert "Second board, [bold]Ann takes 12.50" in run_command(*arguments).stdout


def test_audit_reads_every_history_in_a_file(tmp_path):
    (tmp_path / "one.phh").write_text(PHH, "utf-8-sig", newline="\r\n")
    done = run_command("audit", tmp_path / "one.phh", "--json")
    assert (done.returncode, lines(done)[0]["finishing_stacks"]) == (0, [99, 118.5, 82.5])
    text = f"[1]{PHH.replace('82.5', '83')}[2]{PHH}"
    (tmp_path / "two.phhs").write_text(text)
    done = run_command("audit", tmp_path / "two.phhs")
    assert (done.returncode, "p3 (Cy) should finish with 82.50" in done.stdout) == (1, True)
    (tmp_path / "three.phhs").write_text(f"[0]\nvariant = 'PO'\n{text}")
    done = run_command("audit", tmp_path / "three.phhs", "--json")
    assert (done.returncode, [line.get("agrees") for line in lines(done)]) == (2, [None, False, True])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_batch_runs_past_a_bad_line(tmp_path, encoding):
    good = json.dumps({"game": "omaha", "board": BOARD.split(), "hands": {"Zoë": HANDS[1].split()}}, ensure_ascii=False)
    (tmp_path / "cases.jsonl").write_text(f"{good}\n\n[1]\n{good}\n", encoding, newline="\r\n")
    done = feltwatch("score", "--batch", tmp_path / "cases.jsonl", "--json")
    assert [line.get("high") for line in lines(done)] == [["Zoë"], None, ["Zoë"]]
    assert (done.returncode, "line 3" in done.stderr) == (2, True)


def test_a_batch_runs_past_a_line_that_is_too_deep_or_not_text(tmp_path):
    good = json.dumps({"game": "omaha", "board": BOARD, "hands": {"Ann": HANDS[1]}}).encode()
    (tmp_path / "cases.jsonl").write_bytes(b"\n".join([good.replace(b"Ann", b"Zo\xeb"), b"[" * 99_999, good]))
    answers = lines(run_command("score", "--batch", tmp_path / "cases.jsonl", "--json"))
    assert [line.get("error") for line in answers] == [
        "not UTF-8 text",
        "nested too deeply",
        None,
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([*SCORE, "--hand", "Cy=KsQd2h2d"], "Ks appears more than once"),
        ([*SCORE, "--hand", "Cy=Qd2h"], "'Cy' has 2 cards"),
        ([*SCORE, "--hand", "Bob=Qd2h2d2s"], "'Bob' is given twice"),
        ([*SCORE, "--paid", "Bob=1.500"], "could mean 1500 or 1.5"),
        ([*SCORE, "--game", "razz"], "unknown game 'razz'"),
        (["audit", "missing.phh"], "missing.phh"),
        (["audit", "night.mp4"], "needs --game"),
        (["audit", "night.mp4", "--game", "plo", "--from", "soon"], "--from takes a time"),
        (["verify", "--data", "docs"], "holds no feltwatch.sqlite3"),
        (["score", "--batch", "LICENSE"], "LICENSE: not a batch"),
        (["score", "--colour"], "--colour"),
        (["audit", "night.mp4", "--game", "omaha", "--turn-swap"], "no mystery swaps"),
        (["serve", "--layout", "pyproject.toml"], "not a JSON layout"),
    ],
)
def test_bad_input_exits_2_with_one_line(arguments, cause):
    done = run_command(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["read", "missing.jpg"], "missing.jpg"),
        (["read", "pyproject.toml"], "not a picture"),
        (["audit", "pyproject.toml", "--game", "omaha"], "not a video"),
    ],
)
def test_no_decoder_adds_a_line_of_its_own_about_a_bad_file(arguments, cause):
    done = feltwatch(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


def test_a_busy_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        done = feltwatch("serve", "--port", busy.getsockname()[1], "--data", tmp_path, "--no-browser")
    assert (done.returncode, "in use" in done.stderr) == (2, True)


def test_read_lists_each_physical_card_and_goes_on_past_a_bad_file(tmp_path):
    night = FilmedNight()
    night.board("Ks 9s 7d")
    cv2.imwrite(str(tmp_path / "flop.png"), night.film.picture(night.dealer.now))
    done = run_command("read", "--json", tmp_path / "missing.png", tmp_path / "flop.png")
    missing, flop = lines(done)
    assert (done.returncode, missing["cards"], flop["file"]) == (2, [], str(tmp_path / "flop.png"))
    assert [(card["card"], card["sure"], round(card["y"], 1)) for card in flop["cards"]] == [
        (name, True, 0.5) for name in ("Ks", "9s", "7d")
    ]


def test_audit_of_a_photo_needs_no_layout_and_writes_the_picture(tmp_path):
    cv2.imwrite(str(tmp_path / "table.jpg"), showdown_photo())
    done = run_command("audit", tmp_path / "table.jpg", "--game", "plo", "--annotate", tmp_path / "ruled.png", "--json")
    assert (done.returncode, lines(done)[0]["board"], lines(done)[0]["high"]) == (0, BOARD.split(), ["Seat 2"])
    assert (cv2.imread(str(tmp_path / "ruled.png")) == (90, 195, 240)).all(axis=2).sum() > 2000  # the winner's gold
    done = run_command("audit", tmp_path / "table.jpg", "--game", "plo", "--annotate", tmp_path / "table.jpg")
    assert (done.returncode, "the file being audited" in done.stderr) == (2, True)


def test_audit_takes_part_of_a_video(video):
    done = run_command(
        "audit",
        video,
        "--game",
        "plo",
        "--layout",
        video.with_suffix(".json"),
        "--json",
        "--from",
        "0:01",
        "--to",
        "4.2",
    )
    assert [(hand["status"], hand["board"]) for hand in lines(done)] == [("no-showdown", BOARD.split()[:4])]


def test_verify_exits_1_and_names_the_hand(tmp_path):
    night = Night(tmp_path)
    night.do("award", seats=[1])
    assert run_command("verify", "--data", tmp_path).stdout == "Hands replayed: 1. Differences: 0.\n"
    with night.referee.venue.store._db as database:
        database.execute("UPDATE ledger SET amount = '5' WHERE unit = 'points'")
    done = run_command("verify", "--data", tmp_path)
    assert (done.returncode, done.stdout.splitlines()[0].startswith("Session 1, hand 1: the ledger has 5")) == (1, True)


def test_restore_and_prune_say_what_they_did(tmp_path):
    assert "has no sound backup" in run_command("restore", "--data", tmp_path).stderr
    Night(tmp_path).referee.venue.close()
    backup = back_up(tmp_path)
    assert "left as it is" in run_command("restore", "--data", tmp_path).stdout
    said = run_command("restore", "--roll-back", "--yes", "--data", tmp_path).stdout
    assert f"Backup: {backup}" in said
    assert "Restored." in said
    assert run_command("prune", "--older-than", 30, "--data", tmp_path).stdout.startswith("Pictures deleted: 0")


def test_audit(video, tmp_path):
    extras = ("--json", "--progress", "--report", tmp_path / "report.html")
    done = run_command("audit", video, "--game", "omaha", "--layout", video.with_suffix(".json"), *extras)
    assert [line.split("%")[0].strip()[0] for line in done.stderr.splitlines()] == list("0123456789")
    assert "Hand 1: Seat 2 wins" in (tmp_path / "report.html").read_text(encoding="utf-8")
    (hand,) = lines(done)
    assert (done.returncode, hand["status"], hand["board"], hand["high"]) == (0, "ruled", BOARD.split(), ["Seat 2"])
    assert shown(hand) == as_sets(HANDS)


def test_a_report_says_that_the_video_cut_its_last_hand_short(video, tmp_path):
    extras = ("--to", "6", "--report", tmp_path / "report.html")
    run_command("audit", video, "--game", "omaha", "--layout", video.with_suffix(".json"), *extras)
    assert "The video ends before hand 1 is swept." in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_audit_exits_1_when_a_hand_needs_review(video):
    done = run_command("audit", video, "--game", "bigo", "--layout", video.with_suffix(".json"))
    assert (done.returncode, "Is this Omaha Hi-Lo?" in done.stdout) == (1, True)


def test_odds_are_exact_unless_a_hand_is_random():
    exact = run_command("odds", "--game", "plo", "--hand", "Ann=A♠A♥8♦3♣", "--hand", "[b]=ks,kh,qs,jh", "--json")
    assert [json.loads(exact.stdout)[key] for key in ("exact", "equity")] == [True, {"Ann": 0.56893, "[b]": 0.43107}]
    sampled = run_command("odds", "--game", "nlh", "--hand", "Ann=AsAh", "--hand", "Bob=random", "--seed", "7")
    assert "200,000 deals with seed 7: each equity is within 0.1" in sampled.stdout
    turn = run_command("odds", "--game", "nlh", "--hand", "A=AsAh", "--hand", "B=KdKc", "--board", "2c7d9h4s", "--json")
    assert [json.loads(turn.stdout)[key] for key in ("leaders", "outs")] == [["A"], {"A": [], "B": ["Ks", "Kh"]}]


def test_splits_lists_a_line_for_each_way():
    ways = lines(run_command("splits", "AsAhKsKh", "Qd Jd Tc 9c", "--json"))
    assert (len(ways), ways[0]["hands"]) == (35, [["As", "Ah", "Ks", "Kh"], ["Qd", "Jd", "Tc", "9c"]])
    refusal = run_command("splits", "AsAhKs")
    assert (refusal.returncode, refusal.stderr) == (2, "feltwatch: a deal has 6, 8 or 12 cards, not 3\n")


@pytest.mark.parametrize(("setting", "warns"), [("WAKEPY_FAKE_SUCCESS", False), ("WAKEPY_FORCE_FAILURE", True)])
def test_serve_asks_to_stay_awake_and_says_if_it_cannot(setting, warns, tmp_path):
    command = [sys.executable, "-m", "feltwatch", "serve", "--no-browser", "--port", "0", "--data", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | {setting: "yes"}) as server:
        printed = server.stdout.readline() + server.stdout.readline()
        server.terminate()
    assert ("switch its sleep off" in printed) == warns


def test_odds_imports_nothing_that_only_other_commands_need():
    code = """import atexit, sys
atexit.register(lambda: print({"cv2", "rich", "sqlite3", "feltwatch.scoring", "feltwatch_referee"} & set(sys.modules)))
from feltwatch.cli import main
main()"""
    odds = ["odds", "--game", "holdem", "--hand", "A=AsKs", "--hand", "B=QdQh", "--board", "2s7sTd3c", "--json"]
    assert subprocess.check_output([sys.executable, "-c", code, *odds], text=True).splitlines()[-1] == "set()"
