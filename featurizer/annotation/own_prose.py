"""The part of an annotated essay that is measured."""

from collections.abc import Sequence

from featurizer.annotation.document import FEATURE_VERSION, Document, Sentence, Token
from featurizer.passages.passage import OWN_PROSE, PASSAGE_KINDS, Passage

IN_SENTENCE = frozenset({"quotation", "title", "foreign"})
"""The marks around these, and the stop that ends them, are the pupil's punctuation."""


def own_prose(document: Document, feature_version: int = FEATURE_VERSION) -> Document:
    """The essay with only the pupil's own words. Its text stays as it was, so the offsets still hold.

    Version 1 of the features measures all but stray passages.
    """
    kinds = {"stray"} if feature_version == 1 else PASSAGE_KINDS - OWN_PROSE
    return _without(document, [passage for passage in document.passages if passage.kind in kinds])


def _without(document: Document, left_out: Sequence[Passage]) -> Document:
    """A sentence that loses all its words goes whole. One that a quotation's stop parted is joined again."""
    if not left_out:
        return document
    places = _places(document, left_out)
    framing = _framing_marks(document, left_out, places)
    kept: list[Sentence] = []
    numbers: dict[int, int] = {}
    open_passage = None
    for sentence in document.sentences:
        first, last = (places.get(sentence.tokens[end].start) for end in (0, -1))
        tokens = tuple(
            token for token in sentence.tokens if token.start not in places or token.start in framing
        )
        continues = first is not None and first == open_passage and left_out[first].kind in IN_SENTENCE
        if continues and sentence.paragraph in numbers:
            kept[-1] = Sentence(kept[-1].tokens + tokens, kept[-1].paragraph)
        elif any(token.is_word for token in tokens) or tokens == sentence.tokens:
            kept.append(Sentence(tokens, numbers.setdefault(sentence.paragraph, len(numbers))))
        else:
            last = None
        open_passage = last
    return Document(document.text, tuple(kept), document.passages)


def _places(document: Document, passages: Sequence[Passage]) -> dict[int, int]:
    """For each token that ends in one of the passages, by its start: which passage."""
    places, at = {}, 0
    for sentence in document.sentences:
        for token in sentence.tokens:
            while at < len(passages) and passages[at].end < token.end:
                at += 1
            if at < len(passages) and passages[at].start < token.end:
                places[token.start] = at
    return places


def _framing_marks(document: Document, passages: Sequence[Passage], places: dict[int, int]) -> set[int]:
    """The starts of the tokens before the first word and after the last, in each quotation or title."""
    inside: dict[int, list[Token]] = {}
    for sentence in document.sentences:
        for token in sentence.tokens:
            if (at := places.get(token.start)) is not None and passages[at].kind in IN_SENTENCE:
                inside.setdefault(at, []).append(token)
    marks: set[int] = set()
    for tokens in inside.values():
        if words := [at for at, token in enumerate(tokens) if token.is_word]:
            marks.update(token.start for token in tokens[: words[0]] + tokens[words[-1] + 1 :])
    return marks
