"""Her assessment of a draft: grade, levels, comment and marks."""

from collections.abc import Mapping
from typing import Any

from betyg.school.assessment import Mark, Role
from betyg.store.workspace.records import AssessmentRecord, AssignmentRecord, DraftRecord, EssayRecord, now
from betyg.store.workspace.store import Store
from betyg.wording.errors import UserError
from betyg.workspace.editing.guards import refuse_conflict
from betyg.workspace.fields import MOST_MARKS
from betyg.workspace.rubrics import level_in, level_name, rubric_with
from betyg.workspace.scales import checked_grade

RETYPING_SECONDS = 3


def assessment_of(
    store: Store, draft_id: str, role: Role = "teacher", assessor: str = ""
) -> AssessmentRecord:
    """A blank one is made if there is none. Undoing that would take later changes with it."""
    for assessment in store.all(AssessmentRecord, draft_id):
        if (assessment.role, assessment.assessor) == (role, assessor):
            return assessment
    return store.add(AssessmentRecord(draft_id, role=role, assessor=assessor), undoable=False)


def _draft_and_essay(store: Store, draft_id: str) -> tuple[DraftRecord, EssayRecord]:
    draft = store.get(DraftRecord, draft_id)
    return draft, store.get(EssayRecord, draft.essay)


def assess(store: Store, draft_id: str, role: Role, changes: dict[str, Any], was: Mapping[str, Any]) -> None:
    """`levels` holds only those that change, so that two tabs can't undo each other's."""
    _, essay = _draft_and_essay(store, draft_id)
    assignment, stored = store.get(AssignmentRecord, essay.assignment), assessment_of(store, draft_id, role)
    if "grade" in changes:
        changes["grade"] = checked_grade(assignment.scale, changes["grade"])
    if "levels" in changes:
        changes["levels"] = _checked_levels(assignment, essay, changes["levels"])
    refuse_conflict(stored, changes, was)
    code, details = _described(stored, changes, assignment, essay)
    if "levels" in changes:
        changes["levels"] = {
            id: level for id, level in {**stored.levels, **changes["levels"]}.items() if level
        }
    if "grade" in changes:
        changes["is_inherited"] = False
    if changes.pop("automatic_praise", False):
        changes["praise"] = None
    if "looked_again" in changes:
        settled = (other.grade for other in store.all(AssessmentRecord, draft_id) if other.role == "settled")
        final = next(filter(None, settled), stored.grade)
        changes["looked_again"] = final if changes["looked_again"] else ""
    store.change(stored, **changes)
    if role == "teacher" and "grade" in changes:
        note_first_grade(store, draft_id, is_retyped=_is_being_typed(store, essay))
    store.describe(
        f"settled_{code}" if role == "settled" and code in ("grade", "comment") else code, essay, **details
    )


def _is_being_typed(store: Store, essay: EssayRecord) -> bool:
    """Whether she set the essay's first grade a moment ago. A 10 begins as a 1, and a slip is soon mended."""
    latest = store.history.latest()
    if not (latest and latest.essay == essay.id and latest.time >= now(-RETYPING_SECONDS)):
        return False
    return any(edit.field == "first_grade" for edit in store.history.edits(latest.id))


def note_first_grade(store: Store, draft_id: str, *, is_retyped: bool = False) -> None:
    """Agreement is measured on the grade that she had set when she first could see her colleague's."""
    assessments = store.all(AssessmentRecord, draft_id)
    own = next((assessment.grade for assessment in assessments if assessment.role == "teacher"), "")
    for theirs in assessments:
        if theirs.role == "colleague" and theirs.grade and (is_retyped or not theirs.first_grade):
            store.change(theirs, first_grade=own)


def _checked_levels(
    assignment: AssignmentRecord, essay: EssayRecord, given: Mapping[str, str]
) -> dict[str, str]:
    rubric = rubric_with(assignment, essay.rubric)
    if rubric is None or not given.keys() <= {criterion.id for criterion in rubric.criteria}:
        raise UserError("page_errors.gone")
    levels = {}
    for id, typed in given.items():
        if (level := level_in(rubric, assignment.scale, typed)) is None:
            names = tuple(level.name for level in rubric.levels)
            raise UserError("page_errors.not_on_scale", grade=typed, scale=names or assignment.scale)
        levels[id] = level
    return levels


def _described(
    stored: AssessmentRecord, changes: Mapping[str, Any], assignment: AssignmentRecord, essay: EssayRecord
) -> tuple[str, dict[str, Any]]:
    if changes.get("grade", stored.grade) != stored.grade or ("grade" in changes and stored.is_inherited):
        return "grade", {"before": stored.grade, "after": changes["grade"]}
    rubric = rubric_with(assignment, essay.rubric)
    for criterion in rubric.criteria if rubric else ():
        before = stored.levels.get(criterion.id, "")
        if rubric and (after := changes.get("levels", {}).get(criterion.id, before)) != before:
            names = {"before": level_name(rubric, before), "after": level_name(rubric, after)}
            return "level", {"criterion": [criterion.id, criterion.name], **names}
    return next((field for field in ("comment", "looked_again") if field in changes), "praise"), {}


def put_mark(store: Store, draft_id: str, mark: Mark) -> None:
    """In the place of the mark with its id, if there is one. It leaves all other marks as they are."""
    draft, essay = _draft_and_essay(store, draft_id)
    _refuse_blank(draft, mark.start, mark.end)
    stored = assessment_of(store, draft_id)
    others = tuple(other for other in stored.marks if other.id != mark.id)
    if len(others) >= MOST_MARKS:
        raise UserError("page_errors.too_many_marks", most=MOST_MARKS)
    store.change(stored, marks=(*others, mark))
    store.describe("mark_added" if others == stored.marks else "mark_changed", essay)


def remove_mark(store: Store, draft_id: str, mark_id: str) -> None:
    _, essay = _draft_and_essay(store, draft_id)
    stored = assessment_of(store, draft_id)
    store.change(stored, marks=tuple(mark for mark in stored.marks if mark.id != mark_id))
    store.describe("mark_removed", essay)


def note_place(store: Store, draft_id: str, field: str, start: int, end: int, is_so: bool) -> None:
    """`field` is `dismissed` for one of the checker's findings, or `belongs` for a stray passage."""
    draft, essay = _draft_and_essay(store, draft_id)
    if not start <= end <= len(draft.text):
        raise UserError("page_errors.nothing_marked")
    stored = assessment_of(store, draft_id)
    others = tuple(span for span in getattr(stored, field) if span != (start, end))
    store.change(stored, **{field: (*others, (start, end)) if is_so else others})
    store.describe(field if is_so else f"not_{field}", essay)


def _refuse_blank(draft: DraftRecord, start: int, end: int) -> None:
    if not (start < end <= len(draft.text) and draft.text[start:end].strip()):
        raise UserError("page_errors.nothing_marked")
