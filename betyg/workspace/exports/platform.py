"""The school platform's grade sheet, filled in."""

import posixpath

from betyg.files.platforms.filling import FilledSheet, fill_grade_sheet, read_grade_sheet
from betyg.store.workspace.records import AssignmentRecord
from betyg.store.workspace.store import Store
from betyg.wording.errors import UserError
from betyg.wording.messages import Message
from betyg.workspace.binder import Binder
from betyg.workspace.scales import scale_of


def keep_grade_sheet(store: Store, id: str, file: str, data: bytes) -> None:
    read_grade_sheet(file, data)  # Refuses any other file.
    store.put_grade_sheet(store.get(AssignmentRecord, id).id, file, data)


def filled_grade_sheet(store: Store, id: str, column: str | None) -> tuple[str, FilledSheet]:
    """The platform's own file with her grades in it, and its name. It never gets a suggestion."""
    if (sheet := store.grade_sheet(id)) is None:
        raise UserError("page_errors.gone")
    binder = Binder.load(store, id)
    graded = [(binder.as_handed_in(essay), binder.final(essay.draft).grade) for essay in binder.essays]
    if not any(grade for _, grade in graded):
        raise UserError("page_errors.no_grades")
    filled = fill_grade_sheet(*sheet, graded, column=column, scale=scale_of(binder.assignment.scale))
    if waiting := [binder.as_handed_in(essay).id for essay in binder.essays if binder.earlier_grade(essay)]:
        filled.notes.append(Message("page_notices.new_drafts_ungraded", pupils=waiting))
    return posixpath.basename(sheet[0]), filled
