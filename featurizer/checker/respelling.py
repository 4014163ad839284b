"""What a misspelt word was meant to be: a noisy channel model of sound, frequency and context.

A candidate's score is its log10 frequency, plus its fit with its neighbours, less the cost of the changes.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from featurizer.checker.context import UNSEEN_ZIPF, Gap, zipf
from featurizer.errors import FeaturizerError
from featurizer.lexicon.reference import plain, reference
from featurizer.lexicon.spelling import LONGEST_WORD, MOST_SUGGESTIONS, in_case_of, speller
from featurizer.lexicon.wordkeys import pair_keys, word_keys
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


class Tip(NamedTuple):
    """A spelling rule, and what a teacher calls it."""

    text: str = ""
    topic: str = ""


class SoundChange(NamedTuple):
    written: re.Pattern[str]
    meant: str
    cost: float
    tips: dict[str, Tip]
    """By language."""

    def of(self, word: str) -> Iterator[str]:
        for found in self.written.finditer(word):
            new = found.expand(self.meant) if "\\" in self.meant else self.meant
            yield word[: found.start()] + new + word[found.end() :]


class Respeller:
    def __init__(self, pack: Pack) -> None:
        self._pack, self._speller = pack, speller(pack)
        declared = pack.declarations(SOUNDS)
        try:
            self._vowels: str = declared["vowels"]
            self._letters: str = self._vowels + declared["consonants"]
            self._general_tips = _tips(declared, pack)
            self._changes = [
                SoundChange(re.compile(written), meant, float(group["cost"]), _tips(group, pack))
                for group in declared["changes"]
                for written, meant in _directed(group)
            ]
        except (KeyError, TypeError, ValueError, AttributeError, re.error) as error:
            raise FeaturizerError(f"{pack.path / SOUNDS} is faulty ({error}). See docs/rules.md.") from error
        self.candidates = lru_cache(2**13)(self._candidates)
        self.sound_alikes = lru_cache(2**15)(self._sound_alikes)

    def suggest(self, word: str, gap: Gap | None = None) -> tuple[str, ...]:
        """The likeliest first."""
        scores = {
            one: score + (CONTEXT_WEIGHT * sum(gap.fit(one, self._pack)) / 2 if gap else 0)
            for one, score in self.candidates(plain(word), self._speller.is_unknown(plain(word))).items()
            if in_case_of(word, one) != word
        }
        ranked = sorted(scores, key=lambda one: -scores[one])[:MOST_SUGGESTIONS]
        return tuple(
            in_case_of(word, one) for one in ranked if scores[one] >= scores[ranked[0]] - SCORE_MARGIN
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
        by_ear = _cheapest(self._by_ear(word))
        twice = ((two, cost + more) for one, cost in by_ear.items() for two, more in self._by_ear(one))
        costs = _cheapest(chain([(word, 0.0)], by_ear.items(), twice, self._typos(word)))
        scores = self._scores(word, costs) | self._two_words(word)
        if (
            is_unknown
            and max(scores.values(), default=0) < GOOD_SCORE
            and len(word) <= LONGEST_FOR_WIDE_SEARCH
        ):
            mixed = ((two, cost + more) for one, cost in by_ear.items() for two, more in self._typos(one))
            scores |= self._scores(word, _cheapest(chain(costs.items(), mixed)))
            unseen = {one: UNSEEN_ZIPF - cost for one, cost in by_ear.items() if cost <= SAME_SOUND_COST}
            scores = {one: score for one, score in unseen.items() if self._speller.accepts(one)} | scores
        return dict(sorted(scores.items(), key=lambda one: -one[1])[:MOST_CANDIDATES])

    def _sound_alikes(self, word: str) -> list[str]:
        """The other known words that sound like it."""
        near = [one for one, cost in self._by_ear(plain(word)[:LONGEST_WORD]) if cost <= SAME_SOUND_COST]
        known = (near[at] for at in np.flatnonzero(self._speller.frequencies(near)))
        return [one for one in dict.fromkeys(known) if self._speller.accepts(one)]

    def _scores(self, word: str, costs: dict[str, float]) -> dict[str, float]:
        near = list(costs)
        frequencies = self._speller.frequencies(near)
        scores = {}
        for at in np.flatnonzero(frequencies):
            one = near[at]
            if spelt := next(filter(self._speller.accepts, (one, one.capitalize(), one.upper())), None):
                case = 0 if spelt == one else CAPITAL_COST if one == word else OTHER_NAME_COST
                scores[spelt] = float(frequencies[at]) - costs[one] - case
        return scores

    def _two_words(self, word: str) -> dict[str, float]:
        """The word with a space in it, where edited text has the two side by side."""
        pairs = [(word[:cut], word[cut:]) for cut in range(1, len(word) - 1)]
        keys = pair_keys(word_keys(pair[0] for pair in pairs), word_keys(pair[1] for pair in pairs))
        return {
            " ".join(pair): sum(zipf(self._pack, part) for part in pair) - 9 - MISSING_SPACE_COST
            for pair, is_seen in zip(pairs, reference(self._pack, "edited").has_bigrams(keys), strict=True)
            if is_seen and all(map(self._speller.accepts, pair))
        }

    def _by_ear(self, word: str) -> Iterator[tuple[str, float]]:
        return ((one, change.cost) for change in self._changes for one in change.of(word))

    def _typos(self, word: str) -> Iterator[tuple[str, float]]:
        for at in range(len(word) + 1):
            before, this, after = word[:at], word[at : at + 1], word[at + 1 :]
            more = 0 if at else FIRST_LETTER_COST
            for letter in self._letters:
                yield before + letter + this + after, MISSING_LETTER_COST + more
            if not this:
                break
            yield before + after, EXTRA_LETTER_COST + more
            if after:
                yield before + after[0] + this + after[1:], SWAP_COST + more
            if len(after) > 1:
                yield before + after[:2] + this + after[2:], MOVE_COST + more
                yield before + after[1] + this + after[0] + after[2:], MOVE_COST + more
            for letter in self._letters:
                are_vowels = this in self._vowels and letter in self._vowels
                yield before + letter + after, (WRONG_VOWEL_COST if are_vowels else WRONG_LETTER_COST) + more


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


def _cheapest(changes: Iterator[tuple[str, float]]) -> dict[str, float]:
    costs: dict[str, float] = {}
    for word, cost in changes:
        if cost < costs.get(word, np.inf):
            costs[word] = cost
    return costs


@cache
def respeller(pack: Pack) -> Respeller | None:
    """None for a pack that declares no sounds, whose suggestions then go by frequency alone."""
    return Respeller(pack) if (pack.path / SOUNDS).is_file() else None
