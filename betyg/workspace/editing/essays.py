"""Essays and their drafts: which is in use, whose it is, and the graded examples."""

import random
from dataclasses import replace
from typing import Any

from betyg.data.screening import screen
from betyg.marking.revision import compare_drafts
from betyg.school.draft import Draft
from betyg.school.ids import new_id
from betyg.school.pupil import Pupil
from betyg.store.workspace.records import (
    AssessmentRecord,
    AssignmentRecord,
    DraftRecord,
    EssayRecord,
    PupilRecord,
)
from betyg.store.workspace.store import Store
from betyg.wording.errors import UserError
from betyg.workspace.binder import Binder
from betyg.workspace.editing import classes
from betyg.workspace.editing.assessing import assessment_of
from betyg.workspace.editing.guards import hidden_levels
from betyg.workspace.fields import whole_characters
from betyg.workspace.scales import checked_grade


def new_numbers(binder: Binder, count: int) -> list[int]:
    """Shuffled, since the order of the files would give away the pupil behind a number."""
    first = max((essay.number for essay in binder.every_essay), default=0) + 1
    return random.SystemRandom().sample(range(first, first + count), count)


def add_draft(
    store: Store, essay_id: str, draft: Draft, *, in_use: bool = True, **fields: Any
) -> DraftRecord:
    """What she has dismissed, or said belongs, in the draft before holds where the text is unchanged."""
    essay, earlier = store.get(EssayRecord, essay_id), store.all(DraftRecord, essay_id)
    record = DraftRecord(
        new_id(), whole_characters(draft.text), files=tuple(map(whole_characters, draft.files)),
        styles=draft.styles, problem=draft.problem, doubts=draft.doubts, handed_in=draft.handed_in,
        essay=essay_id, number=max((old.number for old in earlier), default=0) + 1,
        picture_count=len(draft.pictures),
    )  # fmt: skip
    record = store.add(replace(record, **fields))
    store.add_pictures(record.id, draft.pictures)
    for old in earlier:
        if old.id == essay.draft:
            _carry_over(store, old, record)
    if in_use or not earlier:
        store.change(essay, draft=record.id)
    return record


def _carry_over(store: Store, old: DraftRecord, new: DraftRecord) -> None:
    for assessment in store.all(AssessmentRecord, old.id):
        if assessment.dismissed or assessment.belongs:
            revision = compare_drafts(old.text, new.text)
            dismissed, belongs = (
                tuple(filter(None, (revision.unchanged_place(*span) for span in spans)))
                for spans in (assessment.dismissed, assessment.belongs)
            )
            store.change(assessment_of(store, new.id), dismissed=dismissed, belongs=belongs)


def edit_essay(store: Store, id: str, changes: dict[str, Any], confirmed: bool = False) -> None:
    essay = store.get(EssayRecord, id)
    before = Binder.load(store, essay.assignment)
    if "draft" in changes:
        if (draft := store.get(DraftRecord, changes["draft"])).essay != id:
            raise UserError("page_errors.gone")
        store.change(draft, removed=False)
    if "rubric" in changes:
        if changes["rubric"] not in (rubric.id for rubric in before.assignment.rubrics):
            raise UserError("page_errors.gone")
        for pupil in before.drafts[essay.draft].pupils:
            store.change(store.get(PupilRecord, pupil.id), rubric=changes["rubric"])
    if name := changes.pop("name", ""):
        _rename(store, before, essay, name)
    store.change(essay, **changes)
    after = Binder.load(store, essay.assignment)
    if changes.get("removed") is False:
        after.refuse_overfull()
    if not confirmed and (count := hidden_levels(before, after)):
        raise UserError("page_errors.confirm_rubric", count=count)
    code = next((f"essay_{field}" for field in ("draft", "rubric") if field in changes), "essay_renamed")
    store.describe(
        code if "removed" not in changes else "essay_removed" if changes["removed"] else "essay_restored",
        essay,
    )


