"""The routes that act on a workspace as a whole: erasing, backups, the encoder and quitting."""

import io
from datetime import date
from typing import Annotated

from fastapi import BackgroundTasks, Depends, Request, Response

from betyg import limits
from betyg.store.workspace.records import ClassRecord, PupilRecord
from betyg.web.routes import bodies
from betyg.web.routes.common import TOKEN_HEADER, Done, Id, Own, download, workspace_router
from betyg.wording.errors import UserError
from betyg.workspace import erasing

BACKUP_BYTES = 1_000 * limits.MB

router = workspace_router()


@router.delete("/removed")
def erase_removed(own: Own) -> Done:
    return Done.telling(erasing.erase_removed(own))


@router.delete("/assignments/{id}/removed")
def erase_removed_essays(own: Own, id: Id) -> Done:
    return Done.telling(erasing.erase_removed_essays(own, id))


@router.delete("/pupils/{id}")
def erase_pupil(own: Own, id: Id) -> Done:
    return Done.telling(erasing.erase_record(own, PupilRecord, id))


@router.delete("/classes/{id}")
def erase_class(own: Own, id: Id) -> Done:
    return Done.telling(erasing.erase_record(own, ClassRecord, id))


def _key(own: Own, request: Request) -> str:
    return request.headers[TOKEN_HEADER] if own.temporary else request.app.state.doorkeeper.browser_key()


@router.delete("/everything")
def erase_everything(own: Own, request: Request) -> dict[str, str]:
    erasing.erase_everything(own)
    request.app.state.doorkeeper.forget_key(own)
    return {"key": _key(own, request)}


@router.get("/backup")
def backup(own: Own) -> Response:
    return download(own, own.store.database.as_bytes(), f"betyg {date.today()}", "backup.sqlite")


async def _sent_backup(own: Own, request: Request) -> bytes:
    most, data = limits.WEB_UPLOAD_BYTES if own.temporary else BACKUP_BYTES, io.BytesIO()
    async for chunk in request.stream():
        data.write(chunk)
        if data.tell() > most:
            raise UserError("page_errors.backup_too_large", megabytes=most // limits.MB)
    return data.getvalue()


@router.put("/backup")
def restore(own: Own, request: Request, data: Annotated[bytes, Depends(_sent_backup)]) -> dict[str, str]:
    erasing.restore(own, data, key := _key(own, request))
    return {"key": key}


@router.post("/backups/{id}/restore")
def restore_automatic(own: Own, request: Request, id: Id) -> dict[str, str]:
    if (backups := own.store.database.backups) is None:
        raise UserError("page_errors.gone")
    return restore(own, request, backups.read(id))


@router.post("/encoder")
def answer_offer(own: Own, answer: bodies.EncoderAnswer) -> Done:
    if own.temporary:
        raise UserError("page_errors.not_for_visitors")
    if answer.wanted:
        own.analyst.encoder.start()
    else:
        own.analyst.encoder.cancel()
    own.store.prefer(encoder=answer.wanted)
    return Done()


@router.post("/quit")
def stop(own: Own, request: Request, afterwards: BackgroundTasks) -> Done:
    if own.temporary or request.app.state.quit is None:
        raise UserError("page_errors.not_for_visitors")
    afterwards.add_task(request.app.state.quit)
    return Done()
