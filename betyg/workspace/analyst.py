"""The work on texts that all workspaces share: features, the comparison of a class, and the checker."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import TypeVar

from betyg.data.analyser import Analyser
from betyg.data.essays import essays_of
from betyg.marking.proofreading import with_findings
from betyg.model.flags.flag import NO_GRADE, Flag
from betyg.model.model import Model
from betyg.options import AnalysisOptions
from betyg.review.reasons import Explanation, explain
from betyg.review.scoring import ScoreOptions, score_essays
from betyg.review.suggesting import rows
from betyg.review.suggesting.comparison import ClassComparison, compare_class
from betyg.review.suggesting.model_start import scale_of
from betyg.store.workspace.records import StoredAssignment, StoredEssay
from betyg.wording import Phrases
from classifiers.errors import DataError
from featurizer.checker import Finding
from featurizer.pack import load_pack, shipped_packs

Result = TypeVar("Result")

TEXT_THREAD = ThreadPoolExecutor(1, "betyg-text")
"""Hunspell isn't safe in threads, so all work on text queues here. Long work is queued in small pieces."""


def in_turn(work: Callable[[], Result]) -> Result:
    return TEXT_THREAD.submit(work).result()


class Analyst:
    """`features`, `compare`, `explanation` and `findings` must run on `TEXT_THREAD`."""

    def __init__(self, options: AnalysisOptions, model: Model | None = None) -> None:
        options = replace(options, jobs=1, cache=False)
        own = rows.extractor_for(options, model)
        self.model = model
        self.language = load_pack(own.lang).language
        """That of the model or of --lang, which a new assignment gets."""
        others = {
            language: rows.extractor_for(replace(options, lang=language)) for language in shipped_packs()
        }
        self._extractors = others | {self.language: own}
        self._fingerprints: dict[str, str] = {}

    @property
    def languages(self) -> list[str]:
        return list(self._extractors)

    def model_for(self, assignment: StoredAssignment) -> Model | None:
        """The model, if it knows the assignment's language and prompt."""
        if self.model is None or assignment.language != self.language:
            return None
        return self.model if not self.model.prompts or assignment.prompt in self.model.prompts else None

    def fingerprint(self, language: str) -> str:
        return self._fingerprints.get(language) or in_turn(lambda: self._learn_fingerprint(language))

    def _learn_fingerprint(self, language: str) -> str:
        return self._fingerprints.setdefault(language, rows.fingerprint(self._extractor(language)))

    def warm_up(self) -> None:
        """Load the tagger and the word lists while she is still finding her files."""
        TEXT_THREAD.submit(self._learn_fingerprint, self.language)
        TEXT_THREAD.submit(self.features, ["Ja."], self.language)

    def features(self, texts: Sequence[str], language: str) -> list[bytes]:
        return [
            rows.row_to_bytes(row) for _, row in rows.analyse(texts, self._extractor(language)).iterrows()
        ]

    def compare(
        self,
        assignment: StoredAssignment,
        essays: Sequence[StoredEssay],
        names: Sequence[str],
        features: list[bytes],
    ) -> ClassComparison:
        extractor, model = self._extractor(assignment.language), self.model_for(assignment)
        problems = {at: Flag(flag) for at, essay in enumerate(essays) if (flag := problem_of(essay))}
        task = rows.analyse([assignment.task], extractor).iloc[0] if assignment.task.strip() else None
        compare = partial(
            compare_class, rows.rows_from_bytes(features), names, extractor, task=task, problems=problems
        )
        try:
            return compare(model=model, prompt=assignment.prompt if model and model.prompts else None)
        except DataError:
            if not (model and model.cross_prompt):
                raise
            return compare()  # The class is too small for such a model to set its essays against each other.

    def explanation(self, model: Model, text: str, prompt: str, say: Phrases) -> Explanation:
        options = ScoreOptions(prompt if model.prompts else None, keep_features=True)
        (scored,) = score_essays(model, essays_of(["1"], [text]), self._extractor(self.language), options)
        return replace(explain(model, scored, say), flags=[], passages=[])

    def findings(self, text: str, language: str) -> list[Finding]:
        extractor = self._extractor(language)
        ((_, found),) = with_findings(
            extractor.documents([text]), load_pack(extractor.lang), extractor.encoder
        )
        return found

    def _extractor(self, language: str) -> Analyser:
        """An assignment made with a pack that this server wasn't given is read with the server's own."""
        return self._extractors.get(language) or self._extractors[self.language]


def scales_of(model: Model) -> dict[str, list[str]]:
    """The grades by prompt, or under "" if the model has no prompts. A cross-prompt model has none."""
    scales = {prompt: scale_of(model, prompt or None) for prompt in model.prompts or [""]}
    return {prompt: list(scale.labels) for prompt, scale in scales.items() if scale}


def problem_of(essay: StoredEssay) -> str | None:
    """The flag that keeps an essay's text from being analysed, if it has one."""
    return next((note["flag"] for note in essay.notes if note["flag"] in NO_GRADE), None)


def usable_text(essay: StoredEssay) -> str:
    return "" if problem_of(essay) else essay.text
