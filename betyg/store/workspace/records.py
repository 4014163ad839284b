"""What a workspace holds: the school's values, each with what only a workspace needs to know of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, ClassVar, Self

from pydantic import PlainSerializer, PlainValidator

from betyg.school.assessment import Assessment
from betyg.school.assignment import Assignment
from betyg.school.draft import Draft, Problem
from betyg.school.ids import new_id
from betyg.school.pupil import Pupil
from betyg.wording.catalogue import FALLBACK
from betyg.wording.messages import Message, in_each_language


def now(seconds_later: float = 0) -> str:
    return f"{datetime.now(UTC) + timedelta(seconds=seconds_later):%Y-%m-%d %H:%M:%S}"


@dataclass(frozen=True)
class Preferences:
    language: str = ""
    """Of the page. Empty until she has chosen."""
    hide_names: bool = False
    suggestions: bool = True
    suggest_first: bool = False
    """Whether a suggestion is shown before she has set her own grade."""
    show_marks: bool = True
    unnamed_doubts: bool = False
    show_criteria: bool = False
    shortcuts: bool = True
    sort: str = "name"
    descending: bool = False
    own_name: str = ""
    encoder: bool | None = None
    """None until she has answered the offer."""


@dataclass(frozen=True)
class SheetSettings:
    corrections: bool = True
    doubts: bool = True
    comment: bool = True
    grade: bool = False
    levels: bool = True
    easy_read: bool = False
    focus: tuple[str, ...] = ()
    max_marks: int = 0
    """0 leaves the number to the sheet."""


@dataclass(frozen=True, kw_only=True)
class ClassRecord:
    """An assignment that she has put in no class has one of its own, with no name."""

    table: ClassVar = "classes"
    name: str = ""
    erase_after: str = ""
    sheet: SheetSettings = SheetSettings()
    is_sample: bool = False
    removed: bool = False
    id: str = field(default_factory=new_id)


@dataclass(frozen=True, kw_only=True)
class PupilRecord(Pupil):
    table: ClassVar = "pupils"
    class_id: str
    is_listed: bool = False
    """Whether the teacher has put her in the class. If not, she is erased with her last essay."""
    without_spelling: bool = False
    sheet: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """The sheet settings in which she differs from her class."""
    rubric: str = ""
    """The one that she was last given, and gets again in an assignment that has it."""
    merged_into: str = ""
    removed: bool = False


@dataclass(frozen=True, kw_only=True)
class AssignmentRecord(Assignment):
    table: ClassVar = "assignments"
    class_id: str
    created: str = field(default_factory=now)
    origin: str = ""
    """The id of the colleague's assignment that this is a copy of."""
    origin_format: int = 0
    """The version of the file that it came in, which is what that colleague can read."""
    removed: bool = False


@dataclass(frozen=True, kw_only=True)
class EssayRecord:
    """A pupil's or a group's answer to an assignment, in one or more drafts."""

    table: ClassVar = "essays"
    assignment: str
    number: int
    """What it goes by when names are hidden."""
    draft: str
    """The one in use."""
    pupils: tuple[str, ...] = ()
    group: str = ""
    title: str = ""
    """What it is called if it is an example, or if its writer isn't known."""
    numbers: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By pupil, her numbers that hold for this assignment only."""
    rubric: str = ""
    is_example: bool = False
    """An example that was copied from a pupil's draft keeps her among its `pupils`, to be erased with her."""
    removed: bool = False
    id: str = field(default_factory=new_id)


class StoredMessage(Message):
    """A message as it was once worded, since its phrase may have left the catalogue."""

    wordings: dict[str, str]

    @classmethod
    def of(cls, wordings: dict[str, str]) -> Self:
        message = cls("common.verbatim", text=wordings[FALLBACK])
        message.wordings = wordings
        return message

    def say(self, language: str, *, hint: bool = False) -> str:
        return self.wordings.get(language, self.wordings[FALLBACK])


StoredProblem = Annotated[
    Problem,
    PlainValidator(lambda stored: Problem(stored["flag"], StoredMessage.of(stored["reason"]))),
    PlainSerializer(lambda problem: {"flag": problem.flag, "reason": in_each_language(problem.reason)}),
]


@dataclass(frozen=True, kw_only=True)
class DraftRecord(Draft):
    """Its `pupils` and `group` are stored with its essay, and its `pictures` in a table of their own."""

    table: ClassVar = "drafts"
    problem: StoredProblem | None = None
    doubts: tuple[StoredProblem, ...] = ()
    essay: str
    number: int
    added: str = field(default_factory=now)
    picture_count: int = 0
    shared_as: tuple[int, int] | None = None
    """Its essay's number and its own in a colleague's file, or in the files that schema 1 sent out."""
    removed: bool = False


@dataclass(frozen=True, kw_only=True)
class AssessmentRecord(Assessment):
    table: ClassVar = "assessments"
    belongs: tuple[tuple[int, int], ...] = ()
    """The passages that were taken for stray, and that she says belong."""
    praise: tuple[str, ...] | None = None
    """For the sheet. None leaves it to betyg."""
    looked_again: str = ""
    """The grade at which she took a second look."""
    is_inherited: bool = False
    """Whether its grade was set on an earlier draft, which schema 1 let count for this one too."""
    first_grade: str = ""
    """In a colleague's assessment: the teacher's own grade before she could see it."""
    removed: bool = False
    id: str = field(default_factory=new_id)


@dataclass(frozen=True, kw_only=True)
class CommentRecord:
    """A comment in her bank."""

    table: ClassVar = "comments"
    text: str
    criterion: str = ""
    kind: str = ""
    uses: int = 0
    removed: bool = False
    id: str = field(default_factory=new_id)


Record = (
    ClassRecord
    | PupilRecord
    | AssignmentRecord
    | EssayRecord
    | DraftRecord
    | AssessmentRecord
    | CommentRecord
)
