"""Classes drawn from the graded essays, as `betyg suggest` compares them."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from benchmarks.data import ROOT, asap, ellipse, features_of
from betyg.model.model import Model
from betyg.options import AnalysisOptions
from betyg.review.suggesting.comparison import ClassComparison, compare_class
from betyg.review.suggesting.results import ClassSuggestions
from betyg.review.suggesting.rows import extractor_for
from betyg.review.suggesting.suggestions import suggest_grades
from classifiers.scale import Scale
from classifiers.splits import Ints

CLASS_SIZE = 30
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
    rows: pd.DataFrame


@dataclass(frozen=True, eq=False)
class DrawnClass:
    prompt: GradedPrompt
    essays: pd.DataFrame
    comparison: ClassComparison
    human: Ints
    """Positions on the scale."""

    def suggestions(self, graded: Sequence[int] | Ints, human: Ints | None = None) -> ClassSuggestions:
        levels, chosen = self.human if human is None else human, set(graded)
        labels = self.prompt.scale.labels
        grades = [labels[level] if at in chosen else None for at, level in enumerate(levels)]
        return suggest_grades(self.comparison, grades, self.prompt.scale)

    def asked_for(self, set_aside: Sequence[int] | Ints = ()) -> list[int]:
        """The essays in the order of `next`, which stays the same while it is followed."""
        grades = ["-" if at in set_aside else None for at in range(len(self.human))]
        essays = suggest_grades(self.comparison, grades, self.prompt.scale).essays
        return [at for _, at in sorted((one.next, at) for at, one in enumerate(essays) if one.next)]


def graded_prompts(data: str) -> list[GradedPrompt]:
    """The prompts of `ASAP`, `ELLIPSE` or `demo`. Every second English one, by name, is for tuning."""
    if data == "demo":
        essays = pd.read_csv(ROOT / "resources" / "demo" / "essays.csv")
        essays = essays.rename(columns={"topic": "prompt", "grade": "score"})
    else:
        essays = asap() if data == "ASAP" else ellipse()
    lang = "sv" if data == "demo" else "en"
    rows = features_of(essays, lang, "full", ("word_sequence", "word_stems", "topic_words"))
    extractor = extractor_for(AnalysisOptions(lang))
    rows = rows.join(features_of(essays, lang, [name for name in extractor.features if name not in rows]))
    found = []
    for number, (name, own) in enumerate(essays.groupby("prompt")):
        scale = Scale.infer(ASAP_RANGES[int(str(name))] if data == "ASAP" else essays["score"])
        if len(own) >= CLASS_SIZE or data == "demo":
            tuning = data != "demo" and number % 2 == 0
            found.append(GradedPrompt(data, str(name), tuning, lang, scale, own, rows.loc[own.index]))
    return found


def drawn_classes(prompt: GradedPrompt, count: int, model: Model | None = None) -> Iterator[DrawnClass]:
    random = np.random.default_rng(zlib.crc32(prompt.name.encode()))
    extractor = extractor_for(AnalysisOptions(prompt.lang))
    for _ in range(count):
        drawn = random.permutation(len(prompt.essays))[:CLASS_SIZE]
        essays = prompt.essays.iloc[drawn]
        comparison = compare_class(prompt.rows.iloc[drawn], list(essays["id"]), extractor, model=model)
        yield DrawnClass(prompt, essays, comparison, prompt.scale.index(prompt.scale.encode(essays["score"])))
