"""A change to a sentence."""

from collections.abc import Sequence
from typing import NamedTuple


class Edit(NamedTuple):
    """`words` take the place of the sentence's tokens `start:stop`.

    No tokens make it an insertion, no words a deletion, and the same words in another order a move.
    """

    start: int
    stop: int
    words: tuple[str, ...]

    def applied_to(self, forms: Sequence[str]) -> list[str]:
        return [*forms[: self.start], *self.words, *forms[self.stop :]]
