"""A line in the class list: an essay with her assessment, and with what betyg makes of it."""

import re
from typing import Any

from betyg.model.flags.evidence import described
from betyg.review.review import Review
from betyg.review.suggesting.wording import why_wide
from betyg.school.draft import Draft
from betyg.store.workspace.records import AssessmentRecord, EssayRecord
from betyg.wording.messages import in_language
from betyg.workspace.binder import Binder
from betyg.workspace.naming import Naming

WORD = re.compile(r"[^\W_]\S*")
DRAFT_ID = re.compile(r"\b([0-9a-f]{16})\b")


def count_words(text: str) -> int:
    return len(WORD.findall(text))


def judgement(binder: Binder, assessment: AssessmentRecord) -> dict[str, Any]:
    return {
        "grade": assessment.grade,
        "levels": binder.shown_levels(assessment),
        "comment": assessment.comment,
    }


def essay_row(
    binder: Binder, essay: EssayRecord, review: Review | None, naming: Naming, withhold: bool
) -> dict[str, Any]:
    """`review` is None until the class is analysed. With `withhold`, a suggestion waits for her grade."""
    draft, final, settled = binder.drafts[essay.draft], binder.final(essay.draft), binder.settled(essay.draft)
    rubric, flags = binder.rubric_of(essay), flags_of(binder, draft, review, naming)
    review, waits = review or Review(draft.id), withhold and not final.grade
    levels = {
        id: suggestion.grade
        for id, suggestion in review.criteria.items()
        if not withhold or id in final.levels
    }
    return {
        "id": essay.id,
        "name": naming.name(essay),
        "number": essay.number,
        "pupils": essay.pupils,
        "draft": draft.id,
        "draft_number": draft.number,
        "drafts": sum(not other.removed for other in binder.drafts_of(essay)),
        "words": count_words(draft.text),
        "rubric": rubric and rubric.id,
        "has_pictures": bool(draft.picture_count),
        "without_spelling": binder.is_without_spelling(essay),
        **judgement(binder, binder.own(draft.id)),
        "settled": settled and judgement(binder, settled),
        "final_grade": final.grade,
        "earlier_grade": binder.earlier_grade(essay),
        "is_inherited": final.is_inherited,
        "needs_reading": not final.grade or final.is_inherited or review.has("second_look"),
        "looked_again": bool(final.grade) and final.looked_again == final.grade,
        "flags": flags,
        "suggested": review.suggestion._asdict() | {"why_wide": why_wide(review, naming.say)}
        if review.suggestion and not waits
        else None,
        "suggested_levels": {
            criterion.id: levels[criterion.id] for criterion in rubric.criteria if criterion.id in levels
        }
        if rubric
        else {},
        "withheld": waits and review.suggestion is not None,
        "rank": None if waits else review.rank,
        "next": review.next,
        "similar": [binder.drafts[other].essay for other in review.similar],
    }


def reading_flags(draft: Draft, naming: Naming) -> list[dict[str, str]]:
    """What went wrong when it was read. The reasons name the pupil's files."""
    say, is_picture = (
        naming.say,
        not draft.text and bool(draft.pictures or getattr(draft, "picture_count", 0)),
    )
    return [
        {
            "flag": flag,
            "title": say(
                "page_notices.as_picture" if is_picture and flag == "unreadable" else f"flags.{flag}"
            ),
            "evidence": say("page_notices.hidden_with_name")
            if naming.hidden
            else in_language(reason, say.language),
        }
        for flag, reason in filter(None, (draft.problem, *draft.doubts))
    ]


def flags_of(binder: Binder, draft: Draft, review: Review | None, naming: Naming) -> list[dict[str, str]]:
    def named(part: str) -> str:
        return (
            naming.name(binder.essay_of(part)) if part in binder.drafts else naming.shown(part, draft.pupils)
        )

    flags = reading_flags(draft, naming)
    told = {flag["flag"] for flag in flags}
    for flag in review.flags if review and not draft.problem else ():
        if flag.name not in told:
            worded = described(flag, naming.say)
            flags.append(worded | {"evidence": "".join(map(named, DRAFT_ID.split(worded["evidence"])))})
    return flags


def with_names(line: str, binder: Binder, naming: Naming) -> str:
    """The review calls a draft by its id."""
    return DRAFT_ID.sub(
        lambda id: naming.name(binder.essay_of(id[0])) if id[0] in binder.drafts else id[0], line
    )
