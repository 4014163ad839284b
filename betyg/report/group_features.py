"""The sections on which features carry a group's difference, and on what leaving features out costs."""

import numpy as np
import pandas as pd

from betyg.report.page import Block, ReportColumn, ReportTable, Section
from betyg.report.wording import ends, essays, feature_name, say, with_interval
from betyg.study.evaluation.agreement import EvaluationResult
from betyg.study.training.result import GroupDifference, LeftOutFeatures, RunResult
from betyg.wording.formatting import figure, listing
from classifiers.agreement.verdicts import Verdict
from featurizer.features import FAMILIES, FEATURES, feature_names
from featurizer.representations.ngrams import NGRAMS

FEATURE_COLUMNS = (
    ReportColumn("_name", "Feature"),
    ReportColumn("gap", "The group's gap", "+.2f"),
    ReportColumn("carried", "Carries", "+.3f", interval=True),
)


def carrying_section(found: EvaluationResult, result: RunResult) -> Section:
    """The page shows the groups outside ETS's limit, or else the one nearest to it. The CSV file has all."""
    title, groups = say("carrying_title"), result.group_differences
    if not groups:
        return Section(title, [])
    shown = [own for own in groups if Verdict("subgroups", own.smd).met is False]
    shown = shown or [max(groups, key=lambda own: abs(own.smd))]
    blocks: list[Block] = [say("carrying_lead")]
    for own in groups:
        frame = pd.DataFrame(own.features).rename(columns={"low": "carried_low", "high": "carried_high"})
        frame = frame.assign(_name=frame["feature"].map(feature_name), **{"__name_detail": frame["feature"]})
        caption = say(
            "carrying_table",
            group=own.group,
            by=own.by,
            essays=essays(own.n),
            dsm=with_interval(own.smd, _interval(found, own), "+.2f"),
        )
        keys = {"by": own.by, "group": own.group}
        blocks.append(
            ReportTable("group-features", frame, FEATURE_COLUMNS if own in shown else (), caption, keys)
        )
    return Section(title, blocks)


def left_out_section(found: EvaluationResult, result: RunResult) -> Section:
    title = say("left_out_title")
    if not (left_out := result.left_out):
        return Section(title, [])
    row = {
        "features": "; ".join(left_out.features),
        "qwk_with_them": left_out.qwk_with_them,
        "cost": left_out.cost,
    }
    blocks: list[Block] = [
        left_out_sentence(left_out) + say("same_folds"),
        ReportTable("left-out", pd.DataFrame([row | ends("cost", left_out.cost_interval)])),
    ]
    rows = [
        {
            "by": own.by,
            "group": own.group,
            "n": own.n,
            "dsm_with_them": own.smd_with_all_features,
            "dsm": own.smd,
        }
        | ends("dsm", _interval(found, own))
        for own in result.group_differences or ()
    ]
    columns = [
        ReportColumn("group", "Group"),
        ReportColumn("by", "By"),
        ReportColumn("n", "Essays", ",.0f"),
        ReportColumn("dsm_with_them", "DSM with them", "+.3f"),
        ReportColumn("dsm", "DSM without", "+.3f", interval=True),
    ]
    caption = say("left_out_table")
    return Section(
        title, blocks + [ReportTable("left-out-groups", pd.DataFrame(rows), columns, caption)] * bool(rows)
    )


def left_out_names(left_out: LeftOutFeatures, most: int) -> str:
    """A whole family goes by its name, and so do the n-grams."""
    sets = {family: [n for n in feature_names("full") if FEATURES[n].family == family] for family in FAMILIES}
    named = {f"the {len(own)} features on {family}": own for family, own in sets.items()}
    named["the n-grams"] = list(NGRAMS)
    whole = {said: own for said, own in named.items() if set(own) <= set(left_out.features)}
    single = [name for name in left_out.features if not any(name in own for own in whole.values())]
    return listing([*whole, *(f"“{feature_name(name)}”" for name in single)], most)


def left_out_sentence(left_out: LeftOutFeatures) -> str:
    low, high = left_out.cost_interval
    return (
        say(
            "left_out",
            features=left_out_names(left_out, 6),
            qwk=figure(left_out.qwk_with_them),
            cost=with_interval(left_out.cost, left_out.cost_interval, "+.3f"),
        )
        + say("maybe_chance") * (low <= 0 <= high)
        + "."
    )


def _interval(found: EvaluationResult, group: GroupDifference) -> tuple[float, float]:
    """From the group's interval in each prompt. These are independent, so the arms add in squares."""
    arms = [
        row["n"] / group.n * (row["dsm_high"] - row["dsm"])
        for part in found.parts
        for subgroups in part.subgroups
        for row in subgroups.rows()
        if (subgroups.by, row["group"]) == (group.by, group.group)
    ]
    arm = float(np.sqrt(np.nansum(np.square(arms)))) or np.nan
    return group.smd - arm, group.smd + arm
