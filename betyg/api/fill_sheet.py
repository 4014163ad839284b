"""The teacher's grades, written into the sheet that Moodle or Canvas takes them back in."""

from collections.abc import Mapping
from os import PathLike
from typing import Any

import pandas as pd

from betyg import limits, notices
from betyg.api.inputs import TableLike, as_table
from betyg.data import headers
from betyg.data.essays import take_ids
from betyg.data.grades import grade_columns
from betyg.data.table import Table
from betyg.files.platforms.grade_sheets import FilledSheet, fill_grade_sheet
from betyg.files.source import Source
from betyg.files.tables.reading import read_table
from betyg.options import ReadOptions
from betyg.wording.errors import UserError

SUGGESTION_COLUMNS = ("grade", "value", "confidence")
"""A table with all of these is from `score` or `suggest`, and they hold no grade that a person has set."""


def fill_sheet(
    sheet: str | PathLike[str],
    grades: TableLike | pd.Series | Mapping[Any, Any],
    *,
    target: str | None = None,
    id_column: str | None = None,
    assignment: str | None = None,
) -> FilledSheet:
    r"""Fill in Moodle's grading worksheet or Canvas's gradebook, and leave the rest of it as it is.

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

    Returns
    -------
    FilledSheet
        `data` is the new file's content, and `filled` the pupils whose grades it has. Nothing is written.

    Raises
    ------
    UserError
        If the sheet is from neither platform, lists none of the pupils, or doesn't take one of the grades.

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
    if isinstance(grades, pd.Series | Mapping):
        grades = pd.Series(grades).rename_axis("id").reset_index(name="grade")
    table = read_table(as_table(grades, "The grades"))
    notes = list(table.warnings)
    column = _teachers_column(table, target)
    pupils = headers.named(table.columns, ("elevnamn", "namn", "name", "full name"))
    ids, table = take_ids(table, ReadOptions(id_column=id_column or next(iter(pupils), None)), notes)
    given = {
        id: "" if cell.strip() == "-" else cell for id, cell in zip(ids, table.cells[column], strict=True)
    }
    if not any(map(str.strip, given.values())):
        raise UserError(f"{table.name} has no grades in its column {column}. Type your own grades there.")
    source = Source.of_path(str(sheet)).unpacked(limits.DOCUMENT_BYTES)
    filled = fill_grade_sheet(source.name, source.head(limits.DOCUMENT_BYTES), given, column=assignment)
    notices.warn(*notes, *filled.notes)
    return filled


def _teachers_column(table: Table, target: str | None) -> str:
    is_ours = set(SUGGESTION_COLUMNS) <= set(table.columns)
    own = table.without("grade") if is_ours else table
    if target:
        found = [table.column(target, "--target")]
    else:
        found = ["given"] if "given" in own.columns else grade_columns(own, ReadOptions())
    if is_ours and (
        not found or found[0] in (*SUGGESTION_COLUMNS, "low", "high") or found[0].endswith("_grade")
    ):
        raise UserError(
            f"The grades in {table.name} are betyg's suggestions, and only your own go to a platform. "
            "Type them in a column named given."
        )
    if not found:
        raise UserError(
            f"{table.name} has no column of grades. Give --target one of: {table.listed_columns}."
        )
    return found[0]
