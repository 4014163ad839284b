"""The passages of each draft in a batch that don't belong to it, and the flag that says so."""

import sys
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from betyg.model.flags import stray
from betyg.model.flags.flag import Flag
from featurizer.pack import Pack
from featurizer.passages.borrowing import Borrowing, borrowed_passages, shared_passages
from featurizer.passages.passage import DividedText, Passage, blanked, count_words, overlay
from featurizer.representations import topic

Span = tuple[int, int]
WHOLE_TEXT = (0, sys.maxsize)
QUOTED_CHARACTERS = 60
LEAST_COPIED_WORDS, LEAST_COPIED_SHARE = 30, 0.15
MOST_COPIED_SHARE = 0.7
"""An essay that has more than this in common with a classmate's is a near copy, and is measured whole."""
PRIOR_WORDS = 300
"""The weight of the batch's word rates in those of one essay."""
SURE_ORIGIN = 2.0
"""The log odds that say which of two essays a passage comes from. Below them it is left out of both."""


@dataclass(eq=False)
class StraySearch:
    """Over essays on one prompt. All sequences have an entry an essay."""

    essays: Sequence[DividedText]
    names: Sequence[str]
    trained_on: Sequence[bool]
    pack: Pack
    topic_words: stray.TopicWords | None = None
    limit: float = stray.LIMIT
    sources: Sequence[str] = ()

    @cached_property
    def shared(self) -> list[list[Borrowing]]:
        return shared_passages(self.essays)

    def found(self, belonging: Sequence[Sequence[Span]]) -> dict[int, tuple[list[Passage], Flag]]:
        """By position, for the essays that have any. `belonging` has the stretches that she has cleared."""
        found = {}
        taken = [
            {part: other for part, other in self._copied(at) if not _is_cleared(part, cleared)}
            for at, cleared in enumerate(belonging)
        ]
        # Beside a copied paragraph that is right on the topic, the pupil's own text could look stray.
        rests = [
            stray.Wording.of(essay._replace(passages=overlay(essay.passages, copied)), self.pack)
            if copied
            else own
            for essay, copied, own in zip(self.essays, taken, self._wordings, strict=True)
        ]
        runs_found = stray.stray_runs(rests, self.pack, self.topic_words, self.limit)
        for at, (runs, copied) in enumerate(zip(runs_found, taken, strict=True)):
            off_topic = [run.passage for run in runs if not _is_cleared(run.passage, belonging[at])]
            if passages := list(overlay(off_topic, copied)):
                found[at] = passages, self._flag(at, passages, list(copied.items()))
        return found

    @cached_property
    def _wordings(self) -> list[stray.Wording]:
        return [stray.Wording.of(essay, self.pack) for essay in self.essays]

    def _copied(self, at: int) -> Iterator[tuple[Passage, int]]:
        """Each passage that this essay seems to have taken from another, with that one's position."""
        essay, words = self.essays[at], len(self._wordings[at].stems)
        if self.trained_on[at] or not self.shared[at]:
            return
        by_other = defaultdict(list)
        for part in self.shared[at]:
            by_other[part.source].append(part)
        followed = borrowed_passages(essay, self.sources)
        for other, parts in by_other.items():
            size = sum(count_words(essay.text[part.start : part.end]) for part in parts)
            # What a third essay has too comes from a text that they all have read.
            elsewhere = [part for part in self.shared[at] if part.source != other] + followed
            if size < max(LEAST_COPIED_WORDS, LEAST_COPIED_SHARE * words) or words - size < stray.LEAST_REST:
                continue
            if self._share_within(parts, elsewhere) > 0.5 or self._is_kept_as_released(size):
                continue
            is_part = size <= MOST_COPIED_SHARE * words
            if self.trained_on[other] or (is_part and self._odds_of_own(at, other, parts) < SURE_ORIGIN):
                yield from ((Passage(part.start, part.end, "stray"), other) for part in parts)

    def _is_kept_as_released(self, size: int) -> bool:
        """An older model gives genuine essays their released grades, and those share short passages."""
        return self.limit >= stray.SURE_LIMIT and size < 2 * LEAST_COPIED_WORDS

    @staticmethod
    def _share_within(parts: Sequence[Borrowing], others: Sequence[Borrowing]) -> float:
        spans = [(part.start, part.end) for part in overlay((), (Passage(*own[:2], "") for own in others))]
        return sum(_overlap(part[:2], spans) for part in parts) / sum(part.end - part.start for part in parts)

    def _odds_of_own(self, at: int, other: int, parts: Sequence[Borrowing]) -> float:
        """How much likelier the passage's words are by the rest of this essay than by that of the other."""
        own = [Passage(part.start, part.end, "stray") for part in parts]
        theirs = [Passage(part.source_start, part.source_end, "stray") for part in parts]
        text = " ".join(self.essays[at].text[start:end] for start, end, _ in own)
        stems = topic.stems(stray.Wording.of(DividedText(text, ()), self.pack).stems)
        known, counts = self._stem_counts
        expected = PRIOR_WORDS * counts[np.searchsorted(known, stems).clip(max=len(known) - 1)] / counts.sum()
        likelihoods = []
        for essay, taken in ((self.essays[at], own), (self.essays[other], theirs)):
            rest = stray.Wording.of(essay._replace(text=blanked(essay.text, taken)), self.pack).stems
            if len(rest := np.sort(topic.stems(rest))) < stray.LEAST_REST:
                return -np.inf  # The other essay stands whole in this one.
            uses = np.searchsorted(rest, stems, "right") - np.searchsorted(rest, stems, "left")
            likelihoods.append(np.log((uses + expected) / (len(rest) + PRIOR_WORDS)).sum())
        return float(likelihoods[0] - likelihoods[1])

    @cached_property
    def _stem_counts(self) -> tuple[np.ndarray, np.ndarray]:
        return np.unique(
            topic.stems(np.concatenate([own.stems for own in self._wordings])), return_counts=True
        )

    def _flag(self, at: int, passages: Sequence[Passage], copied: Sequence[tuple[Passage, int]]) -> Flag:
        text, first = self.essays[at].text, copied[0][0] if copied else passages[0]
        words = sum(count_words(text[start:end]) for start, end, _ in passages)
        flag = Flag("stray_passage", words, quote=quoted(text[first.start : first.end]))
        others = tuple(dict.fromkeys(self.names[other] for _, other in copied))
        return flag._replace(about=others, test="copied") if copied else flag


def quoted(text: str) -> str:
    """Its first words."""
    start = " ".join(text[: 4 * QUOTED_CHARACTERS].split())
    short = textwrap.shorten(start, QUOTED_CHARACTERS, placeholder=" …")
    return short if len(short) > 1 else f"{start[:QUOTED_CHARACTERS]}…"


def _overlap(span: Sequence[int], others: Sequence[Span]) -> int:
    return sum(max(0, min(end, span[1]) - max(start, span[0])) for start, end in others)


def _is_cleared(passage: Passage, belonging: Sequence[Span]) -> bool:
    """Its borders may move a little when the class gets another essay, so most of it is enough."""
    return 2 * _overlap((passage.start, passage.end), belonging) > passage.end - passage.start
