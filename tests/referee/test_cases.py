"""A hand that went wrong is saved as one file, which `audit` replays."""

import io
import json
import zipfile
from contextlib import closing
from random import Random

import numpy as np
import pytest

from feltwatch_engine.errors import InputError
from feltwatch_referee.audit.case import audit_case
from feltwatch_referee.evidence import reels
from feltwatch_referee.evidence.case import open_case, write_case
from feltwatch_referee.evidence.pruning import prune
from feltwatch_vision.capture.frames import Frame
from feltwatch_vision.capture.video import VideoFile
from tests.sightings import SightedNight
from tests.support import HANDS, FilmedNight, Night, differences, feltwatch


def saved(referee, hand, path):
    case, reel = referee.archive.case(hand)
    with path.open("wb") as file:
        write_case(case, reels.reel_frames(reel), file)
    return path


def replayed(path):
    done = feltwatch("audit", path, "--json")
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]


def test_a_case_holds_the_video_the_sightings_and_the_correction_and_no_name(tmp_path):
    night = FilmedNight(seats=2, pace=0.7, folder=tmp_path / "data")
    night.do("line-up", names=["Annabel", "Bobby"], game="omaha")
    night.play(hands={1: HANDS[1], 2: HANDS[2]})
    night.sweep()
    status, lines = replayed(saved(night.referee, 1, tmp_path / "right.zip"))
    assert [(line["replayed"], line["high"], line["agrees"]) for line in lines] == [
        ("sightings", ["Seat 2"], True),
        ("video", ["Seat 2"], True),
    ]
    night.do("name-card", 1, slot=night.slot("As", 1), card="Td")
    night.referee.venue.close()
    assert (status, differences(tmp_path / "data")) == (0, [])

    for reel in (tmp_path / "data" / "reels").iterdir():
        reel.rename(reel.with_name("1-9"))  # as if newer hands had pushed it out
    with closing((referee := Night(tmp_path / "data").referee).venue):
        status, (line,) = replayed(saved(referee, 1, tmp_path / "wrong.zip"))
    assert (status, line["high"], line["correction"]["high"], line["agrees"]) == (1, ["Seat 2"], ["Seat 1"], False)
    with zipfile.ZipFile(tmp_path / "wrong.zip") as archive:
        assert b"Annabel" not in archive.read("case.json")
    prune(tmp_path / "data", 1)
    assert list((tmp_path / "data" / "reels").iterdir()) == []


def test_a_cases_video_keeps_the_tables_time_and_colours_at_any_size(tmp_path):
    night, green, red = SightedNight(), (70, 110, 30), (30, 30, 200)
    night.fold_to(2)
    shown = [(green, (121, 161), 10), (red, (240, 320), 11), (green, (121, 161), 100)]
    frames = [Frame(np.full((*size, 3), colour, np.uint8), time) for colour, size, time in shown]
    with (tmp_path / "case.zip").open("wb") as file:
        write_case(night.referee.archive.case(1)[0], frames, file)
    with open_case(tmp_path / "case.zip") as (_, video), closing(VideoFile(video)) as source:
        pictures = np.array([frame.picture for frame in source.frames()])
    assert pictures.shape[1:] == (120, 160, 3)
    assert np.abs(pictures.mean(axis=(1, 2)) - ([green] * 8 + [red] * 48 + [green] * 24)).max() < 4


def test_reels_keep_within_their_budget_and_the_newest_stay(tmp_path, monkeypatch):
    monkeypatch.setattr(reels, "_MOST_BYTES", 900_000)
    monkeypatch.setattr(reels, "_MOST_FOR_A_HAND", 300_000)
    monkeypatch.setattr(reels, "_OPENING", 180_000)
    picture = FilmedNight().film.picture(0)
    with closing(reels.Reels(tmp_path)) as kept:
        for hand in range(1, 7):
            for frame in range(12):
                kept.add(picture, 100 * hand + frame, (hand, 1e9 + hand))
            seconds = [int(file.stem) // 1000 - 100 * hand for file in kept.files(hand, 1e9 + hand)]
            assert (seconds[0], seconds[-1], len(seconds) < 12) == (0, 11, True)
        assert [bool(kept.files(hand, 1e9 + hand)) for hand in (1, 5, 6)] == [False, True, True]
    assert sum(file.stat().st_size for file in tmp_path.rglob("*.jpg")) < 1_000_000


@pytest.mark.parametrize(
    ("members", "words"),
    [
        (None, "not a zip file"),
        ({"notes.txt": "x"}, "holds no case.json"),
        ({"case.json": "{}"}, "is damaged"),
        ({"case.json": " " * 3_000_000}, "is over 2 MB"),
    ],
)
def test_a_file_that_is_no_case_is_refused_with_the_cause(tmp_path, members, words):
    (path := tmp_path / "case.zip").write_text("no zip")
    if members:
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, text in members.items():
                archive.writestr(name, text)
    done = feltwatch("audit", path)
    assert (done.returncode, words in done.stderr) == (2, True)


def test_a_hand_that_was_tapped_in_has_nothing_to_replay(night, tmp_path):
    night.do("award", seats=[1])
    done = feltwatch("audit", saved(night.referee, 1, tmp_path / "case.zip"))
    assert (done.returncode, "was not filmed" in done.stderr) == (2, True)


@pytest.fixture(scope="module")
def details():
    night = SightedNight()
    night.fold_to(2)
    write_case(night.referee.archive.case(1)[0], [], file := io.BytesIO())
    return zipfile.ZipFile(file).read("case.json")


def places_in(value):
    """Each list or object that holds a plain value, with that value's key."""
    for key, held in value.items() if isinstance(value, dict) else enumerate(value):
        yield from places_in(held) if isinstance(held, dict | list) else [(value, key)]


def audited(fields, path):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("case.json", json.dumps(fields))
    return list(audit_case(path, None))


@pytest.mark.parametrize(
    ("change", "words"),
    [({"left": 0.01}, "times of sighting .* are out of order"), ({"colour": 1}, "colour: is not a")],
)
def test_a_sighting_that_cannot_be_is_named(details, tmp_path, change, words):
    fields = json.loads(details)
    fields["sightings"]["pictured"]["seen"][-1] |= change
    with pytest.raises(InputError, match=words):
        audited(fields, tmp_path / "case.zip")


def test_a_case_with_any_value_changed_is_replayed_or_refused(details, tmp_path):
    rng, refused = Random(1), 0
    for _ in range(300):
        holder, key = rng.choice(list(places_in(fields := json.loads(details))))
        holder[key] = rng.choice(
            [0, -1, 7, 99, 1e300, float("nan"), None, True, "", "nan", "1e300j", "0j", "card", "As"]
        )
        try:
            assert audited(fields, tmp_path / "case.zip")
        except InputError:
            refused += 1
    assert 50 < refused < 280
