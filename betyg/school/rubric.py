"""What essays are judged on. A criterion is what a model calls a trait, and goes by its id there."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from betyg.school.ids import new_id

CRITERION_KINDS = ("content", "coherence", "sources", "vocabulary", "grammar", "spelling")


@dataclass(frozen=True)
class Level:
    name: str
    id: str = field(default_factory=new_id)


@dataclass(frozen=True)
class Criterion:
    name: str
    descriptions: Mapping[str, str] = field(default_factory=dict)
    """What a text at each level is like, by the level's id."""
    kind: str = ""
    """One of `CRITERION_KINDS`, if it is known what the criterion is about."""
    id: str = field(default_factory=new_id)


@dataclass(frozen=True)
class Rubric:
    """It never computes a grade."""

    name: str
    criteria: tuple[Criterion, ...]
    levels: tuple[Level, ...] = ()
    """Lowest first. With none, each criterion gets a grade on the assignment's scale."""
    is_example: bool = False
    id: str = field(default_factory=new_id)
