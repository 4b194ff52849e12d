"""`feltwatch audit --chips --blinds`."""

import cv2
import pytest

from feltwatch.commands.audit_chips import ChipOptions, read_chip_options
from feltwatch_engine.games import GAMES
from tests.commands import run_command
from tests.support import PHH, showdown_photo


def test_values_and_blinds_are_read_as_people_type_them():
    typed = read_chip_options("White=0.25, GRAY = 1,red=$5", " 0.25 / 0.50", GAMES["holdem"])
    assert typed == ChipOptions({"white": 25, "grey": 100, "red": 500}, (25, 50))


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--chips white=1", "give --chips and --blinds together"),
        ("--blinds 1/2", "give --chips and --blinds together"),
        ("--chips white --blinds 1/2", "--chips takes a name and a value"),
        ("--chips teal=1 --blinds 1/2", "but not 'teal'"),
        ("--chips white=1,white=5 --blinds 1/2", "white"),
        ("--chips white=0 --blinds 1/2", "a white chip must be worth something"),
        ("--chips white=lots --blinds 1/2", "a white chip, 'lots'"),
        ("--chips white=1 --blinds 2", "--blinds takes the small and the big blind"),
        ("--chips white=1 --blinds 2/1", "no less than the small blind"),
        ("--chips red=5 --blinds 1/2", "the small blind, $1, cannot be made when the smallest chip is $5"),
        ("--chips white=1 --blinds 1/2 --game 2omaha", "has no betting"),
    ],
)
def test_chips_or_blinds_that_cannot_be_used_are_refused_with_the_cause(flags, cause):
    done = run_command("audit", "night.mp4", "--game", "holdem", *flags.split())
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr


def test_only_a_videos_bets_are_counted(tmp_path):
    cv2.imwrite(str(tmp_path / "a.jpg"), showdown_photo())
    (tmp_path / "a.phh").write_text(PHH)
    for name in ("a.jpg", "a.phh"):
        done = run_command("audit", tmp_path / name, "--game", "omaha", "--chips", "white=1", "--blinds", "1/2")
        assert (done.returncode, "--chips does not apply" in done.stderr) == (2, True)
