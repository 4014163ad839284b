"""The web application: the page's files, the routes, and what a refusal looks like."""

import json
import mimetypes
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.requests import ClientDisconnect

from betyg.web.access import Doorkeeper
from betyg.web.guards import guard
from betyg.web.routes import editing, incoming, keeping, manual, outgoing, scoring, viewing
from betyg.web.scoring_service import ScoringService
from betyg.wording import LANGUAGES
from betyg.wording.catalogue import topics
from betyg.wording.errors import message_of
from betyg.wording.messages import in_each_language
from betyg.wording.patterns import plain_catalogue

STATIC = Path(__file__).parent / "static"
MEDIA_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
"""Python takes these from Windows' registry, where `.js` is often `text/plain`. No browser runs that."""
WORKSPACE_ROUTERS = [routes.router for routes in (viewing, editing, incoming, outgoing, keeping)]
NO_TELEMETRY: Any = {"tracing": False, "metrics": False, "logs": False, "auto_configure": False}


def create_app(
    service: ScoringService | None,
    doorkeeper: Doorkeeper,
    hosts: Sequence[str] = (),
    *,
    quit: Callable[[], None] | None = None,
) -> FastAPI:
    """Without a `service` there is no /api. With `quit`, the teacher can stop the server from the page."""

    @asynccontextmanager
    async def serving(_: FastAPI) -> AsyncIterator[None]:
        yield
        doorkeeper.back_up()  # After a signal, the process ends as soon as the server has.

    # FastAPI's own pages for the API load their scripts from the web.
    app = FastAPI(
        lifespan=serving,
        title="betyg",
        version=version("betyg"),
        docs_url=None,
        redoc_url=None,
        telemetry=NO_TELEMETRY,
    )
    app.state.doorkeeper = doorkeeper
    app.state.quit = quit
    guard(app, hosts)
    for mistake in (*scoring.MISTAKES, RequestValidationError, ClientDisconnect):
        app.add_exception_handler(mistake, _refusal)
    _add_page(app)
    if service:
        app.include_router(scoring.router_for(service))
    for router in (manual.router, viewing.entrance, *WORKSPACE_ROUTERS):
        app.include_router(router)
    return app


def _add_page(app: FastAPI) -> None:
    for ending, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, ending)
    app.mount("/static", StaticFiles(directory=STATIC))

    @app.get("/", include_in_schema=False)
    def page() -> FileResponse:
        return FileResponse(STATIC / "index.html")

    @app.get("/phrases", include_in_schema=False)
    def phrases() -> dict[str, Any]:
        return {
            language: plain_catalogue(
                language,
                [
                    topic
                    for topic in topics("en")
                    if topic.startswith("page") or topic in ("flags", "reasons", "common")
                ],
            )
            for language in LANGUAGES
        }


def _refusal(request: Request, error: Exception) -> Response:
    """`detail` for programs, and for the page `messages` in each language, where there are any."""
    status, answer = 400, dict[str, object](detail=str(error))
    if isinstance(error, RequestValidationError):
        # FastAPI's own answer would quote the essays back.
        faults = [{key: fault[key] for key in ("loc", "msg", "type")} for fault in error.errors()]
        status, answer = 422, {"detail": faults}
    elif not request.url.path.startswith("/api/"):
        message = message_of(error)
        answer |= {
            "code": message.code.partition(".")[2],
            "values": message.values,
            "messages": in_each_language(message),
        }
    return Response(json.dumps(answer, default=str), status, media_type="application/json")
