"""How well some words fit between their neighbours, by the pack's language models."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from featurizer.lexicon.reference import plain, reference
from featurizer.lexicon.spelling import speller
from featurizer.pack import Pack

REACH = 2
"""In tokens on each side: as far as a trigram model sees."""
UNSEEN_ZIPF = 1.0
"""The frequency given to a word that the pack's text lacks, just below the rarest that it has."""


class Gap(NamedTuple):
    """The words around a place in a sentence."""

    before: tuple[str, ...]
    after: tuple[str, ...]

    @classmethod
    def around(cls, words: Sequence[str], start: int, stop: int) -> "Gap":
        return cls(tuple(words[max(start - REACH, 0) : start]), tuple(words[stop : stop + REACH]))

    def fit(self, text: str, pack: Pack) -> tuple[float, float]:
        """By edited and by informal text, the log10 probability of these words with `text` between them,
        less that of `text`'s words alone. So only differences between two texts mean anything."""
        return self._fit(_phrase(pack, text))

    def likelihood(self, text: str, pack: Pack) -> float:
        """The mean fit, and the words' own frequencies, which rest on far more text than the models do."""
        phrase = _phrase(pack, text)
        edited, informal = self._fit(phrase)
        return (edited + informal) / 2 + phrase.log_frequency

    def _fit(self, phrase: "_Phrase") -> tuple[float, float]:
        words, (edited, informal), (in_edited, in_informal), _ = phrase
        line = " ".join(self.before + words + self.after).encode(errors="replace")
        is_first, is_last = len(self.before) < REACH, len(self.after) < REACH
        return edited(line, is_first, is_last) - in_edited, informal(line, is_first, is_last) - in_informal


class _Phrase(NamedTuple):
    """What is the same in any gap. The pairs are for edited and for informal text."""

    words: tuple[str, ...]
    scorers: tuple[Callable[[bytes, bool, bool], float], ...]
    alone: tuple[float, ...]
    log_frequency: float


@lru_cache(2**16)
def _phrase(pack: Pack, text: str) -> _Phrase:
    words, edited, informal, log_frequency = list[str](), 0.0, 0.0, 0.0
    for written in text.split():
        word, in_edited, in_informal = _alone(pack, written)
        words.append(word)
        edited, informal = edited + in_edited, informal + in_informal
        log_frequency += zipf(pack, written) - 9
    return _Phrase(tuple(words), _scorers(pack), (edited, informal), log_frequency)


@lru_cache(2**16)
def _alone(pack: Pack, written: str) -> tuple[str, float, float]:
    word = plain(written)
    edited, informal = (score(word.encode(errors="replace"), False, False) for score in _scorers(pack))
    return word, edited, informal


@cache
def _scorers(pack: Pack) -> tuple[Callable[[bytes, bool, bool], float], ...]:
    return tuple(reference(pack, register).word_model.kenlm.score for register in ("edited", "informal"))


@lru_cache(2**16)
def zipf(pack: Pack, word: str) -> float:
    """log10 of the word's frequency per billion."""
    return max(speller(pack).frequency(word), UNSEEN_ZIPF)
