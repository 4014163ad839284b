"""A part of an essay."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import regex

OWN_PROSE = frozenset({"body", "heading", "dialogue", "list_item"})
"""The kinds of passage that are measured and marked."""
PASSAGE_KINDS = OWN_PROSE | {
    "name_block", "task", "quotation", "title", "foreign", "reference", "note", "formula", "stray",
}  # fmt: skip
STYLES = frozenset({
    "heading", "list_item", "list_mark", "quotation", "note", "note_mark", "formula", "emphasis", "strong",
    "superscript", "subscript",
})  # fmt: skip
"""A `list_mark` is the bullet, number or dash that a word processor puts before an item."""

WORD = regex.compile(r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*+(?:['’-][\p{L}\p{N}\p{M}]++)*+")
"""Near enough to the tokeniser's words for dividing an essay, which comes first."""


class Styled(NamedTuple):
    """How a document itself sets `text[start:end]`. These may overlap."""

    start: int
    end: int
    style: str


class Passage(NamedTuple):
    """An essay's passages come in order and never overlap. What lies in none of them is body."""

    start: int
    end: int
    kind: str

    @staticmethod
    def of(match: regex.Match[str], kind: str) -> "Passage":
        return Passage(match.start(), match.end(), kind)


class DividedText(NamedTuple):
    """An essay whose passages are known already."""

    text: str
    passages: tuple[Passage, ...]
    styles: tuple[Styled, ...] = ()


def count_words(text: str) -> int:
    return len(WORD.findall(text))


def kind_at(passages: Sequence[Passage], position: int) -> str:
    """The kind of passage that the character at this position is in."""
    at = bisect_right(passages, position, key=lambda passage: passage.start) - 1
    return passages[at].kind if at >= 0 and position < passages[at].end else "body"


def overlay(under: Iterable[Passage], over: Iterable[Passage]) -> tuple[Passage, ...]:
    """The passages of `over`, and what they leave of those `under` them.

    >>> overlay([Passage(0, 9, "heading")], [Passage(2, 5, "title")])
    (Passage(start=0, end=2, kind='heading'), Passage(start=2, end=5, kind='title'), \
Passage(start=5, end=9, kind='heading'))
    """
    top = _apart(over)
    left = []
    for start, end, kind in under:
        at = bisect_right(top, start, key=lambda passage: passage.end)
        while at < len(top) and top[at].start < end:
            left.append(Passage(start, top[at].start, kind))
            start, at = top[at].end, at + 1
        left.append(Passage(start, end, kind))
    return tuple(sorted(top + [passage for passage in left if passage.start < passage.end]))


def _apart(passages: Iterable[Passage]) -> list[Passage]:
    """In order. Where two overlap, the one that starts first keeps what they share."""
    kept, reached = [], 0
    for start, end, kind in sorted(passages, key=lambda passage: (passage.start, -passage.end)):
        if max(start, reached) < end:
            kept.append(Passage(max(start, reached), end, kind))
            reached = end
    return kept


def blanked(text: str, spans: Iterable[Passage | Styled], filler: str = " ") -> str:
    """The text with each character of these spans replaced, so that all offsets still hold."""
    pieces, reached = list[str](), 0
    for start, end, _ in sorted(spans):
        if (start := max(start, reached)) < (end := min(end, len(text))):
            pieces += text[reached:start], filler * (end - start)
            reached = end
    return "".join(pieces) + text[reached:]
