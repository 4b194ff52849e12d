"""The usual recipe, as anyone would deploy it: stock `yolo11n` with 52 classes at 1920, exported to OpenVINO.

It is given the quickest way from a frame to scored boxes, with no suppression of them.
It needs the train and peer extras.
"""

import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np

from feltwatch_vision.detection.network import as_input

THREADS = 2  # as on a plain laptop
SIZE = (1088, 1920)  # a 1080p frame, padded to the network's stride
_EXPORT = f"""import sys
from pathlib import Path
from feltwatch_vision.training.yolo import offline_yolo
stock = offline_yolo(Path())("yolo11n.yaml")
from ultralytics.nn.tasks import DetectionModel
args, stock.model = stock.model.args, DetectionModel("yolo11n.yaml", nc=52, verbose=False)
stock.model.args, stock.model.task = args, "detect"
Path(stock.export(format="onnx", imgsz={SIZE})).rename("peer.onnx")"""


def peers() -> dict[str, Callable[[], object]]:
    """One frame through the network, in each precision."""
    sys.modules["openvino.tools.ovc"] = None  # type: ignore[assignment]  # importing it sends telemetry
    import openvino

    with tempfile.TemporaryDirectory() as scratch:
        # In another process, since Ultralytics changes the thread counts.
        subprocess.run([sys.executable, "-c", _EXPORT], cwd=scratch, check=True, capture_output=True)
        model = openvino.Core().read_model(Path(scratch) / "peer.onnx")
    frame = np.random.default_rng(1).integers(0, 256, (1080, 1920, 3), np.uint8)

    def in_precision(precision: str) -> Callable[[], object]:
        settings = {"INFERENCE_NUM_THREADS": THREADS, "INFERENCE_PRECISION_HINT": precision}
        request = openvino.Core().compile_model(model, "CPU", settings).create_infer_request()

        def run() -> object:
            padded = cv2.copyMakeBorder(frame, 0, SIZE[0] - len(frame), 0, 0, cv2.BORDER_CONSTANT)
            (cells,) = request.infer(as_input(padded), share_inputs=True, share_outputs=True)[0]
            return cells[:, cells[4:].max(axis=0) > 0.25]

        return run

    return {f"yolo11n on OpenVINO, {precision}": in_precision(precision) for precision in ("bf16", "f32")}
