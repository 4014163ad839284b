"""Which of the checker's findings a pupil is shown. She learns more from a few patterns than from all."""

from collections import Counter
from collections.abc import Sequence

from betyg.marking.marks import fold
from betyg.marking.topics import ranked_topics
from featurizer.checker.finding import DOUBT, Finding
from featurizer.checker.kinds import kind_name

USUAL_MARKS = 15
"""The most findings on a sheet, unless the teacher says otherwise. A judgement, not a fitted value."""
MOST_OF_A_TOPIC = 5
"""While other topics wait for room."""


def is_about(finding: Finding, topic: str, language: str) -> bool:
    """By its topic or a part of that, or by its kind, so that `stavning` takes in every spelling pattern."""
    wanted = fold(topic)
    return wanted in fold(finding.topic) or wanted in (finding.kind, fold(kind_name(finding.kind, language)))


def chosen_findings(
    text: str, findings: Sequence[Finding], language: str, focus: Sequence[str] = (), most: int | None = None
) -> list[Finding]:
    """Up to `most` on the topics in `focus`: the commonest topics first, and no word twice if others wait."""
    if focus:
        findings = [found for found in findings if any(is_about(found, topic, language) for topic in focus)]
    place = {topic: at for at, topic in enumerate(ranked_topics(findings))}
    words, topics, priority = Counter[tuple[str, str]](), Counter[str](), {}
    for found in sorted(findings, key=lambda found: found.certainty == DOUBT):
        word = found.topic, fold(text[found.start : found.end])
        turn = topics[found.topic] // MOST_OF_A_TOPIC
        priority[found] = words[word] > 0, turn, place.get(found.topic, len(place))
        topics[found.topic] += not words[word]
        words[word] += 1
    return sorted(priority, key=priority.__getitem__)[: USUAL_MARKS if most is None else most]
