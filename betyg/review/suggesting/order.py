"""A class's starting order: from its measures, the ready model if there is an encoder, or a trained model."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from betyg.model.length import as_if_at_most
from betyg.review.suggesting.comparison import ClassComparison
from betyg.school.rubric import CRITERION_KINDS
from classifiers.scale import Floats
from classifiers.suggesting import ordering
from classifiers.suggesting.ordering import (
    AMOUNT_WEIGHTS,
    CORRECTNESS_WEIGHTS,
    LANGUAGE_WEIGHTS,
    LENGTH_WEIGHTS,
    MEASURES,
    Mask,
    Starts,
)
from classifiers.suggesting.process import group_kernel, taste_kernel

USEFUL_LENGTHS = {1.5: 0.55, 1.15: 0.2, 2.2: 0.25}
"""Where her grades may stop rising, in lengths of the median essay, with the prior probability of each."""
MOST_QUOTED = 0.25
"""Quotations are no part of her language, but add up to this share to how much an essay holds."""
READY_IN_LANGUAGE, READY_IN_AMOUNT = 0.6, 0.2
"""The share of each that the ready model takes."""
PLAIN_SHARE = 0.12
"""The probability that her grades follow length alone or correctness alone."""
DECLARED_SHARE = 0.15
"""The probability that her grades follow the declared order rather than a trained model's."""
KIND_SHARE, OTHER_KIND_SHARE = 0.5, 0.06
"""The probability that a criterion follows the measures for its own kind, and those for each other kind."""
DISAGREEMENT = 2.0
"""Standard scores between amount and language, from which a draft's place is in doubt."""
FAR_OUT, LENGTH_FACTOR = 1.5, 1.25
"""A place rests on length from this normal score of it, if it also differs so much from the median's."""
WEAK_LANGUAGE = -0.5
"""Below this score, a short draft's language bears its place out."""
EXAMPLE_VARIANCE, DOUBT_VARIANCE = 0.3, 0.6
"""Example texts may answer another task or be graded by another, and doubtful drafts are unlike the rest."""


@dataclass(frozen=True)
class ClassOrder:
    scores: Floats
    """Normal scores within the class, a column for each of `MEASURES`."""
    weights: pd.Series
    """Of each measure in the likeliest order."""
    starts: Starts
    start: Floats
    """Standard scores in the order that is expected before any grade."""
    kernel: Floats
    doubts: Floats
    """Above 0 for a draft that its length may have lifted, and below for one that it may have held down."""
    kinds: dict[str, Floats]
    """The order in each kind of criterion that has measures of its own."""

    def starts_for(self, kind: str) -> Starts:
        """For a criterion, whose kind may be unknown."""
        weights = np.array([KIND_SHARE if name == kind else OTHER_KIND_SHARE for name in self.kinds])
        of_kinds = Starts(np.column_stack(list(self.kinds.values())), weights / weights.sum())
        return self.starts.joined(of_kinds, weights.sum())


def class_order(comparison: ClassComparison, measures: pd.DataFrame) -> ClassOrder:
    reference, words = comparison.reference, measures["words"].to_numpy()
    typical = float(np.median(words[reference])) if reference.any() else 1.0
    by_length = [_scores(measures, times * typical, reference) for times in USEFUL_LENGTHS]
    scores = by_length[0]
    amounts = np.column_stack([ordering.weighted(own, AMOUNT_WEIGHTS, reference) for own in by_length])
    language = ordering.weighted(scores, LANGUAGE_WEIGHTS, reference)
    kinds = {kind: ordering.weighted(scores, own, reference) for kind, own in ordering.KIND_WEIGHTS.items()}
    if ready := comparison.ready_scores:
        language = _mixed(language, ready["language"], READY_IN_LANGUAGE, reference)
        amounts = _mixed(amounts, ready["overall"][:, None], READY_IN_AMOUNT, reference)
        kinds |= {kind: own for kind, own in ready.items() if kind in CRITERION_KINDS}
    share = _likeliest_share(comparison.rows[reference])
    starts = ordering.mixes(Starts(amounts, np.array([*USEFUL_LENGTHS.values()])), language, share, reference)
    plain = [
        ordering.weighted(by_length[-1], own, reference) for own in (LENGTH_WEIGHTS, CORRECTNESS_WEIGHTS)
    ]
    leaning = np.array([1.1 - share, 0.1 + share]) / 1.2
    starts = starts.joined(Starts(np.column_stack(plain), leaning), PLAIN_SHARE)
    if comparison.model:
        starts = _from_model(comparison.model.expected, starts, reference)
    start = ordering.standardised(starts.scores @ starts.weights, reference)

    doubts = _doubts(amounts[:, 0], language, words, typical, reference) * comparison.placed
    is_example = np.arange(len(start)) >= len(comparison.reviews)
    kernel = taste_kernel(start, scores) + EXAMPLE_VARIANCE * group_kernel(is_example)
    kernel += DOUBT_VARIANCE * (group_kernel(doubts > 0) + group_kernel(doubts < 0))
    if comparison.likeness is not None and not comparison.model:
        kernel += comparison.likeness
    weights = (
        pd.Series(LANGUAGE_WEIGHTS)
        .mul(max(share, 0.2))
        .add(pd.Series(AMOUNT_WEIGHTS) * (1 - share), fill_value=0)
    )
    return ClassOrder(scores, weights, starts, start, kernel, doubts, kinds)


def _likeliest_share(rows: pd.DataFrame) -> float:
    signs = rows["words"], rows["overlong_sentences"], rows["agreement_errors"] + rows["word_form_errors"]
    return ordering.likeliest_share(*(sign.to_numpy(float) for sign in signs))


def _scores(measures: pd.DataFrame, most_words: float, reference: Mask) -> Floats:
    growth = 1 + (measures["quoted_words"] / measures["words"].clip(1)).clip(upper=MOST_QUOTED)
    columns = dict(measures.items()) | {name: measures[name] * growth for name in ("letters", "sentences")}
    columns |= as_if_at_most(most_words, columns)
    return ordering.class_scores(np.column_stack([columns[name] for name in MEASURES]), reference)


def _mixed(own: Floats, other: Floats, share: float, reference: Mask) -> Floats:
    return ordering.standardised((1 - share) * own + share * other, reference)


def _from_model(expected: Floats, declared: Starts, reference: Mask) -> Starts:
    """A draft that the model has no grounds for keeps its declared place."""
    known, otherwise = np.isfinite(expected), declared.scores @ declared.weights
    own = np.where(known, ordering.standardised(expected, reference & known), otherwise)
    return Starts(own[:, None], np.ones(1)).joined(declared, DECLARED_SHARE)


def _doubts(amount: Floats, language: Floats, words: Floats, typical: float, reference: Mask) -> Floats:
    lengths, gaps = ordering.class_scores(words[:, None], reference)[:, 0], amount - language
    is_long = (lengths >= FAR_OUT) & (words >= typical * LENGTH_FACTOR)
    is_short = (lengths <= -FAR_OUT) & (words <= typical / LENGTH_FACTOR) & (language >= WEAK_LANGUAGE)
    return np.where(is_long | is_short, lengths + amount, gaps * (np.abs(gaps) >= DISAGREEMENT))
