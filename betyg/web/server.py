"""Starting the page."""

import html
import socket
import stat
import threading
import warnings
import webbrowser
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

import pandas as pd
import uvicorn

from betyg import notices
from betyg.data.table import Table
from betyg.model.model import Model
from betyg.options import AnalysisOptions
from betyg.review.model_input import own_columns
from betyg.store.model_file import load_model
from betyg.store.workspace.database import Database, default_path
from betyg.web.access import Doorkeeper
from betyg.web.app import create_app
from betyg.web.guards import LOOPBACK
from betyg.web.scoring_service import ScoringService
from betyg.wording.errors import UserError
from betyg.workspace.analyst import Analyst

EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "[::]": "[::1]"}
"""For a server that listens on all addresses, the one at which this computer's browser finds it."""
BROWSER_START_SECONDS = 120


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
        model_file: Path | None,
        host: str,
        port: int,
        allowed: Sequence[str],
        workspace: Path | None,
        analysis: AnalysisOptions,
    ) -> Self:
        name = f"[{host}]" if ":" in host else host
        listener = _listening(host, port)
        model = _usable_model(model_file) if model_file else None
        analyst = Analyst(analysis, model)
        database = _database(workspace)
        doorkeeper = Doorkeeper(analyst, database)
        app = create_app(ScoringService(model, analysis), doorkeeper, [name, *allowed])
        if name not in LOOPBACK:
            notices.warn(
                f"Anyone who can reach {host} can use the page, and essays and the workspace's token travel "
                "to it unencrypted."
            )
        analyst.warm_up()
        port = listener.getsockname()[1]
        return cls(
            listener,
            uvicorn.Server(uvicorn.Config(app, log_level="warning", access_log=False)),
            doorkeeper,
            f"http://{name}:{port}/",
            f"http://{EVERY_ADDRESS.get(name, name)}:{port}/#token={doorkeeper.token}",
            database.path if database else None,
        )

    def run(self) -> None:
        # What there is to say about a request's essays is in its answer, and has no place in a log.
        unlogged = warnings.catch_warnings(action="ignore", category=notices.BetygWarning)
        with self.listener, closing(self.doorkeeper), unlogged:
            self.server.run([self.listener])

    def open_browser(self) -> None:
        """By way of a private file, as Jupyter does: other users can read a browser's command line."""
        threading.Thread(target=self._open_browser, daemon=True).start()

    def _open_browser(self) -> None:
        with TemporaryDirectory(prefix="betyg-") as folder:
            file = Path(folder, "betyg.html")
            file.touch(stat.S_IRUSR | stat.S_IWUSR)
            link = html.escape(self.workspace_url)
            file.write_text(f'<!doctype html><meta http-equiv="refresh" content="0;url={link}">', "utf-8")
            webbrowser.open(file.as_uri())
            threading.Event().wait(BROWSER_START_SECONDS)


def _usable_model(file: Path) -> Model:
    """The page has only the essays' texts to give it, so one that needs other columns is refused."""
    model = load_model(file)
    own_columns(model, Table("The page", pd.DataFrame()))
    return model


def _listening(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise UserError(
            f"Can't listen on {host}, port {port} ({error.strerror}). See --port and --host."
        ) from error


def _database(asked: Path | None) -> Database | None:
    """A server whose account has no data folder can still serve programs and visitors."""
    try:
        return Database.open(asked or default_path())
    except UserError as error:
        if asked or default_path().exists():
            raise
        notices.warn(f"{error} Until then, nothing that is done on the page is saved.")
        return None
