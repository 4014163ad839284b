"""Starting the page."""

import socket
import sys
import threading
import warnings
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import pandas as pd
import uvicorn

from betyg import notices
from betyg.data.table import Table
from betyg.model.model import Model
from betyg.options import AnalysisOptions
from betyg.review.model_input import own_columns
from betyg.store.model_file import load_model
from betyg.store.school_settings import allows_suggestions
from betyg.store.workspace.database import Database, default_path
from betyg.web import browser
from betyg.web.access import Doorkeeper
from betyg.web.app import create_app
from betyg.web.guards import LOOPBACK
from betyg.web.scoring_service import ScoringService
from betyg.wording.errors import UserError
from betyg.wording.messages import Message
from betyg.workspace.analyst import Analyst

EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "[::]": "[::1]"}
"""For a server that listens on all addresses, the one at which this computer's browser finds it."""
SWITCH_SECONDS = 0.0002
"""A request gives up the GIL at each row that it reads, and then waits so long for a running analysis."""


@dataclass(frozen=True)
class PageServer:
    """It listens from the start, and answers once it is run."""

    listener: socket.socket
    server: uvicorn.Server
    doorkeeper: Doorkeeper
    url: str
    workspace_url: str
    """With the token that opens her workspace."""
    workspace: Path | None

    @classmethod
    def prepare(
        cls,
        model_file: Path | None = None,
        host: str = "127.0.0.1",
        ports: Sequence[int] = (0,),
        allowed: Sequence[str] = (),
        workspace: Path | None = None,
        analysis: AnalysisOptions | None = None,
    ) -> Self:
        name = f"[{host}]" if ":" in host else host
        listener = _listening(host, ports)
        analysis = analysis or AnalysisOptions()
        model = _usable_model(model_file) if model_file else None
        suggests = allows_suggestions()
        analyst = Analyst(analysis, model, suggestions_allowed=suggests)
        database = _database(workspace)
        doorkeeper = Doorkeeper(analyst, database)

        def quit() -> None:
            server.should_exit = True

        service = ScoringService(model, analysis) if suggests else None
        app = create_app(service, doorkeeper, [name, *allowed], quit=quit)
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, log_level="warning", access_log=False))
        if name not in LOOPBACK:
            notices.warn(Message("start.open_to_all", host=host))
        port = listener.getsockname()[1]
        return cls(
            listener,
            server,
            doorkeeper,
            f"http://{name}:{port}/",
            f"http://{EVERY_ADDRESS.get(name, name)}:{port}/#token={doorkeeper.token}",
            database.path if database else None,
        )

    def run(self) -> None:
        # What there is to say about a request's essays is in its answer, and has no place in a log.
        unlogged = warnings.catch_warnings(action="ignore", category=notices.BetygWarning)
        sys.setswitchinterval(SWITCH_SECONDS)
        with self.listener, closing(self.doorkeeper), unlogged:
            self.server.run([self.listener])

    def open_browser(self) -> None:
        threading.Thread(target=browser.open_link, args=[self.workspace_url], daemon=True).start()


def _usable_model(file: Path) -> Model:
    """The page has only the essays' texts to give it, so one that needs other columns is refused."""
    model = load_model(file)
    own_columns(model, Table(Message("start.the_page"), pd.DataFrame()))
    return model


def _listening(host: str, ports: Sequence[int]) -> socket.socket:
    """On the first of the ports that is free."""
    port, *others = ports
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        if others:
            return _listening(host, others)
        raise UserError("start.cannot_listen", host=host, port=str(port), cause=error.strerror) from error
    # asyncio sets this only on sockets of its own. Without it, each answer's body waits 40 ms for its head.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _database(asked: Path | None) -> Database | None:
    """A server whose account has no data folder can still serve programs and visitors."""
    try:
        return Database.open(asked or default_path())
    except UserError as error:
        if asked or default_path().exists():
            raise
        notices.warn(Message("start.not_saved", cause=error.message))
        return None
