"""`python -m feltwatch_vision.training.convert FOLDER` exports FOLDER/model.pt, a user's own, to FOLDER/model.onnx."""

import os
import sys
from pathlib import Path

from feltwatch_vision.training.yolo import offline_yolo

if __name__ == "__main__":
    os.environ["ULTRALYTICS_SAFE_LOAD"] = "1"  # a checkpoint is a pickle, which could otherwise run anything
    folder = Path(sys.argv[1])
    offline_yolo(folder)(folder / "model.pt").export(format="onnx", simplify=True, opset=17)
