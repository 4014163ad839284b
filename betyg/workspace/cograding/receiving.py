"""Taking in a colleague's file."""

from betyg.school.draft import Draft
from betyg.school.rubric import Criterion, Rubric
from betyg.school.rubric_table import kind_of
from betyg.store.workspace.records import AssignmentRecord, ClassRecord, DraftRecord, EssayRecord
from betyg.store.workspace.store import Store
from betyg.wording.errors import UserError
from betyg.wording.messages import Message
from betyg.workspace.binder import Binder
from betyg.workspace.cograding.formats import (
    SharedAssessment,
    SharedAssessments,
    SharedEssay,
    SharedEssays,
    is_same_text,
)
from betyg.workspace.editing.assessing import assessment_of, note_first_grade
from betyg.workspace.editing.essays import add_draft
from betyg.workspace.editing.guards import grades_off_scale
from betyg.workspace.scales import checked_grade, checked_scale
from featurizer.passages.passage import Styled


def take_file(store: Store, file: SharedEssays | SharedAssessments) -> tuple[str, list[Message]]:
    """Returns the assignment that it went to, and what she should know."""
    own = store.find(AssignmentRecord, file.assignment)
    copy = next((known for known in store.all(AssignmentRecord) if known.origin == file.assignment), None)
    target, sender = (own, copy) if file.kind == "grades" else (copy, own)
    if sender and not target:
        raise UserError("page_errors.own_file", name=sender.name)
    if isinstance(file, SharedEssays):
        id, notices = _take_essays(store, file, target), []
    elif target is None:
        raise UserError("page_errors.unknown_assignment")
    else:
        id, notices = target.id, _take_assessments(store, file, Binder.load(store, target.id))
    assignment = store.change(store.get(AssignmentRecord, id), removed=False)
    store.change(store.get(ClassRecord, assignment.class_id), removed=False)
    store.describe(f"colleagues_{file.kind}", id)
    return id, notices


def _take_essays(store: Store, file: SharedEssays, copy: AssignmentRecord | None) -> str:
    """A second file from the same assignment adds what is new, and leaves her assessments."""
    scale, rubrics = checked_scale(file.scale), tuple(rubric.value() for rubric in file.rubrics)
    if file.aspects and not (copy and copy.rubrics):
        rubrics = (
            Rubric(
                "", tuple(Criterion(name, kind=kind_of(name)) for name in dict.fromkeys(file.aspects) if name)
            ),
        )
    copy = copy or store.add(
        AssignmentRecord(
            file.name, scale, file.language, origin=file.assignment, class_id=store.add(ClassRecord()).id
        )
    )
    store.change(
        copy,
        task=file.task,
        sources=tuple(file.sources),
        scale=scale,
        rubrics=rubrics or copy.rubrics,
        origin_format=file.version,
    )
    binder = Binder.load(store, copy.id)
    if stranded := grades_off_scale(binder):
        raise UserError("page_errors.grades_off_scale", grades=sorted(stranded))
    stored = {
        essay.number: essay for essay in sorted(binder.every_essay, key=lambda essay: not essay.removed)
    }
    for shared in {essay.number: essay for essay in file.essays}.values():
        _take_essay(store, binder, shared, stored.get(shared.number))
    Binder.load(store, copy.id).refuse_overfull()
    return copy.id


def _take_essay(store: Store, binder: Binder, shared: SharedEssay, essay: EssayRecord | None) -> None:
    place = (shared.number, shared.version)
    known = [draft for draft in binder.drafts_of(essay) if draft.shared_as == place] if essay else []
    if any(is_same_text(draft.text, shared.text) for draft in known):
        return
    if essay and known:  # The sender has erased that essay, and given its number to another.
        store.change(essay, removed=True)
    if essay is None or known:
        essay = store.add(
            EssayRecord(assignment=binder.assignment.id, number=shared.number, draft="", rubric=shared.rubric)
        )
    styles = tuple(Styled(*styled) for styled in shared.styles if styled[0] < styled[1] <= len(shared.text))
    add_draft(store, essay.id, Draft("", shared.text, styles=styles), shared_as=place, number=shared.version)


def _take_assessments(store: Store, file: SharedAssessments, binder: Binder) -> list[Message]:
    """They take the place of all that this colleague has sent before."""
    every = [assessment for assessments in binder.assessments.values() for assessment in assessments]
    earlier = [
        old
        for old in every
        if old.role == "colleague" and old.assessor.casefold() == file.colleague.casefold()
    ]
    name, taken, unplaced = earlier[0].assessor if earlier else file.colleague, set(), 0
    for shared in file.grades:
        if (draft := _assessed_draft(binder, shared)) is None:
            unplaced += not shared.is_settled
            continue
        is_settled = shared.is_settled and file.kind == "comparison"
        stored = (
            assessment_of(store, draft.id, "settled")
            if is_settled
            else assessment_of(store, draft.id, "colleague", name)
        )
        marks = {id: mark.value(id) for id, mark in shared.marks if mark.start < mark.end <= len(draft.text)}
        store.change(
            stored, grade=checked_grade(binder.assignment.scale, shared.grade), comment=shared.comment,
            levels=shared.levels, marks=tuple(marks.values()), removed=False,
        )  # fmt: skip
        note_first_grade(store, draft.id)
        taken.add(stored.id)
    if not taken:
        raise UserError("page_errors.other_texts")
    for old in earlier:
        store.change(old, removed=old.id not in taken)
    return [Message("page_notices.grades_unplaced", count=unplaced)] * bool(unplaced)


def _assessed_draft(binder: Binder, shared: SharedAssessment) -> DraftRecord | None:
    """The draft with the text that the colleague read."""
    place, drafts = (shared.number, shared.version), binder.drafts.values()
    if not shared.digest:  # Schema 1 wrote it, and only the drafts from that time can be meant.
        return next((draft for draft in drafts if draft.shared_as == place), None)
    numbered = [
        draft
        for draft in drafts
        if place in (draft.shared_as, (binder.essay_of(draft.id).number, draft.number))
    ]
    if same := next((draft for draft in numbered if shared.is_about(draft.text)), None):
        return same
    elsewhere = [
        draft for draft in drafts if not binder.essay_of(draft.id).is_example and shared.is_about(draft.text)
    ]
    return elsewhere[0] if len(elsewhere) == 1 else None


def remove_colleague(store: Store, assignment_id: str, name: str) -> None:
    for assessment in store.assessments_in(assignment_id):
        if assessment.role == "colleague" and assessment.assessor == name:
            store.change(assessment, removed=True)
    store.describe("colleague_removed", assignment_id)
