"""The grades that a teacher has set so far, in a column that may be partly or wholly empty, and her scale."""

import numpy as np

from betyg.data import numbers
from betyg.data.grades import (
    GIVE_SCALE,
    grade_columns,
    is_suggestions_table,
    is_ungraded,
    parse_scale,
    possible_scales,
    read_grades,
)
from betyg.data.table import Table
from betyg.notices import warn
from betyg.options import ReadOptions
from betyg.wording.errors import UserError
from betyg.wording.formatting import listed
from classifiers.scale import LETTERS, Scale, as_number

LEAST_NUMBERS_FOR_A_SCALE = 20
"""Fewer grades in numbers don't show where their scale ends."""


def given_grades(
    table: Table, reading: ReadOptions, model_scale: Scale | None = None
) -> tuple[list[str], Scale]:
    """Each essay's grade as typed, and the scale: as asked for, the model's if it fits, or a known one."""
    columns = grade_columns(table, reading)
    if len(columns) > 1:
        raise UserError("suggest learns one teacher's grades. Give --target once.")
    if not columns and reading.grades is not None:
        raise UserError(
            f"{table.name} has no grade column. Name it with --target (one of: {table.listed_columns})."
        )
    cells = table.cells[columns[0]].tolist() if columns else [""] * len(table.cells)
    grades = [cell for cell in cells if not is_ungraded(cell)]
    if reading.scale is None and model_scale and model_scale.holds(grades):
        scale = model_scale
    elif not grades:
        scale = parse_scale(reading.scale) if reading.scale else Scale.of(LETTERS)
    else:
        scale = read_grades(table, columns, reading.scale).scale
        if reading.scale is None:
            _refuse_ambiguity(grades, scale, table.name)
    if is_suggestions_table(table):
        _refuse_misplaced(table, scale)
    return cells, scale


def _refuse_ambiguity(grades: list[str], scale: Scale, name: str) -> None:
    distinct = listed(sorted({grade.strip() for grade in grades}))
    if as_number(scale.labels[0]) is not None:
        if len(grades) < LEAST_NUMBERS_FOR_A_SCALE or len(scale.labels) < 2:
            raise UserError(
                f"{name}: the grades so far ({distinct}) don't show where the scale ends. "
                f"To go on, {GIVE_SCALE}, such as --scale 1-5."
            )
        warn(f"The scale is taken from your grades: {scale}. If it has more levels, {GIVE_SCALE}.")
    elif len(possible := possible_scales(grades)) > 1:
        options = " or ".join(f"--scale {','.join(one.labels)}" for one in possible)
        raise UserError(f"{name}: the grades so far ({distinct}) fit several scales. Choose with {options}.")


def _refuse_misplaced(table: Table, scale: Scale) -> None:
    """In a table of suggestions, a grade typed over the suggestion would otherwise pass unnoticed."""
    cells = table.cells.reindex(columns=["grade", "value", "given"], fill_value="")
    levels = np.arange(len(scale.labels))
    typed = np.interp(np.array([scale.value(cell) for cell in cells["grade"]], float), scale.values, levels)
    suggested = np.interp(numbers.parse(cells["value"]), scale.values, levels)
    changed = np.isfinite(typed) & ~(np.abs(typed - suggested) < 0.6) & (cells["given"].str.strip() == "")
    if changed.any():
        raise UserError(
            f"{table.name}: the column grade has been changed (rows: {listed(list(cells.index[changed]))}). "
            "It holds betyg's suggestions. Move your own grades to the column given."
        )
