"""Looking a text's words up among pupils' names: in the genitive, without accents, or run together."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import regex

from betyg.school import names

WORD = regex.compile(r"(\p{L}[\p{L}\p{M}\u00ad]*(?:['’]\p{L}{2,})?)([:'’]s\b)?")
TWO_LETTERS = str.maketrans({"å": "aa", "ä": "ae", "ö": "oe", "ø": "oe", "ü": "ue"})


class WrittenWord(NamedTuple):
    start: int
    end: int
    form: str
    key: str
    """In lower case, without accents."""


class NameIndex:
    """Names as keys. A name of one long word may be run together, as Canvas writes `åkerlindalva`."""

    def __init__(self, found: Iterable[tuple[str, ...]]) -> None:
        self._names = {name for name in found if name}
        self._by_word: dict[str, list[tuple[str, ...]]] = defaultdict(list)
        for name in self._names:
            for word in set(name) - names.PARTICLES:
                self._by_word[word].append(name)
        self._joined = {key for name in self._names for key in names.run_together(list(name))}
        self._single = {name[0] for name in self._names if len(name) == 1}
        self._inside = "\n".join(self._single)
        self._edges = {
            part for key in self._single for at in range(2, len(key) - 1) for part in (key[:at], key[at:])
        }

    def has_word(self, key: str) -> bool:
        return any(
            len(form) > 1 and (form in self._by_word or form in self._joined)
            for form in _without_genitive(key)
        )

    def has_edge(self, word: WrittenWord) -> bool:
        """Whether the word begins or ends a name that is run together."""
        forms = _without_genitive(word.key)
        return word.form[0].isupper() and any(len(form) > 2 and form in self._edges for form in forms)

    def is_first(self, key: str) -> bool:
        return any(
            name[0] == form and len(name) > 1
            for form in _without_genitive(key)
            for name in self._by_word.get(form, ())
        )

    def lacks_surname(self, key: str) -> bool:
        """Whether some pupil is known by this word alone, or with an initial."""
        return any(all(word == key or len(word) == 1 for word in name) for name in self._by_word.get(key, ()))

    def may_start(self, word: WrittenWord) -> bool:
        is_inside = word.form[0].isupper() and word.key in self._inside
        return word.key in self._by_word or word.key in self._edges or len(word.key) == 1 or is_inside

    def has_whole(self, run: list[WrittenWord]) -> bool:
        first, *middle, _ = keys = [word.key for word in run]
        are_middle_names = all(word.form[0].isupper() or word.form in names.PARTICLES for word in run[1:-1])
        for last in _without_genitive(keys[-1]):
            if not self._single.isdisjoint(names.run_together([first, *middle, last])):
                return True
            if are_middle_names and not self._single.isdisjoint((first + last, last + first)):
                return True
            for own, other, form in ((first, last, run[-1].form), (last, first, run[0].form)):
                is_initial = len(other) == 1 and form.isupper() and not middle
                rest = (word for name in self._by_word.get(own, ()) for word in name if word != own)
                if are_middle_names and any(
                    word == other or (is_initial and word[0] == other) for word in rest
                ):
                    return True
        return False

    def spelt_out(self, run: list[WrittenWord]) -> tuple[str, ...]:
        """The words of a name that was known only run together or in part, to be found one by one."""
        *keys, last = (word.key for word in run)
        forms = ((*keys, form) for form in _without_genitive(last))
        whole = next((form for form in forms if self._single & names.run_together(list(form))), ())
        return whole or ((*keys, last) if self.lacks_surname(keys[0]) else ())


def written_words(text: str) -> list[WrittenWord]:
    return [
        WrittenWord(found.start(), found.end(), found[1], key_of(found[1])) for found in WORD.finditer(text)
    ]


@lru_cache(65536)
def key_of(word: str) -> str:
    return names.without_accents("".join(names.words_of(word)))


def spellings(words: list[str]) -> Iterator[tuple[str, ...]]:
    """A name's keys: as it is written, with `Öberg` as a passport's `Oeberg`, and the other way."""
    yield tuple(map(key_of, words))
    yield tuple(key_of(word.translate(TWO_LETTERS)) for word in words)
    if len(words) > 1:
        yield tuple(re.sub("(?<=a)a|(?<=[aou])e(?=.)", "", key_of(word)) for word in words)


def _without_genitive(key: str) -> tuple[str, ...]:
    return (key, key[:-1]) if key.endswith("s") and len(key) > 2 else (key,)
