"""The teacher's grades, written into the sheet that Moodle or Canvas takes them back in."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike
from typing import Any

import pandas as pd

from betyg import limits, notices
from betyg.api.inputs import TableLike, as_class_list, as_grade_list, as_scale
from betyg.data import headers
from betyg.data.essay_finder import without_ending
from betyg.data.grades import parse_scale
from betyg.data.table import Table
from betyg.data.teachers_grades import teachers_column, typed_grades
from betyg.files.class_lists import pupils_in, read_class_list, read_grade_list
from betyg.files.platforms.filling import FilledSheet, fill_grade_sheet
from betyg.files.platforms.grade_sheet import GradeSheet
from betyg.files.pupil_lists import name_column
from betyg.files.source import Source
from betyg.school.draft import Draft
from betyg.school.matching import labelled
from betyg.wording.errors import UserError


def fill_sheet(
    sheet: str | PathLike[str],
    grades: TableLike | pd.Series | Mapping[Any, Any],
    *,
    target: str | None = None,
    id_column: str | None = None,
    assignment: str | None = None,
    class_list: TableLike | Sequence[str] | None = None,
    scale: str | Sequence[object] | None = None,
) -> FilledSheet:
    r"""Fill in Moodle's grading worksheet or Canvas's gradebook with what it will store as you mean it.

    Parameters
    ----------
    sheet
        The CSV file, as the platform gave it out.
    grades
        The teacher's grades by pupil: a table or its path, a Series or a dict. Of a table from `suggest`,
        the column `given` is used. A suggestion is never written.
    target, id_column
        The table's columns of grades and of pupils, if they aren't found by their names.
    assignment
        The gradebook's column to fill in, if it has several assignments.
    class_list
        The class's pupils, with a column of groups if the grades are the groups'; or the essays' download.
    scale
        Your grades, lowest first, if they are words of your own and the sheet doesn't show its scale.

    Returns
    -------
    FilledSheet
        `data` is the new file's content, `filled` the pupils whose grades it has, and `refused` those whose
        grades it lacks. A warning says why. Nothing is written.

    Raises
    ------
    UserError
        If the sheet is from neither platform, lists none of the pupils, or takes none of the grades.

    Examples
    --------
    >>> import betyg, pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     sheet = pathlib.Path(folder, "worksheet.csv")
    ...     _ = sheet.write_bytes(b"Identifier,Full name,Grade\nParticipant 71,Bo Ek,")
    ...     print(betyg.fill_sheet(sheet, {"Bo Ek": "C"}).data.decode())
    Identifier,Full name,Grade
    Participant 71,Bo Ek,C
    """
    table = read_grade_list(as_grade_list(grades))
    if (column := teachers_column(table, [target] if target else [])) is None:
        raise UserError("grades.no_column_in_list", name=table.name, columns=table.columns)
    levels = parse_scale(labels) if (labels := as_scale(scale)) else None
    typed = dict(zip(table.cells.index, typed_grades(table, column, levels), strict=True))
    if not set(typed.values()) - {"", "-"}:
        raise UserError("grades.none_of_hers", name=table.name, column=column)
    graded = [(draft, typed[row]) for row, draft in _pupils(table, column, id_column, typed).items()]
    listed = as_class_list(class_list)
    roster = None if listed is None else read_class_list(listed)
    source = Source.of_path(str(sheet)).unpacked(limits.DOCUMENT_BYTES)
    filled = fill_grade_sheet(
        source.name,
        source.head(limits.DOCUMENT_BYTES),
        graded,
        column=assignment,
        roster=roster,
        scale=levels,
    )
    notices.warn(*table.warnings, *filled.notes)
    return filled


def _pupils(
    table: Table, grade_column: str, id_column: str | None, typed: dict[int, str]
) -> dict[int, Draft]:
    """By row, a draft without a text that stands for the row's pupil or group."""
    rest = table.without(grade_column)
    column = table.column(id_column, "id_column") if id_column else name_column(rest)
    column = column or rest.first_filled(headers.ID + headers.GROUP) or next(iter(rest.columns), grade_column)
    pupils = pupils_in(table, column).pupils
    if not GradeSheet.of(table):
        for position, row in enumerate(table.cells.index):
            if typed[row] and row not in pupils:
                raise UserError("tables.empty_id", place=table.place(position, column))
    return {
        row: Draft(pupil.name, "", (labelled(replace(pupil, name=without_ending(pupil.name))),))
        for row, pupil in pupils.items()
    }
