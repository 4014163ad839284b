"""The sections on agreement, which the reports of `evaluate`, `select` and `test` share."""

import math
from collections.abc import Mapping, Sequence

import pandas as pd

from betyg.report.fairness import fairness_section
from betyg.report.grades import grade_blocks
from betyg.report.page import Block, ReportColumn, ReportTable, Section
from betyg.report.traits import traits_section
from betyg.report.wording import ends, essays, p_value, say
from betyg.study.evaluation.agreement import EvaluationResult, PromptEvaluation
from classifiers.agreement.evaluation import COMPARED, TRUE_SCORE, Agreement, Figures

MAIN = (
    "qwk", "qwk_pooled", "linear_kappa", "kappa", "exact", "adjacent", "adjacent_strict", "pearson",
    "spearman", "rmse", "r2", "difference", "smd", "t",
)  # fmt: skip
STYLES = dict.fromkeys(("exact", "adjacent", "adjacent_strict"), ".1%")
STYLES |= {"difference": "+.3f", "smd": "+.3f", "t": "+.2f"}
STATISTIC, MEANING = ReportColumn("_name", "Statistic"), ReportColumn("_meaning", "Meaning")


def agreement_sections(found: EvaluationResult) -> list[Section]:
    several = found.sources.prompt is not None
    keys = {"prompt": ""} if several else {}
    over = say("as_prompt_means") if several else say("as_pooled") * bool(found.within)
    sections = [
        Section(
            "Agreement",
            [
                *_prompts(found.pooled_prompts or found.parts),
                *_statistics(found.overall, keys, over),
                *_unstretched(found),
            ],
        ),
        traits_section(found),
        _raters(found.rated, keys),
        _comparison(found.judged, keys),
    ]
    for part in found.parts:
        sections += (
            _prompt_sections(part) if several else [Section("Grade by grade", grade_blocks(part.ratings, {}))]
        )
        sections += [fairness_section(subgroups) for subgroups in part.subgroups]
    return [section for section in sections if section.blocks]


def _unstretched(found: EvaluationResult) -> list[str]:
    column = found.parts[0].ratings.expected is not None and found.sources.expected
    return [say("squared_error", column=column.name)] if column else []


def _prompt_sections(part: PromptEvaluation) -> list[Section]:
    """The page has the prompt's main figures in the table of prompts, and the CSV files have them all."""
    keys, e = {"prompt": str(part.ratings.prompt)}, part.agreement
    detail = [*_statistics(e, keys), *_raters(e, keys).blocks, *_comparison(e, keys).blocks]
    filed = [
        ReportTable(table.name, table.frame, keys=keys) for table in detail if isinstance(table, ReportTable)
    ]
    return [Section(f"Prompt {part.ratings.prompt}", [*grade_blocks(part.ratings, keys), *filed])]


def figure_rows(names: Sequence[str], sets: Mapping[str, Figures]) -> pd.DataFrame:
    """A row a statistic, and for each set of figures its value and interval."""
    rows = []
    for name in names:
        row: dict[str, object] = {
            "statistic": name,
            "_name": say(f"statistic_{name}"),
            "_meaning": say(f"statistic_{name}_meaning"),
        }
        own = {key: figures[name] for key, figures in sets.items() if name in figures}
        for key in sets:
            row |= {key: own[key].value, **ends(key, own[key].interval)} if key in own else {key: ""}
        reason = next((estimate.reason for estimate in own.values() if estimate.reason), "")
        rows.append(row | {"reason": reason, "_style": STYLES.get(name, ".3f")})
    return pd.DataFrame(rows)


