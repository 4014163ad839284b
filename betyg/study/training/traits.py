"""The grades that are learned: the overall one, and any traits beside it or in its place."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from betyg.data import headers
from betyg.data.grades import Grades, grade_columns, is_ungraded, read_grades
from betyg.data.table import Table
from betyg.notices import warn
from betyg.options import ReadOptions
from betyg.wording.errors import UserError
from classifiers.splits import Ints
from classifiers.traits import not_raters

MEAN_OF_TRAITS = (
    "The training essays had no overall grade, so the overall grade and its figures stand for the mean of "
    "the traits."
)


@dataclass(frozen=True)
class GradeColumns:
    table: Table
    overall: list[str]
    """One column, one for each rater, or none if there are only traits."""
    scale: str | None
    traits: Mapping[str, str | None]
    """Each trait's column, and its scale if the user gave one."""

    @classmethod
    def find(cls, table: Table, reading: ReadOptions, traits: Sequence[str]) -> "GradeColumns":
        """A trait is given as `COL` or `COL=low,middle,high`."""
        parts = ((trait, "", "") if trait in table.columns else trait.partition("=") for trait in traits)
        own = {table.column(name, "--trait"): scale or None for name, _, scale in parts}
        others = table if reading.targets else Table(table.name, table.cells.drop(columns=list(own)))
        overall = grade_columns(others, reading)
        if both := [name for name in own if name in overall]:
            raise UserError(f"{both[0]} is given both to --target and to --trait. Give it to one of them.")
        for name in own:
            if table.cells[name].map(is_ungraded).all():
                raise UserError(
                    f"{table.name} has no grades in {name}. Fill them in, or leave that --trait out."
                )
            if headers.key(name) in ("", "human"):
                raise UserError(f"--trait {name}: the run's tables use that name. Rename the column.")
        return cls(table, overall, reading.scale, own)

    @property
    def names(self) -> list[str]:
        return [*self.overall, *self.traits]

    @property
    def is_mean_of_traits(self) -> bool:
        return bool(self.traits) and not self.overall

    def graded(self) -> np.ndarray:
        """Whether each essay has what is needed to learn from it."""
        if self.is_mean_of_traits:
            return ~self.table.cells[list(self.traits)].map(is_ungraded).all(axis=1).to_numpy()
        try:
            return ~np.isnan(read_grades(self.table, self.overall, self.scale).values)
        except UserError as error:
            if len(self.overall) < 2:
                raise
            raise UserError(
                f"{error} The columns of --target are raters on one scale. Give traits to --trait."
            ) from error

    def read_overall(self, rows: Ints, traits: Mapping[str, Grades]) -> Grades:
        if self.is_mean_of_traits:
            return _mean_of(list(traits.values()))
        grades = read_grades(self.table, self.overall, self.scale, rows)
        if len(self.overall) > 1:
            self._check_raters(rows, grades)
        return grades

    def read_traits(self, rows: Ints) -> dict[str, Grades]:
        """Those that these essays have, each on its own scale."""
        filled = ~self.table.cells[list(self.traits)].iloc[rows].map(is_ungraded).all()
        return {name: self._trait(name, rows) for name in self.traits if filled[name]}

    def _trait(self, name: str, rows: Ints) -> Grades:
        try:
            return read_grades(self.table, [name], self.traits[name], rows)
        except UserError as error:
            if self.scale and not self.traits[name]:
                return read_grades(self.table, [name], self.scale, rows)
            raise UserError(str(error).replace("--scale", f"--trait {name}=low,middle,high")) from error

    def _check_raters(self, rows: Ints, mean: Grades) -> None:
        cells = self.table.cells[self.overall].iloc[rows]
        values = cells.apply(lambda column: column.map({c: mean.scale.value(c) for c in column.unique()}))
        if reason := not_raters(values.astype(float)):
            warn(
                f"The columns of --target are averaged as raters of one grade, but {reason}. "
                "To learn each of them, give them to --trait."
            )


def _mean_of(traits: Sequence[Grades]) -> Grades:
    """On the scale with the most levels. A trait on another is stretched to it."""
    scale = max((trait.scale for trait in traits), key=lambda scale: len(scale.labels))
    ends = scale.values[0], scale.values[-1]
    stretched = [
        own.values
        if set(own.scale.labels) <= set(scale.labels) or len(own.scale.labels) == 1
        else np.interp(own.values, (own.scale.values[0], own.scale.values[-1]), ends)
        for own in traits
    ]
    return Grades(scale, pd.DataFrame(stretched).mean().clip(*ends).to_numpy())
