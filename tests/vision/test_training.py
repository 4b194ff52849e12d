import os
import subprocess
import sys
from importlib.util import find_spec

import cv2
import numpy as np

from feltwatch_vision.detection.reader import Reader
from feltwatch_vision.drawing.glyphs import pip_glyph
from feltwatch_vision.training.art import gather_art, sort_black_pips
from feltwatch_vision.training.scenes import compose_scene
from tests.support import reader, skip_unless

# Fails the run at its first attempt to reach any host.
OFFLINE = """
import os, runpy, sys
def guard(event, details):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname"):
        print("network use:", details, file=sys.stderr, flush=True)
        os._exit(9)
sys.addaudithook(guard)
runpy.run_module("feltwatch_vision.training", run_name="__main__", alter_sys=True)
"""


def test_a_scene_depends_only_on_its_seed_and_number():
    art = gather_art([], [])
    assert compose_scene(art, 1, 5).jpeg == compose_scene(art, 1, 5).jpeg != compose_scene(art, 2, 5).jpeg


def test_a_font_with_spade_and_club_exchanged_is_put_right():
    spade, club = pip_glyph("s"), pip_glyph("c")
    assert sort_black_pips({"s": spade, "c": club})["s"] is sort_black_pips({"s": club, "c": spade})["s"] is spade


def test_labels_lie_on_the_indices_they_name():
    art, right, visible = gather_art([], []), 0, 0
    for number in range(30):
        scene = compose_scene(art, 99, number)
        found = reader().read(cv2.imdecode(np.frombuffer(scene.jpeg, np.uint8), cv2.IMREAD_COLOR))
        for label in scene.labels[scene.labels[:, 5] == 1]:
            visible += 1
            near = [index for index in found if np.abs(index.keypoints.ravel() - label[:4]).max() < 3]
            right += any((i.letters.argmax(), i.probabilities.argmax() % 4) == divmod(label[4], 4) for i in near)
    assert visible > 100
    assert right > 0.8 * visible


def test_a_short_run_trains_resumes_and_exports_offline(tmp_path, monkeypatch):
    skip_unless(find_spec("ultralytics"), "needs the train extra")
    tmp_path /= "Zoë 王"
    recipe = [str(tmp_path), "--own-art", "--scenes", "40", "--detector-epochs", "1", "--reader-steps", "10"]
    recipe += ["--table-epochs", "1", "--threads", "1"]

    def train(*more):
        return subprocess.run([sys.executable, "-c", OFFLINE, *recipe, *more], capture_output=True, encoding="utf-8")

    first = train("--only", "scenes", "--only", "detector", "--only", "reader")
    assert first.returncode == 0, first.stderr
    second = train()
    assert second.returncode == 0, second.stderr
    assert "reader step 10/10" in first.stdout
    assert "reader step" not in second.stdout
    assert "surround step 5/5" in second.stdout
    assert second.stdout.count("Starting training") == 1  # the table detector, and not the detector again
    assert "was started with" in train("--seed", "2").stderr

    models = {path.name: path.read_bytes() for path in (tmp_path / "models").iterdir()}
    names = ("detector", "reader", "body", "surround", "table")
    names += ("stack_finder", "stack_seams", "stack_counter", "bet_counter")
    assert set(models) == {f"{name}.{kind}" for name in names for kind in ("onnx", "pt")}
    assert not any(str(tmp_path).encode() in content for content in models.values())
    monkeypatch.setattr("feltwatch_vision.detection.reader._PRESENT", 0)  # or ten steps may leave it sure of nothing
    hint = np.array([[(50.0, 40.0), (50.0, 60.0)]])
    found = Reader(models["detector.onnx"], models["reader.onnx"]).read(np.zeros((100, 130, 3), np.uint8), hints=hint)
    assert found
    assert all(abs(index.probabilities.sum() - 1) < 1e-6 for index in found)


def test_the_runtime_is_told_to_send_nothing_before_it_is_imported():
    watch = "import os, sys; sys.addaudithook(lambda event, of: event == 'import' and of[0] == 'onnxruntime' and "
    watch += "print(os.environ.get('ORT_DISABLE_TELEMETRY')))"
    environment = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    for module in ("detection.models", "training.quantise"):
        command = [sys.executable, "-c", f"{watch}; import feltwatch_vision.{module}"]
        assert subprocess.run(command, capture_output=True, text=True, env=environment).stdout == "1\n"
