"""`audit` on several files and folders."""

import json

import cv2

from tests.commands import run_command
from tests.support import PHH, WALK, ohh, showdown_photo

GOOD, WRONG = ohh(WALK, wins={2: 2}), ohh(WALK, wins={1: 2}, game_number=8)


def test_it_goes_past_bad_hands_and_bad_files_and_ends_with_totals(tmp_path):
    (tmp_path / "night" / "late").mkdir(parents=True)
    (tmp_path / "night" / "a.ohh").write_text(f"{GOOD}\n\n{GOOD[:200]}\n\n{WRONG}", "utf-16")
    (tmp_path / "night" / "b.ohh").write_bytes(b"\xff\xd8\xff")
    (tmp_path / "night" / "late" / "c.txt").write_text(GOOD)
    for other in ("notes.txt", "table.jpg", "._a.ohh"):
        (tmp_path / "night" / other).write_text("something else")
    (tmp_path / "d.PHH").write_text(PHH)
    done = run_command("audit", tmp_path / "night", tmp_path / "gone.ohh", tmp_path / "d.PHH", "--json", "--progress")
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(line["file"][-5:], line.get("hand"), line.get("agrees")) for line in lines] == [
        *(("a.ohh", "7", True), ("a.ohh", "#2", None), ("a.ohh", "8", False), ("b.ohh", None, None)),
        *(("c.txt", "7", True), ("e.ohh", None, None), ("d.PHH", None, True)),
    ]
    assert (done.returncode, lines[0].keys() == lines[-1].keys(), "100%" in done.stderr) == (2, True, True)
    assert done.stderr.splitlines()[-1] == (
        "5 hands in 5 files. Agree with their record: 3. Do not agree: 1. Could not be read: 1. Files refused: 2. "
        "Files of other kinds, passed over: 2."
    )


def test_thousands_of_hands_come_out_in_order_and_one_altered_exits_1(tmp_path):
    hands = [GOOD.replace('"7"', f'"{n}"') for n in range(1500)]
    (tmp_path / "all.ohh").write_text("\n".join([*hands, WRONG]))
    done = run_command("audit", tmp_path / "all.ohh")
    assert [line.split("[")[1].split("]")[0] for line in done.stdout.splitlines()[:1501]] == [
        *map(str, range(1500)),
        "8",
    ]
    assert (done.returncode, done.stdout.splitlines()[-1][:23]) == (1, "1,501 hands in 1 file. ")


def test_with_a_game_a_folders_photos_are_ruled_too(tmp_path):
    cv2.imwrite(str(tmp_path / "a.jpg"), showdown_photo())
    (tmp_path / "b.jpg").write_bytes(b"")
    (tmp_path / "c.phh").write_text(PHH)
    done = run_command("audit", tmp_path, "--game", "plo", "--json")
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(line["file"][-5:], line.get("high")) for line in lines] == [
        ("a.jpg", ["Seat 2"]),
        ("b.jpg", None),
        ("c.phh", ["Bob"]),
    ]


def test_a_sites_own_text_is_told_what_it_is_not_and_what_is_read(tmp_path):
    (tmp_path / "HH.txt").write_text("PokerStars Hand #1: Hold'em No Limit", "utf-8-sig")
    (tmp_path / "ledger.csv").write_text("player_nickname,player_id,session_start_at,buy_in,buy_out,stack,net\n")
    for arguments, said in (
        (["HH.txt", "--game", "nlh"], "PokerStars' own text, not a hand history that Feltwatch reads"),
        (["HH.txt"], "saved cases (.zip), and hand histories as PHH (.phh, .phhs), OHH (.ohh) or Poker Now's log"),
        (["ledger.csv"], "Poker Now's ledger, which has results and no hands. Bring them in with `feltwatch import`"),
    ):
        done = run_command("audit", tmp_path / arguments[0], *arguments[1:])
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
        assert said in done.stderr
    assert "nothing to audit in" in run_command("audit", tmp_path).stderr
