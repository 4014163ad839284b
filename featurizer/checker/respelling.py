"""What a misspelt word was meant to be: a noisy channel model of sound, frequency and context.

A candidate's score is its log10 frequency, plus its fit with its neighbours, less the cost of the changes.
"""

import math
import re
from collections.abc import Callable, Iterator
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from featurizer.checker.context import UNSEEN_ZIPF, Gap, zipf
from featurizer.checker.edits.forms import form_table
from featurizer.errors import FeaturizerError
from featurizer.lexicon.reference import plain, reference
from featurizer.lexicon.spelling import LONGEST_WORD, MOST_SUGGESTIONS, in_case_of, speller
from featurizer.pack import PROOFREADING, Pack

SOUNDS = f"{PROOFREADING}/sounds.toml"

# What a change costs, in powers of ten. Set by judgement, and tried on half of DaLAJ (docs/checker.md).
CAPITAL_COST = 0.6
"""For a name written in lower case. A name that needs other changes too costs `OTHER_NAME_COST`."""
OTHER_NAME_COST = 2.0
SWAP_COST = 2.2
MOVE_COST = 3.8
MISSING_LETTER_COST = 2.4
EXTRA_LETTER_COST = 3.0
WRONG_VOWEL_COST = 2.8
WRONG_LETTER_COST = 3.8
FIRST_LETTER_COST = 0.8
MISSING_SPACE_COST = 3.0
CONTEXT_WEIGHT = 0.8

SAME_SOUND_COST = 1.0
"""A declared change that costs no more than this leaves the word sounding the same."""
GOOD_SCORE = 1.5
"""A candidate this good ends the search before its slow part."""
SCORE_MARGIN = 1.5
"""How far behind the best suggestion another may be."""
MOST_CANDIDATES = 12
LONGEST_FOR_WIDE_SEARCH = 18

Changed = tuple[list[str], list[float]]
"""Words, and what each costs."""


class Tip(NamedTuple):
    """A spelling rule, and what a teacher calls it."""

    text: str = ""
    topic: str = ""


class SoundChange(NamedTuple):
    needed: str
    """Letters that a word must have, which are quicker to look for than the expression."""
    written: re.Pattern[str]
    meant: str
    cost: float
    tips: dict[str, Tip]
    """By language."""

    def of(self, word: str) -> Iterator[str]:
        return (_changed(word, found, self.meant) for found in self.written.finditer(word))


