"""A pupil's feedback sheet: all that it says, apart from any file format."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from betyg.marking.choosing import chosen_findings
from betyg.marking.layout import MarginNote, Paragraph, paragraphs
from betyg.marking.levels import ReachedLevel, reached_levels, weak_kinds
from betyg.marking.marks import TEACHER, as_finding, marks_in_text
from betyg.marking.practice import ListedWord, Practice, practice, word_list
from betyg.marking.strengths import strengths
from betyg.marking.topics import is_guess, rule_told
from betyg.school.assessment import Mark
from betyg.school.rubric import Rubric
from betyg.wording import Phrases
from featurizer.checker.finding import DOUBT, KINDS, Finding
from featurizer.pack import Pack
from featurizer.passages.passage import Passage, Styled

UNWRITABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
"""The characters that XML 1.0 forbids."""
EASY_READ_MARKS, EASY_READ_TOPICS = 8, 2

Worded = TypeVar("Worded")


@dataclass(frozen=True)
class Sheet:
    pupil: str
    language: str
    """Of the essay."""
    say: Phrases = field(compare=False, repr=False)
    title: str = ""
    grade: str = ""
    comment: str = ""
    levels: tuple[ReachedLevel, ...] = ()
    strengths: tuple[str, ...] = ()
    practice: tuple[Practice, ...] = ()
    words: tuple[ListedWord, ...] = ()
    legend: str = ""
    """How to read the marks, or why there is no text."""
    paragraphs: tuple[Paragraph, ...] = ()
    easy_read: bool = False


def sheet_phrases(pack: Pack, language: str | None = None) -> Phrases:
    """In the language asked for, or else in the essays', which their pack may have phrases for."""
    return Phrases(language) if language else Phrases(pack.language, pack.path / "wording")


def make_sheet(
    pupil: str,
    text: str,
    marks: Iterable[Finding | Mark],
    *,
    language: str = "sv",
    corrections: bool = True,
    doubts: bool = True,
    comment: str | None = None,
    grade: str | None = None,
    title: str | None = None,
    passages: Sequence[Passage] = (),
    styles: Sequence[Styled] = (),
    rubric: Rubric | None = None,
    levels: Mapping[str, str] | None = None,
    focus: Sequence[str] = (),
    max_marks: int | None = None,
    easy_read: bool = False,
    praise: Sequence[str] | None = None,
    checked: Collection[str] = KINDS,
    say: Phrases | None = None,
) -> Sheet:
    """One pupil's sheet.

    Parameters
    ----------
    pupil, text
        The name to put on the sheet, and the essay. With no text, the sheet has the teacher's words alone.
    marks
        The checker's findings that the teacher has kept, and her own marks, which are all shown.
    language, say
        The essay's language, and the sheet's phrases if they aren't that language's in the catalogue.
    corrections
        Show the corrections. If false the sheet only points, so that the pupil mends the errors.
    doubts
        Show the findings that may be on correct text, as things to check.
    comment, grade, title
        The teacher's own comment and grade, and the assignment's name.
    passages, styles
        The essay's parts, and how its document sets them.
    rubric, levels
        The pupil's rubric, and her levels as an `Assessment` holds them.
    focus, max_marks
        The topics to show findings on, and the most findings to show. By default any topic, and 15.
    easy_read
        Larger type, shorter lines, and by default fewer findings.
    praise
        The teacher's own list of what went well, in place of the automatic one.
    checked
        The kinds of error that were looked for. No other earns praise by its absence.
    """
    say, levels = say or Phrases(language), levels or {}
    text = UNWRITABLE.sub(lambda found: "\n" if found[0] in "\v\f" else " ", text)
    placed = marks_in_text(text, marks)
    findings = [mark for mark in placed if isinstance(mark, Finding) and not mark.is_vague]
    findings = [found for found in findings if doubts or found.certainty != DOUBT]
    most = EASY_READ_MARKS if easy_read and max_marks is None else max_marks
    chosen = set(chosen_findings(text, findings, say.language, focus, most))
    kept = [mark for mark in placed if isinstance(mark, Mark) or mark in chosen]
    shown = [_writable(as_finding(mark)) for mark in kept]
    if not corrections:
        shown = [mark._replace(suggestions=()) for mark in shown]
    if praise is None:
        every = list(map(as_finding, placed))
        praise = strengths(text, every, say, passages, checked, weak_kinds(rubric, levels))
    criteria = {criterion.id: criterion.name for criterion in rubric.criteria} if rubric else {}
    about = [criteria.get(mark.criterion, "") if isinstance(mark, Mark) else "" for mark in kept]
    return Sheet(
        _writable(pupil).strip(),
        language,
        say,
        title=_writable(title or "").strip(),
        grade=_writable(grade or "").strip(),
        comment=_writable(comment or "").strip(),
        levels=_writable(reached_levels(rubric, levels)),
        strengths=_writable(tuple(remark for remark in praise if remark.strip())),
        practice=practice(text, shown, say)[: EASY_READ_TOPICS if easy_read else None],
        words=word_list(text, shown),
        legend=_legend(shown, corrections, len(chosen) < len(findings), say)
        if text.strip()
        else say("sheet.no_text"),
        paragraphs=paragraphs(text, _notes(shown, _writable(tuple(about)), say), [*styles, *passages]),
        easy_read=easy_read,
    )


def _writable(value: Worded) -> Worded:
    """A text, or a tuple with texts at any depth, without what a Word file can't hold."""
    if isinstance(value, str):
        return UNWRITABLE.sub(" ", value)  # type: ignore[return-value]
    if isinstance(value, tuple):
        return getattr(value, "_make", tuple)(map(_writable, value))  # type: ignore[return-value]
    return value


def _notes(
    marks: Sequence[Finding], criteria: Sequence[str], say: Phrases
) -> Iterator[tuple[int, int, MarginNote]]:
    told = set()
    for number, (mark, criterion) in enumerate(zip(marks, criteria, strict=True), 1):
        if mark.rule == TEACHER:
            kind, message = mark.kind, mark.message
            about = ", ".join(filter(None, [mark.topic, criterion]))
            heading = say(f"sheet.teacher_{kind}") + (f": {about}" if about else "")
        else:
            kind = "doubt" if mark.certainty == DOUBT else "error"
            heading = say("sheet.doubt_heading", topic=mark.topic) if kind == "doubt" else mark.topic
            message = "" if rule_told(mark) in told else mark.message
            told.add(rule_told(mark))
        yield mark.start, mark.end, MarginNote(number, kind, heading, _correction(mark, say), message)


def _correction(mark: Finding, say: Phrases) -> str:
    if not mark.suggestions:
        return ""
    if not mark.suggestions[0]:
        return say("sheet.perhaps_remove" if is_guess(mark) else "sheet.remove")
    quoted = say("sheet.or").join(say("common.quoted", text=words) for words in mark.suggestions)
    return say("sheet.perhaps" if is_guess(mark) else "sheet.write", correction=quoted)


def _legend(marks: Sequence[Finding], corrections: bool, has_more: bool, say: Phrases) -> str:
    findings = [mark for mark in marks if mark.rule != TEACHER]
    holds = {
        "no_marks": not marks and not has_more,
        "marks": marks and (corrections or not findings),
        "pointing": findings and not corrections,
        "doubts": any(found.certainty == DOUBT for found in findings),
        "limits": findings and len(findings) == len(marks),
        "limits_beside_teacher": findings and len(findings) < len(marks),
        "not_all": has_more,
    }
    return " ".join(say(f"sheet.{name}") for name, is_so in holds.items() if is_so)
