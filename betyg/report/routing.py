"""The section on routing: the agreement that is reached when people read the most doubtful essays."""

import pandas as pd

from betyg.report import charts
from betyg.report.page import Block, ReportColumn, ReportFigure, ReportTable, Section, records
from betyg.report.wording import say, with_interval
from betyg.study.training.result import RunResult
from betyg.wording.formatting import figure

EXAMPLE_SHARE = 0.2
COLUMNS = (
    ReportColumn("share", "Read by people", ".0%"),
    ReportColumn("essays", "Essays", ",.0f"),
    ReportColumn("exact", "Exact", ".1%"),
    ReportColumn("qwk", "QWK", ".3f", interval=True),
    ReportColumn("random_qwk", "With random picks", ".3f"),
    ReportColumn("gain", "Gain over random", "+.3f", interval=True),
)


def routing_section(result: RunResult) -> Section:
    title = say("routing_title")
    if not result.routing or (frame := pd.DataFrame(result.routing))["qwk"].isna().any():
        return Section(title, [])
    # With nothing read it is the headline's QWK, whose interval is given there.
    frame.loc[frame["share"] == 0, ["qwk_low", "qwk_high", "gain_low", "gain_high"]] = float("nan")
    rows = records(frame)
    series = {
        "most doubtful first": [
            charts.ChartMark(100 * r["share"], r["qwk"], r["qwk_low"], r["qwk_high"]) for r in rows
        ],
        "at random": [charts.ChartMark(100 * row["share"], row["random_qwk"]) for row in rows],
    }
    example = min(rows, key=lambda row: abs(row["share"] - EXAMPLE_SHARE))
    outcome = "better" if example["gain_low"] > 0 else "worse" if example["gain_high"] < 0 else "unclear"
    over = say("as_prompt_means") if result.prompts else say("as_pooled") * bool(result.qwk_by_prompt)
    blocks: list[Block] = [
        say(
            "routing",
            share=f"{example['share']:.0%}",
            before=figure(rows[0]["qwk"]),
            after=with_interval(example["qwk"], (example["qwk_low"], example["qwk_high"])),
            outcome=say(f"routing_{outcome}"),
            random=figure(example["random_qwk"]),
            advice=say(f"routing_{outcome}_advice"),
        ),
        say("routing_limits"),
        ReportFigure(
            [charts.curves("Routing", series, "Essays read by people, %", "QWK")],
            say("routing_chart"),
        ),
        ReportTable(
            "routing", frame, COLUMNS, f"The same in figures{over}.", {"prompt": ""} if result.prompts else {}
        ),
        *(
            ReportTable("routing", pd.DataFrame(own.routing), keys={"prompt": prompt})
            for prompt, own in (result.prompts or {}).items()
            if own.routing
        ),
    ]
    return Section(title, blocks)
