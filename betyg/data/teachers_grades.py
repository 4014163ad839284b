"""The grades that a teacher has set, in any table. A suggestion is never one, and nor is a note."""

import re
from collections.abc import Sequence

import numpy as np

from betyg.data import headers, numbers
from betyg.data.grades import NO_BASIS, is_no_basis, is_ungraded, plain_cell, possible_scales
from betyg.data.suggestion_columns import given_column, roles_of
from betyg.data.table import Table
from betyg.wording.errors import UserError
from classifiers.scale import KNOWN_SCALES, MAX_LEVELS, Scale, as_number

OWN_GRADE = (*headers.GRADE, "mitt betyg", "my grade")
PASS_OR_FAIL = Scale.of(
    [
        "U", "Fx", "underkänd", "underkänt", "icke godkänd", "ej godkänd", "inte godkänd", "godkänd",
        "godkänt", "väl godkänd", "väl godkänt", "mycket väl godkänd", "fail", "pass", "incomplete",
        "complete",
    ]
)  # fmt: skip
POINTS = re.compile(r"(?i)(?P<points>[0-9]+([.,][0-9]+)?) ?(p|poäng|points|(/|av|of) ?(?P<most>\d+)( ?p)?)?")


def teachers_column(table: Table, targets: Sequence[str] = ()) -> str | None:
    """The column of her own grades: the one that she names, or `given`, or one with a grade's name."""
    computed = {name for name, role in roles_of(table).items() if role != "given"}
    if len(targets) > 1:
        raise UserError("grades.one_teacher")
    if targets:
        found = [table.column(targets[0], "target")]
    else:
        named = headers.named(table.columns, OWN_GRADE)
        found = [name for name in named if name not in computed]
        if given := given_column(table):
            filled = [name for name in found if computed and any(map(str.strip, table.cells[name]))]
            return filled[0] if len(filled) == 1 and not any(map(str.strip, table.cells[given])) else given
        if not found and (named or len(computed) > 1):
            found = [name for name, role in roles_of(table).items() if role == "suggestion"]
    if found and found[0] in computed:
        raise UserError("grades.suggestions", name=table.name, column=found[0])
    if len(found) > 1:
        raise UserError(
            "grades.several_columns", name=table.name, count=len(found), columns=found[:-1], last=found[-1]
        )
    return next(iter(found), None)


def teachers_grades(
    table: Table, targets: Sequence[str] = (), scale: Scale | None = None, *, required: bool = False
) -> list[str]:
    """Each row's grade as its scale spells it: empty for none, and `-` where there is no basis for one.

    Without a `scale`, a grade is points or a level of a known scale. Any other cell is refused.
    """
    if (column := teachers_column(table, targets)) is None:
        if required:
            raise UserError("grades.no_column", name=table.name, columns=table.columns)
        return [""] * len(table.cells)
    grades = typed_grades(table, column, scale)
    wrong = {grade for grade in set(grades) - {"", NO_BASIS} if not is_grade(grade, scale)}
    points = [grade for grade in grades if as_number(grade) is not None]
    letters = [grade for grade in grades if grade[:1].isalpha() and grade not in wrong]
    if not scale and len(points) <= len(letters) and possible_scales(letters):
        wrong.update(points)  # Among letters, a number is a date or a note.
    for position, grade in enumerate(grades):
        if grade in wrong:
            code = "grades.off_scale" if scale else "grades.no_grade"
            raise UserError(code, place=table.place(position, column), cell=grade[:40], scale=scale)
    spelling = scale or next(iter(possible_scales(letters)), None)
    return [(spelling and grade in letters and spelling.canonical(grade)) or grade for grade in grades]


def typed_grades(table: Table, column: str, scale: Scale | None = None) -> list[str]:
    """As `teachers_grades`, for a caller who itself refuses the cells that are no grades."""

    def tidy(cell: str) -> str:
        if is_ungraded(cell) and not (scale and scale.holds([cell])):
            return NO_BASIS if is_no_basis(cell) else ""
        return " ".join(cell.split())

    grades = [tidy(plain_cell(cell)) for cell in table.cells[column]]
    if column == given_column(table):
        _refuse_misplaced(table, grades, scale)
    return grades


def is_grade(cell: str, scale: Scale | None = None) -> bool:
    if scale:
        return scale.holds([cell])
    is_level = any(known.holds([cell]) for known in (*map(Scale.of, KNOWN_SCALES), PASS_OR_FAIL))
    return is_level or as_number(cell) is not None or bool(POINTS.fullmatch(cell.removesuffix("%")))


def _refuse_misplaced(table: Table, given: list[str], scale: Scale | None) -> None:
    """A grade typed over a suggestion would otherwise pass unnoticed. The column of values shows it."""
    columns = {role: name for name, role in roles_of(table).items()}
    if not {"suggestion", "value"} <= columns.keys():
        return
    cells = [plain_cell(cell).strip() for cell in table.cells[columns["suggestion"]]]
    values = numbers.parse(table.cells[columns["value"]])
    is_apart = np.array(
        [
            not is_ungraded(cell) and headers.fold(cell) != headers.fold(own) and own != NO_BASIS
            for cell, own in zip(cells, given, strict=True)
        ]
    )
    changed = is_apart & np.isnan(values)
    if scales := [scale] if scale else possible_scales(cells) or _levels_shown(table, columns):
        changed |= is_apart & np.logical_and.reduce([_is_far(cells, values, one) for one in scales])
    if changed.any():
        rows = [str(row) for row in table.cells.index[changed]]
        raise UserError(
            "grades.misplaced",
            name=table.name,
            column=columns["suggestion"],
            rows=rows,
            given=columns["given"],
        )


def _levels_shown(table: Table, columns: dict[str, str]) -> list[Scale]:
    """For points on an unknown scale: the levels that the suggestions' spans begin and end on."""
    ends = [numbers.parse(table.cells[columns[role]]) for role in ("low", "high") if role in columns]
    levels = np.unique([value for column in ends for value in column if np.isfinite(value)])
    if len(levels) < 2 or np.ptp(levels) / (step := np.diff(levels).min()) > MAX_LEVELS:
        return []
    return [Scale.of([f"{level:.12g}" for level in np.arange(levels[0], levels[-1] + step / 2, step)])]


def _is_far(cells: list[str], values: np.ndarray, scale: Scale) -> np.ndarray:
    levels = np.arange(len(scale.labels))
    read = as_number if as_number(scale.labels[0]) == scale.values[0] else scale.value
    typed = np.interp(np.array([read(cell) for cell in cells], float), scale.values, levels)
    return np.asarray(np.abs(typed - np.interp(values, scale.values, levels)) >= 0.6)
