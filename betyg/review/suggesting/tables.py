"""A class's review as suggestions.csv holds it, beside the teacher's own grades, and its summary."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import pandas as pd

from betyg.model.flags.evidence import described, in_a_line
from betyg.review.review import Review, Suggestion
from betyg.review.suggesting.results import ClassReview
from betyg.review.suggesting.wording import reasons, source_use, status, why_wide
from betyg.school.assessment import Assessment
from betyg.wording import Phrases
from betyg.wording.errors import UserError
from classifiers.scale import Scale

COLUMNS = ("id", "rank", "grade", "value", "low", "high", "confidence", "given", "next", "flags")
EVIDENCE_COLUMNS = ("expected", "similar", "reasons", "evidence", "sources")
TYPES = {"rank": "Int64", "next": "Int64", "value": float, "confidence": float}


SUGGESTED = "_suggested"
"""Ends the name of the column with a criterion's suggestions."""


def checked_criteria(names: Sequence[object]) -> list[str]:
    """Each is to be a column beside betyg's own."""
    criteria = list(dict.fromkeys(map(str, names)))
    for name in criteria:
        if name.casefold() in (*COLUMNS, *EVIDENCE_COLUMNS, "") or name.endswith(SUGGESTED):
            raise UserError("suggest.criterion_taken", name=name)
    return criteria


def suggestions_table(
    reviewed: ClassReview,
    assessments: Sequence[Assessment],
    texts: Sequence[str],
    criteria: Sequence[str],
    say: Phrases,
) -> pd.DataFrame:
    """A row a draft: `COLUMNS`, `EVIDENCE_COLUMNS`, and for each criterion her grade and its suggestion."""
    rows = []
    for review, assessment, text in zip(reviewed.reviews, assessments, texts, strict=True):
        shown = _shown(review, assessment.grade, reviewed.scale)
        rows.append(
            (shown._asdict() if shown else {})
            | {"id": review.id, "rank": review.rank, "given": assessment.grade or None, "next": review.next}
            | {
                "flags": ";".join(flag.name for flag in review.flags),
                "expected": review.suggestion.grade if review.suggestion else None,
                "similar": ";".join(review.similar) if review.has("second_look") else "",
                "reasons": " ".join(
                    [*(f"{reason}." for reason in reasons(review, say)), why_wide(review, say)]
                ).strip(),
                "evidence": in_a_line(review.flags, say),
                "sources": " ".join(source_use(review, text, say)),
            }
        )
    table = pd.DataFrame(rows, columns=[*COLUMNS, *EVIDENCE_COLUMNS]).astype(TYPES)
    table["grade"] = table["given"].where(table["given"].notna(), table["grade"])
    for name in criteria:
        table[name] = [assessment.levels.get(name) for assessment in assessments]
        table[name + SUGGESTED] = [
            review.criteria[name].grade if name in review.criteria and name not in assessment.levels else None
            for review, assessment in zip(reviewed.reviews, assessments, strict=True)
        ]
    return table.round({"value": 3, "confidence": 3})


def in_words(table: pd.DataFrame, say: Phrases) -> pd.DataFrame:
    """For a spreadsheet, whose reader is a person: its headings and flags in her language."""
    titles = [
        ", ".join(say(f"flags.{name}") for name in names.split(";") if name) for names in table["flags"]
    ]
    headings = {name: say(f"headings.{name}") for name in (*COLUMNS, *EVIDENCE_COLUMNS[:-1])}
    headings["sources"] = say("suggest.sources_heading")
    headings |= {
        name: say("suggest.criterion_heading", name=name.removesuffix(SUGGESTED))
        for name in table
        if name.endswith(SUGGESTED)
    }
    return table.assign(flags=titles).rename(columns=headings)


def _shown(review: Review, given: str, scale: Scale) -> Suggestion | None:
    """Her own grade is certain, and stands in place of a suggestion."""
    if not given:
        return review.suggestion
    if (value := scale.value(given)) is None:
        return None
    level = scale.decode([value])[0]
    return Suggestion(given, value, 1.0, level, level)


def summary(reviewed: ClassReview, assessments: Sequence[Assessment], say: Phrases) -> dict[str, Any]:
    """Plain values, for JSON."""
    reviews, check = reviewed.reviews, reviewed.self_check
    left = [review for review, own in zip(reviews, assessments, strict=True) if not own.grade]
    return {
        "n": len(reviews),
        "given": len(reviews) - len(left),
        "suggested": sum(review.suggestion is not None for review in left),
        "state": reviewed.state,
        "needed": reviewed.needed,
        "scale": list(reviewed.scale.labels),
        "start": reviewed.start,
        "self_check": check and asdict(check) | {"beats_guessing": check.beats_guessing},
        "checked": reviewed.checked,
        "doubts": {review.id: why_wide(review, say) for review in reviews if review.doubt},
        "language": say.language,
        "status": status(reviewed, say),
        "flags": [{"id": review.id, **described(flag, say)} for review in reviews for flag in review.flags],
    }
