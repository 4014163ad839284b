"""From schema 1, where an essay was a name with one grade, to schema 2."""

import hashlib
import json
import re
import sqlite3
from collections import defaultdict
from dataclasses import replace
from typing import Any

from betyg.files.platforms.downloads import pupil_of_file
from betyg.school.ids import new_id
from betyg.school.pupil import Pupil
from betyg.school.roster import ONE_ASSIGNMENT, Roster, merged, pupil_named
from betyg.school.rubric_table import kind_of

Row = dict[str, Any]

TABLES = ("grade_sheets", "colleague_grades", "analyses", "versions", "essays", "assignments", "workspace")
"""Each before the one that it refers to."""
JSON_COLUMNS = {
    "preferences",
    "scale",
    "aspects",
    "accepted_words",
    "files",
    "notes",
    "dismissed",
    "own_marks",
}
DEFAULT_ASPECTS = {
    "innehåll": "content", "struktur": "structure", "språk": "language", "skrivregler": "conventions",
    "content": "content", "structure": "structure", "language": "language", "conventions": "conventions",
}  # fmt: skip
UNREAD = ("unreadable", "over_limit", "garbled", "no_words")
NO_NAME = re.compile(r"(?:Uppsats |Essay |#)?\d+(?: \(\d+\))?")


def take_out(connection: sqlite3.Connection) -> dict[str, list[Row]]:
    """The rows by table. The tables are dropped."""
    tables = {}
    for table in TABLES:
        cursor = connection.execute(f"SELECT * FROM {table} ORDER BY rowid")
        names = [column[0] for column in cursor.description]
        tables[table] = [
            {
                name: json.loads(cell) if name in JSON_COLUMNS else cell
                for name, cell in zip(names, row, strict=True)
            }
            for row in cursor
        ]
        connection.execute(f"DROP TABLE {table}")
    return tables


def put_back(connection: sqlite3.Connection, old: dict[str, list[Row]]) -> None:
    (workspace,) = old["workspace"]
    preferences = workspace["preferences"]
    preferences["show_criteria"] = preferences.pop("show_aspects", False)
    connection.execute(
        "UPDATE workspace SET browser_key = ?, revision = ?, preferences = ?",
        (workspace["browser_key"], workspace["revision"] + 1, json.dumps(preferences)),
    )
    for table, records in _Conversion(old).records.items():
        rows = [(record["id"], json.dumps(record, ensure_ascii=False)) for record in records]
        connection.executemany(f"INSERT INTO {table} (id, value) VALUES (?, ?)", rows)
    keys = {assignment["id"]: assignment["key"] for assignment in old["assignments"]}
    sheets = [(keys[sheet["assignment_id"]], sheet["file"], sheet["data"]) for sheet in old["grade_sheets"]]
    connection.executemany("INSERT INTO grade_sheets VALUES (?, ?, ?)", sheets)


