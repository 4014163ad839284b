"""Who reaches which workspace: the teacher her own, with its token, and a visitor a temporary one."""

import secrets
import time
from dataclasses import dataclass, field
from threading import Lock

from betyg import limits
from betyg.store.workspace.database import Database, WorkspaceTrouble
from betyg.wording.errors import UserError
from betyg.workspace.analyst import Analyst
from betyg.workspace.workspace import Workspace

MOST_VISITORS = 30
VISITOR_BYTES = 40 * limits.MB
"""Room for the largest assignment with its analysis."""
VISIT_SECONDS = 2 * 60 * 60
"""An open page asks for news every few seconds, so this long a silence means that it has been closed."""


@dataclass
class Visit:
    workspace: Workspace
    last_seen: float = field(default_factory=time.monotonic)


class Doorkeeper:
    """The link's token is new at each start. A browser trades it for a key that outlasts restarts.

    Both travel in a header. A cookie would also be sent to whatever listens on the computer's other ports.
    """

    def __init__(self, analyst: Analyst, database: Database | None = None) -> None:
        self.token = secrets.token_urlsafe()
        self._analyst = analyst
        self._own = Workspace(database, analyst) if database else None
        self._browser_key = ""
        self._visits: dict[str, Visit] = {}
        self._lock = Lock()

    def browser_key(self) -> str:
        """A workspace that can't be read has it in its backups, or else the link's token must do."""
        if self._own and not self._browser_key:
            try:
                self._browser_key = self._own.store.browser_key()
            except WorkspaceTrouble:
                backups = self._own.store.database.backups
                return (backups and backups.setting("browser_key")) or self.token
        return self._browser_key

    def forget_key(self, workspace: Workspace) -> None:
        """After it has been erased, when no browser is let in on the old one."""
        if workspace is self._own:
            self._browser_key = ""

    def workspace_of(self, key: str) -> Workspace | None:
        if self._own and (_is_same(key, self.token) or _is_same(key, self.browser_key())):
            return self._own
        with self._lock:
            self._end_old_visits()
            if (visit := self._visits.get(key)) is None:
                return None
            visit.last_seen = time.monotonic()
            return visit.workspace

    def let_in(self, offered: list[str]) -> tuple[str, Workspace]:
        """The workspace that the first valid key opens, or else a new temporary one, and the key to keep."""
        for key in offered:
            if workspace := self.workspace_of(key):
                return (key if workspace.temporary else self.browser_key()), workspace
        with self._lock:
            self._make_room()
            key = secrets.token_urlsafe()
            workspace = Workspace(Database.in_memory(VISITOR_BYTES), self._analyst, temporary=True)
            self._visits[key] = Visit(workspace)
            return key, workspace

    def back_up(self) -> None:
        if self._own:
            self._own.back_up_if_due(now=True)

    def close(self) -> None:
        with self._lock:
            for workspace in filter(None, [self._own, *(visit.workspace for visit in self._visits.values())]):
                workspace.close()

    def _end_old_visits(self) -> None:
        now = time.monotonic()
        for key in [key for key, visit in self._visits.items() if now - visit.last_seen > VISIT_SECONDS]:
            self._visits.pop(key).workspace.close()

    def _make_room(self) -> None:
        """A newcomer may take the place of an empty workspace, but never of somebody's work."""
        self._end_old_visits()
        if len(self._visits) < MOST_VISITORS:
            return
        empty = [key for key, visit in self._visits.items() if not visit.workspace.store.holds_work()]
        if not empty:
            raise UserError("page_errors.crowded")
        self._visits.pop(min(empty, key=lambda key: self._visits[key].last_seen)).workspace.close()


def _is_same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(), secret.encode())
