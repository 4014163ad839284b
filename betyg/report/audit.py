"""The report of `betyg audit` and its text for the terminal, for a head teacher."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePath

import numpy as np

from betyg.report import charts, svg
from betyg.report.evaluation import columns_used
from betyg.report.grades import counted_as, counting
from betyg.report.page import Block, Page, ReportColumn, ReportFigure, ReportTable, Section, records, settings
from betyg.report.text import paragraphs, table_text
from betyg.report.wording import names_in_words, with_ranges
from betyg.study.evaluation.audit import UNUSUAL_P, AuditResult, GraderShifts
from betyg.wording import Phrases
from classifiers.audit.discoveries import FALSE_DISCOVERY_RATE

MOST_DRAWN, MOST_NAMED, MOST_PRINTED = 40, 8, 20


def audit_page(found: AuditResult, language: str = "en") -> Page:
    return AuditWriter(found, Phrases(language)).page()


def audit_text(page: Page, top: int | None = None) -> str:
    """All of the `top` essays are printed, and every group that is worth a second look."""
    texts = [paragraphs(page.conclusion)]
    for block in (block for section in page.sections[:-1] for block in section.blocks):
        if isinstance(block, ReportTable) and block.columns:
            wanted = block.frame["flagged"].sum() if block.name == "graders" else top or 0
            texts.append(table_text(block, max(MOST_PRINTED, wanted), page.language))
    return "\n\n".join(texts)


@dataclass(frozen=True)
class AuditWriter:
    found: AuditResult
    phrases: Phrases

    def say(self, key: str, **values: object) -> str:
        return self.phrases(f"audit.{key}", **values)

    def page(self) -> Page:
        found, say = self.found, self.say
        human, system = found.sources.humans[0], found.sources.systems[0]
        steps = [say("next_groups")] * any(len(each.found) for each in found.graders)
        steps = [say("next_essays")] * bool(found.listed) + steps
        method = say("method", r=self.phrases.number(found.correlation, ".2f"))
        used = settings(columns_used(found.sources, found.ratings))
        used = used if self.phrases.language == "en" else ReportTable(used.name, used.frame)
        sections = [
            *(self._groups_section(graders) for graders in found.graders if not graders.reason),
            self._essays_section(),
            *[Section(say("next_title"), steps)] * bool(steps),
            Section(say("method_title"), [method, used]),
        ]
        subject = say("subject", human=human.name, table=PurePath(human.table.name).name, system=system.name)
        return Page(
            say("title"), subject, list(self._conclusion()), found.warnings, sections, self.phrases.language
        )

    def _count(self, n: int) -> str:
        return self.phrases("comparing.essays", count=n)

    def _listing(self, names: list[str]) -> str:
        return names_in_words(self.phrases, names, MOST_NAMED)

    @property
    def _unit(self) -> str:
        if self.found.unit != "grade points":
            return self.say("unit_spread")
        return self.say("unit_letters" if counting(self.found.ratings[0].scale) else "unit_points")

    def _conclusion(self) -> Iterator[str]:
        essays, say = self.found.essays, self.say
        clear = list(essays["id"][essays["q"] <= FALSE_DISCOVERY_RATE])
        far = list(essays["id"][essays["far"] & (essays["q"] > FALSE_DISCOVERY_RATE)])
        things = [
            say(
                "headline_pair" if len(each.groups) == len(names) == 2 else "headline_group",
                names=self._listing(names),
            )
            if len(names) <= 3
            else say("headline_groups", n=len(names), by=each.by)
            for each in self.found.graders
            if len(each.found) and (names := list(each.found["group"]))
        ]
        things += [say("headline_essays", essays=self._count(len(clear + far)))] * bool(clear + far)
        yield say(
            "headline" if things else "headline_nothing",
            essays=self._count(len(essays)),
            things="; ".join(things),
        )
        for graders in self.found.graders:
            yield " ".join([say("by", by=graders.by), *self._group_sentences(graders)])
        if clear:
            yield say("clear", names=self._listing(clear))
        if far:
            yield say("far", names=self._listing(far))
        if unusual := int((essays["p"] <= UNUSUAL_P).sum()) - len(clear + far):
            yield say("unusual", n=unusual, chance=max(1, round(UNUSUAL_P * len(essays))))
        yield say("no_verdict")

    def _group_sentences(self, graders: GraderShifts) -> Iterator[str]:
        if graders.reason:
            yield self.say("not_compared", reason=graders.reason)
            return
        groups, marked = graders.groups, len(graders.found)
        if marked == len(groups) == 2:
            low, high = groups.sort_values("shift")["group"]
            yield self.say("pair", high=high, low=low, amount=self._amount(groups["shift"].abs().mean()))
            return
        for row in records(graders.found.head(MOST_NAMED)):
            yield self.say(row["direction"], name=row["group"], amount=self._amount(abs(row["shift"])))
        if marked > MOST_NAMED:
            yield self.say("more_found", n=marked - MOST_NAMED)
        if (judged := int((~groups["small"]).sum())) > marked + 1:
            yield self.say("rest" if marked else "none_found", n=judged)
        if groups["small"].any():
            yield self.say(
                "too_few",
                least=self.found.min_group,
                names=self._listing(list(groups["group"][groups["small"]])),
            )

    def _amount(self, shift: float) -> str:
        return f"{self.phrases.number(shift, '.1f' if shift >= 0.25 else '.2f')} {self._unit}"

    def _groups_section(self, graders: GraderShifts) -> Section:
        say, title = self.say, self.say("groups_title", by=graders.by)
        rows = [
            charts.ChartRow(
                row["group"], row["shift"], row["shift_low"], row["shift_high"],
                svg.RED if row["flagged"] else svg.GREY if row["small"] else svg.BLUE,
            )
            for row in records(graders.groups.head(MOST_DRAWN).sort_values("shift", ascending=False))
        ]  # fmt: skip
        chart = charts.intervals(
            title, rows, say("groups_axis", unit=self._unit), [0], self.phrases.decimal_mark
        )
        caption = say("groups_chart") + f" {say('groups_chart_some', n=MOST_DRAWN)}" * (
            len(graders.groups) > MOST_DRAWN
        )
        return Section(
            title, [say("groups_lead"), ReportFigure([chart], caption), self._groups_table(graders)]
        )

    def _groups_table(self, graders: GraderShifts) -> ReportTable:
        say, groups, scale = self.say, graders.groups, self.found.ratings[0].scale
        findings = np.where(
            groups["flagged"], "found_" + groups["direction"], np.where(groups["small"], "small", "in_line")
        )
        frame = with_ranges(self.phrases, groups, {"human_mean": "z.2f", "shift": "+z.2f"}).assign(
            _verdict=[say(finding) for finding in findings],
            _tone=np.where(groups["flagged"], "bad", np.where(groups["small"], "faint", "")),
        )
        columns = [
            ReportColumn("group", graders.by),
            ReportColumn("n", say("n"), ".0f"),
            ReportColumn("_human_mean", say("mean"), "s"),
            ReportColumn("_shift", say("shift"), "s"),
            ReportColumn("_verdict", say("finding")),
        ]
        caption = say("groups_table", unit=self._unit)
        if self._unit == say("unit_letters"):
            caption += counted_as(self.phrases, scale)
        return ReportTable("graders", frame, columns, caption, {"by": graders.by})

    def _essays_section(self) -> Section:
        found, say = self.found, self.say
        if not found.listed:
            return Section(say("essays_title"), [say("essays_none"), ReportTable("essays", found.essays)])
        kinds = [
            found.essays["q"] <= FALSE_DISCOVERY_RATE,
            found.essays["far"],
            found.essays["p"] <= UNUSUAL_P,
        ]
        frame = found.essays.assign(
            _rarity=found.essays["p"].head(found.listed).map(self._rarity),
            _verdict=np.select(
                kinds, [say("very_unusual"), say("far_off"), say("somewhat_unusual")], say("not_unusual")
            ),
            _tone=np.select(kinds, ["bad", "bad", ""], "faint"),
        )
        columns = [
            ReportColumn("id", say("id")),
            *[ReportColumn("prompt", say("prompt"))] * ("prompt" in frame),
            *(ReportColumn(f"by_{graders.by}", graders.by) for graders in found.graders),
            ReportColumn("human", say("given"), "s"),
            ReportColumn("usual", say("usual"), "s"),
            ReportColumn("_rarity", say("rarity"), "s"),
            ReportColumn("_verdict", say("finding")),
        ]
        table = ReportTable("essays", frame, columns, say("essays_table"), most=found.listed)
        blocks: list[Block] = [say("essays_lead"), table]
        return Section(say("essays_title"), blocks)

    def _rarity(self, p: float) -> str:
        """`p` is two-sided."""
        return self.say("rarest") if p <= 0.0021 else self.say("one_in", n=f"{float(f'{2 / p:.1g}'):.0f}")
