"""Whether one text is a revision of another."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise

SAME_ESSAY_SHARE = 0.3
"""A corrected text keeps more than this share of its own word pairs. Two pupils share far fewer."""
LEAST_SHARING = 3
"""What so many essays have in common is the task's or the template's."""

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
        """Unless the pupil is known to be the same, a shared opening is no sign: it may be a template."""
        first, second = _words(old), _words(new)
        pairs = zip(first, second, strict=False)
        opening = next((at for at, (word, other) in enumerate(pairs) if word != other), None)
        if opening is None and (is_same_pupil or len(first) == len(second)):
            return bool(first and second)
        if opening and not is_same_pupil:
            first, second = first[opening:], second[opening:]
        own, other = _pairs(first) - self._common, _pairs(second) - self._common
        size = min(len(own), len(other)) if is_same_pupil else max(len(own), len(other))
        return len(own & other) > SAME_ESSAY_SHARE * size


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def _pairs(words: list[str]) -> WordPairs:
    return set(pairwise(words))
