"""The section on traits: the agreement on each, and whether the scorer tells them apart."""

import math
from dataclasses import asdict
from typing import Any

import pandas as pd

from betyg.report import charts
from betyg.report.page import Block, ReportColumn, ReportFigure, ReportTable, Section, records
from betyg.report.verdicts import TONES
from betyg.report.wording import ends, say, with_interval
from betyg.study.evaluation.agreement import EvaluationResult
from betyg.study.evaluation.export import value_added_dicts
from betyg.study.training.result import TraitCorrelations
from betyg.wording.formatting import figure, listing
from classifiers.agreement.evaluation import Agreement
from classifiers.agreement.verdicts import Verdict

COLUMNS = (
    ReportColumn("n", "Essays", ",.0f"),
    ReportColumn("qwk", "QWK", ".3f", interval=True),
    ReportColumn("exact", "Exact", ".1%"),
    ReportColumn("adjacent", "Adjacent", ".1%"),
    ReportColumn("smd", "SMD", "+.3f", interval=True),
    ReportColumn("verdict", "QWK of 0.70"),
)
ADDED = (
    ReportColumn("value_added", "Partial r", "+.2f", interval=True),
    ReportColumn("adds", "Adds to the overall score"),
)


def traits_section(found: EvaluationResult) -> Section:
    if not found.traits:
        return Section("Traits", [])
    added = value_added_dicts(found)
    frame = pd.DataFrame(
        [
            {"trait": name, **_row(own.judged, own.verdicts[0]), **_added(added[name])}
            for name, own in found.traits.items()
        ]
    )
    by_prompt = [
        {"trait": name, "prompt": part.ratings.prompt, **_row(part.agreement)}
        for name, own in found.traits.items()
        for part in own.pooled_prompts or own.parts
        if part.ratings.prompt is not None
    ]
    rows = [
        charts.ChartRow(row["trait"], row["qwk"], row["qwk_low"], row["qwk_high"]) for row in records(frame)
    ]
    caption = say("traits_table") + say("as_trait_means") * bool(by_prompt)
    blocks: list[Block] = [
        ReportFigure(
            [charts.intervals("QWK of each trait", rows, "QWK", [0.70])],
            say("traits_chart"),
        ),
        ReportTable("traits", frame, [ReportColumn("trait", "Trait"), *COLUMNS, *ADDED], f"{caption}."),
        say("value_added"),
    ]
    if by_prompt:
        columns = [ReportColumn("trait", "Trait"), ReportColumn("prompt", "Prompt"), *COLUMNS]
        blocks.append(
            ReportTable("traits-by-prompt", pd.DataFrame(by_prompt), columns, say("traits_by_prompt"))
        )
    if likeness := _likeness(found):
        row = asdict(likeness) | ends("difference", likeness.interval)
        blocks += [
            _likeness_sentence(likeness),
            ReportTable("trait-likeness", pd.DataFrame([row]).drop(columns="interval")),
        ]
    return Section("Traits", blocks)


def traits_paragraph(found: EvaluationResult, judged: bool = True) -> str:
    """Each trait's QWK, and unless it is not to be `judged`, what follows from them."""
    if not found.traits:
        return ""
    each = [f"{figure(own.verdicts[0].value)} for {name}" for name, own in found.traits.items()]
    said = say("traits_qwk", each=listing(each, len(each)))
    if not judged:
        return said
    if weak := [name for name, own in found.traits.items() if own.verdicts[0].met is False]:
        said += (
            f" Under ETS's 0.70: {'all of them' if len(weak) == len(each) > 1 else listing(weak, len(weak))}."
        )
    for adds, phrase in ((True, "traits_add"), (False, "traits_add_nothing")):
        if names := [name for name, added in value_added_dicts(found).items() if added["adds"] is adds]:
            said += f" {say(phrase, traits=listing(names, len(names)), count=len(names))}"
    if (likeness := _likeness(found)) and likeness.more_alike:
        said += say("more_alike")
    return said


def _added(added: dict[str, Any]) -> dict[str, object]:
    verdict = say("adds" if added["adds"] else "adds_nothing")
    return {
        "value_added": added["partial_correlation"],
        **ends("value_added", added["interval"]),
        "adds": verdict,
    }


def _row(agreement: Agreement, verdict: Verdict | None = None) -> dict[str, object]:
    figures = agreement.system
    verdict = verdict or Verdict("qwk", figures["qwk"].value)
    row: dict[str, object] = {"n": agreement.n}
    for name in ("qwk", "exact", "adjacent", "smd"):
        row |= {name: figures[name].value, **ends(name, figures[name].interval)}
    return row | {"verdict": verdict.word, "reason": figures["pearson"].reason, "_tone": TONES[verdict.met]}


def _likeness(found: EvaluationResult) -> TraitCorrelations | None:
    """A run has it for its out-of-fold grades."""
    likeness = (
        found.sources.result.trait_likeness if found.sources.result and found.is_cross_validated else None
    )
    return likeness if likeness and not math.isnan(likeness.difference) else None


def _likeness_sentence(likeness: TraitCorrelations) -> str:
    said = say(
        "likeness",
        human=figure(likeness.human, ".2f"),
        suggested=figure(likeness.suggested, ".2f"),
        difference=with_interval(likeness.difference, likeness.interval, "+.2f"),
    )
    if likeness.more_alike:
        return said + (say("so_more_alike"))
    return said + say("so_not_more_alike")
