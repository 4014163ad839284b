"""All that one language's adapter learns from, as batches for the network."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from featurizer.checker.encoded.remedies import GUESS
from featurizer.representations.encoder.subwords import SubwordSplitter
from training.planting import Entry, Planter, Word

ROW_SUBWORDS = 80
MOST_REMEDIES, MOST_GUESSES = 400, 5_000
SURVEYED_SENTENCES = 12_000
MASKED_SHARE = 0.15
UNKNOWN = -100
"""The target that torch's losses skip."""


class Material(NamedTuple):
    language: str
    learners: list[list[Word]]
    correct: list[list[str]]
    lexicon: dict[str, Entry]


class Example(NamedTuple):
    words: Sequence[Word]
    is_masked: bool = False
    """Whether some of its words are hidden, to keep the masked language model in practice."""


class Batch(NamedTuple):
    ids: np.ndarray
    positions: np.ndarray
    owners: np.ndarray
    """These three have a row for each run of sentences, and the rest an entry for each word."""
    firsts: np.ndarray
    lasts: np.ndarray
    is_wrong: np.ndarray
    remedies: np.ndarray
    guesses: np.ndarray


class Batcher:
    def __init__(self, material: Material, splitter: SubwordSplitter) -> None:
        planter = Planter(material.language, material.lexicon, Random(0))
        planted = (
            planter.plant(list(map(Word, forms)), 1.5) for forms in material.correct[:SURVEYED_SENTENCES]
        )
        uses = Counter(word.remedy for words in planted for word in words if word.remedy)
        self.remedies = list(
            dict.fromkeys([GUESS, *(remedy for remedy, _ in uses.most_common(MOST_REMEDIES))])
        )
        common = sorted(material.lexicon, key=lambda word: -material.lexicon[word].uses)
        self.guesses = [word for word in common if len(splitter.word(word)) == 1][:MOST_GUESSES]
        self._remedy_numbers = {remedy: number for number, remedy in enumerate(self.remedies)}
        self._guess_numbers = {word: number for number, word in enumerate(self.guesses)}
        self._splitter = splitter

    def batches(self, examples: Iterable[Example], rows: int, random: Random) -> Iterator[Batch]:
        """In order. Each sentence goes into the first row with room, and one longer than a row is cut."""
        grid, words, filled = _empty_rows(rows), [], np.zeros(rows, int)
        for number, example in enumerate(examples, start=1):
            ids, own = self._encoded(example, random)
            if filled.min() + len(ids) > ROW_SUBWORDS:
                yield Batch(*grid.reshape(3, rows, -1), *np.array(words).T)
                grid, words, filled = _empty_rows(rows), [], np.zeros(rows, int)
            row = np.argmax(filled + len(ids) <= ROW_SUBWORDS)
            at = row * ROW_SUBWORDS + filled[row]
            grid[:, at : at + len(ids)] = ids, range(len(ids)), [number] * len(ids)
            words += [(at + first, at + last, *targets) for first, last, *targets in own]
            filled[row] += len(ids)
        yield Batch(*grid.reshape(3, rows, -1), *np.array(words).T)

    def _encoded(self, example: Example, random: Random) -> tuple[list[int], list[tuple[int, ...]]]:
        ids, words = [self._splitter.opening], []
        for word in example.words:
            subwords, guess = self._splitter.word(word.form), UNKNOWN
            if len(ids) + len(subwords) >= ROW_SUBWORDS:
                break
            if example.is_masked and not word.is_wrong and random.random() < MASKED_SHARE:
                guess = self._guess_numbers.get(word.form, UNKNOWN)
                subwords = subwords if guess == UNKNOWN else (self._splitter.mask,)
            is_wrong = UNKNOWN if example.is_masked else word.is_wrong
            remedy = self._remedy_numbers.get(word.remedy, 0) if word.remedy else UNKNOWN
            words.append((len(ids), len(ids) + len(subwords) - 1, is_wrong, remedy, guess))
            ids += subwords
        return [*ids, self._splitter.closing], words


def _empty_rows(rows: int) -> np.ndarray:
    return np.zeros((3, rows * ROW_SUBWORDS), np.int64)
