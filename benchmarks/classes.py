"""Classes drawn from the graded essays, as `betyg suggest` compares them."""

from dataclasses import dataclass
from functools import cache

import pandas as pd

from benchmarks.data import asap, ellipse
from betyg.data.demo import DEMO_ESSAYS
from classifiers.scale import Scale

CLASS_SIZE = 30
ASAP_SAMPLE = 150
"""Essays from each of ASAP's prompts, from which its classes are drawn."""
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
    essays = asap().groupby("prompt").sample(ASAP_SAMPLE, random_state=0) if data == "ASAP" else ellipse()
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
