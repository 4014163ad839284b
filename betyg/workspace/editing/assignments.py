"""Making an assignment, and changing its settings."""

from collections.abc import Mapping, Sequence
from typing import Any

from betyg.data.grades import NO_BASIS
from betyg.school.rubric import Rubric
from betyg.store.workspace.records import AssignmentRecord, ClassRecord
from betyg.store.workspace.store import Store
from betyg.wording import Phrases
from betyg.wording.errors import UserError
from betyg.workspace.binder import Binder
from betyg.workspace.editing import classes
from betyg.workspace.editing.guards import grades_in, hidden_levels, refuse_conflict
from betyg.workspace.rubrics import default_rubric
from betyg.workspace.scales import grade_on, scale_labels
from classifiers.scale import LETTERS


def add_assignment(store: Store, changes: dict[str, Any], language: str, say: Phrases) -> str:
    name = changes.pop("class_name", "")
    school_class = classes.class_named(store, name) or store.add(ClassRecord(name=name))
    blank = AssignmentRecord(
        say("page_notices.untitled"),
        LETTERS,
        language,
        rubrics=(default_rubric(say),),
        class_id=school_class.id,
    )
    id = store.add(blank).id
    edit_assignment(store, id, changes)
    store.describe("assignment_added", id)
    return id


def edit_assignment(
    store: Store,
    id: str,
    changes: dict[str, Any],
    was: Mapping[str, Any] | None = None,
    confirmed: bool = False,
) -> None:
    before = Binder.load(store, id)
    refuse_conflict(before.assignment, changes, was or {})
    if (class_name := changes.pop("class_name", None)) is not None:
        classes.move_assignment(store, before, class_name)
    if "scale" in changes:
        changes["scale"] = scale_labels(changes["scale"])
        _guard_scale(before, changes["scale"], confirmed)
    if "rubrics" in changes:
        changes["rubrics"] = _checked_rubrics(changes["rubrics"])
    if changes.get("removed") is False:
        store.change(before.school_class, removed=False)
    store.change(before.assignment, **changes)
    if "rubrics" in changes:
        _follow_rubrics(store, before, confirmed)
    code = next((field for field in ("scale", "rubrics") if field in changes), "settings")
    if "removed" in changes:
        code = "assignment_removed" if changes["removed"] else "assignment_restored"
    store.describe(code, id)


def _guard_scale(binder: Binder, labels: tuple[str, ...], confirmed: bool) -> None:
    grades = [grade for grade in grades_in(binder) if grade != NO_BASIS]
    if stranded := sorted({grade for grade in grades if grade_on(labels, grade) is None}):
        raise UserError("page_errors.grades_off_scale", grades=stranded)
    if grades and labels != binder.assignment.scale and not confirmed:
        old = binder.assignment.scale
        raise UserError(
            "page_errors.confirm_scale", count=len(grades), lowest=labels[0], highest=labels[-1],
            levels=len(labels), old_lowest=old[0], old_highest=old[-1], old_levels=len(old),
        )  # fmt: skip


def _checked_rubrics(rubrics: Sequence[Rubric]) -> tuple[Rubric, ...]:
    keys = [[rubric.id for rubric in rubrics]]
    for rubric in rubrics:
        for parts in (rubric.criteria, rubric.levels):
            keys += [[part.id for part in parts], [part.name.casefold() for part in parts]]
    if any(len(set(own)) < len(own) for own in keys):
        raise UserError("page_errors.rubric_twice")
    return tuple(rubrics)


def _follow_rubrics(store: Store, before: Binder, confirmed: bool) -> None:
    """An essay that has levels keeps its rubric, and one that has none gets that which its pupil had last."""
    after = Binder.load(store, before.assignment.id)
    ids = [rubric.id for rubric in after.assignment.rubrics]
    new_ids = set(ids) - {rubric.id for rubric in before.assignment.rubrics}
    for essay in before.every_essay:
        rubric = before.rubric_of(essay)
        if any(before.final(draft.id).levels for draft in before.drafts_of(essay)):
            if rubric and rubric.id in ids[1:]:
                store.change(essay, rubric=rubric.id)
        elif usual := {pupil.rubric for pupil in map(before.pupils.get, essay.pupils) if pupil} & new_ids:
            store.change(essay, rubric=min(usual))
    after = Binder.load(store, before.assignment.id)
    if not confirmed and (count := hidden_levels(before, after)):
        raise UserError("page_errors.confirm_rubric", count=count)
    if not confirmed and _reorders_levels_in_use(before, after):
        raise UserError("page_errors.confirm_levels")


def _reorders_levels_in_use(before: Binder, after: Binder) -> bool:
    for essay in before.every_essay:
        old, new = before.rubric_of(essay), after.rubric_of(essay)
        if old and new and before.final(essay.draft).levels:
            old_ids, new_ids = ([level.id for level in rubric.levels] for rubric in (old, new))
            if [id for id in old_ids if id in new_ids] != [id for id in new_ids if id in old_ids]:
                return True
    return False


def accept_word(store: Store, id: str, word: str, accepted: bool) -> None:
    assignment = store.get(AssignmentRecord, id)
    others = tuple(other for other in assignment.accepted_words if other != word)
    store.change(assignment, accepted_words=(*others, word) if accepted else others)
    store.describe("word_accepted" if accepted else "word_marked", id)
