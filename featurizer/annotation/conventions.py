"""How a language is written, as a pack's tokens.toml declares it, and the pattern of a token that follows."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import cache

import regex

from featurizer.annotation.document import FEATURE_VERSION
from featurizer.errors import FeaturizerError
from featurizer.pack import Pack

DECLARATIONS = "tokens.toml"
ADDITIONS = "passages/tokens.toml"
"""Version 1 of the features reads only the first."""

_LETTER = r"[\p{L}\p{N}\p{M}]"
_LINE_BREAK = r"[ \t]*+[\r\n]\s*+"
_ADDRESS_END = r"""[^\s<>"”“]*(?<![.,;:!?)\]'’»…])"""
_DOMAINS = "com|org|net|edu|gov|info|eu|se|dk|fi|uk|io"


@dataclass(frozen=True)
class Conventions:
    """Each is a list in tokens.toml, where its meaning is explained. All are in lower case."""

    abbreviations: frozenset[str]
    final_abbreviations: frozenset[str]
    before_numbers: frozenset[str]
    before_small_letters: frozenset[str]
    after_numbers: frozenset[str]
    starters: frozenset[str]
    weak_stops: frozenset[str]
    sure_starters: frozenset[str]
    before_titles: frozenset[str]
    speech_verbs: frozenset[str]
    conjunctions: frozenset[str]
    colon_endings: frozenset[str]
    clitics: frozenset[str]
    whole: frozenset[str]


@cache
def conventions(pack: Pack, feature_version: int = FEATURE_VERSION) -> Conventions:
    lists = {field.name: frozenset[str]() for field in fields(Conventions)}
    for file in (DECLARATIONS, ADDITIONS)[:feature_version]:
        for name, words in (pack.declarations(file) if (pack.path / file).is_file() else {}).items():
            if name not in lists or not isinstance(words, str):
                raise FeaturizerError(
                    f"{pack.path / file} can't use {name!r}. Its keys are {', '.join(lists)}, "
                    "each a string of words with spaces between them."
                )
            lists[name] |= set(words.lower().split())
    return Conventions(**lists)


@cache
def token_pattern(language: Conventions) -> regex.Pattern[str]:
    """Matches one token. Every repeat is bounded or possessive, so a text takes linear time.

    The group `plain` is the common case, a word that needs no further look; `broken` is a word's line break.
    """
    dotted = language.abbreviations | language.final_abbreviations
    several = [name[:-1].split(".") for name in dotted if "." in name[:-1]]
    spaced = [r"\.?\s{1,2}".join(map(regex.escape, parts)) for parts in several if len(parts[0]) <= 2]
    apart = rf"(?!{_LETTER})"
    clitic = rf"{_any(language.clitics)}{apart}"
    conjunction = rf"{_any(language.conjunctions)}{apart}"
    starter = rf"{_any(language.starters)}{apart}"
    joint = "|".join([
        rf"[-&_]|(?!{clitic})'|(?<=\d)[.,:/–](?=\d)|:(?={_any(language.colon_endings)}{apart})",
        rf"(?P<broken>-{_LINE_BREAK})(?!{conjunction})",
    ])  # fmt: skip
    kinds = [
        r"(?P<plain>\p{L}{3,}+(?=[ ,]))",
        r"[,;](?![-)])",
        rf"(?=\p{{L}}{{1,2}}\.?\s{{1,2}}\p{{L}}{{1,3}}{apart})(?:{'|'.join(_spaced(spaced))}){apart}(?!-)"
        r"(?:\.(?=\s*+[\p{Ll}\d,]))?",
        r"(?P<plain>\p{L}++(?=[ ,]))",
        rf"(?i:https?://|www\.){_ADDRESS_END}",
        r"[\w.+-]{1,64}+@[\w-]{1,63}+(?:\.[a-z\d-]{2,63}+){1,5}",
        rf"{_LETTER}{{1,63}}+(?:[.-]{_LETTER}{{1,63}}+){{0,4}}\.(?:{_DOMAINS}){apart}(?:/{_ADDRESS_END})?",
        rf"(?=\p{{L}}{{1,9}}+\.)(?:{_any(dotted)}(?!\.(?!\.\.))|{_any(map('.'.join, several))}{apart}"
        rf"|{_any(language.before_small_letters)}(?= [\p{{Ll}}\d])"
        rf"|(?<=\d ?){_any(language.after_numbers)}(?= \p{{Ll}})"
        rf"|{_any(language.before_numbers)}(?=\s?\d)|(?:\p{{L}}\.){{2,9}}"
        rf"|\p{{Lu}}\.(?=\s\p{{Lu}}\.)|(?!{starter})\p{{Lu}}\.(?=\s{{0,2}}\p{{Lu}})(?!\s*+{starter}))",
        rf"{_any(language.whole)}{apart}",
        r"(?:(?<=\A|\p{L}{5}[.!?]\s)\d{1,2}\.|(?<=\A|[.!?:]\s)(?:\d{1,2}|\p{Ll})\))(?=\s)",
        rf"(?<={_LETTER}){clitic}|\p{{L}}{{1,9}}(?={clitic})",
        rf"[@#]{_LETTER}\w*+",
        r"(?:(?<=[\w=] )[-−](?=\d))?"
        rf"(?:\d{{1,3}}(?: \d{{3}}(?!\d)){{1,4}}{_LETTER}*+|[\p{{L}}\p{{N}}]{_LETTER}*+)"
        rf"(?:(?:{joint}){_LETTER}++)*+(?:-(?=[,/]|\s++{conjunction}))?",
        r"(?<!\S)(?:[:;=]['-]?(?:[()]++|[DPpOoSs/|](?!\w))|<3(?!\d)|\^\^)",
        r"[.!?…]++|-++|\*++|_++|=++|''|``",
        r"\p{Regional_Indicator}{1,2}|(?=\S)\X",
    ]
    return regex.compile("|".join(kinds))


def _spaced(patterns: list[str]) -> list[str]:
    """Only the first letter may be a capital: `T ex` is an abbreviation, and `M M` is not."""
    longest_first = sorted(patterns, key=lambda pattern: (-len(pattern), pattern))
    return [f"(?i:{pattern[0]}){pattern[1:]}" for pattern in longest_first] or ["(?!)"]


def _any(words: Iterable[str]) -> str:
    longest_first = sorted(words, key=lambda word: (-len(word), word))
    return f"(?i:{'|'.join(map(regex.escape, longest_first))})" if longest_first else "(?!)"
