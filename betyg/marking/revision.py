"""What changed between two drafts. It gives no score: gains in our measures hardly follow raters' marks."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import accumulate
from typing import Literal, NamedTuple

from featurizer.checker.finding import Finding

SENTENCE = re.compile(r"[^.!?\n]*[.!?\n]+\s*|[^.!?\n]+")
TOKEN = re.compile(r"\w+\s*|[^\w\s]\s*|\s+")
MOST_COMPARISONS = 4_000_000
"""Of words with words. A rewritten part that would take more is shown as one change."""

Fate = Literal["mended", "remains", "removed"]


class Change(NamedTuple):
    kind: str
    """`equal`, `replace`, `delete` or `insert`."""
    old_start: int
    old_end: int
    new_start: int
    new_end: int


@dataclass(frozen=True)
class Revision:
    changes: tuple[Change, ...]
    """In order, and covering both texts."""

    def unchanged_place(self, start: int, end: int) -> tuple[int, int] | None:
        """Where a part of the old text stands in the new one, if no letter of it has changed."""
        touched = self._touched(start, end)
        if len(touched) != 1 or touched[0].kind != "equal":
            return None
        shift = touched[0].new_start - touched[0].old_start
        return start + shift, end + shift

    def fate(self, old: Finding, new: Sequence[Finding]) -> Fate:
        """What became of an error. It is mended only if its words still stand, in some form, unmarked."""
        touched = self._touched(old.start, old.end)
        lost = sum(
            change.old_end - change.old_start - (change.new_end - change.new_start) for change in touched
        )
        if not touched or (lost > 2 * (old.end - old.start + 1) and touched[0].kind != "equal"):
            return "removed"
        first, last = touched[0], touched[-1]
        start = first.new_start + (old.start - first.old_start) * (first.kind == "equal")
        end = last.new_end - (last.old_end - old.end) * (last.kind == "equal")
        return "remains" if any(found.start < end and start < found.end for found in new) else "mended"

    def _touched(self, start: int, end: int) -> list[Change]:
        touched = []
        for at in range(
            bisect_right(self.changes, start, key=lambda change: change.old_end), len(self.changes)
        ):
            if self.changes[at].old_start >= end:
                break
            touched.append(self.changes[at])
        return touched


def compare_drafts(old: str, new: str) -> Revision:
    """Sentence by sentence, and then word by word where they differ.

    >>> [change.kind for change in compare_drafts("Vi bor i en hus.", "Vi bor i ett hus.").changes]
    ['equal', 'replace', 'equal']
    """
    changes: list[Change] = []
    for rough in _differences(SENTENCE.findall(old), SENTENCE.findall(new), 0, 0):
        words = TOKEN.findall(old[rough.old_start : rough.old_end])
        new_words = TOKEN.findall(new[rough.new_start : rough.new_end])
        is_refined = rough.kind == "replace" and len(words) * len(new_words) <= MOST_COMPARISONS
        for change in (
            _differences(words, new_words, rough.old_start, rough.new_start) if is_refined else [rough]
        ):
            _append(changes, change)
    return Revision(tuple(changes))


def _differences(old: list[str], new: list[str], old_start: int, new_start: int) -> Iterator[Change]:
    old_at = list(accumulate(map(len, old), initial=old_start))
    new_at = list(accumulate(map(len, new), initial=new_start))
    matcher = SequenceMatcher(None, old, new, autojunk=len(old) * len(new) > MOST_COMPARISONS)
    for kind, first, last, new_first, new_last in matcher.get_opcodes():
        yield Change(kind, old_at[first], old_at[last], new_at[new_first], new_at[new_last])


def _append(changes: list[Change], change: Change) -> None:
    """Joined with the last, if both are changes or neither is."""
    if changes and (changes[-1].kind == "equal") == (change.kind == "equal"):
        last = changes.pop()
        kind = "equal" if change.kind == "equal" else "replace"
        change = Change(kind, last.old_start, change.old_end, last.new_start, change.new_end)
    changes.append(change)
