"""The marks in the essays as she has left them, and the feedback sheets that follow from them."""

from collections.abc import Sequence
from dataclasses import dataclass

from betyg.data.grades import is_no_basis
from betyg.marking.marks import apart, own_mark, without_accepted
from betyg.marking.sheet import Sheet, make_sheet
from betyg.store.workspace.records import StoredAssignment, StoredEssay
from betyg.store.workspace.store import Store
from betyg.wording.errors import UserError
from featurizer.checker import Finding


@dataclass(frozen=True)
class SheetChoices:
    corrections: bool = True
    doubts: bool = True
    comment: bool = True
    grade: bool = False


def marks_of(essay: StoredEssay, assignment: StoredAssignment, findings: Sequence[Finding]) -> list[Finding]:
    """Her own marks, and the checker's unless she has dismissed them or accepted their word."""
    kept = [finding for finding in findings if [finding.start, finding.end] not in essay.dismissed]
    own = [own_mark(**mark) for mark in essay.own_marks]
    return apart(essay.text, own + without_accepted(essay.text, kept, assignment.accepted_words))


def add_mark(store: Store, id: int, version: int, start: int, end: int, **wording: str | None) -> None:
    """`wording` is that of `own_mark`. The mark takes the place of any of her own that it overlaps."""
    with store.changing():
        essay = _in_version(store, id, version)
        if not (start < end <= len(essay.text) and essay.text[start:end].strip()):
            raise UserError("page_errors.nothing_marked")
        others = [mark for mark in essay.own_marks if mark["end"] <= start or end <= mark["start"]]
        store.change_version(essay, own_marks=[*others, {"start": start, "end": end, **wording}])


def dismiss_mark(store: Store, id: int, version: int, start: int, end: int) -> None:
    """Her own mark there is removed. If she has none, the checker's is dismissed."""
    with store.changing():
        essay = _in_version(store, id, version)
        others = [mark for mark in essay.own_marks if (mark["start"], mark["end"]) != (start, end)]
        if others != essay.own_marks:
            store.change_version(essay, own_marks=others)
        elif [start, end] not in essay.dismissed:
            store.change_version(essay, dismissed=[*essay.dismissed, [start, end]])


def restore_marks(store: Store, id: int) -> None:
    store.change_version(store.essay(id), dismissed=[])


def accept_word(store: Store, assignment_id: int, word: str, accepted: bool) -> None:
    with store.changing():
        others = [one for one in store.assignment(assignment_id).accepted_words if one != word]
        store.change_assignment(assignment_id, accepted_words=[*others, word] if accepted else others)


def _in_version(store: Store, id: int, version: int) -> StoredEssay:
    """A place in a text means nothing once another tab has changed the text."""
    essay = store.essay(id)
    if essay.version != version:
        raise UserError("page_errors.text_changed")
    return essay


def sheet_of(
    essay: StoredEssay, assignment: StoredAssignment, findings: Sequence[Finding], choices: SheetChoices
) -> Sheet:
    has_grade = choices.grade and essay.grade and not is_no_basis(essay.grade)
    return make_sheet(
        essay.name,
        essay.text,
        marks_of(essay, assignment, findings),
        language=assignment.language,
        corrections=choices.corrections,
        doubts=choices.doubts,
        comment=essay.comment if choices.comment and essay.comment.strip() else None,
        grade=essay.grade if has_grade else None,
        title=assignment.name,
    )
