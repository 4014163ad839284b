"""Marks grouped by what a teacher calls them, with examples from the text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import regex

from betyg.marking.marks import TEACHER
from featurizer.checker.finding import CERTAIN, Finding

CONTEXT_CHARS = 60
"""An example shows at most so much on each side of the mark, which keeps it to a line or two."""
SENTENCE_END = regex.compile(r"[.!?…][”\"’)]*(?=\s+[^\s\p{Ll}]|\s*$)|(?=[\r\n])")
DOUBT_WEIGHT = 0.5
"""What a doubt counts for when topics are ranked. A topic needs 1, so a single doubt never makes one."""


class Example(NamedTuple):
    """A mark in its sentence."""

    before: str
    marked: str
    after: str
    correction: str | None
    """With a question mark after it, if it is a guess."""
    is_doubt: bool


def is_guess(finding: Finding) -> bool:
    """Whether its correction is uncertain. A misspelt word is surely wrong, but what was meant is a guess."""
    is_searched = finding.rule.startswith("spelling")
    return finding.certainty != CERTAIN or is_searched or len(finding.suggestions) > 1


def example(text: str, mark: Finding) -> Example:
    before = text[max(mark.start - CONTEXT_CHARS, 0) : mark.start]
    ends = [end.end() for end in SENTENCE_END.finditer(before + text[mark.start]) if end.end() <= len(before)]
    if ends:
        before = before[ends[-1] :]
    elif mark.start > CONTEXT_CHARS:
        before = "… " + before.partition(" ")[2]
    after = text[mark.end : mark.end + CONTEXT_CHARS]
    is_cut = mark.end + CONTEXT_CHARS < len(text)
    if end := SENTENCE_END.search(after + "x" * is_cut):
        after = after[: end.end()]
    elif is_cut:
        after = after.rpartition(" ")[0] + " …"
    marked = " ".join(text[mark.start : mark.end].split())
    correction = next(iter(mark.suggestions), None)
    if correction and is_guess(mark):
        correction += " (?)"
    return Example(before.lstrip(), marked, after.rstrip(), correction, mark.certainty != CERTAIN)


def by_topic(marks: Iterable[Finding]) -> dict[str, list[Finding]]:
    """The marks that teach something about the language, the certain ones first."""
    topics = defaultdict(list)
    for mark in sorted(marks, key=lambda mark: mark.certainty != CERTAIN):
        if mark.topic and not mark.is_vague:
            topics[mark.topic].append(mark)
    return topics


def ranked_topics(marks: Iterable[Finding]) -> list[str]:
    """The topics that are worth practising, that with the most marks first."""
    weights = {
        topic: sum(1 if mark.certainty == CERTAIN else DOUBT_WEIGHT for mark in own)
        for topic, own in by_topic(marks).items()
    }
    return sorted((topic for topic in weights if weights[topic] >= 1), key=lambda topic: -weights[topic])


def typical(marks: Sequence[Finding]) -> Finding:
    """The first mark of the commonest rule, among the certain marks if there are any."""
    surest = [mark for mark in marks if mark.certainty == CERTAIN] or marks
    counts = Counter(map(rule_told, surest))
    return max(surest, key=lambda mark: counts[rule_told(mark)])


def rule_told(mark: Finding) -> str:
    """The same for two findings whose messages differ only in the words that they quote."""
    return mark.message if mark.rule == TEACHER else re.sub("[“”][^“”]*”", "", mark.message)
