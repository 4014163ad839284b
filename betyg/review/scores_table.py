"""Reviews as scores.csv holds them, and which drafts people should read within a budget."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from betyg.model.flags.evidence import in_a_line
from betyg.model.model import Model
from betyg.review.grading import by_prompt
from betyg.review.review import Review, Suggestion
from betyg.wording import Phrases
from betyg.wording.errors import UserError
from classifiers.scale import as_number

SCORE_COLUMNS = ("grade", "value", "confidence")


def scores_table(
    model: Model,
    reviews: Sequence[Review],
    evidence: Phrases | None = None,
    budget: str | float | None = None,
) -> pd.DataFrame:
    """With phrases for it, a column gives each flag's evidence."""
    table = _columns([review.suggestion for review in reviews])
    table.insert(0, "id", [review.id for review in reviews])
    table["flags"] = [";".join(flag.name for flag in review.flags) for review in reviews]
    if evidence:
        table["evidence"] = [in_a_line(review.flags, evidence) for review in reviews]
    for trait in model.traits:
        table = table.join(
            _columns([review.criteria.get(trait) for review in reviews]).add_prefix(f"{trait}_")
        )
    if budget is not None:
        table["read"] = marked_for_reading(reviews, budget)
    graded = [at for at, review in enumerate(reviews) if review.suggestion]
    expected = np.full(len(reviews), np.nan)
    for trained, positions in by_prompt(model, reviews, graded):
        expected[positions] = trained.confidence.expected(table["value"].to_numpy(float)[positions])
    return table.assign(expected_value=expected)


def _columns(suggestions: Sequence[Suggestion | None]) -> pd.DataFrame:
    rows = [suggestion[:3] if suggestion else (None, None, None) for suggestion in suggestions]
    return pd.DataFrame(rows, columns=SCORE_COLUMNS)


def budget_share(budget: str | float, essays: int) -> float:
    """From a share (`0.1` or `10%`) or a whole number of essays."""
    text = str(budget).strip()
    number = as_number(text.removesuffix("%"))
    if number is not None and number >= 0:
        if text.endswith("%") and number <= 100:
            return number / 100
        if not text.endswith("%") and (number < 1 or text.isdigit()):
            return number if number < 1 else min(1.0, number / max(essays, 1))
    raise UserError("scoring.bad_budget", budget=text)


def marked_for_reading(reviews: Sequence[Review], budget: str | float) -> np.ndarray:
    """The most doubtful essays of each prompt. Those with no grade are marked even beyond the budget."""
    from classifiers.routing import to_read  # Scoring starts sooner without its statistics.

    doubt = pd.Series([review.squared_error for review in reviews], dtype=float)
    within_prompt = doubt.groupby(np.array([review.prompt or "" for review in reviews])).rank(pct=True)
    return to_read(within_prompt, budget_share(budget, len(reviews))) | doubt.isna().to_numpy()
