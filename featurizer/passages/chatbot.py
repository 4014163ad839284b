"""What a chatbot leaves in an answer that is pasted whole. No trace says nothing of who wrote a text."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import regex

from featurizer.errors import FeaturizerError
from featurizer.pack import Pack
from featurizer.passages.cues import DECLARATIONS, pooled_table
from featurizer.passages.passage import Passage, kind_at, overlay

LEAST_MARKDOWN = 2
"""A pupil may set one word between asterisks herself."""
NOT_THE_ESSAYS_VOICE = frozenset({"quotation", "title", "dialogue", "task"})

_MARKDOWN = regex.compile(
    r"(?m)(?<![*\w])\*\*[^\s*][^*\n]{1,120}+(?<!\s)\*\*(?![*\w])|^#{1,4} \S[^\n]{0,120}"
)
_SOURCE_MARK = regex.compile(
    r":?contentReference\[oaicite:\d+\](?:\{index=\d+\})?|【\d+(?::\d+)?†[^】\n]{0,60}】"
    r"|utm_source=(?:chatgpt\.com|openai|copilot\.com|perplexity)|\[cite(?:_start|: ?\d[\d, ]*)\]"
)
_REST_OF_SENTENCE = regex.compile(r"(?<![.!?:\]])[^.!?:\n]{0,160}[.!?:]?|")


class Trace(NamedTuple):
    start: int
    end: int
    kind: str
    """`markdown`, `source_mark`, or a key of `[chatbot]` in the pack's cues, such as `offer`."""


def chatbot_traces(text: str, pack: Pack, passages: Sequence[Passage] = ()) -> list[Trace]:
    """In the order of the text. What the essay quotes, by its `passages`, is no trace."""
    found = [Passage.of(match, "source_mark") for match in _SOURCE_MARK.finditer(text)]
    for kind, pattern in _phrases(pack):
        for match in pattern.finditer(text):
            if kind_at(passages, match.start()) not in NOT_THE_ESSAYS_VOICE:
                rest = _REST_OF_SENTENCE.match(text, match.end())
                found.append(Passage(match.start(), rest.end() if rest else match.end(), kind))
    markdown = [Passage.of(match, "markdown") for match in _MARKDOWN.finditer(text)]
    return list(
        map(Trace._make, overlay(markdown if found or len(markdown) >= LEAST_MARKDOWN else (), found))
    )


@cache
def _phrases(pack: Pack) -> list[tuple[str, regex.Pattern[str]]]:
    """Of every language, since a chatbot may frame a Swedish essay in English."""
    patterns: dict[str, list[str]] = {}
    for kind, listed in pooled_table(pack, "chatbot"):
        patterns.setdefault(kind, []).extend(listed)
    try:
        return [
            (kind, regex.compile(rf"(?im)(?<!\w)(?:{'|'.join(listed)})")) for kind, listed in patterns.items()
        ]
    except (regex.error, TypeError) as error:
        raise FeaturizerError(
            f"[chatbot] in {pack.path / DECLARATIONS} must have lists of regular expressions: {error}."
        ) from error
