"""Agreement statistics for the terminal."""

import textwrap
from collections.abc import Iterable
from dataclasses import replace

from betyg.report.agreement import agreement_sections
from betyg.report.conclusion import conclusion
from betyg.report.page import ReportTable
from betyg.report.verdicts import verdict_section
from betyg.report.wording import say
from betyg.study.evaluation.agreement import EvaluationResult
from betyg.wording import Phrases
from betyg.wording.formatting import columns, figure
from classifiers.agreement import confusion
from classifiers.agreement.sums import Ints
from classifiers.scale import Scale

PRINTED = (
    "verdicts",
    "prompts",
    "statistics",
    "raters",
    "true-score",
    "comparison",
    "groups",
    "group-tests",
    "traits",
)
MAX_LEVELS, MAX_LEVELS_WITH_SHARES = 13, 7
"""A wider confusion matrix doesn't fit a terminal."""


def confusion_text(counts: Ints, scale: Scale) -> str:
    """Counts and row shares. The share on the diagonal is the agreement for that grade."""
    if len(scale.labels) > MAX_LEVELS:
        return say("wide_matrix", count=len(scale.labels))
    rows = []
    for level, (label, row) in enumerate(zip(scale.labels, counts, strict=True)):
        total = int(row.sum())
        has_shares = len(row) <= MAX_LEVELS_WITH_SHARES
        cells = [f"{n} {f'({n / total:.0%})':>6}" if total and has_shares else str(n) for n in row]
        rows.append([label, *cells, total, figure(row[level] / total, ".1%") if total else ""])
    return columns(["Human \\ system", *scale.labels, "Essays", "Agreement"], rows)


def evaluation_text(found: EvaluationResult) -> str:
    return "\n\n".join([paragraphs(conclusion(found)), tables_text(found)])


def tables_text(found: EvaluationResult) -> str:
    """The main tables of the report."""
    parts = []
    for section in (verdict_section(found.verdicts), *agreement_sections(found)):
        tables = [block for block in section.blocks if isinstance(block, ReportTable) and block.columns]
        if texts := [table_text(table, 20) for table in tables if table.name in PRINTED]:
            parts.append(f"{section.title}\n" + "\n\n".join(texts))
    if len(found.parts) == 1:
        ratings = found.parts[0].ratings
        counts = confusion(ratings.humans[0], ratings.systems[0], ratings.scale)
        parts.append(confusion_text(counts, ratings.scale))
    return "\n\n".join(parts)


def paragraphs(sentences: Iterable[str]) -> str:
    return "\n".join(textwrap.fill(sentence, 100, break_on_hyphens=False) for sentence in sentences)


def table_text(table: ReportTable, most: int, language: str = "en") -> str:
    """The first rows of a report's table, without what only explains."""
    shown = [column for column in table.columns if column.key not in ("_meaning", "remark")]
    lines = [
        [" ".join(cell.text.split()) + (f" ({cell.detail})" if cell.detail else "") for cell in cells]
        for _, cells in replace(table, columns=shown).rows(most)
    ]
    text = columns([column.heading for column in shown], lines)
    more = Phrases(language)("report.more_rows", n=table.shown - most)
    return f"{text}\n{more}" if table.shown > most else text
