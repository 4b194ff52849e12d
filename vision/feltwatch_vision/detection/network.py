"""Runs an ONNX network on ONNX Runtime."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib.resources import files
from typing import TypeVar

import cv2
import numpy as np

from feltwatch_vision.types import Array, Picture

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # it is on by default, and this is read once, at the import
import onnxruntime
from onnxruntime.capi import onnxruntime_pybind11_state as errors

onnxruntime.disable_telemetry_events()  # for the builds that report to Windows instead

Input = TypeVar("Input")
_UNLOADABLE = (errors.Fail, errors.InvalidArgument, errors.InvalidGraph, errors.InvalidProtobuf, errors.NotImplemented)
_SECOND_THREAD = ThreadPoolExecutor(1, "network")


class Network:
    """One network. Two threads each take whole inputs, which for small ones is faster than sharing each input."""

    def __init__(self, onnx: bytes) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = 1, 4
        options.enable_mem_pattern = False  # inputs come in every size, so a plan for one is of no use to the next
        options.enable_cpu_mem_arena = False  # each network would keep the memory of its largest input for good
        try:
            self._session = onnxruntime.InferenceSession(onnx, options, ["CPUExecutionProvider"])
        except _UNLOADABLE as error:
            raise ValueError(str(error)) from None
        given = self._session.get_inputs()[0]
        self._input, self._takes_bytes = given.name, given.type == "tensor(uint8)"

    def input_from(self, picture: Picture) -> Array:
        """A picture as this YOLO's input: bytes for a shipped one, and floats for a taught one."""
        return np.asarray(cv2.cvtColor(picture, cv2.COLOR_BGR2RGB)[None]) if self._takes_bytes else as_input(picture)

    def run(self, jobs: Sequence[Input], prepare: Callable[[Input], Array]) -> list[Array]:
        outputs: dict[int, Array] = {}
        waiting = iter(range(len(jobs)))

        def work() -> None:
            for number in waiting:
                outputs[number] = self._session.run(None, {self._input: prepare(jobs[number])})[0]

        other_thread = _SECOND_THREAD.submit(work) if len(jobs) > 1 and cv2.getNumThreads() > 1 else None
        try:
            work()
        finally:
            if other_thread and not other_thread.cancel():
                other_thread.result()
        return [outputs[number] for number in range(len(jobs))]


@cache
def shipped(name: str) -> Network:
    """One of Feltwatch's own networks, loaded when it is first wanted."""
    return Network((files("feltwatch_models") / f"{name}.onnx").read_bytes())


def as_input(picture: Picture) -> Array:
    """A picture as a YOLO is trained on it. This is three times as fast as OpenCV's `blobFromImage`."""
    return np.asarray(np.stack(cv2.split(picture)[::-1])[None] * np.float32(1 / 255))


def softmax(logits: Array) -> Array:
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))
