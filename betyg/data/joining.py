"""A grade list joined to the essays by file name or id, with every mismatch reported."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import PurePosixPath

import pandas as pd

from betyg.data import headers
from betyg.data.grade_sheet import GradeSheet, name_keys
from betyg.data.table import Table
from betyg.options import ReadOptions
from betyg.wording.errors import UserError
from betyg.wording.messages import Message

DOCUMENT_ENDINGS = (
    ".txt", ".text", ".md", ".docx", ".odt", ".pdf", ".html", ".htm", ".docm", ".dotx",
    ".conllu", ".conll", ".doc", ".rtf", ".pages", ".gdoc", ".wps",
)  # fmt: skip
"""What a grade list may leave out of a file's name."""
FULL_NAME = re.compile(r"[^\d/ ]{2,} [^\d/]{2,}")


def _folded(name: str) -> str:
    return headers.fold(name).replace("\\", "/")


def _without_ending(name: str) -> str:
    stem, _, ending = _folded(name).rpartition(".")
    return stem if f".{ending}" in DOCUMENT_ENDINGS else _folded(name)


KEYS: tuple[Callable[[str], str], ...] = (
    str.strip,
    _folded,
    _without_ending,
    lambda name: PurePosixPath(_without_ending(name)).name,
)
"""From strict to lenient. A name is joined by the first that finds any essay, if it finds just one."""


class EssayFinder:
    """Finds essays by id, and those from a platform's download by their files' names as well."""

    def __init__(self, ids: Sequence[str], files: Sequence[str] = ()) -> None:
        self._indexes: list[dict[str, list[int]]] = [defaultdict(list) for _ in KEYS]
        for key, index in zip(KEYS, self._indexes, strict=True):
            for position, id in enumerate(ids):
                index[key(id)].append(position)
        self._in_folders = any("/" in id for id in ids)
        self._ids = ids
        self._by_file = EssayFinder(files) if files else None

    def __call__(self, name: str) -> list[int]:
        """The positions of the essays that the name may mean."""
        # 9B/anna must not find 9A/anna.
        keys = KEYS[:-1] if self._in_folders and "/" in _folded(name) else KEYS
        found = (index.get(key(name)) for key, index in zip(keys, self._indexes, strict=False))
        return (
            next(filter(None, found), [])
            or self._in_any_order(name)
            or (self._by_file(name) if self._by_file else [])
        )

    def _in_any_order(self, name: str) -> list[int]:
        """`Åkerlind, Alva` finds `Alva Åkerlind`."""
        if not FULL_NAME.fullmatch(name.strip()):
            return []
        return sorted({position for key in name_keys(name) for position in self._by_letters.get(key, ())})

    @cached_property
    def _by_letters(self) -> dict[str, list[int]]:
        index = defaultdict(list)
        for position, id in enumerate(self._ids):
            index[name_keys(id)[0]].append(position)
        return index


def join(
    ids: Sequence[str],
    own: Table,
    grades: Table,
    reading: ReadOptions,
    notes: list[str],
    files: Sequence[str] = (),
    platform_ids: Sequence[str] = (),
) -> Table:
    """The list's columns, a row an essay, and those of the essays' `own` that it doesn't replace."""
    notes.extend(grades.warnings)
    if reading.id_column and not files and not headers.named(grades.columns, [reading.id_column]):
        reading = replace(reading, id_column=None)  # It named the essays' own column.
    if not reading.id_column and (sheet := GradeSheet.of(grades)):
        rows, listed_cells = _sheet_rows(sheet, ids, platform_ids, reading, notes)
    else:
        rows, listed_cells = _list_rows(grades, ids, files, reading, notes)
    if unlisted := [id for position, id in enumerate(ids) if position not in rows]:
        notes.append(Message("reading.no_row_for", name=grades.name, essays=tuple(unlisted)))
    end = grades.cells.index[-1] + 1
    cells = listed_cells.reindex([rows.get(at, end + at) for at in range(len(ids))], fill_value="")
    taken = {headers.key(name) for name in cells.columns}
    if headers.named(cells.columns, headers.GRADE):
        taken |= set(map(headers.key, headers.GRADE))
    kept = own.cells[[name for name in own.columns if headers.key(name) not in taken]]
    return Table(grades.name, pd.concat([kept.set_axis(cells.index), cells], axis=1))


def _sheet_rows(
    sheet: GradeSheet, ids: Sequence[str], platform_ids: Sequence[str], reading: ReadOptions, notes: list[str]
) -> tuple[dict[int, int], pd.DataFrame]:
    """Each essay's row by position, and the cells, in which the assignment's column has a grade's name."""
    rows = sheet.rows_of(ids, platform_ids)
    if strays := [sheet.pupil(row) for row in sorted(sheet.numbers.keys() - rows.values())]:
        notes.append(Message("reading.no_essay_for", name=sheet.table.name, rows=tuple(strays)))
    cells = sheet.table.cells.mask(sheet.table.cells.isin(sheet.layout.no_grade), "")
    if not reading.targets:
        column = sheet.grade_column(None, "--target")
        cells = cells if headers.named([column], headers.GRADE) else cells.rename(columns={column: "grade"})
    return rows, cells


def _list_rows(
    grades: Table, ids: Sequence[str], files: Sequence[str], reading: ReadOptions, notes: list[str]
) -> tuple[dict[int, int], pd.DataFrame]:
    find = EssayFinder(ids, files)
    column = _name_column(grades, find, reading)
    rows, strays = _rows_by_essay(grades, column, find)
    if not rows:
        some = {"rows": list(grades.cells[column][:3]), "essays": list(ids[:3])}
        raise UserError("reading.no_row_matches", name=grades.name, column=column, **some)
    if strays:
        places = [
            Message("reading.name_in_row" if name else "reading.no_name_in_row", pupil=name, row=row)
            for row, name in strays.items()
        ]
        notes.append(Message("reading.no_essay_for", name=grades.name, rows=tuple(places)))
    return rows, grades.cells if headers.named([column], headers.PUPIL) else grades.cells.drop(columns=column)


def _name_column(grades: Table, find: EssayFinder, reading: ReadOptions) -> str:
    """Of the columns with an id's name, the one that finds the most essays; failing those, of any others."""
    if reading.id_column:
        return grades.column(reading.id_column, "--id-column")

    def matches(column: str) -> int:
        return len({found[0] for name in grades.cells[column] if name.strip() and (found := find(name))})

    likely = headers.named(grades.columns, headers.ID + headers.TEXT)
    marks = headers.named(grades.columns, headers.GRADE + reading.targets)
    others = [name for name in grades.columns if name not in likely + marks and not headers.is_unnamed(name)]
    for columns in (likely, others):
        if columns and matches(best := max(columns, key=matches)):
            return best
    return (likely or list(grades.columns))[0]


def _rows_by_essay(grades: Table, column: str, find: EssayFinder) -> tuple[dict[int, int], dict[int, str]]:
    rows: dict[int, int] = {}
    strays = {}
    for row, name in zip(grades.cells.index, grades.cells[column], strict=True):
        found = find(name) if name.strip() else []
        if len(found) > 1:
            raise UserError("reading.ambiguous_name", name=grades.name, row=row, pupil=name, count=len(found))
        if not found:
            strays[row] = name.strip()
        elif (earlier := rows.setdefault(found[0], row)) != row:
            raise UserError("reading.repeated_name", name=grades.name, pupil=name, first=earlier, row=row)
    return rows, strays
