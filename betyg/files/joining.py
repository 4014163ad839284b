"""A grade list joined to the essays by id, file name or pupil, with every mismatch reported."""

from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from betyg.data import headers
from betyg.data.essay_finder import EssayFinder, without_ending
from betyg.data.suggestion_columns import given_column
from betyg.data.table import Table
from betyg.files.pupil_lists import PupilList, classes_of_namesakes, name_column, split_columns
from betyg.options import ReadOptions
from betyg.school.draft import Draft
from betyg.school.matching import doubts_about, identified, labelled, match_drafts
from betyg.school.roster import PupilMatch
from betyg.wording.errors import UserError
from betyg.wording.messages import Message


class Joined(NamedTuple):
    drafts: list[Draft]
    """With what the list tells of their pupils."""
    table: Table
    """The list's columns, a row a draft, and those of the drafts' own that it doesn't replace."""


def join_list(
    drafts: list[Draft], own: Table, grades: Table, reading: ReadOptions, notes: list[str]
) -> Joined:
    """Join a list of the user's own: by id or file name, and the rows that are left by their pupils."""
    find = EssayFinder([draft.id for draft in drafts], [next(iter(draft.files), "") for draft in drafts])
    column = _id_column(grades, find, reading)
    rows = _rows_by_id(grades, column, find)
    listed = _listed_pupils(grades, column, find, {row for (row,) in rows.values()}, reading)
    left = [position for position in range(len(drafts)) if position not in rows]
    unjoined = [drafts[at] for at in left]
    matches = match_drafts(listed.roster, unjoined) if listed.pupils else [PupilMatch()] * len(left)
    drafts = _with_names(drafts, grades, rows) if name_column(grades) not in ("", column) else list(drafts)
    for position, match in zip(left, matches, strict=True):
        if match.is_sure:
            rows[position] = listed.rows_of(match)
            drafts[position] = identified(drafts[position], match, keep_ids=True)
    if not rows:
        some = {"rows": list(grades.cells[column][:3]), "essays": [draft.id for draft in drafts[:3]]}
        raise UserError("reading.no_row_matches", name=grades.name, column=column, **some)
    taken = {row for own_rows in rows.values() for row in own_rows}
    if strays := {row: name.strip() for row, name in grades.cells[column].items() if row not in taken}:
        places = tuple(
            Message(
                "reading.name_in_row" if name else "reading.no_name_in_row",
                pupil=listed.pupils[row].name if row in listed.pupils else name,
                row=row,
            )
            for row, name in strays.items()
        )
        notes.append(Message("reading.no_essay_for", name=grades.name, rows=places))
    notes += doubts_about(grades.name, unjoined, matches)
    is_kept = headers.named([column], headers.PUPIL + headers.FIRST_NAME)
    return Joined(
        drafts, _beside(drafts, own, grades if is_kept else grades.without(column), rows, reading, notes)
    )


def join_matches(
    drafts: list[Draft],
    own: Table,
    listed: PupilList,
    matches: list[PupilMatch],
    reading: ReadOptions,
    notes: list[str],
) -> Joined:
    """Join a platform's list, whose pupils are matched with the drafts already."""
    rows = {position: listed.rows_of(match) for position, match in enumerate(matches) if match.is_sure}
    notes += doubts_about(listed.table.name, drafts, matches)
    taken = {row for own_rows in rows.values() for row in own_rows}
    if strays := tuple(pupil.name for row, pupil in listed.pupils.items() if row not in taken):
        notes.append(Message("reading.no_essay_for", name=listed.table.name, rows=strays))
    drafts = [identified(draft, match, keep_ids=True) for draft, match in zip(drafts, matches, strict=True)]
    return Joined(drafts, _beside(drafts, own, listed.table, rows, reading, notes))


def _with_names(drafts: list[Draft], grades: Table, rows: dict[int, list[int]]) -> list[Draft]:
    """A list of files or ids may also say whose they are."""
    pupils, named = PupilList.of(grades).pupils, list(drafts)
    for position, (row,) in rows.items():
        if row in pupils:
            named[position] = identified(drafts[position], PupilMatch((pupils[row],), True), keep_ids=True)
    return named


