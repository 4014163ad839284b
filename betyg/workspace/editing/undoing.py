"""Undoing any change, so long as what is left holds together."""

from betyg.store.workspace.history import EXISTENCE, FieldEdit
from betyg.store.workspace.records import (
    AssessmentRecord,
    AssignmentRecord,
    ClassRecord,
    DraftRecord,
    EssayRecord,
    PupilRecord,
)
from betyg.store.workspace.store import KINDS, Store
from betyg.wording.errors import UserError
from betyg.workspace.binder import Binder
from betyg.workspace.editing.classes import is_by_one
from betyg.workspace.editing.guards import grades_off_scale


def undo(store: Store, change_id: int) -> None:
    change = store.history.change(change_id)
    has_assignment = store.find(AssignmentRecord, change.assignment)
    off_scale = grades_off_scale(Binder.load(store, change.assignment)) if has_assignment else set()
    edits = store.revert(change)
    if any(_is_still_needed(store, edit) for edit in edits if edit.field == EXISTENCE and not edit.after):
        raise UserError("page_errors.cannot_undo")
    if not all(_is_whole(store, *place) for place in {edit[:2] for edit in edits}):
        raise UserError("page_errors.cannot_undo")
    if store.find(AssignmentRecord, change.assignment):
        binder = Binder.load(store, change.assignment)
        binder.refuse_overfull()
        if grades_off_scale(binder) - off_scale:
            raise UserError("page_errors.cannot_undo")


def _is_still_needed(store: Store, unmade: FieldEdit) -> bool:
    """Whether later work rests on a record that is to be unmade."""
    kind, id = KINDS[unmade.kind], unmade.record
    if kind is ClassRecord:
        return bool(store.all(AssignmentRecord, id) or store.all(PupilRecord, id))
    if kind is AssignmentRecord:
        return bool(store.all(EssayRecord, id))
    if kind is PupilRecord:
        return bool(store.essays_by(id)) or any(pupil.merged_into == id for pupil in store.all(PupilRecord))
    if kind is EssayRecord:
        return bool(store.all(DraftRecord, id))
    if kind is DraftRecord:
        is_in_use = any(essay.draft == id for essay in store.mentioning(EssayRecord, id))
        return is_in_use or any(map(_holds_work, store.all(AssessmentRecord, id)))
    return False


def _holds_work(assessment: AssessmentRecord) -> bool:
    return any((assessment.grade, assessment.levels, assessment.comment, assessment.marks, assessment.praise))


def _is_whole(store: Store, table: str, id: str) -> bool:
    """Whether all that a record refers to is there."""
    match store.find(KINDS[table], id):
        case PupilRecord() as pupil if pupil.merged_into:
            return bool(store.find(PupilRecord, pupil.merged_into)) and not store.essays_by(id)
        case PupilRecord(class_id=class_id) | AssignmentRecord(class_id=class_id):
            return store.find(ClassRecord, class_id) is not None
        case EssayRecord() as essay:
            writers = [store.find(PupilRecord, pupil) for pupil in essay.pupils]
            has_writers = all(writer and not writer.merged_into for writer in writers)
            return (
                has_writers
                and bool(store.find(AssignmentRecord, essay.assignment))
                and _has_draft(store, essay)
                and not _is_doubled(store, essay)
            )
        case DraftRecord() as draft:
            essays = [store.find(EssayRecord, draft.essay), *store.mentioning(EssayRecord, id)]
            return all(essay and _has_draft(store, essay) for essay in essays)
        case AssessmentRecord() as assessment:
            return not _holds_work(assessment) or store.find(DraftRecord, assessment.draft) is not None
    return True


def _is_doubled(store: Store, essay: EssayRecord) -> bool:
    """Whether its pupil has another essay in the assignment."""
    rivals = store.all(EssayRecord, essay.assignment) if is_by_one(essay) else ()
    return sum(is_by_one(other) and other.pupils == essay.pupils for other in rivals) > 1


def _has_draft(store: Store, essay: EssayRecord) -> bool:
    draft = store.find(DraftRecord, essay.draft)
    return draft is not None and draft.essay == essay.id and not draft.removed
