"""What the learned detector sees of a token: hashed patterns of words and tags, and the pack's statistics.

Every stored detector reads these, the first version's too, so they must stay as they are.
"""

import struct
from collections.abc import Sequence
from functools import cache, cached_property
from hashlib import blake2b
from itertools import chain, pairwise
from zlib import crc32

import numpy as np

from featurizer.lexicon.reference import reference
from featurizer.lexicon.wordkeys import pair_keys, word_keys
from featurizer.pack import Pack

OPEN_CLASSES = frozenset(["NN", "JJ", "PC", "PM", "RG", "RO", "UO"])
PARTS_OF_SPEECH = (
    "AB", "DT", "HA", "HD", "HP", "HS", "IE", "IN", "JJ", "KN", "MAD", "MID", "NN",
    "PAD", "PC", "PL", "PM", "PN", "PP", "PS", "RG", "RO", "SN", "UO", "VB",
)  # fmt: skip
END = len(PARTS_OF_SPEECH)
"""The number that the edge after a sentence has in place of a part of speech."""

ATTRIBUTES = "wltpmeEs"
"""Word, lemma, tag, part of speech, the tag of an open class and else the word, two endings, and shape."""
KEY = 0
POS, LENGTH, MARKABLE = range(len(ATTRIBUTES), len(ATTRIBUTES) + 3)
CODE = struct.Struct(f"={MARKABLE + 1}Q")
EDGE_CODE = CODE.pack(*[0] * len(ATTRIBUTES), END, 0, 0)

TEMPLATES = """
w0 l0 t0 E0 e0,p0 s0,p0,s-1 w0,t0 w0,s0,s-1 w-1 w1 w-2 w2 t-1 t1
w-1,w0 w0,w1 l-1,w0 w0,l1 l0,w1 l-2,w0 w-1,w1 w-1,t0 t0,w1 t-1,w0 w0,t1 w-2,t0 w0,t2 t0,w2
t-1,t0 t0,t1 t-2,t0 t0,t2 t-3,t0 e-1,e0 e0,e1 l-1,t0
t-2,t-1,t0 t-1,t0,t1 t0,t1,t2 m-2,m-1,m0 m-1,m0,m1 m0,m1,m2 m-2,m-1,t0 m-2,p-1,t0 m-3,m-2,t0 m-3,p-1,t0
p-1,w0,p1 p-2,p-1,w0 w0,p1,p2 p-2,p-1,p0,p1 p-1,p0,p1,p2 p-3,p-2,p-1,t0 t0,p1,p2,p3 p-3,p-2,p-1,w0
"""
"""Each is a pattern of attributes, at their distances from the token."""
TEMPLATE_REACH = 3
MEASURE_REACH = 2
SLOT_BITS = 19
LONGEST = 15
STATISTICS_SCALES = 1 / np.array([1, 1, 1, 1, 8, 4, 1, 4, 1, 3, 2, 3, 2])

BY_GRAMMAR, BY_SPELLING = 1, 2
"""How a rule has marked a token."""


def is_markable(word: str, pos: str) -> bool:
    """Names, numbers, addresses and emoji are beyond a detector's judgement."""
    return word in ",.?!:;" or (word.isalpha() and pos not in ("PM", "UO"))


def code(form: str, word: str, lemma: str, tag: str, pos: str) -> bytes:
    """A token's attributes as numbers, packed so that a text's are quick to join into an array."""
    shape = "0" if word[0].isdigit() else "A" if form[:1].isupper() else "a" if word[0].isalpha() else "."
    texts = (lemma.lower(), tag, pos, tag if pos in OPEN_CLASSES else word, word[-2:], word[-3:], shape)
    hashes = [crc32(text.encode(errors="replace")) for text in texts]
    number = PARTS_OF_SPEECH.index(pos) if pos in PARTS_OF_SPEECH else 0
    return CODE.pack(word_keys([word])[0], *hashes, number, min(len(word), LONGEST), is_markable(word, pos))


@cache
def _mixing() -> tuple[np.ndarray, np.ndarray]:
    """For the parts of each template: their columns in the window, and odd factors (0 past its last part)."""
    templates = [template.split(",") for template in TEMPLATES.split()]
    columns = np.zeros((max(map(len, templates)), len(templates)), np.intp)
    factors = np.zeros(columns.shape, np.uint64)
    for number, parts in enumerate(templates):
        for place, part in enumerate(parts):
            shift = TEMPLATE_REACH + int(part[1:])
            columns[place, number] = shift * len(ATTRIBUTES) + ATTRIBUTES.index(part[0])
            digest = blake2b(f"{','.join(parts)} {part}".encode(), digest_size=8).digest()
            factors[place, number] = int.from_bytes(digest, "little") | 1
    return columns, factors


