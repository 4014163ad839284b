"""What a document holds, whatever its format.

Each format's library gives plain text. A reader carries the document's structure through it by putting two of
Unicode's noncharacters, which no text may hold, around each styled stretch. They become `Styled` spans here.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from betyg.files.documents.pictures import safe_pictures
from betyg.wording.messages import Message
from featurizer.passages.passage import STYLES, Styled

CAPTION_WORDS = 40
"""A name, a heading or a scanner's stamp has fewer. With no more text, a picture may well be the essay."""

INDENTED = "indented"
"""A paragraph all of whose lines are, by `LEAST_INDENT` points or more. It may turn out to be a quotation."""
LEAST_INDENT = 20
POINTS = {"pt": 1, "px": 0.75, "mm": 72 / 25.4, "cm": 72 / 2.54, "in": 72, "em": 12, "rem": 12}

OPENING = {style: chr(0xFDD0 + number) for number, style in enumerate(sorted({*STYLES, INDENTED}))}
CLOSING = {style: chr(ord(sign) + 16) for style, sign in OPENING.items()}
SIGNS = "\ufdd0-\ufdef"
"""All of those, for a character class."""
_STEPS = {sign: (style, 1) for style, sign in OPENING.items()} | {
    sign: (style, -1) for style, sign in CLOSING.items()
}
_CITED = re.compile(r"(\([^()]*\d[^()]*\)|\[\d+\])\.?\s*\Z")
_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40, "x": 10, "ix": 9}
_ROMAN |= {"v": 5, "iv": 4, "i": 1}


class DocumentContent(NamedTuple):
    text: str
    """With an empty line between paragraphs. Notes come last."""
    styles: tuple[Styled, ...] = ()
    doubts: tuple[Message, ...] = ()
    """Each reason to think that the page shows another text."""
    pictures: tuple[bytes, ...] = ()
    """The pages of an essay that is, or may be, photographed or scanned, as JPEG."""
    problem: Message | None = None
    """Why it has pictures and no text."""


def styled(text: str, style: str) -> str:
    return OPENING[style] + text + CLOSING[style]


def note_mark(number: int | str) -> str:
    return styled(f"[{number}]", "note_mark")


def list_mark(label: str) -> str:
    """A bullet from a symbol font is a private character, which no other font can show."""
    shown = {"\uf02d": "–", "o": "◦"}.get(label) or re.sub("[\ue000-\uf8ff]", "•", label.strip()[:20])
    return styled(f"{shown} ", "list_mark") if shown else ""


def numeral(number: int, first: str) -> str:
    """The number in the series that starts with `1`, `a`, `A`, `i` or `I`.

    >>> numeral(3, "1"), numeral(3, "a"), numeral(14, "I")
    ('3', 'c', 'XIV')
    """
    written = ""
    if first.lower() == "a" and 0 < number <= 26:
        written = chr(ord("a") + number - 1)
    elif first.lower() == "i" and 0 < number < 4000:
        for letters, value in _ROMAN.items():
            written, number = written + letters * (number // value), number % value
    return (written.upper() if first.isupper() else written) or str(number)


def is_indent(margin: str, first_line: str = "") -> bool:
    """From two lengths as CSS and OpenDocument write them. A first line that hangs belongs to a list.

    >>> is_indent("1.25cm"), is_indent("30px", "-30px"), is_indent("2mm")
    (True, False, False)
    """
    length = re.match(r"([0-9]{1,6}(?:\.[0-9]+)?)([a-z]+)", margin)
    points = float(length[1]) * POINTS.get(length[2], 0) if length else 0
    return points >= LEAST_INDENT and not first_line.startswith("-")


def without_signs(text: str) -> str:
    return re.sub(f"[{SIGNS}]", "", text)


def assemble(
    paragraphs: Iterable[str], name: str, doubts: Sequence[str] = (), pictures: Iterable[bytes] | None = None
) -> DocumentContent:
    """`doubts` are phrases of the topic `documents`. `pictures` are read only if there is little text."""
    text, styles = text_and_styles(paragraphs)
    found = tuple(Message(f"documents.{code}", name=name) for code in doubts)
    if pictures is None or len(text.split(maxsplit=CAPTION_WORDS)) >= CAPTION_WORDS:
        return DocumentContent(text, styles, found)
    shown = safe_pictures(pictures, name)
    if not text:
        return DocumentContent("", pictures=shown, problem=Message("documents.scan", name=name))
    return DocumentContent(text, styles, (*found, Message("documents.maybe_scan", name=name)), shown)


def text_and_styles(paragraphs: Iterable[str]) -> tuple[str, tuple[Styled, ...]]:
    """No span crosses a paragraph's end. An empty paragraph is left out, with its list mark."""
    texts: list[str] = []
    styles: list[Styled] = []
    depths, offset, above = Counter[str](), 0, INDENTED
    for paragraph in paragraphs:
        text, spans = _paragraph(paragraph, depths)
        marks_end = max((end for _, end, style in spans if style == "list_mark"), default=0)
        if text[marks_end:].strip():
            spans, above = _with_quotation(text, spans, above)
            styles += (Styled(offset + start, offset + end, style) for start, end, style in spans)
            texts.append(text)
            offset += len(text) + 2
    return "\n\n".join(texts), tuple(sorted(styles))


def _with_quotation(text: str, spans: list[Styled], above: str) -> tuple[list[Styled], str]:
    """Pupils are taught to indent a long quotation after a colon or with its source, and do it by hand.

    `above` is `plain`, `colon`, `quotation` or `indented`, and is returned for the next paragraph.
    """
    kept = [span for span in spans if span.style != INDENTED]
    if len(kept) == len(spans):
        return kept, "colon" if text.rstrip().endswith(":") else "plain"
    if any(span.style in ("heading", "list_item", "list_mark", "note", "quotation") for span in kept):
        return kept, INDENTED
    if above in ("colon", "quotation") or (above == "plain" and _CITED.search(text[-100:])):
        return [*kept, Styled(len(text) - len(text.lstrip()), len(text.rstrip()), "quotation")], "quotation"
    return kept, INDENTED


def _paragraph(signed: str, depths: Counter[str]) -> tuple[str, list[Styled]]:
    """`depths` tells how many times each style is open, and is brought up to the paragraph's end."""
    pieces, spans, length, reached = [], list[Styled](), 0, 0
    latest: dict[str, int] = {}
    for piece in re.split(f"([{SIGNS}])", signed):
        if piece in _STEPS:
            style, step = _STEPS[piece]
            depths[style] += step
            continue
        if piece.strip():
            start, end = length + len(piece) - len(piece.lstrip()), length + len(piece.rstrip())
            for style in +depths:
                if style in latest and spans[latest[style]].end == reached:
                    spans[latest[style]] = spans[latest[style]]._replace(end=end)
                else:
                    latest[style] = len(spans)
                    spans.append(Styled(start, end, style))
            reached = end
        pieces.append(piece)
        length += len(piece)
    text = "".join(pieces)
    return text, [span._replace(end=span.end + 1) if span.style == "list_mark" else span for span in spans]