class _Conversion:
    """Writes schema 2's JSON itself, so that it stays right when the records' classes change."""

    def __init__(self, old: dict[str, list[Row]]) -> None:
        tables = ("classes", "pupils", "assignments", "essays", "drafts", "assessments")
        self.records: dict[str, list[Row]] = {table: [] for table in tables}
        self._classes: dict[str, Row] = {}
        self._pupils: dict[str, dict[str, Pupil]] = defaultdict(dict)
        """By class and id."""
        self._versions = _grouped(old["versions"], "essay_id")
        self._colleagues = _grouped(old["colleague_grades"], "essay_id")
        essays = _grouped(old["essays"], "assignment_id")
        for assignment in old["assignments"]:
            self._add_assignment(assignment, essays[assignment["id"]])
        for class_id, pupils in self._pupils.items():
            for pupil in pupils.values():
                names = {"name": pupil.name, "other_names": pupil.other_names}
                self._add("pupils", id=pupil.id, class_id=class_id, numbers=pupil.numbers, **names)

    def _add(self, table: str, **fields: object) -> Row:
        self.records[table].append({"id": new_id(), **fields})
        return self.records[table][-1]

    def _add_assignment(self, old: Row, essays: list[Row]) -> None:
        class_name = "" if old["origin"] else old["class_name"]
        if (key := class_name.casefold() or old["key"]) not in self._classes:
            self._classes[key] = self._add("classes", name=class_name)
        # Schema 1 kept the grades of an aspect that was taken off the list, and hid them.
        aspects = dict.fromkeys([*old["aspects"], *(name for essay in essays for name in essay["aspects"])])
        ids: dict[str, str] = {}
        for name in aspects:
            default = DEFAULT_ASPECTS.get(name)
            ids[name] = default if default and default not in ids.values() else _digest(name)
        criteria = [
            {"id": id, "name": name, "kind": "grammar" if id == "language" else kind_of(name)}
            for name, id in ids.items()
        ]
        kept = {name: old[name] for name in ("name", "task", "language", "prompt", "scale", "accepted_words")}
        assignment = self._add(
            "assignments", id=old["key"], class_id=self._classes[key]["id"], created=old["created"], **kept,
            rubrics=[{"id": _digest(*ids), "name": "", "criteria": criteria}] if criteria else [],
            origin=old["origin"], origin_format=int(bool(old["origin"])), removed=bool(old["removed"]),
        )  # fmt: skip
        writers = {} if old["origin"] else self._writers(essays, assignment["class_id"])
        for essay in essays:
            self._add_essay(essay, assignment, ids, writers.get(essay["id"]))

    def _add_essay(self, old: Row, assignment: Row, criteria: dict[str, str], writers: Row | None) -> None:
        versions = self._versions[old["id"]]
        essay = self._add(
            "essays", assignment=assignment["id"], number=old["number"], removed=bool(old["removed"]),
            is_example=False,
        )  # fmt: skip
        essay |= writers or {"title": old["name"]}
        is_graded = old["grade"] and old["graded_version"] in (version["version"] for version in versions)
        graded = old["graded_version"] if is_graded else old["version"]
        for version in versions:
            draft, number = self._add_draft(version, essay), version["version"]
            own = self._add(
                "assessments", draft=draft["id"], role="teacher", grade="", dismissed=version["dismissed"],
                marks=list(map(_mark, version["own_marks"])),
            )  # fmt: skip
            if number in (graded, old["version"]):
                levels = {criteria[name]: grade for name, grade in old["aspects"].items()}
                own |= {"grade": old["grade"], "levels": levels, "comment": old["comment"]}
                own["is_inherited"] = number != graded
            if number == old["version"]:
                essay["draft"] = draft["id"]
            for theirs in self._colleagues[old["id"]]:
                if theirs["version"] == number:
                    self._add(
                        "assessments", draft=draft["id"], role="colleague", assessor=theirs["colleague"],
                        grade=theirs["grade"], comment=theirs["comment"],
                        first_grade=own["grade"] * (number == graded),
                    )  # fmt: skip

    def _add_draft(self, version: Row, essay: Row) -> Row:
        problem = next((note for note in version["notes"] if note["flag"] in UNREAD), None)
        return self._add(
            "drafts", essay=essay["id"], number=version["version"], text=version["text"],
            files=version["files"], problem=problem, added=version["added"],
            doubts=[note for note in version["notes"] if note is not problem],
            shared_as=[essay["number"], version["version"]],
        )  # fmt: skip

    def _writers(self, essays: list[Row], class_id: str) -> dict[int, Row]:
        """By essay, its `pupils` and `numbers`. One whom the class surely has already is not added again."""
        known, found = self._pupils[class_id], {}
        named = [essay for essay in essays if not NO_NAME.fullmatch(essay["name"])]
        writers = [self._writer(essay) for essay in named]
        matches = Roster(known.values(), is_complete=True).pair(writers)
        for essay, seen, match in zip(named, writers, matches, strict=True):
            own = [number for number in seen.numbers if number.startswith(ONE_ASSIGNMENT)]
            pupil = replace(seen, numbers=tuple(number for number in seen.numbers if number not in own))
            if match.pupil:
                pupil = merged(match.pupil, pupil)
                if seen.name != match.pupil.name:  # `Bo Ek - Novell` was her name in one assignment only.
                    plain = pupil_named(pupil.name).name
                    forms = dict.fromkeys((pupil.name, *pupil.other_names))
                    pupil = replace(
                        pupil, name=plain, other_names=tuple(name for name in forms if name != plain)
                    )
            known[pupil.id] = pupil
            found[essay["id"]] = {"pupils": [pupil.id], "numbers": {pupil.id: own}}
        return found

    def _writer(self, essay: Row) -> Pupil:
        """Schema 1 didn't keep which platform a number came from, but its files' paths tell."""
        files = (file for version in self._versions[essay["id"]] for file in version["files"])
        numbers = (f"{ONE_ASSIGNMENT}:{essay['platform_id']}",) if essay["platform_id"] else ()
        seen = next(filter(None, map(pupil_of_file, files)), None) or Pupil(essay["name"], (), numbers)
        forms = dict.fromkeys((seen.name, *seen.other_names, pupil_named(essay["name"]).name))
        return Pupil(essay["name"], tuple(name for name in forms if name != essay["name"]), seen.numbers)


def _mark(old: Row) -> Row:
    kept: Row = {name: old[name] for name in ("start", "end", "correction", "topic") if name in old}
    # A mark with no topic and no correction was a plain note, such as praise, and no error.
    kind = "language" if old.get("topic") or old.get("correction") is not None else "comment"
    return {"id": new_id(), "kind": kind, "comment": old.get("message", ""), **kept}


def _grouped(rows: list[Row], column: str) -> dict[int, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row[column]].append(row)
    return groups


def _digest(*names: str) -> str:
    """An id that is the same in every assignment, so that a criterion can be followed over the term."""
    return hashlib.sha256(json.dumps(names).encode()).hexdigest()[:16]
