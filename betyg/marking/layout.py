"""An essay as it was written, cut into paragraphs and stretches by its styles and its notes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from featurizer.passages.passage import Passage, Styled

LINE = re.compile(r"[^\r\n\v\f\x85\u2028\u2029]+")
PARAGRAPH_STYLES = ("heading", "note", "reference", "list_item", "quotation")
"""A paragraph that lies wholly in one of these is set in it. The first that holds wins."""
INLINE_STYLES = frozenset({"emphasis", "strong", "note_mark", "superscript", "subscript"})


class MarginNote(NamedTuple):
    number: int
    kind: str
    """`error` or `doubt` from the checker, or the kind of the teacher's mark."""
    heading: str
    correction: str
    """As a phrase. Empty if there is none, or if the sheet only points."""
    message: str
    """Empty if an earlier note has told the same rule."""


class Stretch(NamedTuple):
    """A part of a paragraph, and the notes that it lies under."""

    text: str
    styles: frozenset[str]
    notes: tuple[MarginNote, ...]
    ending: tuple[MarginNote, ...]
    """Those of its notes that end with it."""

    @property
    def look(self) -> str:
        """`error`, `doubt`, `praise` or `comment`; the first that any of its notes calls for. Or empty."""
        kinds = {"error" if note.kind == "language" else note.kind for note in self.notes}
        return next((look for look in ("error", "doubt", "praise") if look in kinds), "comment" * bool(kinds))


class Paragraph(NamedTuple):
    style: str
    """One of `PARAGRAPH_STYLES`, or empty."""
    stretches: tuple[Stretch, ...]

    @property
    def notes(self) -> list[MarginNote]:
        """Those that end in it, by number."""
        return sorted(note for stretch in self.stretches for note in stretch.ending)


class _Span(NamedTuple):
    start: int
    end: int
    holds: str | MarginNote


def paragraphs(
    text: str, notes: Iterable[tuple[int, int, MarginNote]], styles: Iterable[Styled | Passage]
) -> tuple[Paragraph, ...]:
    spans = [_Span(start, start + len(text[start:end].rstrip()), note) for start, end, note in notes]
    spans += [_Span(*styled) for styled in styles]
    return tuple(_paragraph(line) for line in _lines(text, spans) if any(part.strip() for part, *_ in line))


def _lines(text: str, spans: Sequence[_Span]) -> Iterator[list[Stretch]]:
    """Each line, cut wherever a span starts or ends. A stretch has all the styles that it lies in."""
    cuts = sorted({at for span in spans for at in (span.start, span.end)}, reverse=True)
    waiting, opened = sorted(spans, key=lambda span: span.start)[::-1], list[_Span]()
    for line in LINE.finditer(text):
        inner, stretches = [], []
        while cuts and cuts[-1] < line.end():
            inner.append(max(cuts.pop(), line.start()))
        for start, end in pairwise(dict.fromkeys([line.start(), *inner, line.end()])):
            while waiting and waiting[-1].start <= start:
                opened.append(waiting.pop())
            opened = [span for span in opened if span.end > start]
            noted = [(span.holds, span.end) for span in opened if isinstance(span.holds, MarginNote)]
            stretches.append(
                Stretch(
                    text[start:end],
                    frozenset(span.holds for span in opened if isinstance(span.holds, str)),
                    tuple(note for note, _ in noted),
                    tuple(note for note, stop in noted if stop == end),
                )
            )
        yield stretches


def _paragraph(line: list[Stretch]) -> Paragraph:
    shared = frozenset.intersection(*(stretch.styles for stretch in line if stretch.text.strip()))
    style = next((style for style in PARAGRAPH_STYLES if style in shared), "")
    return Paragraph(
        style, tuple(stretch._replace(styles=stretch.styles & INLINE_STYLES) for stretch in line)
    )
