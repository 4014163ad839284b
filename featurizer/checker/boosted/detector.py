"""Gradient-boosted trees over what no rule has marked.

Two linear models weigh the patterns around a token, one trained on learners' errors and one on planted
errors. The trees join their verdicts with the pack's statistics and with what the rules found nearby.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, fields
from functools import cache
from typing import NamedTuple

import numpy as np

from featurizer.checker.boosted import evidence
from featurizer.checker.boosted.trees import BoostedTrees
from featurizer.checker.clues import ClueChunk
from featurizer.checker.finding import Finding
from featurizer.checker.models import PatternModels
from featurizer.checker.proofreading import Proofreading
from featurizer.checker.rules import rulebook
from featurizer.checker.scanning import TokenRow
from featurizer.checker.storage import stored_arrays
from featurizer.pack import PROOFREADING, Pack

FILE = f"{PROOFREADING}/detector.npz"
FORMAT = 1

LEARNERS_RATE = 0.13
"""The expected share of wrong tokens, by the rules and the trees, from which a text counts as a learner's."""
PRIOR_RATE, PRIOR_TOKENS = 0.05, 40
"""A short text is taken to be like edited prose, which has this share, until it shows otherwise."""
CAUTION_POWER = 3


class TokenEvidence(NamedTuple):
    """A row for each token of a chunk, and for the edge after each sentence."""

    chunk: ClueChunk
    slots: np.ndarray
    gains: np.ndarray

    def measures(self, odds: np.ndarray) -> np.ndarray:
        return np.hstack([self.chunk.measures(odds), self.chunk.windows(self.gains, 1)])


def token_evidence(row: TokenRow) -> Iterator[TokenEvidence]:
    for start, chunk in row.chunks():
        sentences = [row.in_sentence(start + at)[0] for at in chunk.sentence_starts]
        slots = np.hstack([chunk.slots().T, np.concatenate(list(map(evidence.syntax_slots, sentences)))])
        gains = [evidence.gains(syntax, row.rules) for syntax in sentences]
        yield TokenEvidence(chunk, slots.astype(np.int32), np.concatenate(gains))


@dataclass(frozen=True)
class BoostedDetector:
    patterns: PatternModels
    trees: BoostedTrees
    threshold: float

    def find(self, essay: Proofreading) -> Iterator[Finding]:
        rules = rulebook(essay.pack)
        read, written = TokenRow(essay, rules), TokenRow(essay, rules, essay.document)
        doubted = {read.tokens[at].start for at in np.flatnonzero(self.probabilities(read) > 0.5)}
        return written.doubts(at for at in written.places if written.tokens[at].start in doubted)

    def probabilities(self, row: TokenRow) -> np.ndarray:
        """For each place in the row, shifted so that one half is where a doubt begins."""
        parts = list(token_evidence(row))
        log_odds = np.concatenate([[0], *map(self._log_odds, parts)])
        is_marked = np.concatenate([[False], *(part.chunk.rule_marks > 0 for part in parts)])
        is_open = np.concatenate([[False], *(part.chunk.markable for part in parts)]) & ~is_marked
        margin = self.threshold + caution(is_marked + is_open / (1 + np.exp(-log_odds)))
        return np.asarray(is_open / (1 + np.exp(margin - log_odds)))

    def _log_odds(self, part: TokenEvidence) -> np.ndarray:
        return self.trees.log_odds(part.measures(self.patterns.odds(part.slots.T)))


def caution(chances: np.ndarray) -> float:
    """How much higher the log odds must be in a text whose tokens mostly look right: a shift of the prior.

    The detector learned from learners, and would otherwise take a fluent pupil's everyday style for theirs.
    """
    rate = (chances.sum() + PRIOR_RATE * PRIOR_TOKENS) / (len(chances) + PRIOR_TOKENS)
    return CAUTION_POWER * max(math.log(LEARNERS_RATE / rate), 0)


@cache
def boosted_detector(pack: Pack) -> BoostedDetector | None:
    """The pack's, if it has one."""
    if not (pack.path / FILE).is_file():
        return None
    with stored_arrays(pack.path / FILE, FORMAT) as stored:
        patterns = PatternModels(*(stored[field.name] for field in fields(PatternModels)))
        trees = BoostedTrees(*(stored[field.name] for field in fields(BoostedTrees)))
        return BoostedDetector(patterns, trees, float(stored["threshold"]))
