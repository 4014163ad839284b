"""Graded texts from her earlier assignments, as examples for another."""

from typing import Any

from betyg.data.grades import NO_BASIS
from betyg.school.draft import Draft
from betyg.store.workspace.records import AssignmentRecord, ClassRecord, DraftRecord, EssayRecord
from betyg.workspace.binder import Binder
from betyg.workspace.editing.essays import add_example
from betyg.workspace.naming import essay_name
from betyg.workspace.views.rows import count_words
from betyg.workspace.workspace import Workspace

ASSIGNMENTS_OFFERED = 20


def example_choices(workspace: Workspace, assignment_id: str) -> list[dict[str, Any]]:
    """From her latest assignments with the same scale and language, those of the same name first."""
    store, say, hidden = workspace.store, workspace.phrases(), workspace.preferences().hide_names
    wanted = store.get(AssignmentRecord, assignment_id)
    others = [
        other
        for other in reversed(store.all(AssignmentRecord))
        if (other.scale, other.language) == (wanted.scale, wanted.language) and other.id != wanted.id
        and not (other.removed or store.get(ClassRecord, other.class_id).removed)
    ]  # fmt: skip
    choices = []
    for other in sorted(others, key=lambda other: other.name != wanted.name)[:ASSIGNMENTS_OFFERED]:
        binder = Binder.load(store, other.id)
        for essay in (*binder.examples, *binder.essays):
            draft, grade = binder.drafts[essay.draft], binder.final(essay.draft).grade
            if draft.text and grade not in ("", NO_BASIS):
                choices.append(
                    {
                        "draft": draft.id,
                        "name": essay_name(essay, draft.pupils, say, hidden),
                        "assignment": other.name,
                        "class_name": binder.school_class.name,
                        "grade": grade,
                        "words": count_words(draft.text),
                    }
                )
    return choices


def copy_as_example(workspace: Workspace, assignment_id: str, draft_id: str) -> str:
    """The copy has no names in it."""
    store = workspace.store
    essay = store.get(EssayRecord, store.get(DraftRecord, draft_id).essay)
    binder = Binder.load(store, essay.assignment)
    naming = workspace.naming(binder, hidden=True)
    copy = Draft("", naming.text_of(draft_id), styles=binder.drafts[draft_id].styles)
    title = essay.title if essay.is_example else ""
    return add_example(store, assignment_id, title, copy, binder.final(draft_id).grade, essay.pupils)