def _rename(store: Store, binder: Binder, essay: EssayRecord, name: str) -> None:
    """An essay whose writer wasn't known goes to the pupil of that name, or to a new one."""
    if essay.is_example or binder.assignment.origin:
        store.change(essay, title=name)
    elif essay.group or len(essay.pupils) > 1:
        store.change(essay, group=name)
    elif essay.pupils:
        classes.edit_pupil(store, essay.pupils[0], {"name": name})
    else:
        pupil_id = _pupil_named(store, binder, name)
        if any(pupil_id in other.pupils for other in binder.essays):
            raise UserError("page_errors.name_taken", name=name)
        named = store.change(essay, pupils=(pupil_id,), title="")
        for removed in binder.every_essay:
            if removed.pupils == named.pupils and not removed.is_example:
                classes.join_essays(store, removed, named)


def _pupil_named(store: Store, binder: Binder, name: str) -> str:
    known = (pupil for pupil in binder.pupils.values() if pupil.name.casefold() == name.casefold())
    return (next(known, None) or classes.enrol(store, binder.assignment.class_id, Pupil(name))).id


def remove_draft(store: Store, id: str, removed: bool) -> None:
    draft = store.get(DraftRecord, id)
    essay = store.get(EssayRecord, draft.essay)
    if removed and not _use_another(store, essay, draft):
        raise UserError("page_errors.only_draft")
    store.change(draft, removed=removed)
    store.describe("draft_removed" if removed else "draft_restored", essay, number=draft.number)


def _use_another(store: Store, essay: EssayRecord, draft: DraftRecord) -> bool:
    """Returns whether the essay has another draft."""
    others = [
        other for other in store.all(DraftRecord, essay.id) if other.id != draft.id and not other.removed
    ]
    if others and essay.draft == draft.id:
        store.change(essay, draft=max(others, key=lambda other: other.number).id)
    return bool(others)


def move_draft(store: Store, id: str, pupil_id: str, name: str) -> None:
    """To the pupil who really wrote it, or to a new one with this name. Its assessments go with it."""
    draft = store.get(DraftRecord, id)
    old = store.get(EssayRecord, draft.essay)
    binder = Binder.load(store, old.assignment)
    if old.is_example or draft.removed or not (pupil_id in binder.pupils or name):
        raise UserError("page_errors.gone")
    pupil_id = pupil_id if pupil_id in binder.pupils else _pupil_named(store, binder, name)
    if old.pupils == (pupil_id,):
        return
    theirs = (essay for essay in binder.every_essay if essay.pupils == (pupil_id,) and not essay.is_example)
    new = next(theirs, None) or store.add(
        EssayRecord(
            assignment=old.assignment,
            number=new_numbers(binder, 1)[0],
            draft=id,
            pupils=(pupil_id,),
            rubric=old.rubric,
        )
    )
    number = max((other.number for other in store.all(DraftRecord, new.id)), default=0) + 1
    store.change(draft, essay=new.id, number=number)
    store.change(new, draft=id, removed=False)
    if not _use_another(store, old, draft):
        if left := store.all(DraftRecord, old.id):
            store.change(old, draft=store.change(left[-1], removed=False).id, removed=True)
        else:
            store.unmake(old)
    store.describe("draft_moved", new)


def add_example(
    store: Store, assignment_id: str, title: str, draft: Draft, grade: str, pupils: tuple[str, ...] = ()
) -> str:
    """`pupils` are those who wrote it, if it comes from one of her classes."""
    assignment = store.get(AssignmentRecord, assignment_id)
    if problem := draft.problem or screen(draft.text):
        raise UserError(problem.reason)
    if not (grade := checked_grade(assignment.scale, grade)):
        raise UserError("page_errors.example_needs_grade")
    binder = Binder.load(store, assignment_id)
    essay = next((old for old in binder.examples if binder.drafts[old.draft].text == draft.text), None)
    if essay is None:
        number = len([old for old in binder.every_essay if old.is_example]) + 1
        essay = store.add(
            EssayRecord(
                assignment=assignment_id,
                number=-number,
                draft="",
                title=title,
                pupils=pupils,
                is_example=True,
            )
        )
        essay = replace(essay, draft=add_draft(store, essay.id, draft).id)
    store.change(assessment_of(store, essay.draft), grade=grade)
    Binder.load(store, assignment_id).refuse_overfull()
    store.describe("example_added", essay)
    return essay.id
