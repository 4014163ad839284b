"""The layers of a BERT or RoBERTa encoder as an ONNX graph, built from its weights alone.

Hubs seldom hold an ONNX export, and making one needs torch. This graph also stops at any layer.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

INPUT, BARRIERS = "embeddings", "barriers"
LARGEST_INLINE = 10_000
"""Larger arrays are handed to the runtime beside the graph, which spares three copies of each."""
WEIGHT_LEVELS = 64
"""Seven bits: with eight, the sums of AVX2's multiplication of bytes overflow."""
OUTLIER_CHANNELS = 16
_RUNTIME_DOMAIN = "com.microsoft"


class Graph(NamedTuple):
    serialised: bytes
    arrays: dict[str, np.ndarray]
    """The constants that it names but doesn't hold."""


class GraphBuilder:
    """`weights` gives a tensor by its name in BERT, such as `encoder.layer.0.output.dense.bias`."""

    def __init__(self, weights: Callable[[str], np.ndarray], heads: int, epsilon: float, int8: bool) -> None:
        self._weights = weights
        self._heads = heads
        self._epsilon = epsilon
        self._int8 = int8
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []
        self._arrays: dict[str, np.ndarray] = {}

    def build(self, layers: int, has_barriers: bool = False) -> Graph:
        """From summed embeddings, of shape (1, subwords, width), to the states after so many layers.

        `BARRIERS`, of shape (1, 1, subwords, subwords), is added to the attention's scores.
        """
        states = self._normalised(INPUT, "embeddings.LayerNorm")
        for layer in range(layers):
            states = self._layer(states, f"encoder.layer.{layer}", has_barriers)
        width = len(self._weights("embeddings.LayerNorm.bias"))
        window, output = (
            helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, "subwords", width])
            for name in (INPUT, states)
        )
        barriers = helper.make_tensor_value_info(BARRIERS, TensorProto.FLOAT, [1, 1, "subwords", "subwords"])
        inputs = [window, barriers] if has_barriers else [window]
        graph = helper.make_graph(self._nodes, "encoder", inputs, [output], self._constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME_DOMAIN, 1)]
        model = helper.make_model(graph, opset_imports=versions, ir_version=9)
        return Graph(model.SerializeToString(), self._arrays)

    def _layer(self, states: str, name: str, has_barriers: bool) -> str:
        projections = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        parts = self._outputs("Split", [self._dense_after_norm(states, *projections)], 3, axis=2)
        parts += ["", "", BARRIERS] if has_barriers else []
        attended = self._node("MultiHeadAttention", *parts, num_heads=self._heads, domain=_RUNTIME_DOMAIN)
        summed = self._node("Add", self._dense(attended, f"{name}.attention.output.dense"), states)
        states = self._normalised(summed, f"{name}.attention.output.LayerNorm")
        widened = self._dense_after_norm(states, f"{name}.intermediate.dense")
        hidden = self._node("Gelu", widened, domain=_RUNTIME_DOMAIN)
        summed = self._node("Add", self._dense(hidden, f"{name}.output.dense"), states)
        return self._normalised(summed, f"{name}.output.LayerNorm")

    def _normalised(self, states: str, name: str) -> str:
        scale, bias = self._weights(f"{name}.weight"), self._weights(f"{name}.bias")
        return self._node("LayerNormalization", states, scale, bias, epsilon=self._epsilon)

    def _dense(self, states: str, name: str) -> str:
        """In int8, each subword gets its own scale, since a few have far larger values than the rest."""
        matrix, bias = self._parameters(name)
        if not self._int8:
            return self._node("Add", self._node("MatMul", states, matrix), bias)
        largest = self._node("ReduceMax", self._node("Abs", states), axes=[-1])
        largest = self._node("Max", largest, np.array(np.finfo(np.float32).tiny))
        product = self._int8_product(self._node("Div", states, largest), matrix)
        return self._node("Add", self._node("Mul", product, largest), bias)

    def _dense_after_norm(self, states: str, *names: str) -> str:
        """In int8, the channels with the largest values stay floats (LLM.int8, Dettmers et al. 2022).

        A few channels are tens of times larger than the rest, and would leave those almost no levels.
        """
        matrix, bias = self._parameters(*names)
        if not self._int8:
            return self._node("Add", self._node("MatMul", states, matrix), bias)
        count = min(OUTLIER_CHANNELS, len(matrix) // 2)
        largest = self._node("ReduceMax", self._node("Abs", states), axes=[0, 1], keepdims=0)
        _, outliers = self._outputs("TopK", [largest, np.array([count], np.int64)], 2)
        ones, zeros = np.ones(len(matrix), np.float32), np.zeros(count, np.float32)
        ordinary = self._node("Mul", states, self._node("ScatterElements", ones, outliers, zeros))
        rows = self._node("Gather", matrix.astype(np.float16), outliers)
        exact = self._node(
            "MatMul",
            self._node("Gather", states, outliers, axis=2),
            self._node("Cast", rows, to=TensorProto.FLOAT),
        )
        return self._node("Add", exact, self._int8_product(ordinary, matrix, "", bias))

    def _int8_product(self, states: str, matrix: np.ndarray, *optional: str | np.ndarray) -> str:
        steps = np.maximum(np.abs(matrix).max(axis=0) / WEIGHT_LEVELS, np.finfo(np.float32).tiny)
        levels = np.rint(matrix / steps).astype(np.int8)
        return self._node("DynamicQuantizeMatMul", states, levels, steps, *optional, domain=_RUNTIME_DOMAIN)

    def _parameters(self, *names: str) -> tuple[np.ndarray, np.ndarray]:
        """The matrix and the bias of these dense layers, side by side."""
        matrix = np.concatenate([self._weights(f"{name}.weight") for name in names])
        return matrix.T, np.concatenate([self._weights(f"{name}.bias") for name in names])

    def _node(self, operator: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        return self._outputs(operator, inputs, 1, **attributes)[0]

    def _outputs(
        self, operator: str, inputs: Sequence[str | np.ndarray], count: int, **attributes: Any
    ) -> list[str]:
        names = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        outputs = [f"node{len(self._nodes)}.{number}" for number in range(count)]
        self._nodes.append(helper.make_node(operator, names, outputs, **attributes))
        return outputs

    def _constant(self, array: np.ndarray) -> str:
        name = f"constant{len(self._constants)}"
        if array.size <= LARGEST_INLINE:
            constant = numpy_helper.from_array(array, name)
        else:
            self._arrays[name] = np.ascontiguousarray(array)
            kind = helper.np_dtype_to_tensor_dtype(array.dtype)
            constant = TensorProto(name=name, data_type=kind, dims=array.shape)
            constant.data_location = TensorProto.EXTERNAL
            constant.external_data.add(key="location", value=name)
        self._constants.append(constant)
        return name
