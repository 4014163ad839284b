"""How statistics, features and scorers are named, explained and written."""

import math
from collections.abc import Mapping

import pandas as pd

from betyg.wording import Phrases
from betyg.wording.features import feature_description
from betyg.wording.formatting import figure
from classifiers.errors import DataError
from classifiers.scorers.registry import family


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
