"""Charts of the candidates that a search tried."""

import math
from collections.abc import Mapping

import numpy as np
import pandas as pd

from betyg.report import charts
from betyg.report.heat_map import HeatMap, HeatMapSide
from betyg.report.page import Block, ReportFigure, ReportTable, records
from betyg.report.svg import wide_and_narrow
from betyg.report.wording import say
from classifiers.scorers.registry import FAMILIES

NOT_PARAMETERS = ("classifier", "n_features", "folds", "qwk", "status")
AXES = {"n_features": "number of features", "n_estimators": "trees", "max_features": "features a split"}
"""The parameters that aren't known by their own names, as C and gamma are."""


def candidate_blocks(candidates: pd.DataFrame, keys: Mapping[str, str]) -> list[Block]:
    """Nothing, if no classifier had anything to choose among."""
    is_stopped = candidates["status"] == "iteration limit"
    tried = candidates[candidates["qwk"].notna() & ~is_stopped]
    lead = say("search_lead", candidates=say("candidates", count=len(candidates)))
    if "dropped" in set(tried["status"]):
        lead += say("most_dropped")
    if is_stopped.any():
        lead += say("stopped", count=is_stopped.sum())
    blocks = [*_feature_counts(tried, keys), *_grids(tried, keys)]
    return [lead, *blocks] if blocks else []


def _best(tried: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """Of those that went furthest in the race: a figure from few folds is high by luck more often."""
    ranked = tried.assign(_won=tried["status"] == "winner", _finished=tried["status"] != "dropped")
    ranked = ranked.sort_values(["_won", "_finished", "folds", "qwk"], ascending=False, kind="stable")
    return ranked.drop_duplicates(by).sort_values(by)


def _feature_counts(tried: pd.DataFrame, keys: Mapping[str, str]) -> list[Block]:
    best = _best(tried, ["classifier", "n_features"])[list(NOT_PARAMETERS)]
    best = best[best.duplicated("classifier", keep=False)]
    if best.empty:
        return []
    series = {
        str(name): [
            charts.ChartMark(row["n_features"], row["qwk"], is_winner=row["status"] == "winner")
            for row in records(own)
        ]
        for name, own in best[best["status"] != "dropped"].groupby("classifier")
    }
    caption = (
        say("counts_chart")
        + say("ring") * ("winner" in set(best["status"]))
        + say("dropped_not_drawn") * ("dropped" in set(best["status"]))
    )
    table = ReportTable("feature-counts", best, keys=keys)
    if not series:
        return [table]
    chart = charts.curves("QWK against the number of features", series, "Features", "QWK")
    return [ReportFigure([chart], caption), table]


def _grids(tried: pd.DataFrame, keys: Mapping[str, str]) -> list[Block]:
    """A heat map a classifier, over the two parameters with the most values, and one of its finer grid."""
    blocks: list[Block] = []
    for name, own in tried.groupby("classifier"):
        sizes = own.drop(columns=list(NOT_PARAMETERS)).nunique()
        if axes := list(sizes[sizes > 1].sort_values(ascending=False, kind="stable").index[:2]):
            best = _best(own, (axes := [*axes, "n_features"][:2]))
            blocks += [
                _heat_map(f"The {kind} of {name}", part, axes)
                for kind, part in _phases(str(name), best, axes).items()
            ]
            blocks.append(ReportTable("grid", best.dropna(axis=1, how="all"), keys=keys))
    return blocks


def _phases(name: str, cells: pd.DataFrame, axes: list[str]) -> dict[str, pd.DataFrame]:
    """The family's own grid apart from the finer one, which would leave it full of gaps."""
    points = cells[axes]
    if name in FAMILIES and set(axes) == set(FAMILIES[name].refines):
        coarse = points.isin({axis: list(FAMILIES[name].grid[axis]) for axis in axes}).all(axis=1)
        if coarse.sum() >= 20 and not coarse.all():
            near = ((points >= points[~coarse].min()) & (points <= points[~coarse].max())).all(axis=1)
            return {"grid": cells[coarse], "finer grid": cells[near]}
    return {"grid": cells}


def _heat_map(title: str, cells: pd.DataFrame, axes: list[str]) -> ReportFigure:
    (rows, down), (columns, across) = (
        pd.factorize(cells[axis], sort=True, use_na_sentinel=False) for axis in axes
    )
    values, shades = np.full((2, len(down), len(across)), np.nan)
    finished = cells["qwk"].where(cells["status"] != "dropped")
    floor = max(finished.min(), finished.max() - 0.2)
    values[rows, columns] = cells["qwk"]
    shades[rows, columns] = (1 - (finished.max() - finished) / max(finished.max() - floor, 0.02)).clip(0, 1)
    has_winner = "winner" in set(cells["status"])
    won = np.flatnonzero(cells["status"] == "winner" if has_winner else finished == finished.max())
    winner = (int(rows[won[0]]), int(columns[won[0]])) if len(won) else None
    first, second = (
        HeatMapSide(AXES.get(axis, axis), _ticks(side))
        for axis, side in zip(axes, (down, across), strict=True)
    )
    caption = (
        say("grid_chart", title=title, rows=first.title, columns=second.title)
        + say("frame", which="winner" if has_winner else "best here") * bool(winner)
        + say("cross") * bool(finished.isna().any())
        + say("empty_cell") * bool(np.isnan(values).any())
    )
    return ReportFigure(
        [wide_and_narrow(HeatMap(title, first, second, values, shades, ".2f", winner).draw)], caption
    )


def _ticks(values: np.ndarray | pd.Index) -> list[str]:
    """As powers of two, if they are."""
    if not pd.api.types.is_any_real_numeric_dtype(values):
        return [str(value) for value in values]
    numbers = np.asarray(values, dtype=float)
    if (4 * np.round(np.log2(numbers[numbers > 0]), 6) % 1 == 0).all():
        return [f"2^{math.log2(value):z.4g}" if value > 0 else "0" for value in numbers]
    return [f"{value:.4g}" for value in numbers]
