"""Essays in a table: which columns hold the texts, the ids and the pupils."""

from dataclasses import replace

import pandas as pd

from betyg.data import headers
from betyg.data.essay_finder import without_ending
from betyg.data.essays import Essays, pupils_in_id, refuse_duplicates
from betyg.data.feature_table import is_numeric
from betyg.data.suggestion_columns import is_suggestions_table
from betyg.data.table import LONG_CELL, Table
from betyg.files.platforms import downloads, forms
from betyg.files.pupil_lists import PupilList, name_column, names_in, split_columns
from betyg.options import ReadOptions
from betyg.school.draft import Draft
from betyg.school.pupil import Pupil
from betyg.wording.errors import UserError
from betyg.wording.messages import Message


def essays_in_table(table: Table, reading: ReadOptions, names: str | None = None) -> Essays:
    """A draft a row, or for a form, a pupil. `names` is the column of pupils, if the user has chosen it."""
    notes = list(table.warnings)
    column = text_column(table, reading, notes)
    form = None if reading.id_column else forms.form_of(table)
    answer_ids: list[tuple[str, ...]] = []
    if form and forms.tells_pupils(table, form) and names in (None, likely_names(table)):
        ids, table = forms.by_pupil(table, form, column, notes)
        rest = table.without(column)
        answer_ids = [(id,) for name in headers.named(rest.columns, ["id"])[:1] for id in rest.cells[name]]
    elif ids := _whole_names(table.without(column), reading):
        rest = table.without(column)
    else:
        ids, rest = take_ids(table.without(column), reading, notes, forgiving=names is not None)
    names = likely_names(table.without(column)) if names is None else names
    listed = PupilList.of(table, names).pupils if names else {}
    if reading.id_column:  # She has said what each essay is to be called.
        by_row = dict(zip(table.cells.index, ids, strict=True))
        listed = {row: _called(pupil, by_row[row]) for row, pupil in listed.items()}
    drafts = [
        Draft(id, text, (listed[row],) if row in listed else _pupils_in(id), files=files)
        for row, id, text, files in zip(
            table.cells.index, ids, table.cells[column].tolist(), answer_ids or [()] * len(ids), strict=True
        )
    ]
    return Essays(table.name, drafts, rest, notes)


def _pupils_in(id: str) -> tuple[Pupil, ...]:
    """An id may be the name that the essay's file had."""
    if (stem := without_ending(id)) != id and (pupil := downloads.pupil_of_file(id)):
        return (pupil,)
    return pupils_in_id(stem)


def _whole_names(table: Table, reading: ReadOptions) -> list[str]:
    """The ids of a table that has none but first names and surnames, if those tell the rows apart."""
    first, last = split_columns(table)
    if not (first and last) or _id_column(table, reading) not in (None, first) or reading.id_column:
        return []
    whole = names_in(table)
    return whole if all(whole) and len(set(whole)) == len(whole) else []


def _called(pupil: Pupil, name: str) -> Pupil:
    return (
        pupil
        if pupil.name == name
        else replace(pupil, name=name, other_names=(pupil.name, *pupil.other_names))
    )


def likely_names(table: Table) -> str:
    asked = forms.form_of(table) and forms.name_column(table)
    return asked or name_column(table)


def is_prose(cells: pd.Series) -> bool:
    return any(len(cell.split(None, 1)) > 1 for cell in cells)


def holds_essays(table: Table) -> bool:
    """Whether a column has the name and the look of essays, or is too long to be anything else."""
    named = headers.named(table.columns, headers.TEXT)
    if any(is_prose(table.cells[name]) for name in named):
        return True
    if is_suggestions_table(table):
        return False
    if forms.form_of(table) and forms.longest_column(table, []):
        return True
    rest = [name for name in table.columns if headers.key(name) not in headers.KNOWN]
    if named and not any(is_numeric(table.cells[name]) for name in rest):
        return True
    return any(table.cells[name].str.len().median() > LONG_CELL for name in rest)


def text_column(table: Table, reading: ReadOptions, notes: list[str]) -> str:
    if reading.text_column:
        return table.column(reading.text_column, "text_column")
    named = headers.named(table.columns, headers.TEXT)
    found = [name for name in named if is_prose(table.cells[name])] or named[:1]
    if not found and forms.form_of(table) and (longest := forms.longest_column(table, notes)):
        return longest
    if len(found) != 1:
        raise UserError("tables.text_column", name=table.name, count=len(found), columns=table.columns)
    return found[0]


def _id_column(table: Table, reading: ReadOptions) -> str | None:
    if reading.id_column:
        return table.column(reading.id_column, "id_column")
    index = [name for name in table.cells.columns[:1] if headers.is_unnamed(name)]
    spare = [
        name for name in headers.named(table.columns, headers.TEXT) + index if table.cells[name].is_unique
    ]
    return next(iter(headers.named(table.columns, headers.ID) + spare), None)


def take_ids(
    table: Table, reading: ReadOptions, notes: list[str], *, forgiving: bool = False
) -> tuple[list[str], Table]:
    """The ids as written, and the table without their column. If `forgiving`, they may be the same."""
    column = _id_column(table, reading)
    if column is None:
        notes += [] if forgiving else [Message("tables.no_id_column", name=table.name)]
        return [str(number) for number in range(1, len(table.cells) + 1)], replace(table, numbered=True)
    ids = [cell.strip() for cell in table.cells[column].tolist()]
    if forgiving:
        return [id or f"#{row}" for id, row in zip(ids, table.cells.index, strict=True)], table
    if "" in ids:
        raise UserError("tables.empty_id", place=table.place(ids.index(""), column))
    refuse_duplicates(ids, table.cells.index, table.name, column)
    return ids, table.without(column)
