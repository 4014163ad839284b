"""The words that edited text nearly always writes with a capital, though the dictionary has them without."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise

import numpy as np

from featurizer.lexicon.wordkeys import KeyTable, word_key, word_keys
from featurizer.pack import PROOFREADING, Pack

FILE = f"{PROOFREADING}/names.npz"
LEAST_USES = 3
LEAST_SHARE = 0.9
CAPITALISED, IN_CAPITALS = 1, 2


def write_names(pack: Pack, sentences: Iterable[Sequence[str]]) -> None:
    """A word counts where a word in lower case stands before it, so that no sentence or title explains it."""
    capital, upper, lower = Counter[str](), Counter[str](), Counter[str]()
    for forms in sentences:
        for before, form in pairwise(forms):
            if form.islower():
                lower[form] += 1
            elif before.islower() and form.isalpha() and len(form) > 1:
                (upper if form.isupper() else capital)[form.lower()] += 1
    uses = capital + upper
    names = [word for word, n in uses.items() if n >= LEAST_USES and n >= LEAST_SHARE * (n + lower[word])]
    keys = word_keys(["", *names])  # A table can't be empty.
    cases = [CAPITALISED, *(IN_CAPITALS if upper[word] > capital[word] else CAPITALISED for word in names)]
    KeyTable(np.sort(keys), np.array(cases, np.uint8)[keys.argsort()]).save(pack.path / FILE)
    _names.cache_clear()


def as_name(word: str, pack: Pack) -> str | None:
    """A word in lower case as it is usually written, if that is as a name."""
    case = table.get_one(word_key(word)) if (table := _names(pack)) else 0
    return word.upper() if case == IN_CAPITALS else word.capitalize() if case else None


@cache
def _names(pack: Pack) -> KeyTable | None:
    return KeyTable.load(pack.path / FILE) if (pack.path / FILE).is_file() else None
