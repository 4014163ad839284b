"""The work behind the routes for programs: reading, scoring, explaining and exporting, all in memory."""

import io
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from betyg import limits
from betyg.data.analyser import Analyser
from betyg.data.analysis import encoder_for
from betyg.data.demo import DEMO_ESSAYS
from betyg.data.essay_input import MODEL_WRITTEN
from betyg.data.essays import Essays, essays_of
from betyg.files.essays import read_uploads
from betyg.files.output import write_xlsx
from betyg.marking.proofreading import with_findings
from betyg.model.flags.evidence import described
from betyg.model.flags.flag import UNREAD
from betyg.model.model import Model
from betyg.notices import Steps
from betyg.options import AnalysisOptions, ReadOptions
from betyg.review.reasons import explain
from betyg.review.scoring import ScoredEssay, ScoreOptions, featurizer_of, score_essays
from betyg.web import schemas
from betyg.wording import Phrases
from betyg.wording.errors import UserError
from betyg.workspace.analyst import in_turn, scales_of
from featurizer.pack import Pack, load_pack


class ScoringService:
    """Without a model, one is trained on the demo essays when it is first needed."""

    def __init__(self, model: Model | None, analysis: AnalysisOptions) -> None:
        self._analysis = replace(analysis, cache=False, jobs=1)
        self._given = model
        self._loaded = (model, featurizer_of(model, self._analysis)) if model else None
        of_model = self._loaded[1].encoder if self._loaded else None
        self._encoder = of_model or (encoder_for(self._analysis) if analysis.encoder else None)

    def _load(self) -> tuple[Model, Analyser]:
        if self._loaded is None:
            from betyg.api.train import train

            keywords: Any = {
                name: getattr(self._analysis, name)
                for name in ("lang", "tagger", "stanza_dir", "cache", "jobs")
            }
            model = train(DEMO_ESSAYS, folds=5, reserve=0, **keywords).model
            self._loaded = model, featurizer_of(model, self._analysis)
        return self._loaded

    def _scorer(self) -> tuple[Model, Analyser]:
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
        essays = _within_limits(read_uploads(files, ReadOptions()))
        texts = [one if isinstance(one, str) else one.text for one in essays.inputs(self._pack())]
        problems = {
            at: schemas.ReadProblem(flag=one.flag, reason=one.reason) for at, one in essays.problems.items()
        }
        return schemas.Read(
            essays=[
                schemas.ReadEssay(id=id, text=text, problem=problems.get(at))
                for at, (id, text) in enumerate(zip(essays.ids, texts, strict=True))
            ],
            warnings=essays.warnings,
        )

    def score(self, request: schemas.ScoreRequest, progress: Steps | None = None) -> schemas.Scores:
        say = Phrases(request.language)
        scores = [
            {**_result(one), "flags": [described(flag, say) for flag in one.flags]}
            for one in self._scored(request.essays, request, progress=progress)
        ]
        return schemas.Scores.model_validate({"scores": scores})

    def details(self, request: schemas.ExplainRequest) -> schemas.Details:
        (scored,) = self._scored([request.essay], request, keep_features=True)
        model, featurizer = self._scorer()

        def find_errors() -> list[dict[str, object]]:
            documents = featurizer.documents([request.essay.text])
            ((_, found),) = with_findings(documents, self._pack(), self._encoder)
            return [finding._asdict() for finding in found]

        is_unread = any(flag.name in (*UNREAD, "other_language") for flag in scored.flags)
        errors = [] if is_unread else in_turn(find_errors)
        explanation = explain(model, scored, Phrases(request.language))
        return schemas.Details.model_validate({"explanation": explanation, "errors": errors})

    def export(self, request: schemas.ExportRequest) -> bytes:
        """`id`, `text` and the teacher's `grade`, as `select` reads them, then the suggestion."""
        table = pd.DataFrame([row.model_dump() | {"flags": ";".join(row.flags)} for row in request.rows])
        if self._given and self._given.prompt_column:
            table["prompt"] = request.prompt
        file = io.BytesIO()
        write_xlsx(table, file)
        return file.getvalue()

    def _scored(
        self,
        given: Sequence[schemas.SentEssay],
        settings: schemas.ScoreSettings,
        *,
        keep_features: bool = False,
        progress: Steps | None = None,
    ) -> list[ScoredEssay]:
        model, featurizer = self._scorer()
        if (settings.prompt or "") not in (model.prompts or [""]):
            raise UserError(f"`prompt` must be one of the model's: {', '.join(model.prompts) or 'none'}.")
        ids = [essay.id or str(number) for number, essay in enumerate(given, 1)]
        essays = _within_limits(essays_of(ids, [essay.text for essay in given], "The class"))
        request = ScoreOptions(settings.prompt, settings.task, keep_features)
        return in_turn(lambda: score_essays(model, essays, featurizer, request, progress))


def _result(essay: ScoredEssay) -> dict[str, object]:
    return {"id": essay.id, "grade": essay.grade, "value": essay.value, "confidence": essay.confidence}


def _within_limits(essays: Essays) -> Essays:
    if len(essays.ids) > limits.WEB_ESSAYS or sum(map(len, essays.texts)) > limits.WEB_CHARS:
        raise UserError(
            f"The page takes at most {limits.WEB_ESSAYS:,} essays and {limits.WEB_CHARS:,} characters at "
            "once. Split the class, or use `betyg score`."
        )
    return essays
