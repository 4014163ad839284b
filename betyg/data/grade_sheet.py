"""A platform's table of grades, Moodle's worksheet or Canvas's gradebook, and which row is whose essay."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from betyg.data import headers, platforms
from betyg.data.table import Table
from betyg.wording.errors import UserError

NUMBERED_NAME = re.compile(r".* \((\d{2,})\)")
"""The id of an essay whose pupil has a namesake ends in the platform's number."""


@dataclass(frozen=True)
class GradeSheet:
    table: Table
    layout: platforms.SheetLayout
    numbers: dict[int, str]
    """Each pupil's number on the platform, by row."""
    grade_columns: list[str]

    @classmethod
    def of(cls, table: Table) -> Self | None:
        """None for any other table."""
        for layout in platforms.SHEETS:
            number = headers.named(table.columns, layout.number)
            grades = [name for name in table.columns if re.fullmatch(layout.grade, name)]
            if number and grades and (not layout.needs_name or _is_gradebook(table, layout)):
                cells = table.cells[number[0]]
                found = zip(
                    cells.index, (re.fullmatch(layout.number_cell, c.strip()) for c in cells), strict=True
                )
                if numbers := {row: match[1] for row, match in found if match}:
                    return cls(table, layout, numbers, grades)
        return None

    def cell(self, row: int, names: Sequence[str]) -> str:
        """From the column that goes by one of the names; empty if the sheet has none."""
        found = headers.named(self.table.columns, names)
        return str(self.table.cells.at[row, found[0]]).strip() if found else ""

    def pupil(self, row: int) -> str:
        return self.cell(row, self.layout.name) or self.cell(row, self.layout.number)

    def grade_column(self, wanted: str | None, option: str) -> str:
        if wanted:
            return self.table.column(wanted, option)
        if len(self.grade_columns) > 1:
            raise UserError(
                "reading.which_grade_column", option=option, name=self.table.name, columns=self.grade_columns
            )
        return self.grade_columns[0]

    def rows_of(self, ids: Sequence[str], platform_ids: Sequence[str]) -> dict[int, int]:
        """Each essay's row, by position: by the platform's number, or for an essay without one, by name."""
        by_number = {number: row for row, number in self.numbers.items()}
        by_name = defaultdict(set)
        for row in self.numbers:
            for name in name_keys(self.pupil(row)):
                by_name[name].add(row)
        rows = {}
        for position, (id, number) in enumerate(zip(ids, platform_ids or [""] * len(ids), strict=True)):
            if number := number or (match[1] if (match := NUMBERED_NAME.fullmatch(id)) else ""):
                found = {by_number[number]} if number in by_number else set()
            else:
                found = by_name.get(name_keys(id)[0], set())
            if len(found) == 1:
                rows[position] = min(found)
        claims = Counter(rows.values())
        if not (rows := {position: row for position, row in rows.items() if claims[row] == 1}):
            raise UserError("reading.other_assignment", name=self.table.name)
        return rows


def _is_gradebook(table: Table, layout: platforms.SheetLayout) -> bool:
    if not (names := headers.named(table.columns, layout.name)):
        return False
    points_row = headers.named(table.cells[names[0]][:3], platforms.POINTS_ROW)
    return bool(points_row or headers.named(table.columns, platforms.CANVAS_COLUMNS))


def name_keys(name: str) -> list[str]:
    """The name's bare letters, starting at each of its words. Canvas writes Alva Åkerlind `akerlindalva`."""
    words = unicodedata.normalize("NFKD", name[:200].casefold()).replace(",", " ").split()
    return ["".join(filter(str.isalnum, "".join(words[at:] + words[:at]))) for at in range(len(words))] or [
        ""
    ]
