"""Correct text as numbers, and ever new copies of it with errors whose remedies are known."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np

from featurizer.annotation.tagset import tagset
from featurizer.checker.edits.editor import MOVED, editor
from featurizer.checker.edits.forms import form_table
from featurizer.checker.learned.network import Inputs
from featurizer.checker.learned.vocabulary import (
    DELETE,
    FIRST_REMEDIES,
    KEEP,
    MOVE_LEFT,
    MOVE_RIGHT,
    OTHER,
    SHAPES,
    Vocabulary,
    inside_a_sentence,
    symbols,
)
from featurizer.pack import Pack

WORDS, LEMMAS = 5_000, 4_000
CHOICES = 8
"""So many wrong words are drawn for each word, once and for all."""

# How often a word that can suffer each mistake does so.
REINFLECTED, EXCHANGED, DROPPED, MISCHOSEN = 0.1, 0.1, 0.05, 0.005
INSERTED = 0.06
"""For a word that stands before another word with this tag somewhere else in the text."""
SWAPPED, SWAPPED_WITH_VERB = 0.004, 0.06


class Mistakes:
    def __init__(self, sentences: Iterable[Sequence[str]], pack: Pack, random: np.random.Generator) -> None:
        self._pack, self._random = pack, random
        text = inside_a_sentence([form for forms in sentences for form in (*forms, "")])
        self._uses = Counter(text)
        self._numbers = {form: number for number, form in enumerate(dict.fromkeys(["", *self._uses]))}
        self._text = np.array([self._numbers[form] for form in text], np.int32)
        self._remedies = {remedy: number for number, remedy in enumerate(FIRST_REMEDIES)}
        edits, forms = editor(pack), list(self._numbers)
        self._rates, self._wrong, self._cures = map(
            np.array, zip(*map(self._replacements, forms), strict=True)
        )
        self._insertions = np.array(
            [self._remedy(f"insert {form}") if form in edits.often_missing else KEEP for form in forms]
        )
        self._may_be_needless = np.array([form in edits.often_needless for form in forms])
        read = {form: symbols(form, pack) for form in self._numbers}
        self.vocabulary = Vocabulary(self._inputs(read), list(self._remedies), pack)
        self._codes = np.array(list(map(self.vocabulary.code, read)), np.int32)
        category = tagset(pack).required
        parts = [category(tag[1:]).pos if tag[1:] else "" for _, _, tag, *_ in read.values()]
        self._is_verb, self._is_moved = np.isin(parts, ["VB"]), np.isin(parts, list(MOVED))
        self._is_word = np.array([form.isalpha() for form in read])

    def __len__(self) -> int:
        return len(self._text)

    def _remedy(self, name: str) -> int:
        return self._remedies.setdefault(name, len(self._remedies))

    def _replacements(self, word: str) -> tuple[float, list[int], list[int]]:
        """How often it is replaced, by which words, and each one's remedy."""
        weights: dict[tuple[str, str], float] = {}
        for paradigm in form_table(self._pack).paradigms(word):
            own = max((form for form in paradigm if form.word == word), key=lambda form: form.uses)
            for other in (form for form in paradigm if form.word != word):
                weights[other.word, f"form {own.tag}"] = (own.uses * other.uses) ** 0.5
        exchanges = {
            (other, f"replace {word}"): (self._uses[other] + 1) ** 0.7
            for other in editor(self._pack).exchanges.get(word, ())
        }
        shares = {
            choice: rate * weight / sum(group.values())
            for rate, group in ((REINFLECTED, weights), (EXCHANGED, exchanges))
            for choice, weight in group.items()
        }
        if not shares:
            return 0, [0] * CHOICES, [KEEP] * CHOICES
        limits = np.cumsum(list(shares.values()))
        places = np.searchsorted(limits, (np.arange(CHOICES) + self._random.random()) / CHOICES * limits[-1])
        wrong, cures = zip(*map(list(shares).__getitem__, places), strict=True)
        numbers = [self._numbers.setdefault(form, len(self._numbers)) for form in wrong]
        return limits[-1], numbers, list(map(self._remedy, cures))

    def _inputs(self, read: dict[str, tuple[str, str, str, str, str]]) -> list[str]:
        words, lemmas = Counter[str](), Counter[str]()
        for form, (word, lemma, *_) in read.items():
            words[word] += self._uses[form]
            lemmas[lemma] += self._uses[form]
        tags = sorted({tag for found in read.values() for tag in found[2:4]})
        common = (symbol for symbol, _ in chain(words.most_common(WORDS), lemmas.most_common(LEMMAS)))
        return list(dict.fromkeys([*SHAPES, *tags, *common]))

    def planted(self) -> tuple[Inputs, np.ndarray]:
        """The whole text with new errors, and each token's remedy. A missing word is the next one's error."""
        text, random = self._text, self._random
        sentence = np.cumsum(text == 0) - (text == 0)
        sloppiness = random.uniform(0, 2, sentence[-1] + 1)[sentence]

        def happens(rate: np.ndarray | float) -> np.ndarray:
            return np.asarray(random.random(len(text)) < rate * sloppiness) & (text > 0)

        words, remedies, alike = text.copy(), np.full(len(text), KEEP), self._alike_places()
        at = np.flatnonzero(happens(MISCHOSEN) & self._is_word[text] & (text[alike] != text))
        words[at], remedies[at] = text[alike[at]], OTHER
        at = np.flatnonzero(happens(self._rates[text]))
        choice = random.integers(CHOICES, size=len(at))
        words[at], remedies[at] = self._wrong[text[at], choice], self._cures[text[at], choice]

        after = np.roll(text, -1)
        are_moved = self._is_moved[text].astype(int) + self._is_moved[after]
        has_verb = (self._is_verb[text] != self._is_verb[after]) & (are_moved == 2)
        rates = np.where(has_verb, SWAPPED_WITH_VERB, SWAPPED) * (self._is_word[text] & self._is_word[after])
        at = _apart(happens(rates * (are_moved > 0)) & (remedies == KEEP) & (np.roll(remedies, -1) == KEEP))
        words[at], words[at + 1] = text[at + 1], text[at]
        is_second = random.random(len(at)) < 0.5
        remedies[at + is_second] = np.where(is_second, MOVE_LEFT, MOVE_RIGHT)

        is_untouched = (words == text) & (text > 0)
        is_free = is_untouched & np.roll(is_untouched, -1)
        dropped = _apart(happens(DROPPED) & (self._insertions[text] != KEEP) & is_free)
        remedies[dropped + 1] = self._insertions[text[dropped]]
        needless = text[alike - 1]
        at = np.flatnonzero(happens(INSERTED) & self._may_be_needless[needless] & (remedies == KEEP))
        is_kept = np.ones(len(text), bool)
        is_kept[dropped] = False
        at = at[is_kept[at] & (needless[at] != text[at - 1])]
        is_kept = np.insert(is_kept, at, True)
        words, remedies, sentence = (
            np.insert(array, at, new)[is_kept]
            for array, new in ((words, needless[at]), (remedies, DELETE), (sentence, sentence[at]))
        )
        return Inputs(self._codes[words], sentence), remedies

    def _alike_places(self) -> np.ndarray:
        """For each place in the text, a random one whose word has the same tag."""
        tags, places = self._codes[self._text, 2], np.empty(len(self._text), np.intp)
        shuffled = self._random.permutation(len(tags))
        places[np.argsort(tags, kind="stable")] = shuffled[np.argsort(tags[shuffled], kind="stable")]
        return places


def _apart(is_chosen: np.ndarray) -> np.ndarray:
    """The chosen places, but for those that follow another."""
    return np.flatnonzero(is_chosen & ~np.roll(is_chosen, 1))
