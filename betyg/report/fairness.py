"""The section on subgroups."""

import pandas as pd

from betyg.report import charts, svg
from betyg.report.page import Block, ReportColumn, ReportFigure, ReportTable, Section
from betyg.report.verdicts import TONES
from betyg.report.wording import say
from betyg.study.evaluation.subgroups import Subgroups
from classifiers.agreement.verdicts import CRITERIA

MOST_DRAWN = 40
COLUMNS = (
    ReportColumn("group", "Group"),
    ReportColumn("n", "Essays", ",.0f"),
    ReportColumn("qwk", "QWK", ".3f", interval=True),
    ReportColumn("exact", "Exact", ".1%"),
    ReportColumn("conditional", "Conditional difference", "+.3f", interval=True),
    ReportColumn("dsm", "DSM", "+.3f", interval=True),
    ReportColumn("verdict", "Verdict"),
)


def group_table(subgroups: Subgroups) -> pd.DataFrame:
    """In the order of the names, or, if the groups are many, the judged ones furthest out first."""
    rows = subgroups.rows()
    frame = pd.DataFrame(rows)
    frame["verdict"], frame["_tone"] = zip(*map(_verdict, rows), strict=True)
    apart = frame["conditional"].isna() & (frame["reason"] == "")
    frame["reason"] = frame["reason"].mask(apart, say("no_common_grade"))
    if len(frame) <= MOST_DRAWN:
        return frame
    return frame.assign(_far=-frame["dsm"].abs()).sort_values(["small", "_far"], kind="stable")


def _verdict(group: dict) -> tuple[str, str]:
    """In words, and as the row's tone."""
    if failed := [name for name in ("DSM", "QWK") if group[f"{name.lower()}_met"] is False]:
        return f"not met: {', '.join(failed)}", TONES[False]
    if group["dsm_met"] is None:
        return "too few to judge" if group["small"] else "not judged", TONES[None]
    return "met", TONES[True]


def fairness_section(subgroups: Subgroups) -> Section:
    prompt = subgroups.prompt
    keys = ({} if prompt is None else {"prompt": prompt}) | {"by": subgroups.by}
    frame = group_table(subgroups)
    caption = say("groups_table", least=subgroups.min_group)
    blocks: list[Block] = [
        say("dsm_lead"),
        *_chart(frame),
        ReportTable("groups", frame, COLUMNS, caption, keys),
        _tests(subgroups, keys),
    ]
    return Section(f"Fairness by {subgroups.by}" + ("" if prompt is None else f", prompt {prompt}"), blocks)


def _chart(frame: pd.DataFrame) -> list[ReportFigure]:
    """Small groups' intervals would set the axis, so they are left to the table."""
    shown = frame[frame["dsm_met"].notna()].head(MOST_DRAWN)
    if shown.empty:
        return []
    colours = {True: svg.BLUE, False: svg.RED}
    points = [
        charts.ChartRow(row["group"], row["dsm"], row["dsm_low"], row["dsm_high"], colours[row["dsm_met"]])
        for row in shown.to_dict("records")
    ]
    unit = "DSM (above 0 favours the group)"
    chart = charts.intervals("DSM by group", points, unit, (0, *CRITERIA["subgroups"].limits))
    which = say("furthest_groups", count=MOST_DRAWN) if len(shown) == MOST_DRAWN else say("judged_groups")
    return [ReportFigure([chart], say("dsm_chart", groups=which))]


def _tests(subgroups: Subgroups, keys: dict[str, str]) -> ReportTable:
    rows = [
        {
            "test": name,
            "_name": say(f"statistic_{name}"),
            "_meaning": say(f"statistic_{name}_meaning"),
            **test._asdict(),
        }
        for name, test in subgroups.fairness.tests.items()
    ]
    columns = [
        ReportColumn("_name", "Test"),
        ReportColumn("_meaning", "Question"),
        ReportColumn("r2", "Adjusted R²", ".4f"),
        ReportColumn("p", "p", "p"),
    ]
    caption = say("group_tests_table")
    return ReportTable("group-tests", pd.DataFrame(rows), columns, caption, keys)
