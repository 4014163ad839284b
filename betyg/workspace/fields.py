"""The kinds of value that reach a workspace from outside, each with its limit."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, Field, StringConstraints

from betyg import limits
from betyg.school.assessment import MARK_KINDS, Mark
from betyg.school.ids import new_id
from betyg.school.rubric import Criterion, Level, Rubric
from betyg.school.rubric_table import MOST_CELL_CHARS, MOST_CRITERIA, MOST_LEVELS, kind_of

COMMENT_CHARS = 10_000
LABEL_CHARS = 200
MOST_MARKS = 2_000
MOST_RUBRICS = 10
MOST_SOURCES = 20


def whole_characters(value: Any) -> Any:
    """JSON can hold half of a character, a lone surrogate. UTF-8, and so SQLite and Excel, can't."""
    return value.encode(errors="replace").decode() if isinstance(value, str) else value


WHOLE = BeforeValidator(whole_characters)

Text = Annotated[str, StringConstraints(max_length=limits.ESSAY_CHARS), WHOLE]
Comment = Annotated[str, StringConstraints(max_length=COMMENT_CHARS), WHOLE]
Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=limits.WEB_ID_CHARS), WHOLE]
FilledName = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.WEB_ID_CHARS), WHOLE
]
Label = Annotated[str, StringConstraints(strip_whitespace=True, max_length=LABEL_CHARS), WHOLE]
Number = Annotated[int, Field(ge=1, lt=2**31)]
Place = Annotated[int, Field(ge=0, le=limits.ESSAY_CHARS)]
Id = Annotated[str, StringConstraints(pattern=r"^[\w-]{1,64}$")]
OptionalId = Annotated[str, StringConstraints(pattern=r"^[\w-]{0,64}$")]
Cell = Annotated[str, StringConstraints(max_length=MOST_CELL_CHARS), WHOLE]


class GivenMark(BaseModel):
    start: Place
    end: Place
    kind: Literal[*MARK_KINDS] = "language"  # type: ignore[valid-type]
    comment: Comment = ""
    correction: Name | None = None
    topic: Label = ""
    criterion: OptionalId = ""

    @classmethod
    def of(cls, mark: Mark) -> Self:
        return cls.model_validate(mark, from_attributes=True)

    def value(self, id: str) -> Mark:
        return Mark(**self.model_dump(), id=id)


class GivenLevel(BaseModel):
    id: Id = Field(default_factory=new_id)
    name: FilledName


class GivenCriterion(GivenLevel):
    kind: Label = ""
    descriptions: dict[Id, Cell] = Field({}, max_length=MOST_LEVELS)


class GivenRubric(BaseModel):
    id: Id = Field(default_factory=new_id)
    name: Name = ""
    is_example: bool = False
    levels: list[GivenLevel] = Field([], max_length=MOST_LEVELS)
    criteria: list[GivenCriterion] = Field(max_length=MOST_CRITERIA)

    @classmethod
    def of(cls, rubric: Rubric) -> Self:
        return cls.model_validate(rubric, from_attributes=True)

    def value(self) -> Rubric:
        criteria = tuple(
            Criterion(given.name, given.descriptions, given.kind or kind_of(given.name), given.id)
            for given in self.criteria
        )
        levels = tuple(Level(level.name, level.id) for level in self.levels)
        return Rubric(self.name, criteria, levels, self.is_example, self.id)
