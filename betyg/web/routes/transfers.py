"""The routes by which files come into a workspace and go out of it."""

import base64
from dataclasses import asdict
from typing import Annotated, Any

from fastapi import Depends, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import TypeAdapter, ValidationError

from betyg.files.sheets import sheets_zip
from betyg.files.uploads import ColumnChoice, read_class
from betyg.report.sheets import sheets_page
from betyg.web.routes import changes
from betyg.web.routes.common import XLSX, Id, Own, RawBody, Uploads, download, workspace_router
from betyg.wording.messages import in_each_language
from betyg.workspace import adding, cograding, exports, proposing
from betyg.workspace.fields import FilledName
from betyg.workspace.marking import SheetChoices

COLUMN_CHOICES = TypeAdapter(dict[str, ColumnChoice])
Choices = Annotated[SheetChoices, Depends()]

router = workspace_router()


@router.post("/assignments/{id}/preview")
def preview(own: Own, id: Id, uploads: Uploads, request: Request) -> dict[str, Any]:
    """What the files hold. Nothing is stored until she has looked at it."""
    try:
        columns = COLUMN_CHOICES.validate_json(request.state.fields.get("columns", "{}"))
    except ValidationError as error:
        raise RequestValidationError(error.errors()) from error
    found = read_class(uploads, columns)
    stored, notes = own.store.essays(id), list[str](found.notes)
    essays = found.essays or proposing.graded_by_lists(found, stored, notes)
    sheets = [table for table in found.tables if table.platform]
    return {
        "essays": proposing.propose(essays, stored),
        "tables": [
            {"file": one.file, "columns": one.columns, "chosen": asdict(one.chosen), "platform": one.platform}
            for one in found.tables
        ],
        "notes": [in_each_language(note) for note in notes],
        "grade_sheet": next(({"file": one.file, "data": base64.b64encode(one.data)} for one in sheets), None),
    }


@router.post("/assignments/{id}/essays")
def add_essays(own: Own, id: Id, addition: changes.Addition) -> dict[str, list[str]]:
    essays = [proposing.NewEssay(**essay.model_dump()) for essay in addition.essays]
    with own.store.changing():
        notices = adding.add_essays(own.store, id, essays, own.phrases())
        if sheet := addition.grade_sheet:
            own.store.put_grade_sheet(id, sheet.file, sheet.data)
    return {"notices": notices}


@router.post("/assignments/{id}/pasted")
def add_pasted(own: Own, id: Id, essay: changes.PastedEssay) -> dict[str, list[str]]:
    return {"notices": adding.add_pasted(own.store, id, essay.name, essay.text, own.phrases())}


@router.get("/assignments/{id}/workbook")
def workbook(own: Own, id: Id) -> Response:
    return download(exports.class_workbook(own, id), exports.file_name(own, id, "grades", ".xlsx"), XLSX)


@router.put("/assignments/{id}/grade-sheet")
def keep_grade_sheet(own: Own, id: Id, file: FilledName, data: RawBody) -> None:
    exports.keep_grade_sheet(own, id, file, data)


@router.get("/assignments/{id}/grade-sheet")
def grade_sheet(own: Own, id: Id, column: str | None = None) -> dict[str, Any]:
    """In JSON, since she must also learn which pupils it lacked."""
    file, filled = exports.filled_grade_sheet(own, id, column)
    return {
        "file": file,
        "data": base64.b64encode(filled.data),
        "filled": len(filled.filled),
        "notes": [in_each_language(note) for note in filled.notes],
    }


@router.get("/assignments/{id}/sheets.zip")
def feedback_files(own: Own, id: Id, choices: Choices) -> Response:
    sheets = exports.feedback_sheets(own, id, choices)
    return download(sheets_zip(sheets), exports.file_name(own, id, "feedback", ".zip"), "application/zip")


@router.get("/assignments/{id}/sheets.html")
def feedback_page(own: Own, id: Id, choices: Choices) -> Response:
    page = sheets_page(exports.feedback_sheets(own, id, choices))
    return download(page.encode(), exports.file_name(own, id, "feedback", ".html"), "text/html")


@router.get("/assignments/{id}/cograding")
def cograding_essays(own: Own, id: Id) -> Response:
    data = cograding.essays_file(own.store.assignment(id), own.store.essays(id))
    return download(data, exports.file_name(own, id, "cograding", ".json", with_class=False))


@router.get("/assignments/{id}/cograding-answer")
def cograding_answer(own: Own, id: Id, colleague: FilledName) -> Response:
    data = cograding.grades_file(own.store.assignment(id), own.store.essays(id), colleague)
    return download(data, exports.file_name(own, id, "cograding_answer", ".json"))


@router.post("/cograding")
def take_cograding_file(own: Own, data: RawBody) -> dict[str, object]:
    id, kind = cograding.take_file(own.store, data, own.phrases())
    return {"id": id, "kind": kind}
