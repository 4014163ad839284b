"""From a column of names, such as schools or prompts, to groups of rows."""

import re
from typing import NamedTuple

import numpy as np

from betyg.data import labels
from betyg.study.evaluation.columns import ComparedColumns, SourceColumn
from betyg.wording.errors import UserError
from betyg.wording.messages import Message
from classifiers.agreement.sums import Bins, Ints

MAX_GROUPS = 20_000


class Grouping(NamedTuple):
    name: str
    labels: list[str]
    codes: Ints
    """A position in `labels` for each row, or -1."""

    def among(self, rows: Ints) -> tuple[list[str], Ints, Bins]:
        """The groups that these rows have, which of the rows have one, and each one's."""
        grouped = np.flatnonzero(self.codes[rows] >= 0)
        present, codes = np.unique(self.codes[rows][grouped], return_inverse=True)
        return [self.labels[code] for code in present], grouped, Bins(codes, len(present))


def grouping(column: SourceColumn, most: int = MAX_GROUPS) -> Grouping:
    names = labels.unified(column.names())
    groups = sorted(set(names) - {""}, key=lambda name: (_natural(labels.key(name)), name))
    if len(groups) > most:
        raise UserError(
            "comparing.too_many_groups",
            name=column.table.name,
            column=column.name,
            count=len(groups),
            most=most,
        )
    codes = {name: code for code, name in enumerate(groups)}
    return Grouping(column.name, groups, np.array([codes.get(name, -1) for name in names], dtype=int))


def clusters_of(column: SourceColumn | None) -> Ints | None:
    """A number for each row. One with an empty cell is alone."""
    if column is None:
        return None
    codes = grouping(column, most=len(column.cells)).codes
    return np.where(codes < 0, codes.max() + 1 + np.arange(len(codes)), codes)


def read_groupings(sources: ComparedColumns, rows: Ints, notes: list[str]) -> list[Grouping]:
    groupings = [grouping(column) for column in sources.by]
    for by in groupings:
        if lacking := int((by.codes[rows] < 0).sum()):
            notes.append(Message("comparing.no_group", by=by.name, count=lacking))
    return groupings


def _natural(name: str) -> list[str | int]:
    """Sorts 9B before 10A."""
    return [int(part) if at % 2 else part for at, part in enumerate(re.split("([0-9]+)", name))]
