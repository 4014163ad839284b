"""The routes by which files and texts come into a workspace."""

from pathlib import PurePosixPath

from fastapi import Response
from fastapi.exceptions import RequestValidationError
from pydantic import TypeAdapter, ValidationError

from betyg.files.class_lists import read_class_list
from betyg.files.documents.reading import read_document
from betyg.files.rubrics import pasted_rubric, read_rubric
from betyg.files.source import Source
from betyg.files.uploads import ColumnChoice
from betyg.web.routes import bodies
from betyg.web.routes.common import Done, Id, Own, RawBody, SentForm, Uploads, as_json, done, workspace_router
from betyg.wording.errors import UserError
from betyg.workspace.adding import previewing, uploads
from betyg.workspace.adding.sample import add_sample
from betyg.workspace.adding.storing import store_upload
from betyg.workspace.binder import Binder
from betyg.workspace.cograding import receiving
from betyg.workspace.cograding.formats import read_cograding
from betyg.workspace.editing.classes import add_list
from betyg.workspace.exports.platform import keep_grade_sheet
from betyg.workspace.fields import FilledName, Name, whole_characters

COLUMN_CHOICES = TypeAdapter(dict[str, ColumnChoice])

router = workspace_router()


@router.post("/assignments/{id}/preview")
def preview_files(own: Own, id: Id, form: SentForm) -> Response:
    try:
        columns = COLUMN_CHOICES.validate_json(form.fields.get("columns", "{}"))
    except ValidationError as error:
        raise RequestValidationError(error.errors()) from error
    upload = uploads.read_files(own.store, id, form.files, columns)
    upload.shows_released = bool(form.fields.get("released"))
    return as_json(previewing.hold(own, upload))


@router.post("/assignments/{id}/preview-texts")
def preview_texts(own: Own, id: Id, pasted: bodies.PastedTexts) -> Response:
    texts = [(text.name, text.text, text.grade) for text in pasted.texts]
    return as_json(previewing.hold(own, uploads.pasted(Binder.load(own.store, id), texts)))


@router.post("/uploads/{id}/preview")
def preview_choices(own: Own, id: Id, chosen: bodies.ChosenRows) -> Response:
    return as_json(previewing.preview(own, previewing.held(own, id), chosen.by_row()))


@router.post("/uploads/{id}/confirm")
def confirm(own: Own, id: Id, chosen: bodies.ChosenRows) -> Done:
    with own.store.database.lock:
        if (upload := previewing.held(own, id)).is_confirmed:
            return Done()
        answer = done(own, store_upload, upload, chosen.by_row())
        own.uploads[id] = uploads.WaitingUpload(upload.assignment, [], is_confirmed=True, id=id)
    return answer


@router.post("/sample")
def sample(own: Own) -> Done:
    return done(own, add_sample, own.phrases())


@router.post("/classes/{id}/list")
def class_list(own: Own, id: Id, form: SentForm) -> Done:
    file = (
        form.files[0]
        if form.files
        else (
            f"{own.phrases()('page_files.class_list')}.txt",
            form.fields.get("text", "").encode(errors="replace"),
        )
    )
    return done(own, add_list, id, uploads.storable_pupils(read_class_list(file).pupils))


@router.post("/rubrics/read")
def rubric(own: Own, form: SentForm) -> Response:
    if form.files:
        return as_json(read_rubric(Source.of_bytes(*form.files[0])))
    text = form.fields.get("text", "")
    return as_json(pasted_rubric(text, own.phrases().language, form.fields.get("html") or text))


@router.post("/texts/read")
def text(files: Uploads) -> dict[str, str]:
    if not files:
        raise UserError("page_errors.no_files")
    content = read_document(Source.of_bytes(*files[0]), None)
    if content.problem:
        raise UserError(content.problem)
    return {"name": PurePosixPath(files[0][0]).stem, "text": whole_characters(content.text)}


@router.put("/assignments/{id}/grade-sheet")
def grade_sheet(own: Own, id: Id, file: FilledName, data: RawBody) -> Done:
    return done(own, keep_grade_sheet, id, file, data)


@router.post("/cograding")
def colleagues_file(own: Own, data: RawBody) -> dict[str, object]:
    file = read_cograding(data)
    return vars(done(own, receiving.take_file, file)) | {"kind": file.kind}


@router.delete("/assignments/{id}/colleagues")
def remove_colleague(own: Own, id: Id, name: Name) -> Done:
    return done(own, receiving.remove_colleague, id, name)
