"""What the routes share: the caller's workspace, uploads that stay in memory, and downloads."""

from collections.abc import Callable
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Depends, HTTPException, Path, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.routing import APIRoute
from starlette.datastructures import UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser

from betyg import limits
from betyg.wording.errors import UserError
from betyg.workspace.workspace import Workspace

TOKEN_HEADER = "X-Betyg-Token"
"""Not `Authorization`, which a proxy's own log-in may use."""
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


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


async def _uploads(request: Request) -> list[tuple[str, bytes]]:
    if "content-type" not in request.headers:
        raise UserError("Send the files as multipart/form-data.")
    try:
        form = await InMemoryParser(request.headers, request.stream(), max_files=limits.WEB_ESSAYS).parse()
    except MultiPartException as error:
        raise HTTPException(400, error.message) from error
    files = [value for _, value in form.multi_items() if isinstance(value, UploadFile)]
    uploads = [(file.filename or "", await file.read()) for file in files]
    request.state.fields = {name: value for name, value in form.items() if isinstance(value, str)}
    await form.close()
    return uploads


async def _body(request: Request) -> bytes:
    return await request.body()


Own = Annotated[Workspace, Depends(_workspace)]
Uploads = Annotated[list[tuple[str, bytes]], Depends(_uploads)]
"""Each file's name and bytes. The form's other fields are left in `request.state.fields`."""
RawBody = Annotated[bytes, Depends(_body)]
Id = Annotated[int, Path(ge=1, lt=2**31)]


def download(data: bytes, name: str, media_type: str = "application/octet-stream") -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(data, headers={"Content-Disposition": disposition}, media_type=media_type)
