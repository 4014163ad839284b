"""What a pack computes from its text: word frequencies, the word pairs, and the language models."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np

from featurizer.annotation.tokenizer import is_word
from featurizer.annotator import Annotator
from featurizer.building.arpa import estimate, write_arpa
from featurizer.building.corpus import Corpus
from featurizer.building.ngrams import END, MARKERS, START, WORD_BITS, count_keys
from featurizer.errors import FeaturizerError
from featurizer.lexicon.reference import ZIPF_STEPS, plain
from featurizer.lexicon.wordkeys import KeyTable, pair_keys, word_keys

LEAST_LISTED = 100
RAREST = 2e-8
"""Rarer words count as unknown. In a large corpus they are mostly slips, and most of its vocabulary."""
WORD_ORDER = 3
WORD_DIGITS = 3
"""Decimals of the word models' log10 probabilities: at most 0.12% off, for a file a fifth smaller."""

Shares = tuple[np.ndarray, np.ndarray]
"""Keys, and for each its occurrences per word."""


def corpus_shares(corpus: Corpus) -> Shares:
    first = len(MARKERS)
    return word_keys(corpus.forms[first:]), corpus.counts[first:] / corpus.words


def list_shares(entries: Iterable[tuple[str, float]], name: Path) -> Shares:
    counts: dict[str, float] = defaultdict(float)
    for form, count in entries:
        counts[plain(form)] += count
    words = [count for form, count in counts.items() if count and is_word(form)]
    if len(words) < LEAST_LISTED:
        raise FeaturizerError(f"{name} lists too few words: {len(words)}, and {LEAST_LISTED} are needed.")
    return word_keys(counts), np.fromiter(counts.values(), float) / sum(words)


def write_frequencies(path: Path, estimates: Sequence[Shares]) -> None:
    """A word's frequency is the mean of the estimates: one from all the running text, and one a list."""
    keys, places = np.unique(np.concatenate([keys for keys, _ in estimates]), return_inverse=True)
    shares = np.bincount(places, np.concatenate([shares for _, shares in estimates])) / len(estimates)
    known = shares >= RAREST
    steps = np.rint((np.log10(shares[known]) + 9) * ZIPF_STEPS)
    KeyTable(keys[known], steps.astype(np.uint16)).save(path)


def write_bigrams(path: Path, corpus: Corpus) -> None:
    """Every pair of words that follow each other in a sentence, with or without punctuation between."""
    keys = word_keys(corpus.forms)

    def pairs(ids: np.ndarray) -> np.ndarray:
        ids = ids[corpus.is_word[ids] | (ids == START)]
        return pair_keys(keys[ids[:-1]], keys[ids[1:]])[(ids[:-1] != START) & (ids[1:] != START)]

    found = count_keys(map(pairs, corpus.chunks())).keys
    if not len(found):
        raise FeaturizerError("The edited text has one word a sentence. Give running text, not a word list.")
    KeyTable(found, np.ones(len(found), np.uint8)).save(path)


def write_word_model(path: Path, corpus: Corpus, limit: int) -> None:
    """A trigram model of the commonest words seen twice or more, with at most `limit` n-grams an order."""
    first = len(MARKERS)
    commonest = (
        np.argsort(-corpus.counts[first:], kind="stable")[: min(limit // 2, 2**WORD_BITS - first)] + first
    )
    chosen = np.concatenate([np.arange(first), commonest[corpus.counts[commonest] > 1]])
    numbers = np.zeros(len(corpus.forms), np.uint16)
    numbers[chosen] = np.arange(len(chosen))
    levels = estimate(lambda: (numbers[ids] for ids in corpus.chunks()), len(chosen), WORD_ORDER, limit)
    write_arpa(path, levels, [corpus.forms[number] for number in chosen], WORD_DIGITS)


def _tags(sample: Iterable[Sequence[str]], annotator: Annotator) -> Iterator[list[str]]:
    for tokens in sample:
        line = " ".join("".join(token.split()) for token in tokens)
        for sentence in annotator.annotate(line).sentences:
            yield [token.pos for token in sentence.tokens]


def write_pos_model(path: Path, corpus: Corpus, annotator: Annotator) -> None:
    """An unpruned bigram model of the sample, as tagged by an annotator for pretokenized text."""
    tagged = list(_tags(corpus.sample, annotator))
    vocabulary = [*MARKERS, *sorted({pos for tags in tagged for pos in tags})]
    numbers = {pos: number for number, pos in enumerate(vocabulary)}
    ids = np.array([n for tags in tagged for n in (START, *map(numbers.get, tags), END)], np.uint16)
    write_arpa(path, estimate(lambda: [ids], len(vocabulary), 2, len(vocabulary) ** 2), vocabulary)
