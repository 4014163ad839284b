"""What each change did to the records, field by field, so that it can be undone."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from betyg.store.workspace.database import Database
from betyg.wording.errors import UserError

EXISTENCE = ""
"""The `field` of an edit that makes or unmakes its record."""
SET_FIELDS = frozenset({"marks", "dismissed", "belongs", "accepted_words"})
"""Lists with no order, in which one entry can be undone whatever has happened to the others."""
CHANGES_SHOWN = 50


class FieldEdit(NamedTuple):
    """Of a set or a mapping, `before` and `after` hold only the entries that differ."""

    kind: str
    record: str
    field: str
    before: Any
    after: Any

    def reverted(self, current: Any) -> Any:
        """The field without this edit. Refused if what the edit changed has been changed again."""
        if self.field in SET_FIELDS:
            rest = [entry for entry in current if entry not in self.after]
            is_back = set(map(_identity, rest)) & set(map(_identity, self.before))
            if len(rest) + len(self.after) == len(current) and not is_back:
                return rest + self.before
        elif isinstance(current, dict):
            if all(current.get(key) == self.after.get(key) for key in self.before | self.after):
                return {key: value for key, value in current.items() if key not in self.after} | self.before
        elif current == self.after:
            return self.before
        raise UserError("page_errors.cannot_undo")


def _identity(entry: Any) -> str:
    return entry["id"] if isinstance(entry, dict) else repr(entry)


def edits_between(kind: str, before: Mapping[str, Any], after: Mapping[str, Any]) -> Iterator[FieldEdit]:
    for name, new in after.items():
        old = before[name]
        if old != new:
            old, new = _lacking(name, old, new), _lacking(name, new, old)
        if old != new:
            yield FieldEdit(kind, after["id"], name, old, new)


def _lacking(name: str, own: Any, other: Any) -> Any:
    """What a field's `own` value has, and the `other` lacks."""
    if name in SET_FIELDS:
        return [entry for entry in own if entry not in other]
    if isinstance(own, dict):
        return {key: value for key, value in own.items() if key not in other or other[key] != value}
    return own


@dataclass
class LoggedChange:
    """Its fields are the columns of `changes` in schema.sql. It has no id unless it has changed something."""

    code: str = "other"
    details: dict[str, Any] = field(default_factory=dict)
    assignment: str = ""
    essay: str = ""
    pupil: str = ""
    undos: int = 0
    is_undone: bool = False
    time: str = ""
    id: int = 0


class History:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, change: LoggedChange, edits: Sequence[FieldEdit]) -> int:
        if grown := self._grown_comment(edits):
            self._database.rows("UPDATE edits SET after = ? WHERE change = ?", _json(edits[0].after), grown)
            return grown
        self._database.rows(
            "INSERT INTO changes (code, details, assignment, essay, pupil, undos) VALUES (?, ?, ?, ?, ?, ?)",
            change.code, _json(change.details), change.assignment, change.essay, change.pupil, change.undos,
        )  # fmt: skip
        id = self._database.value("SELECT last_insert_rowid()")
        for *place, before, after in edits:
            statement = "INSERT INTO edits VALUES (?, ?, ?, ?, ?, ?)"
            self._database.rows(statement, id, *place, _json(before), _json(after))
        return id

    def _grown_comment(self, edits: Sequence[FieldEdit]) -> int | None:
        """The latest change, if these edits only write on where it left off."""
        if len(edits) != 1 or (new := edits[0]).field != "comment" or not new.after.startswith(new.before):
            return None
        latest = self._database.value(
            "SELECT id FROM changes WHERE id = (SELECT max(id) FROM changes) "
            "AND NOT undos AND time > datetime('now', '-10 minutes')"
        )
        earlier = self.edits(latest) if latest else []
        is_growing = len(earlier) == 1 and earlier[0][:3] == new[:3] and earlier[0].after == new.before
        return latest if is_growing else None

    def change(self, id: int) -> LoggedChange:
        for change in self._changes("id = ?", id):
            return change
        raise UserError("page_errors.cannot_undo")

    def latest(self) -> LoggedChange | None:
        """The newest change of her own that stands."""
        return next(iter(self._changes("undos % 2 = 0 AND NOT is_undone", most=1)), None)

    def listed(
        self, assignment: str = "", essay: str = "", before: int = 0, most: int = CHANGES_SHOWN
    ) -> list[LoggedChange]:
        """The newest first. A negative `most` gives all."""
        given = {"assignment = ?": assignment, "essay = ?": essay, "id < ?": before}
        conditions = {condition: value for condition, value in given.items() if value}
        return self._changes(" AND ".join(conditions) or "1", *conditions.values(), most=most)

    def edits(self, change_id: int) -> list[FieldEdit]:
        statement = "SELECT kind, record, field, before, after FROM edits WHERE change = ? ORDER BY rowid"
        return [
            FieldEdit(kind, record, name, self._parsed(before), self._parsed(after))
            for kind, record, name, before, after in self._database.rows(statement, change_id)
        ]

    def mark_undone(self, id: int) -> None:
        self._database.rows("UPDATE changes SET is_undone = 1 WHERE id = ?", id)

    def forget(self, record_id: str) -> None:
        """Every change that touched the record."""
        statement = "DELETE FROM changes WHERE id IN (SELECT change FROM edits WHERE record = ?)"
        self._database.rows(statement, record_id)

    def _changes(self, condition: str, *values: object, most: int = CHANGES_SHOWN) -> list[LoggedChange]:
        statement = f"SELECT * FROM changes WHERE {condition} ORDER BY id DESC LIMIT {most}"
        return [
            LoggedChange(
                **{**row, "details": self._parsed(row["details"]), "is_undone": bool(row["is_undone"])}
            )
            for row in self._database.rows(statement, *values)
        ]

    def _parsed(self, stored: str) -> Any:
        return self._database.parsed(json.loads, stored)


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
