"""Feature tables, ours or anyone's: an id, a grade and numeric columns."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from betyg.data import headers, numbers
from betyg.data.table import Table
from betyg.options import ReadOptions
from betyg.wording.errors import UserError
from betyg.wording.messages import Message

COUNTERS = ("index", "level_0", "row", "rad")


@dataclass(frozen=True, eq=False)
class FeatureTable:
    name: str
    ids: list[str]
    table: Table
    """The columns beside the id, a row an essay."""
    warnings: list[str]
    numeric: list[str]
    """The columns that may be features."""

    def features(self, exclude: Iterable[str] = ()) -> pd.DataFrame:
        """Every numeric column but the id, the grades and `exclude`, a row an essay."""
        excluded = set(exclude)
        if not (columns := [name for name in self.numeric if name not in excluded]):
            raise UserError("tables.no_features", name=self.name, columns=self.table.columns)
        return pd.DataFrame({name: self.table.numbers(name) for name in columns})


def is_numeric(cells: pd.Series) -> bool:
    """Whether at least half of what is filled in is numbers. The rest are then named as mistakes."""
    return 2 * np.isfinite(numbers.parse(cells)).sum() >= (~numbers.is_missing(cells)).sum()


def feature_columns(table: Table, reading: ReadOptions, notes: list[str]) -> list[str]:
    """The numeric columns but grades, ids and row numbers. The notes name what is left out."""
    grades = headers.named(table.columns, headers.GRADE)
    targets = headers.named(table.columns, reading.targets) or grades
    labels = set(grades + headers.named(table.columns, headers.ID + COUNTERS))
    numeric: list[str] = []
    text: list[str] = []
    others: list[str] = []
    for name in table.columns:
        if name in targets:
            continue
        if name in labels or headers.is_unnamed(name):
            others.append(name)
        else:
            (numeric if is_numeric(table.cells[name]) else text).append(name)
    if text:
        notes.append(Message("tables.text_columns", name=table.name, columns=text))
    if others:
        notes.append(Message("tables.label_columns", name=table.name, columns=others))
    return numeric
