"""An essay's paragraphs from a PDF's lines, with its footnotes last and no headers or page numbers.

pdfminer's own grouping has one line spacing for all documents, and parts a double-spaced essay at each line.
"""

import re
from collections import Counter, defaultdict
from itertools import groupby, pairwise, takewhile
from operator import add

from betyg.files.documents.content import INDENTED, LEAST_INDENT, note_mark, styled
from betyg.files.documents.pdf_lines import PdfLine, PdfPage

PAGE_NUMBER = re.compile(r"(?i)(sida|sid\.?|s\.|page)? ?[-–]? ?\d{1,3} ?[-–]?( ?([(/]|av|of) ?\d{1,3}\)?)?")
SENTENCE_END = re.compile(r"[.!?…:][\"”’»)]*$")
LIST_ITEM = re.compile(r"[•●▪◦\uf0b7]")
MARGIN = 0.13
"""The share of a page's height, at each end, where its header and footer stand: 4 cm of an A4."""
PARAGRAPH_GAP = 1.2
"""Times the usual spacing of lines. Word's default of 8 points after a paragraph gives 1.5."""
FULL_LINE, SURELY_FULL_LINE = 0.8, 0.97
"""Of the column's width, with the next line's first word counted in."""
SMALLER_TYPE, LARGER_TYPE = 0.97, 1.15
NARROWEST_COLUMN = 200
INDENT, MOST_INDENT = 5, 150
FOOT = 200
"""These four are in points, of which an A4 has 595 by 842."""


def pdf_paragraphs(pages: list[PdfPage]) -> list[str]:
    sizes = Counter[float]()
    for line in (line for page in pages for line in page.lines):
        sizes[round(line.size, 1)] += len(line.text)
    size = sizes.most_common(1)[0][0]
    lines, notes = _body_and_notes(_without_margins(pages), size)
    texts = [_styled_text(line, bool(notes)) for line in lines]
    texts = [
        styled(text, "heading") if line.size > LARGER_TYPE * size else text
        for text, line in zip(texts, lines, strict=True)
    ]
    joints = _joints([_unmarked(line) for line in lines] if notes else lines, size) if lines else []
    margin = min((line.left for line in lines), default=0)
    paragraphs, first = [], 0
    for end, joint in enumerate([*joints, "\n\n"] if lines else [], 1):
        if joint == "\n\n":
            paragraph = "".join(map(add, texts[first:end], [*joints[first : end - 1], ""]))
            is_indented = _is_indented(lines[first:end], margin)
            paragraphs.append(styled(paragraph, INDENTED) if is_indented else paragraph)
            first = end
    return [*paragraphs, *_notes(notes)]


def _is_indented(paragraph: list[PdfLine], margin: float) -> bool:
    """One line may be a first line's indent, and lines far from the margin are another column."""
    return len(paragraph) > 1 and all(LEAST_INDENT <= line.left - margin < MOST_INDENT for line in paragraph)


def _without_margins(pages: list[PdfPage]) -> list[list[PdfLine]]:
    """A header is what stands at the same height in the margin of several pages, but for its numbers."""

    def place(line: PdfLine) -> tuple[str, int]:
        return re.sub(r"\d+", "", line.text), round(line.y)

    repeats = Counter(where for page in pages for where in set(map(place, page.lines)))

    are_copies = 2 * sum(count > 1 for count in repeats.values()) > len(repeats) > 8

    def is_body(line: PdfLine, page: PdfPage) -> bool:
        return are_copies or MARGIN < line.y / page.height < 1 - MARGIN or repeats[place(line)] == 1

    def unnumbered(lines: list[PdfLine]) -> list[PdfLine]:
        ends = [end((line.y for line in lines), default=0) for end in (min, max)]
        return [line for line in lines if not (line.y in ends and PAGE_NUMBER.fullmatch(line.text))]

    return [unnumbered([line for line in page.lines if is_body(line, page)]) for page in pages]


