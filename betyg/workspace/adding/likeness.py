"""Whether one text is a revision of another."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise, takewhile
from operator import eq

SAME_ESSAY_SHARE = 0.3
"""A corrected text keeps more than this share of its own word pairs. Two pupils share far fewer."""
LEAST_SHARING = 3
"""What so many essays have in common is the task's or the template's."""
FEW_WORDS = 10
"""A pupil's text that stands unchanged to so near its end has been written on."""

WordPairs = set[tuple[str, str]]


class Likeness:
    def __init__(self, task: str, texts: Iterable[str]) -> None:
        """`texts` has one text from each pupil, and tells what is common to the class."""
        self._task, self._texts = task, texts

    @cached_property
    def _common(self) -> WordPairs:
        counts = Counter(pair for text in set(self._texts) for pair in _pairs(_words(text)))
        return _pairs(_words(self._task)) | {pair for pair, count in counts.items() if count >= LEAST_SHARING}

    def is_revision(self, old: str, new: str, *, is_same_pupil: bool) -> bool:
        """By what follows the opening that they share, which may be a template's."""
        first, second = _words(old), _words(new)
        opening = sum(1 for _ in takewhile(bool, map(eq, first, second)))
        shorter, longer = sorted((len(first), len(second)))
        if opening and (opening == longer or (is_same_pupil and shorter - opening < min(FEW_WORDS, opening))):
            return True
        own, other = (_pairs(words[opening:]) - self._common for words in (first, second))
        size = min(len(own), len(other)) if is_same_pupil else max(len(own), len(other))
        return len(own & other) > SAME_ESSAY_SHARE * size


def distance(first: str, second: str) -> int:
    """How many pairs of words, with their signs and capitals, stand in only one of the texts."""
    return len(_pairs(first.split()) ^ _pairs(second.split()))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def _pairs(words: list[str]) -> WordPairs:
    return set(pairwise(words))
