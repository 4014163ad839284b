"""The median of each feature among the training essays, in all and by grade."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from classifiers.scale import Floats, Scale
from classifiers.state import State

MOST_GRADES = 7
"""A wider scale is shown as this many bands of grades, at most, with about as many essays in each."""


@dataclass(frozen=True)
class TypicalValues:
    names: list[str]
    overall: Floats
    grades: list[str]
    by_grade: Floats
    """A row a grade, a column a feature."""

    @classmethod
    def learn(cls, table: pd.DataFrame, human: Floats, scale: Scale) -> Self:
        levels = pd.Series(scale.index(human), table.index)
        bands = levels
        if levels.nunique() > MOST_GRADES:
            bands = np.ceil(levels.rank(pct=True) * MOST_GRADES)
        ends = levels.groupby(bands).agg(["min", "max"]).to_numpy()
        grades = ["–".join(dict.fromkeys(scale.labels[end] for end in pair)) for pair in ends]
        return cls(list(table), table.median().to_numpy(), grades, table.groupby(bands).median().to_numpy())

    @classmethod
    def restore(cls, state: State) -> Self:
        names, grades = ([str(name) for name in state[key]] for key in ("names", "grades"))
        overall = np.asarray(state["overall"], float).reshape(len(names))
        return cls(
            names, overall, grades, np.asarray(state["by_grade"], float).reshape(len(grades), len(names))
        )
