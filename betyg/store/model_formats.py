"""What earlier releases stored in a model file, brought to the newest format. No other code knows of them."""

from typing import Any

import numpy as np
import pandas as pd

from betyg.model.flags import stray
from betyg.model.flags.checks import CHECKS, DEFAULT_LIMITS, text_measures
from betyg.model.flags.norms import suited
from betyg.model.flags.training_range import TrainingRange

Stored = dict[str, Any]


def _to_format_2(model: Stored) -> None:
    """It added traits, drift, cross-prompt scorers, the kinds of input, and more warnings."""
    model["cross_prompt"] = None
    for part in model["parts"].values():
        part |= {"summary": None, "traits": {}}
        part["scorer"]["kinds"] = _first_kinds(part["classifier"], part["scorer"])
        norms = part["norms"]
        confidence = float(norms["limits"].get("low_confidence", 0))
        # The median essay shows whether each of the later checks suits the training essays.
        median = pd.DataFrame([norms["oddness"]["centre"]], columns=norms["oddness"]["names"])
        known = {key: limit for key, limit in norms["limits"].items() if key in CHECKS}
        limits = suited(DEFAULT_LIMITS | known, text_measures(median))
        extent = TrainingRange.of_limits(limits, norms["words"]).export()
        # `too_short` is at its bound only if some essays were very short, and those had the lowest grade.
        if limits.get("too_short") == CHECKS["too_short"].bounds[0]:
            extent["short_grade"] = part["scorer"]["levels"][0]
        confidence_limits = {"grades": np.zeros(1), "limits": np.array([confidence])}
        norms |= {"limits": limits, "range": extent, "confidence_limits": confidence_limits, "digests": None}


def _first_kinds(classifier: str, scorer: Stored) -> list[str]:
    if classifier == "lstm":
        return ["word_sequence"]
    bags = len(scorer["learned"]["buckets"]) if classifier == "stack" else 0
    return ["named"] * (len(scorer["columns"]) - bags) + ["ngrams"] * bags


def _to_format_3(model: Stored) -> None:
    """It added the useful length and stray passages. An older model sets only the plainest of those aside."""
    model["provenance"] = model["provenance"] or {"feature_version": "1"}
    model["stray_limit"] = stray.SURE_LIMIT
    for part in model["parts"].values():
        part["norms"] |= {"topic_words": None, "useful_words": None}


UPGRADES = (_to_format_2, _to_format_3)
FORMAT = 1 + len(UPGRADES)


def upgrade(model: Stored) -> None:
    for step in UPGRADES[model["format"] - 1 :]:
        step(model)
