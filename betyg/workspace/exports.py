"""An assignment on its way out: to Excel, to the school's platform, and to the pupils."""

import posixpath
import re

from betyg.data.grades import is_no_basis
from betyg.data.headers import fold
from betyg.files.platforms.grade_sheets import FilledSheet, fill_grade_sheet, read_grade_sheet
from betyg.marking.sheet import Sheet
from betyg.wording.errors import UserError
from betyg.workspace.analyst import usable_text
from betyg.workspace.marking import SheetChoices, sheet_of
from betyg.workspace.rows import row_of
from betyg.workspace.workbook import workbook
from betyg.workspace.workspace import Workspace

NOT_IN_FILE_NAMES = re.compile(r'[\x00-\x1f<>:"/\\|?*]+')
TITLE_CHARS = 80


def file_name(workspace: Workspace, id: int, purpose: str, ending: str, *, with_class: bool = True) -> str:
    """Such as `Novell 9A betyg.xlsx`."""
    assignment = workspace.store.assignment(id)
    title = f"{assignment.name} {assignment.class_name if with_class else ''}"
    words = NOT_IN_FILE_NAMES.sub(" ", title)[:TITLE_CHARS].split()
    return " ".join([*words, workspace.phrases()(f"page_files.{purpose}")]) + ending


def class_workbook(workspace: Workspace, id: int) -> bytes:
    assignment, say = workspace.store.assignment(id), workspace.phrases()
    essays, result = workspace.finished_result(assignment)
    if not essays:
        raise UserError("page_errors.no_essays")
    rows = [row_of(essay, essay.name, own, say) for essay, own in zip(essays, result.by_essay, strict=True)]
    return workbook(assignment, essays, rows, say)


def keep_grade_sheet(workspace: Workspace, id: int, file: str, data: bytes) -> None:
    read_grade_sheet(file, data)  # Refuses any other file.
    workspace.store.put_grade_sheet(workspace.store.assignment(id).id, file, data)


def filled_grade_sheet(workspace: Workspace, id: int, column: str | None) -> tuple[str, FilledSheet]:
    """The platform's own file with her grades in it, and its name. It never gets a suggestion."""
    if (sheet := workspace.store.grade_sheet(id)) is None:
        raise UserError("page_errors.gone")
    graded = [essay for essay in workspace.store.essays(id) if essay.grade and not is_no_basis(essay.grade)]
    if not graded:
        raise UserError("page_errors.no_grades")
    grades = {essay.name: essay.grade for essay in graded}
    platform_ids = {essay.name: essay.platform_id for essay in graded if essay.platform_id}
    filled = fill_grade_sheet(*sheet, grades, platform_ids=platform_ids, column=column)
    return posixpath.basename(sheet[0]), filled


def feedback_sheets(workspace: Workspace, id: int, choices: SheetChoices) -> list[Sheet]:
    """One for each essay that has a text, in the order of the names."""
    assignment = workspace.store.assignment(id)
    essays = sorted(filter(usable_text, workspace.store.essays(id)), key=lambda essay: fold(essay.name))
    if not essays:
        raise UserError("page_errors.no_essays")
    return [
        sheet_of(
            essay, assignment, workspace.background.findings(essay, assignment.language).result(), choices
        )
        for essay in essays
    ]
