"""Which of an essay's passages raised and lowered its value, by the words in them.

Each passage is left out in turn (occlusion) from the columns of arrays, while the named features stay. What
those changes leave of the columns' whole contribution is shared out by length, so the passages add up to it.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from classifiers.inputs import InputKind
from classifiers.scorers.base import Scorer
from featurizer.annotation.document import Document
from featurizer.representations.ngrams import CONTENT

MOST_PASSAGES = 60
"""A passage is a sentence, or several in a longer essay, so that the time stays linear in its length."""


@dataclass(frozen=True)
class EssayPassage:
    start: int
    end: int
    """In the essay's text, in Unicode code points."""
    text: str
    contribution: float


def _ngrams_of(column: str, features: Mapping[str, Any], document: Document, kept: np.ndarray) -> Any:
    return CONTENT[column](replace(document, sentences=tuple(document.sentences[at] for at in kept)))


def _vector_of(column: str, features: Mapping[str, Any], document: Document, kept: np.ndarray) -> Any:
    encoded = features.get("encoded")
    if encoded is None or len(encoded.sentence_shares) != len(document.sentences):
        return features[column]
    shares = encoded.sentence_shares[kept]
    return (shares @ encoded.sentence_vectors[kept] / max(shares.sum(), 1e-9)).astype(np.float32)


FROM_SENTENCES: dict[InputKind, Callable[[str, Mapping[str, Any], Document, np.ndarray], Any]] = {
    InputKind.NGRAMS: _ngrams_of,
    InputKind.VECTORS: _vector_of,
}
"""For each kind of input, its cell for an essay of only the sentences at `kept`."""


def passages(
    scorer: Scorer, features: Mapping[str, Any], document: Document, total: float
) -> list[EssayPassage]:
    """In the essay's order. `total` is the contribution of the scorer's columns of arrays."""
    every = np.array([at for at, sentence in enumerate(document.sentences) if sentence.tokens], int)
    if len(every) < 2:
        return []
    groups = np.array_split(every, min(len(every), MOST_PASSAGES))
    variants = [every, *(np.setdiff1d(every, group) for group in groups)]
    table = {
        name: [FROM_SENTENCES[kind](name, features, document, kept) for kept in variants]
        if kind in FROM_SENTENCES
        else [features[name]] * len(variants)
        for name, kind in scorer.kinds_.items()
    }
    whole, *without = scorer.decide(pd.DataFrame(table)).values
    changes = whole - np.array(without)
    lengths = np.array([sum(len(document.sentences[at].tokens) for at in group) for group in groups])
    amounts = changes + (total - changes.sum()) * lengths / lengths.sum()
    spans = [
        (document.sentences[g[0]].tokens[0].start, document.sentences[g[-1]].tokens[-1].end) for g in groups
    ]
    return [
        EssayPassage(start, end, document.text[start:end], amount)
        for (start, end), amount in zip(spans, amounts.tolist(), strict=True)
    ]
