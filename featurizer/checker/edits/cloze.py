"""A small network that fills a blank in a sentence, having learned from correct text alone.

It answers with a common word, with the tag of any other word, or with nothing. So it knows which form,
preposition or article a place calls for, where an n-gram model has seldom seen the very words.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from featurizer.annotation.document import Token
from featurizer.checker.blas import one_blas_thread
from featurizer.checker.clauses import SUBORDINATORS, is_finite, is_nominal
from featurizer.checker.storage import stored_arrays
from featurizer.lexicon.reference import plain
from featurizer.pack import PROOFREADING, Pack

FILE = f"{PROOFREADING}/cloze.npz"
FORMAT = 1
REACH = 4
"""In tokens on each side of the blank."""
EDGE, UNKNOWN = 0, 1
"""The first two inputs."""
NOTHING, UNKNOWN_ANSWER = 0, 1
"""The first two answers."""
VERB, FINITE, NOMINAL, SUBORDINATOR, NOUN = (1 << bit for bit in range(5))
SOUGHT_BEFORE, SOUGHT_AFTER = (VERB, FINITE, NOMINAL, SUBORDINATOR), (NOUN, VERB)
"""The network also sees the nearest token of each such class, however far off in the sentence."""
PLACES = 2 * REACH + len(SOUGHT_BEFORE) + len(SOUGHT_AFTER)


class Blanks(NamedTuple):
    """A row a blank, with the places of the tokens that the network sees. -1 is beyond the sentence."""

    places: np.ndarray


class Layout:
    """Whole sentences in a row, each followed by an edge."""

    def __init__(self, classes: np.ndarray, is_edge: np.ndarray) -> None:
        places = np.arange(len(is_edge))
        self._first = _last_before(is_edge) + 1
        self._edge = _first_from(is_edge)
        self._before = [_last_before(classes & sought > 0) for sought in SOUGHT_BEFORE]
        self._after = [_first_from(classes & sought > 0) for sought in SOUGHT_AFTER]
        self.tokens = places[~is_edge]

    def blanks(self, start: np.ndarray, stop: np.ndarray) -> Blanks:
        """In the place of each stretch of tokens, which may be empty."""
        near = [start - 1 - step for step in range(REACH)] + [stop + step for step in range(REACH)]
        far = [places[start] for places in self._before] + [places[stop] for places in self._after]
        places = np.column_stack(near + far)
        is_inside = (places >= self._first[start, None]) & (places < self._edge[start, None])
        return Blanks(np.where(is_inside, places, -1))

    def blanks_after_swap(self, first: np.ndarray) -> Blanks:
        """Where the first of two neighbours lands, when they change places."""
        places = self.blanks(first + 2, first + 2).places
        places[:, 1:REACH] = self.blanks(first, first).places[:, : REACH - 1]
        is_moved = places == first[:, None]
        return Blanks(np.where(is_moved, self.blanks(first, first).places, places))


def _last_before(holds: np.ndarray) -> np.ndarray:
    return np.r_[-1, np.maximum.accumulate(np.where(holds, np.arange(len(holds)), -1))[:-1]]


def _first_from(holds: np.ndarray) -> np.ndarray:
    return np.minimum.accumulate(np.where(holds, np.arange(len(holds)), len(holds))[::-1])[::-1]


def classes_of(token: Token) -> int:
    holds = token.pos == "VB", is_finite(token), is_nominal(token), token.pos in SUBORDINATORS
    return sum(1 << bit for bit, is_so in enumerate((*holds, token.pos == "NN")) if is_so)


def tag_symbol(tag: str) -> str:
    return f"<{tag}>"


def lemma_symbol(lemma: str) -> str:
    return f"<={plain(lemma)}>"


@dataclass(frozen=True)
class Cloze:
    inputs: Sequence[str]
    """Words, and the symbols of lemmas and tags."""
    answers: Sequence[str]
    """Words, and the symbols of tags."""
    answer_uses: np.ndarray
    embeddings: np.ndarray
    hidden: np.ndarray
    hidden_biases: np.ndarray
    output: np.ndarray
    output_biases: np.ndarray

    @cached_property
    def _input_numbers(self) -> dict[str, int]:
        return {symbol: number for number, symbol in enumerate(self.inputs)}

    @cached_property
    def answer_numbers(self) -> dict[str, int]:
        return {symbol: number for number, symbol in enumerate(self.answers)}

    def code(self, token: Token) -> tuple[int, int, int]:
        """Its two inputs and its classes."""
        numbers = self._input_numbers
        word = numbers.get(plain(token.form)) or numbers.get(lemma_symbol(token.lemma), UNKNOWN)
        return word, numbers.get(tag_symbol(token.tag), UNKNOWN), classes_of(token)

    def answer(self, word: str, tag: str) -> int:
        return self.answer_numbers.get(word) or self.answer_numbers.get(tag_symbol(tag), UNKNOWN_ANSWER)

    def scores(self, codes: np.ndarray, blanks: Blanks) -> np.ndarray:
        """For each blank, the answers' log probabilities, less a constant. The last code is an edge's."""
        vectors = self.embeddings[codes[:, 0]] + self.embeddings[codes[:, 1]]
        seen = vectors.take(blanks.places, axis=0).reshape(len(blanks.places), len(self.hidden))
        with one_blas_thread():
            hidden = np.maximum(seen @ self.hidden + self.hidden_biases, 0)
            return np.asarray(hidden @ self.output + self.output_biases)

    def save(self, pack: Pack) -> None:
        weights = {name: getattr(self, name).astype(np.float16) for name in WEIGHTS}
        lists = {"inputs": _packed(self.inputs), "answers": _packed(self.answers)}
        np.savez_compressed(pack.path / FILE, format=FORMAT, answer_uses=self.answer_uses, **lists, **weights)
        cloze.cache_clear()


WEIGHTS = ("embeddings", "hidden", "hidden_biases", "output", "output_biases")


def _packed(symbols: Sequence[str]) -> np.ndarray:
    return np.frombuffer("\n".join(symbols).encode(errors="replace"), np.uint8)


@cache
def cloze(pack: Pack) -> Cloze:
    with stored_arrays(pack.file(FILE), FORMAT) as stored:
        inputs, answers = (stored[name].tobytes().decode().split("\n") for name in ("inputs", "answers"))
        weights = (stored[name].astype(np.float32) for name in WEIGHTS)
        return Cloze(inputs, answers, stored["answer_uses"], *weights)