class ClueChunk:
    """Whole sentences, each followed by an edge. No clue reaches from one sentence into another."""

    def __init__(
        self, codes: Sequence[bytes], words: Sequence[str], rule_marks: np.ndarray, pack: Pack
    ) -> None:
        self._table = np.frombuffer(b"".join(codes), np.uint64).reshape(len(codes), -1)
        self._words = words
        self._pack = pack
        self.rule_marks = rule_marks
        self.markable = self._table[:, MARKABLE] > 0
        self._pos = self._table[:, POS].astype(np.intp)
        self._bounds = np.concatenate([[0], np.flatnonzero(self._pos == END) + 1])
        self.sentence_starts: list[int] = self._bounds[:-1].tolist()
        self.sentence_lengths = np.diff(self._bounds) - 1
        self.sentence = np.repeat(np.arange(len(self._bounds) - 1), np.diff(self._bounds))

    @cached_property
    def _neighbours(self) -> np.ndarray:
        """The rows around each: -1 before its sentence's start, and the edge from the sentence's end on."""
        near = np.arange(len(self._table))[:, None] + np.arange(-TEMPLATE_REACH, TEMPLATE_REACH + 1)
        first, stop = self._bounds[self.sentence, None], self._bounds[self.sentence + 1, None]
        return np.where(near < first, -1, np.minimum(near, stop - 1))

    def windows(self, values: np.ndarray, reach: int) -> np.ndarray:
        """Each row's values beside those of its neighbours in the sentence."""
        padded = np.concatenate([values, np.zeros_like(values[:1])])
        near = self._neighbours[:, TEMPLATE_REACH - reach : TEMPLATE_REACH + reach + 1]
        return padded.take(near, axis=0).reshape(len(values), -1)

    def slots(self) -> np.ndarray:
        """For each template and token, the place of its weight (multiply-shift hashing)."""
        window = np.ascontiguousarray(self.windows(self._table[:, : len(ATTRIBUTES)], TEMPLATE_REACH).T)
        columns, factors = _mixing()
        mixed = window[columns[0]] * factors[0, :, None] + factors[0, :, None]
        for column, factor in zip(columns[1:], factors[1:], strict=True):
            mixed += window[column] * factor[:, None]
        return (mixed >> np.uint64(64 - SLOT_BITS)).view(np.int64)

    def measures(self, odds: np.ndarray) -> np.ndarray:
        """A row a token: its own measures and its neighbours', their means in the sentence, and its class.

        `odds` has a column for each pattern model: its log odds that the token is wrong.
        """
        odds = odds * self.markable[:, None]
        own = np.column_stack([odds, np.tanh(odds / 2), *self._statistics()]).astype(np.float32)
        lengths = np.diff(self._bounds)[:, None].astype(np.float32)
        means = np.hstack([np.add.reduceat(own, self._bounds[:-1]) / (lengths + 2), np.log(lengths)])
        classes = np.eye(END + 1, dtype=np.float32)[self._pos]
        return np.hstack([self.windows(own, MEASURE_REACH), means[self.sentence], classes])

    def scaled_statistics(self) -> np.ndarray:
        """A row a token, with its neighbours' beside its own. Each is within about 1 of 0."""
        return self.windows((np.column_stack(self._statistics()) * STATISTICS_SCALES).astype(np.float32), 1)

    def _statistics(self) -> list[np.ndarray]:
        keys = self._table[:, KEY]
        edited, informal = reference(self._pack, "edited"), reference(self._pack, "informal")
        zipf = edited.zipf(keys)
        previous = np.concatenate([keys[-1:], keys[:-1]])
        texts = [
            " ".join(self._words[start : stop - 1]).encode(errors="replace")
            for start, stop in pairwise(self._bounds.tolist())
        ]
        columns = [
            self.rule_marks == BY_GRAMMAR,
            self.rule_marks == BY_SPELLING,
            self.markable,
            self._pos == END,
        ]
        columns += [self._table[:, LENGTH], zipf, zipf == 0, informal.zipf(keys)]
        columns.append(edited.has_bigrams(pair_keys(previous, keys)))
        for register in (edited, informal):
            scores = chain.from_iterable(map(register.word_model.kenlm.full_scores, texts))
            log10, order, _ = np.fromiter(chain.from_iterable(scores), np.float32).reshape(-1, 3).T
            columns += [np.maximum(log10, -10), order]
        return columns
