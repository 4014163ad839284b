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
from betyg.study.raters.rating_list import RatingList
from betyg.study.training.continuation import EarlierEssays
from betyg.study.training.grade_columns import GradeColumns
from betyg.study.training.related import groups_by, related_essays, writer_columns
from betyg.study.training.splitting import PromptSplit, Splitter
from betyg.wording.errors import UserError
from betyg.wording.formatting import listed
from betyg.wording.messages import Message
from classifiers.splits import Ints

SPLIT_GROUP, EXPECTED = "split_group", "expected_value"
RUN_COLUMNS = ("id", "human", "grade", "value", "confidence", "fold", "human_value", SPLIT_GROUP, EXPECTED)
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
    grouped_by: list[str]
    """The columns that keep essays together, named or noticed."""
    is_fair: bool

    @property
    def reserved_positions(self) -> Ints:
        return np.concatenate([split.reserved.positions for split in self.splits.values()])

    @property
    def training_positions(self) -> Ints:
        return np.concatenate([split.training.positions for split in self.splits.values()])

    @cached_property
    def group_sizes(self) -> Ints:
        """Of the groups that hold several essays."""
        sides = [rows for split in self.splits.values() for rows in (split.training, split.reserved)]
        sizes = np.bincount(np.concatenate([rows.groups for rows in sides]))
        return sizes[sizes > 1]

    @property
    def known_prompts(self) -> list[str]:
        """Those of the training essays."""
        return [] if self.prompts is None else sorted(set(self.prompts[self.training_positions]))

    @property
    def caveats(self) -> list[str]:
        return self.input.caveats + [Message("training.mean_of_traits")] * self.grades.is_mean_of_traits

    @cached_property
    def digest(self) -> str:
        """Identifies the essays and their grades, whatever their order and the settings."""
        cells = self.input.source.table.cells[self.grades.overall or self.grades.names]
        grades = cells.map(lambda cell: cell.strip().casefold()).to_numpy().tolist()
        rows = sorted(zip(self.input.keys, self.input.digests, grades, strict=True))
        return hashlib.sha256(ascii(rows).encode()).hexdigest()[:24]


def prepare(
    given: EssayInput,
    options: SplitOptions,
    earlier: EarlierEssays | None = None,
    ratings: RatingList | None = None,
) -> Dataset:
    table = given.source.table
    warn(*given.source.warnings, *given.caveats)
    if earlier:
        earlier.check(given)
    if options.shared and not options.prompt:
        raise UserError("training.shared_without_prompt")
    if options.fair and options.merge:
        raise UserError("training.conflict", option="fair", other="merge")
    named = {"prompt": options.prompt, "group": options.group, "fold-column": options.fold_column}
    roles = {option: table.column(name, option) for option, name in named.items() if name}
    grades = GradeColumns.find(table, given.reading, options, ratings)
    by = [table.column(name, "by") for name in options.by]
    own_features = [table.column(name, "feature") for name in options.own_features]
    _check_roles(grades, by, own_features)
    given = replace(given, not_features=(*roles.values(), *grades.names, *by, *writer_columns(table)))
    usable, n_ungraded = _usable(given, grades)
    cells = {option: _filled(given, column, option, usable) for option, column in roles.items()}
    related = related_essays(given, [*roles.values(), *grades.names])
    warn(*(Message("training.writer_column", column=name) for name in related.writer_columns))
    groups = _groups(given, related.groups, roles.get("group"))

    prompts = cells.get("prompt")
    by_prompt: dict[str | None, Ints] = {None: usable}
    if prompts is not None and not options.shared:
        by_prompt = {name: usable[prompts[usable] == name] for name in sorted(set(prompts[usable]))}
    splitter = Splitter(given, grades, groups, options, earlier, cells.get("fold-column"))
    several = grades.overall if len(grades.overall) > 1 and not options.merge else []
    dataset = Dataset(
        input=given,
        grades=grades,
        splits={prompt: splitter.split(prompt, positions) for prompt, positions in by_prompt.items()},
        seed=options.seed,
        prompt_column=roles.get("prompt"),
        prompts=prompts,
        n_ungraded=n_ungraded,
        raters={f"rater{number}": table.cells[name] for number, name in enumerate(several, 1)},
        own_features=own_features,
        groups={name: np.array(table.labels(name), dtype=object) for name in by},
        earlier=earlier,
        grouped_by=[*filter(None, [roles.get("group")]), *related.writer_columns],
        is_fair=options.fair,
    )
    warn(*dataset.caveats[len(given.caveats) :])
    return dataset


def _check_roles(grades: GradeColumns, by: list[str], own_features: list[str]) -> None:
    for name in own_features:
        if name in (*grades.names, *by):
            raise UserError(
                "training.feature_is_group" if name in by else "training.feature_is_grade", column=name
            )
    if taken := [name for name in by if name in (*RUN_COLUMNS, *grades.names)]:
        raise UserError("training.by_name_taken", column=taken[0])


def _usable(given: EssayInput, grades: GradeColumns) -> tuple[Ints, int]:
    """The positions of the essays that have a grade and can be analysed, and how many have no grade."""
    table, ids, graded = given.source.table, given.source.ids, grades.graded()
    if ungraded := [ids[position] for position in np.flatnonzero(~graded)]:
        warn(Message("training.no_grade", count=len(ungraded), total=len(ids), ids=listed(ungraded)))
    if unusable := [ids[position] for position in given.problems if graded[position]]:
        warn(Message("training.unusable", count=len(unusable), ids=listed(unusable)))
    usable = [position for position in np.flatnonzero(graded).tolist() if position not in given.problems]
    if not usable:
        raise UserError("training.none_usable", name=table.name)
    return np.array(sorted(usable, key=given.keys.__getitem__)), len(ungraded)


def _filled(given: EssayInput, column: str, option: str, usable: Ints) -> np.ndarray:
    table = given.source.table
    cells = np.array(table.labels(column), dtype=object)
    if len(empty := usable[cells[usable] == ""]):
        raise UserError("training.empty_cell", place=table.place(empty.min(), column), option=option)
    return cells


def _groups(given: EssayInput, related: list[list[str]], column: str | None) -> Ints:
    """Related essays are one group, which also joins the groups that the user has named."""
    ids = given.source.ids
    joined = DisjointSet(ids)
    named = groups_by(given.source.table, column) if column else []
    for members in (*related, *([ids[position] for position in group] for group in named)):
        present = [id for id in members if id in joined]
        for id in present[1:]:
            joined.merge(present[0], id)
    keys = dict(zip(ids, given.keys, strict=True))
    ordered = sorted(joined.subsets(), key=lambda group: min(keys[id] for id in group))
    numbers = {id: number for number, group in enumerate(ordered) for id in group}
    return np.array([numbers[id] for id in ids])
