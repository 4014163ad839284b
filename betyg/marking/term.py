"""A pupil's term: her texts as they were assessed, and the errors that keep coming back."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from betyg.marking.marks import as_finding, marks_in_text
from betyg.marking.topics import by_topic
from betyg.school.assessment import Assessment
from betyg.school.draft import Draft
from betyg.school.rubric import Rubric
from featurizer.checker.finding import CERTAIN, Finding

LEAST_TEXTS, LEAST_ERRORS, MOST_TOPICS = 2, 3, 4
"""An error recurs if it is made so often, in so many texts. The commonest topics are shown."""
CONFIDENCE = 0.9


@dataclass(frozen=True)
class TermText:
    assignment: str
    """Its name."""
    draft: Draft
    assessment: Assessment
    rubric: Rubric | None
    findings: Sequence[Finding]
    """Those that the teacher has kept."""
    words: int
    """Of the pupil's own prose."""


class ErrorRate(NamedTuple):
    errors: int
    per_100_words: float
    low: float
    high: float


def error_rate(errors: int, words: int) -> ErrorRate:
    """With Garwood's exact interval for a Poisson count, which is wide where the errors or words are few.

    >>> [round(float(figure), 2) for figure in error_rate(2, 100)]
    [2.0, 2.0, 0.36, 6.3]
    """
    from scipy.special import gammaincinv

    tail = (1 - CONFIDENCE) / 2
    low, high = gammaincinv(errors, tail) if errors else 0.0, gammaincinv(errors + 1, 1 - tail)
    return ErrorRate(errors, *(100 * count / words for count in (errors, low, high)))


def recurring_errors(texts: Sequence[TermText]) -> dict[str, list[ErrorRate | None]]:
    """By topic, the rate in each text, or None for one with no words. Doubts don't count."""
    counts = [_certain_errors(text) for text in texts]
    totals = sum(counts, Counter[str]())
    recurring = [
        topic
        for topic, total in totals.most_common()
        if total >= LEAST_ERRORS and sum(topic in own for own in counts) >= LEAST_TEXTS
    ]
    return {
        topic: [
            error_rate(own[topic], text.words) if text.words else None
            for own, text in zip(counts, texts, strict=True)
        ]
        for topic in recurring[:MOST_TOPICS]
    }


def _certain_errors(text: TermText) -> Counter[str]:
    marks = map(as_finding, marks_in_text(text.draft.text, [*text.findings, *text.assessment.marks]))
    topics = by_topic(mark for mark in marks if mark.certainty == CERTAIN)
    return Counter({topic: len(own) for topic, own in topics.items()})
