"""Reads an essay of any length through the network, a window at a time."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from featurizer.annotation.document import Sentence
from featurizer.representations.encoder.errors import EncoderError
from featurizer.representations.encoder.network import EncoderNetwork
from featurizer.representations.encoder.subwords import SubwordSplitter, windows
from featurizer.representations.encoder.weights import EncoderWeights

WINDOW_SUBWORDS = 256
"""With the opening and closing marks. Attention's cost for each subword grows with this."""


class Window(NamedTuple):
    states: np.ndarray
    """Of shape (layers, subwords, width)."""
    sentences: np.ndarray
    """For each subword, the number of its sentence in the essay."""
    token_starts: np.ndarray
    """The first subword of each token that starts in this window."""

    def tokens(self) -> tuple[np.ndarray, np.ndarray]:
        """For each token, the mean of its first and last subwords in all the layers, and its sentence."""
        firsts = self.token_starts
        lasts = np.maximum(np.append(firsts[1:], len(self.sentences)) - 1, firsts)
        return np.hstack((self.states[:, firsts] + self.states[:, lasts]) / 2), self.sentences[firsts]


class WindowReader:
    def __init__(
        self, folder: Path, layers: Sequence[int], int8: bool = True, window: int = WINDOW_SUBWORDS
    ) -> None:
        try:
            weights = EncoderWeights(folder)
            self._network = EncoderNetwork(weights, layers, int8)
            self._splitter = SubwordSplitter(folder / "tokenizer.json")
            if self._splitter.size > weights.vocabulary_size:
                raise ValueError("tokenizer.json has more subwords than the weights")
            self.width = self._network.states([self._splitter.opening, self._splitter.closing]).shape[-1]
        except Exception as error:  # The errors of safetensors and ONNX Runtime share no narrower class.
            raise EncoderError(
                f"The encoder in {folder} can't be loaded ({error}). Its files are damaged or don't belong "
                "together: delete them, and download the model again.",
                "damaged",
                folder=str(folder),
                cause=str(error),
            ) from error
        self._longest = min(window, self._network.max_subwords) - 2

    def read(self, sentences: Sequence[Sentence]) -> Iterator[Window]:
        ids, token_starts, bounds = self._splitter.split(sentences)
        sentence_of = np.repeat(np.arange(len(sentences)), np.diff(bounds))
        for start, end in windows(bounds, self._longest):
            marked = [self._splitter.opening, *ids[start:end].tolist(), self._splitter.closing]
            own_tokens = token_starts[slice(*np.searchsorted(token_starts, [start, end]))]
            yield Window(self._network.states(marked)[:, 1:-1], sentence_of[start:end], own_tokens - start)
