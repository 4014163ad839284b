"""All that the page shows, as one value. What she has chosen not to see is left out of it."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from betyg import limits
from betyg.data.essay_input import MODEL_WRITTEN
from betyg.marking.common_errors import CommonError, common_errors
from betyg.review.suggesting import wording
from betyg.review.suggesting.results import ClassSuggestions
from betyg.store.workspace.records import Preferences, StoredAssignment, StoredEssay
from betyg.wording import Phrases
from betyg.workspace.analyst import scales_of
from betyg.workspace.anonymity import alias
from betyg.workspace.background import Unfinished
from betyg.workspace.cograding import ColleagueAgreement, agreements
from betyg.workspace.editing import grade_on
from betyg.workspace.fields import COMMENT_CHARS
from betyg.workspace.marking import marks_of
from betyg.workspace.open_essay import OpenEssay, open_essay, shown_text
from betyg.workspace.rows import EssayRow, row_of
from betyg.workspace.workspace import Workspace
from featurizer.checker.finding import KINDS
from featurizer.checker.kinds import kind_name


@dataclass
class OpenAssignment:
    about: dict[str, Any]
    rows: list[EssayRow]
    removed: list[dict[str, Any]]
    analysis: Unfinished | None
    state: str | None
    status: list[str]
    agreements: list[ColleagueAgreement]
    essays: dict[int, OpenEssay] = field(default_factory=dict)
    common_errors: list[CommonError] | None = None
    checking: Unfinished | None = None


@dataclass(frozen=True)
class Overview:
    revision: int
    temporary: bool
    language: str
    preferences: Preferences
    setup: dict[str, Any]
    assignments: list[dict[str, Any]]
    assignment: OpenAssignment | None


def overview(
    workspace: Workspace, assignment_id: int | None, essay_ids: Sequence[int], with_errors: bool
) -> Overview:
    """With one assignment open if it is there, and in that the texts of `essay_ids`."""
    store = workspace.store
    revision = store.revision()  # First, so that a change made meanwhile makes the page ask again.
    assignments, counts = store.assignments(), store.counts()
    listed = [
        {
            **{name: getattr(one, name) for name in ("id", "name", "class_name", "created", "removed")},
            **dict(zip(("essays", "graded"), counts.get(one.id, (0, 0)), strict=True)),
            "is_copy": bool(one.origin),
        }
        for one in assignments
    ]
    wanted = next((one for one in assignments if one.id == assignment_id and not one.removed), None)
    opened = _open_assignment(workspace, wanted, essay_ids, with_errors) if wanted else None
    language = workspace.phrases().language
    return Overview(
        revision, workspace.temporary, language, store.preferences(), _setup(workspace), listed, opened
    )


def _setup(workspace: Workspace) -> dict[str, Any]:
    analyst, model = workspace.analyst, workspace.analyst.model
    return {
        "language": analyst.language,
        "languages": analyst.languages,
        "model": model and {"scales": scales_of(model), "demo": MODEL_WRITTEN in model.caveats},
        "upload_bytes": limits.WEB_UPLOAD_BYTES,
        "essay_chars": limits.ESSAY_CHARS,
        "comment_chars": COMMENT_CHARS,
    }


def _open_assignment(
    workspace: Workspace, assignment: StoredAssignment, essay_ids: Sequence[int], with_errors: bool
) -> OpenAssignment:
    store, say, preferences = workspace.store, workspace.phrases(), workspace.store.preferences()

    def name_of(essay: StoredEssay) -> str:
        return alias(essay, say) if preferences.hide_names else essay.name

    essays = store.essays(assignment.id)
    result = workspace.result(assignment, essays, [name_of(essay) for essay in essays])
    rows = [
        row_of(essay, name_of(essay), own, say, not preferences.suggest_first, preferences.hide_names)
        for essay, own in zip(essays, result.by_essay, strict=True)
    ]
    opened = OpenAssignment(
        about=_about(workspace, assignment),
        rows=rows,
        removed=[{"id": one.id, "name": name_of(one)} for one in store.essays(assignment.id, removed=True)],
        analysis=result.unfinished,
        state=result.suggestions.state if result.suggestions else None,
        status=_status(result.suggestions, say) if result.suggestions else [],
        agreements=agreements(assignment, essays, store.colleague_grades(assignment.id)),
    )
    for position, essay in enumerate(essays):
        if essay.id in essay_ids:
            opened.essays[essay.id] = open_essay(workspace, assignment, essay, result, position)
    if with_errors:
        findings = workspace.background.class_findings(essays, assignment.language)
        if isinstance(findings, Unfinished):
            opened.checking = findings
        else:
            opened.common_errors = common_errors(
                (shown_text(essay, preferences), marks_of(essay, assignment, own))
                for essay, own in zip(essays, findings, strict=True)
            )
    return opened


def _about(workspace: Workspace, assignment: StoredAssignment) -> dict[str, Any]:
    sheet = workspace.store.grade_sheet(assignment.id)
    return {name: value for name, value in asdict(assignment).items() if name not in ("key", "origin")} | {
        "is_copy": bool(assignment.origin),
        "has_signs": grade_on(assignment.scale, f"{assignment.scale[0]}+") is not None,
        "uses_model": workspace.analyst.model_for(assignment) is not None,
        "grade_sheet": sheet and sheet[0],
        "topics": [kind_name(kind, assignment.language) for kind in KINDS if kind != "other"],
    }


def _status(suggestions: ClassSuggestions, say: Phrases) -> list[str]:
    """The command says that it has ordered the class. The page keeps that order to itself."""
    ordered, instead = (
        say(key, count=suggestions.needed) for key in ("suggest.no_grades", "page.first_grades")
    )
    return [instead if line == ordered else line for line in wording.status(suggestions, say)]
