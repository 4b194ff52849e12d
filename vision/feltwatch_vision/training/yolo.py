"""Trains and exports the two YOLOs. The only module that imports Ultralytics."""

import os
import shutil
from dataclasses import dataclass
from importlib.resources import as_file, files
from pathlib import Path
from typing import Any

import torch

from feltwatch_vision.detections import CLASSES
from feltwatch_vision.training.classifier import mixed_precision
from feltwatch_vision.training.scenes import SCENE_SIZE
from feltwatch_vision.training.table_scenes import TABLE_SCENE_SIZE


@dataclass(frozen=True)
class Yolo:
    """One of the models: its file's name, Ultralytics' task, its scenes' size, and its own training settings."""

    name: str
    task: str
    size: int
    settings: dict[str, float]
    class_weights: tuple[float, ...] = (1,)


# A mirrored index is not an index.
DETECTOR = Yolo(
    "detector", "pose", SCENE_SIZE,
    {"batch": 16, "nbs": 16, "cls": 1.0, "pose": 8.0, "fliplr": 0, "hsv_h": 0.01, "hsv_s": 0.2, "hsv_v": 0.15,
     "scale": 0},
)  # fmt: skip
# The hue is nearly left alone, since it names a chip. Cards count for more, or chips would crowd them out.
TABLE = Yolo(
    "table", "detect", TABLE_SCENE_SIZE,
    {"batch": 24, "nbs": 24, "cls": 1.5, "fliplr": 0.5, "flipud": 0.15, "hsv_h": 0.008, "hsv_s": 0.25, "hsv_v": 0.25,
     "scale": 0.2},
    tuple({"backs": 2.0, "faces": 1.5, "button": 1.5}.get(name, 0.5) for name in CLASSES),
)  # fmt: skip


def offline_yolo(run: Path) -> Any:
    """Ultralytics' YOLO class, set up before its import to download, install and report nothing."""
    config = run.resolve() / "config"
    (config / "Ultralytics").mkdir(parents=True, exist_ok=True)
    (config / "Ultralytics" / "Arial.ttf").touch()  # or it downloads one, even with plots off
    os.environ.update(YOLO_OFFLINE="true", YOLO_AUTOINSTALL="false", YOLO_CONFIG_DIR=str(config))
    import ultralytics

    ultralytics.settings.update(sync=False)
    return ultralytics.YOLO


def _checkpoint(run: Path, model: Yolo) -> Path:
    return run / model.name / "weights" / "last.pt"


def _load(run: Path, model: Yolo, weights: Path, threads: int) -> Any:
    def tune_for_cpu(trainer: Any) -> None:
        torch.set_num_threads(threads)
        network = trainer.model.to(memory_format=torch.channels_last)
        network.class_weights = torch.tensor(model.class_weights)

        def forward(batch: dict[str, torch.Tensor]) -> Any:
            """Ultralytics uses sixteen bits only on a GPU. The loss keeps all 32."""
            with mixed_precision():
                found = network.predict(batch["img"].contiguous(memory_format=torch.channels_last))
            return network.loss(batch, {k: v.float() if torch.is_tensor(v) else v for k, v in found.items()})

        network.forward = forward

    loaded = offline_yolo(run)(weights, task=model.task)
    loaded.add_callback("on_train_epoch_start", tune_for_cpu)
    return loaded


def _train(loaded: Any, model: Yolo, run: Path, data: Path, **schedule: object) -> None:
    # Scenes are fresh and already varied, so they are not mixed.
    loaded.train(
        data=data, project=run.resolve(), name=model.name, exist_ok=True, imgsz=model.size, workers=0, amp=False,
        plots=False, optimizer="AdamW", lrf=0.02, cos_lr=True, warmup_epochs=0.1, warmup_bias_lr=0.0, box=4.0, mosaic=0,
        close_mosaic=0, translate=0, **model.settings, **schedule,
    )  # fmt: skip


def train(model: Yolo, run: Path, data: Path, epochs: int, seed: int, threads: int, start: Path | None) -> None:
    """Trains from the last finished epoch if there is one, or else from the weights to `start` with, if any."""
    if _checkpoint(run, model).exists():
        loaded = _load(run, model, _checkpoint(run, model), threads)
        if loaded.ckpt["epoch"] >= 0:  # a finished run is marked -1
            loaded.train(resume=True)
        return
    with as_file(files("feltwatch_models") / f"{model.name}.yaml") as architecture:
        loaded, weights = _load(run, model, architecture, threads), str(start) if start else False
        _train(loaded, model, run, data, epochs=epochs, seed=seed, lr0=0.002 if start else 0.004, pretrained=weights)


def fine_tune(run: Path, weights: Path, data: Path, seconds: float) -> None:
    """Trains the detector further for a fixed time, however fast the machine is."""
    _train(_load(run, DETECTOR, weights, threads=1), DETECTOR, run, data, time=seconds / 3600, lr0=0.003, val=False)


def export(model: Yolo, run: Path, target: Path) -> None:
    """Writes the model's .onnx, and its .pt without the run's own paths."""
    yolo = offline_yolo(run)
    saved = torch.load(_checkpoint(run, model), weights_only=False)
    network = saved.get("ema") or saved["model"]
    network.args = {"task": model.task, "imgsz": model.size}
    network.yaml["yaml_file"] = f"{model.name}.yaml"
    for local in ("pt_path", "criterion"):
        vars(network).pop(local, None)
    clean = run / f"{model.name}.pt"
    torch.save({"model": network, "train_args": network.args, "epoch": -1, "version": saved["version"]}, clean)
    exported = yolo(clean).export(format="onnx", dynamic=True, simplify=True, opset=17)
    shutil.copy(clean, target / clean.name)
    shutil.copy(exported, target / f"{model.name}.onnx")
