"""What a pack knows of edited and of informal text: word frequencies, word pairs and language models."""

import locale
import math
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import kenlm
import numpy as np

from featurizer.errors import FeaturizerError
from featurizer.lexicon.wordkeys import KeyTable, pair_key, word_key
from featurizer.pack import Pack

FREQUENCIES = "{register}-frequencies.npz"
BIGRAMS = "{register}-bigrams.npz"
WORD_MODEL = "{register}-words.lm"
POS_MODEL = "{register}-pos.lm"

ZIPF_STEPS = 1000
"""Frequencies are stored as logarithms, in this many steps to a power of ten."""


def plain(form: str) -> str:
    """A token as it is counted and looked up: in lower case, with a plain apostrophe, and in one piece."""
    lower = form.lower()
    return lower if lower.isalpha() else "_".join(lower.replace("’", "'").split())


@dataclass(frozen=True)
class SentenceScores:
    """An essay under a language model, with an entry for each sentence."""

    log10: np.ndarray
    lengths: np.ndarray
    """The tokens, and one for the sentence's end."""

    @property
    def mean_log10(self) -> float:
        return float(self.log10.sum() / self.lengths.sum()) if len(self.lengths) else math.nan

    @property
    def perplexity(self) -> float:
        return 10**-self.mean_log10


@contextmanager
def _utf8_file_names(path: Path) -> Iterator[None]:
    """KenLM hands the C library a path in UTF-8, which Windows reads so only under a UTF-8 locale."""
    if sys.platform != "win32" or str(path.absolute()).isascii():
        yield
        return
    before = locale.setlocale(locale.LC_CTYPE)
    with suppress(locale.Error):  # Windows has had that locale since 2018.
        locale.setlocale(locale.LC_CTYPE, ".UTF-8")
    try:
        yield
    finally:
        locale.setlocale(locale.LC_CTYPE, before)


class LanguageModel:
    """A KenLM model, from an ARPA file or a binary one."""

    def __init__(self, path: Path) -> None:
        config = kenlm.Config()
        config.show_progress = False
        config.arpa_complain = kenlm.ARPALoadComplain.NONE
        try:
            with _utf8_file_names(path):
                self.kenlm = kenlm.Model(str(path), config)
        except (OSError, UnicodeDecodeError) as error:
            raise FeaturizerError(
                f"KenLM can't read {path}. It must be an ARPA file of order 2 to 6, or KenLM's binary form."
            ) from error

    def score(self, sentences: Sequence[Sequence[str]]) -> SentenceScores:
        log10 = [self.kenlm.score(" ".join(tokens).encode(errors="replace")) for tokens in sentences]
        return SentenceScores(
            np.array(log10, float), np.array([len(tokens) + 1 for tokens in sentences], int)
        )


class Reference:
    """One register's statistics. Each file is read when it is first needed."""

    def __init__(self, pack: Pack, register: str) -> None:
        self._pack = pack
        self._register = register

    def _file(self, pattern: str) -> Path:
        return self._pack.file(pattern.format(register=self._register))

    @cached_property
    def _frequencies(self) -> KeyTable:
        return KeyTable.load(self._file(FREQUENCIES))

    @cached_property
    def _bigrams(self) -> KeyTable:
        return KeyTable.load(self._file(BIGRAMS))

    @cached_property
    def word_model(self) -> LanguageModel:
        return LanguageModel(self._file(WORD_MODEL))

    @cached_property
    def pos_model(self) -> LanguageModel:
        return LanguageModel(self._file(POS_MODEL))

    def zipf(self, keys: np.ndarray) -> np.ndarray:
        """For each of `word_keys`, log10 of its frequency per billion words, or 0 if it is unknown."""
        return self._frequencies.get(keys) / ZIPF_STEPS

    def word_zipf(self, word: str) -> float:
        return self._frequencies.get_one(word_key(word)) / ZIPF_STEPS

    def has_bigram(self, first: str, second: str) -> bool:
        return self._bigrams.get_one(pair_key(first, second)) > 0

    def has_bigrams(self, keys: np.ndarray) -> np.ndarray:
        """For each of `pair_keys`, whether the text had it."""
        return self._bigrams.get(keys) > 0


@cache
def reference(pack: Pack, register: str) -> Reference:
    return Reference(pack, register)
