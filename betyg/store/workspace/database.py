"""The workspace's SQLite database: private, versioned, and on disk before a change is acknowledged."""

import errno
import sqlite3
import stat
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from threading import RLock
from typing import Any, Self, TypeVar

import platformdirs

from betyg.store.workspace.backups import OWNER_ONLY, Backups, shred, write_privately
from betyg.store.workspace.schema import APPLICATION_ID, SCHEMA_VERSION, bring_up_to_date
from betyg.wording.errors import UserError

Result = TypeVar("Result")

PRAGMAS = (
    "foreign_keys = ON",
    # A rollback journal is gone after each commit, where a write-ahead log would go on holding erased text.
    "journal_mode = DELETE",
    "synchronous = EXTRA",
    "secure_delete = ON",
    "temp_store = MEMORY",
)
LOCK_SECONDS = 2.0
TROUBLES = {
    sqlite3.SQLITE_BUSY: "locked",
    sqlite3.SQLITE_LOCKED: "locked",
    sqlite3.SQLITE_FULL: "full",
    sqlite3.SQLITE_IOERR: "not_saved",
    sqlite3.SQLITE_READONLY: "not_saved",
    sqlite3.SQLITE_CANTOPEN: "not_saved",
    sqlite3.SQLITE_PERM: "not_saved",
}
"""Any other error from SQLite, but a broken constraint, means that the file isn't as we left it."""


class WorkspaceTrouble(UserError):
    """The workspace can't be used just now: it is `damaged`, `locked`, `full` or `not_saved`."""

    def __init__(self, kind: str) -> None:
        super().__init__(f"page_errors.{kind}")
        self.kind = kind


def default_path() -> Path:
    return platformdirs.user_data_path("betyg", appauthor=False) / "workspace.sqlite"


