"""Carrying out the plan for an upload."""

from collections.abc import Mapping
from dataclasses import replace

from betyg.school.pupil import Pupil
from betyg.school.rubric import Criterion, Rubric
from betyg.school.rubric_table import MOST_CRITERIA
from betyg.store.workspace.records import AssignmentRecord, DraftRecord, EssayRecord, PupilRecord
from betyg.store.workspace.store import Store
from betyg.wording.errors import UserError
from betyg.wording.messages import Message
from betyg.workspace.adding.planning import RowChoice, Slot, Step, plan
from betyg.workspace.adding.previewing import binder_with_pictures
from betyg.workspace.adding.uploads import WaitingUpload
from betyg.workspace.binder import Binder
from betyg.workspace.editing import classes
from betyg.workspace.editing.assessing import assessment_of, note_first_grade
from betyg.workspace.editing.essays import add_draft, new_numbers
from betyg.workspace.rubrics import level_in, names_of, rubric_with
from betyg.workspace.scales import grade_on


def store_upload(store: Store, upload: WaitingUpload, choices: Mapping[int, RowChoice]) -> list[Message]:
    """All of it or none. A grade that she has set is never replaced."""
    binder = binder_with_pictures(store, upload.assignment)
    planned = plan(binder, upload, choices)
    if unanswered := sum(step.action == "ask" for step in planned.steps):
        raise UserError("page_errors.unanswered", count=unanswered)
    store.change(binder.assignment, scale=planned.scale)
    steps = [step for step in planned.steps if step.action == "add"]
    writer = UploadWriter(store, binder, len({step.slot for step in steps if step.slot.essay is None}))
    for step in steps:
        writer.make_essay(step)
    # In the order of each essay's drafts, which isn't always that of the rows.
    for step in sorted(steps, key=_place_among_drafts):
        writer.carry_out(step)
    if upload.listed:
        classes.add_list(store, binder.assignment.class_id, upload.listed)
    classes.name_members(store, upload.assignment, upload.groups)
    if sheet := upload.grade_sheet:
        store.put_grade_sheet(upload.assignment, sheet.file, sheet.data)
    Binder.load(store, upload.assignment).refuse_overfull()
    _describe(store, upload, steps)
    if planned.scale == binder.assignment.scale:
        return []
    return [Message("page_notices.scale_changed", lowest=planned.scale[0], highest=planned.scale[-1])]


def _describe(store: Store, upload: WaitingUpload, steps: list[Step]) -> None:
    new, grades = [step.slot for step in steps if step.twin is None], sum(bool(step.grade) for step in steps)
    if len(new) == 1 and new[0].essay and len(new[0].drafts) > 1 and not grades:
        number = max(draft.number for draft in store.all(DraftRecord, new[0].essay.id))
        store.describe("draft_added", new[0].essay, number=number)
    elif steps or not upload.listed:
        store.describe("added", upload.assignment, count=len(new), grades=grades)
    else:
        store.describe(
            "grade_sheet_added" if upload.grade_sheet else "pupils_added", upload.assignment, count=0
        )


def _place_among_drafts(step: Step) -> tuple[int, bool]:
    draft = step.twin or step.arrival.draft
    return next(at for at, other in enumerate(step.slot.drafts) if other is draft), step.twin is not None


class UploadWriter:
    def __init__(self, store: Store, binder: Binder, new_essays: int) -> None:
        self._store, self._binder = store, binder
        self._numbers = new_numbers(binder, new_essays)
        self._pupils: dict[str, str] = {id: id for id in binder.pupils}
        """The stored id of each pupil in the plan."""
        self._drafts: dict[int, str] = {id(draft): draft.id for draft in binder.drafts.values()}
        """The stored id of each draft in the plan, by identity, since two rows may be equal."""

    def make_essay(self, step: Step) -> None:
        slot, store = step.slot, self._store
        pupils = tuple(dict.fromkeys(map(self._stored_pupil, slot.writers)))
        if slot.essay is None:
            usual = {store.get(PupilRecord, id).rubric for id in pupils}
            rubric = next((rubric.id for rubric in self._binder.assignment.rubrics if rubric.id in usual), "")
            slot.essay = store.add(
                EssayRecord(
                    assignment=self._binder.assignment.id, number=self._numbers.pop(), draft="",
                    pupils=pupils, group=slot.group, title="" if pupils else slot.title, rubric=rubric,
                )
            )  # fmt: skip
        self._remember_writers(slot, step, pupils)

    def _stored_pupil(self, pupil: Pupil) -> str:
        if pupil.id not in self._pupils:
            self._pupils[pupil.id] = classes.enrol(self._store, self._binder.assignment.class_id, pupil).id
        return self._pupils[pupil.id]

    def _remember_writers(self, slot: Slot, step: Step, pupils: tuple[str, ...]) -> None:
        if slot.essay is None or step.arrival.is_stored:
            return
        essay, seen = self._store.get(EssayRecord, slot.essay.id), step.arrival.draft.pupils
        numbers = {
            self._pupils[pupil.id]: classes.numbers_for_one_assignment(pupil) for pupil in slot.writers
        }
        # A file that she has given to somebody else teaches nothing about that pupil's names.
        if len(seen) == len(pupils) == 1 and step.is_by_name:
            numbers[pupils[0]] = classes.numbers_for_one_assignment(seen[0]) or numbers[pupils[0]]
            if pupils[0] in self._binder.pupils:
                classes.recognise(self._store, pupils[0], seen[0])
        self._store.change(
            essay, numbers={**essay.numbers, **{id: own for id, own in numbers.items() if own}}, removed=False
        )

    def carry_out(self, step: Step) -> None:
        if (essay := step.slot.essay) is None:
            return
        draft = step.twin or step.arrival.draft
        if step.twin is None:
            self._drafts[id(draft)] = add_draft(self._store, essay.id, draft, in_use=step.in_use).id
        if step.grade or step.arrival.comment or any(step.arrival.levels.values()):
            own = assessment_of(self._store, self._drafts[id(draft)])
            levels = {**self._levels(essay, step.arrival.levels), **own.levels}
            self._store.change(
                own, grade=own.grade or step.grade, comment=own.comment or step.arrival.comment, levels=levels
            )
            note_first_grade(self._store, own.draft)

    def _levels(self, essay: EssayRecord, given: Mapping[str, str]) -> dict[str, str]:
        """A workbook's columns. One with grades becomes a criterion, unless the rubric has levels."""
        assignment = self._store.get(AssignmentRecord, essay.assignment)
        rubric = rubric_with(assignment, essay.rubric) or Rubric("", ())
        known = {name for criterion in rubric.criteria for name in names_of(criterion)}
        new = [
            Criterion(name)
            for name, typed in given.items()
            if name not in known and grade_on(assignment.scale, typed)
        ]
        if new and not rubric.levels and len(rubric.criteria) + len(new) <= MOST_CRITERIA:
            rubric = replace(rubric, criteria=(*rubric.criteria, *new))
            rubrics = tuple(rubric if old.id == rubric.id else old for old in assignment.rubrics)
            self._store.change(assignment, rubrics=rubrics or (rubric,))
        return {
            criterion.id: level
            for criterion in rubric.criteria
            for name in names_of(criterion) & given.keys()
            if (level := level_in(rubric, assignment.scale, given[name]))
        }
