"""Telling the user when a batch as a whole differs from the training essays."""

from typing import Any

import pandas as pd

from betyg.model.flags.evidence import feature_text
from betyg.model.model import Model
from betyg.notices import warn
from betyg.review.scored_essay import ScoredEssay, by_prompt
from betyg.wording import Phrases
from betyg.wording.formatting import count

SHOWN_FEATURES = 3


def warn_of_drift(model: Model, scored: list[ScoredEssay], features: pd.DataFrame) -> None:
    graded = (position for position in features.index if scored[position].grade is not None)
    for prompt_model, rows in by_prompt(model, scored, graded):
        if prompt_model.summary and (drift := prompt_model.summary.drift(features.loc[rows])).drifted:
            where = "" if None in model.prompt_models else f" on prompt {scored[rows[0]].prompt}"
            shifts = "".join(map(_shift, drift.features.head(SHOWN_FEATURES).to_dict("records")))
            warn(
                f"Drift: these {count(drift.essays)}{where} differ as a whole from the training essays, in "
                f"{count(len(drift.features), 'feature')}. {shifts}The model's accuracy was not measured on "
                "such essays, so have people grade a sample."
            )


def _shift(row: dict[Any, Any]) -> str:
    say = Phrases("en")
    return (
        f"{feature_text(row['feature'], say)}: mean {say.number(row['batch'])} against "
        f"{say.number(row['training'])}, {row['shift']:+.1f} SD ({row['low']:+.1f} to {row['high']:+.1f}). "
    )
