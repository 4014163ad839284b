"""The forms of each word, as the pack's tagger found them in its text."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from featurizer.annotation.document import Token
from featurizer.annotation.tagset import Category, tagset
from featurizer.checker.storage import packed, stored_arrays, unpacked
from featurizer.lexicon.reference import plain
from featurizer.lexicon.spelling import speller
from featurizer.pack import PROOFREADING, Pack

FILE = f"{PROOFREADING}/forms.npz"
FORMAT = 1
LEAST_SHARE = 0.08
"""Of a word's uses. A rarer reading is mostly the tagger's mistake."""
NEVER_INFLECTED = frozenset(["PM", "UO", "RG", "IN"])
FAMILIES = {"PC": "VB", "PS": "PN", "HD": "HP", "HS": "HP"}
"""Parts of speech that can be forms of the same word as another's."""


class WordForm(NamedTuple):
    word: str
    tag: str
    uses: int


class FormTable:
    """Its text has a line for each lemma and family: `hus NN`, and then `word tag uses` for each form."""

    def __init__(self, text: str) -> None:
        self._lines = dict(line.split("\t", 1) for line in text.splitlines())
        self._paradigms_of: dict[str, list[str]] = defaultdict(list)
        for paradigm, forms in self._lines.items():
            for word in dict.fromkeys(forms.split("\t")[::3]):
                self._paradigms_of[word].append(paradigm)

    def paradigms(self, word: str, token: Token | None = None) -> list[list[WordForm]]:
        """Of each word that this may be a form of. The `token`'s own reading comes first."""
        own = [_paradigm(token)] if token else []
        names = dict.fromkeys([*own, *self._paradigms_of.get(word, ())])
        return [self._forms(name) for name in names if name in self._lines]

    def readings(self, word: str) -> list[WordForm]:
        """The commonest first."""
        found = [form for paradigm in self.paradigms(word) for form in paradigm if form.word == word]
        return sorted(found, key=lambda form: -form.uses)

    def is_homograph(self, word: str) -> bool:
        """Whether it is often enough of each of two parts of speech, so that the tagger may mistake it."""
        return len({paradigm.rpartition(" ")[2] for paradigm in self._paradigms_of.get(word, ())}) > 1

    def letter_runs(self) -> set[tuple[str, ...]]:
        """The three letters in a row that its words have, with a space before and after each word."""
        text = f" {' '.join(self._paradigms_of)} "
        return set(zip(text, text[1:], text[2:], strict=False))

    def summary(self, word: str) -> tuple[str, list[str]] | None:
        """The paradigm that it most often belongs to, and its tags with the commonest first."""
        uses = []
        for paradigm in self._paradigms_of.get(word, ()):
            fields = self._lines[paradigm].split("\t")
            places = (at for at in range(0, len(fields), 3) if fields[at] == word)
            uses += [(int(fields[at + 2]), paradigm, fields[at + 1]) for at in places]
        uses.sort(reverse=True)
        return (uses[0][1], [tag for _, _, tag in uses]) if uses else None

    def _forms(self, paradigm: str) -> list[WordForm]:
        fields = self._lines[paradigm].split("\t")
        return list(map(WordForm, fields[::3], fields[1::3], map(int, fields[2::3])))


def _paradigm(token: Token) -> str:
    return f"{plain(token.lemma)} {FAMILIES.get(token.pos, token.pos)}"


def usual_category(word: str, pack: Pack) -> Category | None:
    """That of the word's commonest reading, if the table has the word."""
    readings = form_table(pack).readings(word)
    return tagset(pack).required(readings[0].tag) if readings else None


def inflected(token: Token, wanted: str, pack: Pack) -> list[str]:
    """The word's form with this tag or feature that differs least from it otherwise, if there is one."""
    category = tagset(pack).required
    for paradigm in form_table(pack).paradigms(plain(token.form), token):
        if forms := [form for form in paradigm if wanted in (form.tag, *category(form.tag).feats)]:
            return [
                min(forms, key=lambda form: (len(category(form.tag).feats ^ token.feats), -form.uses)).word
            ]
    return []


def write_forms(pack: Pack, sentences: Iterable[Sequence[Token]]) -> None:
    uses, readings = Counter[str](), Counter[tuple[str, str, str]]()
    for token in (token for tokens in sentences for token in tokens if token.form.isalpha()):
        uses[word := plain(token.form)] += 1
        if token.pos not in NEVER_INFLECTED:
            readings[_paradigm(token), word, token.tag] += 1
    paradigms, accepts = defaultdict(list), speller(pack).accepts
    for (paradigm, word, tag), count in sorted(readings.items()):
        if count >= LEAST_SHARE * uses[word] and accepts(word):
            paradigms[paradigm].append(WordForm(word, tag, count))
    lines = [
        "\t".join([paradigm, *(str(field) for form in forms for field in form)])
        for paradigm, forms in paradigms.items()
        if sum(form.uses for form in forms) > 1
    ]
    np.savez_compressed(pack.path / FILE, format=FORMAT, text=packed("\n".join(lines)))
    form_table.cache_clear()


@cache
def form_table(pack: Pack) -> FormTable:
    """Empty for a pack that has none."""
    if not pack.has(FILE):
        return FormTable("")
    with stored_arrays(pack.path / FILE, FORMAT) as stored:
        return FormTable(unpacked(stored["text"]))
