"""What was found in her files, beside what the assignment holds, for her to correct before it is added."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from betyg.data import headers
from betyg.data.headers import fold
from betyg.files.uploads import ClassUpload, UploadedEssay, with_grades
from betyg.school.draft import Problem
from betyg.store.workspace.records import ReadingNote, StoredEssay
from betyg.wording.messages import in_each_language
from betyg.workspace.fields import COMMENT_CHARS, LABEL_CHARS
from betyg.workspace.workbook import aspects_in, comment_in

SAME_ESSAY_SHARE = 0.3
"""A corrected text keeps more than this share of its word pairs. Two pupils on one task share far fewer."""


@dataclass
class NewEssay:
    name: str
    text: str
    files: list[str] = field(default_factory=list)
    notes: list[ReadingNote] = field(default_factory=list)
    platform_id: str = ""
    grade: str = ""
    comment: str = ""
    aspects: dict[str, str] = field(default_factory=dict)
    replaces: int | None = None
    """The stored essay that this is a version of."""


@dataclass(frozen=True)
class ProposedEssay:
    essay: NewEssay
    match: Literal["new", "same", "corrected", "unlike"]
    """How its text compares with that of the essay that it `replaces`."""
    other_ids: list[str]
    """What else its table row calls it. The page of betyg 0.1 may have kept a grade under one of these."""


def propose(found: Sequence[UploadedEssay], stored: Sequence[StoredEssay]) -> list[ProposedEssay]:
    """Each essay of an upload as a new one, or as a version of one that is there."""
    essays = [_new_essay(one) for one in found]
    unclaimed = list(stored)
    replaced: dict[int, StoredEssay] = {}
    for is_match in (_same_on_platform, _same_name, _renamed_correction):
        for position, essay in enumerate(essays):
            # A file that can't be read must not take the place of a text.
            candidates = (one for one in unclaimed if essay.text or not one.text)
            if position not in replaced and (
                old := next((c for c in candidates if is_match(essay, c)), None)
            ):
                replaced[position], essay.replaces = old, old.id
                unclaimed.remove(old)
    return [
        ProposedEssay(essay, _match(essay, replaced.get(at)), _other_ids(found[at], at))
        for at, essay in enumerate(essays)
    ]


def graded_by_lists(
    upload: ClassUpload, stored: Sequence[StoredEssay], notes: list[str]
) -> list[UploadedEssay]:
    """For a grade list that comes after its essays: those without a grade that it gives one."""
    essays = [
        UploadedEssay(one.name, one.text, tuple(one.files or [one.name]), platform_id=one.platform_id)
        for one in stored
    ]
    for table in upload.tables:
        if table.chosen.grade and not table.chosen.text:
            essays = with_grades(essays, table, notes)
    return [new for new, old in zip(essays, stored, strict=True) if new.grade and not old.grade]


def _other_ids(found: UploadedEssay, position: int) -> list[str]:
    named = [found.cells[column].strip() for column in headers.named(found.cells, headers.ID)]
    return [*named, str(position + 1)]


def _new_essay(found: UploadedEssay) -> NewEssay:
    """A wrongly chosen column can put a whole essay in the place of a name or a grade, so those are cut."""
    notes = [reading_note(problem) for problem in (found.problem, *found.doubts) if problem]
    return NewEssay(
        found.name[:LABEL_CHARS], found.text, list(found.files), notes, found.platform_id,
        found.grade[:LABEL_CHARS], comment_in(found.cells)[:COMMENT_CHARS], aspects_in(found.cells),
    )  # fmt: skip


def reading_note(problem: Problem) -> ReadingNote:
    return {"flag": problem.flag, "reason": in_each_language(problem.reason)}


def _same_on_platform(new: NewEssay, old: StoredEssay) -> bool:
    """Moodle numbers its pupils anew for each assignment, so the number alone isn't enough."""
    is_same = bool(new.platform_id) and new.platform_id == old.platform_id
    return is_same and (_same_name(new, old) or _is_alike(new.text, old.text))


def _same_name(new: NewEssay, old: StoredEssay) -> bool:
    """A number, such as a table's row, says nothing of the pupil. Then the text must be alike too."""
    is_same = _words(new.name) == _words(old.name) and not _are_two_pupils(new, old)
    return is_same and (
        any(map(str.isalpha, new.name)) or new.text == old.text or _is_alike(new.text, old.text)
    )


def _renamed_correction(new: NewEssay, old: StoredEssay) -> bool:
    """`Alva Berg rättad` or `Alva Berg (1)` with much of Alva Berg's text, or a file that she has renamed."""
    shorter, longer = sorted((set(_words(one.name)) for one in (new, old)), key=len)
    is_related = shorter <= longer or bool(set(new.files) & set(old.files))
    return is_related and not _are_two_pupils(new, old) and _is_alike(new.text, old.text)


def _are_two_pupils(new: NewEssay, old: StoredEssay) -> bool:
    return bool(new.platform_id and old.platform_id) and new.platform_id != old.platform_id


def _match(new: NewEssay, old: StoredEssay | None) -> Literal["new", "same", "corrected", "unlike"]:
    if old is None:
        return "new"
    if new.text == old.text:
        return "same"
    return "corrected" if not old.text or _is_alike(new.text, old.text) else "unlike"


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(text)) or [text]


def _is_alike(one: str, other: str) -> bool:
    first, second = (set(pairwise(words)) for words in map(_words, (one, other)))
    return len(first & second) > SAME_ESSAY_SHARE * min(len(first), len(second))
