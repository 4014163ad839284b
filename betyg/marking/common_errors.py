"""The errors that a class makes most, for planning the next lesson."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from betyg.marking.marks import as_finding, marks_in_text
from betyg.marking.topics import Example, by_topic, example, typical
from betyg.school.assessment import Mark
from featurizer.checker.finding import DOUBT, Finding

MOST_EXAMPLES = 3


@dataclass(frozen=True)
class CommonError:
    topic: str
    pupils: int
    """How many have at least one such mark."""
    count: int
    doubts: int
    """How many of the `count` marks may be on correct text."""
    message: str
    """The rule, as it is told of the first example."""
    examples: tuple[Example, ...]
    """Each from another pupil."""


def common_errors(essays: Iterable[tuple[str, Iterable[Finding | Mark]]]) -> list[CommonError]:
    """The topics of a class's marks, from each essay's text and marks. That of most pupils comes first."""
    topics: dict[str, list[tuple[str, list[Finding]]]] = defaultdict(list)
    for text, marks in essays:
        for topic, own in by_topic(map(as_finding, marks_in_text(text, marks))).items():
            topics[topic].append((text, own))
    errors = [_summary(topic, marked) for topic, marked in topics.items()]
    return sorted(errors, key=lambda error: (-error.pupils, -error.count, error.topic))


def _summary(topic: str, marked: list[tuple[str, list[Finding]]]) -> CommonError:
    chosen = [(text, typical(marks)) for text, marks in marked]
    first = typical([mark for _, mark in chosen])
    chosen.sort(key=lambda pair: (pair[1] is not first, pair[1].certainty == DOUBT))
    certainties = [mark.certainty for _, marks in marked for mark in marks]
    examples = tuple(example(text, mark) for text, mark in chosen[:MOST_EXAMPLES])
    return CommonError(
        topic, len(marked), len(certainties), certainties.count(DOUBT), first.message, examples
    )
