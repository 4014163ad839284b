"""Copies that are reworded sentence by sentence, by an encoder's vectors for the sentences.

Two essays are alike if each one's sentences have near neighbours in the other. Some essays resemble all
others, so a pair is judged by its margin over both essays' next nearest, as in mining parallel sentences.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from betyg.model.flags.flag import Flag
from classifiers.scale import Floats

LEAST_ESSAYS, MOST_ESSAYS = 8, 1_000
"""Fewer show too little of what is usual, and the time grows with the square of their number."""
LEAST_SENTENCES, MOST_SENTENCES = 6, 100
"""Shorter essays are alike by chance. Of a longer one, the first sentences are compared."""
NEIGHBOURS = 4
MARGIN_LIMIT = 0.09
"""Set on ELLIPSE's genuine essays, and on the rewordings that docs/encoder.md measures."""


def likeness(essays: Sequence[np.ndarray]) -> Floats:
    """For each two essays, the mean cosine of a sentence with the nearest in the other, both ways."""
    starts = np.cumsum([0, *map(len, essays)])[:-1]
    sentences = np.concatenate(essays, dtype=np.float32)
    sentences -= sentences.mean(axis=0)
    sentences /= np.linalg.norm(sentences, axis=1, keepdims=True).clip(1e-9)
    cosines = (own @ sentences.T for own in np.split(sentences, starts[1:]))
    one_way = np.array([np.maximum.reduceat(own, starts, axis=1).mean(axis=0) for own in cosines], float)
    return (one_way + one_way.T) / 2


def reworded_copies(sentence_vectors: Mapping[int, np.ndarray], ids: Sequence[str]) -> dict[int, Flag]:
    """By position, a flag for both essays of each such pair."""
    positions = [at for at, own in sentence_vectors.items() if len(own) >= LEAST_SENTENCES]
    if not LEAST_ESSAYS <= len(positions) <= MOST_ESSAYS:
        return {}
    alike = likeness([sentence_vectors[at][:MOST_SENTENCES] for at in positions])
    np.fill_diagonal(alike, -np.inf)
    usual = np.sort(alike, axis=1)[:, -1 - NEIGHBOURS : -1].mean(axis=1)
    margins = alike - (usual[:, None] + usual) / 2
    return {
        at: Flag("reworded_copy", float(own.max()), MARGIN_LIMIT, (str(ids[positions[own.argmax()]]),))
        for at, own in zip(positions, margins, strict=True)
        if own.max() > MARGIN_LIMIT
    }
