"""Near copies, by the runs of three words that two texts share."""

from collections.abc import Iterable

import numpy as np

from classifiers.scale import Floats
from classifiers.splits import Ints

HASHES = 128
PAIRS_AT_ONCE = 5000
LEAST_RUNS = 10
"""Shorter texts can be alike by chance, and aren't compared."""
_MULTIPLIERS = np.random.default_rng(0).integers(2**63, size=HASHES + 3, dtype=np.uint64) * 2 + 1


def runs_of_three(words: np.ndarray) -> np.ndarray:
    """The distinct hashes of each three words in a row, from the words' keys."""
    keys = words.astype(np.uint64)
    first, second, third = _MULTIPLIERS[:3]
    return np.unique(keys[:-2] * first + keys[1:-1] * second + keys[2:] * third)


def share_in(words: np.ndarray, source: np.ndarray) -> float:
    """The share of an essay's runs that stand in the source."""
    runs = runs_of_three(words)
    return float(np.isin(runs, runs_of_three(source)).mean()) if len(runs) >= LEAST_RUNS else np.nan


def sketches(essays: Iterable[np.ndarray]) -> np.ndarray:
    """A MinHash of each essay: two agree in about the share of their runs that they have in common."""
    return np.array([_sketch(runs_of_three(words)) for words in essays], np.uint32).reshape(-1, HASHES)


def _sketch(runs: np.ndarray) -> np.ndarray:
    if len(runs) < LEAST_RUNS:
        return np.zeros(HASHES)
    mixed = runs ^ (runs >> np.uint64(32))
    return (mixed[:, None] * _MULTIPLIERS[3:]).min(axis=0) >> np.uint64(32)


def nearest(sketched: np.ndarray) -> tuple[Ints, Floats]:
    """For each essay, the most similar other one and their similarity, or 0 if none is at all alike.

    Only essays that agree in a pair of hashes are compared, each with its neighbours among those, so the
    time grows with the number of essays and not with its square.
    """
    others, similarity = np.zeros(len(sketched), np.intp), np.zeros(len(sketched))
    compared = np.flatnonzero(sketched.any(axis=1))
    for pairs in np.ascontiguousarray(sketched).view(np.uint64).T:
        band = pairs[compared]
        order = np.argsort(band, kind="stable")
        agreeing = band[order[1:]] == band[order[:-1]]
        first, second = compared[order[:-1][agreeing]], compared[order[1:][agreeing]]
        parts = np.array_split(np.c_[first, second], 1 + len(first) // PAIRS_AT_ONCE)
        alike = np.concatenate([(sketched[own[:, 0]] == sketched[own[:, 1]]).mean(axis=1) for own in parts])
        for one, other in ((first, second), (second, first)):
            closer = alike > similarity[one]
            others[one[closer]], similarity[one[closer]] = other[closer], alike[closer]
    return others, similarity
