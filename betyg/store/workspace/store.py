"""Reading and writing a workspace's records. The rules for what may be written are in `betyg.workspace`."""

import json
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache
from typing import Any, TypeVar, get_args

from pydantic import TypeAdapter

from betyg.store.workspace.database import Database
from betyg.store.workspace.history import EXISTENCE, FieldEdit, History, LoggedChange, edits_between
from betyg.store.workspace.records import (
    AssessmentRecord,
    DraftRecord,
    EssayRecord,
    Preferences,
    Record,
)
from betyg.wording.errors import UserError

Kept = TypeVar("Kept", bound=Record)
Value = TypeVar("Value")

KINDS: dict[str, type[Record]] = {kind.table: kind for kind in get_args(Record)}
ESSAYS_IN = "essays.owner = ? AND ? IN ('', essays.id)"
DRAFTS_IN = (
    "SELECT drafts.id FROM essays JOIN drafts ON drafts.owner = essays.id "
    f"WHERE {ESSAYS_IN} AND NOT drafts.is_undone"
)
IS_GRADED = """EXISTS (
    SELECT 1 FROM assessments WHERE owner = essays.draft AND role != 'colleague' AND grade != ''
    AND NOT assessments.is_undone
)"""


class Store:
    """Names of tables come from our own code. What users give is only ever a bound value."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.history = History(database)
        self._change: LoggedChange | None = None
        self._edits: list[FieldEdit] = []

    def browser_key(self) -> str:
        return self.database.value("SELECT browser_key FROM workspace")

    def identity(self) -> str:
        return self.database.value("SELECT identity FROM workspace")

    def revision(self) -> int:
        return self.database.value("SELECT revision FROM workspace")

    def preferences(self) -> Preferences:
        return self._parsed(Preferences, self.database.value("SELECT preferences FROM workspace"))

    def prefer(self, **changes: Any) -> None:
        with self.database.changing():
            preferences = _plain(replace(self.preferences(), **changes))
            self.database.rows("UPDATE workspace SET preferences = ?", json.dumps(preferences))

    def find(self, kind: type[Kept], id: str) -> Kept | None:
        return next(iter(self._where(kind, "id = ?", id)), None)

    def get(self, kind: type[Kept], id: str) -> Kept:
        if (record := self.find(kind, id)) is None:
            raise UserError("page_errors.gone")
        return record

    def all(self, kind: type[Kept], owner: str | None = None) -> list[Kept]:
        """In the order in which they were made, and the removed ones too."""
        return self._where(kind, "1") if owner is None else self._where(kind, "owner = ?", owner)

    def essays_in(self, assignment_id: str, essay_id: str = "") -> list[EssayRecord]:
        """All of an assignment's, or only the one with `essay_id`."""
        return self._where(EssayRecord, ESSAYS_IN, assignment_id, essay_id)

    def drafts_in(self, assignment_id: str, essay_id: str = "") -> list[DraftRecord]:
        return self._where(DraftRecord, f"id IN ({DRAFTS_IN})", assignment_id, essay_id)

    def assessments_in(self, assignment_id: str, essay_id: str = "") -> list[AssessmentRecord]:
        return self._where(AssessmentRecord, f"owner IN ({DRAFTS_IN})", assignment_id, essay_id)

    def mentioning(self, kind: type[Kept], id: str) -> list[Kept]:
        return self._where(kind, "instr(value, ?)", id)

    def essays_by(self, pupil_id: str) -> list[EssayRecord]:
        return [essay for essay in self.mentioning(EssayRecord, pupil_id) if pupil_id in essay.pupils]

    def pupil_names(self, class_id: str) -> set[str]:
        statement = "SELECT json_extract(value, '$.name') FROM pupils WHERE owner = ? AND NOT is_undone"
        return {name for (name,) in self.database.rows(statement, class_id)}

    def class_sizes(self) -> dict[str, int]:
        statement = (
            "SELECT owner, count(*) FROM pupils WHERE NOT is_undone "
            "AND json_extract(value, '$.removed') IS NOT 1 "
            "AND coalesce(json_extract(value, '$.merged_into'), '') = '' GROUP BY 1"
        )
        return dict(map(tuple, self.database.rows(statement)))

    def holds_work(self) -> bool:
        return self.database.value("SELECT EXISTS (SELECT 1 FROM classes UNION ALL SELECT 1 FROM comments)")

    def final_grades(self, assignment_id: str) -> dict[str, str]:
        """By draft: the settled grade, or else her own."""
        statement = (
            "SELECT owner, grade FROM assessments WHERE role != 'colleague' AND grade != '' "
            f"AND NOT is_undone AND owner IN ({DRAFTS_IN}) ORDER BY role = 'settled'"
        )
        return dict(map(tuple, self.database.rows(statement, assignment_id, "")))

    def counts(self) -> dict[str, tuple[int, int]]:
        """Each assignment's number of essays, and of graded ones."""
        rows = self.database.rows(
            f"SELECT owner, count(*), sum({IS_GRADED}) FROM essays "
            "WHERE is_counted AND NOT is_undone GROUP BY 1"
        )
        return {id: (essays, graded) for id, essays, graded in rows}

    @contextmanager
    def recording(self) -> Iterator[LoggedChange]:
        """A transaction whose edits become one change in the history."""
        with self.database.changing():
            self._change, self._edits = LoggedChange(), []
            try:
                yield self._change
                if self._edits:
                    self._change.id = self.history.add(self._change, self._edits)
            finally:
                self._change, self._edits = None, []

    def describe(
        self, code: str, about: EssayRecord | str = "", /, pupil: str = "", **details: object
    ) -> None:
        """Say what the change under way is, and which essay or assignment it is `about`."""
        if change := self._change:
            change.code, change.details, change.pupil = code, details, pupil
            change.assignment = about if isinstance(about, str) else about.assignment
            change.essay = "" if isinstance(about, str) else about.id

    def add(self, record: Kept, *, undoable: bool = True) -> Kept:
        with self.database.changing():
            statement = f"INSERT INTO {record.table} (id, value) VALUES (?, ?)"
            self.database.rows(statement, record.id, json.dumps(_plain(record), ensure_ascii=False))
            if undoable and self._change:
                self._edits.append(FieldEdit(record.table, record.id, EXISTENCE, False, True))
        return record

    def unmake(self, record: Record) -> None:
        """As if its making had been undone."""
        self.database.rows(f"UPDATE {record.table} SET is_undone = 1 WHERE id = ?", record.id)
        if self._change:
            self._edits.append(FieldEdit(record.table, record.id, EXISTENCE, True, False))

    def change(self, record: Kept, **fields: Any) -> Kept:
        """Only these fields are written, however old `record` is."""
        with self.database.changing():
            stored = self.get(type(record), record.id)
            changed = replace(stored, **fields)
            self._write(record.table, _plain(stored), _plain(changed))
        return changed

    def revert(self, change: LoggedChange) -> list[FieldEdit]:
        """Do the opposite of a change, as the change under way. Returns the edits that this took."""
        if change.is_undone or self._change is None:
            raise UserError("page_errors.cannot_undo")
        for edit in reversed(self.history.edits(change.id)):
            statement = f"SELECT NOT is_undone, value FROM {KINDS[edit.kind].table} WHERE id = ?"
            ((exists, stored),) = self.database.rows(statement, edit.record)
            if edit.field == EXISTENCE:
                is_undone = not edit.reverted(bool(exists))
                self.database.rows(
                    f"UPDATE {edit.kind} SET is_undone = ? WHERE id = ?", is_undone, edit.record
                )
                self._edits.append(edit._replace(before=edit.after, after=edit.before))
            elif exists:
                value = _plain(self._parsed(KINDS[edit.kind], stored))
                self._write(edit.kind, value, value | {edit.field: edit.reverted(value[edit.field])})
            else:
                raise UserError("page_errors.cannot_undo")
        self.history.mark_undone(change.id)
        vars(self._change).update(vars(change), undos=change.undos + 1, id=0)
        return list(self._edits)

    def picture(self, draft_id: str, page: int) -> bytes:
        jpeg = self.database.value("SELECT jpeg FROM pictures WHERE draft = ? AND page = ?", draft_id, page)
        if jpeg is None:
            raise UserError("page_errors.gone")
        return jpeg

    def pictures(self, draft: DraftRecord) -> tuple[bytes, ...]:
        return tuple(self.picture(draft.id, page) for page in range(draft.picture_count))

    def add_pictures(self, draft_id: str, pictures: Sequence[bytes]) -> None:
        for page, jpeg in enumerate(pictures):
            self.database.rows("INSERT INTO pictures VALUES (?, ?, ?)", draft_id, page, jpeg)

    def analysis(self, draft_id: str, purpose: str, fingerprint: str) -> bytes | None:
        statement = "SELECT analysis FROM analyses WHERE draft = ? AND purpose = ? AND fingerprint = ?"
        with suppress(zlib.error, TypeError):  # One that is missing or damaged is made anew.
            return zlib.decompress(self.database.value(statement, draft_id, purpose, fingerprint))
        return None

    def put_analyses(self, by_draft: Mapping[str, bytes], purpose: str, fingerprint: str) -> None:
        """Nothing is stored of a draft that was erased while it was analysed."""
        statement = "REPLACE INTO analyses SELECT id, ?, ?, ? FROM drafts WHERE id = ?"
        with self.database.changing(is_news=False):
            for draft_id, analysis in by_draft.items():
                self.database.rows(statement, purpose, fingerprint, zlib.compress(analysis), draft_id)

    def grade_sheet(self, assignment_id: str) -> tuple[str, bytes] | None:
        """The name and bytes of the school platform's grade sheet, if she has given one."""
        statement = "SELECT file, data FROM grade_sheets WHERE assignment = ?"
        return next(((file, data) for file, data in self.database.rows(statement, assignment_id)), None)

    def put_grade_sheet(self, assignment_id: str, file: str, data: bytes) -> None:
        with self.database.changing():
            self.database.rows("REPLACE INTO grade_sheets VALUES (?, ?, ?)", assignment_id, file, data)

    def delete(self, record: Record) -> None:
        """Follow it with `erase`, which clears the history."""
        self.database.rows(f"DELETE FROM {record.table} WHERE id = ?", record.id)

    def erase(self, records: Sequence[Record], grade_sheets_of: Sequence[str] = ()) -> None:
        """For good, with what they own, with all that was undone, and with every change that touched them."""
        with self.database.changing():
            for record in records:
                self.delete(record)
            for assignment_id in grade_sheets_of:
                self.database.rows("DELETE FROM grade_sheets WHERE assignment = ?", assignment_id)
            for table in KINDS:
                self.database.rows(f"DELETE FROM {table} WHERE is_undone")
            left = " UNION ALL ".join(f"SELECT id FROM {table}" for table in KINDS)
            self.database.rows(
                f"DELETE FROM changes WHERE id IN (SELECT change FROM edits WHERE record NOT IN ({left}))"
            )

    def _write(self, table: str, before: dict[str, Any], after: dict[str, Any]) -> None:
        if edits := list(edits_between(table, before, after)):
            statement = f"UPDATE {table} SET value = ? WHERE id = ?"
            self.database.rows(statement, json.dumps(after, ensure_ascii=False), after["id"])
            if self._change:
                self._edits += edits

    def _where(self, kind: type[Kept], condition: str, *values: object) -> list[Kept]:
        statement = f"SELECT value FROM {kind.table} WHERE NOT is_undone AND {condition} ORDER BY rowid"
        return [self._parsed(kind, value) for (value,) in self.database.rows(statement, *values)]

    def _parsed(self, kind: type[Value], stored: str) -> Value:
        return self.database.parsed(_adapter(kind).validate_json, stored)  # type: ignore[arg-type]


@cache
def _adapter(kind: type) -> TypeAdapter:
    return TypeAdapter(kind)


def _plain(value: object) -> dict[str, Any]:
    kind: type = type(value)
    return _adapter(kind).dump_python(value, mode="json")
