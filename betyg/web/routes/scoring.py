"""The routes for programs, under /api. They need no token, and store nothing."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from threading import Event

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse
from starlette.requests import ClientDisconnect

from betyg.web import schemas
from betyg.web.routes.common import XLSX, Uploads
from betyg.web.scoring_service import ScoringService
from betyg.wording.errors import UserError
from classifiers.errors import DataError
from featurizer.errors import FeaturizerError

MISTAKES = (UserError, DataError, FeaturizerError)
FILES = {
    "type": "object",
    "properties": {"files": {"type": "array", "items": {"type": "string", "format": "binary"}}},
}


def router_for(service: ScoringService) -> APIRouter:
    router = APIRouter(prefix="/api")

    @router.get("/model")
    def model() -> schemas.About:
        """The model's language, prompts and grades."""
        return service.about()

    @router.post("/score")
    async def score(request: schemas.ScoreRequest, connection: Request) -> schemas.Scores:
        """A suggested grade and the warnings for each essay, in order."""
        return await _score_while_wanted(service, request, connection)

    @router.post("/score/progress", include_in_schema=False)
    def score_with_progress(request: schemas.ScoreRequest, connection: Request) -> StreamingResponse:
        lines = _progress_then_scores(service, request, connection)
        return StreamingResponse(lines, media_type="application/x-ndjson")

    @router.post("/explain")
    def explain(request: schemas.ExplainRequest) -> schemas.Details:
        """One essay's reasons and language errors."""
        return service.details(request)

    @router.post(
        "/read", openapi_extra={"requestBody": {"content": {"multipart/form-data": {"schema": FILES}}}}
    )
    def read(uploads: Uploads) -> schemas.Read:
        """The essays in one table, or in any number of documents and zips."""
        return service.read(uploads)

    @router.post("/export", response_class=Response, responses={200: {"content": {XLSX: {}}}})
    def export(request: schemas.ExportRequest) -> Response:
        """The class as a workbook that `betyg select` and `betyg audit` read."""
        headers = {"Content-Disposition": 'attachment; filename="betyg.xlsx"'}
        return Response(service.export(request), headers=headers, media_type=XLSX)

    return router


async def _score_while_wanted(
    service: ScoringService,
    request: schemas.ScoreRequest,
    connection: Request,
    report: Callable[[int, int], object] | None = None,
) -> schemas.Scores:
    """Once the client has left, the scoring stops after the essay at hand."""
    has_left = Event()

    async def watch() -> None:
        while (await connection.receive())["type"] != "http.disconnect":
            pass
        has_left.set()

    def step(done: int, total: int) -> None:
        if has_left.is_set():
            raise ClientDisconnect
        if report:
            report(done, total)

    watching = asyncio.create_task(watch())
    try:
        return await run_in_threadpool(service.score, request, step)
    finally:
        has_left.set()
        watching.cancel()


async def _progress_then_scores(
    service: ScoringService, request: schemas.ScoreRequest, connection: Request
) -> AsyncIterator[str]:
    """Lines of JSON: `done` and `total` as the work goes on, then `scores` or a refusal's `detail`."""
    loop, lines = asyncio.get_running_loop(), asyncio.Queue[str | None]()

    def report(done: int, total: int) -> None:
        loop.call_soon_threadsafe(lines.put_nowait, json.dumps({"done": done, "total": total}))

    async def score() -> None:
        try:
            lines.put_nowait(
                (await _score_while_wanted(service, request, connection, report)).model_dump_json()
            )
        except (*MISTAKES, ClientDisconnect) as error:
            lines.put_nowait(json.dumps({"detail": str(error)}))
        finally:
            lines.put_nowait(None)

    scoring = asyncio.create_task(score())
    try:
        while (line := await lines.get()) is not None:
            yield line + "\n"
        await scoring
    finally:
        scoring.cancel()
