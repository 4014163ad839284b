"""Essays without their writers' names, for grading blind and for a colleague."""

from itertools import pairwise

import regex

from betyg.data.headers import fold
from betyg.store.workspace.records import StoredEssay
from betyg.wording import Phrases

MASK = "•"
WORD = regex.compile(r"\p{L}[\p{L}\p{M}]+")


def alias(essay: StoredEssay, say: Phrases) -> str:
    return say("page.numbered_essay", number=essay.number)


def masked(text: str, name: str) -> str:
    """The text with the pupil's name blotted out. Its length stays, so that marks keep their places.

    A file's name may hold ordinary words too. So a word of the name goes only where it is capitalised, and
    only if it stands beside another of them or is never written in lower case.

    >>> masked("Av Alva Berg. Berg är höga, och ett berg är brant. /Alva", "berg_alva")
    'Av •••• ••••. Berg är höga, och ett berg är brant. /••••'
    """
    parts = set(WORD.findall(fold(name)))
    found = [word for word in WORD.finditer(text) if fold(word[0]) in parts]
    ordinary = {fold(word[0]) for word in found if word[0].islower()}
    hidden = {word.span() for word in found if fold(word[0]) not in ordinary}
    for one, following in pairwise(found):
        if text[one.end() : following.start()] in (" ", "-", ", ") and fold(one[0]) != fold(following[0]):
            hidden |= {one.span(), following.span()}
    letters = list(text)
    for start, end in hidden:
        letters[start:end] = MASK * (end - start)
    return "".join(letters)
