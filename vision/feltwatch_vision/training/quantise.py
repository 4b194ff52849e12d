"""Turns a network's layers to 8-bit arithmetic, which is up to twice as fast."""

import logging
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import onnx

import feltwatch_vision.detection.network  # noqa: F401  # it switches the runtime's telemetry off
from feltwatch_vision.types import Array


def _before_the_last_layers(graph: onnx.GraphProto) -> list[str]:
    """The nodes that feed a layer with weights. The last layers give pixels and scores, and keep their precision."""
    names, wanted = [], set[str]()
    for node in reversed(graph.node):
        if feeds := not wanted.isdisjoint(node.output):
            names.append(node.name)
        if feeds or node.op_type in ("Conv", "Gemm"):
            wanted.update(node.input)
    return names


def _take_bytes(graph: onnx.GraphProto) -> None:
    """Makes the graph take a picture's bytes directly, since its first node only turns floats back into bytes."""
    name = graph.input[0].name
    first = next(node for node in graph.node if name in node.input)
    first.CopyFrom(onnx.helper.make_node("Transpose", [name], first.output, perm=[0, 3, 1, 2]))
    shape: list[str | int] = ["batch", "height", "width", 3]
    graph.input[0].CopyFrom(onnx.helper.make_tensor_value_info(name, onnx.TensorProto.UINT8, shape))


def quantise(file: Path, inputs: Iterable[Array], of_pictures: bool = False) -> None:
    """Rewrites the file. The `inputs`, which must be of one shape, show what range each layer needs."""
    from onnxruntime import quantization as tools

    model = onnx.load(file)
    name = model.graph.input[0].name
    as_bytes = {name: [{"scale": np.array(1 / 255, np.float32), "zero_point": np.array(0, np.uint8)}]}
    feeds = ({name: given} for given in inputs)

    class Calibration:
        def get_next(self) -> dict[str, Array] | None:
            return next(feeds, None)

    logging.disable(logging.WARNING)  # it advises a simplification that the export has made
    tools.quantize_static(
        model,
        file,
        Calibration(),
        nodes_to_quantize=_before_the_last_layers(model.graph),
        activation_type=tools.QuantType.QUInt8,
        per_channel=True,
        reduce_range=True,  # full weights overflow on processors without VNNI
        extra_options={
            "CalibMovingAverage": True,  # so that one wild value does not coarsen all the rest
            "TensorQuantOverrides": as_bytes if of_pictures else {},
        },
    )
    logging.disable(logging.NOTSET)
    if of_pictures:
        _take_bytes((model := onnx.load(file)).graph)
        onnx.save(model, file)
