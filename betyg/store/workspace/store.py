"""Reading and writing a workspace's records. The rules for what may be written are in `editing`."""

import json
import secrets
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import asdict, fields
from typing import Any, TypeVar

from betyg.store.workspace.database import Database
from betyg.store.workspace.records import (
    ColleagueGrade,
    Preferences,
    ReadingNote,
    StoredAssignment,
    StoredEssay,
)
from betyg.wording.errors import UserError

Record = TypeVar("Record", StoredAssignment, StoredEssay, ColleagueGrade)

JSON_COLUMNS = {"scale", "aspects", "accepted_words", "files", "notes", "dismissed", "own_marks"}
ESSAYS = "SELECT * FROM essays JOIN versions ON essay_id = id AND versions.version = essays.version"


class Store:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.changing = database.changing
        self.close = database.close

    def browser_key(self) -> str:
        return self._database.value("SELECT browser_key FROM workspace")

    def revision(self) -> int:
        return self._database.value("SELECT revision FROM workspace")

    def preferences(self) -> Preferences:
        stored = json.loads(self._database.value("SELECT preferences FROM workspace"))
        return Preferences(**{one.name: stored.get(one.name, one.default) for one in fields(Preferences)})

    def prefer(self, **changes: object) -> None:
        with self.changing():
            self._update("workspace", {"preferences": asdict(self.preferences()) | changes}, rowid=1)

    def assignments(self) -> list[StoredAssignment]:
        """The newest first, and the removed ones too."""
        return self._records(StoredAssignment, "SELECT * FROM assignments ORDER BY id DESC")

    def assignment(self, id: int) -> StoredAssignment:
        for found in self._records(StoredAssignment, "SELECT * FROM assignments WHERE id = ?", id):
            return found
        raise UserError("page_errors.gone")

    def counts(self) -> dict[int, tuple[int, int]]:
        """Each assignment's number of essays, and of graded ones."""
        rows = self._database.rows(
            "SELECT assignment_id, count(*), sum(grade != '') FROM essays WHERE NOT removed GROUP BY 1"
        )
        return {id: (essays, graded) for id, essays, graded in rows}

    def add_assignment(self, **columns: object) -> int:
        return self._insert("assignments", {"key": secrets.token_hex(16), **columns})

    def change_assignment(self, id: int, **changes: object) -> None:
        self._update("assignments", changes, id=id)

    def essays(self, assignment_id: int, *, removed: bool | None = False) -> list[StoredEssay]:
        """In the order in which they were added. With `removed=None`, both the removed and the others."""
        statement = f"{ESSAYS} WHERE assignment_id = ? AND removed = coalesce(?, removed) ORDER BY id"
        return self._records(StoredEssay, statement, assignment_id, removed)

    def essay(self, id: int) -> StoredEssay:
        for found in self._records(StoredEssay, f"{ESSAYS} WHERE id = ?", id):
            return found
        raise UserError("page_errors.gone")

    def add_essay(self, assignment_id: int, number: int, name: str) -> int:
        """It is no essay until it has a version, so add one in the same transaction."""
        return self._insert(
            "essays", {"assignment_id": assignment_id, "number": number, "name": name, "version": 0}
        )

    def change_essay(self, id: int, **changes: object) -> None:
        self._update("essays", changes, id=id)

    def versions(self, essay_id: int) -> list[dict[str, Any]]:
        statement = "SELECT version, added, text FROM versions WHERE essay_id = ? ORDER BY version"
        return [dict(row) for row in self._database.rows(statement, essay_id)]

    def add_version(
        self,
        essay_id: int,
        text: str,
        files: Sequence[str] = (),
        notes: Sequence[ReadingNote] = (),
        version: int | None = None,
    ) -> None:
        """The new version becomes the one in use. By default it gets the next number."""
        with self.changing():
            latest = self._database.value("SELECT max(version) FROM versions WHERE essay_id = ?", essay_id)
            version = version or (latest or 0) + 1
            columns = {"essay_id": essay_id, "version": version, "text": text, "files": files, "notes": notes}
            self._insert("versions", columns)
            self.change_essay(essay_id, version=version)

    def change_version(self, essay: StoredEssay, **changes: object) -> None:
        self._update("versions", changes, essay_id=essay.id, version=essay.version)

    def analyses(self, assignment_id: int, fingerprint: str) -> dict[tuple[int, int], bytes]:
        """The stored features, by essay and version."""
        statement = (
            "SELECT essay_id, analyses.version, features FROM analyses JOIN essays ON essay_id = id "
            "WHERE assignment_id = ? AND fingerprint = ?"
        )
        rows = self._database.rows(statement, assignment_id, fingerprint)
        return {(essay_id, version): features for essay_id, version, features in rows}

    def put_analysis(self, essay: StoredEssay, fingerprint: str, features: bytes) -> None:
        """Nothing is stored if the essay was erased while it was analysed."""
        statement = (
            "REPLACE INTO analyses SELECT essay_id, version, ?, ? FROM versions "
            "WHERE essay_id = ? AND version = ?"
        )
        with self.changing():
            self._database.rows(statement, fingerprint, features, essay.id, essay.version)

    def colleague_grades(self, assignment_id: int) -> list[ColleagueGrade]:
        statement = (
            "SELECT theirs.* FROM colleague_grades theirs JOIN essays ON essay_id = id "
            "WHERE assignment_id = ? AND NOT removed ORDER BY colleague, number"
        )
        return self._records(ColleagueGrade, statement, assignment_id)

    def put_colleague_grade(self, grade: ColleagueGrade) -> None:
        self._insert("colleague_grades", asdict(grade))

    def grade_sheet(self, assignment_id: int) -> tuple[str, bytes] | None:
        """The name and bytes of the school platform's grade sheet, if she has given one."""
        statement = "SELECT file, data FROM grade_sheets WHERE assignment_id = ?"
        return next(((file, data) for file, data in self._database.rows(statement, assignment_id)), None)

    def put_grade_sheet(self, assignment_id: int, file: str, data: bytes) -> None:
        self._insert("grade_sheets", {"assignment_id": assignment_id, "file": file, "data": data})

    def erase_removed(self, assignment_id: int | None = None) -> None:
        """Erase for good the removed essays of one assignment, or else the removed assignments."""
        with self.changing():
            if assignment_id is None:
                self._database.rows("DELETE FROM assignments WHERE removed")
            else:
                self._database.rows("DELETE FROM essays WHERE removed AND assignment_id = ?", assignment_id)
        self._database.compact()

    def erase_all(self) -> None:
        with self.changing():
            self._database.rows("DELETE FROM assignments")
        self._database.compact()

    def _records(self, kind: type[Record], statement: str, *values: object) -> list[Record]:
        names = [one.name for one in fields(kind)]
        return [
            kind(*(_loaded(row, name) for name in names)) for row in self._database.rows(statement, *values)
        ]

    # Names of tables and columns come from our own code. What users give is only ever a bound value.

    def _insert(self, table: str, columns: Mapping[str, object]) -> int:
        """A row with the same primary key is replaced."""
        blanks = ", ".join("?" * len(columns))
        with self.changing():
            statement = f"REPLACE INTO {table} ({', '.join(columns)}) VALUES ({blanks})"
            self._database.rows(statement, *map(_stored, columns.values()))
            return self._database.value("SELECT last_insert_rowid()")

    def _update(self, table: str, changes: Mapping[str, object], **where: int) -> None:
        if not changes:
            return
        assigned = ", ".join(f"{name} = ?" for name in changes)
        condition = " AND ".join(f"{name} = ?" for name in where)
        with self.changing():
            statement = f"UPDATE {table} SET {assigned} WHERE {condition}"
            self._database.rows(statement, *map(_stored, changes.values()), *where.values())


def _stored(value: object) -> object:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | tuple | dict) else value


def _loaded(row: sqlite3.Row, name: str) -> Any:
    if name in JSON_COLUMNS:
        return json.loads(row[name])
    return bool(row[name]) if name == "removed" else row[name]
