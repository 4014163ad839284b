"""Grades as people type them, and the scale that they are on."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from betyg.data import headers, numbers
from betyg.data.table import Table
from betyg.options import ReadOptions
from betyg.wording.errors import UserError
from classifiers.errors import DataError
from classifiers.scale import KNOWN_SCALES, Scale, as_number

GIVE_SCALE = "give the scale with --scale, lowest level first"
NO_BASIS = "-"
"""What a Swedish teacher writes where there is no basis for a grade. The essay is done, but has no grade."""
DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2015\u2212"


class Grades(NamedTuple):
    scale: Scale
    values: NDArray[np.float64]
    """NaN for an essay with no grade."""


def is_no_basis(cell: str) -> bool:
    return headers.fold(_plain(cell)) in (*DASHES, "streck")


def is_ungraded(cell: str) -> bool:
    """Whether the cell is empty, or says in some way that there is no grade."""
    return headers.fold(_plain(cell)) in numbers.MISSING or is_no_basis(cell)


def possible_scales(cells: Iterable[str]) -> list[Scale]:
    """The known scales that hold all the grades among the cells. A G alone may also be a plain pass."""
    grades = [_plain(cell) for cell in cells if not is_ungraded(cell)]
    scales = [scale for scale in map(Scale.of, KNOWN_SCALES) if scale.holds(grades)]
    if grades and Scale.of(["G"]).holds(grades):
        scales += [Scale.of(["U", "G", "VG"]), Scale.of(["U", "G"])]
    return scales


def is_suggestions_table(table: Table) -> bool:
    """Whether `betyg suggest` wrote it. Then `grade` holds suggestions, and `given` the teacher's grades."""
    return {"rank", "given", "next"} <= set(table.columns)


def grade_columns(table: Table, reading: ReadOptions) -> list[str]:
    """The columns that `--target` names, or else the one with a grade's name, if there is one."""
    if reading.targets:
        return list(dict.fromkeys(table.column(target, "--target") for target in reading.targets))
    if is_suggestions_table(table):
        return ["given"]
    found = headers.named(table.columns, headers.GRADE)
    if len(found) > 1:
        raise UserError(
            f"{table.name} has {len(found)} columns that may hold the grade: {' and '.join(found)}. "
            "Choose with --target."
        )
    return found


def parse_scale(text: str) -> Scale:
    """The value of `--scale`."""
    try:
        scale = Scale.given(text)
    except DataError as error:
        raise UserError(f"--scale: {error}") from error
    if len(scale.labels) < 2 or not all(scale.labels):
        raise UserError(
            f"--scale {text} must list the levels, lowest first, such as F,E,D,C,B,A or 1,2,3 or 0-20."
        )
    return scale


def read_grades(
    table: Table, columns: Sequence[str], scale: str | None, rows: ArrayLike | None = None
) -> Grades:
    """The grades' values: with several columns, the mean of those that are filled in.

    `rows` picks some rows by position, and the scale and the values are then theirs alone.
    """
    if not columns:
        raise UserError(
            f"{table.name} has no grade column. Name it with --target (one of: {table.listed_columns}), "
            "or give a grade list with --grades."
        )
    if rows is not None:
        table = Table(table.name, table.cells.iloc[np.asarray(rows)])
    typed = table.cells[list(columns)].to_numpy(dtype=object)
    counts = Counter(typed.ravel())
    given = None if scale is None else parse_scale(scale)
    grades = {
        cell: count
        for cell, count in counts.items()
        if not is_ungraded(cell) or (given and given.value(_plain(cell)) is not None)
    }
    if not grades:
        raise UserError(f"{table.name} has no grades in {', '.join(columns)}. Fill them in, or use --target.")
    levels = given or _likeliest_scale(grades, table.name)
    values = {cell: levels.value(_plain(cell)) for cell in grades}
    if unknown := [cell for cell, value in values.items() if value is None]:
        row, column = np.argwhere(typed == np.array(unknown[0], dtype=object))[0]
        raise UserError(_unknown(table.place(row, columns[column]), unknown[0], levels, inferred=not given))
    each = np.array([values.get(cell, np.nan) for cell in typed.ravel()], dtype=float).reshape(typed.shape)
    return Grades(levels, pd.DataFrame(each).mean(axis=1).to_numpy(copy=True))


def _plain(cell: str) -> str:
    return unicodedata.normalize("NFC", cell.replace("\u200b", "").replace("\ufeff", ""))


def _likeliest_scale(grades: dict[str, int], name: str) -> Scale:
    """The known scale that holds the most of the grades, so that an error can name the odd one out."""
    numeric = [_plain(cell) for cell in grades if as_number(_plain(cell)) is not None]
    held = {
        scale: sum(count for cell, count in grades.items() if scale.value(_plain(cell)) is not None)
        for scale in map(Scale.of, KNOWN_SCALES)
    }
    best = max(held, key=lambda scale: held[scale])
    if held[best] > sum(count for cell, count in grades.items() if as_number(_plain(cell)) is not None):
        return best
    try:
        return Scale.infer(numeric or [cell[:20] for cell in grades])
    except DataError as error:
        raise UserError(f"{name}: {error} The option is --scale.") from error


def _unknown(place: str, cell: str, scale: Scale, inferred: bool) -> str:
    others = [other for other in map(Scale.of, KNOWN_SCALES) if other.value(cell) is not None]
    if inferred and others:
        return (
            f"{place}: the grades mix two scales. {cell.strip()!r} belongs to {others[0]}, and the others to "
            f"{scale}. Use one scale, or {GIVE_SCALE}."
        )
    return (
        f"{place}: the grade {cell.strip()[:40]!r} is not on the scale {scale}. Correct it, or {GIVE_SCALE}."
    )
