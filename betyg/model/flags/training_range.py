"""The lengths and distances within which a model has grounds for a grade."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from betyg.model.flags.flag import Flag
from classifiers.scale import Floats
from classifiers.state import State

SHORTEST = 1 / 2
LONGEST = 3
FURTHEST = 1.6
"""The range ends at these multiples of the limits for `too_short`, `too_long` and `unusual`. They were chosen
so that about one in a thousand of ASAP's and ELLIPSE's essays lies outside."""
WILDEST = 8
"""Standard deviations that half of the features may lie from the training essays' median."""
USUAL_SHARE = 0.02
"""Lengths that this share of the training essays have are inside the range, whatever the limits."""


@dataclass(frozen=True)
class TrainingRange:
    shortest: float
    longest: float
    """In words."""
    furthest: float
    """In `Oddness.distances`."""
    short_grade: float
    """The value of the highest grade that a text below `shortest` may get. Minus infinity allows none."""

    @classmethod
    def of_limits(cls, limits: Mapping[str, float], words: float | None) -> Self:
        """From the warnings' limits and the median length alone."""
        shortest = SHORTEST * limits["too_short"] * words if words and "too_short" in limits else -np.inf
        longest = LONGEST * limits["too_long"] * words if words and "too_long" in limits else np.inf
        return cls(shortest, longest, FURTHEST * limits.get("unusual", np.inf), -np.inf)

    @classmethod
    def learn(cls, limits: Mapping[str, float], lengths: Floats, human: Floats | None) -> Self:
        """A very short text may get the median grade of the very short training essays, or a lower one."""
        if np.isnan(lengths).all():
            return cls.of_limits(limits, None)
        least, median, most = np.nanquantile(lengths, [USUAL_SHARE, 0.5, 1 - USUAL_SHARE], method="nearest")
        plain = cls.of_limits(limits, median if median > 0 else None)
        shortest = min(plain.shortest, least)
        short = np.empty(0) if human is None else human[lengths < shortest]
        grade = np.quantile(short, 0.5, method="lower") if len(short) else -np.inf
        return cls(float(shortest), float(max(plain.longest, 2 * most)), plain.furthest, float(grade))

    def outside(self, measures: pd.DataFrame, grades: Floats) -> dict[int, Flag]:
        """By index, a flag for each essay outside. `grades` are the values of the suggested grades."""
        words, distance, wildness = (
            measures.reindex(columns=["words", "oddness", "wildness"]).to_numpy(float).T
        )
        tests = (
            ("distance", wildness, WILDEST, wildness > WILDEST),
            ("distance", distance, self.furthest, distance > self.furthest),
            ("long", words, self.longest, words > self.longest),
            ("short", words, np.ceil(self.shortest), (words < self.shortest) & (grades > self.short_grade)),
        )
        return {
            int(measures.index[at]): Flag("out_of_range", float(values[at]), float(limit), test=test)
            for test, values, limit, passed in tests
            for at in np.flatnonzero(passed)
        }

    def export(self) -> State:
        """JSON has no infinity, so an open end is left out."""
        return {name: value for name, value in vars(self).items() if np.isfinite(value)}

    @classmethod
    def restore(cls, state: State) -> Self:
        ends = {"shortest": -np.inf, "longest": np.inf, "furthest": np.inf, "short_grade": -np.inf}
        return cls(**{name: float(state.get(name, end)) for name, end in ends.items()})
