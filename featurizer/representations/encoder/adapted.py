"""The encoder with one language's adapter: for each token, whether it is wrong and what would mend it."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
from scipy.special import erf, softmax

from featurizer.checker.encoded.readings import HIDDEN, Forms
from featurizer.representations.encoder.adapter import Adapter
from featurizer.representations.encoder.network import EncoderNetwork
from featurizer.representations.encoder.reader import loading, splitter_of
from featurizer.representations.encoder.weights import EncoderWeights

KEPT_REMEDIES, KEPT_GUESSES = 8, 4


class AdaptedNetwork:
    """Each method runs the network once, on sentences that don't see each other."""

    def __init__(self, folder: Path, adapter: Adapter, int8: bool = True) -> None:
        self._adapter = adapter
        with loading(folder):
            self._weights, self._splitter = EncoderWeights(folder), splitter_of(folder)
            self._network = EncoderNetwork(self._weights, self._weights.layers, int8, adapter.low_rank)

    def judge(self, sentences: Sequence[Forms]) -> list[np.ndarray]:
        """With a row for each token: its log odds, its likeliest remedies, and their chances."""
        outputs = self._states(sentences) @ self._adapter.head.T + self._adapter.head_bias
        return [outputs[:, 0].copy(), *_likeliest(outputs[:, 1:], KEPT_REMEDIES)]

    def guess(self, sentences: Sequence[Forms]) -> list[np.ndarray]:
        """With a row for each hidden word: the likeliest of the adapter's guesses, and their chances."""
        dense, dense_bias, scale, shift, rows, biases = self._language_model
        is_hidden = [form == HIDDEN for forms in sentences for form in forms]
        states = self._states(sentences)[is_hidden] @ dense.T + dense_bias
        states *= (1 + erf(states / 2**0.5)) / 2
        states -= states.mean(axis=1, keepdims=True)
        states /= np.sqrt(states.var(axis=1, keepdims=True) + self._weights.epsilon)
        return _likeliest((states * scale + shift) @ rows.T + biases, KEPT_GUESSES)

    @cached_property
    def _language_model(self) -> list[np.ndarray]:
        ids = [self._splitter.word(word)[0] for word in self._adapter.guesses]
        names = (f"lm_head.{part}.{kind}" for part in ("dense", "layer_norm") for kind in ("weight", "bias"))
        tensors = [self._weights[name] for name in names]
        return [*tensors, self._weights.subwords(ids), self._weights["lm_head.bias"][ids]]

    def _states(self, sentences: Sequence[Forms]) -> np.ndarray:
        """For each token, the mean of its first and last subwords'."""
        splitter, ids, sizes, bounds = self._splitter, list[int](), [], []
        for forms in sentences:
            start = len(ids)
            ids.append(splitter.opening)
            for form in forms:
                subwords = (splitter.mask,) if form == HIDDEN else splitter.word(form)
                bounds.append((len(ids), len(ids) + len(subwords) - 1))
                ids += subwords
            ids.append(splitter.closing)
            sizes.append(len(ids) - start)
        return np.asarray(self._network.states_apart(ids, sizes)[np.array(bounds)].mean(axis=1))


def _likeliest(scores: np.ndarray, count: int) -> list[np.ndarray]:
    """In each row, in no order."""
    best = np.argpartition(-scores, min(count, scores.shape[1]) - 1, axis=1)[:, :count]
    return [best.astype(np.int16), np.take_along_axis(softmax(scores, axis=1), best, 1).astype(np.float16)]
