"""A class's feedback sheets as one page to print."""

import math
from collections.abc import Sequence

import jinja2

from betyg.marking.sheet import Sheet
from betyg.wording import Phrases

LEAF_MM = 2 * 250
"""The room on both sides of a leaf of A4, below the name."""


def sheets_page(sheets: Sequence[Sheet]) -> str:
    """A whole HTML document that loads nothing. On paper, each pupil's sheet starts on a new leaf."""
    say = sheets[0].say if sheets else Phrases("sv")
    return render("sheets.html", sheets=sheets, say=say, most_leaves=_most_leaves)


def render(template: str, **values: object) -> str:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("betyg.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return templates.get_template(template).render(**values)


def _most_leaves(sheet: Sheet) -> int:
    """A generous guess, for browsers that can't round a sheet's height up to whole leaves themselves."""

    def height(text: str, line_chars: int, line_mm: float) -> float:
        return sum(line_mm * (len(line) // line_chars + 1) for line in text.split("\n")) + 2

    top = [sheet.comment, sheet.legend, *sheet.strengths, *(word.written for word in sheet.words)]
    for practice in sheet.practice:
        top += [practice.heading, practice.message, *("".join(shown[:3]) * 2 for shown in practice.examples)]
    total = 100 + sum(height(text, 80, 5.5) for text in top)
    total += sum(max(height(text, 24, 5) for text in reached) for reached in sheet.levels)
    for paragraph in sheet.paragraphs:
        text = height("".join(stretch.text for stretch in paragraph.stretches), 46, 7.8)
        notes = [" ".join(note[2:]) for note in paragraph.notes]
        margin = sum(height(note, 38, 4) for note in notes)
        total += text + margin if sheet.easy_read else max(text, margin)
    return math.ceil(total * (1.5 if sheet.easy_read else 1) / LEAF_MM)
