"""All that training gives, as values."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from betyg.model.model import Model
from betyg.study.training.result import RunResult


@dataclass(frozen=True)
class Opening:
    """One look at the reserved essays."""

    time: str
    forced: bool


@dataclass(frozen=True)
class ReserveSides:
    """The ids, or the digests, of the essays on each side of the reserve."""

    reserved: frozenset[str] = frozenset()
    trained: frozenset[str] = frozenset()

    def joined(self, other: "ReserveSides") -> "ReserveSides":
        return ReserveSides(self.reserved | other.reserved, self.trained | other.trained)

    def find(self, keys: Sequence[str]) -> np.ndarray:
        """Two rows: whether each key is among the reserved, and among the trained."""
        return np.array([[key in side for key in keys] for side in (self.reserved, self.trained)], dtype=bool)


@dataclass(eq=False, repr=False)
class TrainedRun:
    result: RunResult
    predictions: pd.DataFrame
    """The training essays' out-of-fold grades, as in predictions.csv."""
    candidates: pd.DataFrame
    ranking: pd.DataFrame
    get_model: Callable[[], Model]
    get_sealed: Callable[[], pd.DataFrame]
    """The reserved essays' grades, for the test alone. A stored run reads both only when they are needed."""
    get_digests: Callable[[], ReserveSides]
    """Of its essays, and those of the runs that it continues."""
    openings: list[Opening] = field(default_factory=list)
    test_predictions: pd.DataFrame | None = None
    """The reserved essays' grades, once they have been opened."""

    @cached_property
    def model(self) -> Model:
        return self.get_model()

    @property
    def reserved(self) -> pd.DataFrame:
        """The reserved essays' ids, and their prompts if they have any."""
        return self.get_sealed().filter(["id", "prompt"])
