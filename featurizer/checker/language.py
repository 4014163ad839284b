"""Whether an essay is in the pack's language at all. If it isn't, nearly every word would be marked."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from featurizer.annotation.document import Document
from featurizer.annotation.own_prose import own_prose
from featurizer.lexicon.spelling import speller
from featurizer.pack import Pack, load_pack, shipped_packs

LEAST_WORDS, MOST_WORDS = 8, 300
FOREIGN_BELOW, NATIVE_FROM = 0.45, 0.8
"""Shares of the words that the dictionary has. Between them, another pack's dictionary decides."""
CLEAR_LEAD = 0.2


def is_in_another_language(document: Document, pack: Pack) -> bool:
    written = tuple(passage for passage in document.passages if passage.kind != "foreign")
    own = own_prose(replace(document, passages=written))
    forms = (token.form for tokens, _ in own.sentences for token in tokens)
    words = [form for form in forms if form.isalpha()]
    words = words[:: len(words) // MOST_WORDS + 1]
    if len(words) < LEAST_WORDS or (share := _known_share(words, pack)) >= NATIVE_FROM:
        return False
    rivals = (_known_share(words, other) for other in other_languages(pack))
    return share < FOREIGN_BELOW or any(rival > share + CLEAR_LEAD for rival in rivals)


def _known_share(words: Sequence[str], pack: Pack) -> float:
    return sum(map(speller(pack).accepts, words)) / len(words)


@cache
def other_languages(pack: Pack) -> list[Pack]:
    """The shipped packs of every other language."""
    return [other for other in map(load_pack, shipped_packs()) if other.language != pack.language]
