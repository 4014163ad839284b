"""Co-grading (sambedömning): essays go to a colleague in one file, and grades come back in another."""

import codecs
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Final, Literal

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from betyg import limits
from betyg.data.headers import fold
from betyg.store.workspace.records import ColleagueGrade, StoredAssignment, StoredEssay
from betyg.store.workspace.store import Store
from betyg.wording import Phrases
from betyg.wording.errors import UserError
from betyg.workspace.analyst import usable_text
from betyg.workspace.anonymity import masked
from betyg.workspace.editing import checked_scale, free_name, grade_on, refuse_overfull
from betyg.workspace.fields import Comment, Label, Name, Number, Text
from classifiers.agreement import agreement
from classifiers.scale import Scale

FORMAT: Final = "betyg-cograding"
FORMAT_VERSION = 1


class CogradingHeader(BaseModel):
    format: Literal["betyg-cograding"]
    version: int


class SharedEssay(BaseModel):
    number: Number
    version: Number
    text: Text


class SharedEssays(CogradingHeader):
    kind: Literal["essays"]
    assignment: Name
    name: Name
    task: Text
    language: Name
    scale: list[Label]
    aspects: list[Name]
    essays: list[SharedEssay] = Field(max_length=limits.WEB_ESSAYS)


class SharedGrade(BaseModel):
    number: Number
    version: Number
    grade: Label
    comment: Comment


class SharedGrades(CogradingHeader):
    kind: Literal["grades"]
    assignment: Name
    colleague: Name
    grades: list[SharedGrade] = Field(max_length=limits.WEB_ESSAYS)


COGRADING_FILE: TypeAdapter[SharedEssays | SharedGrades] = TypeAdapter(
    Annotated[SharedEssays | SharedGrades, Field(discriminator="kind")]
)


def essays_file(assignment: StoredAssignment, essays: Sequence[StoredEssay]) -> bytes:
    """Without names, class, grades or comments, and in the order of the essays' shuffled numbers."""
    shared = [
        SharedEssay(number=essay.number, version=essay.version, text=masked(essay.text, essay.name))
        for essay in sorted(essays, key=lambda essay: essay.number)
        if usable_text(essay)
    ]
    file = SharedEssays(
        format=FORMAT, version=FORMAT_VERSION, kind="essays", assignment=assignment.key, name=assignment.name,
        task=assignment.task, language=assignment.language, scale=assignment.scale,
        aspects=assignment.aspects, essays=shared,
    )  # fmt: skip
    return file.model_dump_json(indent=1).encode()


def grades_file(assignment: StoredAssignment, essays: Sequence[StoredEssay], colleague: str) -> bytes:
    """The answer to an `essays_file`. It holds no essay."""
    grades = [
        SharedGrade(
            number=one.number, version=one.graded_version or one.version, grade=one.grade, comment=one.comment
        )
        for one in essays
        if one.grade
    ]
    if not assignment.origin or not grades:
        raise UserError("page_errors.no_grades")
    file = SharedGrades(
        format=FORMAT, version=FORMAT_VERSION, kind="grades", assignment=assignment.origin,
        colleague=colleague, grades=grades,
    )  # fmt: skip
    return file.model_dump_json(indent=1).encode()


def take_file(store: Store, data: bytes, say: Phrases) -> tuple[int, str]:
    """Take in a file of either kind. Returns the assignment that it went to, and the kind."""
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        if CogradingHeader.model_validate_json(data).version > FORMAT_VERSION:
            raise UserError("page_errors.newer_cograding")
        file = COGRADING_FILE.validate_json(data)
    except ValidationError as error:
        raise UserError("page_errors.not_cograding") from error
    with store.changing():
        id = _take_essays(store, file, say) if isinstance(file, SharedEssays) else _take_grades(store, file)
        store.change_assignment(id, removed=False)
    return id, file.kind


