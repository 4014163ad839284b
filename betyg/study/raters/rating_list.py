"""A table's ratings as a design: a row a rating, or a column a rater."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from betyg.data import headers
from betyg.data.grades import grade_columns, is_ungraded, plain_cell, read_grades
from betyg.data.table import LONG_CELL, Table
from betyg.notices import warn
from betyg.options import ReadOptions
from betyg.study.training.related import MAX_PROMPTS, PROMPT_NAMES, writer_columns
from betyg.wording.errors import UserError
from betyg.wording.messages import Message
from classifiers.agreement.sums import Bins
from classifiers.raters.design import RatingDesign
from classifiers.scale import Floats, Scale, as_number
from classifiers.splits import Ints

RATER = (
    "rater", "rater_id", "grader", "marker", "examiner", "assessor", "judge", "teacher", "bedömare",
    "bedomare", "rättare", "lärare", "larare",
)  # fmt: skip
RATED_ESSAY = "rated essay"
MOST_RATERS = 5000
"""The time grows with the cube of their number."""


@dataclass(frozen=True)
class RatingList:
    """The essays and the raters are numbered in the order of their names, whatever that of the rows."""

    name: str
    essays: list[str]
    raters: list[str]
    scale: Scale
    design: RatingDesign
    prompts: dict[str, Ints] = field(default_factory=dict)
    """By each column that is named like a prompt: a number for each rating."""

    def as_grade_list(self) -> Table:
        """Each essay's nearest grade, and under `RATED_ESSAY` its number here."""
        grades = self.scale.decode(self.scale.at_steps(self.design.essays.mean(self.design.steps)))
        columns = {"id": self.essays, "grade": grades, RATED_ESSAY: range(len(grades))}
        return Table.of_frame(pd.DataFrame(columns), self.name)


def steps_of(cells: pd.DataFrame, scale: Scale) -> Floats:
    """Each cell's position on the scale, or NaN. `read_grades` has checked them."""

    def value(cell: str) -> float | None:
        found = scale.value(plain_cell(cell))
        return found if found is not None or is_ungraded(cell) else as_number(plain_cell(cell))

    codes, typed = pd.factorize(cells.to_numpy(dtype=object).ravel())
    values = np.array([value(cell) for cell in typed], dtype=float)
    steps = np.where(np.isnan(values), np.nan, np.interp(values, scale.values, range(len(scale.values))))
    return steps[codes].reshape(cells.shape)


def read_rating_list(table: Table, reading: ReadOptions, rater_column: str | None = None) -> RatingList:
    warn(*table.warnings)
    if len(reading.targets) > 1 and rater_column:
        raise UserError("raters.two_layouts")
    columns = grade_columns(table, reading)
    is_wide = len(columns) > 1
    rater = None if is_wide else _column(table, rater_column, "rater", RATER)
    id_column = _column(table, reading.id_column, "id_column", (*headers.ID, "essay", "uppsats"), columns)
    if not is_wide and not (rater and id_column and columns):
        raise UserError("raters.no_layout", name=table.name, columns=table.columns)
    if twice := [
        name for name in (id_column, rater) if name in columns or (name and name == id_column == rater)
    ]:
        raise UserError("raters.column_twice", column=twice[0])
    scale = read_grades(table, columns, reading.scale).scale
    steps = steps_of(table.cells[columns], scale)
    rows, places = np.nonzero(np.isfinite(steps))
    if blank := len(steps) - len(set(rows)):
        warn(Message("raters.no_grade", count=blank))
    ids = table.cells[id_column].str.strip().tolist() if id_column else list(map(str, table.cells.index))
    ratings = pd.DataFrame(
        {
            "essay": _names(table, id_column, ids, rows),
            "rater": _names(table, rater, table.labels(rater), rows) if rater else np.array(columns)[places],
            "steps": steps[rows, places],
        },
        rows,
    )
    ratings = _once_each(ratings, table)
    (essay_of, essays), (rater_of, raters) = (
        pd.factorize(ratings[key], sort=True) for key in ("essay", "rater")
    )
    if len(raters) < 2:
        raise UserError("raters.one_rater", name=table.name, rater=raters[0])
    if len(raters) > MOST_RATERS:
        raise UserError("raters.too_many", name=table.name, count=len(raters), most=MOST_RATERS)

    def numbered(names: Iterable[str]) -> dict[str, Ints]:
        """An essay has the value of its first rating. With an empty cell, it is alone."""
        found = {}
        for name in (name for name in names if name not in (id_column, rater, *columns)):
            cells = pd.Series(table.labels(name))[ratings.index].groupby(essay_of).transform("first")
            found[name] = pd.factorize(cells.mask(cells == "", "\n" + ratings["essay"]), sort=True)[0]
        return found

    named = numbered(writer_columns(table)).items()
    writers = next(((name, own) for name, own in named if own.max() + 1 < len(essays)), None)
    if writers:
        warn(Message("raters.writer_column", column=writers[0]))
    prompts = numbered(headers.named(table.columns, PROMPT_NAMES))
    sides = Bins(essay_of, len(essays)), Bins(rater_of, len(raters))
    design = RatingDesign(*sides, ratings["steps"].to_numpy(), writers[1] if writers else None)
    few = {name: own for name, own in prompts.items() if 0 < own.max() < MAX_PROMPTS}
    return RatingList(table.name, list(essays), list(raters), scale, design, few)


def _column(
    table: Table, given: str | None, option: str, names: Sequence[str], taken: Sequence[str] = ()
) -> str | None:
    if given:
        return table.column(given, option)
    return next((name for name in headers.named(table.columns, names) if name not in taken), None)


def _names(table: Table, column: str | None, names: list[str], rows: np.ndarray) -> list[str]:
    for row in rows:
        if not 0 < len(names[row]) <= LONG_CELL:
            code = "raters.long_name" if names[row] else "raters.no_name"
            raise UserError(code, place=table.place(row, str(column)), most=LONG_CELL)
    return [names[row] for row in rows]


def _once_each(ratings: pd.DataFrame, table: Table) -> pd.DataFrame:
    """A row that is there twice counts once. Two different grades from one rater can't both be hers."""
    distinct = ratings.drop_duplicates().sort_values(["essay", "rater"], kind="stable")
    if len(twice := distinct[distinct.duplicated(["essay", "rater"], keep=False)]):
        first, second = map(str, table.cells.index[twice.index[:2]])
        essay, rater = twice.iloc[0][["essay", "rater"]]
        raise UserError("raters.twice", name=table.name, rater=rater, essay=essay, first=first, second=second)
    if repeated := len(ratings) - len(distinct):
        warn(Message("raters.repeated", count=repeated))
    return distinct