class Respeller:
    def __init__(self, pack: Pack) -> None:
        self._pack, self._speller = pack, speller(pack)
        declared = pack.declarations(SOUNDS)
        try:
            self._vowels: str = declared["vowels"]
            self._letters: str = self._vowels + declared["consonants"]
            self._widest = float(declared.get("widest", math.inf))
            self._general_tips = _tips(declared, pack)
            self._changes = [
                SoundChange(
                    _needed(written), re.compile(written), meant, float(group["cost"]), _tips(group, pack)
                )
                for group in declared["changes"]
                for written, meant in _directed(group)
            ]
        except (KeyError, TypeError, ValueError, AttributeError, re.error) as error:
            raise FeaturizerError(f"{pack.path / SOUNDS} is faulty ({error}). See docs/rules.md.") from error
        self._same_sounds = [change for change in self._changes if change.cost <= SAME_SOUND_COST]
        self.candidates = lru_cache(2**15)(self._candidates)
        self.sound_alikes = lru_cache(2**15)(self._sound_alikes)
        self._letters_between = lru_cache(2**12)(self._possible_letters)

    def suggest(self, word: str, gap: Gap | None = None) -> tuple[str, ...]:
        """The likeliest first."""
        scores = {
            near: score + (CONTEXT_WEIGHT * sum(gap.fit(near, self._pack)) / 2 if gap else 0)
            for near, score in self.candidates(plain(word), self._speller.is_unknown(plain(word))).items()
            if in_case_of(word, near) != word
        }
        ranked = sorted(scores, key=lambda near: -scores[near])[:MOST_SUGGESTIONS]
        return tuple(
            in_case_of(word, near) for near in ranked if scores[near] >= scores[ranked[0]] - SCORE_MARGIN
        )

    def tip(self, written: str, meant: str, language: str) -> Tip:
        """The spelling rule that parts the two, if the pack declares one."""
        written, meant = plain(written)[:LONGEST_WORD], plain(meant)
        tips = (change.tips for change in self._changes if change.tips and meant in change.of(written))
        return next(tips, self._general_tips).get(language, Tip())

    def _candidates(self, word: str, is_unknown: bool) -> dict[str, float]:
        """The best accepted words near a word in lower case, with their scores apart from context.

        Only for an unknown word is the search widened when it finds nothing good.
        """
        if not 0 < len(word) <= LONGEST_WORD:
            return {}
        by_ear = _cheapest(*self._by_ear(word))
        close = {other: cost for other, cost in by_ear.items() if cost <= self._widest}
        near, costs = self._with_second_change(close, self._by_ear)
        typos, typo_costs = self._typos(word)
        known = self._known([word, *by_ear, *near, *typos], [0.0, *by_ear.values(), *costs, *typo_costs])
        scores = self._scores(word, known) | self._two_words(word)
        is_good = max(scores.values(), default=0) >= GOOD_SCORE
        if is_unknown and not is_good and len(word) <= LONGEST_FOR_WIDE_SEARCH:
            near, costs = self._with_second_change(close, self._typos)
            scores |= self._scores(word, self._known([*known, *near], [*known.values(), *costs]))
            unseen = {other: UNSEEN_ZIPF - cost for other, cost in by_ear.items() if cost <= SAME_SOUND_COST}
            scores = {
                other: score for other, score in unseen.items() if self._speller.accepts(other)
            } | scores
        return dict(sorted(scores.items(), key=lambda entry: -entry[1])[:MOST_CANDIDATES])

    def _sound_alikes(self, word: str) -> list[str]:
        """The other known words that sound like it."""
        near, _ = self._by_ear(plain(word)[:LONGEST_WORD], self._same_sounds)
        return list(filter(self._speller.accepts, filter(self._speller.frequency, dict.fromkeys(near))))

    @staticmethod
    def _with_second_change(changed: dict[str, float], change: Callable[[str], Changed]) -> Changed:
        words, costs = list[str](), list[float]()
        for word, cost in changed.items():
            further, more = change(word)
            words += further
            costs += [cost + second for second in more]
        return words, costs

    def _known(self, words: list[str], costs: list[float]) -> dict[str, float]:
        """The words that the pack's text has, each with its lowest cost."""
        known = np.flatnonzero(self._speller.frequencies(words)).tolist()
        return _cheapest([words[at] for at in known], [costs[at] for at in known])

    def _scores(self, word: str, costs: dict[str, float]) -> dict[str, float]:
        scores = {}
        for near, cost in costs.items():
            if spelt := next(filter(self._speller.accepts, (near, near.capitalize(), near.upper())), None):
                case = 0 if spelt == near else CAPITAL_COST if near == word else OTHER_NAME_COST
                scores[spelt] = self._speller.frequency(near) - cost - case
        return scores

    def _two_words(self, word: str) -> dict[str, float]:
        """The word with a space in it, where edited text has the two side by side."""
        pairs = [(word[:cut], word[cut:]) for cut in range(1, len(word) - 1)]
        return {
            " ".join(pair): sum(zipf(self._pack, part) for part in pair) - 9 - MISSING_SPACE_COST
            for pair in pairs
            if reference(self._pack, "edited").has_bigram(*pair) and all(map(self._speller.accepts, pair))
        }

    def _by_ear(self, word: str, changes: list[SoundChange] | None = None) -> Changed:
        words, costs = [], []
        for needed, written, meant, cost, _ in self._changes if changes is None else changes:
            if needed in word and written.search(word):
                for found in written.finditer(word):
                    words.append(_changed(word, found, meant))
                    costs.append(cost)
        return words, costs

    def _typos(self, word: str) -> Changed:
        words, costs, padded = list[str](), list[float](), f" {word} "
        for at in range(len(word) + 1):
            before, this, after = word[:at], word[at : at + 1], word[at + 1 :]
            missing = self._letters_between(padded[at], padded[at + 1])
            words += [f"{before}{letter}{this}{after}" for letter in missing]
            here = [MISSING_LETTER_COST] * len(missing)
            if this:
                swapped = [before + after[0] + this + after[1:]] if after else []
                moved = [after[:2] + this, after[1] + this + after[0]] if len(after) > 1 else []
                words += [before + after, *swapped, *(before + middle + after[2:] for middle in moved)]
                here += [EXTRA_LETTER_COST] + [SWAP_COST] * len(swapped) + [MOVE_COST] * len(moved)
                meant = self._letters_between(padded[at], padded[at + 2])
                words += [f"{before}{letter}{after}" for letter in meant]
                vowels = self._vowels if this in self._vowels else ""
                here += [WRONG_VOWEL_COST if letter in vowels else WRONG_LETTER_COST for letter in meant]
            costs += here if at else [cost + FIRST_LETTER_COST for cost in here]
        return words, costs

    def _possible_letters(self, left: str, right: str) -> str:
        """Those that the pack's words have between the two, which spares the search most of its words."""
        runs = self._letter_runs
        return "".join(letter for letter in self._letters if not runs or (left, letter, right) in runs)

    @cached_property
    def _letter_runs(self) -> set[tuple[str, ...]]:
        return form_table(self._pack).letter_runs()


def _changed(word: str, found: re.Match[str], meant: str) -> str:
    if "\\" in meant:
        # `expand` parses its template each time, which would take a third of a search.
        meant = meant.replace("\\1", found[1] or "") if "\\1" in meant else meant
        meant = found.expand(meant) if "\\" in meant else meant
    return word[: found.start()] + meant + word[found.end() :]


def _needed(expression: str) -> str:
    """The plain letters that it begins with, after any look behind."""
    start = re.match(r"\^?(?:\(\?<=[^()]*\))?([^\W\d]*)(?![?*{])", expression)
    return start[1] if start and "|" not in expression else ""


def _tips(declared: dict[str, Any], pack: Pack) -> dict[str, Tip]:
    by_language = {pack.language: declared, **declared.get("translated", {})}
    return {
        language: Tip(texts["tip"], texts.get("topic", ""))
        for language, texts in by_language.items()
        if texts.get("tip")
    }


def _directed(group: dict[str, list[str]]) -> Iterator[tuple[str, str]]:
    for spellings in map(str.split, group.get("either", [])):
        yield from ((re.escape(old), new) for old in spellings for new in spellings if old != new)
    for change in group.get("one_way", []):
        written, meant = change.split("->")
        yield written.strip(), meant.strip()


def _cheapest(words: list[str], costs: list[float]) -> dict[str, float]:
    lowest: dict[str, float] = {}
    for word, cost in zip(words, costs, strict=True):
        if cost < lowest.get(word, math.inf):
            lowest[word] = cost
    return lowest


@cache
def respeller(pack: Pack) -> Respeller | None:
    """None for a pack that declares no sounds, whose suggestions then go by frequency alone."""
    return Respeller(pack) if (pack.path / SOUNDS).is_file() else None
