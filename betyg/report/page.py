"""What a report is made of, and how it is written: one HTML file, and a CSV file for each kind of table."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import pandas as pd
from markupsafe import Markup

from betyg.files.output import write_atomically, write_table
from betyg.report.wording import span
from betyg.wording import Phrases
from betyg.wording.formatting import UNAVAILABLE, figure, printable
from betyg.wording.messages import in_language

TABLES = (
    "verdicts", "statistics", "raters", "true-score", "comparison", "prompts", "grades", "confusion",
    "groups", "group-tests", "essays", "graders", "classifiers", "ranking", "feature-counts", "grid",
    "learning-curve", "odd-essays", "openings", "settings", "model-card", "traits", "trait-likeness",
    "routing", "group-features", "left-out", "left-out-groups", "traits-by-prompt", "agreement",
)  # fmt: skip
"""The names of the CSV files. None holds a user's text."""


class ReportColumn(NamedTuple):
    key: str
    heading: str
    style: str = ""
    """A number's format, or `row` for the one in the row's `_style`. Text has none."""
    interval: bool = False
    """Show the ends in `KEY_low` and `KEY_high` below the value. With none, `_KEY_detail` is shown."""


class ReportCell(NamedTuple):
    text: str
    kind: str
    detail: str = ""


@dataclass(frozen=True)
class ReportTable:
    """Rows for a CSV file, and which of their columns the page shows. With no columns it shows none.

    Columns that start with `_` are for the page alone. `reason` says why a number is unavailable, and
    `_tone` marks a row as `good`, `bad` or `faint`.
    """

    name: str
    frame: pd.DataFrame
    columns: Sequence[ReportColumn] = ()
    caption: str = ""
    keys: Mapping[str, str] = field(default_factory=dict)
    """Tables of one name share a file, where these columns tell them apart."""
    most: int | None = None
    """The page shows no more rows."""

    @property
    def shown(self) -> int:
        return len(self.frame) if self.most is None else min(self.most, len(self.frame))

    def rows(self, most: int | None = None) -> Iterator[tuple[str, list[ReportCell]]]:
        for row in records(self.frame.head(self.shown if most is None else min(most, self.shown))):
            cells = [_cell(row, column) for column in self.columns]
            lacking = [number for number, cell in enumerate(cells) if cell.text == UNAVAILABLE]
            if lacking and isinstance(reason := row.get("reason"), str):
                cells[lacking[0]] = cells[lacking[0]]._replace(detail=reason)
            yield row.get("_tone", ""), cells


def records(frame: pd.DataFrame) -> list[dict[Any, Any]]:
    return frame.to_dict("records")


def _cell(row: Mapping[str, Any], column: ReportColumn) -> ReportCell:
    value, style = row[column.key], row["_style"] if column.style == "row" else column.style
    if not style or isinstance(value, str):
        kind = "number" if style else f"text {column.key.strip('_')}" if column.key.isidentifier() else "text"
        return ReportCell("" if pd.isna(value) else str(value), kind, row.get(f"_{column.key}_detail", ""))
    written = figure(value, style)
    ends = span((row[f"{column.key}_low"], row[f"{column.key}_high"]), style) if column.interval else ""
    kind = "number missing" if written == UNAVAILABLE else "number"
    return ReportCell(written, kind, ends or row.get(f"_{column.key}_detail", ""))


@dataclass(frozen=True)
class ReportFigure:
    charts: Sequence[Markup]
    caption: str


Block = str | ReportTable | ReportFigure


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Page:
    title: str
    subject: str
    conclusion: Sequence[str]
    """Its first sentence is the headline."""
    warnings: Sequence[str]
    sections: Sequence[Section]
    language: str = "en"

    def tables(self) -> dict[str, pd.DataFrame]:
        """As in the CSV files, where the tables of one name are joined."""
        named: dict[str, list[ReportTable]] = {}
        for block in (block for section in self.sections for block in section.blocks):
            if isinstance(block, ReportTable):
                named.setdefault(block.name, []).append(block)
        return {name: _joined(tables) for name, tables in named.items()}


def settings(rows: Mapping[str, object]) -> ReportTable:
    frame = pd.DataFrame({"setting": list(rows), "value": [str(value) for value in rows.values()]})
    return ReportTable(
        "settings",
        frame,
        [ReportColumn("setting", "Setting"), ReportColumn("value", "Value")],
        "What was used.",
    )


def table_paths(folder: Path, prefix: str = "") -> dict[str, Path]:
    return {name: folder / f"{prefix}{name}.csv" for name in TABLES}


def write_page(page: Page, path: Path, folder: Path, prefix: str = "") -> None:
    """The tables go into `folder`, where those of an earlier report make way."""
    paths, tables = table_paths(folder, prefix), page.tables()
    files = {name: f"{folder.name}/{file.name}" for name, file in paths.items()}
    warnings = [in_language(warning, page.language, hint=True) for warning in page.warnings]
    html = (
        _templates()
        .get_template("report.html")
        .render(
            page=page, warnings=warnings, say=Phrases(page.language), files=files, version=version("betyg")
        )
    )
    with write_atomically(path) as temporary:
        temporary.write_text(html, encoding="utf-8")
    for name, file in paths.items():
        if name in tables:
            write_table(tables[name], file)
        else:
            file.unlink(missing_ok=True)


def summary_html(page: Page) -> str:
    """The conclusion and the first table, for a notebook."""
    return _templates().get_template("summary.html").render(page=page)


def _joined(tables: Sequence[ReportTable]) -> pd.DataFrame:
    keys = dict.fromkeys(key for table in tables for key in table.keys)
    frame = pd.concat([table.frame.assign(**table.keys) for table in tables], ignore_index=True)
    return frame[[*keys, *(name for name in frame.columns if name not in keys and not name.startswith("_"))]]


def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("betyg.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.tests["table"] = lambda block: isinstance(block, ReportTable)
    return environment
