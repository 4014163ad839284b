"""Beyond the length at which grades stop rising, more words earn nothing."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from classifiers.scale import Floats

GROWTH = {
    "words": 1.0,
    "sentences": 1.0,
    "letters": 1.0,
    "paragraphs": 1.0,
    "words_fourth_root": 0.25,
    "length_with_quotations": 0.25,
    "distinct_words": 0.7,
    "content_lemmas": 0.75,
    "distinct_long_words": 0.85,
    "guiraud": 0.2,
}
"""Each of these features grows about as this power of a text's length, when it goes on in the same way."""
CANDIDATES = np.linspace(0.7, 0.98, 8)
"""The quantiles of the training essays' lengths at which grades may be found to stop rising."""
LEAST_ESSAYS = 30


def as_if_at_most(most_words: float, features: Mapping[Any, Any]) -> dict[str, Floats]:
    """Those of the features that grow with length, with each longer essay's as if it had ended there.

    >>> as_if_at_most(100, {"words": np.array([50.0, 200.0]), "sentences": np.array([5.0, 30.0])})
    {'words': array([ 50., 100.]), 'sentences': array([ 5., 15.])}
    """
    kept = most_words / np.fmax(np.asarray(features["words"], float), most_words)
    return {
        name: np.asarray(features[name]) * kept**power for name, power in GROWTH.items() if name in features
    }


def useful_words(words: Floats, grades: Floats) -> float | None:
    """The knee of a line on the logarithm of length that is level from there on. None for too few essays."""
    known = np.isfinite(grades) & (words > 0)
    if known.sum() < LEAST_ESSAYS:
        return None
    logs, grades = np.log(words[known]), grades[known] - grades[known].mean()
    knees = np.quantile(logs, CANDIDATES)
    lines = np.minimum(logs[:, None], knees)
    lines -= lines.mean(axis=0)
    fits = grades @ lines / np.linalg.norm(lines, axis=0).clip(1e-9)
    return float(np.exp(knees[fits.argmax()])) if fits.max() > 0 else None
