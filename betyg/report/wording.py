"""How statistics, features and scorers are named, explained and written."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import pandas as pd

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


def settings_in_words(params: Mapping[str, object]) -> str:
    """A grid's value is a power of two with sixteen digits, of which four tell a reader all."""
    rounded = {
        name: f"{float(f'{value:.4g}'):g}" for name, value in params.items() if isinstance(value, float)
    }
    return ", ".join(f"{name} = {value}" for name, value in {**params, **rounded}.items())


def essays(count: int) -> str:
    return say("essays", count=count)


def say(name: str, /, **values: object) -> str:
    """A phrase of the researchers' reports, which are in English."""
    return Phrases("en")(f"results.{name}", **values)


def names_in_words(phrases: Phrases, names: list[str], most: int) -> str:
    """`a, b and c`, or the first few and how many more."""
    if len(names) > most:
        return phrases("common.and_more", shown=", ".join(names[:most]), more=len(names) - most)
    return f" {phrases('report.and')} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def with_ranges(phrases: Phrases, frame: pd.DataFrame, styles: Mapping[str, str]) -> pd.DataFrame:
    """Adds `_KEY`: the column's numbers as the language writes them, each with its interval as the detail."""
    added = {}
    for key, style in styles.items():
        added[f"_{key}"] = [phrases.number(value, style) for value in frame[key]]
        if f"{key}_low" in frame:
            added[f"__{key}_detail"] = [
                phrases("audit.range", low=phrases.number(low, style), high=phrases.number(high, style))
                if informative((low, high))
                else ""
                for low, high in zip(frame[f"{key}_low"], frame[f"{key}_high"], strict=True)
            ]
    return frame.assign(**added)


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
