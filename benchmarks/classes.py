"""Classes drawn from the graded essays, as `betyg suggest` compares them."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np
import pandas as pd

from benchmarks.data import OUT, asap, ellipse
from benchmarks.encoder_vectors import vectors_of
from betyg.data.demo import DEMO_ESSAYS
from betyg.options import AnalysisOptions
from betyg.review.reviewer import Reviewer
from betyg.review.suggesting.comparison import ClassComparison
from betyg.review.suggesting.results import ClassReview
from betyg.review.suggesting.suggestions import review_class
from betyg.school.assessment import Assessment
from betyg.school.assignment import Assignment
from betyg.school.draft import Draft
from classifiers.scale import Scale
from classifiers.splits import Ints
from featurizer.extractor import ENCODER_VECTOR
from featurizer.representations.encoder.ready import ready_model
from featurizer.representations.encoder.source import DEFAULT_FINGERPRINT

CLASS_SIZE = 30
CLASSES = {"ASAP": 100, "ELLIPSE": 25, "demo": 1}
"""Drawn from each prompt."""
ASAP_RANGES = {1: (2, 12), 2: (1, 6), 3: (0, 3), 4: (0, 3), 5: (0, 4), 6: (0, 4), 7: (0, 30), 8: (0, 60)}


@dataclass(frozen=True, eq=False)
class GradedPrompt:
    data: str
    name: str
    tuning: bool
    """Whether the settings were chosen on it. The other prompts are for checking only."""
    lang: str
    scale: Scale
    essays: pd.DataFrame

    @property
    def assignment(self) -> Assignment:
        return Assignment(self.name, self.scale.labels, self.lang)


@dataclass(frozen=True, eq=False)
class DrawnClass:
    prompt: GradedPrompt
    essays: pd.DataFrame
    comparison: ClassComparison

    @cached_property
    def human(self) -> Ints:
        """Positions on the scale."""
        return self.prompt.scale.index(self.essays["score"].to_numpy(float))

    @cached_property
    def ungraded(self) -> ClassReview:
        return self.reviewed([])

    @cached_property
    def asked_for(self) -> list[int]:
        """The essays in the order of `next`, which stays the same while it is followed."""
        return np.argsort([review.next or np.inf for review in self.ungraded.reviews]).tolist()

    @cached_property
    def with_encoder(self) -> "DrawnClass":
        """A vector is made once, of the whole essay, where `suggest` reads the pupil's own prose alone."""
        vectors = vectors_of(self.essays, self.prompt.lang).tolist()
        rows = self.comparison.rows.assign(**{ENCODER_VECTOR: vectors})
        ready = ready_model(DEFAULT_FINGERPRINT)
        return replace(self, comparison=replace(self.comparison, rows=rows, ready=ready))

    def reviewed(self, graded: Sequence[int], human: Ints | None = None) -> ClassReview:
        levels, labels = self.human if human is None else human, self.prompt.scale.labels
        hers = [Assessment(self.comparison.ids[at], labels[levels[at]]) for at in graded]
        return review_class(self.comparison, self.prompt.assignment, hers)


@cache
def graded_prompts(data: str) -> list[GradedPrompt]:
    """The prompts of `ASAP`, `ELLIPSE` or `demo`. Every second English one, by name, is for tuning."""
    if data == "demo":
        essays = pd.read_csv(DEMO_ESSAYS).rename(columns={"topic": "prompt", "grade": "label"})
        scale = Scale.infer(essays["label"])
        essays["score"] = scale.encode(essays["label"])
        return [
            GradedPrompt(data, str(name), False, "sv", scale, own) for name, own in essays.groupby("prompt")
        ]
    essays = asap() if data == "ASAP" else ellipse()
    return [
        GradedPrompt(
            data,
            str(name),
            number % 2 == 0,
            "en",
            Scale.infer(ASAP_RANGES[int(str(name))] if data == "ASAP" else essays["score"]),
            own,
        )
        for number, (name, own) in enumerate(essays.groupby("prompt"))
        if len(own) >= CLASS_SIZE
    ]


@cache
def reviewer_for(lang: str) -> Reviewer:
    reviewer = Reviewer(AnalysisOptions(lang, jobs=1))
    reviewer.extractor = replace(reviewer.extractor, cache=OUT / "annotations")
    return reviewer


def compared(prompt: GradedPrompt, texts: Sequence[str]) -> ClassComparison:
    reviewer = reviewer_for(prompt.lang)
    drafts = [Draft(str(number), text) for number, text in enumerate(texts)]
    return reviewer.compare(drafts, reviewer.analyse(drafts, prompt.assignment), prompt.assignment)


def drawn_classes(prompt: GradedPrompt, count: int) -> Iterator[DrawnClass]:
    """The same classes in every release, so that their figures can be compared."""
    random = np.random.default_rng(zlib.crc32(prompt.name.encode()))
    for _ in range(count):
        essays = prompt.essays.iloc[random.permutation(len(prompt.essays))[:CLASS_SIZE]].reset_index(
            drop=True
        )
        yield DrawnClass(prompt, essays, compared(prompt, list(essays["text"])))


@cache
def checking_classes(data: str, quick: bool = False, count: int | None = None) -> list[DrawnClass]:
    """From the prompts that no setting was chosen on."""
    prompts = [prompt for prompt in graded_prompts(data) if not prompt.tuning][: 1 if quick else None]
    return [drawn for own in prompts for drawn in drawn_classes(own, 1 if quick else count or CLASSES[data])]