def _beside(
    drafts: list[Draft],
    own: Table,
    grades: Table,
    rows: dict[int, list[int]],
    reading: ReadOptions,
    notes: list[str],
) -> Table:
    marks = headers.named(grades.columns, reading.targets or headers.GRADE)
    chosen = {
        at: own_rows[0] if len(own_rows) == 1 else _groups_row(grades, own_rows, marks)
        for at, own_rows in rows.items()
    }
    if divided := tuple(drafts[at].name for at, row in chosen.items() if row is None):
        notes.append(Message("pupils.divided_groups", name=grades.name, groups=divided))
    end = grades.cells.index[-1] + 1
    order = [end + at if (row := chosen.get(at)) is None else row for at in range(len(drafts))]
    cells = grades.cells.reindex(order, fill_value="")
    taken = {headers.key(name) for name in cells.columns}
    if headers.named(cells.columns, headers.GRADE) or given_column(grades):
        taken |= set(map(headers.key, headers.GRADE))
    kept = own.cells[[name for name in own.columns if headers.key(name) not in taken]]
    joined = pd.concat([kept.set_axis(cells.index), cells], axis=1)
    return replace(grades, cells=joined, warnings=[])


def _groups_row(grades: Table, rows: list[int], marks: list[str]) -> int | None:
    """The row with the group's grade. None if its members have different grades."""
    by_grade = {tuple(headers.fold(grades.cells.at[row, name]) for name in marks): row for row in rows}
    graded = [row for cells, row in by_grade.items() if any(cells)]
    return None if len(graded) > 1 else next(iter(graded), rows[0])


def _id_column(grades: Table, find: EssayFinder, reading: ReadOptions) -> str:
    """Of the columns with an id's name, the one that finds the most essays; failing those, of any others."""
    if reading.id_column:
        return grades.column(reading.id_column, "id_column")

    def matches(column: str) -> int:
        return len({found[0] for name in grades.cells[column] if (found := find.by_id(name))})

    likely = headers.named(grades.columns, headers.ID + headers.TEXT)
    marks = headers.named(grades.columns, headers.GRADE + reading.targets)
    if name_column(grades):
        marks += headers.named(grades.columns, headers.GROUP + headers.FIRST_NAME + headers.LAST_NAME)
    others = [name for name in grades.columns if name not in likely + marks and not headers.is_unnamed(name)]
    for columns in (likely, others):
        if columns and matches(best := max(columns, key=matches)):
            return best
    return name_column(grades) or (likely or others or list(grades.columns))[0]


def _rows_by_id(grades: Table, column: str, find: EssayFinder) -> dict[int, list[int]]:
    rows: dict[int, list[int]] = {}
    is_first_name = column == split_columns(grades)[0]
    by_class = classes_of_namesakes(grades) if column == name_column(grades) else {}
    for row, name in zip(grades.cells.index, grades.cells[column], strict=True):
        found = [] if row in by_class else find.by_id(name)
        if len(found) > 1:
            raise UserError("reading.ambiguous_name", name=grades.name, row=row, pupil=name, count=len(found))
        if found and (earlier := rows.setdefault(found[0], [row])[0]) != row:
            code = "pupils.same_first_name" if is_first_name else "reading.repeated_name"
            raise UserError(code, name=grades.name, pupil=name, first=earlier, row=row)
    return rows


def _listed_pupils(
    grades: Table, column: str, find: EssayFinder, taken: set[int], reading: ReadOptions
) -> PupilList:
    """The pupils of the rows that no id has found."""
    is_left = [row not in taken and not find.names_folder(id) for row, id in grades.cells[column].items()]
    left = replace(grades, cells=grades.cells[is_left])
    listed = PupilList.of(left, column if reading.id_column else name_column(left) or column)
    pupils = {row: labelled(replace(p, name=without_ending(p.name))) for row, p in listed.pupils.items()}
    return replace(listed, pupils=pupils)
