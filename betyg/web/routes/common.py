"""What the routes share: the caller's workspace, uploads that stay in memory, and the answers."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, NamedTuple, Self
from urllib.parse import quote

from fastapi import APIRouter, Depends, HTTPException, Path, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.routing import APIRoute
from pydantic_core import to_json
from starlette.datastructures import UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser

from betyg import limits
from betyg.files.output import plain
from betyg.wording.errors import UserError
from betyg.wording.messages import in_each_language
from betyg.workspace.views.changes import shown_change
from betyg.workspace.workspace import Workspace

TOKEN_HEADER = "X-Betyg-Token"
"""Not `Authorization`, which a proxy's own log-in may use."""
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
MEDIA_TYPES = {"xlsx": XLSX, "zip": "application/zip", "html": "text/html"}
NOT_IN_FILE_NAMES = re.compile(r'[\x00-\x1f<>:"/\\|?*]+')
TITLE_CHARS = 80


class GuardedRoute(APIRoute):
    """Checks the token before anything else of the request is read."""

    def get_route_handler(self) -> Callable[[Request], Any]:
        handle = super().get_route_handler()

        async def guarded(request: Request) -> Response:
            token = request.headers.get(TOKEN_HEADER, "")
            request.state.workspace = await run_in_threadpool(
                request.app.state.doorkeeper.workspace_of, token
            )
            if request.state.workspace is None:
                raise HTTPException(403, f"This route needs a workspace's token in {TOKEN_HEADER}.")
            return await handle(request)

        return guarded


def workspace_router() -> APIRouter:
    return APIRouter(prefix="/workspace", route_class=GuardedRoute, include_in_schema=False)


async def _workspace(request: Request) -> Workspace:
    return request.state.workspace


class InMemoryParser(MultiPartParser):
    """Starlette would put an upload of more than 1 MB in a temporary file."""

    spool_max_size = limits.WEB_UPLOAD_BYTES


class FormContent(NamedTuple):
    files: list[tuple[str, bytes]]
    """Each with its name."""
    fields: dict[str, str]


async def _form(request: Request) -> FormContent:
    if "content-type" not in request.headers:
        raise UserError("page_errors.no_files")
    parser = InMemoryParser(
        request.headers, request.stream(), max_files=limits.WEB_ESSAYS, max_part_size=limits.WEB_CHARS
    )
    try:
        form = await parser.parse()
    except MultiPartException as error:
        raise HTTPException(400, error.message) from error
    files = [
        (value.filename or "", await value.read())
        for _, value in form.multi_items()
        if isinstance(value, UploadFile)
    ]
    fields = {name: value for name, value in form.items() if isinstance(value, str)}
    await form.close()
    return FormContent(files, fields)


async def _body(request: Request) -> bytes:
    return await request.body()


Own = Annotated[Workspace, Depends(_workspace)]
SentForm = Annotated[FormContent, Depends(_form)]


async def _files(form: SentForm) -> list[tuple[str, bytes]]:
    return form.files


Uploads = Annotated[list[tuple[str, bytes]], Depends(_files)]
RawBody = Annotated[bytes, Depends(_body)]
Id = Annotated[str, Path(pattern=r"^[\w-]{1,64}$")]
Number = Annotated[int, Path(ge=0, lt=2**63)]


@dataclass(frozen=True)
class Done:
    change: dict[str, Any] | None = None
    notices: list[dict[str, str]] = field(default_factory=list)
    id: str | None = None

    @classmethod
    def telling(cls, notices: Sequence[str]) -> Self:
        return cls(notices=list(map(in_each_language, notices)))


def done(own: Workspace, work: Callable[..., Any], *arguments: object) -> Done:
    """Does `work(store, *arguments)` as one change. It may return an id, a list of notices, or both."""
    with own.store.database.lock:
        with own.store.recording() as change:
            result = work(own.store, *arguments)
        hide_names = own.preferences().hide_names
        shown = (
            shown_change(own.store, own.store.history.change(change.id), hide_names) if change.id else None
        )
    id, notices = (
        result if isinstance(result, tuple) else (None, result) if isinstance(result, list) else (result, [])
    )
    return replace(Done.telling(notices), change=shown, id=id)


def as_json(value: object) -> Response:
    """FastAPI's own encoder would take longer than all the rest of an overview."""
    return Response(to_json(value, inf_nan_mode="null", fallback=plain), media_type="application/json")


def download(own: Workspace, data: bytes, title: str, kind: str) -> Response:
    """The `title` Novell 9A and the `kind` grades.xlsx give `Novell 9A betyg.xlsx` in Swedish."""
    purpose, _, ending = kind.partition(".")
    words = NOT_IN_FILE_NAMES.sub(" ", title)[:TITLE_CHARS].split()
    name = " ".join([*words, own.phrases()(f"page_files.{purpose}")]) + f".{ending}"
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(
        data,
        headers={"Content-Disposition": disposition},
        media_type=MEDIA_TYPES.get(ending, "application/octet-stream"),
    )
