"""From a column of names, such as schools or prompts, to groups of rows."""

import re
from typing import NamedTuple

import numpy as np

from betyg.data import labels
from betyg.study.evaluation.columns import ComparedColumns, SourceColumn
from betyg.wording.errors import UserError
from betyg.wording.formatting import count
from classifiers.agreement.sums import Bins, Ints

MAX_GROUPS, MAX_PROMPTS = 20_000, 200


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
            f"{column.table.name}, column {column.name}, has {count(len(groups), 'group')}, and "
            f"{most:,} are allowed. Choose another column."
        )
    codes = {name: code for code, name in enumerate(groups)}
    return Grouping(column.name, groups, np.array([codes.get(name, -1) for name in names], dtype=int))


def read_groupings(sources: ComparedColumns, rows: Ints, notes: list[str]) -> list[Grouping]:
    groupings = [grouping(column) for column in sources.by]
    for by in groupings:
        if lacking := int((by.codes[rows] < 0).sum()):
            notes.append(f"Left out of the groups by {by.name} for an empty cell: {count(lacking)}.")
    return groupings


def _natural(name: str) -> list[str | int]:
    """Sorts 9B before 10A."""
    return [int(part) if at % 2 else part for at, part in enumerate(re.split("([0-9]+)", name))]
