"""Which essays people should read, within a budget."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from betyg.review.scored_essay import ScoredEssay
from betyg.wording.errors import UserError
from classifiers.scale import as_number


def budget_share(budget: str | float, essays: int) -> float:
    """From a share (`0.1` or `10%`) or a whole number of essays."""
    text = str(budget).strip()
    number = as_number(text.removesuffix("%"))
    if number is not None and number >= 0:
        if text.endswith("%") and number <= 100:
            return number / 100
        if not text.endswith("%") and (number < 1 or text.isdigit()):
            return number if number < 1 else min(1.0, number / max(essays, 1))
    raise UserError(f"--budget {text} is neither a share, such as 10% or 0.1, nor a number of essays.")


def marked_for_reading(scored: Sequence[ScoredEssay], budget: str | float) -> np.ndarray:
    """The most doubtful essays of each prompt. Those with no grade are marked even beyond the budget."""
    from classifiers.routing import to_read  # Scoring starts sooner without its statistics.

    doubt = pd.Series([one.doubt for one in scored], dtype=float)
    within_prompt = doubt.groupby(np.array([one.prompt or "" for one in scored])).rank(pct=True)
    return to_read(within_prompt, budget_share(budget, len(scored))) | doubt.isna().to_numpy()
