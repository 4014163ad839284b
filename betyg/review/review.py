"""What betyg says of one draft. It can be computed again, and holds nothing that a person has judged."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from betyg.model.flags.flag import Flag, tidied
from featurizer.annotation.document import Document
from featurizer.passages.borrowing import Borrowing
from featurizer.passages.passage import Passage

if TYPE_CHECKING:
    from featurizer.checker import Finding

NOTHING: Mapping[str, Any] = MappingProxyType({})
"""Shared by all reviews, of which `score` may hold 100,000."""


class Suggestion(NamedTuple):
    grade: str
    value: float
    """In the scale's units, before rounding. Letters count 0, 1, 2 and so on."""
    confidence: float
    """The probability that a person would give just this grade, plus and minus aside."""
    low: str | None = None
    high: str | None = None
    """In a class: the range of grades that holds the teacher's own nine times in ten."""


class Difference(NamedTuple):
    """A measure in which a draft stands out from its class."""

    feature: str
    own: float
    typical: float


class Shared(NamedTuple):
    """`text[start:end]` stands in a classmate's draft too. Which of them wrote it first isn't known."""

    start: int
    end: int
    draft: str
    source_start: int
    source_end: int


class SourceUse(NamedTuple):
    quoted_share: float
    citations: list[Passage]
    """Those with no entry in the reference list."""
    entries: list[Passage]
    """Those of the reference list that nothing cites."""
    borrowed: list[Borrowing]
    """What follows one of the assignment's sources closely, without quotation marks."""
    shared: list[Shared]


class Measured(NamedTuple):
    """What a model's scorer was given, from which its value is explained."""

    features: Mapping[str, Any]
    document: Document | None = None
    """The sentences that the features came from, if the scorer reads more than named features."""


@dataclass(slots=True)
class Review:
    id: str
    """The draft's."""
    prompt: str | None = None
    flags: list[Flag] = field(default_factory=list)
    passages: tuple[Passage, ...] = ()
    findings: "Sequence[Finding] | None" = None
    """None unless they were asked for: their corrections take long."""
    suggestion: Suggestion | None = None
    """None where there are no grounds for one. For a graded draft, it is what her other grades imply."""
    criteria: Mapping[str, Suggestion] = field(default_factory=lambda: NOTHING)
    """By criterion, which a model calls a trait."""

    # From a model.
    squared_error: float | None = None
    """The suggestion's expected one, by which drafts are routed to people."""
    measured: Measured | None = None

    # Within a class.
    sources: SourceUse | None = None
    reasons: tuple[Difference, ...] | None = None
    """The weightiest first. None if the draft can't be compared with the others."""
    doubt: Literal["rests_on_length", "language_ahead"] | None = None
    """Why its range is wide: its length may have lifted it, or held it down."""
    rank: int | None = None
    """1 is the strongest."""
    next: int | None = None
    """Its place in the order in which to grade the rest."""
    similar: tuple[str, ...] = ()
    """The ids of the most similar drafts that she graded differently, nearest first."""

    def add(self, *flags: Flag) -> None:
        self.flags = tidied([*self.flags, *flags])

    def has(self, *names: str) -> bool:
        return any(flag.name in names for flag in self.flags)
