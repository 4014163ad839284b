"""The report of `betyg raters` and its text for the terminal, for a head teacher."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePath

import numpy as np
import pandas as pd

from betyg.report import charts, svg
from betyg.report.grades import counted_as
from betyg.report.page import Block, Page, ReportColumn, ReportFigure, ReportTable, Section, records
from betyg.report.text import paragraphs, table_text
from betyg.report.wording import ends, names_in_words, with_ranges
from betyg.study.raters.findings import FEWEST_SHARED, RaterFindings
from betyg.wording import Phrases

MOST_DRAWN, MOST_NAMED, MOST_PRINTED, MOST_LISTED, MOST_MOVED = 40, 6, 30, 200, 15
RELIABLE, TENTATIVE = 0.8, 0.667
"""Krippendorff's limits for alpha."""
FEW_SHARED = 30
IN_THE_CONCLUSION = ("raters.unconnected", "raters.nothing_shared")


def raters_page(found: RaterFindings, warnings: list[str], language: str) -> Page:
    return RatersWriter(found, Phrases(language)).page(warnings)


def raters_text(page: Page) -> str:
    tables = (
        block for section in page.sections for block in section.blocks if isinstance(block, ReportTable)
    )
    shown = [table_text(table, MOST_PRINTED, page.language) for table in tables if table.name != "essays"]
    return "\n\n".join([paragraphs(page.conclusion), *shown])


