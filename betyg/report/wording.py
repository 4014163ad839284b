"""How statistics, features and scorers are named, explained and written."""

import math
from typing import NamedTuple

from betyg.wording import Phrases
from betyg.wording.features import feature_description
from betyg.wording.formatting import figure
from classifiers.errors import DataError
from classifiers.scorers.registry import family


class Statistic(NamedTuple):
    name: str
    meaning: str
    style: str = ".3f"


STATISTICS = {
    "qwk": Statistic("Quadratic weighted kappa (QWK)", "Agreement beyond chance; large misses count most"),
    "qwk_pooled": Statistic("QWK, uncorrected", "Before the search's luck is taken off"),
    "linear_kappa": Statistic("Linear kappa", "As QWK, with a miss counted by its size"),
    "kappa": Statistic("Plain kappa", "The same, with all misses alike"),
    "exact": Statistic("Exact agreement", "Essays with the same grade", ".1%"),
    "adjacent": Statistic("Adjacent agreement", "Essays at most one level apart", ".1%"),
    "adjacent_strict": Statistic("Adjacent, strict", "The same, but the lowest grade must match", ".1%"),
    "pearson": Statistic("Pearson's r", "Linear correlation"),
    "spearman": Statistic("Spearman's rho", "Correlation of the ranks, with ties"),
    "rmse": Statistic("RMSE", "Root mean squared difference, in the scale's units"),
    "r2": Statistic("R²", "Share of the human grades' variance that is predicted"),
    "difference": Statistic("Mean difference", "System minus human, in the scale's units", "+.3f"),
    "smd": Statistic("SMD", "The same, in standard deviations of the human grades", "+.3f"),
    "t": Statistic("Paired t", "Tests whether the mean difference is 0", "+.2f"),
    "prmse": Statistic("PRMSE", "Share of the true scores' variance that is predicted"),
    "disattenuated": Statistic("Disattenuated r", "The correlation if the rater made no errors"),
    "error_variance": Statistic("Raters' error variance", "How much ratings of one essay differ"),
    "true_score_variance": Statistic("True-score variance", "How much essays differ, without that error"),
    "true_score_mse": Statistic("True-score MSE", "The system's squared error against the true score"),
}


def feature_name(name: str) -> str:
    """In a reader's words. A user's own feature keeps its name."""
    if name.startswith("prompt="):
        return f"The prompt is {name.removeprefix('prompt=')}"
    return feature_description(Phrases("en"), name)


def scorer_description(name: str) -> str:
    try:
        return family(name).description
    except DataError:  # A run may come from a version with other classifiers.
        return name


def p_value(p: float) -> str:
    return f"p {figure(p, 'p')}" if p < 0.001 else f"p = {figure(p, 'p')}"


def informative(interval: tuple[float, float] | None) -> tuple[float, float] | None:
    """None if it has no width. All resamples are alike when every essay agrees, however few they are."""
    return interval if interval and 1e-9 < interval[1] - interval[0] < math.inf else None


def span(interval: tuple[float, float] | None, style: str = ".3f") -> str:
    return " to ".join(figure(end, style) for end in informative(interval) or ())


def with_interval(value: float, interval: tuple[float, float] | None, style: str = ".3f") -> str:
    return figure(value, style) + (f" (95% interval {written})" if (written := span(interval, style)) else "")


def ends(key: str, interval: tuple[float, float] | None) -> dict[str, float]:
    """An interval as two columns of a table."""
    low, high = interval or (math.nan, math.nan)
    return {f"{key}_low": low, f"{key}_high": high}
