"""Runs of words in another language."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import compress, groupby

import numpy as np
import regex

from featurizer.lexicon.reference import FREQUENCIES, reference
from featurizer.lexicon.spelling import speller
from featurizer.lexicon.wordkeys import word_keys
from featurizer.pack import Pack, load_pack, shipped_packs
from featurizer.passages.cues import pooled_table
from featurizer.passages.passage import Passage

REGISTERS = ("edited", "informal")
RAREST = 2.0
"""What an unknown word is taken to have. This and the next three are in powers of ten of a frequency."""
MOST_LEANING = 3.0
TELLING = 1.0
LEAST_EVIDENCE = 3.5
BENEFIT_OF_DOUBT = 0.4
"""Taken from each word's leaning, so that a run doesn't spread over words that both languages have."""
COMMON = 4.0
"""A word that is commoner than this in the essay's own language tells little."""

_WORD = regex.compile(r"\p{L}++(?:'\p{L}++)?")
_PHRASE = regex.compile(r"\p{L}(?:[\p{L}']|[ ,-]{1,2}(?=\p{L}))*+")
_OTHER_LETTER = r"(?:(?![\p{Latin}\p{Common}])\p{L}\p{M}*+)"
_OTHER_SCRIPT = regex.compile(rf"(?<!\w){_OTHER_LETTER}{{2,}}+(?:[ ,،-]{{1,2}}{_OTHER_LETTER}++)*+(?!\w)")
_WITHIN_PHRASE = regex.compile(r"[ ,-]{1,2}")


def foreign_runs(text: str, pack: Pack) -> Iterator[Passage]:
    """They may overlap."""
    if not (others := _other_packs(pack)):
        return
    forms = [form.lower() for form in _WORD.findall(text)]
    keys = word_keys(forms)
    own = _zipf(pack, keys)
    yield from _in_other_scripts(text)
    yield from _by_common_words(text, forms, own, pack)
    yield from _by_frequencies(text, keys, own, pack, others)


def _in_other_scripts(text: str) -> list[Passage]:
    """None in a text that isn't mainly in Latin letters."""
    runs = [] if text.isascii() else [Passage.of(run, "foreign") for run in _OTHER_SCRIPT.finditer(text)]
    return runs if 2 * sum(end - start for start, end, _ in runs) < len(text) else []


@cache
def _common_words(pack: Pack) -> list[frozenset[str]]:
    listed = pooled_table(pack, "languages")
    return [frozenset(str(words).split()) for language, words in listed if language != pack.language]


def _by_common_words(text: str, forms: list[str], own: np.ndarray, pack: Pack) -> Iterator[Passage]:
    """For a language with no pack: its commonest words, and what is unknown between and beside them."""
    rare = set(compress(forms, (own < COMMON).tolist()))
    for common in _common_words(pack):
        if common.isdisjoint(rare):
            continue
        for run in _possible_runs(text, common, pack):
            listed = [word[0] for word in run if word[0].lower() in common]
            is_telling = len(run) > 2 or rare.issuperset(map(str.lower, listed))
            if is_telling and len(listed) > 1 and any(_is_unknown(form, pack) for form in listed):
                yield Passage(run[0].start(), run[-1].end(), "foreign")


def _possible_runs(text: str, common: frozenset[str], pack: Pack) -> Iterator[list[regex.Match[str]]]:
    def may_be_foreign(word: regex.Match[str]) -> bool:
        return word[0].lower() in common or not speller(pack).accepts(word[0])

    for phrase in _PHRASE.finditer(text):
        words = list(_WORD.finditer(text, *phrase.span()))
        if sum(word[0].lower() in common for word in words) > 1:
            yield from (list(run) for fits, run in groupby(words, may_be_foreign) if fits)


def _is_unknown(form: str, pack: Pack) -> bool:
    """A name such as `New York Times` is part of the pupil's sentence, so a word in small letters decides."""
    return form.islower() and not speller(pack).accepts(form)


def _by_frequencies(
    text: str, keys: np.ndarray, own: np.ndarray, pack: Pack, others: list[Pack]
) -> Iterator[Passage]:
    """Two or more words in a row that are far commoner in another pack, and not all in the word list."""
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
    return any(_is_unknown(form, pack) and _zipf(other, word_keys([form]))[0] > RAREST + 1 for form in forms)