def _body_and_notes(pages: list[list[PdfLine]], size: float) -> tuple[list[PdfLine], list[PdfLine]]:
    """Footnotes are smaller lines below a page's text, of which the first starts with a number or a mark."""
    marks = {
        line.text[at] for page in pages for line in page for at in line.raised if 0 < at < len(line.text)
    }
    body, notes = [], []
    for page in pages:
        floor = min((line.y for line in page if line.size > SMALLER_TYPE * size), default=0)
        marked = (
            line for line in page if line.text[0] in marks or (line.text[0].isdigit() and line.y < FOOT)
        )
        top = max((line.y for line in marked if line.y < floor), default=-size)
        body += [line for line in page if line.y > top + size / 2]
        notes += [line for line in page if line.y <= top + size / 2]
    return body, notes


def _notes(lines: list[PdfLine]) -> list[str]:
    """A note starts with a raised number, or with the number after the last note's."""
    notes: list[list[str]] = []
    number = 0
    for line in lines:
        digits = len(list(takewhile(line.raised.__contains__, range(3)))) or 3
        mark = re.match("[0-9]+", line.text[:digits])
        if mark and (not notes or 0 in line.raised or int(mark[0]) == number + 1):
            number = int(mark[0])
            notes.append([f"[{number}]", line.text[mark.end() :].strip()])
        elif notes:
            notes[-1].append(line.text)
        else:
            notes.append([line.text])
    return [styled(" ".join(filter(None, note)), "note") for note in notes]


def _styled_text(line: PdfLine, has_notes: bool) -> str:
    def style_at(at: int) -> str:
        is_mark = has_notes and at in line.raised and not line.text[at].isalpha()
        return "note_mark" if is_mark else line.styles[at]

    pieces = []
    for style, places in groupby(range(len(line.text)), style_at):
        piece = "".join(line.text[at] for at in places)
        pieces.append(note_mark(piece) if style == "note_mark" else styled(piece, style) if style else piece)
    return "".join(pieces)


def _unmarked(line: PdfLine) -> PdfLine:
    kept = (char for at, char in enumerate(line.text) if at not in line.raised or char.isalpha())
    return line._replace(text="".join(kept) or " ")


def _joints(lines: list[PdfLine], size: float) -> list[str]:
    """Between the lines. A gap, an indent or a short line ends a paragraph, and a full line runs on."""
    steps = [above.y - below.y for above, below in pairwise(lines)]
    wrapped = [step for step, below in zip(steps, lines[1:], strict=True) if below.text[0].islower()]
    usual = sorted(step for step in wrapped if step > size / 2)
    spacing = usual[len(usual) // 2] if usual else min([1.5 * size, *(s for s in steps if s > size)])
    has_gaps = sum(step > PARAGRAPH_GAP * spacing for step in steps) > 1
    edges = defaultdict[float, float](float)
    for line in lines:
        edges[line.left // 50] = max(edges[line.left // 50], line.right)
    parts = []
    for step, (above, below) in zip(steps, pairwise(lines), strict=True):
        edge = max(above.left + NARROWEST_COLUMN, *(edges[above.left // 50 + side] for side in (-1, 0, 1)))
        next_word = (below.right - below.left) * (1 + len(below.text.partition(" ")[0])) / len(below.text)
        fill = (above.right + next_word - above.left) / (edge - above.left)
        is_new = not below.text[0].islower()
        has_ended = bool(is_new and SENTENCE_END.search(above.text) and (step < 0 or not has_gaps))
        is_short = fill < (SURELY_FULL_LINE if has_ended else FULL_LINE)
        is_indented = above.left + INDENT < below.left < above.right and not LIST_ITEM.match(above.text)
        is_heading = abs(above.size - below.size) > 0.15 * size
        if (
            step > PARAGRAPH_GAP * spacing
            or LIST_ITEM.match(below.text)
            or (above.is_row and below.is_row and is_new)
            or (is_new and (is_short or is_indented or is_heading))
        ):
            parts.append("\n\n")
        else:  # The tokeniser asks the dictionary about a word that is parted at a hyphen.
            parts.append("\n" if is_short or above.text.endswith(("-", "\N{SOFT HYPHEN}")) else " ")
    return parts
