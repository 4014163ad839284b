"""A class's suggestions as suggestions.csv holds them, and their summary."""

from dataclasses import asdict
from typing import Any

import pandas as pd

from betyg.model.flags.evidence import described, in_a_line
from betyg.review.suggesting.comparison import ClassComparison
from betyg.review.suggesting.results import ClassSuggestions, EssaySuggestion, SuggestedGrade
from betyg.review.suggesting.wording import reasons, status
from betyg.wording import Phrases
from classifiers.scale import Scale

COLUMNS = ("id", "rank", "grade", "value", "low", "high", "confidence", "given", "next", "flags")
EVIDENCE_COLUMNS = ("expected", "similar", "reasons", "evidence")
TYPES = {"rank": "Int64", "next": "Int64", "value": float, "confidence": float}


def suggestions_table(
    comparison: ClassComparison, suggestions: ClassSuggestions, say: Phrases
) -> pd.DataFrame:
    """`COLUMNS` and `EVIDENCE_COLUMNS`, a row an essay."""
    rows = []
    for position, essay in enumerate(suggestions.essays):
        shown = _shown(essay, suggestions.scale)
        names = [flag.name for flag in essay.flags]
        rows.append(
            (shown._asdict() if shown else {})
            | {"id": essay.id, "rank": essay.rank, "given": essay.given, "next": essay.next}
            | {
                "flags": ";".join(names),
                "expected": essay.suggested.grade if essay.suggested else None,
                "similar": ";".join(essay.similar) if "second_look" in names else "",
                "reasons": " ".join(f"{reason}." for reason in reasons(comparison, position, say)),
                "evidence": in_a_line(essay.flags, say),
            }
        )
    table = pd.DataFrame(rows, columns=[*COLUMNS, *EVIDENCE_COLUMNS]).astype(TYPES)
    table["grade"] = table["given"].where(table["given"].notna(), table["grade"])
    return table.round({"value": 3, "confidence": 3})


def _shown(essay: EssaySuggestion, scale: Scale) -> SuggestedGrade | None:
    """Her own grade is certain, and stands in place of a suggestion."""
    if essay.given is None:
        return essay.suggested
    if (value := scale.value(essay.given)) is None:
        return None
    level = scale.decode([value])[0]
    return SuggestedGrade(essay.given, value, level, level, 1.0)


def summary(suggestions: ClassSuggestions, say: Phrases) -> dict[str, Any]:
    """Plain values, as `--json` prints them."""
    essays, check = suggestions.essays, suggestions.self_check
    return {
        "n": len(essays),
        "given": sum(essay.given is not None for essay in essays),
        "suggested": sum(essay.given is None and essay.suggested is not None for essay in essays),
        "state": suggestions.state,
        "needed": suggestions.needed,
        "scale": list(suggestions.scale.labels),
        "start": suggestions.start,
        "self_check": check and asdict(check) | {"beats_guessing": check.beats_guessing},
        "language": say.language,
        "status": status(suggestions, say),
        "flags": [{"id": essay.id, **described(flag, say)} for essay in essays for flag in essay.flags],
    }
