"""What the page may send to a workspace. In a change, a field that is left out stays as it is."""

from datetime import date
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from betyg import limits
from betyg.school.rubric_table import MOST_CRITERIA
from betyg.web.schemas import Strict
from betyg.wording import LANGUAGES
from betyg.workspace.adding.planning import RowChoice
from betyg.workspace.fields import (
    MOST_MARKS,
    MOST_RUBRICS,
    MOST_SOURCES,
    Comment,
    FilledName,
    GivenRubric,
    Id,
    Label,
    Name,
    OptionalId,
    Place,
    Text,
)

Day = Annotated[Label, AfterValidator(lambda day: day and date.fromisoformat(day).isoformat())]
Levels = Annotated[dict[Id, Label], Field(max_length=MOST_CRITERIA)]
FEW = 20


class Changed(Strict):
    def given(self, *left_out: str) -> dict[str, Any]:
        values = {name: getattr(self, name) for name in self.model_fields_set.difference(left_out)}
        return {name: value for name, value in values.items() if value is not None}


class Keys(Strict):
    keys: list[Name] = Field([], max_length=3)


class PreferencesChange(Changed):
    language: Literal[*LANGUAGES] | None = None  # type: ignore[valid-type]
    hide_names: bool | None = None
    suggestions: bool | None = None
    suggest_first: bool | None = None
    show_marks: bool | None = None
    unnamed_doubts: bool | None = None
    show_criteria: bool | None = None
    shortcuts: bool | None = None
    sort: Label | None = None
    descending: bool | None = None
    own_name: Name | None = None


class LastSeen(Strict, extra="ignore"):
    """What her tab last saw of the fields that two tabs may both write in."""

    name: Name | None = None
    task: Text | None = None
    grade: Label | None = None
    comment: Comment | None = None
    levels: Levels | None = None


class GuardedChange(Changed):
    was: LastSeen = LastSeen()
    confirmed: bool = False

    def given(self, *left_out: str) -> dict[str, Any]:
        return super().given("was", "confirmed", *left_out)

    def last_seen(self) -> dict[str, Any]:
        return self.was.model_dump(exclude_none=True)


class AssignmentChange(GuardedChange):
    name: FilledName | None = None
    class_name: Name | None = None
    task: Text | None = None
    sources: Annotated[tuple[Text, ...], Field(max_length=MOST_SOURCES)] | None = None
    language: FilledName | None = None
    prompt: Name | None = None
    scale: Comment | None = Field(None, description="As she types it, lowest first.")
    rubrics: (
        Annotated[
            list[Annotated[GivenRubric, AfterValidator(GivenRubric.value)]], Field(max_length=MOST_RUBRICS)
        ]
        | None
    ) = None
    removed: bool | None = None


class EssayChange(GuardedChange):
    name: FilledName | None = None
    draft: Id | None = None
    rubric: Id | None = None
    removed: bool | None = None


class DraftChange(GuardedChange):
    removed: bool | None = None
    pupil: OptionalId | None = None
    name: Name = ""


class AssessmentChange(GuardedChange):
    role: Literal["teacher", "settled"] = "teacher"
    grade: Label | None = None
    comment: Comment | None = None
    levels: Levels | None = None
    praise: Annotated[tuple[Comment, ...], Field(max_length=FEW)] | None = None
    automatic_praise: bool | None = None
    looked_again: bool | None = None


class Dismissal(Strict):
    start: Place
    end: Place
    dismissed: bool = True


class Belonging(Strict):
    start: Place
    end: Place
    belongs: bool = True


class AcceptedWord(Strict):
    word: FilledName
    accepted: bool = True


class CommentChange(GuardedChange):
    text: Annotated[Comment, AfterValidator(str.strip)] | None = None
    criterion: OptionalId | None = None
    kind: Label | None = None
    removed: bool | None = None
    update_in: OptionalId = ""


class SheetChange(Strict):
    """None takes a pupil's own setting away."""

    corrections: bool | None = None
    doubts: bool | None = None
    comment: bool | None = None
    grade: bool | None = None
    levels: bool | None = None
    easy_read: bool | None = None
    focus: Annotated[tuple[Label, ...], Field(max_length=FEW)] | None = None
    max_marks: Annotated[int, Field(ge=0, le=MOST_MARKS)] | None = None


SheetFields = Annotated[SheetChange, AfterValidator(lambda change: change.model_dump(exclude_unset=True))]


class ClassChange(GuardedChange):
    name: FilledName | None = None
    erase_after: Day | None = None
    sheet: SheetFields | None = None
    removed: bool | None = None


class PupilChange(GuardedChange):
    name: FilledName | None = None
    class_id: Id | None = None
    without_spelling: bool | None = None
    sheet: SheetFields | None = None
    removed: bool | None = None


class NewPupil(Strict):
    name: FilledName


class PupilMerge(Strict):
    into: Id


class PastedText(Strict):
    name: Label = ""
    text: Text
    grade: Label = ""


class PastedTexts(Strict):
    texts: list[PastedText] = Field(max_length=limits.WEB_ESSAYS)


class NewExample(PastedText):
    text: Text = ""
    draft: OptionalId = ""


class ChosenRow(Strict):
    skip: bool | None = None
    pupil: OptionalId | None = None
    name: Label | None = None
    grade: Label | None = None


class ChosenRows(Strict):
    choices: dict[int, ChosenRow] = Field({})

    def by_row(self) -> dict[int, RowChoice]:
        return {row: RowChoice(**chosen.model_dump()) for row, chosen in self.choices.items()}


class EncoderAnswer(Strict):
    wanted: bool
