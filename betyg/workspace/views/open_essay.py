"""The essay that she is reading: its text, its marks, and the reasons for its suggestion."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from betyg.marking.marks import as_finding, is_acceptable
from betyg.marking.revision import compare_drafts
from betyg.review.suggesting import wording
from betyg.store.workspace.records import DraftRecord
from betyg.workspace.marking import kept_findings
from betyg.workspace.views.rows import judgement
from betyg.workspace.views.screen import Screen
from betyg.workspace.views.sourcing import borrowed, sourcing
from featurizer.checker.finding import Finding


def open_essay(screen: Screen, draft: DraftRecord, earlier: DraftRecord | None) -> dict[str, Any]:
    binder, own, proofread = screen.binder, screen.binder.own(draft.id), screen.proofread(draft)
    is_refining = proofread is None or screen.is_refining(draft)
    passages = proofread.passages if proofread else ()
    use = review.sources if (review := screen.result.reviews.get(draft.id)) else None
    findings = proofread and kept_findings(
        binder, draft.id, proofread.findings, unnamed=screen.preferences.unnamed_doubts
    )
    others = [
        *(binder.with_role(draft.id, "colleague") if own.grade else ()),
        *filter(None, [binder.settled(draft.id)]),
    ]
    return {
        "draft": draft.id,
        "text": screen.naming.text_of(draft.id),
        "styles": [styled._asdict() for styled in draft.styles],
        "passages": [passage._asdict() for passage in passages],
        "pictures": draft.picture_count,
        "belongs": _places(own.belongs),
        "drafts": [
            {
                **{name: getattr(other, name) for name in ("id", "number", "removed")},
                "added": other.handed_in or other.added,
                "files": () if screen.naming.hidden else other.files,
                "grade": binder.final(other.id).grade,
                "comment": binder.final(other.id).comment,
            }
            for other in binder.drafts_of(binder.essay_of(draft.id))
        ],
        "assessment": judgement(binder, own) | {"praise": own.praise},
        "marks": sorted(own.marks, key=lambda mark: (mark.start, mark.end)),
        "findings": _shown_findings(screen, draft, findings) if screen.preferences.show_marks else [],
        "refining": is_refining,
        "dismissed": _places(own.dismissed),
        "others": [
            judgement(binder, other) | {"role": other.role, "assessor": other.assessor, "marks": other.marks}
            for other in others
        ],
        "sourcing": use and sourcing(use),
        "borrowed": borrowed(screen, use) if use else [],
        **_grounds(screen, draft),
        "comparison": earlier and _comparison(screen, earlier, draft, findings),
    }


def _places(spans: Sequence[tuple[int, int]]) -> list[dict[str, int]]:
    return [{"start": start, "end": end} for start, end in sorted(spans)]


def _shown_findings(
    screen: Screen, draft: DraftRecord, findings: Sequence[Finding] | None
) -> list[dict[str, Any]] | None:
    if findings is None:
        return None
    return [
        finding._asdict() | {"acceptable": is_acceptable(finding)}
        for finding in screen.naming.unrevealing(draft, findings)
    ]


def _grounds(screen: Screen, draft: DraftRecord) -> dict[str, Any]:
    """Like the suggestion, its reasons wait for her own grade."""
    grounds: dict[str, Any] = {"reasons": [], "explanation": None, "explaining": False}
    review, model = screen.result.reviews.get(draft.id), screen.workspace.analyst.model
    if not (
        review
        and screen.result.suggestions
        and (screen.binder.final(draft.id).grade or screen.preferences.suggest_first)
    ):
        return grounds
    grounds["reasons"] = wording.reasons(review, screen.say)
    if model and not model.cross_prompt and draft.id in screen.result.by_model:
        work = screen.workspace.background.explanation(
            screen.binder.assignment, draft, screen.means, review.passages, screen.say
        )
        # Its passages quote the essay, names and all, and the row has the flags.
        explanation = (whole := screen.if_done(work)) and replace(whole, flags=[], passages=[])
        grounds |= {
            "explanation": explanation if explanation and explanation.grade else None,
            "explaining": not work.done(),
        }
    return grounds


def _comparison(
    screen: Screen, old: DraftRecord, new: DraftRecord, findings: Sequence[Finding] | None
) -> dict[str, Any]:
    binder, revision = screen.binder, compare_drafts(old.text, new.text)
    before, after = screen.naming.text_of(old.id), screen.naming.text_of(new.id)
    pieces = []
    for change in revision.changes:
        was, now = before[change.old_start : change.old_end], after[change.new_start : change.new_end]
        pieces += [("same", now)] if change.kind == "equal" else [("removed", was), ("added", now)]
    lists: dict[str, list[Finding]] = {"mended": [], "remains": [], "removed": [], "untouched": []}
    proofread = screen.proofread(old)
    if proofread and findings is not None:
        for finding in screen.naming.unrevealing(old, kept_findings(binder, old.id, proofread.findings)):
            lists[revision.fate(finding, findings)].append(finding)
    for mark in binder.own(old.id).marks:
        if revision.unchanged_place(mark.start, mark.end) and mark.kind != "praise":
            lists["untouched"].append(as_finding(mark))
    mended, remaining, untouched = (
        [
            {"text": before[found.start : found.end], "topic": found.topic, "comment": found.message}
            for found in lists[name]
        ]
        for name in ("mended", "remains", "untouched")
    )
    return {
        "draft": old.id,
        "number": old.number,
        "pieces": [{"kind": kind, "text": text} for kind, text in pieces if text],
        "mended": mended,
        "remaining": remaining,
        "untouched": untouched,
    }
