"""Runs an encoder's layers with ONNX Runtime: int8 on the CPU, and float32 on a GPU if there is one."""

import os
from collections.abc import Mapping, Sequence

import numpy as np

from featurizer.representations.encoder.graph import BARRIERS, INPUT, GraphBuilder
from featurizer.representations.encoder.weights import EncoderWeights

# ONNX Runtime sends usage events to its maker, unless this is set before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import onnxruntime

_GPU, _CPU = "CUDAExecutionProvider", "CPUExecutionProvider"
_OUT_OF_SIGHT = np.float32(-1e4)


def has_gpu() -> bool:
    """Whether the package onnxruntime-gpu is installed in place of onnxruntime."""
    return _GPU in onnxruntime.get_available_providers()


class EncoderNetwork:
    """One window is run at a time, on one thread, so its states depend on nothing else that is encoded.

    `low_rank` has, for some dense layers, two matrices whose product is added to the layer's own. A network
    with them reads each sentence by itself, as they were trained to.
    """

    def __init__(
        self,
        weights: EncoderWeights,
        layers: int,
        int8: bool = True,
        low_rank: Mapping[str, tuple[np.ndarray, np.ndarray]] | None = None,
    ) -> None:
        def tensor(name: str) -> np.ndarray:
            factors = (low_rank or {}).get(name)
            return weights[name] if factors is None else weights[name] + factors[0] @ factors[1]

        self._weights, self._positions = weights, weights.positions()
        graph = GraphBuilder(tensor, weights.heads, weights.epsilon, int8).build(layers, low_rank is not None)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        values = list(map(onnxruntime.OrtValue.ortvalue_from_numpy, graph.arrays.values()))
        if values:
            options.add_external_initializers(list(graph.arrays), values)
        onnxruntime.disable_telemetry_events()  # For a caller that imported it first.
        providers = [_GPU, _CPU] if has_gpu() and not int8 else [_CPU]
        self._session = onnxruntime.InferenceSession(graph.serialised, options, providers)

    @property
    def max_subwords(self) -> int:
        return len(self._positions)

    def states(self, ids: Sequence[int]) -> np.ndarray:
        """A row for each subword."""
        embeddings = self._weights.subwords(ids) + self._positions[: len(ids)]
        return np.asarray(self._session.run(None, {INPUT: embeddings[None]})[0][0])

    def states_apart(self, ids: Sequence[int], sizes: Sequence[int]) -> np.ndarray:
        """For sentences of these sizes, one after another. A shared run is quicker than one each."""
        places = np.concatenate([np.arange(size) for size in sizes])
        embeddings = self._weights.subwords(ids) + self._positions.take(places, axis=0, mode="clip")
        owners = np.repeat(np.arange(len(sizes)), sizes)
        barriers = (owners[:, None] != owners) * _OUT_OF_SIGHT
        inputs = {INPUT: embeddings[None], BARRIERS: barriers[None, None]}
        return np.asarray(self._session.run(None, inputs)[0][0])
