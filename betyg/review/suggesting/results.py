"""What is said of a class as a whole, with the review of each draft."""

from dataclasses import dataclass, field
from typing import Literal

from betyg.review.review import Review
from classifiers.scale import Scale
from classifiers.suggesting.checking import SelfCheck

SuggestingState = Literal["too_few_essays", "needs_grades", "suggesting", "does_not_follow"]


@dataclass(frozen=True)
class ClassReview:
    reviews: list[Review]
    scale: Scale
    state: SuggestingState
    compared: int
    """The drafts that can be compared, copies counted once."""
    graded: int
    """Her grades in the class that are learnt from."""
    needed: int = 0
    """How many more it takes before suggestions start."""
    self_check: SelfCheck | None = None
    start: Literal["weights", "model_order", "model_grades", "model_unfit"] = "weights"
    """What it started from. A model on another scale gives the order only, and an unfit one nothing."""
    unused: list[str] = field(default_factory=list)
    """The names of the graded drafts that aren't learnt from, because of their warnings."""
    checked: bool = False
    """Whether her grades have been searched for ones that are worth a second look."""
    examples: int = 0
    """The graded example texts that are learnt from."""
