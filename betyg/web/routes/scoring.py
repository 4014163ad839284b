"""The routes for programs, under /api. They need no token, and store nothing."""

import asyncio
from threading import Event

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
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
    service: ScoringService, request: schemas.ScoreRequest, connection: Request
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

    watching = asyncio.create_task(watch())
    try:
        return await run_in_threadpool(service.score, request, step)
    finally:
        has_left.set()
        watching.cancel()
