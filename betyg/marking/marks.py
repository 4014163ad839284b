"""The marks in an essay: the checker's findings, and what the teacher has added or accepted."""

import unicodedata
from collections.abc import Iterable

from betyg.school.assessment import Mark
from featurizer.checker.finding import CERTAIN, Finding

TEACHER = "teacher"
"""The `rule` of a finding that stands for a `Mark`. Its `kind` is then the mark's."""
WORD_RULES = frozenset({"spelling", "spelling_or_name", "spoken_form", "written_together", "name_capital"})


def own_mark(start: int, end: int, message: str = "", correction: str | None = None, topic: str = "") -> Mark:
    """The teacher's mark on `text[start:end]`. The correction "" means that the text should go."""
    kind = "language" if correction is not None or topic.strip() else "comment"
    return Mark(start, end, kind, message.strip(), correction, topic.strip())


def as_finding(mark: Finding | Mark) -> Finding:
    if isinstance(mark, Finding):
        return mark
    suggestions = () if mark.correction is None else (mark.correction,)
    topic = mark.topic if mark.kind == "language" else ""
    return Finding(mark.start, mark.end, TEACHER, mark.kind, mark.comment, suggestions, CERTAIN, topic)


def is_acceptable(finding: Finding) -> bool:
    """Whether it objects to the word itself, wherever it stands, so that a teacher may accept the word."""
    return finding.rule in WORD_RULES


def without_accepted(text: str, findings: Iterable[Finding], words: Iterable[str]) -> list[Finding]:
    """The findings but those that object to one of the words, in any letter case."""
    accepted = set(map(fold, words))
    return [
        finding
        for finding in findings
        if not (is_acceptable(finding) and fold(text[finding.start : finding.end]) in accepted)
    ]


def marks_in_text(text: str, marks: Iterable[Finding | Mark]) -> list[Finding | Mark]:
    """The marks that lie on words or signs of the text, in its order.

    The teacher's all stay, and may overlap anything. A finding gives way only where she has written a
    correction of her own, so that the pupil never gets two.
    """
    placed = [mark for mark in marks if 0 <= mark.start < mark.end <= len(text)]
    placed = [mark for mark in placed if not text[mark.start : mark.end].isspace()]
    corrected = bytearray(len(text))
    for mark in placed:
        if isinstance(mark, Mark) and mark.correction is not None:
            corrected[mark.start : mark.end] = b"\1" * (mark.end - mark.start)
    kept = [mark for mark in placed if isinstance(mark, Mark) or 1 not in corrected[mark.start : mark.end]]
    return sorted(kept, key=lambda mark: (mark.start, mark.end))


def fold(word: str) -> str:
    return unicodedata.normalize("NFC", word).strip().casefold()
