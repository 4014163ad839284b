"""Plants learners' and pupils' mistakes in correct sentences, each with the remedy that undoes it."""

import tomllib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from random import Random
from typing import NamedTuple

from featurizer.checker.encoded.remedies import CAPITAL, GUESS, JOIN, moving, reinflecting, replacing

SHORTEST_PART = 3
WRONG_ENDINGS = 0.06
"""The share of the mistakes of form that take an ending of another declension."""
LONGEST_PHRASE = 3


class Word(NamedTuple):
    form: str
    is_wrong: bool = False
    remedy: str | None = None
    """None where it is right, and where people have marked it wrong without saying why."""


class Entry(NamedTuple):
    """What the planter knows of a word: its commonest reading, and its other forms with their weights."""

    pos: str
    tag: str
    uses: int
    others: dict[str, float]


Mistake = tuple[int, list[Word]]
"""How many of the correct words it takes, and what stands there instead."""


class Planter:
    def __init__(self, language: str, lexicon: dict[str, Entry], random: Random) -> None:
        self._rates = tomllib.loads(
            (Path(__file__).parent / "mistakes" / f"{language}.toml").read_text("utf-8")
        )
        self._lexicon, self._random, self._intensity = lexicon, random, 1.0
        self._subjects, self._adverbs = (set(self._rates[key].split()) for key in ("subjects", "adverbs"))
        self._dropped = {
            word: rate for words, rate in self._rates["dropped"].items() for word in words.split()
        }
        self._endings, self._slips = (_pairs(self._rates[key]) for key in ("endings", "slips"))
        self._miswritten: dict[str, list[tuple[list[str], float]]] = defaultdict(list)
        for group, rate in self._rates["exchanged"].items():
            for word in group.split():
                self._miswritten[word].append(([other for other in group.split() if other != word], rate))
        for phrase, (wrong, rate) in self._rates["miswritten"].items():
            self._miswritten[phrase].append((wrong.split(", "), rate))
        by_tag = defaultdict(list)
        for word, entry in lexicon.items():
            by_tag[entry.tag].append(word)
        self._by_tag = {
            tag: (words, list(accumulate(lexicon[word].uses for word in words)))
            for tag, words in by_tag.items()
        }

    def plant(self, sentence: Sequence[Word], intensity: float) -> list[Word]:
        """At intensity 1 about a tenth of the words go wrong. Words near a wrong one are left alone."""
        self._intensity, words = intensity, list(sentence)
        has_capital = words[0].form.istitle() and words[0].form.lower() in self._lexicon
        if has_capital:
            words[0] = words[0]._replace(form=words[0].form.lower())
        forms, planted, at = [word.form for word in words], [], 0
        while at < len(words):
            is_free = not any(word.is_wrong for word in words[at : at + LONGEST_PHRASE])
            taken, written = (is_free and next(self._mistakes(forms, at), None)) or (1, [words[at]])
            planted += written
            at += taken
        if has_capital and not planted[0].is_wrong and self._happens(self._rates["uncapitalised"]):
            planted[0] = Word(planted[0].form, True, CAPITAL)
        elif has_capital:
            planted[0] = planted[0]._replace(form=planted[0].form[0].upper() + planted[0].form[1:])
        return planted

    def _mistakes(self, forms: list[str], at: int) -> Iterator[Mistake]:
        entry = self._lexicon.get(forms[at])
        yield from self._wrong_order(forms, at)
        yield from self._wrong_words(forms, at)
        if at + 1 < len(forms) and self._happens(self._dropped.get(forms[at], 0)):
            yield 2, [Word(forms[at + 1], True, replacing(0, [forms[at]]))]
        if entry:
            yield from self._wrong_form(forms[at], entry)
            for needless, rate in self._rates["needless"].get(entry.pos, {}).items():
                if at and self._happens(rate):
                    yield 1, [Word(self._early(needless.split()), True, replacing(1, [])), Word(forms[at])]
        if forms[at].isalpha():
            yield from self._wrong_writing(forms[at], at)

    def _wrong_order(self, forms: list[str], at: int) -> Iterator[Mistake]:
        """As learners' texts are labelled, the verb is wrong beside a subject, and else the adverb."""
        if not 0 < at < len(forms) - 2 or not self._happens(self._rates["moved"]):
            return
        first, second, third = forms[at : at + 3]
        before, *kinds = (self._pos(form) for form in forms[at - 1 : at + 3])
        may_invert = kinds[0] == "VB" and before not in ("PN", "HP", "IE", "VB")
        if may_invert and kinds[1] in ("DT", "PS", "JJ") and kinds[2] == "NN" and before in ("AB", ""):
            yield 3, [Word(second), Word(third), Word(first, True, moving(-2))]
        elif may_invert and (second.lower() in self._subjects or (kinds[1] == "NN" and before in ("AB", ""))):
            yield 2, [Word(second), Word(first, True, moving(-1))]
        elif first.lower() in self._subjects and kinds[1] == "VB" and self._random.random() < 0.3:
            yield 2, [Word(second, True, moving(1)), Word(first)]
        elif first in self._adverbs and kinds[1] in ("VB", "PC"):
            yield 2, [Word(second), Word(first, True, moving(-1))]
        elif second in self._adverbs and kinds[0] == "VB":
            yield 2, [Word(second, True, moving(1)), Word(first)]
        elif kinds[:2] == ["JJ", "NN"] and self._random.random() < 0.1:
            yield 2, [Word(second), Word(first, True, moving(-1))]

    def _wrong_words(self, forms: list[str], at: int) -> Iterator[Mistake]:
        for length in range(min(LONGEST_PHRASE, len(forms) - at), 0, -1):
            right = forms[at : at + length]
            for choices, rate in self._miswritten.get(" ".join(right).lower(), ()):
                if self._happens(rate) and (written := _written_for(right, self._early(choices).split())):
                    yield length, written

    def _wrong_form(self, form: str, entry: Entry) -> Iterator[Mistake]:
        if self._happens(self._rates["inflected"].get(entry.pos, 0)):
            made_up = [form.removesuffix(old) + new for old, new in self._endings if form[2:].endswith(old)]
            if made_up and self._random.random() < WRONG_ENDINGS:
                wrong = self._random.choice(made_up)
                yield 1, [Word(wrong, True, reinflecting(wrong, form))]
            elif entry.others:
                (wrong,) = self._random.choices(list(entry.others), list(entry.others.values()))
                yield 1, [Word(wrong, True, reinflecting(wrong, form))]
        if self._happens(self._rates["other_word"].get(entry.pos, 0)):
            words, weights = self._by_tag[entry.tag]
            if (wrong := self._random.choices(words, cum_weights=weights)[0]) != form:
                yield 1, [Word(wrong, True, replacing(1, [form]) if len(words) < 100 else GUESS)]

    def _wrong_writing(self, form: str, at: int) -> Iterator[Mistake]:
        if len(form) > 2 * SHORTEST_PART and self._happens(self._rates["split"]):
            for cut in range(SHORTEST_PART, len(form) - SHORTEST_PART + 1):
                head, tail = form[:cut], form[cut:]
                if self._pos(tail) in ("NN", "JJ", "PC") and self._begins_compounds(head):
                    yield 1, [Word(head, True, JOIN), Word(tail, True)]
        if self._happens(self._rates["misspelt"] * min(len(form) / 6, 1.5)):
            wrong = self._misspelt(form)
            if wrong and wrong != form:
                yield 1, [Word(wrong, True, replacing(1, [form.lower()]) if len(form) < 6 else GUESS)]
        if at and self._happens(self._rates["uncapitalised" if form.istitle() else "miscapitalised"]):
            yield 1, [Word(form[0].swapcase() + form[1:], True, CAPITAL)]

    def _misspelt(self, form: str) -> str:
        at = self._random.randrange(len(form))
        if (slips := [pair for pair in self._slips if pair[0] in form]) and self._random.random() < 0.75:
            old, new = self._random.choice(slips)
            at = form.find(old, at if old in form[at:] else 0)
            return form[:at] + new + form[at + len(old) :]
        start, here, end = form[:at], form[at], form[at + 1 :]
        return self._random.choice([start + end, start + end[:1] + here + end[1:]])

    def _begins_compounds(self, head: str) -> bool:
        stems = (head, head.removesuffix("s"), f"{head}a", f"{head}e")
        return any(self._pos(stem) in ("NN", "JJ") and self._lexicon[stem.lower()].uses > 5 for stem in stems)

    def _pos(self, form: str) -> str:
        return entry.pos if (entry := self._lexicon.get(form.lower())) else ""

    def _early(self, choices: list[str]) -> str:
        return self._random.choices(choices, [1 / (2 + rank) for rank in range(len(choices))])[0]

    def _happens(self, rate: float) -> bool:
        return self._random.random() < rate * self._intensity


def _pairs(groups: list[str]) -> list[tuple[str, str]]:
    return [(old, new) for group in map(str.split, groups) for old in group for new in group if old != new]


def _written_for(right: list[str], wrong: list[str]) -> list[Word]:
    """Only the words that differ are wrong. Empty if what differs is missing at the end."""
    same = [word.lower() for word in right]
    start = end = 0
    while start < min(len(right), len(wrong)) and same[start] == wrong[start]:
        start += 1
    while end < min(len(right), len(wrong)) - start and same[-1 - end] == wrong[-1 - end]:
        end += 1
    old, new = wrong[start : len(wrong) - end], same[start : len(right) - end]
    written = [Word(form) for form in right[:start]]
    written += [Word(form, True) for form in old] + [Word(form) for form in right[len(right) - end :]]
    if start == len(written):
        return []
    written[start] = Word(written[start].form, True, replacing(len(old), new))
    return written
