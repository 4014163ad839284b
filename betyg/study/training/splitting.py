"""One scorer's essays, split into the reserve and the folds."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from betyg.data.essay_input import EssayInput
from betyg.notices import warn
from betyg.options import SplitOptions
from betyg.study.training.continuation import EarlierEssays
from betyg.study.training.grade_columns import GradeColumns
from betyg.study.training.merging import merged
from betyg.wording.errors import UserError, message_of
from betyg.wording.formatting import listed
from betyg.wording.messages import Message
from classifiers.errors import DataError
from classifiers.scale import Floats, Scale
from classifiers.splits import Ints, make_folds, reserve

LEAST_ESSAYS = 10
LEAST_PER_FOLD = 2


@dataclass(frozen=True)
class GradedRows:
    """Graded essays in the order of their keys, so that no result depends on the order in the file."""

    positions: Ints
    values: Floats
    groups: Ints
    """Essays with the same number stay on one side of every split."""
    traits: dict[str, Floats] = field(default_factory=dict)
    """NaN where an essay lacks the trait."""

    def __len__(self) -> int:
        return len(self.positions)

    def where(self, chosen: np.ndarray) -> "GradedRows":
        traits = {name: values[chosen] for name, values in self.traits.items()}
        return GradedRows(self.positions[chosen], self.values[chosen], self.groups[chosen], traits)

    @property
    def groups_if_any(self) -> Ints | None:
        return self.groups if len(np.unique(self.groups)) < len(self) else None


@dataclass(frozen=True)
class PromptSplit:
    scale: Scale
    training: GradedRows
    folds: Ints
    reserved: GradedRows
    trait_scales: dict[str, Scale] = field(default_factory=dict)
    """Of the traits that can be learned from the training essays."""


@dataclass(frozen=True)
class Splitter:
    given: EssayInput
    grades: GradeColumns
    groups: Ints
    options: SplitOptions
    earlier: EarlierEssays | None
    own_folds: np.ndarray | None
    """Those that the user has chosen, if any."""

    def split(self, prompt: str | None, positions: Ints) -> PromptSplit:
        name = self.given.source.table.name
        subject = Message("training.of_prompt", name=name, prompt=prompt) if prompt else name
        scale, rows, scales = self._graded(positions)
        try:
            _check_levels(rows.values, scale, self.options.folds, subject)
            is_trained, is_reserved = self._set_aside(rows)
            folds = self._folds(rows.where(is_trained))
        except (DataError, UserError) as error:
            raise UserError("training.about", subject=subject, message=message_of(error)) from error
        if self.options.fair:
            rows = self._graded(positions, judged_on=positions[is_trained])[1]
        training = rows.where(is_trained)
        learnable = {
            n: own for n, own in scales.items() if _is_learnable(training.traits[n], own, n, subject)
        }
        return PromptSplit(scale, training, folds, rows.where(is_reserved), learnable)

    def _graded(
        self, positions: Ints, judged_on: Ints | None = None
    ) -> tuple[Scale, GradedRows, dict[str, Scale]]:
        overall, traits = self.grades.read(positions, judged_on)
        scale, values = merged(overall, self.options.merge)
        rows = GradedRows(
            positions, values, self.groups[positions], {n: own.values for n, own in traits.items()}
        )
        return scale, rows, {name: own.scale for name, own in traits.items()}

    def _keys(self, rows: GradedRows) -> np.ndarray:
        return np.array(self.given.keys, dtype=object)[rows.positions]

    def _set_aside(self, rows: GradedRows) -> tuple[np.ndarray, np.ndarray]:
        """Which essays are trained on, and which reserved."""
        aside, trained, neither = np.zeros((3, len(rows)), bool)
        if self.earlier:
            aside, trained, neither = self.earlier.sides(self.given, rows.positions, rows.groups)
        new = rows.where(is_new := ~(aside | trained | neither))
        if not self.earlier or len(np.unique(new.groups)) > 1:
            aside[is_new] = reserve(
                self._keys(new), new.values, new.groups, self.options.reserve, self.options.seed
            )
        return ~aside & ~neither, aside

    def _folds(self, training: GradedRows) -> Ints:
        folds, groups = self.options.folds, len(np.unique(training.groups))
        needed = max(LEAST_ESSAYS, LEAST_PER_FOLD * folds * (self.own_folds is None))
        if len(training) < needed:
            raise UserError(
                "training.too_few",
                count=len(training),
                needed=needed,
                per_fold=LEAST_PER_FOLD,
                least=LEAST_ESSAYS,
            )
        if self.own_folds is not None:
            return _whole_groups(self.own_folds[training.positions], training.groups)
        if 1 < groups < folds and not self.options.group:
            warn(Message("training.fewer_folds", groups=groups, folds=folds))
            folds = groups
        return make_folds(self._keys(training), training.values, training.groups, folds, self.options.seed)


def _check_levels(values: Floats, scale: Scale, folds: int, subject: str) -> None:
    counts = np.bincount(scale.index(values), minlength=len(scale.labels))
    used = {label: int(count) for label, count in zip(scale.labels, counts, strict=True) if count}
    if len(used) < 2:
        raise UserError("training.one_level", grade=next(iter(used)))
    if rare := [
        Message("training.rare_level", grade=label, count=n) for label, n in used.items() if n < folds
    ]:
        warn(Message("training.rare_levels", subject=subject, levels=listed(rare)))


def _is_learnable(values: Floats, scale: Scale, trait: str, subject: str) -> bool:
    known = values[np.isfinite(values)]
    if not (enough := len(known) >= LEAST_ESSAYS and len(np.unique(scale.nearest(known))) > 1):
        warn(Message("training.trait_left_out", subject=subject, trait=trait, least=LEAST_ESSAYS))
    return enough


def _whole_groups(names: np.ndarray, groups: Ints) -> Ints:
    """The user's folds, with each group in the fold of its first essay."""
    given = np.unique(names, return_inverse=True)[1]
    folds = pd.Series(given).groupby(groups).transform("first").to_numpy()
    if moved := int((folds != given).sum()):
        warn(Message("training.moved_from_fold", count=moved))
    if len(np.unique(folds)) < 2:
        raise UserError("training.one_fold")
    return folds
