"""A rubric as a table: levels across, criteria down, and its name in the corner."""

import csv
import io
from dataclasses import replace
from importlib.resources import files
from pathlib import Path, PurePosixPath
from typing import Any

import pandas as pd

from betyg import limits
from betyg.data import headers
from betyg.files.archive import open_zip
from betyg.files.output import write_xlsx
from betyg.files.source import Source, read_as
from betyg.files.tables.reading import read_table
from betyg.school.rubric import Rubric
from betyg.school.rubric_table import MOST_LEVELS, rubric_of_rows, rubric_rows
from betyg.wording import Phrases
from betyg.wording.messages import Message


def read_rubric(source: Source) -> Rubric:
    """From a spreadsheet, a CSV file, or the largest table in a Word file."""
    if source.ending == ".docx":
        rows = _largest_table(_word_as_html(source))
    else:
        table = read_table(source)
        top = ["" if headers.is_unnamed(name) else name for name in table.cells.columns]
        rows = [top, *table.cells.to_numpy().tolist()]
    return rubric_of_rows(rows, source.name, PurePosixPath(source.name.replace("\\", "/")).stem)


def pasted_rubric(text: str, language: str, html: str = "") -> Rubric:
    """From the clipboard. Its HTML is best, since Word's plain text doesn't show where a cell ends."""
    rows = _largest_table(html) if "<table" in html.lower() else _tabbed_rows(text)
    return rubric_of_rows(rows, Message("rubric.pasted"), Phrases(language)("rubric.default_name"))


def rubric_xlsx(rubric: Rubric) -> bytes:
    """For a colleague, who can edit it in Excel."""
    top, *rows = rubric_rows(rubric)
    write_xlsx(pd.DataFrame(rows, columns=top), file := io.BytesIO())
    return file.getvalue()


def example_rubrics() -> dict[str, list[Rubric]]:
    """By the essays' language. They are model-written, and not Skolverket's."""
    examples: dict[str, list[Rubric]] = {}
    for path in sorted((Path(str(files("betyg_resources"))) / "rubrics").glob("*/*.tsv")):
        rubric = rubric_of_rows(_tabbed_rows(path.read_text(encoding="utf-8")), path.name, path.stem)
        examples.setdefault(path.parent.name, []).append(replace(rubric, is_example=True))
    return examples


def _word_as_html(source: Source) -> str:
    import mammoth

    with read_as(source.name), source.open() as stream:
        open_zip(stream, source.name, limits.DOCUMENT_MARKUP_BYTES)
        return f"<body>{mammoth.convert_to_html(stream, convert_image=lambda image: []).value}"


def _largest_table(html: str) -> list[list[str]]:
    import lxml.html

    page: Any = lxml.html.document_fromstring(
        html.encode(errors="replace"), lxml.html.HTMLParser(encoding="utf-8")
    )
    tables = [[_cells(row) for row in table.xpath("./tr | ./*/tr")] for table in page.iter("table")]
    return max(tables, key=lambda rows: sum(map(len, rows)), default=[])


def _cells(row: Any) -> list[str]:
    """A cell that spans several levels describes each of them."""
    cells = []
    for cell in row.xpath("./td | ./th"):
        for block in cell.iter("p", "br", "li", "div"):
            block.tail = f" {block.tail or ''}"
        span = cell.get("colspan", "")
        cells += [cell.text_content()] * (min(int(span[:3]), MOST_LEVELS + 2) if span.isdecimal() else 1)
    return cells


def _tabbed_rows(text: str) -> list[list[str]]:
    """Excel quotes a cell with several lines. Word doesn't, so a short row is continued by the next line."""
    rows: list[list[str]] = []
    for row in csv.reader(io.StringIO(text[: csv.field_size_limit()], newline=""), delimiter="\t"):
        width = max(map(len, rows), default=0)
        if row and len(rows) > 1 and 1 < width >= len(rows[-1]) + len(row) - 1:
            rows[-1][-1:] = [f"{rows[-1][-1]} {row[0]}", *row[1:]]
        elif row:
            rows.append(row)
    return rows
