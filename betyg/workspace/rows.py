"""A line in the class list: an essay with her grade, and with what betyg makes of it."""

import re
from dataclasses import dataclass, field
from typing import Any

from betyg.model.flags.evidence import described
from betyg.review.suggesting.results import EssaySuggestion
from betyg.store.workspace.records import StoredEssay
from betyg.wording import Phrases
from betyg.workspace.analyst import problem_of

WORD = re.compile(r"[^\W_]\S*")


@dataclass(frozen=True)
class EssayRow:
    id: int
    name: str
    words: int
    version: int
    grade: str
    graded_earlier: bool
    """Whether she set the grade on another version of the text."""
    comment: str
    aspects: dict[str, str]
    flags: list[dict[str, str]]
    suggested: dict[str, Any] | None = None
    """A `SuggestedGrade`'s fields. For an essay that she has graded, it is what her other grades imply."""
    withheld: bool = False
    """Whether there is a suggestion that waits for her own grade."""
    rank: int | None = None
    next: int | None = None
    similar: list[str] = field(default_factory=list)


def row_of(
    essay: StoredEssay,
    name: str,
    result: EssaySuggestion | None,
    say: Phrases,
    withhold: bool = False,
    hide_name: bool = False,
) -> EssayRow:
    """`result` is None until the class has been analysed."""
    flags = [
        {
            "flag": note["flag"],
            "title": say(f"flags.{note['flag']}"),
            "evidence": note["reason"][say.language],
        }
        for note in essay.notes
    ]
    if hide_name:  # These notes name the pupil's files.
        flags = [flag | {"evidence": say("page.hidden_with_name")} for flag in flags]
    if result and not problem_of(essay):
        flags += [described(flag, say) for flag in result.flags]
    suggested = result.suggested if result else None
    waits = withhold and not essay.grade
    return EssayRow(
        id=essay.id,
        name=name,
        words=len(WORD.findall(essay.text)),
        version=essay.version,
        grade=essay.grade,
        graded_earlier=bool(essay.grade) and essay.graded_version != essay.version,
        comment=essay.comment,
        aspects=essay.aspects,
        flags=flags,
        suggested=suggested._asdict() if suggested and not waits else None,
        withheld=waits and suggested is not None,
        rank=result.rank if result and not waits else None,
        next=result.next if result else None,
        similar=result.similar if result else [],
    )
