"""A warning about one essay, and what each kind of warning entails."""

import math
from collections.abc import Iterable
from typing import NamedTuple


class Flag(NamedTuple):
    name: str
    value: float = math.nan
    limit: float = math.nan
    about: tuple[str, ...] = ()
    """The other essay of a near copy, the features of an unusual one, or why an essay can't be read."""
    test: str = ""
    """Which test raised it, where a flag has several. Each has its own evidence."""
    quote: str = ""
    """The essay's own words, where the flag points at some."""


UNREAD = ("no_words", "no_features", "over_limit", "unreadable", "garbled")
WITHOUT_GROUNDS = ("other_language", "not_prose", "fragment", "out_of_range")

NO_GRADE = frozenset({*UNREAD, *WITHOUT_GROUNDS})
"""An essay with one of these gets no grade, value or confidence."""
NOT_COMPARABLE = NO_GRADE | {"scrambled", "long_word_padding", "task_copy"}
"""An essay with one of these says nothing of its writer, so it stays out of a class's statistics."""

NAMES = (
    *UNREAD, "unknown_prompt", *WITHOUT_GROUNDS, "several_files", "uncertain_text", "stray_passage",
    "chatbot_traces", "too_short", "too_long",
    "repeated", "scrambled", "unrelated_sentences", "long_word_padding", "off_topic", "mixed_language",
    "near_copy", "reworded_copy", "task_copy", "unusual", "training_essay", "low_confidence", "second_look",
)  # fmt: skip
"""In the order in which they are shown."""

_NEED_THE_LANGUAGE = frozenset(
    {"not_prose", "scrambled", "unrelated_sentences", "long_word_padding", "off_topic", "mixed_language"}
)


def has_grounds(flags: Iterable[Flag]) -> bool:
    return not any(flag.name in NO_GRADE for flag in flags)


def tidied(flags: Iterable[Flag]) -> list[Flag]:
    """The first flag of each name, in order, without those that another flag makes meaningless."""
    first: dict[str, Flag] = {}
    for flag in flags:
        first.setdefault(flag.name, flag)
    if "not_prose" in first and first["not_prose"].test == "numbers":
        first.pop("other_language", None)
    # One reason for giving no grade is enough.
    moot = set([name for name in WITHOUT_GROUNDS if name in first][1:])
    if not has_grounds(first.values()):
        moot.add("low_confidence")
    if "near_copy" in first or not has_grounds(first.values()):
        moot.add("reworded_copy")
    if "other_language" in first:
        moot |= _NEED_THE_LANGUAGE | {"unusual", "too_short", "too_long", "stray_passage"}
    kept = (flag for name, flag in first.items() if name not in moot)
    return sorted(kept, key=lambda flag: NAMES.index(flag.name) if flag.name in NAMES else len(NAMES))
