"""What a search chooses among: a family, a number of features and a point of the family's grid."""

import itertools
import math
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Real
from typing import Any, Self

import numpy as np

from classifiers.errors import DataError
from classifiers.estimators import ESTIMATORS, Estimator
from classifiers.scale import Scale
from classifiers.scorers.registry import Grid, ScorerFamily, family
from classifiers.search.ranking import fewest_features

MAX_FEATURES_DROPPED_SINGLY = 60
"""Of more features than this, elimination drops a tenth at a time."""
FINER_STEPS = 2.0 ** np.arange(-1.5, 2, 0.5)


@dataclass(frozen=True)
class Candidate:
    classifier: str
    n_features: int
    point: tuple[tuple[str, Any], ...] = ()

    @property
    def family(self) -> ScorerFamily:
        return family(self.classifier)

    @property
    def params(self) -> dict[str, Any]:
        return dict(self.point)

    @property
    def shown_params(self) -> dict[str, Any]:
        """With text in place of a user's regressors."""
        return {
            name: " ".join(repr(value).split()) if name in ("regressor", "regressors") else value
            for name, value in self.point
        }

    @cached_property
    def canonical_params(self) -> dict[str, Any]:
        return dict(self.family.canonical_params(self.params, self.n_features))

    @cached_property
    def model(self) -> Hashable:
        """Equal for candidates that give the same model."""
        return self.apart_from()

    def apart_from(self, *names: str | None) -> Hashable:
        """Equal for candidates whose models differ in these parameters only."""
        rest = {name: value for name, value in self.canonical_params.items() if name not in names}
        return self.classifier, self.n_features, repr(rest)

    def with_params(self, **params: Any) -> Self:
        return replace(self, point=tuple((self.params | params).items()))

    def scorer(self, scale: Scale, seed: int) -> Estimator:
        scorer = ESTIMATORS[self.classifier]()
        seeds = dict.fromkeys({"seed", "random_state"} & scorer.get_params().keys(), seed)
        return scorer.set_params(**{"scale": scale, **seeds, **self.params})


def distinct(candidates: Iterable[Candidate]) -> list[Candidate]:
    """The first candidate for each model."""
    first: dict[Hashable, Candidate] = {}
    for candidate in candidates:
        first.setdefault(candidate.model, candidate)
    return list(first.values())


def finer(best: Candidate, given: Grid) -> list[Candidate]:
    """The grid in steps of 2^0.5 around a point, for the parameters that the user has left to us."""
    names = [name for name in best.family.refines if name not in given]
    axes = [(best.params[name] * FINER_STEPS).tolist() for name in names]
    return [best.with_params(**dict(zip(names, point, strict=True))) for point in itertools.product(*axes)]


def candidates_of(name: str, features: Sequence[str], given: Grid) -> list[Candidate]:
    """The family's whole grid, with the user's values in place of its own. The fewest features come first."""
    grid = {**family(name).grid, **checked_grid(name, given)}
    sizes = [len(features)]
    if family(name).eliminates:
        if not features:
            raise DataError(f"{name} needs numeric features, and the table has none.")
        fewest = fewest_features(features)
        wanted = grid.pop("n_features", None) or _sizes(len(features))
        sizes = sorted({min(max(size, fewest), len(features)) for size in wanted})
    points = [tuple(zip(grid, values, strict=True)) for values in itertools.product(*grid.values())]
    return [Candidate(name, size, point) for size in sizes for point in points]


def _sizes(count: int) -> list[int]:
    sizes = [count]
    while sizes[-1] > 1:
        sizes.append(
            sizes[-1] - 1
            if sizes[-1] <= MAX_FEATURES_DROPPED_SINGLY
            else max(MAX_FEATURES_DROPPED_SINGLY, sizes[-1] * 9 // 10)
        )
    return sizes


def checked_grid(name: str, given: Grid) -> Grid:
    """The user's values for a family, each in its parameter's type."""
    if not given:
        return {}
    defaults = ESTIMATORS[name]().get_params()
    defaults = {key: value for key, value in defaults.items() if key not in ("scale", "seed")}
    if family(name).eliminates:
        defaults["n_features"] = 1
    grid = {}
    for parameter, values in given.items():
        if parameter not in defaults:
            raise DataError(f"{name} has no parameter {parameter!r}. It has {', '.join(defaults) or 'none'}.")
        values = list(values) if isinstance(values, list | tuple | range | np.ndarray) else [values]
        if not values:
            raise DataError(f"The grid gives no value for {name}'s {parameter}.")
        if family(name).eliminates:
            values = sorted({_checked_value(name, parameter, v, defaults[parameter]) for v in values})
        grid[parameter] = values
    return grid


def _checked_value(name: str, parameter: str, value: Any, default: Any) -> Any:
    number = float(value) if isinstance(value, Real | np.bool_) else math.nan
    kind: type = int if default is None else type(default)
    if kind is bool:
        allowed, valid = "true or false", number in (0, 1)
    elif kind is int:
        most = 10 if parameter == "degree" else 10**9
        allowed, valid = f"a whole number from 1 to {most:,}", 1 <= number <= most and number.is_integer()
    else:
        least = 0 if parameter == "coef0" else 1e-12
        allowed, valid = f"a number from {least:g} to 1e+12", least <= number <= 1e12
    if not valid:
        raise DataError(f"{name}'s {parameter} is {allowed}, but the grid has {value!r}.")
    return kind(number)
