"""The sections on how a run's model was chosen."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from betyg.report import charts, svg
from betyg.report.candidates import candidate_blocks
from betyg.report.page import Block, ReportColumn, ReportFigure, ReportTable, Section
from betyg.report.wording import ends, feature_name, say, scorer_description
from betyg.study.training.result import CurvePoint, FamilyResult, PromptResult
from betyg.study.training.run import TrainedRun
from betyg.wording.formatting import figure
from classifiers.scorers.registry import BASELINE

Keys = Mapping[str, str]
MOST_DRAWN = 20


def search_sections(run: TrainedRun) -> list[Section]:
    if run.result.cross_prompt:
        return [Section("Classifiers", _classifiers(run.result, {}))]
    return [section for prompt in run.result.by_prompt for section in _sections(run, prompt)]


def _sections(run: TrainedRun, prompt: str | None) -> list[Section]:
    """For one scorer: the run's, or a prompt's."""
    result, keys = run.result.by_prompt[prompt], {} if prompt is None else {"prompt": prompt}
    candidates, ranking = (
        frame[frame["prompt"] == prompt].drop(columns="prompt") if keys else frame
        for frame in (run.candidates, run.ranking)
    )
    parts = {
        "Classifiers": _classifiers(result, keys),
        "Features": _ranking(ranking, result.features, keys),
        "The search": candidate_blocks(candidates, keys),
        "Would more essays help?": _learning_curve(result.learning_curve or [], keys),
    }
    of = f" (prompt {keys['prompt']})" if keys else ""
    return [Section(title + of, blocks) for title, blocks in parts.items() if blocks]


def _estimates(rows: Sequence[FamilyResult | CurvePoint], key: str) -> pd.DataFrame:
    return pd.DataFrame(
        [{key: getattr(row, key), "qwk": row.qwk, **ends("qwk", row.qwk_interval)} for row in rows]
    )


def _classifiers(result: PromptResult, keys: Keys) -> list[Block]:
    if not result.comparison:
        return []
    frame = _estimates(result.comparison, "classifier").sort_values("qwk", ascending=False)
    roles = {
        BASELINE: ("length alone", svg.GREY),
        result.classifier: (f"{result.classifier} (chosen)", svg.GREEN),
    }
    named = [roles.get(name, (name, svg.BLUE)) for name in frame["classifier"]]
    figures = frame[["qwk", "qwk_low", "qwk_high"]].to_numpy()
    points = [
        charts.ChartRow(name, *own)._replace(colour=colour)
        for (name, colour), own in zip(named, figures, strict=True)
    ]
    frame = frame.assign(
        _meaning=[scorer_description(name) for name in frame["classifier"]],
        _name=[name for name, _ in named],
        reason=np.where(frame["qwk"].isna(), "QWK is undefined", ""),
    )
    columns = [ReportColumn("_name", "Classifier"), ReportColumn("_meaning", "Method"), _QWK]
    blocks: list[Block] = [
        ReportFigure(
            [charts.intervals("QWK of each classifier", points, "Cross-validated QWK", [0.70])],
            say("classifiers_chart"),
        ),
        ReportTable(
            "classifiers",
            frame,
            columns,
            say("in_figures") + f" {say('all_tried')}" * (len(set(frame["classifier"]) - {BASELINE}) > 1),
            keys,
        ),
    ]
    lacking = say("no_baseline")
    return blocks + [lacking] * (BASELINE not in set(frame["classifier"]))


_QWK = ReportColumn("qwk", "QWK", ".3f", interval=True)


def _ranking(ranking: pd.DataFrame, used: list[str], keys: Keys) -> list[Block]:
    if ranking.empty:
        return []
    frame = ranking.assign(used=ranking["feature"].isin(used))
    frame["_used"] = np.where(frame["used"], "yes", "no")
    frame["_name"] = frame["feature"].map(feature_name)
    frame["__name_detail"] = frame["feature"].where(frame["feature"] != frame["_name"], "")
    frame["_tone"] = np.where(frame["used"], "", "faint")
    frame["reason"] = np.where(frame["f"].isna(), say("no_variation"), "")
    points = [
        charts.ChartRow(
            feature_name(name), mean, max(mean - spread, 0), mean + spread, svg.BLUE if kept else svg.GREY
        )
        for name, mean, spread, kept in frame[["feature", "importance", "spread", "used"]].to_numpy()[
            :MOST_DRAWN
        ]
    ]
    columns = [
        ReportColumn("_name", "Feature"),
        ReportColumn("importance", "Importance", ".4f"),
        ReportColumn("f", "ANOVA F", ",.1f"),
        ReportColumn("_used", "In the model", "s"),
    ]
    return [
        say("ranking_lead", count=frame["used"].sum(), total=len(frame)),
        ReportFigure(
            [charts.intervals("Feature ranking", points, "Importance", [0])],
            say("ranking_chart", count=len(points)),
        ),
        ReportTable(
            "ranking",
            frame,
            columns,
            say("ranking_table"),
            keys,
            most=MOST_DRAWN,
        ),
    ]


def _learning_curve(curve: list[CurvePoint], keys: Keys) -> list[Block]:
    if not curve:
        return []
    frame = _estimates(curve, "n")
    marks = [charts.ChartMark(*row) for row in frame.dropna(subset="qwk").to_numpy()]
    return [
        more_essays(curve),
        ReportFigure(
            [charts.curves("Learning curve", {"QWK": marks}, "Essays trained on", "QWK")],
            say("curve_chart"),
        ),
        ReportTable(
            "learning-curve",
            frame,
            [ReportColumn("n", "Essays trained on", ",.0f"), _QWK],
            say("in_figures"),
            keys,
        ),
    ]


def more_essays(curve: list[CurvePoint]) -> str:
    """Judged by the last doubling of the essays."""
    points = [point for point in curve if not math.isnan(point.qwk)]
    if len(points) < 2:
        return say("curve_too_few")
    last = points[-1]
    half = min(points[:-1], key=lambda point: abs(point.n - last.n / 2))
    gain = last.qwk - half.qwk
    answer = (
        "would probably help"
        if gain >= 0.02
        else "may help a little"
        if gain >= 0.005
        else "would hardly help"
    )
    return say(
        "more_essays", answer=answer, few=half.n, many=last.n, before=figure(half.qwk), after=figure(last.qwk)
    )
