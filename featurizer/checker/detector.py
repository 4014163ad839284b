"""The learned source of findings: it doubts what no rule has marked, and says what to write instead.

A linear model weighs the patterns of words and tags around each token, and another its edits. A small network
joins their verdicts with the pack's statistics. The likeliest edit of a doubted token is its correction.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, fields
from functools import cache
from typing import NamedTuple

import numpy as np

from featurizer.annotation.document import Token
from featurizer.checker.clues import ClueChunk
from featurizer.checker.edits.edit import Edit, best_edit
from featurizer.checker.edits.editor import editor, may_doubt, vague_finding
from featurizer.checker.edits.trying import SORTS, Trials, try_edits
from featurizer.checker.finding import CERTAIN, DOUBT, Finding
from featurizer.checker.models import Network, PatternModels
from featurizer.checker.proofreading import Proofreading
from featurizer.checker.rules import rulebook
from featurizer.checker.scanning import TokenRow
from featurizer.checker.storage import stored_arrays
from featurizer.pack import PROOFREADING, Pack

FILE = f"{PROOFREADING}/corrector.npz"
FORMAT = 1
"""A stored detector fits only the evidence that it was trained on: raise this with any change to it."""
NO_EDIT = -8.0
"""The log odds of a token that has no edit of some sort."""

PRIOR_SHARE, PRIOR_TOKENS = 0.5, 40
"""A short text is taken to have this share of a learner's errors, until it shows otherwise."""
CAUTION_POWER = 2.0
LEAST_EDIT_ODDS = -3.0
"""An edit with lower log odds by its own weights is more likely to mislead than to help."""
VAGUE_MARGIN = 0.5
"""How much higher the log odds must be for a doubt with no correction."""
CERTAIN_ODDS, CERTAIN_EDIT_ODDS = 2.5, 1.0


class Evidence(NamedTuple):
    """Of some whole sentences, with an entry for each token and for the edge after each sentence."""

    tokens: Sequence[Token]
    is_open: np.ndarray
    clues: ClueChunk
    trials: Trials

    def measures(self, pattern_odds: np.ndarray, edit_odds: np.ndarray) -> np.ndarray:
        best = np.full((len(self.tokens), len(SORTS)), NO_EDIT, np.float32)
        np.maximum.at(best, (self.trials.places, self.trials.sorts), edit_odds)
        odds = np.column_stack([pattern_odds, np.logaddexp.reduce(best, axis=1)])
        own = np.column_stack([best - NO_EDIT, np.minimum(self.trials.surprise, 12)])
        return np.hstack([self.clues.measures(odds), self.clues.windows(own, 1)])


def evidence_of(essay: Proofreading) -> Iterator[Evidence]:
    """Of the essay with the rules' corrections made, so that no error gets two that contradict each other."""
    essay.apply_corrections(except_kind="punctuation")
    row = TokenRow(essay, rulebook(essay.pack))
    for start, clues in row.chunks():
        tokens = row.tokens[start : start + len(clues.markable)]
        is_open = clues.markable & np.array([may_doubt(essay, token) for token in tokens])
        yield Evidence(tokens, is_open, clues, try_edits(tokens, is_open, essay.pack))


@dataclass(frozen=True)
class EditWeights:
    by_measure: np.ndarray
    """A row for each sort of edit."""
    by_slot: np.ndarray

    def log_odds(self, trials: Trials) -> np.ndarray:
        """For each edit, that the writer meant it rather than what she wrote."""
        measured = (self.by_measure[trials.sorts] * trials.measures).sum(axis=1)
        return np.asarray(measured + self.by_slot[trials.slots].sum(axis=1))


class Suspect(NamedTuple):
    log_odds: float
    sentence: Sequence[Token]
    at: int
    edit: Edit | None
    edit_odds: float


@dataclass(frozen=True)
class Detector:
    patterns: PatternModels
    edit_weights: EditWeights
    network: Network
    threshold: float
    learners_rate: float
    """The mean probability of being wrong that it gave the learners' tokens, when it was trained."""

    def find(self, essay: Proofreading) -> Iterator[Finding]:
        suspects, chances, tokens = list[Suspect](), 0.0, 0
        for part in evidence_of(essay):
            edit_odds = self.edit_weights.log_odds(part.trials)
            log_odds = self.network.score(part.measures(self.patterns.odds(part.clues.slots()), edit_odds))
            chances += (1 / (1 + np.exp(-log_odds[part.is_open].astype(float)))).sum()
            tokens += part.is_open.sum()
            doubted = np.flatnonzero(part.is_open & (log_odds > self.threshold)).tolist()
            suspects += [_suspect(part, at, log_odds[at], edit_odds) for at in doubted]
        caution = self.caution(chances, tokens)
        edited: set[int] = set()
        for log_odds, sentence, at, edit, edit_odds in sorted(suspects, key=_rank, reverse=True):
            odds = log_odds - caution
            # Two edits side by side mostly mend the same error, and would undo each other.
            if edit and odds > self.threshold and sentence[at].start not in edited:
                edited.update(token.start for token in sentence[max(edit.start - 1, 0) : edit.stop + 1])
                is_certain = odds > CERTAIN_ODDS and edit_odds > CERTAIN_EDIT_ODDS
                yield editor(essay.pack).finding(essay, sentence, edit, CERTAIN if is_certain else DOUBT)
            elif odds > self.threshold + VAGUE_MARGIN:
                yield vague_finding(essay, sentence[at : at + 1])

    def caution(self, expected_errors: float, tokens: int) -> float:
        """How much lower the log odds are in a text whose tokens mostly look right: a shift of the prior.

        The detector learned from learners, and would else take a fluent pupil's everyday style for theirs.
        """
        share = (expected_errors / self.learners_rate + PRIOR_SHARE * PRIOR_TOKENS) / (tokens + PRIOR_TOKENS)
        return CAUTION_POWER * max(-math.log(share), 0)

    def save(self, pack: Pack) -> None:
        arrays = asdict(self.patterns) | asdict(self.edit_weights) | asdict(self.network)
        settings = {"threshold": self.threshold, "learners_rate": self.learners_rate}
        np.savez_compressed(pack.path / FILE, format=FORMAT, **settings, **arrays)
        detector.cache_clear()


def _rank(suspect: Suspect) -> tuple[float, float]:
    return suspect.edit_odds + suspect.log_odds, suspect.log_odds


def _suspect(part: Evidence, at: int, log_odds: float, edit_odds: np.ndarray) -> Suspect:
    first = part.clues.sentence_starts[part.clues.sentence[at]]
    sentence = part.tokens[first : first + part.clues.sentence_lengths[part.clues.sentence[at]]]
    own = slice(*np.searchsorted(part.trials.places, [at, at + 1]))
    edits = [Edit(start - first, stop - first, words) for start, stop, words in part.trials.edits[own]]
    edit, gain = best_edit(sentence, edits, lambda *_: edit_odds[own] - LEAST_EDIT_ODDS) or (None, -math.inf)
    return Suspect(log_odds, sentence, at - first, edit, gain + LEAST_EDIT_ODDS)


@cache
def detector(pack: Pack) -> Detector | None:
    """The pack's, if it has one."""
    if not pack.has(FILE):
        return None
    with stored_arrays(pack.path / FILE, FORMAT) as stored:
        patterns, weights, network = (
            part(*(stored[field.name] for field in fields(part)))
            for part in (PatternModels, EditWeights, Network)
        )
        return Detector(
            patterns, weights, network, float(stored["threshold"]), float(stored["learners_rate"])
        )
