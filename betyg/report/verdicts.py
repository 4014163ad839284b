"""ETS's criteria: the headline, and the table of verdicts."""

import math
from collections.abc import Sequence

import pandas as pd

from betyg.report.page import ReportColumn, ReportTable, Section
from betyg.report.wording import ends, essays, say
from betyg.wording.formatting import listing
from classifiers.agreement.verdicts import CRITERIA, Verdict

TONES = {True: "good", False: "bad", None: "faint"}
MOST_NAMED = 12
"""Groups in one sentence. The table of groups has them all."""


def name(verdict: Verdict) -> str:
    own = CRITERIA[verdict.criterion].name
    if verdict.about == "prompt" and "group" not in verdict.criterion:
        return f"{own} within prompts"
    return f"{own} by {verdict.about}" if verdict.about else own


def small_groups(verdict: Verdict) -> str:
    return (
        listing([f"“{own.group}” ({essays(own.n)})" for own in verdict.groups], MOST_NAMED) or verdict.reason
    )


def headline(verdicts: Sequence[Verdict], subject: str) -> str:
    judged = [verdict for verdict in verdicts if verdict.met is not None]
    too_few = list(dict.fromkeys(verdict.about for verdict in verdicts if verdict.too_few))
    small = say("some_too_few", by=listing(too_few)) if too_few else ""
    # Where QWK is low for all essays, that it is low in their groups is no news.
    implied = "subgroup_qwk" if verdicts[0].met is False else ""
    if failed := [name(verdict) for verdict in judged if not verdict.met and verdict.criterion != implied]:
        return say("falls_short", subject=subject, criteria=listing(failed, 10), more=small)
    if verdicts[0].met is None:
        return f"{subject} can't be judged: {verdicts[0].reason}."
    if len(judged) == len(verdicts):
        return say("meets_all", subject=subject)
    return say("meets_judged", subject=subject, count=len(judged), total=len(verdicts), more=small)


def _remark(verdict: Verdict) -> str:
    if verdict.too_few and verdict.groups:
        return f"{verdict.reason}: {small_groups(verdict)}"
    failing = listing([own.group for own in verdict.groups], MOST_NAMED)
    group = (
        f"not met for {failing}" if failing else verdict.group and say("nearest_limit", group=verdict.group)
    )
    return "; ".join(filter(None, [verdict.reason, group, say("limit_within") * verdict.close]))


def verdict_section(verdicts: Sequence[Verdict]) -> Section:
    rows = [
        {"criterion": name(verdict), "demand": CRITERIA[verdict.criterion].demand, "verdict": verdict.word}
        | {"value": verdict.value, **ends("value", verdict.interval), "remark": _remark(verdict)}
        | {"_style": ".3f" if verdict.criterion in ("qwk", "pearson", "subgroup_qwk") else "+.3f"}
        | {"_tone": TONES[verdict.met], "_shown": "" if math.isnan(verdict.value) else verdict.value}
        | ends("_shown", verdict.interval)
        for verdict in verdicts
    ]
    columns = [
        ReportColumn("criterion", "Criterion"),
        ReportColumn("demand", "Demand"),
        ReportColumn("_shown", "Found", "row", interval=True),
        ReportColumn("verdict", "Verdict"),
        ReportColumn("remark", "Remark"),
    ]
    lead = say("criteria_lead")
    caption = say("verdicts_table")
    return Section("ETS's criteria", [lead, ReportTable("verdicts", pd.DataFrame(rows), columns, caption)])
