"""Runs an ONNX network on OpenCV."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import cv2
import numpy as np

from feltwatch_vision.types import Array

Input = TypeVar("Input")


class Network:
    """One network, for one caller at a time.

    Two copies share the jobs, which on small inputs beats OpenCV's own threads.
    """

    def __init__(self, onnx: bytes) -> None:
        self._copies = [cv2.dnn.readNetFromONNX(np.frombuffer(onnx, np.uint8)) for _ in range(2)]
        self._helper = ThreadPoolExecutor(1, "network")

    def run(self, jobs: Sequence[Input], prepare: Callable[[Input], Array]) -> list[Array]:
        outputs: dict[int, Array] = {}
        waiting = iter(range(len(jobs)))

        def work(copy: cv2.dnn.Net) -> None:
            for number in waiting:
                copy.setInput(prepare(jobs[number]))
                outputs[number] = copy.forward()

        helped = self._helper.submit(work, self._copies[1]) if len(jobs) > 1 and cv2.getNumThreads() > 1 else None
        try:
            work(self._copies[0])
        finally:
            if helped:
                helped.result()
        return [outputs[number] for number in range(len(jobs))]
