"""What counting the bets adds to a night's processor time: python -m benchmarks.counting [FILM.mp4...]

Each frame goes to two referees in turn, of which one counts. With no film it draws a night of its own. A film is taken
to be of the game that its name begins with, at 1/2 with white, red, green and black chips.
"""

import sys
import time
from collections.abc import Iterable
from pathlib import Path

import cv2

from benchmarks.rooms import room_night
from feltwatch_engine.games import Game, find_game
from feltwatch_engine.hand.values import HouseRules
from feltwatch_referee.audit.video import auditor
from feltwatch_referee.cameras.pipeline import Pipeline
from feltwatch_vision.capture.frames import Frame
from feltwatch_vision.capture.video import VideoFile
from feltwatch_vision.detection.models import ModelChoice
from feltwatch_vision.simulation.camera import SimulatedCamera

_USUAL_CHIPS = {"white": 100, "red": 500, "green": 2500, "black": 10000}


def compare(name: str, frames: Iterable[Frame], game: Game, chips: dict[str, int], blinds: tuple[int, int]) -> None:
    reader, spent, filmed, began = ModelChoice().load(None), [0.0, 0.0], 0.0, time.process_time()
    with (
        auditor(game, HouseRules(), None) as plain,
        auditor(game, HouseRules(), None, False, chips, blinds) as counting,
    ):
        pipelines = [Pipeline(plain.intake), Pipeline(counting.intake)]
        for number, frame in enumerate(frames):
            for which in (number % 2, 1 - number % 2):  # the second finds the frame in the processor's cache
                started, filmed = time.process_time(), frame.time
                pipelines[which].pass_on(pipelines[which].read(reader, frame.picture, frame.time), frame.picture)
                spent[which] += time.process_time() - started
    getting, added = time.process_time() - began - sum(spent), spent[1] - spent[0]
    print(
        f"{name}: getting the frames takes {getting / filmed:.1%} of a core, following {spent[0] / filmed:.1%}, and "
        f"counting {added / filmed:.1%}. That adds {added / spent[0]:.0%} to following, and "
        f"{added / (spent[0] + getting):.0%} to both."
    )


if __name__ == "__main__":
    cv2.setNumThreads(1)
    for film in map(Path, sys.argv[1:]):
        compare(
            film.name, VideoFile(film, threads=1).frames(), find_game(film.stem.split("-")[0]), _USUAL_CHIPS, (100, 200)
        )
    if not sys.argv[1:]:
        night, stand = room_night(1, 3, real_bets=True)
        assert night.cash_game
        frames, given = SimulatedCamera(night.film, stand).frames(0, night.dealer.now), night.cash_game.chip_set
        compare("A night of its own", frames, night.game, given.values, given.blinds)
