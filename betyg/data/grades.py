"""Grades as people type them, and the scale that they are on."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from betyg.data import headers, numbers
from betyg.data.suggestion_columns import given_column, is_suggestions_table
from betyg.data.table import Table
from betyg.notices import warn
from betyg.options import ReadOptions
from betyg.wording.errors import UserError, message_of
from betyg.wording.messages import Message
from classifiers.errors import DataError
from classifiers.scale import KNOWN_SCALES, Scale, as_number

NO_BASIS = "-"
"""What a Swedish teacher writes where there is no basis for a grade. The essay is done, but has no grade."""
LEAST_FOR_FAR_OFF = 10
"""Fewer grades than this don't show where the others lie."""
SHOWN_ODD = 5
PASSES = [Scale.of(["U", "G", "VG"]), Scale.of(["U", "G"])]
DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2015\u2212"


class Grades(NamedTuple):
    scale: Scale
    values: NDArray[np.float64]
    """NaN for an essay with no grade."""


def is_no_basis(cell: str) -> bool:
    return headers.fold(plain_cell(cell)) in (*DASHES, "streck")


def is_ungraded(cell: str) -> bool:
    """Whether the cell is empty, or says in some way that there is no grade."""
    return headers.fold(plain_cell(cell)) in numbers.MISSING or is_no_basis(cell)


def possible_scales(cells: Iterable[str]) -> list[Scale]:
    """The known scales that hold all the grades among the cells. A G alone may also be a plain pass."""
    grades = [plain_cell(cell) for cell in cells if not is_ungraded(cell)]
    scales = [scale for scale in map(Scale.of, KNOWN_SCALES) if scale.holds(grades)]
    if grades and Scale.of(["G"]).holds(grades):
        scales += PASSES
    return scales


def grade_columns(table: Table, reading: ReadOptions) -> list[str]:
    """The columns that the user names, or else the one with a grade's name, if there is one."""
    if reading.targets:
        return list(dict.fromkeys(table.column(target, "target") for target in reading.targets))
    if is_suggestions_table(table) and (given := given_column(table)):
        return [given]
    found = headers.named(table.columns, headers.GRADE)
    if len(found) > 1:
        raise UserError(
            "grades.several_columns", name=table.name, count=len(found), columns=found[:-1], last=found[-1]
        )
    return found


def parse_scale(text: str) -> Scale:
    """The scale as the user gives it."""
    try:
        scale = Scale.given(text)
    except DataError as error:
        raise UserError("grades.bad_scale", cause=message_of(error)) from error
    if len(scale.labels) < 2 or not all(scale.labels):
        raise UserError("grades.short_scale", scale=text)
    return scale


def read_grades(
    table: Table, columns: Sequence[str], scale: str | None, rows: ArrayLike | None = None
) -> Grades:
    """The grades' values: with several columns, the mean of those that are filled in.

    `rows` picks some rows by position, and the scale and the values are then theirs alone.
    """
    if not columns:
        raise UserError("grades.no_column", name=table.name, columns=table.columns)
    if rows is not None:
        table = Table(table.name, table.cells.iloc[np.asarray(rows)])
    typed = table.cells[list(columns)].to_numpy(dtype=object)
    counts = Counter(typed.ravel())
    given = None if scale is None else parse_scale(scale)
    grades = {
        cell: count
        for cell, count in counts.items()
        if not is_ungraded(cell) or (given and given.value(plain_cell(cell)) is not None)
    }
    if not grades:
        raise UserError("grades.none", name=table.name, columns=list(columns))
    levels = given or _likeliest_scale(grades, table.name)
    values = {cell: levels.value(plain_cell(cell)) for cell in grades}
    if not given and as_number(levels.labels[0]) is not None:
        values = {cell: as_number(plain_cell(cell)) for cell in grades}
    if unknown := [cell for cell, value in values.items() if value is None]:
        row, column = np.argwhere(typed == np.array(unknown[0], dtype=object))[0]
        raise _unknown(table.place(row, columns[column]), unknown[0], levels, inferred=not given)
    for cell, code in {} if given else _odd_numbers(grades, levels).items():
        row, column = np.argwhere(typed == np.array(cell, dtype=object))[0]
        warn(Message(code, place=table.place(row, columns[column]), cell=cell.strip(), scale=levels))
    each = np.array([values.get(cell, np.nan) for cell in typed.ravel()], dtype=float).reshape(typed.shape)
    return Grades(levels, pd.DataFrame(each).mean(axis=1).to_numpy(copy=True))


def plain_cell(cell: str) -> str:
    return unicodedata.normalize("NFC", cell.replace("\u200b", "").replace("\ufeff", ""))


def _likeliest_scale(grades: dict[str, int], name: str) -> Scale:
    """The known scale that holds the most of the grades, so that an error can name the odd one out."""
    numeric = [
        n
        for cell, count in grades.items()
        if (n := as_number(plain_cell(cell))) is not None
        for _ in range(count)
    ]
    held = {
        scale: sum(count for cell, count in grades.items() if scale.value(plain_cell(cell)) is not None)
        for scale in map(Scale.of, KNOWN_SCALES)
    }
    best = max(held, key=lambda scale: held[scale])
    if held[best] > len(numeric):
        return best
    try:
        return Scale.of_most(np.array(numeric)) if numeric else Scale.infer([cell[:20] for cell in grades])
    except DataError as error:
        raise UserError(
            "grades.unknown_scale", name=name, grades=sorted(cell.strip()[:20] for cell in grades)[:12]
        ) from error


def _odd_numbers(grades: dict[str, int], scale: Scale) -> dict[str, str]:
    """The grades that may be slips, such as 27.8 or 278 among whole points, each with its warning."""
    if as_number(scale.labels[0]) is None:
        return {}
    values = {cell: as_number(plain_cell(cell)) or 0.0 for cell in grades}
    odd = {cell: "grades.between_levels" for cell in grades if not scale.holds([plain_cell(cell)])}
    if sum(grades.values()) >= LEAST_FOR_FAR_OFF and len(order := sorted(values, key=values.__getitem__)) > 2:
        for cell, rest in ((order[0], order[1:]), (order[-1], order[-2::-1])):
            if grades[cell] == 1 and abs(values[cell] - values[rest[0]]) > abs(
                values[rest[0]] - values[rest[-1]]
            ):
                odd[cell] = "grades.far_off"
    return dict(list(odd.items())[:SHOWN_ODD])


def _unknown(place: str, cell: str, scale: Scale, inferred: bool) -> UserError:
    others = [other for other in map(Scale.of, KNOWN_SCALES) if other.value(cell) is not None]
    if inferred and others:
        return UserError("grades.two_scales", place=place, cell=cell.strip(), other=others[0], scale=scale)
    return UserError("grades.off_scale", place=place, cell=cell.strip()[:40], scale=scale)
