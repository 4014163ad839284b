"""Which texts are near copies or drafts of each other, in time and memory linear in their words.

Texts are compared by their runs of four words. A run that many texts have says nothing about any two of them:
it is a common phrase, or comes from the task. Only the other runs count, so each links few texts.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from zlib import crc32

import numpy as np
import scipy
from numpy.typing import NDArray

from classifiers.splits import Ints

RUN_WORDS = 4
MOST_HOLDERS = 8
"""A run that more texts have is common."""
OWN_STRETCH = 12
"""A text with this many rare runs in a row has a passage of its own, which no small edit gives."""
LEAST_SHARED_RUNS = 12
LEAST_SHARES = (0.25, 0.6, 0.9)
"""Of the shorter text's runs. The later ones are for texts that the earlier chain into too large a group."""
LARGEST_GROUP_SHARE = 0.25
REWRITTEN_RUNS, REWRITTEN_SHARE = 25, 0.05
"""What is left of a draft after thorough rewriting. So weak a link counts only where it joins a few texts."""
PARTS = 16
"""The runs are sorted a part at a time, which bounds the memory."""

_MULTIPLIERS = np.random.default_rng(0).integers(2**63, size=RUN_WORDS, dtype=np.uint64) * 2 + 1


def near_copy_groups(texts: Sequence[str]) -> list[list[int]]:
    """The positions of the texts in each group of two or more. The texts' order doesn't matter."""
    order = np.array(sorted(range(len(texts)), key=texts.__getitem__), dtype=np.intp)
    first, second, runs, share = _likeness(_TextRuns([texts[position] for position in order]))
    is_rewritten = (runs >= REWRITTEN_RUNS) & (share >= REWRITTEN_SHARE)
    rounds: list[tuple[NDArray[np.bool_], float]] = [
        (is_rewritten | (share >= LEAST_SHARES[0]), MOST_HOLDERS)
    ]
    rounds += [
        (share >= least, max(MOST_HOLDERS, LARGEST_GROUP_SHARE * len(texts))) for least in LEAST_SHARES
    ]
    groups, unsettled = [], np.ones(len(texts), dtype=bool)
    for is_alike, largest in rounds:
        linked = is_alike & unsettled[first]
        links = scipy.sparse.coo_array((share[linked], (first[linked], second[linked])), (len(texts),) * 2)
        group = scipy.sparse.csgraph.connected_components(links, directed=False)[1]
        sizes = np.bincount(group)
        members = np.split(order[np.argsort(group, kind="stable")], sizes.cumsum()[:-1])
        groups += [sorted(own.tolist()) for own in members if 1 < len(own) <= largest]
        unsettled = sizes[group] > largest
    return sorted(groups)


def _runs(text: str) -> NDArray[np.uint32]:
    """A hash of each different run, in the text's order."""
    words = " ".join(re.findall(r"\w+", unicodedata.normalize("NFC", text).casefold())).encode().split()
    if len(words) < RUN_WORDS:
        return np.empty(0, np.uint32)
    keys = np.fromiter(map(crc32, words), np.uint64, len(words))
    mixed = np.lib.stride_tricks.sliding_window_view(keys, RUN_WORDS) @ _MULTIPLIERS
    runs = (mixed >> np.uint64(32)).astype(np.uint32)
    return runs[np.sort(np.unique(runs, return_index=True)[1])]


class _TextRuns:
    def __init__(self, texts: Sequence[str]) -> None:
        runs = [_runs(text) for text in texts]
        self.texts, self.ends = len(texts), np.cumsum([len(own) for own in runs], dtype=np.intp)
        self.runs = np.concatenate([np.empty(0, np.uint32), *runs])

    def parts(self) -> Iterator[tuple[Ints, Ints, Ints]]:
        """Places in `runs`, sorted by run and then by text; each one's text; and a number for its run."""
        part_of = self.runs.astype(np.uint8) % PARTS
        for part in range(PARTS):
            places = np.flatnonzero(part_of == part)
            places = places[np.argsort(self.runs[places], kind="stable")]
            is_new = np.diff(self.runs[places].astype(np.int64), prepend=-1) != 0
            yield places, np.searchsorted(self.ends, places, side="right"), is_new.cumsum() - 1

    def with_own_passage(self) -> NDArray[np.bool_]:
        is_rare = np.zeros(len(self.runs), dtype=bool)
        for places, _, run in self.parts():
            is_rare[places] = np.bincount(run)[run] <= MOST_HOLDERS
        stretch = b"\1" * OWN_STRETCH
        return np.array([stretch in own.tobytes() for own in np.split(is_rare, self.ends)[:-1]], dtype=bool)


def _likeness(index: _TextRuns) -> tuple[Ints, Ints, Ints, np.ndarray]:
    """Pairs of texts, the runs that both have, and their share of the shorter. What is quoted doesn't count.

    A common run is quoted if most of its texts also have a passage of their own. If not, they are many
    copies of one text, and each is compared with the first of them.
    """
    has_own_passage, counted = index.with_own_passage(), np.zeros(index.texts)
    shared = scipy.sparse.csr_array((index.texts, index.texts), dtype=np.int32)
    for _, text, run in index.parts():
        holders = np.bincount(run)
        is_rare = (holders <= MOST_HOLDERS)[run]
        is_copied = ~is_rare & (2 * np.bincount(run, has_own_passage[text]) < holders)[run]
        counted += np.bincount(text[is_rare | is_copied], minlength=index.texts)
        pairs = [(text[(holders.cumsum() - holders)[run[is_copied]]], text[is_copied])]
        for apart in range(1, MOST_HOLDERS):
            both = is_rare[apart:] & (run[apart:] == run[:-apart])
            pairs.append((text[:-apart][both], text[apart:][both]))
        ends = np.concatenate(pairs, axis=1).astype(np.int32)
        shared += scipy.sparse.csr_array((np.ones(ends.shape[1], np.int32), tuple(ends)), shared.shape)
    found = shared.tocoo()
    kept = (found.data >= LEAST_SHARED_RUNS) & (found.row != found.col)
    first, second, runs = found.row[kept], found.col[kept], found.data[kept]
    return first, second, runs, runs / np.minimum(counted[first], counted[second])
