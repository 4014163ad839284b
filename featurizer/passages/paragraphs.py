"""Which line breaks end a paragraph, and which only wrap a line."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import regex

WIDEST_WRAP = 140
"""No one wraps lines at more characters than this."""
NARROWEST_WRAP = 30
FULL = 0.85
"""The share of the width that makes a line full. In a proportional font, full lines differ in length."""

_ENDED = regex.compile(r"""(?r)[.!?…:]["”’'»)\]]*\Z""")
_BROKEN_WORD = regex.compile(r"(?r)[\p{L}\p{N}]-\Z")
_ITEM = regex.compile(r"[-–—•*·▪●]\s|(?:\d{1,2}[.)]|\p{Ll}\))\s")


class Line(NamedTuple):
    text: str
    start: int
    end: int
    indent: int
    after_gap: bool


def lines(text: str) -> Iterator[Line]:
    """The lines that are not blank, stripped."""
    position, after_gap = 0, True
    for line in text.splitlines(keepends=True):
        if content := line.strip():
            indent = len(line) - len(line.lstrip())
            yield Line(content, position + indent, position + indent + len(content), indent, after_gap)
        after_gap = not content or line.endswith("\N{PARAGRAPH SEPARATOR}")
        position += len(line)


def paragraphs(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each paragraph. A heading, a list item and a line of dialogue are paragraphs."""
    found = list(lines(text))
    if not found:
        return
    width = _wrap_width(found)
    start = found[0].start
    for line, following in pairwise(found):
        if not _continues(line, following, width):
            yield start, line.end
            start = following.start
    yield start, found[-1].end


def _wrap_width(found: list[Line]) -> int | None:
    """The width at which the text is wrapped, if some full line breaks off in the middle of a sentence."""
    width = max(len(line.text) for line in found)
    if not NARROWEST_WRAP <= width <= WIDEST_WRAP:
        return None
    wrapped = any(
        _is_full(line, following, width)
        and not _ENDED.match(line.text)
        and (following.text[0].islower() or len(line.text) >= max(FULL * width, 2 * NARROWEST_WRAP))
        for line, following in pairwise(found)
        if not following.after_gap
    )
    return width if wrapped else None


def _is_full(line: Line, following: Line, width: int) -> bool:
    return len(line.text) + 1 + len(following.text.split(maxsplit=1)[0]) > FULL * width


def _continues(line: Line, following: Line, width: int | None) -> bool:
    if following.after_gap:
        return False
    ended = _ENDED.match(line.text)
    full = width is not None and _is_full(line, following, width)
    if _ITEM.match(following.text):
        return full and not ended and not _ITEM.match(line.text)
    if full:
        return not ended or following.indent <= line.indent
    if _BROKEN_WORD.match(line.text):
        return True
    is_heading = len(line.text) < NARROWEST_WRAP and len(following.text) > WIDEST_WRAP
    return following.text[0].islower() and not ended and not is_heading
