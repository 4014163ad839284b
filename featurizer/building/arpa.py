"""Estimates a language model and writes it as an ARPA file, since KenLM's wheels only read models.

The smoothing is interpolated modified Kneser-Ney (Chen and Goodman 1998):

    p(w | h) = (c(hw) - D(c(hw))) / c(h) + b(h) p(w | h without its first word)

Below the highest order, c counts the distinct words seen before an n-gram. b(h) is what the listed n-grams
leave over, their discounts and the whole count of the pruned ones, so a pruned model still sums to one. Every
n-gram with an unknown word is pruned, which makes an unknown word the least probable of all.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from featurizer.building.ngrams import START, UNKNOWN, WORD_BITS, Counts, count_keys, ngram_keys, run_starts

FALLBACK_DISCOUNTS = (0.5, 1.0, 1.5)
"""For counts too few or too even to estimate discounts from, as with parts of speech."""


@dataclass
class NgramLevel:
    """The listed n-grams of one order."""

    keys: np.ndarray
    probabilities: np.ndarray
    backoffs: np.ndarray


def _last(keys: np.ndarray, words: int) -> np.ndarray:
    return keys & np.uint64(2 ** (WORD_BITS * words) - 1)


def _without_last(keys: np.ndarray, words: int = 1) -> np.ndarray:
    return keys >> np.uint64(WORD_BITS * words)


def _word(keys: np.ndarray, from_end: int) -> np.ndarray:
    return _last(_without_last(keys, from_end), 1)


def discounts(counts: np.ndarray) -> np.ndarray:
    """D for a count of 0, 1, 2 and more: D(k) = k - (k + 1) Y n(k + 1) / n(k), Y = n(1) / (n(1) + 2 n(2))."""
    n = {k: np.count_nonzero(counts == k) for k in (1, 2, 3, 4)}
    if all(n.values()):
        y = n[1] / (n[1] + 2 * n[2])
        estimated = [k - (k + 1) * y * n[k + 1] / n[k] for k in (1, 2, 3)]
        if min(estimated) > 0:
            return np.array([0, *estimated])
    return np.array([0, *FALLBACK_DISCOUNTS])


def _continuations(ngrams: Counts, longer: Counts, order: int) -> np.ndarray:
    """How many distinct words precede each n-gram. One that starts a sentence keeps its own count."""
    endings = count_keys(_last(part, order) for part in np.array_split(longer.keys, 8))
    counts = ngrams.counts.copy()
    counts[np.searchsorted(ngrams.keys, endings.keys)] = endings.counts
    return counts


def _frequent(ngrams: Counts, order: int, least: int, limit: int) -> tuple[np.ndarray, int]:
    """The places of at most `limit` n-grams with known words and `least` counts, and the cut-off it took."""
    places = np.flatnonzero(ngrams.counts >= least)
    for from_end in range(order):
        places = places[_word(ngrams.keys[places], from_end) != UNKNOWN]
    if len(places) > limit:
        least = int(np.sort(ngrams.counts[places])[-limit - 1]) + 1
        places = places[ngrams.counts[places] >= least]
    return places, least


def _unigrams(keys: np.ndarray, counts: np.ndarray, size: int) -> NgramLevel:
    full = np.zeros(size, np.int64)
    full[keys] = counts
    full[START] = 0
    own = (full - discounts(full)[np.minimum(full, 3)]) / full.sum()
    own[UNKNOWN] = 0
    probabilities = own + (1 - own.sum()) / (size - 1)
    probabilities[START] = 0
    return NgramLevel(np.arange(size, dtype=np.uint64), probabilities, np.ones(size))


def _extend(
    lower: NgramLevel, keys: np.ndarray, counts: np.ndarray, kept: np.ndarray, order: int
) -> NgramLevel:
    """The next level, which also settles the backoffs of the lower one."""
    contexts = _without_last(keys)
    starts = run_starts(contexts)
    totals = np.add.reduceat(counts, starts, dtype=np.int64)[np.searchsorted(starts, kept, "right") - 1]
    own = (counts[kept] - discounts(counts)[np.minimum(counts[kept], 3)]) / totals
    context = np.searchsorted(lower.keys, contexts[kept])
    lower.backoffs = 1 - np.bincount(context, own, len(lower.keys))
    shorter = lower.probabilities[np.searchsorted(lower.keys, _last(keys[kept], order - 1))]
    return NgramLevel(keys[kept], own + lower.backoffs[context] * shorter, np.ones(len(kept)))


def estimate(
    chunks: Callable[[], Iterable[np.ndarray]], size: int, order: int, limit: int
) -> list[NgramLevel]:
    """A model of whole sentences of word numbers below `size`, with at most `limit` n-grams an order.

    The cut-off never falls from one order to the next, so both ends of a listed n-gram are listed too.
    """
    ngrams = [count_keys(ngram_keys(ids, n) for ids in chunks()) for n in range(1, order + 1)]
    levels = [_unigrams(ngrams[0].keys, _continuations(ngrams[0], ngrams[1], 1), size)]
    least = 1
    for n, counted in enumerate(ngrams[1:], start=2):
        counts = counted.counts if n == order else _continuations(counted, ngrams[n], n)
        kept, least = _frequent(counted, n, least, limit)
        levels.append(_extend(levels[-1], counted.keys, counts, kept, n))
    return levels


def _lines(level: NgramLevel, order: int, vocabulary: Sequence[str], digits: int) -> Iterator[str]:
    ngrams = np.column_stack([_word(level.keys, from_end) for from_end in reversed(range(order))])
    logs = np.log10(np.maximum(level.probabilities, 1e-99))
    for ids, log, backoff in zip(ngrams, logs, np.log10(level.backoffs), strict=True):
        words = " ".join(vocabulary[number] for number in ids.tolist())
        yield f"{log:.{digits}f}\t{words}" + (f"\t{backoff:.{digits}f}\n" if backoff else "\n")


def write_arpa(path: Path, levels: Sequence[NgramLevel], vocabulary: Sequence[str], digits: int = 6) -> None:
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="\n") as file:
        file.write("\\data\\\n")
        file.writelines(f"ngram {order}={len(level.keys)}\n" for order, level in enumerate(levels, start=1))
        for order, level in enumerate(levels, start=1):
            file.write(f"\n\\{order}-grams:\n")
            file.writelines(_lines(level, order, vocabulary, digits))
        file.write("\n\\end\\\n")
