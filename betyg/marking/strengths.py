"""What went well in an essay. Each remark rests on a count, and none on the essay's length."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from betyg.wording import Phrases
from featurizer.checker.finding import Finding

MOST_STRENGTHS = 3

# How much text a remark needs behind it. These are judgements, not fitted values.
LEAST_WORDS = 80
LEAST_DIFFERENT_WORDS = 50
LEAST_SENTENCES = 6
LONGEST_SENTENCE_WORDS = 45
"""A longer one is probably several with no stop between them, which no rule marks."""
LEAST_USES = 4
LEAST_LINKING_WORDS = 4
LEAST_PARAGRAPHS = 3
LEAST_PARAGRAPH_WORDS = 25

WORD = re.compile(r"[^\W\d_]+")


def strengths(text: str, marks: Sequence[Finding], say: Phrases) -> tuple[str, ...]:
    words = WORD.findall(text.lower())
    if len(words) < LEAST_WORDS or len(set(words)) < LEAST_DIFFERENT_WORDS:
        return ()
    return tuple(islice(_remarks(text, words, marks, say), MOST_STRENGTHS))


def _remarks(text: str, words: list[str], marks: Sequence[Finding], say: Phrases) -> Iterator[str]:
    kinds = {mark.kind for mark in marks}
    marked = {word for mark in marks for word in WORD.findall(text[mark.start : mark.end].lower())}
    lists = {
        name: say(f"strengths.{name}").split(", ")
        for name in ("linking_words", "tricky_words", "tricky_spoken")
    }
    linking = [word for word in dict.fromkeys(words) if word in lists["linking_words"] and word not in marked]
    if len(linking) >= LEAST_LINKING_WORDS:
        quoted = (say("strengths.quoted", word=word) for word in linking[:LEAST_LINKING_WORDS])
        yield say("strengths.linking", words=", ".join(quoted))
    if kinds.isdisjoint(["spelling", "split_compound"]):
        yield say("strengths.spelling")
    uses = sum(word in lists["tricky_words"] for word in words)
    if uses >= LEAST_USES and marked.isdisjoint([*lists["tricky_words"], *lists["tricky_spoken"]]):
        yield say("strengths.tricky", count=uses)
    if (count := _paragraphs(text)) >= LEAST_PARAGRAPHS:
        yield say("strengths.paragraphs", count=count)
    if kinds.isdisjoint(["capitals", "punctuation"]) and _has_whole_sentences(text):
        yield say("strengths.sentences")


def _paragraphs(text: str) -> int:
    """0 if the lines are broken in mid-sentence, as they then tell nothing of paragraphs."""
    lines = [line.strip() for line in text.splitlines() if len(line.split()) >= LEAST_PARAGRAPH_WORDS]
    return len(lines) if all(line[-1] in '.!?…”")' for line in lines) else 0


def _has_whole_sentences(text: str) -> bool:
    lengths = [len(part.split()) for part in re.split(r"[.!?]", text) if part.strip()]
    return len(lengths) >= LEAST_SENTENCES and max(lengths) <= LONGEST_SENTENCE_WORDS
