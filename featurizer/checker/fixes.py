"""Suggestions, from templates such as `{2} {1}` and `{1:lemma:neuter}`."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product

from featurizer.annotation.document import Token
from featurizer.checker.context import Gap
from featurizer.checker.edits.forms import inflected
from featurizer.checker.names import as_name
from featurizer.checker.respelling import Tip, respeller
from featurizer.lexicon.spelling import MOST_SUGGESTIONS, in_case_of, speller
from featurizer.pack import Pack

FIELD = re.compile(r"\{(\d)((?::\w+)*)\}")
SETS_CASE = ("capital", "lower", "upper", "name")
RESPELT = "{1:spelling}"

Change = Callable[[str], Sequence[str]]


class Fixer:
    def __init__(self, rewrites: dict[str, dict[str, str]], pack: Pack) -> None:
        self._pack = pack
        self._speller = speller(pack)
        self._respeller = respeller(pack)
        self._changes: dict[str, Change] = {
            "capital": lambda word: [word[:1].upper() + word[1:]],
            "lower": lambda word: [word.lower()],
            "upper": lambda word: [word.upper()],
            "spaced": lambda word: [f"{word} "],
            "spelling": (self._respeller or self._speller).suggest,
            "nearest": self._speller.nearest_listed,
            "letters": lambda word: ["".join(filter(str.isalpha, word))],
            "sound_alike": self._respeller.sound_alikes if self._respeller else lambda word: [],
            "name": lambda word: [as_name(word, pack) or word.capitalize()],
        }
        for name, table in rewrites.items():
            choices = {old: new.split("|") for old, new in table.items()}
            self._changes[name] = partial(self._rewrite, choices)

    def verify(self, fix: str, marked: int) -> None:
        """Raise ValueError unless the template can be filled in from that many tokens."""
        known = {"", "lemma", *self._changes}
        for number, changes in FIELD.findall(fix):
            if not 1 <= int(number) <= marked:
                raise ValueError(f"{fix!r} names token {number}, but its pattern marks {marked}")
            if unknown := {change for change in changes.split(":") if not change.isupper()} - known:
                raise ValueError(f"{fix!r} uses {min(unknown)}, which is no table under rewrites")

    def suggestions(self, fix: str, tokens: Sequence[Token], written: str, gap: Gap) -> tuple[str, ...]:
        """What may replace `written`, the text of the marked tokens. | parts a template's alternatives.

        In a pack that declares its sounds, the words around the `gap` decide their order.
        """
        if self._respeller and fix == RESPELT:
            return self._respeller.suggest(tokens[0].form, gap)
        found: list[str] = []
        for template in fix.split("|") if fix else []:
            literals, fields = FIELD.split(template)[::3], FIELD.findall(template)
            choices = [self._field(tokens[int(number) - 1], changes) for number, changes in fields]
            keeps_case = not any(change in changes for _, changes in fields for change in SETS_CASE)
            for words in product(*choices):
                text = "".join(map(str.__add__, literals, (*words, "")))
                found.append(in_case_of(written, text) if keeps_case else text)
        found = [text for text in dict.fromkeys(found) if text != written]
        if self._respeller and len(found) > 1 and all(text[:1].isalpha() for text in found):
            found.sort(key=lambda text: -gap.likelihood(text, self._pack))
        return tuple(found[:MOST_SUGGESTIONS])

    def tip(self, written: str, suggestions: Sequence[str], language: str) -> Tip:
        meant = next(iter(suggestions), "")
        return self._respeller.tip(written, meant, language) if self._respeller else Tip()

    def _field(self, token: Token, changes: str) -> list[str]:
        words = [token.form]
        for change in changes.split(":")[1:]:
            if change in self._changes:
                words = [new for old in words for new in self._changes[change](old)]
            elif change == "lemma":  # The tagger makes one up for a word that it has misread.
                words = [token.lemma] if self._speller.accepts(token.lemma) else []
            else:
                words = inflected(token, change, self._pack)
        return words

    def _rewrite(self, table: dict[str, list[str]], word: str) -> list[str]:
        """The word's own entry, or else the commonest real word that its longest listed ending gives."""
        word = word.lower()
        if word in table:
            return table[word]
        endings = [key[1:] for key in table if key.startswith("-") and word.endswith(key[1:])]
        for ending in sorted(endings, key=len, reverse=True):
            stem = word.removesuffix(ending)
            made = [stem + new.removeprefix("-") for new in table[f"-{ending}"]]
            if real := list(filter(self._speller.accepts, made)):
                return [real[self._speller.frequencies(real).argmax()]]
        return []
