"""The grades that are learned: the overall one, and any traits beside it or in its place.

A trait is a criterion of a rubric. One that is named by its column has that name as its id.
"""

import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from betyg.data import headers
from betyg.data.grades import Grades, grade_columns, is_ungraded, read_grades
from betyg.data.table import Table
from betyg.notices import recording_warnings, warn
from betyg.options import ReadOptions, SplitOptions
from betyg.school.rubric import Criterion, Rubric
from betyg.study.raters.rating_list import RATED_ESSAY, RatingList, steps_of
from betyg.wording.errors import UserError
from betyg.wording.messages import Message
from classifiers.raters.design import RatingDesign
from classifiers.raters.rasch import RaschModel
from classifiers.scale import Floats, Scale, as_number
from classifiers.splits import Ints
from classifiers.traits import not_raters


@dataclass(frozen=True)
class GradedCriterion:
    criterion: Criterion
    columns: list[str]
    """One for each rater."""
    scale: str | None


@dataclass(frozen=True)
class GradeColumns:
    table: Table
    overall: list[str]
    """One column, one for each rater, or none if there are only traits."""
    scale: str | None
    traits: Mapping[str, GradedCriterion]
    """By id."""
    ratings: RatingList | None = None
    """Where the overall grades stand apart, a row a rating."""

    @classmethod
    def find(
        cls, table: Table, reading: ReadOptions, options: SplitOptions, ratings: RatingList | None = None
    ) -> "GradeColumns":
        traits: dict[str, GradedCriterion] = {}
        for trait in (*(_parsed(text, table) for text in options.traits), *_of_rubric(options.rubric, table)):
            if traits.setdefault(name := trait.criterion.id, trait) != trait:
                raise UserError("training.trait_twice", trait=name)
            if table.cells[trait.columns].map(is_ungraded).all(axis=None):
                raise UserError("training.trait_empty", name=table.name, columns=trait.columns)
            if headers.key(name) in ("", "human", "expected"):
                raise UserError("training.trait_name_taken", trait=name)
        taken = [column for trait in traits.values() for column in trait.columns]
        others = table if reading.targets else Table(table.name, table.cells.drop(columns=taken))
        overall = grade_columns(others, reading)
        if both := [name for name in taken if name in overall]:
            raise UserError("training.target_and_trait", column=both[0])
        if options.fair and not (ratings or len(overall) > 1 or len(taken) > len(traits)):
            raise UserError("training.fair_without_raters")
        return cls(table, overall, reading.scale, traits, ratings)

    @property
    def trait_columns(self) -> list[str]:
        return [column for trait in self.traits.values() for column in trait.columns]

    @property
    def names(self) -> list[str]:
        return [*self.overall, *self.trait_columns, *[RATED_ESSAY] * bool(self.ratings)]

    @property
    def is_mean_of_traits(self) -> bool:
        return bool(self.traits) and not self.overall

    def graded(self) -> np.ndarray:
        """Whether each essay has what is needed to learn from it."""
        if self.is_mean_of_traits:
            return ~self.table.cells[self.trait_columns].map(is_ungraded).all(axis=1).to_numpy()
        try:
            # Each prompt has a scale of its own, so what is said of the whole column would mislead.
            with warnings.catch_warnings(action="ignore"), recording_warnings():
                return ~np.isnan(read_grades(self.table, self.overall, self.scale).values)
        except UserError as error:
            if len(self.overall) < 2:
                raise
            raise UserError("training.targets_on_one_scale", cause=str(error)) from error

    def read(self, rows: Ints, judged_on: Ints | None = None) -> tuple[Grades, dict[str, Grades]]:
        """The overall grade and the traits that these essays have, each on its own scale.

        Several raters give their mean. With `judged_on`, the rows that show how severe each rater is, they
        give their fair score.
        """
        traits = {
            name: self._fair(self._trait(trait, rows), trait.columns, rows, judged_on, name)
            for name, trait in self.traits.items()
            if not self.table.cells[trait.columns].iloc[rows].map(is_ungraded).all(axis=None)
        }
        if self.is_mean_of_traits:
            return _mean_of(list(traits.values())), traits
        overall = read_grades(self.table, self.overall, self.scale, rows)
        if len(self.overall) > 1 and judged_on is None:
            values = overall.scale.at_steps(
                steps_of(self.table.cells[self.overall].iloc[rows], overall.scale)
            )
            if reason := not_raters(pd.DataFrame(values, columns=self.overall)):
                warn(Message("training.targets_like_traits", reason=reason))
        if self.ratings:
            return self._listed(self.ratings, rows, judged_on), traits
        return self._fair(overall, self.overall, rows, judged_on, ", ".join(self.overall)), traits

    def _trait(self, trait: GradedCriterion, rows: Ints) -> Grades:
        try:
            return read_grades(self.table, trait.columns, trait.scale, rows)
        except UserError as error:
            if self.scale and not trait.scale:
                return read_grades(self.table, trait.columns, self.scale, rows)
            cause = error.message.say("en")
            raise UserError("training.trait_scale", cause=cause, trait=trait.criterion.name) from error

    def _fair(
        self, mean: Grades, columns: list[str], rows: Ints, judged_on: Ints | None, name: str
    ) -> Grades:
        if judged_on is None or len(columns) < 2:
            return mean
        design = RatingDesign.of_matrix(steps_of(self.table.cells[columns].iloc[rows], mean.scale))
        return _on_scale(mean.scale, _fair_steps(design, np.isin(rows, judged_on), name))

    def _listed(self, ratings: RatingList, rows: Ints, judged_on: Ints | None) -> Grades:
        design, essays = ratings.design, self.table.numbers(RATED_ESSAY)
        steps = design.essays.mean(design.steps)
        if judged_on is not None:
            # Ratings of essays that aren't among ours, such as anchors, still connect the raters.
            held_back = essays[np.setdiff1d(rows, judged_on)]
            steps = _fair_steps(design, ~np.isin(np.arange(len(steps)), held_back), ratings.name)
        return _on_scale(ratings.scale, steps[essays[rows].astype(int)])


