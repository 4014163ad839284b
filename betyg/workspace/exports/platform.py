"""The school platform's grade sheet, filled in."""

import posixpath
from dataclasses import replace

from betyg.files.platforms.filling import FilledSheet, fill_grade_sheet, read_grade_sheet
from betyg.school.pupil import Pupil
from betyg.store.workspace.store import Store
from betyg.wording.errors import UserError
from betyg.wording.messages import Message
from betyg.workspace.adding.uploads import storable_pupils
from betyg.workspace.binder import Binder
from betyg.workspace.editing import classes
from betyg.workspace.scales import scale_of


def keep_grade_sheet(store: Store, id: str, file: str, data: bytes) -> None:
    """Its grades aren't read, but it tells the writers' real names, and who is in each group."""
    sheet, binder = read_grade_sheet(file, data), Binder.load(store, id)
    drafts, writers = list(map(binder.as_handed_in, binder.essays)), list[Pupil]()
    for draft, match in zip(drafts, sheet.match(drafts) if drafts else (), strict=True):
        if match.pupil and len(draft.pupils) == 1 and not draft.group:
            writers.append(replace(match.pupil, id=draft.pupils[0].id))
        elif match.is_sure and match.group in sheet.roster.groups:
            writers += match.pupils
    classes.add_list(store, binder.assignment.class_id, storable_pupils(writers))
    classes.name_members(store, id, sheet.roster.groups)
    store.put_grade_sheet(id, file, data)
    store.describe("grade_sheet_added", id)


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
