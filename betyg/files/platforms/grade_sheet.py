"""A platform's table of grades, Moodle's worksheet or Canvas's gradebook, and which rows are whose drafts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from betyg.data import headers
from betyg.data.grades import PASSES, is_ungraded, parse_scale, possible_scales
from betyg.data.table import Table
from betyg.files.joining import Joined, join_matches
from betyg.files.platforms import conventions
from betyg.files.platforms.downloads import pupil_of_file
from betyg.files.pupil_lists import PupilList, names_in
from betyg.options import ReadOptions
from betyg.school.draft import Draft
from betyg.school.matching import match_drafts
from betyg.school.pupil import Pupil
from betyg.school.roster import ONE_ASSIGNMENT, PupilMatch, Roster
from betyg.wording.errors import UserError
from classifiers.scale import MAX_LEVELS, STEPS, as_number, on_steps

LEVELS = r"[^\n]{1,40}(\n[^\n]{1,40})+"
COMMENTS = r"(?i)comment|kommentar|text"


@dataclass(frozen=True)
class GradeSheet:
    table: Table
    layout: conventions.SheetLayout
    numbers: dict[int, str]
    """Each pupil's number on the platform, by row."""
    grade_columns: list[str]

    @classmethod
    def of(cls, table: Table) -> Self | None:
        """None for any other table."""
        for layout in conventions.SHEETS:
            number = headers.named(table.columns, layout.number)
            grades = [name for name in table.columns if re.fullmatch(layout.grade, name)]
            if number and grades and (not layout.needs_name or _is_gradebook(table, layout)):
                cells = table.cells[number[0]].items()
                found = ((row, re.fullmatch(layout.number_cell, cell.strip())) for row, cell in cells)
                if numbers := {row: match[1] for row, match in found if match}:
                    return cls(table, layout, numbers, grades)
        return None

    @cached_property
    def listed(self) -> PupilList:
        name_column = self.table.first_filled(self.layout.name) or self.table.first_filled(self.layout.number)
        named = dict(zip(self.table.cells.index, names_in(self.table, name_column), strict=True))
        pupils = {
            row: Pupil(
                named[row] or number,
                tuple(filter(None, [self.cell(row, headers.EMAIL)])),
                (f"{self.layout.platform}:{number}",),
            )
            for row, number in self.numbers.items()
        }
        groups = {row: group for row in self.numbers if (group := self.cell(row, self.layout.group))}
        return PupilList(self.table, pupils, groups)

    @property
    def roster(self) -> Roster:
        return self.listed.roster

    @property
    def is_english_moodle(self) -> bool:
        return bool(headers.named(self.table.columns, [conventions.MOODLE_ENGLISH]))

    def cell(self, row: int, names: Sequence[str]) -> str:
        """From the column that goes by one of the names; empty if the sheet has none."""
        found = headers.named(self.table.columns, names)
        return str(self.table.cells.at[row, found[0]]).strip() if found else ""

    def most_points(self, row: int, column: str) -> str:
        """As the sheet writes it, with its decimal mark. Empty if it doesn't say."""
        if self.layout.most_points:
            after = self._after(row, column)
            return self.cell(row, self.layout.most_points) or (after if as_number(after) else "")
        cells = self.table.cells
        return next((str(cells.at[top, column]).strip() for top in _points_rows(self.table, self.layout)), "")

    def levels(self, row: int, column: str) -> list[str]:
        """The grades that Moodle takes, if the assignment has a scale."""
        after = self._after(row, column) if self.layout.scale else ""
        listed = self.cell(row, self.layout.scale) or (after if re.fullmatch(LEVELS, after) else "")
        return [level.strip() for level in listed.splitlines() if level.strip()]

    def _after(self, row: int, column: str) -> str:
        """Moodle puts the maximum or the scale after the grade, whatever the site calls them."""
        following = self.table.columns[self.table.columns.index(column) + 1 :][:1]
        return "" if not following or re.search(COMMENTS, following[0]) else self.cell(row, following)

    def scale(self, column: str) -> str:
        """The assignment's scale as a user would give it. Empty if the sheet doesn't tell it."""
        first, cells = next(iter(self.numbers)), self.table.cells.loc[list(self.numbers), column]
        if levels := self.levels(first, column):
            known = (scale for scale in possible_scales(levels) + PASSES if len(scale.labels) == len(levels))
            return next((";".join(scale.labels) for scale in known if scale.holds(levels)), "")
        points = [
            as_number(cell) for cell in cells if not is_ungraded(cell) and cell not in self.layout.no_grade
        ]
        if not (most := as_number(self.most_points(first, column))) or not points or None in points:
            return ""
        given = np.array([*points, most], float)
        steps = (step for step in STEPS if on_steps(given, step).all() and given.max() / step < MAX_LEVELS)
        return next((f"0-{given.max():g}:{step:g}" for step in steps), "")

    def grade_column(self, wanted: str | None, option: str) -> str:
        """The assignment that the user has given to the parameter `option`, or the sheet's only one."""
        found = self.grade_columns
        if wanted:
            forms = {name: re.fullmatch(r"(.*?)(?: \((\d+)\))?", headers.fold(name)) for name in found}
            found = [
                name for name, own in forms.items() if own and headers.fold(wanted) in own.group(0, 1, 2)
            ]
        if len(found) != 1:
            code = "reading.which_grade_column" if found else "platforms.no_assignment"
            columns = found or self.grade_columns
            raise UserError(code, option=option, name=self.table.name, columns=columns, column=wanted or "")
        return found[0]

    def match(self, drafts: Sequence[Draft]) -> list[PupilMatch]:
        """Each draft's pupil or group in the sheet. At least one is there."""
        matches = match_drafts(
            self.roster, [self._in_this_assignment(d) for d in drafts], same_assignment=True
        )
        if not any(match.pupils for match in matches):
            raise UserError("reading.other_assignment", name=self.table.name)
        return matches

    def _in_this_assignment(self, draft: Draft) -> Draft:
        """A pupil may have Moodle's numbers from other assignments. That of her file counts."""
        if draft.group or not (draft.pupils and draft.files):
            return draft
        in_file = pupil_of_file(draft.files[0])
        own = {f"{ONE_ASSIGNMENT}:{number}" for number in self.numbers.values()}
        kept = [n for n in draft.pupils[0].numbers if not n.startswith(ONE_ASSIGNMENT) or n in own]
        numbers = (*kept, *(in_file.numbers if in_file else ()))
        return replace(draft, pupils=(replace(draft.pupils[0], numbers=numbers),))

    def join(self, drafts: list[Draft], own: Table, reading: ReadOptions, notes: list[str]) -> Joined:
        """As a grade list, in which the assignment's column has a grade's name."""
        matches = self.match(drafts)
        cells = self.table.cells.mask(self.table.cells.isin(self.layout.no_grade), "")
        column = (
            self.table.column(reading.targets[0], "target")
            if reading.targets
            else self.grade_column(None, "target")
        )
        self._refuse_points_for_letters(column, reading.scale)
        cells[column] = cells[column].str.replace(r"^(\d+)[.,]0+$|^(\d+[.,]\d*[1-9])0+$", r"\1\2", regex=True)
        scale = self.scale(column) if column in self.grade_columns else ""
        if not (reading.targets or headers.named([column], headers.GRADE)):
            cells = cells.rename(columns={column: "grade"})
        listed = replace(self.listed, table=replace(self.table, cells=cells, scale=scale))
        return join_matches(drafts, own, listed, matches, reading, notes)

    def _refuse_points_for_letters(self, column: str, scale: str | None) -> None:
        """Canvas exports a letter as points, and the gradebook doesn't say which letter they stand for."""
        wants_letters = scale and as_number(parse_scale(scale).labels[0]) is None
        has_points = any(as_number(self.table.cells.at[row, column]) is not None for row in self.numbers)
        if self.layout.platform == "canvas" and wants_letters and has_points:
            raise UserError("platforms.letters_as_points", name=self.table.name, column=column)


def _points_rows(table: Table, layout: conventions.SheetLayout) -> list[int]:
    top = table.cells[headers.named(table.columns, layout.name)[0]][:3]
    return [row for row, cell in top.items() if headers.named([cell], conventions.POINTS_ROW)]


def _is_gradebook(table: Table, layout: conventions.SheetLayout) -> bool:
    return bool(headers.named(table.columns, layout.name)) and bool(
        _points_rows(table, layout) or headers.named(table.columns, conventions.CANVAS_COLUMNS)
    )
