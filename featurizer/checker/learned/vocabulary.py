"""What the network reads of a word, and the remedies that it answers with."""

from collections.abc import Sequence
from functools import lru_cache
from zlib import crc32

import numpy as np

from featurizer.checker.edits.forms import form_table
from featurizer.lexicon.reference import plain
from featurizer.pack import Pack

KEEP, OTHER, DELETE, MOVE_RIGHT, MOVE_LEFT = range(5)
FIRST_REMEDIES = ("keep", "other", "delete", "move right", "move left")
"""The others are `insert WORD`, `replace WORD` and `form TAG`."""
SHAPES = ("<unknown>", "<edge>", "<lower>", "<capital>", "<number>", "<sign>")
ENDINGS = 1024
"""A word's last three letters are hashed to so many inputs."""
SHORTEST_LAST_PART, LONGEST_LAST_PART = 4, 12
REMEMBERED_WORDS = 2**16


class Vocabulary:
    """A word is read apart from its neighbours, since a tagger would explain an error away."""

    def __init__(self, inputs: Sequence[str], remedies: Sequence[str], pack: Pack) -> None:
        self.inputs, self.remedies = inputs, remedies
        self.remedy_numbers = {remedy: number for number, remedy in enumerate(remedies)}
        self._input_numbers = {symbol: number for number, symbol in enumerate(inputs)}
        self._pack = pack
        self.code = lru_cache(REMEMBERED_WORDS)(self._code)

    def codes(self, forms: Sequence[str]) -> np.ndarray:
        """A row a form. They are whole sentences, each followed by an empty form."""
        return np.array(list(map(self.code, inside_a_sentence(forms))), np.int32)

    def _code(self, form: str) -> list[int]:
        ending = len(self.inputs) + crc32(form[-3:].lower().encode(errors="replace")) % ENDINGS
        return [*(self._input_numbers.get(symbol, 0) for symbol in symbols(form, self._pack)), ending]


def inside_a_sentence(forms: Sequence[str]) -> list[str]:
    """Without the capitals that only open sentences."""
    return [form if before else form.lower() for before, form in zip(["", *forms], forms, strict=False)]


def symbols(form: str, pack: Pack) -> tuple[str, str, str, str, str]:
    """The word, its lemma, its two commonest tags and its shape. A compound has its last part's."""
    word, table = plain(form), form_table(pack)
    cuts = range(max(len(word) - LONGEST_LAST_PART, 2), len(word) - SHORTEST_LAST_PART + 1)
    parts = (word, *(word[cut:] for cut in cuts)) if form.islower() else (word,)
    lemma, tags = next(filter(None, map(table.summary, parts)), ("", [""]))
    return word, f"={lemma}", f":{tags[0]}", f"::{tags[:2][-1]}", _shape(form)


def _shape(form: str) -> str:
    if not form[:1].isalpha():
        return "<number>" if form[:1].isdigit() else "<sign>" if form else "<edge>"
    return "<capital>" if form[0].isupper() else "<lower>"