def _on_scale(scale: Scale, steps: Floats) -> Grades:
    return Grades(scale, scale.at_steps(steps))


def _fair_steps(design: RatingDesign, is_judged_on: np.ndarray, name: str) -> Floats:
    shown = design.where(is_judged_on[design.essays.of])
    if not len(shown.steps):
        return design.essays.mean(design.steps)
    if (panels := len(set(shown.panels.of[shown.raters.of]))) > 1:
        warn(Message("training.fair_unconnected", grade=name, count=panels))
    return RaschModel.fit(shown).fair_steps(design)


def _parsed(text: str, table: Table) -> GradedCriterion:
    """`COL`, or `NAME=COL1+COL2` for several raters. `=low,middle,high` after either gives the scale."""
    name, *rest = [text] if text in table.columns else text.split("=", 2)
    raters = re.split("[+,]", rest[0]) if rest else []
    are_columns = all(headers.named(table.columns, [rater]) and as_number(rater) is None for rater in raters)
    is_scale = not are_columns and len(rest) == 1 and ("," in rest[0] or "+" not in rest[0])
    if raters and not is_scale:
        columns, rest = list(dict.fromkeys(table.column(rater, "trait") for rater in raters)), rest[1:]
    else:
        columns = [name := table.column(name, "trait")]
    return GradedCriterion(Criterion(name, id=name), columns, next(iter(rest), None) or None)


def _of_rubric(rubric: Rubric | None, table: Table) -> Iterator[GradedCriterion]:
    """The criteria that have a column with their id or their name."""
    if rubric is None:
        return
    columns = [headers.named(table.columns, [criterion.id, criterion.name]) for criterion in rubric.criteria]
    if lacking := [
        criterion.name for criterion, own in zip(rubric.criteria, columns, strict=True) if not own
    ]:
        if not any(columns):
            raise UserError("training.no_criteria", name=table.name, criteria=lacking)
        warn(Message("training.criteria_lacking", name=table.name, criteria=lacking))
    scale = ";".join(level.name for level in rubric.levels) or None
    for criterion, own in zip(rubric.criteria, columns, strict=True):
        if own:
            yield GradedCriterion(criterion, own[:1], scale)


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
