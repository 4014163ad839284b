"""What the checker reports."""

from typing import NamedTuple

KINDS = (
    "spelling", "split_compound", "agreement", "word_form", "word_order", "capitals", "punctuation", "style",
    "other",
)  # fmt: skip
"""The kinds of error, which are the same for every language."""

CERTAIN, DOUBT = CERTAINTIES = ("certain", "doubt")
DETECTOR = "detector"
"""The `rule` of a doubt that a learned model can neither name nor correct."""


class Finding(NamedTuple):
    start: int
    end: int
    """`Document.text[start:end]` is what is wrong, and what a suggestion replaces."""
    rule: str
    kind: str
    message: str
    suggestions: tuple[str, ...]
    """The likeliest first. An empty one means that the text should go."""
    certainty: str = CERTAIN
    """`certain`, or `doubt` where the text may well be right."""
    topic: str = ""
    """What a teacher calls this sort of error."""

    @property
    def is_vague(self) -> bool:
        """Whether it only says where to look, which no pupil can act on."""
        return self.rule == DETECTOR
