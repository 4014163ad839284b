"""The essay that she is reading: its text, its marks, and the reasons for its suggestion."""

from dataclasses import dataclass, field
from typing import Any

from betyg.marking.marks import TEACHER, is_acceptable
from betyg.review.reasons import Explanation
from betyg.review.suggesting import wording
from betyg.store.workspace.records import Preferences, StoredAssignment, StoredEssay
from betyg.workspace.anonymity import masked
from betyg.workspace.background import is_done_soon
from betyg.workspace.marking import marks_of
from betyg.workspace.workspace import ClassResult, Workspace


@dataclass
class OpenEssay:
    text: str
    versions: list[int]
    dismissed: int
    marks: list[dict[str, Any]] | None
    """None while the checker is at work."""
    reasons: list[str] = field(default_factory=list)
    explanation: Explanation | None = None
    """The model's own reasons, if the suggestions start from one."""
    explaining: bool = False


def shown_text(essay: StoredEssay, preferences: Preferences) -> str:
    return masked(essay.text, essay.name) if preferences.hide_names else essay.text


def open_essay(
    workspace: Workspace, assignment: StoredAssignment, essay: StoredEssay, result: ClassResult, position: int
) -> OpenEssay:
    """Like the suggestion, its reasons wait for her own grade."""
    preferences, say = workspace.store.preferences(), workspace.phrases()
    text = shown_text(essay, preferences)
    opened = OpenEssay(
        text,
        versions=[one["version"] for one in workspace.store.versions(essay.id)],
        dismissed=len(essay.dismissed),
        marks=_marks(workspace, assignment, essay, text) if preferences.show_marks else [],
    )
    comparison, model = result.comparison, workspace.analyst.model_for(assignment)
    if comparison is None or not (essay.grade or preferences.suggest_first):
        return opened
    opened.reasons = wording.reasons(comparison, position, say)
    if model and not model.cross_prompt and comparison.model and comparison.placed[position]:
        explaining = workspace.background.explanation(model, essay, assignment.prompt, say)
        opened.explaining = not explaining.done()
        if not opened.explaining and not explaining.exception() and explaining.result().grade:
            opened.explanation = explaining.result()
    return opened


def _marks(
    workspace: Workspace, assignment: StoredAssignment, essay: StoredEssay, shown: str
) -> list[dict[str, Any]] | None:
    checking = workspace.background.findings(essay, assignment.language)
    if not is_done_soon(checking):
        return None
    return [
        mark._asdict() | {"own": mark.rule == TEACHER, "acceptable": is_acceptable(mark)}
        for mark in marks_of(essay, assignment, [] if checking.exception() else checking.result())
        # A mark on a hidden name would spell it out in its advice.
        if shown[mark.start : mark.end] == essay.text[mark.start : mark.end]
    ]
