"""The checker's findings as she has left them."""

from collections.abc import Iterable

from betyg.marking.marks import marks_in_text, without_accepted
from betyg.workspace.binder import Binder
from featurizer.checker.finding import Finding


def kept_findings(
    binder: Binder, draft_id: str, findings: Iterable[Finding], *, unnamed: bool = False
) -> list[Finding]:
    """Without those that she has dismissed, accepted, corrected herself, or left out for the pupil."""
    text, own = binder.drafts[draft_id].text, binder.own(draft_id)
    left_out = "spelling" if binder.is_without_spelling(binder.essay_of(draft_id)) else None
    dismissed = set(own.dismissed)
    kept = [
        finding
        for finding in without_accepted(text, findings, binder.assignment.accepted_words)
        if (finding.start, finding.end) not in dismissed
        and finding.kind != left_out
        and (unnamed or not finding.is_vague)
    ]
    return [mark for mark in marks_in_text(text, [*kept, *own.marks]) if isinstance(mark, Finding)]
