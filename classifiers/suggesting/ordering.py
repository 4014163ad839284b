"""The order of a class before any grade is known: how much each essay holds, and how well it is written.

Both are declared weights on normal scores within the class. How they are mixed is left open: each mix is a
candidate with a prior weight, and a teacher's grades choose among them. docs/suggest.md says how the weights
were chosen.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from classifiers.normal_scores import normal_scores
from classifiers.scale import Floats

Mask = NDArray[np.bool_]

AMOUNT_WEIGHTS = {
    "letters": 0.4,
    "distinct_words": 0.15,
    "distinct_long_words": 0.2,
    "sentences": 0.2,
    "punctuation_variety": 0.1,
}
LANGUAGE_WEIGHTS = {
    "grammar_errors": -0.2,
    "agreement_errors": -0.15,
    "word_form_errors": -0.1,
    "clean_sentences": 0.1,
    "overlong_sentences": -0.1,
    "mattr": 0.25,
    "distinct_word_length": 0.2,
    "word_order_gain": 0.15,
    "complex_words": 0.05,
}
KIND_WEIGHTS = {
    "spelling": {"spelling_errors": -1.0},
    "grammar": {
        "grammar_errors": -0.3,
        "clean_sentences": 0.3,
        "word_order_gain": 0.2,
        "unseen_bigrams": -0.2,
    },
    "vocabulary": {"mattr": 0.4, "distinct_word_length": 0.3, "distinct_long_words": 0.3},
}
"""For a criterion of such a kind."""
UNWEIGHTED = (
    "connective_variety",
    "words_per_sentence",
    "verb_variety",
    "uncommon_words",
    "commas",
)
"""These count for nothing at the start, but a teacher's grades can give them weight."""
MEASURES = (*AMOUNT_WEIGHTS, *LANGUAGE_WEIGHTS, "spelling_errors", "unseen_bigrams", *UNWEIGHTED)

LANGUAGE_SHARES = np.linspace(0, 1, 6)
SHARE_DOUBT = 0.17
"""A share that lies this far from the class's likeliest one is e times less likely."""
BY_RUN_ONS = ((0.17, 0.27), (0.0, 0.8))
BY_FORM_ERRORS = ((0.0025, 0.004), (0.0, 0.8))
"""The likeliest share, by how much of the class's text is in overlong sentences, and by its errors of
inflection per word. Where both show that the pupils are still learning the language, language decides."""
BY_LENGTH_SPREAD = ((0.2, 0.32), (0.6, 0.0))
"""The same by the spread of the log lengths. Where all write about as much, length says little."""
LENGTH_WEIGHTS = {"letters": 1.0}
CORRECTNESS_WEIGHTS = {"grammar_errors": -0.7, "clean_sentences": 0.3}
"""Two plain orders, for the teacher who follows one thing."""
FURTHEST_BEYOND = 2.0


class Starts(NamedTuple):
    """The orders that a teacher's grades may follow."""

    scores: Floats
    """Standard scores, a column an order."""
    weights: Floats
    """The prior probability of each."""

    def joined(self, others: "Starts", share: float) -> "Starts":
        """The others get this share of the probability."""
        return Starts(
            np.c_[self.scores, others.scores], np.r_[(1 - share) * self.weights, share * others.weights]
        )


def class_scores(values: Floats, reference: Mask) -> Floats:
    """Normal scores among the `reference` rows. A row beyond them all is set further out by its distance."""
    scores, own = normal_scores(values, values[reference]), values[reference]
    if reference.all() or len(own) < 2:
        return scores
    lowest, highest = np.fmin.reduce(own), np.fmax.reduce(own)
    beyond = np.nan_to_num(values - values.clip(lowest, highest))
    spread = np.nan_to_num(highest - lowest) / 4
    return scores + np.divide(beyond, spread, np.zeros_like(beyond), where=spread > 0).clip(
        -FURTHEST_BEYOND, FURTHEST_BEYOND
    )


def weighted(scores: Floats, weights: Mapping[str, float], reference: Mask) -> Floats:
    """The standard score of a weighted sum. `scores` has a column for each of `MEASURES`."""
    return standardised(scores @ np.array([weights.get(name, 0.0) for name in MEASURES]), reference)


def likeliest_share(words: Floats, overlong: Floats, form_errors: Floats) -> float:
    """Of language in the mix, from these measures of each essay in the class."""
    if not len(words):
        return 0.0
    low, high = np.quantile(np.log(words.clip(1)), [0.16, 0.84])
    by_run_ons = np.interp(np.nan_to_num(overlong).mean(), *BY_RUN_ONS)
    by_errors = np.interp(np.nan_to_num(form_errors).mean(), *BY_FORM_ERRORS)
    return float(max(min(by_run_ons, by_errors), np.interp((high - low) / 2, *BY_LENGTH_SPREAD)))


def mixes(amounts: Starts, language: Floats, likeliest: float, reference: Mask) -> Starts:
    """Each way to count amount, with each share of language."""
    shares = np.exp(-np.abs(LANGUAGE_SHARES - likeliest) / SHARE_DOUBT)
    mixed = amounts.scores[:, :, None] * (1 - LANGUAGE_SHARES) + language[:, None, None] * LANGUAGE_SHARES
    weights = np.outer(amounts.weights, shares / shares.sum()).ravel()
    return Starts(standardised(mixed.reshape(len(language), -1), reference), weights)


def standardised(values: Floats, reference: Mask) -> Floats:
    """With mean 0 and standard deviation 1 among the `reference` rows, or all 0 if those are equal."""
    if not reference.any():
        return np.zeros(values.shape)
    spread = values[reference].std(axis=0)
    return (values - values[reference].mean(axis=0)) / np.where(spread > 1e-9, spread, np.inf)
