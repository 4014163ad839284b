"""The encoder as a source of findings: it weighs the rules' doubts, and mends what they have missed."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from featurizer.annotation.document import Token
from featurizer.checker.checking import rule_sources
from featurizer.checker.clues import is_markable
from featurizer.checker.edits.edit import Edit
from featurizer.checker.edits.editor import editor, may_doubt, vague_finding
from featurizer.checker.encoded.certainty import log_rate
from featurizer.checker.encoded.excerpts import Excerpt, excerpts
from featurizer.checker.encoded.mending import Mender, Suspect
from featurizer.checker.encoded.readings import ErrorReader, Forms, Reading
from featurizer.checker.finding import CERTAIN, DOUBT, Finding
from featurizer.checker.learned.detector import detector
from featurizer.checker.learned.mending import likeliest_edits
from featurizer.checker.proofreading import FindingSource, Proofreading
from featurizer.pack import Pack

WEIGHED_KINDS = frozenset(["spelling", "split_compound", "agreement", "word_form", "word_order", "capitals"])
"""Of the rules' findings. The encoder sees no spaces, and knows no school's taste or false friend."""
LEAST_SUPPORT = -1.5
"""A rule's doubt goes unless one of its tokens has these log odds. The rules mind the writer themselves."""
CERTAIN_CHANCE, CERTAIN_SHARE = 0.92, 0.6
VAGUE_CHANCE = 0.5
MENDED = -2.0
"""A suspect is cleared if another's edit leaves it with lower log odds."""
DETECTOR_WEIGHT = 0.35
MOST_SUSPECTS = 300
"""In an essay, which bounds the time that any text can take."""


def sources_with(reader: ErrorReader, pack: Pack) -> list[FindingSource]:
    """For `check`. The pack's own detector has its say inside the encoder's findings."""
    return [*rule_sources(pack), EncoderFindings(reader)]


class EncoderFindings(NamedTuple):
    reader: ErrorReader

    def find(self, essay: Proofreading) -> Iterator[Finding]:
        readings: dict[Forms, Reading] = {}
        as_written = {
            excerpt.tokens[at].start: float(reading.log_odds[at])
            for excerpt, reading in self._read(list(excerpts(essay, essay.document)), readings)
            for at in excerpt.own
        }
        log_odds = np.array(list(as_written.values()))
        rate, calibration = log_rate(log_odds), self.reader.calibration
        _weigh_rules(essay, list(as_written), log_odds, calibration.chances(log_odds, rate))
        essay.apply_corrections(except_kind="punctuation")
        second_opinions, suspects = _SecondOpinions(essay), []
        for excerpt, reading in self._read(list(excerpts(essay, essay.corrected)), readings):
            for at in excerpt.own:
                token = excerpt.tokens[at]
                if may_doubt(essay, token) and is_markable(token.form, token.pos):
                    own = (as_written.get(token.start, 0.0) + reading.log_odds[at]) / 2
                    chance = float(calibration.chances(second_opinions.blended(token, own), rate))
                    if chance >= calibration.least_chance:
                        suspects.append(
                            Suspect(excerpt, reading, at, chance, second_opinions.edits(token, at))
                        )
        suspects = sorted(suspects, key=lambda suspect: -suspect.chance)[:MOST_SUSPECTS]
        Mender(essay, self.reader).mend(suspects)
        return _findings(essay, suspects)

    def _read(self, parts: list[Excerpt], known: dict[Forms, Reading]) -> list[tuple[Excerpt, Reading]]:
        new = [excerpt.forms for excerpt in parts if excerpt.forms not in known]
        known.update(zip(new, self.reader.read(new), strict=True))
        return [(excerpt, known[excerpt.forms]) for excerpt in parts]


class _SecondOpinions:
    """Those of the pack's own detector, if it has one. It seldom shares a false alarm with the encoder."""

    def __init__(self, essay: Proofreading) -> None:
        self._pack, self._detector = essay.pack, detector(essay.pack)
        judged = self._detector.judged(essay) if self._detector else ()
        self._by_start = {doubted.sentence[doubted.at].start: (odds, doubted) for odds, doubted in judged}

    def blended(self, token: Token, log_odds: float) -> np.ndarray:
        theirs, _ = self._by_start.get(token.start, (log_odds, None))
        return np.array(log_odds + DETECTOR_WEIGHT * (theirs - log_odds))

    def edits(self, token: Token, at: int) -> dict[Edit, float]:
        """With their chances, for an excerpt that has the token in the place `at`."""
        if not self._detector or token.start not in self._by_start:
            return {}
        _, doubted = self._by_start[token.start]
        shares, shift = likeliest_edits(doubted, self._detector.vocabulary, self._pack), at - doubted.at
        return {
            Edit(start + shift, stop + shift, words): share for (start, stop, words), share in shares.items()
        }


def _weigh_rules(essay: Proofreading, starts: list[int], log_odds: np.ndarray, chances: np.ndarray) -> None:
    """Withdraw the doubts that the encoder sees nothing of, and make certain those that it is sure of."""
    unsupported, confirmed = [], []
    for finding in essay.findings:
        own = slice(bisect_left(starts, finding.start), bisect_left(starts, finding.end))
        if finding.certainty == DOUBT and finding.kind in WEIGHED_KINDS and own.stop > own.start:
            if log_odds[own].max() < LEAST_SUPPORT:
                unsupported.append(finding)
            elif finding.suggestions and chances[own].max() >= CERTAIN_CHANCE:
                confirmed.append(finding)
    essay.withdraw(unsupported + confirmed)
    essay.add(finding._replace(certainty=CERTAIN) for finding in confirmed)


def _findings(essay: Proofreading, suspects: Sequence[Suspect]) -> Iterator[Finding]:
    """The best edits go first, and one that mends another suspect too stands for both."""
    cleared: set[int] = set()
    for suspect in sorted(suspects, key=lambda suspect: -suspect.mend.merit if suspect.mend else np.inf):
        tokens, mend = suspect.excerpt.tokens, suspect.mend
        if tokens[suspect.at].start in cleared:
            continue
        if mend:
            cleared.update(tokens[at].start for at in np.flatnonzero(mend.log_odds < MENDED).tolist())
            is_certain = suspect.chance >= CERTAIN_CHANCE and mend.share >= CERTAIN_SHARE
            yield editor(essay.pack).finding(essay, tokens, mend.edit, CERTAIN if is_certain else DOUBT)
        elif suspect.chance >= VAGUE_CHANCE:
            yield vague_finding(essay, tokens[suspect.at : suspect.at + 1])
