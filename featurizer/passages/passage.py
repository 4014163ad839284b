"""A part of an essay."""

from typing import NamedTuple

OWN_PROSE = frozenset({"body", "heading", "dialogue", "list_item"})
"""The kinds of passage that are measured and marked."""
PASSAGE_KINDS = OWN_PROSE | {
    "name_block", "task", "quotation", "title", "foreign", "reference", "note", "formula", "stray",
}  # fmt: skip
STYLES = frozenset(
    {"heading", "list_item", "quotation", "note", "note_mark", "formula", "emphasis", "strong"}
)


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


class DividedText(NamedTuple):
    """An essay whose passages are known already."""

    text: str
    passages: tuple[Passage, ...]
