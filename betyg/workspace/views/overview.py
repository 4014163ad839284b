"""All that one screen of the page shows, as one value."""

from dataclasses import dataclass, field
from datetime import date
from typing import Any

from betyg import limits
from betyg.data.essay_input import MODEL_WRITTEN
from betyg.review.grading import scales_of
from betyg.school.assessment import MARK_KINDS
from betyg.school.rubric import CRITERION_KINDS
from betyg.store.workspace.database import WorkspaceTrouble
from betyg.store.workspace.records import AssignmentRecord, ClassRecord, PupilRecord
from betyg.workspace.binder import Binder
from betyg.workspace.fields import COMMENT_CHARS
from betyg.workspace.views.changes import shown_change
from betyg.workspace.views.open_assignment import open_assignment
from betyg.workspace.views.screen import Screen
from betyg.workspace.views.term import open_class, open_pupil
from betyg.workspace.workspace import Workspace


@dataclass(frozen=True)
class Wanted:
    """The ids of what the screen has open. One that isn't there gives None."""

    assignment: str = ""
    essays: list[str] = field(default_factory=list)
    draft: str = ""
    compare: str = ""
    summary: bool = False
    school_class: str = ""
    pupil: str = ""


def overview(workspace: Workspace, wanted: Wanted, can_quit: bool) -> dict[str, Any]:
    say, backups = workspace.phrases(), workspace.store.database.backups
    shown = {
        "revision": 0,
        "identity": "",
        "temporary": workspace.temporary,
        "language": say.language,
        "working": workspace.analyst.encoder.is_downloading,
        "trouble": None,
        "backups": [backup._asdict() for backup in backups.listed()] if backups else [],
        "preferences": workspace.preferences(),
        "setup": _setup(workspace) | {"can_quit": can_quit},
        "last_change": None,
        "classes": [],
        "assignments": [],
        **dict.fromkeys(("assignment", "class", "pupil")),
    }
    try:
        stored, binder = _stored(workspace, wanted)
        if binder:
            screen = Screen(workspace, binder)
            stored["assignment"] = open_assignment(
                screen, wanted.essays, wanted.draft, wanted.compare, wanted.summary
            )
            shown["working"] = shown["working"] or screen.is_working
    except WorkspaceTrouble as trouble:
        return shown | {"trouble": {"code": trouble.kind, "text": trouble.message.say(say.language)}}
    workspace.analyst.warm_up()  # No sooner, since loading holds the GIL and would hold up the page.
    if workspace.uses_encoder():
        workspace.analyst.warm_up(with_encoder=True)
    return shown | stored


def _stored(workspace: Workspace, wanted: Wanted) -> tuple[dict[str, Any], Binder | None]:
    store, preferences = workspace.store, workspace.preferences()
    with store.database.lock:
        classes = {school_class.id: school_class for school_class in store.all(ClassRecord)}
        assignments = [
            assignment
            for assignment in reversed(store.all(AssignmentRecord))
            if not classes[assignment.class_id].removed
        ]
        counts, sizes, latest = store.counts(), store.class_sizes(), store.history.latest()
        school_class, pupil = classes.get(wanted.school_class), store.find(PupilRecord, wanted.pupil)
        stored = {
            "revision": store.revision(),
            "identity": store.identity(),
            "last_change": latest and shown_change(store, latest, preferences.hide_names),
            "classes": [_listed_class(known, sizes.get(id, 0)) for id, known in classes.items()],
            "assignments": [
                _listed(known, classes[known.class_id], counts.get(known.id, (0, 0))) for known in assignments
            ],
            "class": open_class(store, school_class) if school_class and not school_class.removed else None,
            "pupil": open_pupil(store, pupil, workspace.phrases())
            if pupil and not pupil.merged_into
            else None,
        }
        is_there = any(known.id == wanted.assignment and not known.removed for known in assignments)
        return stored, Binder.load(store, wanted.assignment) if is_there else None


def _listed_class(school_class: ClassRecord, pupils: int) -> dict[str, Any]:
    return {
        name: getattr(school_class, name) for name in ("id", "name", "erase_after", "is_sample", "removed")
    } | {
        "pupils": pupils,
        "erase_due": "" < school_class.erase_after < date.today().isoformat(),
    }


def _listed(
    assignment: AssignmentRecord, school_class: ClassRecord, counts: tuple[int, int]
) -> dict[str, Any]:
    return {name: getattr(assignment, name) for name in ("id", "name", "class_id", "created", "removed")} | {
        "class_name": school_class.name,
        "essays": counts[0],
        "graded": counts[1],
        "is_copy": bool(assignment.origin),
        "is_sample": school_class.is_sample,
    }


def _setup(workspace: Workspace) -> dict[str, Any]:
    analyst, model = workspace.analyst, workspace.analyst.model
    return {
        "language": analyst.language,
        "languages": analyst.languages,
        "model": model and {"scales": scales_of(model), "demo": MODEL_WRITTEN in model.caveats},
        "upload_bytes": limits.WEB_UPLOAD_BYTES,
        "essay_chars": limits.ESSAY_CHARS,
        "comment_chars": COMMENT_CHARS,
        "suggestions_forbidden": not analyst.suggestions_allowed,
        "mark_kinds": MARK_KINDS,
        "criterion_kinds": CRITERION_KINDS,
        "encoder": analyst.encoder.described(
            workspace.preferences().encoder, not workspace.temporary, workspace.phrases()
        ),
    }
