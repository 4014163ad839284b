"""The files that two colleagues send each other. What version 2 added has a default."""

import codecs
import hashlib
import re
from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from betyg import limits
from betyg.school.rubric_table import MOST_CRITERIA
from betyg.wording.errors import UserError
from betyg.workspace.fields import (
    MOST_MARKS,
    MOST_RUBRICS,
    MOST_SOURCES,
    Comment,
    GivenMark,
    GivenRubric,
    Id,
    Label,
    Name,
    Number,
    OptionalId,
    Place,
    Text,
)
from featurizer.passages.passage import STYLES

FORMAT_VERSION = 2
MASK = "•"
MOST_STYLES = 20_000


class CogradingHeader(BaseModel):
    format: Literal["betyg-cograding"] = "betyg-cograding"
    version: int


class SharedDraft(BaseModel):
    number: Number
    """Of the essay."""
    version: Number
    """The draft's number."""


class SharedEssay(SharedDraft):
    text: Text
    styles: list[tuple[Place, Place, Literal[*STYLES]]] = Field([], max_length=MOST_STYLES)  # type: ignore[valid-type]
    rubric: OptionalId = ""


class SharedEssays(CogradingHeader):
    kind: Literal["essays"] = "essays"
    assignment: Id
    name: Name
    task: Text
    sources: list[Text] = Field([], max_length=MOST_SOURCES)
    language: Name
    scale: list[Label]
    aspects: list[Label] = Field(default=[], max_length=MOST_CRITERIA)
    """Version 1 had these in the place of `rubrics`."""
    rubrics: list[GivenRubric] = Field([], max_length=MOST_RUBRICS)
    essays: list[SharedEssay] = Field(max_length=limits.WEB_ESSAYS)


class SharedAssessment(SharedDraft):
    grade: Label
    comment: Comment
    levels: dict[Id, Label] = Field({}, max_length=MOST_CRITERIA)
    marks: list[tuple[Id, GivenMark]] = Field([], max_length=MOST_MARKS)
    is_settled: bool = False
    digest: Label = ""
    """Of the text that was assessed, with the `masked` parts blotted out."""
    masked: list[tuple[Place, Place]] = Field([], max_length=MOST_STYLES)

    def is_about(self, text: str) -> bool:
        return self.digest == digest_of(text, self.masked)


class SharedAssessments(CogradingHeader):
    """`grades` go back to whoever sent the essays, and a `comparison` is her reply. They hold no essay."""

    kind: Literal["grades", "comparison"]
    assignment: Id
    colleague: Name
    grades: list[SharedAssessment] = Field(max_length=2 * limits.WEB_ESSAYS)


COGRADING_FILE: TypeAdapter[SharedEssays | SharedAssessments] = TypeAdapter(
    Annotated[SharedEssays | SharedAssessments, Field(discriminator="kind")]
)


def read_cograding(data: bytes) -> SharedEssays | SharedAssessments:
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        if CogradingHeader.model_validate_json(data).version > FORMAT_VERSION:
            raise UserError("page_errors.newer_cograding")
        return COGRADING_FILE.validate_json(data)
    except ValidationError as error:
        raise UserError("page_errors.not_cograding") from error


def masked_parts(text: str) -> list[tuple[int, int]]:
    return [found.span() for found in re.finditer(f"{MASK}+", text)]


def digest_of(text: str, masked: Sequence[tuple[int, int]]) -> str:
    """The same for the text that a colleague read and for its original, and it tells nothing of the names."""
    kept, position = [], 0
    for start, end in sorted(masked):
        kept.append(text[position:start])
        position = max(position, end)
    return hashlib.sha256("\0".join([*kept, text[position:], str(len(text))]).encode()).hexdigest()[:32]


def is_same_text(first: str, second: str) -> bool:
    """But for what is masked in either."""
    return len(first) == len(second) and all(
        a == b or MASK in (a, b) for a, b in zip(first, second, strict=True)
    )
