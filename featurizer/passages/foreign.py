"""Runs of words in another language, of those that betyg has a pack for."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
import regex

from featurizer.lexicon.reference import FREQUENCIES, reference
from featurizer.lexicon.spelling import speller
from featurizer.lexicon.wordkeys import word_keys
from featurizer.pack import Pack, load_pack, shipped_packs
from featurizer.passages.passage import Passage

REGISTERS = ("edited", "informal")
RAREST = 2.0
"""What an unknown word is taken to have. This and the next three are in powers of ten of a frequency."""
MOST_LEANING = 3.0
TELLING = 1.0
LEAST_EVIDENCE = 3.5
BENEFIT_OF_DOUBT = 0.4
"""Taken from each word's leaning, so that a run doesn't spread over words that both languages have."""

_WORD = regex.compile(r"\p{L}++(?:'\p{L}++)?")
_WITHIN_PHRASE = regex.compile(r"[ ,-]{1,2}")


def foreign_runs(text: str, pack: Pack) -> Iterator[Passage]:
    """Two or more words in a row that are far commoner in another language, and not all in the word list."""
    if not (others := _other_packs(pack)):
        return
    keys = word_keys(form.lower() for form in _WORD.findall(text))
    own = _zipf(pack, keys)
    for other in others:
        leaning = (_zipf(other, keys) - own).clip(-MOST_LEANING, MOST_LEANING)
        telling = leaning >= TELLING
        if not (telling[1:] & telling[:-1]).any() and not (telling[2:] & telling[:-2]).any():
            continue
        words = list(_WORD.finditer(text))
        for first, last in _leaning_runs(text, words, (leaning - BENEFIT_OF_DOUBT).tolist()):
            is_telling = leaning[first:last].sum() >= LEAST_EVIDENCE and telling[first:last].sum() >= 2
            if is_telling and _has_unknown_word([word[0] for word in words[first:last]], pack, other):
                yield Passage(words[first].start(), words[last - 1].end(), "foreign")


@cache
def _other_packs(pack: Pack) -> list[Pack]:
    """None for a pack that is still being built."""
    if not all((pack.path / FREQUENCIES.format(register=register)).is_file() for register in REGISTERS):
        return []
    return [other for other in map(load_pack, shipped_packs()) if other.language != pack.language]


def _zipf(pack: Pack, keys: np.ndarray) -> np.ndarray:
    edited, informal = (reference(pack, register).zipf(keys) for register in REGISTERS)
    return np.asarray(np.maximum(edited, informal).clip(RAREST))


def _leaning_runs(
    text: str, words: Sequence[regex.Match[str]], leaning: list[float]
) -> Iterator[tuple[int, int]]:
    """Within each phrase, the runs whose sum can't be raised by a word more or less at either end."""
    first, last, total, best = 0, 0, 0.0, 0.0
    for at, word in enumerate(words):
        is_parted = at > 0 and not _WITHIN_PHRASE.fullmatch(text, words[at - 1].end(), word.start())
        if is_parted or total <= max(0, best - MOST_LEANING):
            if last > first + 1:
                yield first, last
            first, last, total, best = at, at, 0.0, 0.0
        total += leaning[at]
        if total > best:
            last, best = at + 1, total
    if last > first + 1:
        yield first, last


def _has_unknown_word(forms: list[str], pack: Pack, other: Pack) -> bool:
    """A name such as `New York Times` is part of the pupil's sentence, so a word in small letters decides."""
    return any(
        form.islower() and not speller(pack).accepts(form) and _zipf(other, word_keys([form]))[0] > RAREST + 1
        for form in forms
    )
