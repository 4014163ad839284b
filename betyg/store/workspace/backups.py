"""Copies of a workspace's file, in a folder beside it."""

import os
import sqlite3
import stat
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from threading import RLock
from typing import Any, Literal, NamedTuple

from boltons.fileutils import atomic_save

from betyg.wording.errors import UserError

OWNER_ONLY = stat.S_IRUSR | stat.S_IWUSR
DAYS_KEPT = 3
MILESTONES_KEPT = 2
"""A milestone is what there was before an upgrade or a restore."""
STAMP = "%Y%m%d-%H%M%S-%f"
ZEROS = bytes(2**20)


class Backup(NamedTuple):
    id: str
    time: str


class Backups:
    def __init__(self, workspace: Path) -> None:
        self._workspace = workspace
        self._folder = workspace.with_name(f"{workspace.name}-backups")
        self.lock = RLock()
        """Whoever holds it must not wait for the database's."""

    def listed(self) -> list[Backup]:
        """The newest first."""
        ids = [file.stem for file in self._folder.glob(f"{'[0-9]' * 8}-{'[0-9]' * 6}-*.sqlite")]
        return [
            Backup(id, f"{id[:4]}-{id[4:6]}-{id[6:8]} {id[9:11]}:{id[11:13]}:{id[13:15]}")
            for id in sorted(ids, reverse=True)
        ]

    def read(self, id: str) -> bytes:
        with self.lock:
            if id not in (backup.id for backup in self.listed()):
                raise UserError("page_errors.gone")
            return self._file(id).read_bytes()

    def setting(self, column: Literal["browser_key", "revision"]) -> Any:
        """From the newest backup that can be read, or None."""
        with self.lock:
            for backup in self.listed():
                with suppress(sqlite3.Error), closing(sqlite3.connect(self._file(backup.id))) as connection:
                    return connection.execute(f"SELECT {column} FROM workspace").fetchone()[0]
        return None

    def add(self, data: bytes, *, is_milestone: bool = False) -> None:
        """A copy that isn't whole never takes the place of one that is."""
        with self.lock:
            self._folder.mkdir(stat.S_IRWXU, exist_ok=True)
            write_privately(self._file(f"{datetime.now(UTC):{STAMP}}{'-milestone' * is_milestone}"), data)
            self._thin_out()

    def _thin_out(self) -> None:
        ids = [backup.id for backup in self.listed()]
        milestones = [id for id in ids if id.endswith("milestone")]
        last_of_day = {id[:8]: id for id in reversed(ids) if id not in milestones}
        for id in set(ids) - {*milestones[:MILESTONES_KEPT], *sorted(last_of_day.values())[-DAYS_KEPT:]}:
            shred(self._file(id))

    def set_aside_damaged(self) -> None:
        """Someone may be able to rescue her latest work from it."""
        self._folder.mkdir(stat.S_IRWXU, exist_ok=True)
        self._workspace.replace(self._folder / "damaged")

    def erase(self) -> None:
        with self.lock, suppress(FileNotFoundError):
            for file in self._folder.glob("*"):
                shred(file)
            self._folder.rmdir()

    def _file(self, id: str) -> Path:
        return self._folder / f"{id}.sqlite"


def write_privately(path: Path, data: bytes) -> None:
    with atomic_save(str(path), file_perms=OWNER_ONLY, overwrite_part=True) as file:
        file.write(data)


def shred(path: Path) -> None:
    """Overwrite a file and delete it. On a full disk the overwriting may fail, and it is deleted even so."""
    with suppress(OSError), path.open("r+b") as file:
        for left in range(path.stat().st_size, 0, -len(ZEROS)):
            file.write(ZEROS[:left])
        file.flush()
        os.fsync(file.fileno())
        file.truncate(0)
    try:
        path.unlink(missing_ok=True)
    except PermissionError:  # Windows deletes no file that another program has open. An empty one may stay.
        if path.stat().st_size:
            raise
