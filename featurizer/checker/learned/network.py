"""A convolutional network that gives each token of a sentence the chances of its remedies."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from featurizer.checker.blas import one_blas_thread

STEPS = (1, 2, 4, 1)
"""How far off each layer's two neighbours stand. So a token's verdict rests on eight tokens to each side."""


class Inputs(NamedTuple):
    """A row for each token of some sentences, and for the edge after each."""

    codes: np.ndarray
    sentence: np.ndarray

    def neighbours(self, step: int) -> np.ndarray:
        """A column that tells whether each token has one in its sentence, so many places to the right."""
        return (self.sentence[step:] == self.sentence[:-step])[:, None].astype(np.float32)


@dataclass(frozen=True)
class RemedyNetwork:
    embeddings: np.ndarray
    from_embeddings: np.ndarray
    layers: np.ndarray
    """For each layer, the weights of the token itself, of its left neighbour and of its right one."""
    biases: np.ndarray
    output: np.ndarray
    output_biases: np.ndarray

    def chances(self, inputs: Inputs) -> np.ndarray:
        with one_blas_thread():
            *_, last = self.states(inputs)
            return self.chances_from(last)

    def embedded(self, codes: np.ndarray) -> np.ndarray:
        return np.asarray(self.embeddings.take(codes.T, axis=0).sum(axis=0))

    def states(self, inputs: Inputs) -> Iterator[np.ndarray]:
        """Before the first layer, and after each."""
        yield (state := self.embedded(inputs.codes) @ self.from_embeddings)
        for step, (own, left, right), biases in zip(STEPS, self.layers, self.biases, strict=True):
            change, is_near = state @ own + biases, inputs.neighbours(step)
            change[step:] += state[:-step] @ left * is_near
            change[:-step] += state[step:] @ right * is_near
            yield (state := state + np.maximum(change, 0, out=change))

    def chances_from(self, state: np.ndarray) -> np.ndarray:
        scores = state @ self.output + self.output_biases
        scores -= scores.max(axis=1, keepdims=True)
        chances = np.exp(np.maximum(scores, -25, out=scores), out=scores)
        return np.asarray(chances / chances.sum(axis=1, keepdims=True))
