"""The learned source of findings, with its certainty fitted to the writer.

Two models judge each token: the network, which reads only the words, and a linear model of the tagger's
patterns and the pack's statistics. They seldom share a false alarm.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from functools import cache
from typing import NamedTuple

import numpy as np

from featurizer.annotation.document import Token
from featurizer.checker.clues import ClueChunk
from featurizer.checker.edits.editor import editor, may_doubt, vague_finding
from featurizer.checker.finding import CERTAIN, DOUBT, Finding
from featurizer.checker.learned.mending import DoubtedToken, mend
from featurizer.checker.learned.network import Inputs, RemedyNetwork
from featurizer.checker.learned.vocabulary import KEEP, Vocabulary
from featurizer.checker.models import PatternModels
from featurizer.checker.proofreading import Proofreading
from featurizer.checker.rules import rulebook
from featurizer.checker.scanning import TokenRow
from featurizer.checker.storage import packed, stored_arrays, unpacked
from featurizer.pack import PROOFREADING, Pack

FILE = f"{PROOFREADING}/corrector.npz"
FORMAT = 1
"""A stored detector fits only the evidence that it was trained on: raise this with any change to it."""

NETWORK_WEIGHT = 0.6
WEAK_RATE = 0.02
"""Plain errors per token, from which a writer is judged as the labelled learners are."""
PRIOR_ERRORS, PRIOR_TOKENS = 0.5, 100
"""A short text is taken to have errors at this rate, until it shows otherwise."""
CAUTION_POWER, MOST_CAUTION = 1.1, 2.5
PLAIN_ODDS = 2.0
CERTAIN_ODDS, CERTAIN_SHARE = 2.5, 0.8


class Evidence(NamedTuple):
    """Of some whole sentences, with an entry for each token and for the edge after each sentence."""

    tokens: Sequence[Token]
    is_open: np.ndarray
    clues: ClueChunk

    def inputs(self, vocabulary: Vocabulary) -> Inputs:
        codes = vocabulary.codes([token.form for token in self.tokens])
        return Inputs(codes, self.clues.sentence)

    def suspect(self, at: int, chances: np.ndarray) -> DoubtedToken:
        number = self.clues.sentence[at]
        first = self.clues.sentence_starts[number]
        return DoubtedToken(
            self.tokens[first : first + self.clues.sentence_lengths[number]], at - first, chances
        )


def evidence_of(essay: Proofreading) -> Iterator[Evidence]:
    """Of the essay with the rules' corrections made, so that no error gets two that contradict each other."""
    essay.apply_corrections(except_kind="punctuation")
    row = TokenRow(essay, rulebook(essay.pack))
    for start, clues in row.chunks():
        tokens = row.tokens[start : start + len(clues.markable)]
        yield Evidence(tokens, clues.markable & [may_doubt(essay, token) for token in tokens], clues)


@dataclass(frozen=True)
class Detector:
    vocabulary: Vocabulary
    network: RemedyNetwork
    patterns: PatternModels
    statistics_weights: np.ndarray

    def find(self, essay: Proofreading) -> Iterator[Finding]:
        limit = editor(essay.pack).doubt_odds
        suspects = list(self.judged(essay, limit))
        tokens = sum(len(sentence.tokens) for sentence in essay.document.sentences)
        shift = caution(essay.certain_errors + sum(odds > PLAIN_ODDS for odds, _ in suspects), tokens)
        kept = [(odds - shift, suspect) for odds, suspect in suspects if odds - shift > limit]
        return self._findings(essay, sorted(kept, key=lambda entry: -entry[0]))

    def judged(self, essay: Proofreading, above: float = -math.inf) -> Iterator[tuple[float, DoubtedToken]]:
        """The tokens that it may mark, each after its log odds of being wrong in a learner's text."""
        for part in evidence_of(essay):
            chances = self.network.chances(part.inputs(self.vocabulary))
            log_odds = self._log_odds(part.clues, chances)
            for at in np.flatnonzero(part.is_open & (log_odds > above)).tolist():
                yield float(log_odds[at]), part.suspect(at, chances[at].copy())

    def _log_odds(self, clues: ClueChunk, chances: np.ndarray) -> np.ndarray:
        right = chances[:, KEEP].astype(float).clip(1e-7, 1 - 1e-7)
        by_network = np.log((1 - right) / right)
        by_statistics = (clues.scaled_statistics() * self.statistics_weights).sum(axis=1)
        linear = self.patterns.odds(clues.slots())[:, 0] + by_statistics
        return np.asarray(NETWORK_WEIGHT * by_network + (1 - NETWORK_WEIGHT) * linear)

    def _findings(
        self, essay: Proofreading, doubted: Sequence[tuple[float, DoubtedToken]]
    ) -> Iterator[Finding]:
        mendings = mend([suspect for _, suspect in doubted], self.network, self.vocabulary, essay.pack)
        edited: set[int] = set()
        for (log_odds, (sentence, at, _)), mending in zip(doubted, mendings, strict=True):
            # Two edits side by side mostly mend the same error, and would undo each other.
            if mending and sentence[at].start not in edited:
                start, stop, _ = mending.edit
                edited.update(token.start for token in sentence[max(start - 1, 0) : stop + 1])
                is_certain = log_odds > CERTAIN_ODDS and mending.share > CERTAIN_SHARE
                yield editor(essay.pack).finding(
                    essay, sentence, mending.edit, CERTAIN if is_certain else DOUBT
                )
            else:
                yield vague_finding(essay, sentence[at : at + 1])

    def save(self, pack: Pack) -> None:
        np.savez_compressed(
            pack.path / FILE,
            format=FORMAT,
            statistics_weights=self.statistics_weights,
            **vars(self.patterns),
            inputs=packed("\n".join(self.vocabulary.inputs)),
            remedies=packed("\n".join(self.vocabulary.remedies)),
            **{name: weights.astype(np.float16) for name, weights in vars(self.network).items()},
        )
        detector.cache_clear()


def caution(plain_errors: int, tokens: int) -> float:
    """How much lower the log odds are in a text with few plain errors: a shift of the prior.

    The models learned from learners, and would else take a fluent pupil's everyday style for theirs.
    """
    rate = (plain_errors + PRIOR_ERRORS) / (tokens + PRIOR_TOKENS)
    return min(CAUTION_POWER * max(math.log(WEAK_RATE / rate), 0), MOST_CAUTION)


@cache
def detector(pack: Pack) -> Detector | None:
    """The pack's, if it has one."""
    if not pack.has(FILE):
        return None
    with stored_arrays(pack.path / FILE, FORMAT) as stored:
        inputs, remedies = (unpacked(stored[name]).split("\n") for name in ("inputs", "remedies"))
        network = RemedyNetwork(*(stored[field.name].astype(np.float32) for field in fields(RemedyNetwork)))
        patterns = PatternModels(*(stored[field.name] for field in fields(PatternModels)))
        return Detector(Vocabulary(inputs, remedies, pack), network, patterns, stored["statistics_weights"])
