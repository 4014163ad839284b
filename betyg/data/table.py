"""A user's table as cells of text, and its columns as numbers or as names of groups."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from betyg.data import headers, numbers
from betyg.data.labels import unified
from betyg.wording.errors import UserError
from betyg.wording.messages import Message


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    cells: pd.DataFrame
    """Text, with "" for an empty cell, indexed by the row number that the user sees."""
    warnings: list[str] = field(default_factory=list)
    numbered: bool = False
    """Whether it had no ids, so that its essays go by their rows' numbers."""
    holds_suggestions: bool = False
    """Whether betyg is known to have written its suggestions to this file."""
    scale: str = ""
    """That of its grades, if it is a platform's sheet that tells it."""

    @classmethod
    def of_frame(cls, frame: pd.DataFrame, name: str) -> "Table":
        """A DataFrame as if it had been saved and read, so that both give the same results."""
        names = headers.column_names([str(column) for column in frame.columns])
        columns = {name: _as_cells(frame.iloc[:, at]) for at, name in enumerate(names)}
        cells = pd.DataFrame(columns, pd.RangeIndex(len(frame)), copy=False)
        return cls(name, cells.set_axis(pd.RangeIndex(1, len(frame) + 1)))

    def column(self, wanted: str, option: str) -> str:
        """The column that the user means by `wanted`, which they gave to the parameter `option`."""
        for same in (str, headers.fold, headers.key):
            found = [name for name in self.columns if same(name) == same(wanted) != ""]
            if len(found) == 1:
                return found[0]
        raise UserError(
            "tables.several_columns" if found else "tables.no_column",
            name=self.name, column=wanted, option=option.replace("_", "-"), columns=self.columns,
        )  # fmt: skip

    def first_filled(self, names: Sequence[str]) -> str:
        """The first column that goes by one of the names and has something in it. Empty if none does."""
        return next((name for name in headers.named(self.columns, names) if any(self.cells[name])), "")

    @property
    def columns(self) -> list[str]:
        return list(self.cells.columns)

    def place(self, position: int, column: str) -> Message:
        return Message("tables.place", name=self.name, row=str(self.cells.index[position]), column=column)

    def labels(self, column: str) -> list[str]:
        """Names of groups, such as schools. `norra ` and `Norra` are one, spelled as most rows have it."""
        return unified(self.cells[column].tolist())

    def numbers(self, column: str) -> NDArray[np.float64]:
        """The column's numbers, with NaN for a cell that is empty or says `NA` or the like."""
        text = self.cells[column]
        values = numbers.parse(text)
        if np.isnan(values).any() and (wrong := np.isnan(values) & ~numbers.is_missing(text)).any():
            position = int(wrong.argmax())
            raise UserError(
                "tables.no_number", place=self.place(position, column), cell=text.iloc[position][:40]
            )
        self._refuse_doubt(column, values)
        return values

    def _refuse_doubt(self, column: str, values: NDArray[np.float64]) -> None:
        """`1,234` is a fraction, unless the table's other numbers suggest that it may be thousands."""
        if not (doubt := numbers.doubtful(self.cells[column])):
            return
        mark, position = doubt
        among_counts = ((np.abs(values) >= 100) & (values == np.round(values))).any()
        if mark not in self._decimal_marks and (self._decimal_marks or among_counts):
            cell = self.cells[column].iloc[position]
            raise UserError("tables.maybe_thousands", place=self.place(position, column), cell=cell)

    @cached_property
    def _decimal_marks(self) -> set[str]:
        return {mark for name in self.columns for mark in numbers.decimal_marks(self.cells[name])}

    def without(self, column: str) -> "Table":
        return replace(self, cells=self.cells.drop(columns=column))


LONG_CELL = 200


def _as_cells(column: pd.Series) -> pd.Series:
    """pandas holds whole numbers as floats once one is missing, so `7.0` is written as `7`."""
    if pd.api.types.is_float_dtype(column):
        return numbers.as_cells(column.to_numpy(np.float64, na_value=np.nan))
    values = column.astype(object).where(column.notna(), "").tolist()
    cells = [str(value).removesuffix(".0") if isinstance(value, float) else str(value) for value in values]
    return pd.Series(cells, dtype=object)
