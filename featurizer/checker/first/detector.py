"""The first detector.

Linear models weigh the patterns of words and tags around a token. A small network then judges their verdicts
together with the pack's statistics and with what the rules found in the same sentence.
"""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np

from featurizer.checker.blas import one_blas_thread
from featurizer.checker.clues import ClueChunk
from featurizer.checker.models import PatternModels
from featurizer.checker.storage import stored_arrays
from featurizer.pack import Pack

FILE = "detector.npz"
FORMAT = 1

LEARNERS_RATE = 0.02
"""Errors per token that the rules find in a learner's essay, at the least."""
PRIOR_ERRORS, PRIOR_TOKENS = 2, 50


@dataclass(frozen=True)
class Network:
    hidden: np.ndarray
    biases: np.ndarray
    output: np.ndarray
    offset: np.ndarray

    def score(self, measures: np.ndarray) -> np.ndarray:
        with one_blas_thread():
            return np.maximum(measures @ self.hidden + self.biases, 0) @ self.output + self.offset


@dataclass(frozen=True)
class FirstDetector:
    patterns: PatternModels
    network: Network
    threshold: float

    def doubts(self, chunk: ClueChunk, caution: float) -> np.ndarray:
        """For each token, whether to report it."""
        scores = self.network.score(chunk.measures(self.patterns.odds(chunk.slots())))
        return (scores > self.threshold + caution) & chunk.markable & (chunk.rule_marks == 0)


def caution(errors: int, tokens: int) -> float:
    """How much higher the log odds must be in an essay where the rules find few errors.

    The detector learned from learners, and would otherwise take a fluent pupil's everyday style for theirs.
    """
    rate = (errors + PRIOR_ERRORS) / (tokens + PRIOR_TOKENS)
    return max(math.log(LEARNERS_RATE / rate), 0)


@cache
def first_detector(pack: Pack) -> FirstDetector | None:
    """The pack's detector, if it has one."""
    path = pack.path / FILE
    if not path.is_file():
        return None
    with stored_arrays(path, FORMAT) as stored:
        patterns = PatternModels(stored["weights"], stored["steps"], stored["intercepts"])
        network = Network(stored["hidden"], stored["biases"], stored["output"], stored["offset"])
        return FirstDetector(patterns, network, float(stored["threshold"]))
