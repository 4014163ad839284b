"""An essay in the excerpts that the encoder reads at once, each a sentence or a part of a long one."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from featurizer.annotation.document import Document, Token
from featurizer.checker.edits.edit import Edit
from featurizer.checker.encoded.readings import Forms
from featurizer.checker.proofreading import Proofreading
from featurizer.checker.rules import SKIPPED_BY_MODELS
from featurizer.lexicon.spelling import in_case_of
from featurizer.passages.passage import OWN_PROSE

MOST_TOKENS, CONTEXT_TOKENS = 60, 10


class Excerpt(NamedTuple):
    tokens: Sequence[Token]
    own: list[int]
    """The places of those that are judged here: the pupil's prose, and not only the context of a part."""

    @property
    def forms(self) -> Forms:
        return tuple(token.form for token in self.tokens)

    def edited(self, edit: Edit) -> Forms:
        """With the capitals as the pupil would write them."""
        start, stop, words = edit
        forms = list(self.forms)
        if stop - start == len(words) == 1:
            is_recased = words[0].lower() == forms[start].lower()
            forms[start] = words[0] if is_recased else in_case_of(forms[start], words[0])
            return tuple(forms)
        first = forms[0]
        if start == 0 and self.tokens[0].pos != "PM" and len(first) > 1:
            forms[0] = first.lower()
            edit = edit._replace(words=tuple(forms[0] if word == first else word for word in words))
        forms = edit.applied_to(forms)
        return (*(in_case_of(first[0], form) for form in forms[:1]), *forms[1:])


def excerpts(essay: Proofreading, document: Document) -> Iterator[Excerpt]:
    judged = set(OWN_PROSE) - SKIPPED_BY_MODELS
    for tokens, _ in document.sentences:
        parts = math.ceil(len(tokens) / MOST_TOKENS)
        for start, stop in pairwise(len(tokens) * part // parts for part in range(parts + 1)):
            first = max(start - CONTEXT_TOKENS, 0)
            own = [at - first for at in range(start, stop) if essay.passage_kind(tokens[at].start) in judged]
            if own:
                yield Excerpt(tokens[first : stop + CONTEXT_TOKENS], own)
