"""A pupil's feedback sheet: all that it says, apart from any file format."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from betyg.marking.marks import TEACHER, apart
from betyg.marking.strengths import strengths
from betyg.marking.topics import Example, by_topic, example, typical, wording
from betyg.wording import Phrases
from featurizer.checker.finding import DOUBT, Finding

MOST_PRACTICE_TOPICS = 3
MOST_PRACTICE_EXAMPLES = 2
DOUBT_WEIGHT = 0.5
"""What a doubt counts for when topics are ranked. A topic needs 1, so a single doubt never makes one."""

LINE = re.compile(r"[^\r\n\v\f\x85\u2028\u2029]+")
UNWRITABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
"""The characters that XML 1.0 forbids."""


class MarginNote(NamedTuple):
    number: int
    heading: str
    correction: str
    """As a phrase. Empty if there is none, or if the sheet only points."""
    message: str
    """Empty if an earlier note has told the same rule."""
    is_doubt: bool


class Stretch(NamedTuple):
    """A part of a paragraph, and the notes that it lies under."""

    text: str
    notes: tuple[MarginNote, ...]
    ending: tuple[MarginNote, ...]
    """Those of its notes that end with it."""


class Practice(NamedTuple):
    heading: str
    message: str
    examples: tuple[Example, ...]


@dataclass(frozen=True)
class Sheet:
    pupil: str
    language: str
    title: str
    paragraphs: tuple[tuple[Stretch, ...], ...]
    legend: str
    """How to read the marks."""
    practice: tuple[Practice, ...]
    strengths: tuple[str, ...]
    comment: str
    grade: str


def make_sheet(
    pupil: str,
    text: str,
    marks: Iterable[Finding],
    *,
    language: str = "sv",
    corrections: bool = True,
    doubts: bool = True,
    comment: str | None = None,
    grade: str | None = None,
    title: str | None = None,
) -> Sheet:
    """One pupil's sheet.

    Parameters
    ----------
    pupil, text
        The name to put on the sheet, and the essay.
    marks
        The checker's findings that the teacher has kept, and her own (`own_mark`).
    language
        The essay's, in which the sheet speaks too.
    corrections
        Show the corrections. If false the sheet only points, so that the pupil mends the errors.
    doubts
        Show the marks that may be on correct text, as things to check.
    comment, grade, title
        The teacher's own comment and grade, and the assignment's name.
    """
    say = Phrases(language)
    text = UNWRITABLE.sub(lambda found: "\n" if found[0] in "\v\f" else " ", text)
    every = [_writable_mark(mark) for mark in apart(text, marks)]
    shown = [mark for mark in every if doubts or mark.certainty != DOUBT]
    if not corrections:
        shown = [mark._replace(suggestions=()) for mark in shown]
    return Sheet(
        _writable(pupil),
        say.language,
        _writable(title),
        _paragraphs(text, list(zip(shown, _notes(shown, say), strict=True))),
        _legend(shown, corrections, say),
        _practice(text, shown, say),
        strengths(text, every, say),
        _writable(comment),
        _writable(grade),
    )


def _writable(text: str | None) -> str:
    return UNWRITABLE.sub(" ", text or "").strip()


def _writable_mark(mark: Finding) -> Finding:
    suggestions = tuple(map(_writable, mark.suggestions))
    return mark._replace(
        message=_writable(mark.message), topic=_writable(mark.topic), suggestions=suggestions
    )


def _notes(marks: Sequence[Finding], say: Phrases) -> Iterator[MarginNote]:
    told = set()
    for number, mark in enumerate(marks, 1):
        is_doubt = mark.certainty == DOUBT
        heading = mark.topic or say("sheet.teacher")
        is_new = mark.rule == TEACHER or wording(mark) not in told
        told.add(wording(mark))
        yield MarginNote(
            number,
            say("sheet.doubt_heading", topic=heading) if is_doubt else heading,
            _correction(mark, say),
            mark.message if is_new else "",
            is_doubt,
        )


def _correction(mark: Finding, say: Phrases) -> str:
    if not mark.suggestions:
        return ""
    if not mark.suggestions[0]:
        return say("sheet.remove")
    # A misspelt word is certainly wrong, but what it should be is a guess.
    is_guess = mark.certainty == DOUBT or mark.rule.startswith("spelling") or len(mark.suggestions) > 1
    quoted = (say("strengths.quoted", word=one) for one in mark.suggestions)
    return say("sheet.perhaps" if is_guess else "sheet.write", correction=say("sheet.or").join(quoted))


def _paragraphs(text: str, noted: list[tuple[Finding, MarginNote]]) -> tuple[tuple[Stretch, ...], ...]:
    """Each line of the text, cut wherever a mark starts or ends."""
    spans = [
        (mark.start, mark.start + len(text[mark.start : mark.end].rstrip()), note) for mark, note in noted
    ]
    cuts = sorted({at for start, end, _ in spans for at in (start, end)}, reverse=True)
    waiting, open_spans, paragraphs = spans[::-1], [], []
    for line in LINE.finditer(text):
        inner = []
        while cuts and cuts[-1] < line.end():
            inner.append(max(cuts.pop(), line.start()))
        stretches = []
        for start, end in pairwise(dict.fromkeys([line.start(), *inner, line.end()])):
            while waiting and waiting[-1][0] <= start:
                open_spans.append(waiting.pop())
            open_spans = [span for span in open_spans if span[1] > start]
            notes = tuple(note for _, _, note in open_spans)
            ending = tuple(note for _, stop, note in open_spans if stop == end)
            stretches.append(Stretch(text[start:end], notes, ending))
        if line[0].strip():
            paragraphs.append(tuple(stretches))
    return tuple(paragraphs)


def _legend(marks: Sequence[Finding], corrections: bool, say: Phrases) -> str:
    if not marks:
        return say("sheet.no_marks")
    parts = ["marks" if corrections else "pointing"]
    parts += ["doubts"] * any(mark.certainty == DOUBT for mark in marks)
    parts += ["limits"] * any(mark.rule != TEACHER for mark in marks)
    return " ".join(say(f"sheet.{part}") for part in parts)


def _practice(text: str, marks: Sequence[Finding], say: Phrases) -> tuple[Practice, ...]:
    topics = by_topic(marks)
    weights = {
        topic: sum(DOUBT_WEIGHT if mark.certainty == DOUBT else 1 for mark in own)
        for topic, own in topics.items()
    }
    ranked = sorted((topic for topic in topics if weights[topic] >= 1), key=lambda topic: -weights[topic])
    practice = []
    for topic in ranked[:MOST_PRACTICE_TOPICS]:
        first, count = typical(topics[topic]), len(topics[topic])
        different = {text[mark.start : mark.end]: mark for mark in reversed(topics[topic])}
        others = [mark for word, mark in different.items() if word != text[first.start : first.end]]
        others = [mark for mark in others if wording(mark) == wording(first)]
        examples = tuple(example(text, mark) for mark in [first, *others][:MOST_PRACTICE_EXAMPLES])
        heading = say("sheet.one_place" if count == 1 else "sheet.places", topic=topic, count=count)
        practice.append(Practice(heading, first.message, examples))
    return tuple(practice)
