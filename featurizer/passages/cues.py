"""The words that tell an essay's parts apart, as a pack's passages/cues.toml declares them."""

from dataclasses import dataclass, fields
from functools import cache
from typing import Any

import regex

from featurizer.errors import FeaturizerError
from featurizer.pack import Pack

DECLARATIONS = "passages/cues.toml"
NEVER = "(?!)"


@dataclass(frozen=True)
class Cues:
    """Each is a regular expression for any one of a list's phrases, whole and in any letter case.

    The Swedish pack's file explains the lists. One that a pack lacks matches nothing.
    """

    name_labels: str
    name_block_words: str
    bylines: str
    closings: str
    months: str
    task_labels: str
    reference_headings: str
    citation_openers: str
    undated: str
    page_words: str
    same_source: str
    author_joiners: str
    title_words: str
    source_words: str
    speech_verbs: str
    function_words: str


def declared_cues(pack: Pack) -> dict[str, Any]:
    return pack.declarations(DECLARATIONS) if (pack.path / DECLARATIONS).is_file() else {}


@cache
def cues(pack: Pack) -> Cues:
    declared = declared_cues(pack)
    declared.pop("chatbot", None)
    names = [field.name for field in fields(Cues)]
    for name, phrases in declared.items():
        if name not in names or not isinstance(phrases, str):
            raise FeaturizerError(
                f"{pack.path / DECLARATIONS} can't use {name!r}. Its keys are {', '.join(names)}, "
                "each a string of phrases with commas between them."
            )
    return Cues(*(_any_phrase(declared.get(name, "")) for name in names))


@cache
def compiled(pattern: str) -> regex.Pattern[str]:
    """For a pattern that is built from cues. Each is compiled when an essay first needs it."""
    return regex.compile(pattern)


def _any_phrase(listed: str) -> str:
    phrases = {" ".join(phrase.split()) for phrase in listed.split(",")} - {""}
    longest_first = sorted(phrases, key=lambda phrase: (-len(phrase), phrase))
    return rf"(?<!\w)(?i:{'|'.join(map(regex.escape, longest_first))})(?!\p{{L}})" if phrases else NEVER
