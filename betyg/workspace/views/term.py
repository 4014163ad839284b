"""A class and a pupil over the term."""

from collections.abc import Iterator
from typing import Any

from betyg.data.headers import fold
from betyg.marking.levels import reached_levels
from betyg.store.workspace.records import AssignmentRecord, ClassRecord, DraftRecord, EssayRecord, PupilRecord
from betyg.store.workspace.store import Store
from betyg.wording import Phrases
from betyg.workspace.binder import Binder
from betyg.workspace.editing.classes import pupils_in
from betyg.workspace.rubrics import worded


def open_class(store: Store, school_class: ClassRecord) -> dict[str, Any]:
    """Its pupils by its assignments. One who has been moved to another class is left out."""
    assignments = [
        assignment for assignment in store.all(AssignmentRecord, school_class.id) if not assignment.removed
    ]
    pupils = sorted(pupils_in(store, school_class.id), key=lambda pupil: fold(pupil.name))
    cells: dict[str, dict[str, Any]] = {pupil.id: {} for pupil in pupils}
    for assignment in assignments:
        grades = store.final_grades(assignment.id)
        for essay in store.all(EssayRecord, assignment.id):
            if not (essay.removed or essay.is_example):
                cell = {"essay": essay.id, "grade": grades.get(essay.draft, ""), "earlier_grade": ""}
                if not cell["grade"] and grades:
                    cell["earlier_grade"] = _earlier_grade(store, essay, grades)
                for id in cells.keys() & essay.pupils:
                    if cell["grade"] or assignment.id not in cells[id]:
                        cells[id][assignment.id] = cell
    return {
        **_fields(school_class, "id", "name", "erase_after", "sheet", "is_sample"),
        "assignments": [_fields(assignment, "id", "name", "created", "scale") for assignment in assignments],
        "pupils": [
            _fields(pupil, "id", "name", "other_names", "without_spelling", "removed")
            | {"essays": cells[pupil.id]}
            for pupil in pupils
        ],
    }


def _earlier_grade(store: Store, essay: EssayRecord, grades: dict[str, str]) -> str:
    drafts = sorted(store.all(DraftRecord, essay.id), key=lambda draft: -draft.number)
    return next((grades[draft.id] for draft in drafts if draft.id in grades and not draft.removed), "")


def drafts_by(
    store: Store, pupil_id: str, *, removed_too: bool = False
) -> Iterator[tuple[Binder, EssayRecord, DraftRecord]]:
    """In any class, by the assignments' age. Each binder holds that one essay."""
    binders = [
        Binder.load(store, essay.assignment, essay.id)
        for essay in store.essays_by(pupil_id)
        if not essay.is_example
    ]
    for binder in sorted(binders, key=lambda binder: binder.assignment.created):
        (essay,) = binder.every_essay
        for draft in binder.drafts_of(essay):
            if removed_too or not binder.is_removed(draft):
                yield binder, essay, draft


def open_pupil(store: Store, pupil: PupilRecord, say: Phrases) -> dict[str, Any]:
    texts = []
    for binder, essay, draft in drafts_by(store, pupil.id):
        final, rubric = binder.final(draft.id), binder.rubric_of(essay)
        levels = reached_levels(rubric and worded(rubric, say), final.levels)
        texts.append(
            {
                "assignment": binder.assignment.id,
                "name": binder.assignment.name,
                "essay": essay.id,
                "draft": draft.id,
                "number": draft.number,
                "added": draft.handed_in or draft.added,
                "in_use": draft.id == essay.draft,
                "grade": final.grade,
                "comment": final.comment,
                "levels": [_fields(reached, "criterion", "level") for reached in levels],
            }
        )
    return _fields(pupil, "id", "name", "class_id", "other_names", "without_spelling", "sheet", "removed") | {
        "texts": texts
    }


def _fields(record: object, *names: str) -> dict[str, Any]:
    return {name: getattr(record, name) for name in names}
