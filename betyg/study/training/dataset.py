"""Which essays each model trains on, and which are reserved. All is settled before anything is learned."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import DisjointSet

from betyg.data.essay_input import EssayInput
from betyg.notices import warn
from betyg.options import SplitOptions
from betyg.study.training.continuation import EarlierEssays
from betyg.study.training.merging import merged
from betyg.study.training.splitting import (
    LEAST_ESSAYS,
    GradedRows,
    PromptSplit,
    check_levels,
    folds_of,
    set_aside,
)
from betyg.study.training.traits import MEAN_OF_TRAITS, GradeColumns
from betyg.wording.errors import UserError
from betyg.wording.formatting import count, listed
from classifiers.errors import DataError
from classifiers.scale import Floats, Scale
from classifiers.splits import Ints

RUN_COLUMNS = ("id", "human", "grade", "value", "confidence", "fold", "human_value")
"""A group's column goes into predictions.csv, beside these."""


@dataclass(frozen=True)
class Dataset:
    input: EssayInput
    grades: GradeColumns
    splits: dict[str | None, PromptSplit]
    """By prompt, or under None for one scorer of all essays."""
    seed: int
    prompt_column: str | None
    prompts: np.ndarray | None
    """Each essay's prompt."""
    n_ungraded: int
    raters: dict[str, pd.Series]
    """Each rater's grades as typed, if there are several and the scale is still theirs."""
    own_features: list[str]
    """The user's columns that are added to the features."""
    groups: dict[str, np.ndarray]
    """Each essay's group in the columns that fairness is checked by. No scorer gets them."""
    earlier: EarlierEssays | None
    """Those of the run that this one continues."""

    @property
    def reserved_positions(self) -> Ints:
        return np.concatenate([split.reserved.positions for split in self.splits.values()])

    @property
    def training_positions(self) -> Ints:
        return np.concatenate([split.training.positions for split in self.splits.values()])

    @property
    def known_prompts(self) -> list[str]:
        """Those of the training essays."""
        return [] if self.prompts is None else sorted(set(self.prompts[self.training_positions]))

    @property
    def caveats(self) -> list[str]:
        return self.input.caveats + [MEAN_OF_TRAITS] * self.grades.is_mean_of_traits

    @cached_property
    def digest(self) -> str:
        """Identifies the essays and their grades, whatever their order and the settings."""
        cells = self.input.source.table.cells[self.grades.overall or self.grades.names]
        grades = cells.map(lambda cell: cell.strip().casefold()).to_numpy().tolist()
        rows = sorted(zip(self.input.keys, self.input.digests, grades, strict=True))
        return hashlib.sha256(ascii(rows).encode()).hexdigest()[:24]


def prepare(given: EssayInput, options: SplitOptions, earlier: EarlierEssays | None = None) -> Dataset:
    table = given.source.table
    warn(*given.source.warnings, *given.caveats)
    if earlier:
        earlier.check(given)
    if options.shared and not options.prompt:
        raise UserError("--shared needs --prompt COL, the column that tells the prompts apart.")
    named = {"--prompt": options.prompt, "--group": options.group, "--fold-column": options.fold_column}
    roles = {option: table.column(name, option) for option, name in named.items() if name}
    grades = GradeColumns.find(table, given.reading, options.traits)
    by = [table.column(name, "--by") for name in options.by]
    own_features = [table.column(name, "--feature") for name in options.own_features]
    _check_roles(grades, by, own_features)
    given = replace(given, not_features=(*roles.values(), *grades.traits, *by))
    usable, n_ungraded = _usable(given, grades)
    cells = {option: _filled(given, column, option, usable) for option, column in roles.items()}
    groups = _groups(given, cells.get("--group"))

    prompts = cells.get("--prompt")
    by_prompt: dict[str | None, Ints] = {None: usable}
    if prompts is not None and not options.shared:
        by_prompt = {name: usable[prompts[usable] == name] for name in sorted(set(prompts[usable]))}
    splits = {}
    for name, positions in by_prompt.items():
        subject = f"{table.name}, prompt {name}" if name else table.name
        traits = grades.read_traits(positions)
        scale, values = merged(grades.read_overall(positions, traits), options.merge)
        rows = GradedRows(positions, values, groups[positions], {n: one.values for n, one in traits.items()})
        try:
            check_levels(values, scale, options.folds, subject)
            training, reserved = set_aside(given, rows, options, earlier)
            folds = folds_of(given, training, options, cells.get("--fold-column"))
        except DataError as error:
            raise UserError(f"{subject}: {error}") from error
        scales = {
            n: one.scale for n, one in traits.items() if _learnable(training.traits[n], one.scale, n, subject)
        }
        splits[name] = PromptSplit(scale, training, folds, reserved, scales)
    several = grades.overall if len(grades.overall) > 1 and not options.merge else []
    raters = {f"rater{number}": table.cells[name] for number, name in enumerate(several, 1)}
    labels = {name: np.array(table.labels(name), dtype=object) for name in by}
    dataset = Dataset(
        given,
        grades,
        splits,
        options.seed,
        roles.get("--prompt"),
        prompts,
        n_ungraded,
        raters,
        own_features,
        labels,
        earlier,
    )
    warn(*dataset.caveats[len(given.caveats) :])
    return dataset


