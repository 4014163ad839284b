"""What a pupil is asked to practise: a few patterns, and her own misspelt words."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from betyg.marking.marks import fold
from betyg.marking.topics import Example, by_topic, example, is_guess, ranked_topics, rule_told, typical
from betyg.wording import Phrases
from featurizer.checker.finding import CERTAIN, Finding

MOST_TOPICS = 3
MOST_EXAMPLES = 2
LEAST_LISTED_WORDS, MOST_LISTED_WORDS = 2, 10


class Practice(NamedTuple):
    heading: str
    message: str
    examples: tuple[Example, ...]


class ListedWord(NamedTuple):
    written: str
    correction: str
    is_guess: bool


def practice(text: str, marks: Sequence[Finding], say: Phrases) -> tuple[Practice, ...]:
    topics = by_topic(marks)
    return tuple(_topic(text, topics[topic], say) for topic in ranked_topics(marks)[:MOST_TOPICS])


def _topic(text: str, marks: Sequence[Finding], say: Phrases) -> Practice:
    first, by_word = typical(marks), dict[str, Finding]()
    for mark in (first, *marks):
        if rule_told(mark) == rule_told(first):
            by_word.setdefault(fold(text[mark.start : mark.end]), mark)
    examples = tuple(example(text, mark) for mark in list(by_word.values())[:MOST_EXAMPLES])
    return Practice(say("sheet.places", topic=first.topic, count=len(marks)), first.message, examples)


def word_list(text: str, findings: Sequence[Finding]) -> tuple[ListedWord, ...]:
    """The words that she certainly misspelt, the most often misspelt first."""
    misspelt = [found for found in findings if found.kind == "spelling" and found.certainty == CERTAIN]
    counts, words = Counter[str](), dict[str, ListedWord]()
    for found in misspelt:
        if found.suggestions and found.suggestions[0]:
            written = " ".join(text[found.start : found.end].split())
            words.setdefault(fold(written), ListedWord(written, found.suggestions[0], is_guess(found)))
            counts[fold(written)] += 1
    listed = tuple(words[word] for word, _ in counts.most_common(MOST_LISTED_WORDS))
    return listed if len(listed) >= LEAST_LISTED_WORDS else ()
