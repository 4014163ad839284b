"""The routes by which files go out of a workspace."""

import base64
from typing import Any, Literal

from fastapi import Response
from pydantic import BaseModel

from betyg.files.rubrics import rubric_xlsx
from betyg.report.sheets import sheets_page
from betyg.store.workspace.records import AssignmentRecord, ClassRecord, DraftRecord, EssayRecord, PupilRecord
from betyg.web.routes.common import Id, Own, download, workspace_router
from betyg.wording.errors import UserError
from betyg.wording.messages import Message, in_each_language
from betyg.workspace.binder import Binder
from betyg.workspace.cograding import sending
from betyg.workspace.cograding.formats import masked_parts
from betyg.workspace.exports import platform as platforms
from betyg.workspace.exports import pupil, sheets, workbook
from betyg.workspace.fields import FilledName
from betyg.workspace.rubrics import rubric_with, worded

router = workspace_router()


def _title(binder: Binder) -> str:
    return f"{binder.assignment.name} {binder.school_class.name}"


@router.get("/assignments/{id}/workbook")
def assignment_workbook(own: Own, id: Id) -> Response:
    binder = Binder.load(own.store, id)
    return download(own, workbook.assignment_workbook(own, binder), _title(binder), "grades.xlsx")


@router.get("/classes/{id}/workbook")
def class_workbook(own: Own, id: Id) -> Response:
    school_class = own.store.get(ClassRecord, id)
    return download(own, workbook.class_workbook(own, school_class), school_class.name, "term.xlsx")


@router.get("/assignments/{id}/grade-sheet")
def grade_sheet(own: Own, id: Id, column: str | None = None) -> dict[str, Any]:
    """In JSON, since she must also learn which pupils it lacked."""
    file, filled = platforms.filled_grade_sheet(own.store, id, column)
    notes = [*filled.notes]
    if notes and own.preferences().hide_names:
        notes = [Message("page_notices.notes_hidden", count=len(notes))]
    return {
        "file": file,
        "data": base64.b64encode(filled.data),
        "filled": len(filled.filled),
        "notes": [in_each_language(note) for note in notes],
    }


@router.get("/drafts/{id}/sheet")
def sheet_preview(own: Own, id: Id) -> dict[str, Any]:
    binder = Binder.load(
        own.store, own.store.get(EssayRecord, own.store.get(DraftRecord, id).essay).assignment
    )
    sheet = sheets.sheet_of(own, binder, binder.drafts[id], own.naming(binder))
    return {
        "html": sheets_page([sheet]),
        "praise": sheet.strengths,
        "is_automatic": binder.own(id).praise is None,
    }


@router.get("/assignments/{id}/sheets.zip")
def sheet_files(own: Own, id: Id, platform: Literal["moodle", "canvas", ""] = "") -> Response:
    binder = Binder.load(own.store, id)
    return download(
        own, sheets.class_sheets_zip(own, binder, platform or None), _title(binder), "feedback.zip"
    )


@router.get("/assignments/{id}/sheets.html")
def sheets_to_print(own: Own, id: Id) -> Response:
    binder = Binder.load(own.store, id)
    return download(
        own, sheets_page(sheets.class_sheets(own, binder)).encode(), _title(binder), "feedback.html"
    )


@router.get("/assignments/{id}/rubrics/{part}/file")
def rubric_file(own: Own, id: Id, part: Id) -> Response:
    assignment = own.store.get(AssignmentRecord, id)
    if (rubric := rubric_with(assignment, part)) is None:
        raise UserError("page_errors.gone")
    return download(
        own, rubric_xlsx(worded(rubric, own.phrases())), rubric.name or assignment.name, "rubric.xlsx"
    )


@router.get("/pupils/{id}/term.html")
def pupil_page(own: Own, id: Id) -> Response:
    record = own.store.get(PupilRecord, id)
    return download(own, pupil.pupil_page(own, record).encode(), record.name, "term.html")


@router.get("/pupils/{id}/export")
def pupil_data(own: Own, id: Id) -> Response:
    record = own.store.get(PupilRecord, id)
    return download(own, pupil.pupil_data(own, record), record.name, "pupil_data.zip")


@router.get("/assignments/{id}/cograding-preview")
def cograding_preview(own: Own, id: Id) -> dict[str, Any]:
    binder = Binder.load(own.store, id)
    file = sending.shared_essays(binder, own.naming(binder, hidden=True))
    essays = [
        {"number": essay.number, "text": essay.text, "masked": len(masked_parts(essay.text))}
        for essay in file.essays
    ]
    shown = {"name": file.name, "task": file.task, "sources": file.sources, "essays": essays}
    return shown | {"left_out": len(binder.essays) - len(essays)}


def _cograding_file(own: Own, binder: Binder, file: BaseModel, purpose: str) -> Response:
    title = own.naming(binder, hidden=True).shown(binder.assignment.name)
    return download(own, file.model_dump_json().encode(), title, f"{purpose}.json")


@router.get("/assignments/{id}/cograding")
def cograding_essays(own: Own, id: Id) -> Response:
    binder = Binder.load(own.store, id)
    return _cograding_file(
        own, binder, sending.shared_essays(binder, own.naming(binder, hidden=True)), "cograding"
    )


@router.get("/assignments/{id}/cograding-answer")
def cograding_answer(own: Own, id: Id, colleague: FilledName) -> Response:
    binder = Binder.load(own.store, id)
    file = sending.shared_answer(binder, own.naming(binder, hidden=False), colleague)
    return _cograding_file(own, binder, file, "cograding_answer")


@router.get("/assignments/{id}/cograding-comparison")
def cograding_comparison(own: Own, id: Id, colleague: FilledName) -> Response:
    binder = Binder.load(own.store, id)
    file = sending.shared_comparison(binder, own.naming(binder, hidden=True), colleague)
    return _cograding_file(own, binder, file, "cograding_comparison")