class Database:
    """One connection, which threads take turns at. Hold `lock` to read several things of the same moment."""

    def __init__(self, path: Path | None, most_bytes: int = 0) -> None:
        """Without a path it is in memory."""
        self.path, self._most_bytes = path, most_bytes
        self.backups = Backups(path) if path else None
        self.lock = RLock()
        self._connect()

    @classmethod
    def open(cls, path: Path) -> Self:
        """The workspace in this file, which is made if it is missing. Any other file is left untouched.

        One that is damaged or locked opens too, so that she can be told, and can restore or erase it.
        """
        path = (path / default_path().name if path.is_dir() else path).resolve()
        try:
            path.parent.mkdir(stat.S_IRWXU, parents=True, exist_ok=True)
            database = cls(path)
        except (OSError, sqlite3.Error) as error:
            reason = getattr(error, "strerror", None) or error
            raise UserError("page_errors.unusable_file", path=path, reason=reason) from error
        try:
            database.rows("SELECT 1")
        except UserError as error:
            is_ours = path.name == default_path().name or Backups(path).listed() or _has_our_header(path)
            if not (isinstance(error, WorkspaceTrouble) and is_ours):
                database.close()
                is_damaged = error.code == "page_errors.damaged"
                raise UserError("page_errors.no_workspace", path=path) if is_damaged else error from None
        return database

    @classmethod
    def in_memory(cls, most_bytes: int = 0) -> Self:
        return cls(None, most_bytes)

    @classmethod
    def of_bytes(cls, data: bytes) -> Self:
        """A workspace in memory, from the bytes of its file. It is checked and upgraded when first used."""
        database = cls(None)
        if data:
            database._connection.deserialize(data)
        return database

    def _connect(self) -> None:
        if self.path and not self.path.exists():
            self.path.touch(OWNER_ONLY)
        self._connection = sqlite3.connect(
            self.path or ":memory:", LOCK_SECONDS, isolation_level=None, check_same_thread=False
        )
        self._connection.row_factory = sqlite3.Row
        self._is_ready = self._is_damaged = self.is_closed = False

    def _read(self, statement: str) -> Any:
        return self._execute(statement)[0][0]

    def _execute(self, statement: str, *values: object) -> list[sqlite3.Row]:
        try:
            return self._connection.execute(statement, values).fetchall()
        except UnicodeDecodeError as error:  # In a column's name, or in SQLite's complaint about one.
            raise self.found_damaged() from error

    def _refuse_unsound(self) -> None:
        if not self._read("SELECT count(*) FROM sqlite_master"):
            if self.backups and self.backups.listed():  # The file has been emptied or lost.
                raise self.found_damaged()
        elif self._read("PRAGMA application_id") != APPLICATION_ID:
            raise UserError("page_errors.foreign_file", path=self.path)
        elif (found := self._read("PRAGMA user_version")) > SCHEMA_VERSION:
            raise UserError("page_errors.newer_workspace", path=self.path, found=found, known=SCHEMA_VERSION)
        elif self._read("PRAGMA integrity_check(1)") != "ok":
            raise self.found_damaged()

    def _prepare(self) -> None:
        self._refuse_unsound()
        if self.path:
            with suppress(OSError):  # A memory stick has no permissions.
                self.path.chmod(OWNER_ONLY)  # SQLite gives its journal the same.
        for pragma in PRAGMAS:
            self._connection.execute(f"PRAGMA {pragma}")
        if (version := self._read("PRAGMA user_version")) < SCHEMA_VERSION:
            if version and self.backups:
                with _writing_files():
                    self.backups.add(_file_of(_copy_of(self._connection)), is_milestone=True)
            try:
                bring_up_to_date(self._connection)
            except (ValueError, LookupError, TypeError, sqlite3.IntegrityError) as error:
                raise self.found_damaged() from error
        if self._most_bytes:
            self._read(f"PRAGMA max_page_count = {self._most_bytes // self._read('PRAGMA page_size')}")
        self._is_ready = True

    def found_damaged(self) -> WorkspaceTrouble:
        """From now on nothing is read, written or backed up, until it is restored or erased."""
        self._is_damaged = True
        return WorkspaceTrouble("damaged")

    @contextmanager
    def _using(self) -> Iterator[sqlite3.Connection]:
        with self.lock, self._telling_trouble():
            if self._is_damaged or self.is_closed:
                raise WorkspaceTrouble("damaged" if self._is_damaged else "not_saved")
            if not self._is_ready:
                self._prepare()
            yield self._connection

    @contextmanager
    def _telling_trouble(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise
        except sqlite3.DatabaseError as error:
            kind = TROUBLES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
            raise WorkspaceTrouble(kind) if kind else self.found_damaged() from error

    def rows(self, statement: str, *values: object) -> list[sqlite3.Row]:
        with self._using():
            return self._execute(statement, *values)

    def parsed(self, parse: Callable[[str], Result], stored: str) -> Result:
        """SQLite's own check doesn't look inside a cell."""
        try:
            return parse(stored)
        except (ValueError, LookupError, TypeError) as error:
            raise self.found_damaged() from error

    def value(self, statement: str, *values: object) -> Any:
        """The first column of the first row, or None if there is no row."""
        return next((row[0] for row in self.rows(statement, *values)), None)

    @contextmanager
    def changing(self, *, is_news: bool = True) -> Iterator[None]:
        """A transaction: all of the block is saved, or none. An inner block is a part of the outer one.

        If it `is_news` and changes anything, open tabs will notice.
        """
        with self._using() as connection:
            if connection.in_transaction:
                yield
                return
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                written = connection.total_changes
                yield
                if is_news and connection.total_changes > written:
                    connection.execute("UPDATE workspace SET revision = revision + 1")

    def back_up(self, *, is_milestone: bool = False) -> None:
        """She can save again as soon as the copy is in memory. An erasure waits until it is written."""
        if self.backups:
            with ExitStack() as held, self._telling_trouble(), _writing_files():
                with self._using() as connection:
                    held.enter_context(self.backups.lock)
                    copy = _copy_of(connection)
                self.backups.add(_file_of(copy), is_milestone=is_milestone)

    def as_bytes(self) -> bytes:
        """A backup to keep or move, which lets no browser in."""
        with self._using() as connection:
            copy = _copy_of(connection)
        with self._telling_trouble():
            copy.execute("UPDATE workspace SET browser_key = lower(hex(randomblob(32)))")
            return _file_of(copy)

    def _erase_backups(self) -> None:
        if self.backups:
            with _writing_files():
                self.backups.erase()

    def replace_with(self, other: Self) -> None:
        """What was here is kept among the backups."""
        data = other._connection.serialize()
        with self.lock:
            if not (self.path and self.backups):
                if len(data) > self._most_bytes:
                    raise WorkspaceTrouble("full")
                self._connection.deserialize(data)
                self._is_ready = self._is_damaged = False
                return
            try:
                self.back_up(is_milestone=True)
            except WorkspaceTrouble as trouble:
                if trouble.kind != "damaged":
                    raise
            with self._closed():
                if self._is_damaged:
                    self.backups.set_aside_damaged()
                write_privately(self.path, data)

    def erase(self) -> None:
        """Begin anew, with no backups. It reads nothing and needs no room, so it works whatever is wrong."""
        with self.lock, self._closed():
            self._erase_backups()
            if self.path:
                shred(self.path)

    @contextmanager
    def _closed(self) -> Iterator[None]:
        self._connection.close()
        try:
            with _writing_files():
                yield
                if self.path:
                    shred(self.path.with_name(f"{self.path.name}-journal"))
        finally:
            self._connect()

    def erasing(self, work: Callable[[], Result]) -> Result:
        """Do work that deletes rows, and leave them nowhere. The backups go first, which also makes room."""

        def attempt() -> Result:
            with self.changing():
                self._erase_backups()
                return work()

        with self.lock:
            try:
                result = attempt()
            except WorkspaceTrouble as trouble:
                if trouble.kind not in ("full", "not_saved"):
                    raise
                self.rows("PRAGMA journal_mode = MEMORY")  # There is no room even for the journal.
                try:
                    result = attempt()
                finally:
                    self.rows("PRAGMA journal_mode = DELETE")
            with suppress(WorkspaceTrouble):  # The rows are overwritten already. This only shrinks the file.
                self.rows("VACUUM")
        return result

    def close(self) -> None:
        with self.lock:
            self.is_closed = True
            self._connection.close()


@contextmanager
def _writing_files() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise WorkspaceTrouble("full" if error.errno == errno.ENOSPC else "not_saved") from error


def _copy_of(source: sqlite3.Connection) -> sqlite3.Connection:
    copy = sqlite3.connect(":memory:", isolation_level=None)
    # Python's `backup` would wait for ever on a lock. A read gives up, and then keeps writers out.
    with source:
        source.execute("BEGIN")
        source.execute("SELECT count(*) FROM sqlite_master").fetchall()
        source.backup(copy)
    return copy


def _file_of(copy: sqlite3.Connection) -> bytes:
    """If it is sound, and without what can be computed again. The copy is closed."""
    with closing(copy):
        copy.executescript("PRAGMA temp_store = MEMORY; DELETE FROM analyses; VACUUM")
        if copy.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
            raise sqlite3.DatabaseError("The workspace is damaged.")
        return copy.serialize()


def _has_our_header(path: Path) -> bool:
    with path.open("rb") as file:
        return int.from_bytes(file.read(72)[68:]) == APPLICATION_ID
