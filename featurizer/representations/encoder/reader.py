"""Reads an essay of any length through the network, a window at a time."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from featurizer.annotation.document import Sentence
from featurizer.representations.encoder.errors import EncoderError
from featurizer.representations.encoder.hub import TOKENIZER
from featurizer.representations.encoder.network import EncoderNetwork
from featurizer.representations.encoder.subwords import SubwordSplitter, windows
from featurizer.representations.encoder.weights import EncoderWeights

WINDOW_SUBWORDS = 256
"""With the opening and closing marks. Attention's cost for each subword grows with this."""


class Window(NamedTuple):
    states: np.ndarray
    """A row for each subword."""
    sentences: np.ndarray
    """For each subword, the number of its sentence in the essay."""


class WindowReader:
    def __init__(self, folder: Path, layers: int, int8: bool = True, window: int = WINDOW_SUBWORDS) -> None:
        with loading(folder):
            weights = EncoderWeights(folder)
            self._splitter, self._network = splitter_of(folder), EncoderNetwork(weights, layers, int8)
            if self._splitter.size > weights.vocabulary_size:
                raise ValueError("tokenizer.json has more subwords than the weights")
            self.width = self._network.states([self._splitter.opening, self._splitter.closing]).shape[-1]
        self._longest = min(window, self._network.max_subwords) - 2

    def read(self, sentences: Sequence[Sentence]) -> Iterator[Window]:
        ids, bounds = self._splitter.split(sentences)
        sentence_of = np.repeat(np.arange(len(sentences)), np.diff(bounds))
        for start, end in windows(bounds, self._longest):
            marked = [self._splitter.opening, *ids[start:end].tolist(), self._splitter.closing]
            yield Window(self._network.states(marked)[1:-1], sentence_of[start:end])


def splitter_of(folder: Path) -> SubwordSplitter:
    """The same for all networks of one encoder, since it takes as much memory as one of them."""
    return _splitter(folder / TOKENIZER, (folder / TOKENIZER).stat().st_mtime_ns)


@lru_cache(maxsize=1)
def _splitter(path: Path, version: int) -> SubwordSplitter:
    return SubwordSplitter(path)


@contextmanager
def loading(folder: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # The errors of safetensors and ONNX Runtime share no narrower class.
        raise EncoderError(
            f"The encoder in {folder} can't be loaded ({error}). Its files are damaged or don't belong "
            "together: delete them, and download the model again.",
            "damaged",
            folder=str(folder),
            cause=str(error),
        ) from error
