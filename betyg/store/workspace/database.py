"""The workspace's SQLite database: private, versioned, and on disk before a change is acknowledged."""

import secrets
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from threading import RLock
from typing import Any, Self

import platformdirs

from betyg.wording.errors import UserError

SCHEMA_VERSION = 1
APPLICATION_ID = int.from_bytes(b"btyg")
OWNER_ONLY = stat.S_IRUSR | stat.S_IWUSR
PRAGMAS = (
    "foreign_keys = ON",
    # A rollback journal is gone after each commit, where a write-ahead log would go on holding erased text.
    "journal_mode = DELETE",
    "synchronous = EXTRA",
    "secure_delete = ON",
    "temp_store = MEMORY",
)


def default_path() -> Path:
    return platformdirs.user_data_path("betyg", appauthor=False) / "workspace.sqlite"


class Database:
    """One connection, which threads take turns at."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._lock = RLock()
        self._connection = sqlite3.connect(path or ":memory:", isolation_level=None, check_same_thread=False)
        self._connection.row_factory = sqlite3.Row

    @classmethod
    def open(cls, path: Path) -> Self:
        """The workspace in this file, which is made if it is missing. Any other file is left untouched."""
        path = (path / default_path().name if path.is_dir() else path).absolute()
        try:
            path.parent.mkdir(stat.S_IRWXU, parents=True, exist_ok=True)
            if not path.exists():
                path.touch(OWNER_ONLY)
            database = cls(path)
            database._refuse_foreign(path)
            path.chmod(OWNER_ONLY)  # SQLite gives its journal the same.
            database._prepare()
        except (OSError, sqlite3.Error) as error:
            reason = getattr(error, "strerror", None) or error
            raise UserError(f"Can't use {path} as a workspace ({reason}). See --workspace.") from error
        return database

    @classmethod
    def in_memory(cls, most_bytes: int) -> Self:
        database = cls(None)
        database._prepare()
        database.rows(f"PRAGMA max_page_count = {most_bytes // database.value('PRAGMA page_size')}")
        return database

    def _refuse_foreign(self, path: Path) -> None:
        if self._is_blank():
            return
        if self.value("PRAGMA application_id") != APPLICATION_ID:
            raise UserError(f"{path} is another program's database. Give --workspace another file.")
        if (version := self.value("PRAGMA user_version")) > SCHEMA_VERSION:
            raise UserError(
                f"{path} was written by a newer betyg (schema {version}; this one reads {SCHEMA_VERSION}). "
                "Upgrade betyg, or give --workspace another file."
            )

    def _is_blank(self) -> bool:
        return not self.value("SELECT count(*) FROM sqlite_master")

    def _prepare(self) -> None:
        for pragma in PRAGMAS:
            self.rows(f"PRAGMA {pragma}")
        if self._is_blank():
            self._connection.executescript(f"""
                BEGIN IMMEDIATE;
                {(files(__package__) / "schema.sql").read_text(encoding="utf-8")}
                INSERT INTO workspace VALUES ('{secrets.token_urlsafe()}', 0, '{{}}');
                PRAGMA application_id = {APPLICATION_ID};
                PRAGMA user_version = {SCHEMA_VERSION};
                COMMIT;
            """)

    def rows(self, statement: str, *values: object) -> list[sqlite3.Row]:
        with self._lock:
            return self._connection.execute(statement, values).fetchall()

    def value(self, statement: str, *values: object) -> Any:
        """The first column of the first row, or None if there is no row."""
        return next((row[0] for row in self.rows(statement, *values)), None)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """A transaction: all of the block is saved, or none. An inner block is a part of the outer one."""
        with self._lock:
            if self._connection.in_transaction:
                yield
                return
            try:
                with self._connection:
                    self._connection.execute("BEGIN IMMEDIATE")
                    yield
                    self._connection.execute("UPDATE workspace SET revision = revision + 1")
            except sqlite3.OperationalError as error:
                is_full = error.sqlite_errorcode == sqlite3.SQLITE_FULL
                raise UserError("page_errors.full" if is_full else "page_errors.not_saved") from error

    def compact(self) -> None:
        """Write the file anew from the rows that are left."""
        self.rows("VACUUM")

    def close(self) -> None:
        with self._lock:
            self._connection.close()
