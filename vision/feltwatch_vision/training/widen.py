"""Pads a network's channels with zeros to multiples of 16, which OpenCV runs faster. Its outputs do not change."""

from collections import defaultdict
from pathlib import Path

import numpy as np
import onnx
from onnx import numpy_helper

_BLOCK = 16  # channels; counts are padded to a multiple of this


def widen(source: Path, target: Path) -> None:
    model = onnx.load(source)
    weights, users = {tensor.name: tensor for tensor in model.graph.initializer}, defaultdict(list)
    for node in model.graph.node:
        for name in node.input:
            users[name].append(node)

    def pad(name: str, axis: int) -> None:
        values = numpy_helper.to_array(weights[name])
        extra = [(0, -size % _BLOCK * (n == axis)) for n, size in enumerate(values.shape)]
        weights[name].CopyFrom(numpy_helper.from_array(np.pad(values, extra), name))

    for conv in (node for node in model.graph.node if node.op_type == "Conv"):
        activated = [node.output[0] for node in users[conv.output[0]] if node.op_type == "Mul"]  # SiLU
        following = users[activated[0]] if activated else []
        # The first layer is bound by memory, and is better left narrow.
        if weights[conv.input[1]].dims[0] > _BLOCK // 2 and {node.op_type for node in following} == {"Conv"}:
            for name in conv.input[1:]:
                pad(name, 0)
            for node in following:
                pad(node.input[1], 1)
    del model.graph.value_info[:]
    onnx.save(model, target)
