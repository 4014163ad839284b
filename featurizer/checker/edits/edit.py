"""A change to a sentence, and how the best of several is chosen."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from featurizer.annotation.document import Token


class Edit(NamedTuple):
    """`words` take the place of the sentence's tokens `start:stop`.

    No tokens make it an insertion, no words a deletion, and the same words in another order a move.
    """

    start: int
    stop: int
    words: tuple[str, ...]

    def applied_to(self, forms: Sequence[str]) -> list[str]:
        return [*forms[: self.start], *self.words, *forms[self.stop :]]


EditJudge = Callable[[Sequence[Token], Sequence[Edit]], np.ndarray]
"""For each edit of a sentence, how much better it makes the sentence. Above 0 is better."""


def best_edit(tokens: Sequence[Token], edits: Sequence[Edit], judge: EditJudge) -> tuple[Edit, float] | None:
    """With its gain, if any makes the sentence better."""
    gains = judge(tokens, edits) if edits else np.zeros(1)
    return (edits[gains.argmax()], float(gains.max())) if gains.max() > 0 else None
