"""Grade by grade: the distributions, the confusion matrices and the agreement for each grade."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from betyg.report import charts, svg
from betyg.report.heat_map import HeatMap, HeatMapSide
from betyg.report.page import Block, ReportColumn, ReportFigure, ReportTable
from betyg.report.wording import say
from betyg.study.evaluation.ratings import Ratings
from betyg.wording import Phrases
from betyg.wording.formatting import figure
from classifiers.agreement import confusion
from classifiers.agreement.sums import Ints, ratio
from classifiers.scale import Scale

MOST_DRAWN = 101
"""A chart of a scale with more levels joins neighbours."""


def grade_blocks(ratings: Ratings, keys: Mapping[str, str]) -> list[Block]:
    """The distributions, the confusion matrices and the agreement per grade."""
    human, system, scale = ratings.humans[0], ratings.systems[0], ratings.scale
    counts = confusion(human, system, scale)
    labels, drawn = _joined(counts, scale)
    series = {"Human": drawn.sum(axis=1).tolist(), "System": drawn.sum(axis=0).tolist()}
    moments = say(
        "moments",
        mean=f"{human.mean():z.2f}",
        sd=_sd(human),
        system_mean=f"{system.mean():z.2f}",
        system_sd=_sd(system),
        counting=counting(scale),
    )
    rows, columns = np.nonzero(counts)
    names = np.array(scale.labels, dtype=object)
    cells = pd.DataFrame({"human": names[rows], "system": names[columns], "n": counts[rows, columns]})
    return [
        ReportFigure(
            [charts.bars("Essays a grade", labels, series, "Essays")],
            say("distribution", moments=moments),
        ),
        _matrices(labels, drawn),
        ReportTable("confusion", cells.assign(row_share=cells["n"] / counts.sum(axis=1)[rows]), keys=keys),
        _per_grade(counts, scale, keys),
    ]


def counting(scale: Scale) -> str:
    """How labels are counted, where they are not their own values."""
    if all(label == f"{value:.12g}" for label, value in zip(scale.labels, scale.values, strict=True)):
        return ""
    return ", where " + " and ".join(f"{scale.labels[end]} counts {scale.values[end]:g}" for end in (0, -1))


def counted_as(phrases: Phrases, scale: Scale) -> str:
    """The same as a sentence to end a caption with, in a head teacher's report."""
    lowest, highest = scale.labels[0], scale.labels[-1]
    low, high = (phrases.number(scale.values[end], "g") for end in (0, -1))
    return f" {phrases('audit.counting', lowest=lowest, low=low, highest=highest, high=high)}" * bool(
        counting(scale)
    )


def _sd(values: np.ndarray) -> str:
    return figure(values.std(ddof=1) if len(values) > 1 else None, ".2f")


def _joined(counts: Ints, scale: Scale) -> tuple[Sequence[str], Ints]:
    """The matrix with at most MOST_DRAWN levels, each named by its lowest."""
    step = math.ceil(len(counts) / MOST_DRAWN)
    starts = np.arange(0, len(counts), step)
    return scale.labels[::step], np.add.reduceat(np.add.reduceat(counts, starts), starts, axis=1)


def _matrices(labels: Sequence[str], counts: Ints) -> ReportFigure:
    sides = HeatMapSide("Human", labels), HeatMapSide("System", labels)
    shown = np.where(counts > 0, counts, np.nan)
    shares = ratio(shown, counts.sum(axis=1, keepdims=True))
    darkest = np.nanmedian(np.fmax.reduce(shares, axis=1)) * 1.25
    maps = (
        HeatMap("Confusion matrix, counts", *sides, shown, shown / counts.max(), ",.0f"),
        HeatMap("Confusion matrix, row shares", *sides, shares, np.minimum(shares / darkest, 1), ".0%"),
    )
    return ReportFigure(
        [
            svg.wide_and_narrow(one.draw) if 8 < len(labels) <= 16 else one.draw(svg.HALF_WIDTH)
            for one in maps
        ],
        say("confusion"),
    )


def _per_grade(counts: Ints, scale: Scale, keys: Mapping[str, str]) -> ReportTable:
    human, system, same = counts.sum(axis=1), counts.sum(axis=0), counts.diagonal().astype(float)
    frame = pd.DataFrame(
        {
            "grade": scale.labels,
            "human": human,
            "system": system,
            "agreement": ratio(same, human),
            "system_lower": ratio(np.tril(counts, -1).sum(axis=1), human),
            "system_higher": ratio(np.triu(counts, 1).sum(axis=1), human),
            "confirmed": ratio(same, system),
            "reason": np.where(human * system == 0, "no such essays", ""),
        }
    )
    columns = [
        ReportColumn("grade", "Grade"),
        ReportColumn("human", "From the human", ",.0f"),
        ReportColumn("system", "From the system", ",.0f"),
        ReportColumn("agreement", "System agrees", ".1%"),
        ReportColumn("system_lower", "System lower", ".1%"),
        ReportColumn("system_higher", "System higher", ".1%"),
        ReportColumn("confirmed", "Human agrees", ".1%"),
    ]
    caption = say("grades_table")
    return ReportTable("grades", frame[human + system > 0], columns, caption, keys)
