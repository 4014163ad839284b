"""Annotations and rows of features as bytes, for the cache and for the way back from a worker."""

import io
import json
import zlib
from collections.abc import Sequence

import numpy as np

from featurizer.annotation.document import Sentence, Token


def pack_sentences(sentences: Sequence[Sentence]) -> bytes:
    analyses: dict[tuple[str, str, frozenset[str]], int] = {}
    rows = [
        (paragraph, [(*token[:5], analyses.setdefault(token[5:], len(analyses))) for token in tokens])
        for tokens, paragraph in sentences
    ]
    listed = [(tag, pos, sorted(feats)) for tag, pos, feats in analyses]
    return zlib.compress(json.dumps([listed, rows], separators=(",", ":")).encode(), 1)


def unpack_sentences(packed: bytes) -> tuple[Sentence, ...]:
    listed, rows = json.loads(zlib.decompress(packed))
    analyses = [[tag, pos, frozenset(feats)] for tag, pos, feats in listed]
    return tuple(
        Sentence(tuple([Token._make(token[:5] + analyses[token[5]]) for token in tokens]), paragraph)
        for paragraph, tokens in rows
    )


def pack_arrays(arrays: Sequence[np.ndarray]) -> bytes:
    buffer = io.BytesIO()
    for array in arrays:
        np.save(buffer, array, allow_pickle=False)
    return buffer.getvalue()


def unpack_arrays(packed: bytes) -> list[np.ndarray]:
    buffer = io.BytesIO(packed)
    arrays = []
    while buffer.tell() < len(packed):
        arrays.append(np.load(buffer, allow_pickle=False))
    return arrays
