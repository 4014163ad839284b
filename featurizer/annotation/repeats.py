"""Passages that an essay has already said, word for word."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from featurizer.annotation.document import Document, Sentence, Token

RUN = 12
"""This many words in a row are a passage. Shorter phrases recur in honest essays."""
LEAST_SENTENCE = 4
"""A whole sentence of this many words is a passage too."""


def repeated_words(sentences: Sequence[Sequence[str]]) -> list[list[bool]]:
    """For each word of each sentence, whether it belongs to a passage that stood earlier."""
    words = [word for sentence in sentences for word in sentence]
    in_run = [False] * len(words)
    first_at: dict[tuple[str, ...], int] = {}
    for start, run in enumerate(zip(*(words[skip:] for skip in range(RUN)), strict=False)):
        if first_at.setdefault(run, start) < start:
            in_run[start : start + RUN] = [True] * RUN
    marks, seen, start = [], set(), 0
    for sentence in map(tuple, sentences):
        own = in_run[start : start + len(sentence)]
        is_copy = all(own) or (len(sentence) >= LEAST_SENTENCE and sentence in seen)
        marks.append([True] * len(sentence) if is_copy else list(_long_runs(own)))
        seen.add(sentence)
        start += len(sentence)
    return marks


def _long_runs(marks: list[bool]) -> Iterator[bool]:
    """A repeated passage often runs on by chance into the first words of a new sentence; those stay."""
    for marked, run in groupby(marks):
        length = len(list(run))
        yield from [marked and length >= RUN] * length


def without_repeats(document: Document) -> Document:
    """The essay with each passage once. Its text stays as it was, so the offsets still hold."""
    forms = [[token.form.lower() for token in tokens if token.is_word] for tokens, _ in document.sentences]
    kept: list[Sentence] = []
    numbers: dict[int, int] = {}
    dropping = False
    for sentence, marks in zip(document.sentences, repeated_words(forms), strict=True):
        dropping = all(marks) if marks else dropping
        if not dropping:
            paragraph = numbers.setdefault(sentence.paragraph, len(numbers))
            kept.append(Sentence(tuple(_unmarked(sentence.tokens, marks)), paragraph))
    return Document(document.text, tuple(kept), document.passages)


def _unmarked(tokens: Sequence[Token], marks: list[bool]) -> Iterator[Token]:
    """Punctuation goes with the word before it."""
    remaining, dropped = iter(marks), False
    for token in tokens:
        dropped = next(remaining) if token.is_word else dropped
        if not dropped:
            yield token
