"""The words that tell an essay's parts apart, as a pack's passages/cues.toml declares them."""

from dataclasses import dataclass, fields
from functools import cache
from typing import Any

import regex

from featurizer.errors import FeaturizerError
from featurizer.pack import Pack, load_pack, shipped_packs

DECLARATIONS = "passages/cues.toml"
TABLES = ("chatbot", "languages")
"""These hold for every language, so an essay is read with those of all shipped packs."""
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
    task_openers: str
    caption_labels: str
    reference_headings: str
    citation_openers: str
    undated: str
    page_words: str
    same_source: str
    author_joiners: str
    unlisted_sources: str
    retrieval_words: str
    title_words: str
    quotation_openers: str
    source_words: str
    speech_verbs: str
    function_words: str


@cache
def _declared(pack: Pack) -> dict[str, Any]:
    return pack.declarations(DECLARATIONS) if (pack.path / DECLARATIONS).is_file() else {}


def pooled_table(pack: Pack, name: str) -> list[tuple[str, Any]]:
    """The items of one of the `TABLES`."""
    packs = dict.fromkeys([pack, *map(load_pack, shipped_packs())])
    return [item for source in packs for item in _declared(source).get(name, {}).items()]


@cache
def cues(pack: Pack) -> Cues:
    declared = {name: phrases for name, phrases in _declared(pack).items() if name not in TABLES}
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
