"""Trains and exports the detector. The only module that imports Ultralytics."""

import os
import shutil
from importlib.resources import as_file, files
from pathlib import Path
from typing import Any

import torch

from feltwatch_vision.training.scenes import SCENE_SIZE
from feltwatch_vision.training.widen import widen


def offline_yolo(run: Path) -> Any:
    """Ultralytics, told before its import to fetch, install and report nothing."""
    config = run.resolve() / "config"
    (config / "Ultralytics").mkdir(parents=True, exist_ok=True)
    (config / "Ultralytics" / "Arial.ttf").touch()  # or it downloads one, even with plots off
    os.environ.update(YOLO_OFFLINE="true", YOLO_AUTOINSTALL="false", YOLO_CONFIG_DIR=str(config))
    import ultralytics

    ultralytics.settings.update(sync=False)
    return ultralytics.YOLO


def _checkpoint(run: Path) -> Path:
    return run / "detector" / "weights" / "last.pt"


def _load(run: Path, weights: Path, threads: int) -> Any:
    def tune_for_cpu(trainer: Any) -> None:
        torch.set_num_threads(threads)
        trainer.model.to(memory_format=torch.channels_last)

    model = offline_yolo(run)(weights, task="pose")
    model.add_callback("on_train_epoch_start", tune_for_cpu)
    return model


def _train(model: Any, run: Path, data: Path, **schedule: object) -> None:
    # Scenes are fresh and already varied, and a mirrored index is not an index: no geometric augmentation.
    model.train(
        data=data, project=run.resolve(), name="detector", exist_ok=True, imgsz=SCENE_SIZE, batch=16, nbs=16,
        workers=0, amp=False, plots=False, optimizer="AdamW", lrf=0.02, cos_lr=True, warmup_epochs=0.1,
        warmup_bias_lr=0.0, box=4.0, cls=1.0, pose=8.0, fliplr=0, mosaic=0, close_mosaic=0, scale=0, translate=0,
        hsv_h=0.01, hsv_s=0.2, hsv_v=0.15, **schedule,
    )  # fmt: skip


def train_detector(run: Path, data: Path, epochs: int, seed: int, threads: int) -> None:
    """Trains the detector, from the last finished epoch if there is one."""
    if _checkpoint(run).exists():
        model = _load(run, _checkpoint(run), threads)
        if model.ckpt["epoch"] >= 0:  # a finished run is marked -1
            model.train(resume=True)
        return
    with as_file(files("feltwatch_models") / "detector.yaml") as architecture:
        _train(_load(run, architecture, threads), run, data, epochs=epochs, seed=seed, lr0=0.004, pretrained=False)


def fine_tune(run: Path, weights: Path, data: Path, seconds: float) -> None:
    """Trains on for a fixed time, however fast the machine."""
    _train(_load(run, weights, threads=1), run, data, time=seconds / 3600, lr0=0.003, val=False)


def export_detector(run: Path, target: Path) -> None:
    """Writes detector.onnx, and detector.pt without the run's own paths."""
    yolo = offline_yolo(run)
    saved = torch.load(_checkpoint(run), weights_only=False)
    network = saved.get("ema") or saved["model"]
    network.args = {"task": "pose", "imgsz": SCENE_SIZE}
    network.yaml["yaml_file"] = "detector.yaml"
    for local in ("pt_path", "criterion"):
        vars(network).pop(local, None)
    clean = run / "detector.pt"
    torch.save({"model": network, "train_args": network.args, "epoch": -1, "version": saved["version"]}, clean)
    exported = yolo(clean).export(format="onnx", dynamic=True, simplify=True, opset=17)
    shutil.copy(clean, target / "detector.pt")
    widen(Path(exported), target / "detector.onnx")
