"""The assignment that she has open."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from betyg.marking.common_errors import CommonError, common_errors
from betyg.review.suggesting import wording
from betyg.review.suggesting.learning import LEAST_GRADES_TO_JUDGE
from betyg.review.suggesting.results import ClassReview
from betyg.school.assessment import Mark
from betyg.workspace.binder import Binder
from betyg.workspace.cograding.agreement import agreements
from betyg.workspace.editing.comments import comment_bank
from betyg.workspace.marking import kept_findings
from betyg.workspace.rubrics import worded
from betyg.workspace.scales import grade_on
from betyg.workspace.views.open_essay import open_essay
from betyg.workspace.views.rows import count_words, essay_row, with_names
from betyg.workspace.views.screen import Screen
from featurizer.checker.finding import KINDS, Finding
from featurizer.checker.kinds import kind_name


def open_assignment(
    screen: Screen, essay_ids: Sequence[str], draft_id: str, earlier_id: str, summary: bool
) -> dict[str, Any]:
    """With the texts of `essay_ids`: each one's draft in use, unless `draft_id` is another of its drafts."""
    binder, naming, result = screen.binder, screen.naming, screen.result
    withhold = not screen.preferences.suggest_first
    writers = {id for essay in binder.essays for id in essay.pupils}
    pupils = [
        pupil
        for pupil in binder.pupils.values()
        if pupil.class_id == binder.assignment.class_id and not pupil.removed
    ]
    named = sorted(
        ({"id": pupil.id, "name": naming.pupil_name(pupil)} for pupil in pupils),
        key=lambda pupil: pupil["name"].casefold(),
    )
    opened = {}
    for essay in (*binder.essays, *binder.examples):
        if essay.id in essay_ids:
            own = {draft.id: draft for draft in binder.drafts_of(essay)}
            opened[essay.id] = open_essay(screen, own.get(draft_id) or own[essay.draft], own.get(earlier_id))
    status = wording.status(result.suggestions, screen.say, ordered=False) if result.suggestions else []
    return {
        "about": _about(screen),
        "rows": [
            essay_row(binder, essay, result.reviews.get(essay.draft), naming, withhold)
            for essay in binder.essays
        ],
        "examples": [
            {
                "id": essay.id,
                "draft": essay.draft,
                "name": naming.name(essay),
                "grade": binder.own(essay.draft).grade,
                "words": count_words(binder.drafts[essay.draft].text),
            }
            for essay in binder.examples
        ],
        "removed": [
            {"id": essay.id, "name": naming.name(essay)} for essay in binder.every_essay if essay.removed
        ],
        "missing": [pupil for pupil in named if pupil["id"] not in writers],
        "pupils": named,
        "comments": comment_bank(screen.workspace.store, binder),
        "analysis": result.unfinished,
        "refining": result.refining,
        "state": result.suggestions and result.suggestions.state,
        "unreliable": _is_unreliable(result.suggestions),
        "status": [with_names(line, binder, naming) for line in status],
        "agreements": agreements(binder),
        "essays": opened,
        "common_errors": _common_errors(screen) if summary else None,
        "criteria": _levels_by_criterion(binder) if summary else [],
    }


def _is_unreliable(reviewed: ClassReview | None) -> bool:
    """Whether her own grades have shown the suggestions to be no better than guessing."""
    check = reviewed.self_check if reviewed else None
    return bool(
        check and check.count >= LEAST_GRADES_TO_JUDGE and check.guessing_error and not check.beats_guessing
    )


def _about(screen: Screen) -> dict[str, Any]:
    assignment, school_class = screen.binder.assignment, screen.binder.school_class
    sheet = screen.workspace.store.grade_sheet(assignment.id)
    fields = ("id", "name", "class_id", "task", "sources", "language", "prompt", "scale", "accepted_words")
    return {name: getattr(assignment, name) for name in fields} | {
        "class_name": school_class.name,
        "has_signs": grade_on(assignment.scale, f"{assignment.scale[0]}+") is not None,
        "rubrics": [worded(rubric, screen.say) for rubric in assignment.rubrics],
        "is_copy": bool(assignment.origin),
        "is_sample": school_class.is_sample,
        "uses_model": screen.means.with_model,
        "grade_sheet": sheet and sheet[0],
        "topics": _topics(screen),
        "sheet": school_class.sheet,
    }


def _topics(screen: Screen) -> list[str]:
    """The kinds of error, and then the narrower topics that the class's findings have so far."""
    binder, background = screen.binder, screen.workspace.background
    done = (
        background.proofread_so_far(binder.assignment, binder.drafts[essay.draft], screen.means)
        for essay in binder.essays
    )
    found = {
        finding.topic
        for proofread in filter(None, done)
        for finding in proofread.findings
        if finding.kind != "other"
    }
    kinds = [kind_name(kind, binder.assignment.language) for kind in KINDS if kind != "other"]
    return [*kinds, *sorted(found - {"", *kinds})]


def _common_errors(screen: Screen) -> list[CommonError] | None:
    binder, marked = screen.binder, list[tuple[str, list[Finding | Mark]]]()
    for essay in binder.essays:
        draft = binder.drafts[essay.draft]
        if (proofread := screen.proofread_so_far(draft) or screen.proofread(draft)) is None:
            return None
        kept = screen.naming.unrevealing(draft, kept_findings(binder, draft.id, proofread.findings))
        shown = screen.naming.text_of(draft.id)
        marks = [
            mark
            for mark in binder.own(draft.id).marks
            if shown[mark.start : mark.end] == draft.text[mark.start : mark.end]
        ]
        marked.append((shown, [*kept, *marks]))
    return common_errors(marked)


def _levels_by_criterion(binder: Binder) -> list[dict[str, Any]]:
    summary = []
    for rubric in binder.assignment.rubrics:
        levels = [
            binder.final(essay.draft).levels for essay in binder.essays if binder.rubric_of(essay) is rubric
        ]
        summary += [
            {
                "rubric": rubric.id,
                "criterion": criterion.id,
                "counts": Counter(own[criterion.id] for own in levels if criterion.id in own),
            }
            for criterion in rubric.criteria
        ]
    return summary