def _statistics(e: Agreement, keys: Mapping[str, str], over: str = "") -> list[Block]:
    names = [name for name in MAIN if name in e.system and not (name == "t" and "means" in over)]
    if "qwk_pooled" in names and e.system["qwk_pooled"].value - e.system["qwk"].value < 0.0005:
        names.remove("qwk_pooled")
    frame = figure_rows(names, {"value": e.system} | ({"rounded": e.rounded} if e.rounded else {}))
    frame["p"] = [e.system[f"{name}_p"].value if f"{name}_p" in e.system else math.nan for name in names]
    frame["_value_detail"] = ["" if math.isnan(p) else p_value(p) for p in frame["p"]]
    columns = [STATISTIC, ReportColumn("value", "Value", "row", interval=True)]
    columns += [ReportColumn("rounded", "Rounded", "row", interval=True)] * bool(e.rounded)
    caption = say("agreement_table", essays=essays(e.n), over=over)
    blocks: list[Block] = [ReportTable("statistics", frame, [*columns, MEANING], caption, keys)]
    if e.rounded:
        blocks += [say("continuous")]
    return blocks


def _prompts(parts: Sequence[PromptEvaluation]) -> list[Block]:
    if parts[0].ratings.prompt is None:
        return []
    rows = []
    for part in parts:
        figures, scale = part.agreement.system, part.ratings.scale
        row: dict[str, object] = {
            "prompt": part.ratings.prompt,
            "scale": f"{scale.labels[0]} to {scale.labels[-1]}",
            "n": len(part.ratings.rows),
        }
        for name in ("qwk", "pearson", "exact", "adjacent", "smd"):
            row |= {name: figures[name].value, **ends(name, figures[name].interval)}
        rows.append(row | {"reason": figures["pearson"].reason})
    columns = [
        ReportColumn("prompt", "Prompt"),
        ReportColumn("scale", "Scale"),
        ReportColumn("n", "Essays", ",.0f"),
        ReportColumn("qwk", "QWK", ".3f", interval=True),
        ReportColumn("pearson", "r", ".3f", interval=True),
        ReportColumn("exact", "Exact", ".1%"),
        ReportColumn("adjacent", "Adjacent", ".1%"),
        ReportColumn("smd", "SMD", "+.3f", interval=True),
    ]
    return [ReportTable("prompts", pd.DataFrame(rows), columns, say("prompts_table"))]


def _raters(e: Agreement, keys: Mapping[str, str]) -> Section:
    if not e.n_double:
        reason = e.raters["qwk"].reason
        lacking = say("no_second_rater", reason=reason)
        return Section("Against a second rater", [lacking])
    frame = figure_rows(COMPARED, {"raters": e.raters, "system": e.system, "degradation": e.degradation})
    headings = {"raters": "Second rater", "system": "System", "degradation": "System minus rater"}
    columns = [ReportColumn(key, heading, "row", interval=True) for key, heading in headings.items()]
    caption = say("raters_table", essays=essays(e.n_double), total=e.n)
    true_score = figure_rows(TRUE_SCORE, {"value": e.true_score})
    value = ReportColumn("value", "Value", "row", interval=True)
    return Section(
        "Against a second rater",
        [
            say("true_score_lead"),
            ReportTable("raters", frame, [STATISTIC, *columns], caption, keys),
            ReportTable(
                "true-score",
                true_score,
                [STATISTIC, value, MEANING],
                say("true_score_table"),
                keys,
            ),
        ],
    )


def _comparison(e: Agreement, keys: Mapping[str, str]) -> Section:
    if not e.gain:
        return Section("The two systems", [])
    frame = figure_rows(list(e.gain), {"system": e.system, "system2": e.other, "difference": e.gain})
    frame["p"] = [gain.p for gain in e.gain.values()]
    frame["reason"] = frame["reason"].mask(frame["p"].isna() & (frame["reason"] == ""), "too few essays")
    headings = {"system": "First", "system2": "Second", "difference": "First minus second"}
    columns = [ReportColumn(key, heading, "row", interval=True) for key, heading in headings.items()]
    return Section(
        "The two systems",
        [
            say("paired_lead"),
            ReportTable(
                "comparison",
                frame,
                [STATISTIC, *columns, ReportColumn("p", "p", "p")],
                "A paired comparison.",
                keys,
            ),
        ],
    )