@dataclass(frozen=True)
class RatersWriter:
    found: RaterFindings
    phrases: Phrases

    def say(self, key: str, **values: object) -> str:
        return self.phrases(f"raters.{key}", **values)

    def page(self, warnings: list[str]) -> Page:
        say, ratings = self.say, self.found.ratings
        design = ratings.design
        subject = say(
            "subject", ratings=len(design.steps), essays=design.essays.size, raters=design.raters.size,
            table=PurePath(ratings.name).name,
        )  # fmt: skip
        sections = [
            Section(say("raters_title"), self._raters()),
            *[Section(say("agreement_title"), self._agreement())] * bool(design.shared.essays.size),
            Section(say("fair_title"), self._fair_scores()),
            Section(say("next_title"), list(self._next_steps())),
            Section(say("method_title"), [say("method", seed=str(self.found.seed))]),
        ]
        others = [text for text in warnings if getattr(text, "code", "") not in IN_THE_CONCLUSION]
        return Page(say("title"), subject, list(self._conclusion()), others, sections, self.phrases.language)

    def _marked(self, finding: str) -> pd.DataFrame:
        raters = self.found.raters
        return raters[raters["findings"].str.contains(finding)].sort_values(
            "severity", key=abs, ascending=False
        )

    def _names(self, names: pd.Series | list[str]) -> str:
        return names_in_words(self.phrases, list(names), MOST_NAMED)

    def _steps(self, amount: float) -> str:
        return self.phrases.number(abs(amount), ".1f" if abs(amount) >= 0.25 else ".2f")

    def _conclusion(self) -> Iterator[str]:
        found, say = self.found, self.say
        if not found.ratings.design.shared.essays.size:
            yield from (say("nothing_shared"), say("nothing_shared_why"))
            return
        if not found.is_connected:
            yield say("unconnected", count=len(found.panels))
            panels = enumerate(found.panels[:MOST_NAMED], 1)
            sets = [say("panel", number=number, names=self._names(names)) for number, names in panels]
            yield " ".join([*sets, say("within_panels")])
        yield from self._agreement_sentences()
        yield self._severity_sentences()
        for finding in ("narrow", "wide", "uneven", "too_few"):
            if len(marked := self._marked(finding)):
                yield say(finding, names=self._names(marked["rater"]), least=FEWEST_SHARED)
        if moved := len(self._moved()):
            yield say("moved", count=moved, total=len(found.essays))
        yield say("no_verdict")

    def _agreement_sentences(self) -> Iterator[str]:
        figures, number = self.found.agreement, self.phrases.number
        alpha, shared = figures["krippendorff_alpha"], self.found.ratings.design.shared.essays.size
        if not alpha.available:
            yield self.say("one_grade")
            return
        judged = pooled.alpha if (pooled := self.found.pooled) else alpha.value
        level = "good" if judged >= RELIABLE else "fair" if judged >= TENTATIVE else "poor"
        yield self.say(f"agree_{level}") + f" {self.say('few_shared', count=shared)}" * (shared < FEW_SHARED)
        shares = {name: number(figures[name].value, ".0%") for name in ("exact", "adjacent")}
        yield self.say("agreement", alpha=number(judged, "z.2f"), **shares)
        if pooled:
            yield self.say("within_prompts", column=pooled.column, alpha=number(alpha.value, "z.2f"))

    def _severity_sentences(self) -> str:
        raters, marked, say = self.found.raters, self._marked("strict|lenient"), self.say
        if marked.empty:
            return say("none_marked" if len(self._marked("too_few")) < len(raters) else "severity_unknown")
        if len(raters) == 2:
            lenient, strict = raters.sort_values("severity")["rater"]
            return say("pair", strict=strict, lenient=lenient, amount=self._steps(np.ptp(raters["severity"])))
        said = [
            say(
                "strict" if row["severity"] > 0 else "lenient",
                name=row["rater"],
                amount=self._steps(row["severity"]),
            )
            for row in records(marked.head(MOST_NAMED))
        ]
        return " ".join(
            said + [say("more_marked", count=len(marked) - MOST_NAMED)] * (len(marked) > MOST_NAMED)
        )

    def _raters(self) -> list[Block]:
        say, raters = self.say, self.found.raters.sort_values(["panel", "severity"], ascending=[True, False])
        marks = raters["findings"].map(lambda findings: findings.split(";") if findings else ["in_line"])
        frame = with_ranges(
            self.phrases, raters, {"severity": "+z.2f", "spread": ".2f", "infit": ".2f"}
        ).assign(
            _verdict=[", ".join(say(f"is_{mark}") for mark in own) for own in marks],
            _tone=raters["findings"].map({"": "", "too_few": "faint"}).fillna("bad"),
        )
        columns = [
            ReportColumn("rater", say("rater")),
            *[ReportColumn("panel", say("panel_heading"), ".0f")] * (not self.found.is_connected),
            ReportColumn("n", say("n"), ".0f"),
            ReportColumn("n_shared", say("n_shared"), ".0f"),
            *(ReportColumn(f"_{name}", say(name), "s") for name in ("severity", "spread", "infit")),
            ReportColumn("_verdict", say("finding")),
        ]
        table = ReportTable("raters", frame, columns, say("raters_table"), most=MOST_LISTED)
        return [say("raters_lead"), *self._chart(frame), say("columns_explained"), table]

    def _chart(self, raters: pd.DataFrame) -> list[Block]:
        """Of the largest panel, since one axis would invite comparing the panels."""
        say, own = self.say, raters[(raters["panel"] == 1) & raters["severity"].notna()]
        if own.empty:
            return []
        drawn = own[own.index.isin(own["severity"].abs().nlargest(MOST_DRAWN).index)]
        kinds = [drawn["findings"].str.contains(marks) for marks in ("strict|lenient", "too_few")]
        rows = [
            charts.ChartRow(row["rater"], row["severity"], row["severity_low"], row["severity_high"], colour)
            for row, colour in zip(
                records(drawn), np.select(kinds, [svg.RED, svg.GREY], svg.BLUE), strict=True
            )
        ]
        caption = [say("chart"), *[say("chart_some", count=MOST_DRAWN)] * (len(own) > MOST_DRAWN)]
        caption += [say("chart_panel")] * (not self.found.is_connected)
        chart = charts.intervals(say("severity"), rows, say("axis"), [0], self.phrases.decimal_mark)
        return [ReportFigure([chart], " ".join(caption))]

    def _agreement(self) -> list[Block]:
        say, rows = self.say, []
        for name, estimate in self.found.agreement.items():
            row = pd.DataFrame(
                [{"statistic": name, "value": estimate.value, **ends("value", estimate.interval)}]
            )
            written = with_ranges(
                self.phrases, row, {"value": ".0%" if name in ("exact", "adjacent") else "z.2f"}
            )
            rows.append(written.assign(_name=say(name), _meaning=say(f"{name}_meaning")))
        columns = [
            ReportColumn("_name", say("measure")),
            ReportColumn("_value", say("value"), "s"),
            ReportColumn("_meaning", say("meaning")),
        ]
        return [ReportTable("agreement", pd.concat(rows), columns, say("agreement_table"))]

    def _moved(self) -> pd.DataFrame:
        """The essays whose fair score is nearest to another grade than their mean is, the furthest first."""
        essays, scale = self.found.essays, self.found.ratings.scale
        # A mean half-way between two grades is as near to the one as to the other.
        grades, nearest = scale.nearest(essays["fair_score"]), scale.nearest(essays["mean"])
        moved = essays[abs(grades - essays["mean"]) > abs(nearest - essays["mean"]) + 1e-6]
        return moved.iloc[np.argsort(-abs(moved["fair_score"] - moved["mean"]).to_numpy(), kind="stable")]

    def _fair_scores(self) -> list[Block]:
        say, essays, moved = self.say, self.found.essays, self._moved()
        if moved.empty:
            return [say("fair_lead"), say("none_moved"), ReportTable("essays", essays)]
        shown = with_ranges(self.phrases, moved.head(MOST_MOVED), {"mean": ".1f", "fair_score": ".1f"})
        shown["_before"] = self.found.ratings.scale.decode(shown["mean"])
        columns = [
            ReportColumn("id", say("essay")),
            ReportColumn("n", say("ratings"), ".0f"),
            *(ReportColumn(f"_{name}", say(name), "s") for name in ("mean", "fair_score")),
            ReportColumn("_before", say("before"), "s"),
            ReportColumn("grade", say("nearest"), "s"),
        ]
        frame = pd.concat([shown, essays.drop(shown.index)])
        caption = say("fair_table") + counted_as(self.phrases, self.found.ratings.scale)
        return [say("fair_lead"), ReportTable("essays", frame, columns, caption, most=len(shown))]

    def _next_steps(self) -> Iterator[str]:
        if not self.found.is_connected or len(self._marked("too_few")):
            yield self.say("next_connect")
        if len(self._marked("strict|lenient|narrow|wide")):
            yield self.say("next_anchor")
        if len(self._marked("uneven")) or self.found.agreement["krippendorff_alpha"].value < RELIABLE:
            yield self.say("next_second")
        yield self.say("next_again")
