"""Fine-tunes the shipped detector and reader on one deck, side by side, for a fixed time."""

import os
import time
from collections import Counter
from collections.abc import Callable, Mapping
from concurrent.futures import ProcessPoolExecutor, wait
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from functools import partial
from importlib.resources import as_file, files
from multiprocessing import get_context
from pathlib import Path

import cv2

from feltwatch_engine.cards import Card
from feltwatch_vision.detection.models import ModelChoice
from feltwatch_vision.detection.reader import Reader
from feltwatch_vision.readings import Index
from feltwatch_vision.simulation.faces import Face
from feltwatch_vision.training import dataset
from feltwatch_vision.training.art import gather_art
from feltwatch_vision.training.samples import Samples
from feltwatch_vision.training.scenes import compose_scene
from feltwatch_vision.training.trial import count_views, read_views

_SCENES_A_MINUTE = 450  # of training, so that a longer run sees more
_VIEWS_A_MINUTE = 150  # of training: the renders that the result is scored on, enough to catch a rare misread
_OWN_DECK = 0.9  # the share of scenes; the rest keep the models from forgetting what is not an index
_CAUTIONS = (1, 1.25, 1.5, 2, 3)  # temperatures, tried in turn; at 3, few cards would be sure
_SEED = 1  # so that a run can be repeated
Report = Callable[[str, float], None]  # what is being done, and the share of the whole that is over


@dataclass(frozen=True)
class Lesson:
    """How a deck read before and after teaching, as `count_views` counts it. The models are in the run's folder."""

    before: Counter[str]
    after: Counter[str]
    caution: float = 1

    @property
    def is_an_improvement(self) -> bool:
        """More cards are read, and no more wrongly: an unsure card costs a question, but a wrong one costs a pot."""
        return self.after["right"] > self.before["right"] and self.after["wrong"] <= self.before["wrong"]


def judge_lesson(before: Counter[str], views: list[tuple[Card, list[Index]]]) -> Lesson:
    """The lesson with the least caution at which the taught deck is sure and wrong no more often than before."""
    lessons = [Lesson(before, count_views(views, caution), caution) for caution in _CAUTIONS]
    return next((lesson for lesson in lessons if lesson.is_an_improvement), lessons[0])


def _tune(model: str, run: Path, scenes: int, seconds: float) -> None:
    os.environ.update(OMP_NUM_THREADS="1", YOLO_VERBOSE="false")
    cv2.setNumThreads(1)
    with (run / f"{model}.log").open("w", encoding="utf-8") as log, redirect_stdout(log):
        from feltwatch_vision.training import classifier, yolo

        target = run / "models"
        with as_file(files("feltwatch_models") / f"{model}.pt") as weights:
            if model == "detector":
                yolo.fine_tune(run, weights, dataset.describe_dataset(run / "scenes", scenes), seconds)
                yolo.export(yolo.DETECTOR, run, target)
            else:
                classifier.fine_tune(run, weights, Samples(run / "scenes", range(scenes)), seconds)
                classifier.export(run, classifier.TAUGHT_READER, target)


def teach(faces: Mapping[Card, Face], run: Path, minutes: float, report: Report) -> Lesson:
    """Teaches one deck, with `minutes` of training. It is scored on renders from another seed than it trained on."""
    scenes, views = (max(26, round(rate * minutes)) for rate in (_SCENES_A_MINUTE, _VIEWS_A_MINUTE))
    pictures, seconds = {card: face.picture for card, face in faces.items()}, 60 * minutes
    report("Trying the shipped model", 0.0)
    before = count_views(read_views(ModelChoice().load(None), pictures, _SEED + 1, views))
    report("Rendering scenes", 0.03)
    art = replace(gather_art([], []), whole_decks=[dict(faces)], whole_share=_OWN_DECK, foreign_share=0)
    dataset.write_scenes(run / "scenes", partial(compose_scene, art, _SEED), scenes)
    (run / "models").mkdir()
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        jobs = [pool.submit(_tune, model, run, scenes, seconds) for model in ("detector", "reader")]
        started = time.monotonic()
        while wait(jobs, timeout=0.5).not_done:
            report("Training", 0.13 + 0.84 * min(1, (time.monotonic() - started) / (seconds + 25)))
        for job in jobs:
            job.result()
    report("Trying the new model", 0.97)
    taught = Reader(*((run / "models" / f"{model}.onnx").read_bytes() for model in ("detector", "reader")))
    return judge_lesson(before, read_views(taught, pictures, _SEED + 1, views))
