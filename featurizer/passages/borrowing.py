"""Passages that follow a source text or a classmate's essay closely, and the text that a whole class shares.

Two texts are compared by their runs of a few words. Runs that lie near each other in both are chained, so a
passage is found though a word here and there is changed, inflected, added or dropped.
"""

import unicodedata
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import regex

from featurizer.passages.passage import OWN_PROSE, WORD, DividedText, blanked, count_words
from featurizer.passages.quotations import quoted_passages

STEM_LETTERS = 6
MOST_GAP = 6
"""Words between two runs of one passage, in either text."""
MOST_HOLDERS = 3
"""A run leads to the first few texts that have it, which keeps the time linear in a large batch."""
COMMON_SHARE, LEAST_COMMON = 0.25, 6
"""A run that more of the class has is the task's wording or the topic's, and shows no copying."""
LEAST_TASK_HOLDERS = 4
LEAST_TASK_WORDS = 5
LEAST_ANSWER_WORDS = 20


class Closeness(NamedTuple):
    run: int
    """The words in a run."""
    least_words: int
    """Of a passage's words, so many are in runs that both texts have."""


TO_SOURCE = Closeness(3, 10)
TO_CLASSMATE = Closeness(4, 15)
"""Stricter, since classmates answer the same task in much the same words."""


class Borrowing(NamedTuple):
    """`text[start:end]` follows `sources[source][source_start:source_end]`."""

    start: int
    end: int
    source: int
    source_start: int
    source_end: int


def borrowed_passages(essay: DividedText, sources: Sequence[str]) -> list[Borrowing]:
    """The passages that follow a source closely and have no quotation marks, in the order of the essay."""
    unquoted = blanked(_running_text(essay), quoted_passages(essay.text, essay.passages))
    return _RunPlaces(sources, TO_SOURCE).borrowings(unquoted) if sources else []


def shared_passages(essays: Sequence[DividedText]) -> list[list[Borrowing]]:
    """For each essay, the passages that another has too. Which of the two wrote it first isn't known."""
    texts = [_running_text(essay) for essay in essays]
    if len(texts) < 2:
        return [[] for _ in texts]
    index = _RunPlaces(texts, TO_CLASSMATE, most_holders=max(LEAST_COMMON, COMMON_SHARE * len(texts)))
    return [index.borrowings(text, own=number) for number, text in enumerate(texts)]


def shared_task(texts: Sequence[str]) -> str:
    """The lines that most of a class has word for word beside its answers, as a template leaves them."""
    essays = [
        dict.fromkeys(" ".join(line.split()) for line in text.splitlines()) for text in dict.fromkeys(texts)
    ]
    holders = Counter(line for lines in essays for line in lines)
    least = max(LEAST_TASK_HOLDERS, len(essays) // 2 + 1)
    shared = [
        line for line, count in holders.items() if count >= least and count_words(line) >= LEAST_TASK_WORDS
    ]
    if not shared:
        return ""
    answers = (" ".join(lines.keys() - shared) for lines in essays)
    is_answered = sum(count_words(answer) >= LEAST_ANSWER_WORDS for answer in answers) >= least
    return "\n".join(shared) if is_answered else ""


def _running_text(essay: DividedText) -> str:
    return blanked(essay.text, (part for part in essay.passages if part.kind not in OWN_PROSE | {"stray"}))


@lru_cache(2**16)
def _stem_key(word: str) -> int:
    return zlib.crc32(unicodedata.normalize("NFC", word).lower()[:STEM_LETTERS].encode(errors="replace"))


def _run_keys(text: str, run: int) -> np.ndarray:
    stems = np.fromiter(map(_stem_key, WORD.findall(text)), np.uint64)
    keys = np.zeros(max(0, len(stems) - run + 1), np.uint64)
    for skip in range(run):
        keys = (keys + stems[skip : skip + len(keys)]) * np.uint64(0x9E3779B97F4A7C15)
    return keys


@dataclass
class _Chain:
    """Runs that follow each other in both texts. All places are numbers of words."""

    first: int
    source_first: int
    last: int
    source_last: int
    matched: int


class _RunPlaces:
    """Where each run of words first stands in each of some texts."""

    def __init__(self, texts: Sequence[str], closeness: Closeness, most_holders: float = np.inf) -> None:
        self._texts, self._closeness, self._most_holders = texts, closeness, most_holders
        distinct = [np.unique(_run_keys(text, closeness.run), return_index=True) for text in texts]
        keys = np.concatenate([keys for keys, _ in distinct])
        order = np.argsort(keys, kind="stable")
        self._keys = keys[order]
        self._places = np.concatenate([places.astype(np.int32) for _, places in distinct])[order]
        self._holders = np.repeat(np.arange(len(texts), dtype=np.int32), [len(keys) for keys, _ in distinct])[
            order
        ]

    def borrowings(self, text: str, own: int = -1) -> list[Borrowing]:
        """`own` is the text's number, if it is one of those in the index."""
        run, least_words = self._closeness
        places, sources, source_places = self._matching_runs(text, own)
        found, words = list[Borrowing](), list[regex.Match[str]]()
        for source in np.flatnonzero(np.bincount(sources) * run >= least_words).tolist():
            pairs = zip(
                places[sources == source].tolist(), source_places[sources == source].tolist(), strict=True
            )
            if chains := [chain for chain in _chains(sorted(pairs), run) if chain.matched >= least_words]:
                words = words or list(WORD.finditer(text))
                theirs = list(WORD.finditer(self._texts[source]))
                found += [
                    Borrowing(
                        words[chain.first].start(),
                        words[chain.last + run - 1].end(),
                        source,
                        theirs[chain.source_first].start(),
                        theirs[chain.source_last + run - 1].end(),
                    )
                    for chain in chains
                ]
        return sorted(found)

    def _matching_runs(self, text: str, own: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each match: its place in the text, the other text's number, and its place there."""
        keys = _run_keys(text, self._closeness.run)
        first, end = (np.searchsorted(self._keys, keys, side) for side in ("left", "right"))
        candidates = first[:, None] + np.arange(MOST_HOLDERS)
        is_match = (candidates < end[:, None]) & (end - first <= self._most_holders)[:, None]
        places, rows = np.nonzero(is_match)[0], candidates[is_match]
        is_other = self._holders[rows] != own
        return places[is_other], self._holders[rows[is_other]], self._places[rows[is_other]]


def _chains(pairs: list[tuple[int, int]], run: int) -> Iterator[_Chain]:
    reach, growing = run + MOST_GAP, list[_Chain]()
    for place, source_place in pairs:
        yield from (chain for chain in growing if place - chain.last > reach)
        growing = [chain for chain in growing if place - chain.last <= reach]
        chain = next((chain for chain in growing if 0 < source_place - chain.source_last <= reach), None)
        if chain:
            chain.matched += min(run, place - chain.last)
            chain.last, chain.source_last = place, source_place
        else:
            growing.append(_Chain(place, source_place, place, source_place, run))
    yield from growing
