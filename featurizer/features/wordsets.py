"""The pack's words and phrases that build complex sentences."""

from functools import cache
from typing import NamedTuple

from featurizer.errors import FeaturizerError
from featurizer.lexicon.reference import plain
from featurizer.pack import Pack

WORDS = "words.toml"


class ComplexSets(NamedTuple):
    words: frozenset[str]
    phrases: dict[str, list[list[str]]]
    """By their first word."""


def _entries(pack: Pack, key: str) -> list[list[str]]:
    entries = pack.declarations(WORDS).get(key) if (pack.path / WORDS).is_file() else []
    if not isinstance(entries, list) or not all(
        isinstance(entry, str) and entry.strip() for entry in entries
    ):
        raise FeaturizerError(f'{pack.file(WORDS)} must have a list of texts, as in {key} = ["a", "b"].')
    return [[plain(word) for word in words] for words in {tuple(entry.lower().split()) for entry in entries}]


@cache
def complex_sets(pack: Pack) -> ComplexSets:
    """Empty if the pack lists none."""
    phrases: dict[str, list[list[str]]] = {}
    for phrase in _entries(pack, "complex_phrases"):
        phrases.setdefault(phrase[0], []).append(phrase)
    return ComplexSets(frozenset("_".join(word) for word in _entries(pack, "complex_words")), phrases)
