"""The work behind the routes for programs: reading, scoring, explaining and exporting, all in memory."""

import io
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from betyg import limits
from betyg.data.demo import DEMO_ESSAYS
from betyg.data.essay_input import MODEL_WRITTEN
from betyg.data.essays import Essays, essays_of
from betyg.files.essays import read_essays
from betyg.files.output import write_xlsx
from betyg.model.flags.evidence import described
from betyg.model.flags.flag import UNREAD
from betyg.model.model import Model
from betyg.notices import Steps
from betyg.options import AnalysisOptions
from betyg.review.batch import Batch
from betyg.review.explanation import explain
from betyg.review.grading import scales_of
from betyg.review.model_input import batch_of
from betyg.review.review import Review
from betyg.review.rows import extractor_for, findings_in
from betyg.review.scoring import score_batch
from betyg.school.assignment import Assignment
from betyg.web import schemas
from betyg.wording import Phrases
from betyg.wording.errors import UserError
from betyg.workspace.analyst import in_turn
from featurizer.extractor import FeatureExtractor
from featurizer.pack import Pack, load_pack


class ScoringService:
    """Without a model, one is trained on the demo essays when it is first needed."""

    def __init__(self, model: Model | None, analysis: AnalysisOptions) -> None:
        self._analysis = replace(analysis, cache=False, jobs=1)
        self._given = model
        self._loaded = self._with_extractor(model) if model else None

    def _with_extractor(self, model: Model) -> tuple[Model, FeatureExtractor]:
        return model, extractor_for(self._analysis, model, for_class=False)

    def _load(self) -> tuple[Model, FeatureExtractor]:
        if self._loaded is None:
            from betyg.api.train import train

            keywords: Any = {
                name: getattr(self._analysis, name)
                for name in ("lang", "tagger", "stanza_dir", "cache", "jobs")
            }
            model = train(DEMO_ESSAYS, folds=5, reserve=0, **keywords).model
            self._loaded = self._with_extractor(model)
        return self._loaded

    def _scorer(self) -> tuple[Model, FeatureExtractor]:
        return self._loaded or in_turn(self._load)

    def _pack(self) -> Pack:
        return load_pack(self._loaded[1].lang if self._loaded else self._analysis.lang or "sv")

    def about(self) -> schemas.About:
        model, _ = self._scorer()
        return schemas.About(
            language=self._pack().language,
            scales=scales_of(model),
            demo=MODEL_WRITTEN in model.caveats,
            upload_bytes=limits.WEB_UPLOAD_BYTES,
        )

    def read(self, files: Sequence[tuple[str, bytes]]) -> schemas.Read:
        essays = _within_limits(read_essays(list(files)))
        texts = [essay if isinstance(essay, str) else essay.text for essay in essays.inputs(self._pack())]
        problems = {
            at: schemas.ReadProblem(flag=problem.flag, reason=problem.reason)
            for at, problem in essays.problems.items()
        }
        return schemas.Read(
            essays=[
                schemas.ReadEssay(id=id, text=text, problem=problems.get(at))
                for at, (id, text) in enumerate(zip(essays.ids, texts, strict=True))
            ],
            warnings=essays.warnings,
        )

    def score(self, request: schemas.ScoreRequest, progress: Steps | None = None) -> schemas.Scores:
        batch, say = self._batch(request.essays, request), Phrases(request.language)
        reviews = in_turn(lambda: score_batch(batch, progress, name="The class"))
        return schemas.Scores(scores=[_score(review, say) for review in reviews])

    def details(self, request: schemas.ExplainRequest) -> schemas.Details:
        batch = self._batch([request.essay], request)
        (review,) = in_turn(lambda: score_batch(batch, explained=lambda _: True))
        if not review.has(*UNREAD, "other_language"):
            review.findings = in_turn(lambda: findings_in(batch.divided(0), batch.extractor))
        explanation = explain(self._scorer()[0], review, Phrases(request.language))
        errors = [finding._asdict() for finding in review.findings or ()]
        return schemas.Details.model_validate({"explanation": explanation, "errors": errors})

    def export(self, request: schemas.ExportRequest) -> bytes:
        """`id`, `text` and the teacher's `grade`, as `select` reads them, then the suggestion."""
        table = pd.DataFrame([row.model_dump() | {"flags": ";".join(row.flags)} for row in request.rows])
        if self._given and self._given.prompt_column:
            table["prompt"] = request.prompt
        file = io.BytesIO()
        write_xlsx(table, file)
        return file.getvalue()

    def _batch(self, sent: Sequence[schemas.SentEssay], settings: schemas.ScoreSettings) -> Batch:
        model, extractor = self._scorer()
        if (settings.prompt or "") not in (model.prompts or [""]):
            raise UserError("scoring.request_prompt", prompts=model.prompts or "none")
        ids = [essay.id or str(number) for number, essay in enumerate(sent, 1)]
        essays = _within_limits(essays_of(ids, [essay.text for essay in sent], "The class"))
        language, task = self._pack().language, settings.task or ""
        assignment = Assignment(essays.name, (), language, task, prompt=settings.prompt or "")
        return batch_of(essays, assignment, extractor, model)


def _score(review: Review, say: Phrases) -> schemas.Score:
    grade, value, confidence = review.suggestion[:3] if review.suggestion else (None, None, None)
    flags = [schemas.DescribedFlag(**described(flag, say)) for flag in review.flags]
    return schemas.Score(id=review.id, grade=grade, value=value, confidence=confidence, flags=flags)


def _within_limits(essays: Essays) -> Essays:
    if len(essays.ids) > limits.WEB_ESSAYS or sum(map(len, essays.texts)) > limits.WEB_CHARS:
        raise UserError("scoring.request_too_large", essays=limits.WEB_ESSAYS, characters=limits.WEB_CHARS)
    return essays
