"""What the routes for programs take and give. These classes are the OpenAPI description."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from betyg import limits
from betyg.review.explanation import Explanation
from betyg.wording import LANGUAGES
from betyg.workspace.fields import WHOLE

WholeText = Annotated[str, WHOLE]
Language = Annotated[str, Field(pattern=f"^({'|'.join(LANGUAGES)})$")]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class SentEssay(Strict, title="Essay"):
    id: str | None = Field(None, max_length=limits.WEB_ID_CHARS, description="By default its number, from 1.")
    text: WholeText


class ScoreSettings(Strict):
    prompt: str | None = Field(None, max_length=limits.WEB_ID_CHARS, description="For a model with prompts.")
    task: str | None = Field(None, max_length=limits.ESSAY_CHARS, description="The text that the pupils got.")
    language: Language = Field("en", description="Of the warnings and reasons.")


class ScoreRequest(ScoreSettings):
    essays: list[SentEssay] = Field(min_length=1, max_length=limits.WEB_ESSAYS)


class ExplainRequest(ScoreSettings):
    essay: SentEssay


class DescribedFlag(BaseModel, title="Flag"):
    flag: str
    title: str
    evidence: str


class Score(BaseModel):
    id: str
    grade: str | None = Field(description="A suggestion. Null if the essay can't be scored; a flag says why.")
    value: float | None
    confidence: float | None
    flags: list[DescribedFlag]


class Scores(BaseModel):
    scores: list[Score]


class LanguageError(BaseModel):
    start: int = Field(description="In Unicode code points.")
    end: int
    rule: str
    message: str
    suggestions: list[str]
    certainty: str = Field(description="`certain`, or `doubt` where the text may be right.")
    topic: str


class Details(BaseModel):
    explanation: Explanation
    errors: list[LanguageError]


class ReadProblem(BaseModel, title="Problem"):
    flag: str
    reason: str


class ReadEssay(BaseModel):
    id: str
    text: str
    problem: ReadProblem | None


class Read(BaseModel):
    essays: list[ReadEssay]
    warnings: list[str]


class Row(Strict):
    id: WholeText
    text: WholeText
    grade: WholeText | None = Field(None, description="The teacher's own.")
    suggested: WholeText | None = None
    value: float | None = None
    confidence: float | None = None
    flags: list[WholeText] = []


class ExportRequest(Strict):
    rows: list[Row] = Field(min_length=1, max_length=limits.WEB_ESSAYS)
    prompt: WholeText | None = None


class About(BaseModel):
    language: str
    scales: dict[str, list[str]] = Field(description='The grades by prompt, or under "" if there are none.')
    demo: bool = Field(description="Whether the model was trained on model-written essays.")
    upload_bytes: int
