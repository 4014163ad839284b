"""What a class's suggestions consist of."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from betyg.model.flags.flag import Flag
from classifiers.scale import Scale
from classifiers.suggesting.checking import SelfCheck

SuggestingState = Literal["too_few_essays", "needs_grades", "suggesting", "does_not_follow"]


class SuggestedGrade(NamedTuple):
    grade: str
    value: float
    """In the scale's units, before rounding. Letters count 0, 1, 2 and so on."""
    low: str
    high: str
    """The range of grades that holds her own nine times in ten."""
    confidence: float
    """The probability that she would give just this grade, plus and minus aside."""


@dataclass
class EssaySuggestion:
    id: str
    given: str | None
    """Her grade as the scale spells it, or `-` for no basis."""
    flags: list[Flag]
    rank: int | None = None
    """1 is the strongest."""
    next: int | None = None
    """Its place in the order in which to grade the rest."""
    suggested: SuggestedGrade | None = None
    """For a graded essay, this is what her other grades imply."""
    similar: list[str] = field(default_factory=list)
    """The ids of the most similar essays that she graded differently, nearest first."""


@dataclass(frozen=True)
class ClassSuggestions:
    essays: list[EssaySuggestion]
    scale: Scale
    state: SuggestingState
    compared: int
    """The essays that can be compared, copies counted once."""
    graded: int
    """The grades that are learnt from."""
    needed: int = 0
    """How many more it takes before suggestions start."""
    self_check: SelfCheck | None = None
    start: Literal["weights", "model_order", "model_grades", "model_unfit"] = "weights"
    """What it started from. A model on another scale gives the order only, and an unfit one nothing."""
    unused: list[str] = field(default_factory=list)
    """The ids of the graded essays that aren't learnt from, because of their warnings."""