def _check_roles(grades: GradeColumns, by: list[str], own_features: list[str]) -> None:
    for name in own_features:
        if name in (*grades.names, *by):
            role = (
                "a group, which is never a scorer's input" if name in by else "a grade that is to be learned"
            )
            raise UserError(f"--feature {name}: that column is {role}. Leave one of the options out.")
    if taken := [name for name in by if name in (*RUN_COLUMNS, *grades.names)]:
        raise UserError(
            f"--by {taken[0]}: the run's tables use that name for something else. Rename the column."
        )


def _learnable(values: Floats, scale: Scale, trait: str, subject: str) -> bool:
    known = values[np.isfinite(values)]
    if not (enough := len(known) >= LEAST_ESSAYS and len(np.unique(scale.nearest(known))) > 1):
        warn(f"{subject}: {trait} is left out. It needs {LEAST_ESSAYS} training essays and two grade levels.")
    return enough


def _usable(given: EssayInput, grades: GradeColumns) -> tuple[Ints, int]:
    """The positions of the essays that have a grade and can be analysed, and how many have no grade."""
    table, ids, graded = given.source.table, given.source.ids, grades.graded()
    if ungraded := [ids[position] for position in np.flatnonzero(~graded)]:
        warn(f"Left out for having no grade: {len(ungraded):,} of {count(len(ids))} ({listed(ungraded)}).")
    if unusable := [ids[position] for position in given.problems if graded[position]]:
        warn(f"Left out: {count(len(unusable), 'graded essay')} that can't be analysed ({listed(unusable)}).")
    usable = [position for position in np.flatnonzero(graded).tolist() if position not in given.problems]
    if not usable:
        raise UserError(f"{table.name} has no graded essay that can be analysed.")
    return np.array(sorted(usable, key=given.keys.__getitem__)), len(ungraded)


def _filled(given: EssayInput, column: str, option: str, usable: Ints) -> np.ndarray:
    table = given.source.table
    cells = np.array(table.labels(column), dtype=object)
    if len(empty := usable[cells[usable] == ""]):
        raise UserError(f"{table.place(empty.min(), column)} is empty, and {option} needs it. Fill it in.")
    return cells


def _groups(given: EssayInput, named: np.ndarray | None) -> Ints:
    """Copies of a text are one group, which also joins the groups that the user has named."""
    ids = given.source.ids
    joined = DisjointSet(ids)
    together = list(given.copies)
    if named is not None:
        together += pd.Series(ids).groupby(named).agg(list).tolist()
    for members in together:
        present = [id for id in members if id in joined]
        for id in present[1:]:
            joined.merge(present[0], id)
    keys = dict(zip(ids, given.keys, strict=True))
    ordered = sorted(joined.subsets(), key=lambda group: min(keys[id] for id in group))
    numbers = {id: number for number, group in enumerate(ordered) for id in group}
    return np.array([numbers[id] for id in ids])
