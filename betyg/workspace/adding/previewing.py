"""A plan for an upload, as she reads it before anything is stored."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

from betyg.school.draft import Draft
from betyg.store.workspace.store import Store
from betyg.wording import LANGUAGES
from betyg.wording.errors import UserError
from betyg.wording.messages import Message, in_each_language
from betyg.workspace.adding.planning import RowChoice, Step, plan
from betyg.workspace.adding.uploads import WaitingUpload
from betyg.workspace.binder import Binder
from betyg.workspace.editing.classes import found_in
from betyg.workspace.naming import Naming, class_masking
from betyg.workspace.views.rows import count_words, reading_flags
from betyg.workspace.workspace import Workspace

UPLOADS_KEPT = 2
BEGINNING_CHARS = 160


def hold(workspace: Workspace, upload: WaitingUpload) -> dict[str, Any]:
    shown = preview(workspace, upload, {})
    with workspace.store.database.lock:
        workspace.uploads[upload.id] = upload
        for old in list(workspace.uploads)[:-UPLOADS_KEPT]:
            del workspace.uploads[old]
    return shown


def held(workspace: Workspace, upload_id: str) -> WaitingUpload:
    if (upload := workspace.uploads.get(upload_id)) is None:
        raise UserError("page_errors.upload_gone")
    return upload


def binder_with_pictures(store: Store, assignment_id: str) -> Binder:
    with store.database.lock:
        binder = Binder.load(store, assignment_id)
        drafts = {id: replace(draft, pictures=store.pictures(draft)) for id, draft in binder.drafts.items()}
    return replace(binder, drafts=drafts)


def preview(workspace: Workspace, upload: WaitingUpload, choices: Mapping[int, RowChoice]) -> dict[str, Any]:
    binder = binder_with_pictures(workspace.store, upload.assignment)
    planned = plan(binder, upload, choices)
    hidden, naming = workspace.preferences().hide_names, _naming(workspace, binder, upload)
    notes = (
        [Message("page_notices.notes_hidden", count=len(upload.notes))]
        if hidden and upload.notes
        else [*upload.notes]
    )
    if planned.scale != binder.assignment.scale:
        notes.append(
            Message("page_notices.scale_will_change", lowest=planned.scale[0], highest=planned.scale[-1])
        )
    if new := sum(not match.is_sure for match in found_in(binder.pupils.values(), upload.listed)):
        notes.append(Message("page_notices.will_be_listed", count=new))
    pupils = [{"id": pupil.id, "name": naming.pupil_name(pupil)} for pupil in binder.pupils.values()]
    return {
        "upload": upload.id,
        "rows": [_row(step, naming, upload) for step in planned.steps],
        "tables": [
            {
                "file": table.file,
                "columns": table.columns,
                "chosen": asdict(table.chosen),
                "platform": table.platform,
            }
            for table in upload.tables
        ],
        "notes": [in_each_language(note) for note in notes],
        "grade_sheet": upload.grade_sheet and upload.grade_sheet.file,
        "pupils": sorted(pupils, key=lambda pupil: pupil["name"].casefold()),
    }


def _naming(workspace: Workspace, binder: Binder, upload: WaitingUpload) -> Naming:
    if not workspace.preferences().hide_names:
        return Naming(binder, workspace.phrases())
    drafts = [arrival.draft for arrival in upload.arrivals]
    pupils = [*binder.pupils.values(), *upload.listed, *(pupil for draft in drafts for pupil in draft.pupils)]
    return Naming(
        binder,
        workspace.phrases(),
        class_masking(pupils, drafts, workspace.analyst.pack(binder.assignment.language)),
    )


def _row(step: Step, naming: Naming, upload: WaitingUpload) -> dict[str, Any]:
    draft, slot = step.arrival.draft, step.slot
    name = slot.group or ", ".join(pupil.name for pupil in slot.writers) or slot.title
    if naming.hidden:
        name = (
            naming.name(slot.essay)
            if slot.essay
            else naming.say("page_notices.numbered_row", number=step.row + 1)
        )
    is_known = len(slot.writers) == 1 and not slot.group and hasattr(slot.writers[0], "class_id")
    is_group = bool(slot.group) or len(slot.writers) > 1
    return {
        "row": step.row,
        "name": name,
        "files": [] if naming.hidden else draft.files,
        "words": count_words(draft.text),
        "beginning": naming.shown(draft.text[: 10 * BEGINNING_CHARS], (*draft.pupils, *slot.writers))[
            :BEGINNING_CHARS
        ],
        "flags": reading_flags(draft, naming),
        "pupil": slot.writers[0].id if is_known else "",
        "members": [pupil.name for pupil in slot.writers if not naming.hidden] if is_group else None,
        "candidates": [pupil.id for pupil in step.candidates if hasattr(pupil, "class_id")],
        "status": step.status,
        "action": step.action,
        "note": _note(step),
        "grade": step.grade,
        "released": _released(draft, step) if upload.shows_released else None,
    }


def _note(step: Step) -> dict[str, str] | None:
    code: str = step.status
    if step.action == "add" and step.status in ("unlike", "removed", "damaged"):
        code = {"unlike": "revised", "removed": "restored", "damaged": "kept_aside"}[step.status]
    if code == "revised" and not step.in_use:
        code = "kept_aside"
    notes = [] if code == "new" else [Message(f"page_notices.row_{code}")]
    if step.grade_left_out:
        notes.append(Message(f"page_notices.row_{step.grade_left_out}", grade=step.arrival.grade))
    return (
        {language: " ".join(note.say(language) for note in notes) for language in LANGUAGES}
        if notes
        else None
    )


def _released(draft: Draft, step: Step) -> dict[str, Any]:
    return {"name": draft.id, "text": draft.text, "files": draft.files, "other_ids": step.arrival.other_ids}