def _take_essays(store: Store, file: SharedEssays, say: Phrases) -> int:
    """A second file from the same assignment adds what is new, and leaves the grades."""
    id = next((one.id for one in store.assignments() if one.origin == file.assignment), None)
    id = id or store.add_assignment(
        origin=file.assignment, name=file.name, task=file.task, language=file.language,
        scale=checked_scale(file.scale), aspects=file.aspects,
    )  # fmt: skip
    stored = {one.number: one for one in store.essays(id, removed=None)}
    for essay in {one.number: one for one in file.essays}.values():
        if essay.number in stored:
            essay_id = stored[essay.number].id
        else:
            name = say("page.numbered_essay", number=essay.number)
            taken = {fold(one.name) for one in stored.values()}
            essay_id = store.add_essay(id, essay.number, free_name(name, taken))
        if essay.version not in (one["version"] for one in store.versions(essay_id)):
            store.add_version(essay_id, essay.text, version=essay.version)
    refuse_overfull([one.text for one in store.essays(id)])
    return id


def _take_grades(store: Store, file: SharedGrades) -> int:
    assignment = next((one for one in store.assignments() if one.key == file.assignment), None)
    if assignment is None:
        raise UserError("page_errors.unknown_assignment")
    stored = store.essays(assignment.id, removed=None)
    ids = {essay.number: essay.id for essay in stored}
    for theirs in file.grades:
        if not (grade := grade_on(assignment.scale, theirs.grade)):
            raise UserError("page_errors.not_on_scale", grade=theirs.grade, scale=", ".join(assignment.scale))
        if theirs.number in ids:
            store.put_colleague_grade(
                ColleagueGrade(ids[theirs.number], file.colleague, theirs.version, grade, theirs.comment)
            )
    return assignment.id


@dataclass(frozen=True)
class GradePair:
    essay_id: int
    number: int
    theirs: str
    comment: str
    steps: int | None
    """The colleague's level less hers. None unless both gave a level to the same version."""


@dataclass(frozen=True)
class ColleagueAgreement:
    """Of the `count` essays that both have graded. A plus or a minus is left out of it."""

    colleague: str
    count: int
    same: int
    within_one: int
    higher: int
    lower: int
    qwk: float | None
    waiting: int
    """How many of the colleague's grades are held back, because she hasn't set her own."""
    pairs: list[GradePair]
    """The largest differences first."""


def agreements(
    assignment: StoredAssignment, essays: Sequence[StoredEssay], grades: Sequence[ColleagueGrade]
) -> list[ColleagueAgreement]:
    scale, by_id = Scale.of(assignment.scale), {essay.id: essay for essay in essays}
    return [
        _agreement(colleague, [one for one in grades if one.colleague == colleague], by_id, scale)
        for colleague in dict.fromkeys(one.colleague for one in grades)
    ]


def _agreement(
    colleague: str, grades: list[ColleagueGrade], essays: dict[int, StoredEssay], scale: Scale
) -> ColleagueAgreement:
    pairs, levels = [], []
    for theirs in grades:
        essay, steps = essays[theirs.essay_id], None
        values = [value for one in (essay, theirs) if (value := scale.value(one.grade)) is not None]
        if len(values) == 2 and theirs.version == essay.graded_version:
            own, other = scale.index(values).tolist()
            levels.append((scale.values[own], scale.values[other]))
            steps = other - own
        if essay.grade:
            pairs.append(GradePair(essay.id, essay.number, theirs.grade, theirs.comment, steps))
    differences = [pair.steps for pair in pairs if pair.steps is not None]
    qwk = agreement([a for a, _ in levels], [b for _, b in levels], scale)["qwk"] if levels else math.nan
    return ColleagueAgreement(
        colleague,
        count=len(differences),
        same=differences.count(0),
        within_one=sum(abs(steps) <= 1 for steps in differences),
        higher=sum(steps > 0 for steps in differences),
        lower=sum(steps < 0 for steps in differences),
        qwk=qwk if math.isfinite(qwk) else None,
        waiting=len(grades) - len(pairs),
        pairs=sorted(pairs, key=lambda pair: -(0.5 if pair.steps is None else abs(pair.steps))),
    )
