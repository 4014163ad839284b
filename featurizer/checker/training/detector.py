"""Trains the detector: on errors planted in correct text, and then on learners' labelled sentences."""

import warnings
from collections.abc import Iterable, Sequence
from copy import deepcopy
from itertools import chain, count
from random import Random
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression

from featurizer.checker.checking import rule_sources
from featurizer.checker.clues import SLOT_BITS
from featurizer.checker.learned.detector import Detector, Evidence, detector, evidence_of
from featurizer.checker.learned.network import Inputs, RemedyNetwork
from featurizer.checker.learned.vocabulary import KEEP, Vocabulary
from featurizer.checker.models import PatternModels
from featurizer.checker.proofreading import Proofreading
from featurizer.checker.training.descent import UNLABELLED, WRONG, batches, descend, untrained
from featurizer.checker.training.mistakes import Mistakes
from featurizer.checker.training.sentences import Labelled, annotated, check_labels
from featurizer.pack import Pack

PLANTED_TOKENS, MOST_COPIES = 10_000_000, 30
PLANTED_BATCH, PLANTED_RATE = 2048, 0.005
EPOCHS, BATCH, RATE, LEAST_STEPS = 3, 1024, 0.002, 60
WEIGHT_LEVELS = 31
CORRECT_SENTENCES = 3_000
ESSAY_SENTENCES = 50
"""The rules read so many sentences at a time, as they bound their work on any one text."""


class LabelledEvidence(NamedTuple):
    parts: list[Evidence]
    is_wrong: np.ndarray


def train_detector(
    pack: Pack, labelled: Sequence[Labelled], correct: Sequence[Sequence[str]], text: Iterable[Sequence[str]]
) -> None:
    """Write the detector into the pack, once its rules, judges and word forms are in place.

    `correct` are fluent writers' sentences that the language models haven't seen. `text` gets errors planted
    in it. Without any, the pack's own detector goes on learning.
    """
    check_labels(labelled)
    text, random = list(text), np.random.default_rng(0)
    if not text and (base := detector(pack)):
        vocabulary, network = base.vocabulary, base.network
    else:
        vocabulary, network = pretrained(Mistakes([*text, *correct], pack, random), random)
    fit_detector(labelled_evidence(pack, labelled, correct), vocabulary, network).save(pack)


def pretrained(mistakes: Mistakes, random: np.random.Generator) -> tuple[Vocabulary, RemedyNetwork]:
    network = untrained(mistakes.vocabulary, random)
    stream = chain.from_iterable(batches(*mistakes.planted(), PLANTED_BATCH, random) for _ in count())
    steps = min(PLANTED_TOKENS, MOST_COPIES * len(mistakes)) // PLANTED_BATCH + 1
    descend(network, stream, steps, PLANTED_RATE)
    return mistakes.vocabulary, network


def labelled_evidence(
    pack: Pack, labelled: Sequence[Labelled], correct: Sequence[Sequence[str]]
) -> LabelledEvidence:
    """The sentences as the detector will read them, after the rules."""
    fluent = Random(0).sample(list(correct), min(len(correct), CORRECT_SENTENCES))
    sentences = [*labelled, *([(form, False) for form in forms] for forms in fluent)]
    labels = (is_wrong for sentence in sentences for _, is_wrong in sentence)
    parts, wrong = list[Evidence](), list[bool]()
    for document in annotated([[form for form, _ in tokens] for tokens in sentences], pack, ESSAY_SENTENCES):
        by_start = {token.start: next(labels) for tokens, _ in document.sentences for token in tokens}
        essay = Proofreading(document, pack)
        for source in rule_sources(pack):
            essay.add(source.find(essay))
        for part in evidence_of(essay):
            parts.append(part)
            wrong += [bool(token.form) and by_start[token.start] for token in part.tokens]
    return LabelledEvidence(parts, np.array(wrong))


def fit_detector(evidence: LabelledEvidence, vocabulary: Vocabulary, start: RemedyNetwork) -> Detector:
    """The labels tell only which tokens are wrong, so the remedies are those that planted errors taught."""
    parts, is_wrong = evidence
    lengths = np.concatenate([part.clues.sentence_lengths + 1 for part in parts])
    codes = np.concatenate([part.inputs(vocabulary).codes for part in parts])
    inputs = Inputs(codes, np.repeat(np.arange(len(lengths)), lengths))
    is_open = np.concatenate([part.is_open for part in parts])
    labels = np.where(is_open, np.where(is_wrong, WRONG, KEEP), UNLABELLED)
    network, random = deepcopy(start), np.random.default_rng(0)
    stream = chain.from_iterable(batches(inputs, labels, BATCH, random) for _ in count())
    descend(network, stream, max(EPOCHS * (len(labels) // BATCH), LEAST_STEPS), RATE)
    return Detector(vocabulary, network, *_linear_model(parts, is_wrong[is_open]))


def _linear_model(parts: Sequence[Evidence], is_wrong: np.ndarray) -> tuple[PatternModels, np.ndarray]:
    """Its weights for the patterns, and for the statistics."""
    slots = np.concatenate([part.clues.slots().T[part.is_open].astype(np.int32) for part in parts])
    statistics = np.concatenate([part.clues.scaled_statistics()[part.is_open] for part in parts])
    starts = np.arange(0, slots.size + 1, slots.shape[1], dtype=np.int32)
    patterns = sparse.csr_array(
        (np.ones(slots.size, np.float32), slots.ravel(), starts), (len(slots), 2**SLOT_BITS)
    )
    centre = statistics.mean(axis=0)
    matrix = sparse.hstack([patterns, sparse.csr_array(statistics - centre)], format="csr")
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # Stopping early regularises.
        model = LogisticRegression(C=0.1, max_iter=40).fit(matrix, is_wrong)
    by_slot, by_statistic = np.split(model.coef_[0], [2**SLOT_BITS])
    step = np.abs(by_slot).max(keepdims=True) / WEIGHT_LEVELS
    weights = np.rint(by_slot[None] / step).astype(np.int8)
    return PatternModels(weights, step, model.intercept_ - centre @ by_statistic), by_statistic
