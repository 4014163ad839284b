"""A person's judgement of one draft. Nothing that betyg computes is ever one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from betyg.school.ids import new_id

MARK_KINDS = ("language", "praise", "question", "content", "structure", "source", "comment")
"""`comment` is for a mark whose kind she hasn't said."""
Role = Literal["teacher", "colleague", "settled"]


@dataclass(frozen=True)
class Mark:
    """A person's note on `text[start:end]`. Marks may overlap."""

    start: int
    end: int
    kind: str = "language"
    comment: str = ""
    correction: str | None = None
    """What to write instead. "" means that the text should go."""
    topic: str = ""
    """For a mark on the language: what a teacher calls this sort of error."""
    criterion: str = ""
    """The id of the criterion that it concerns."""
    id: str = field(default_factory=new_id)


@dataclass(frozen=True)
class Assessment:
    draft: str
    """The draft's id."""
    grade: str = ""
    levels: Mapping[str, str] = field(default_factory=dict)
    """By criterion's id: the level's id, or a grade if the rubric has no levels of its own."""
    comment: str = ""
    marks: tuple[Mark, ...] = ()
    dismissed: tuple[tuple[int, int], ...] = ()
    """The start and end of each of the checker's findings that she has dismissed."""
    role: Role = "teacher"
    assessor: str = ""
    """A colleague's name."""
