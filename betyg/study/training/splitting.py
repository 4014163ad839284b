"""One scorer's essays, split into the reserve and the folds."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from betyg.data.essay_input import EssayInput
from betyg.notices import warn
from betyg.options import SplitOptions
from betyg.study.training.continuation import EarlierEssays
from betyg.wording.formatting import listed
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


def check_levels(values: Floats, scale: Scale, folds: int, subject: str) -> None:
    counts = np.bincount(scale.index(values), minlength=len(scale.labels))
    used = {label: int(count) for label, count in zip(scale.labels, counts, strict=True) if count}
    if len(used) < 2:
        raise DataError(
            f"every essay has the grade {next(iter(used))}. At least two grade levels are needed."
        )
    if rare := [f"{label} has {n} essay{'s' * (n > 1)}" for label, n in used.items() if n < folds]:
        warn(f"{subject}: some grades are too rare to be learned well: {listed(rare)}. See --merge.")


def set_aside(
    given: EssayInput, rows: GradedRows, options: SplitOptions, earlier: EarlierEssays | None
) -> tuple[GradedRows, GradedRows]:
    """The training essays and the reserved ones."""
    keys = np.array(given.keys, dtype=object)[rows.positions]
    aside, trained, neither = (
        earlier.sides(given, rows.positions, rows.groups) if earlier else np.zeros((3, len(rows)), bool)
    )
    new = ~(aside | trained | neither)
    if not earlier or len(np.unique(rows.groups[new])) > 1:
        aside[new] = reserve(keys[new], rows.values[new], rows.groups[new], options.reserve, options.seed)
    return rows.where(~aside & ~neither), rows.where(aside)


def folds_of(given: EssayInput, training: GradedRows, options: SplitOptions, own: np.ndarray | None) -> Ints:
    """`own` is the column of --fold-column."""
    needed = max(LEAST_ESSAYS, LEAST_PER_FOLD * options.folds * (own is None))
    if len(training) < needed:
        raise DataError(
            f"too few essays: {len(training)} are left to train on, and at least {needed} are needed "
            f"({LEAST_PER_FOLD} a fold, and {LEAST_ESSAYS} in all). Add essays, or lower --folds. "
            "For one class with a few grades, use `betyg suggest`."
        )
    if own is not None:
        return _whole_groups(own[training.positions], training.groups)
    keys = np.array(given.keys, dtype=object)[training.positions]
    return make_folds(keys, training.values, training.groups, options.folds, options.seed)


def _whole_groups(names: np.ndarray, groups: Ints) -> Ints:
    """The user's folds, with each group in the fold of its first essay."""
    given = np.unique(names, return_inverse=True)[1]
    folds = pd.Series(given).groupby(groups).transform("first").to_numpy()
    if moved := int((folds != given).sum()):
        warn(
            f"{moved:,} essays are moved from the fold that --fold-column gives, to join their copy or group."
        )
    if len(np.unique(folds)) < 2:
        raise DataError("--fold-column puts all essays in one fold. At least two are needed.")
    return folds
