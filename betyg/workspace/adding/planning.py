"""What adding an upload would do, row by row. The preview shows it, and confirming carries it out."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from pathlib import PurePosixPath
from typing import Literal

from betyg.data.grades import is_no_basis, is_ungraded
from betyg.school.draft import Draft
from betyg.school.pupil import Pupil
from betyg.school.roster import Ground, PupilMatch, Roster
from betyg.store.workspace.records import EssayRecord
from betyg.wording.errors import UserError
from betyg.workspace.adding.likeness import Likeness, distance
from betyg.workspace.adding.uploads import Arrival, WaitingUpload
from betyg.workspace.binder import Binder
from betyg.workspace.editing.guards import grades_in
from betyg.workspace.scales import grade_on, scale_holding
from classifiers.scale import as_number

Status = Literal["new", "revised", "same", "earlier", "unlike", "unsure", "damaged", "removed", "grade"]
Action = Literal["add", "skip", "ask"]
ACTIONS: dict[Status, Action] = {
    "new": "add",
    "revised": "add",
    "grade": "add",
    "unlike": "ask",
    "unsure": "ask",
}
RESAVED = 0.5
"""A text that is so much nearer to an earlier draft than to the one in use is that draft."""


@dataclass(frozen=True)
class RowChoice:
    """What she has said of a row. None leaves it to the plan."""

    skip: bool | None = None
    pupil: str | None = None
    """A pupil's id, or "" for a new pupil."""
    name: str | None = None
    grade: str | None = None


@dataclass(eq=False)
class Slot:
    """An essay that is there, or that an earlier row of the plan makes."""

    writers: tuple[Pupil, ...]
    group: str = ""
    title: str = ""
    essay: EssayRecord | None = None
    drafts: list[Draft] = field(default_factory=list)
    in_use: Draft | None = None

    def twin_of(self, draft: Draft) -> Draft | None:
        """Its draft with the same content. Of files that can't be read, only the names can tell."""
        for own in filter(None, [self.in_use, *self.drafts]):
            if own.text == draft.text and (
                draft.text or (own.pictures, _file_names(own)) == (draft.pictures, _file_names(draft))
            ):
                return own
        return None

    def has_newer_than(self, draft: Draft) -> bool:
        """By the times, or since it is an earlier draft again, saved in another way."""
        if (in_use := self.in_use) is None or not (in_use.text and draft.text):
            return False
        if in_use.handed_in and draft.handed_in:
            return draft.handed_in < in_use.handed_in
        earlier = takewhile(lambda own: own is not in_use, self.drafts)
        nearest = min((distance(own.text, draft.text) for own in earlier), default=math.inf)
        return nearest < RESAVED * distance(in_use.text, draft.text)


@dataclass
class Step:
    row: int
    arrival: Arrival
    slot: Slot
    status: Status
    action: Action
    candidates: tuple[Pupil, ...] = ()
    twin: Draft | None = None
    """The draft that is there already."""
    in_use: bool = True
    is_by_name: bool = True
    """Whether the file's own name points to the pupil that it goes to."""
    grade: str = ""
    """Only one that will be stored."""
    grade_left_out: Literal["", "off_scale", "own_grade", "earlier_grade"] = ""


@dataclass(frozen=True)
class Plan:
    steps: list[Step]
    scale: tuple[str, ...]


def plan(binder: Binder, upload: WaitingUpload, choices: Mapping[int, RowChoice]) -> Plan:
    """`binder`'s drafts must have their pictures."""
    if binder.assignment.origin:
        raise UserError("page_errors.colleagues_assignment")
    chosen = {row: choices.get(row, RowChoice()) for row in range(len(upload.arrivals))}
    arrivals = [
        arrival if chosen[row].grade is None else replace(arrival, grade=chosen[row].grade or "")
        for row, arrival in enumerate(upload.arrivals)
    ]
    scale = _fitting_scale(
        binder,
        [arrival for row, arrival in enumerate(arrivals) if not chosen[row].skip],
        upload.platform_grades,
    )
    planner = Planner(binder, [arrival.draft for arrival in arrivals], scale, upload.has_grade_list)
    steps = [
        planner.step(row, arrivals[row], chosen[row])
        for row in sorted(chosen, key=lambda row: _age(arrivals[row]))
    ]
    return Plan(sorted(filter(None, steps), key=lambda step: step.row), scale)


def _age(arrival: Arrival) -> tuple[bool, str, int]:
    """A later draft has a later time, or a longer name, as in `Alva rättad` and `Alva (1)`."""
    return (
        arrival.is_stored,
        arrival.draft.handed_in,
        max((len(PurePosixPath(file).stem) for file in arrival.draft.files), default=0),
    )


def _file_names(draft: Draft) -> set[str]:
    return {PurePosixPath(file).name for file in draft.files}


def _fitting_scale(
    binder: Binder, arrivals: Sequence[Arrival], on_platform: Sequence[str]
) -> tuple[str, ...]:
    """An assignment with no grades yet takes the scale of the grades that come with the files."""
    labels = binder.assignment.scale
    grades = [arrival.grade for arrival in arrivals if not is_ungraded(arrival.grade)]
    if all(grade_on(labels, grade) for grade in grades) or grades_in(binder):
        return labels
    points = [
        level for arrival in arrivals for level in arrival.levels.values() if as_number(level) is not None
    ]
    return scale_holding(grades, points, on_platform or labels) or labels


class Planner:
    def __init__(
        self, binder: Binder, incoming: Sequence[Draft], scale: tuple[str, ...], has_grade_list: bool
    ) -> None:
        self._binder, self._scale, self._has_grade_list = binder, scale, has_grade_list
        self._roster = Roster(binder.pupils.values())
        self._slots: dict[object, Slot] = {}
        self._stored_texts: dict[str, list[Slot]] = defaultdict(list)
        self._file_counts = Counter(draft.files for draft in incoming)
        self._touched: set[Slot] = set()
        self._graded: set[int] = set()
        for essay in sorted(binder.every_essay, key=lambda essay: not essay.removed):
            if not essay.is_example:
                in_use = binder.drafts[essay.draft]
                slot = Slot(
                    in_use.pupils, essay.group, essay.title, essay, list(binder.drafts_of(essay)), in_use
                )
                self._slots[_key(slot) or essay.id] = slot
                for draft in slot.drafts:
                    self._stored_texts[draft.text].append(slot)
        texts = [binder.drafts[essay.draft].text for essay in binder.essays]
        texts = texts if len(texts) >= len(incoming) else [draft.text for draft in incoming]
        self._likeness = Likeness(binder.assignment.task, texts)

    def step(self, row: int, arrival: Arrival, choice: RowChoice) -> Step | None:
        draft = arrival.draft
        slot, candidates = self._stored_slot(draft) if arrival.is_stored else self._slot_for(draft, choice)
        if slot is None or (arrival.is_stored and slot in self._touched):
            return None
        twin = slot.twin_of(draft)
        status = "unsure" if candidates else self._status(slot, draft, twin)
        action = ACTIONS.get(status, "skip")
        is_insisted = choice.skip is False or bool(choice.pupil)
        if is_insisted and (
            status in ("unlike", "removed") or (status == "damaged" and choice.skip is False)
        ):
            action = "add"
        step = Step(
            row, arrival, slot, status, action, candidates or slot.writers * (status == "unlike"), twin
        )
        if len(draft.pupils) == 1 and slot.writers and slot.writers[0].id in self._binder.pupils:
            step.is_by_name = slot.writers[0].id in (pupil.id for pupil in self._find(draft.pupils[0]).pupils)
        if choice.skip:
            step.action = "skip"
            return step
        self._place_grade(step, is_from_list=self._has_grade_list and choice.grade is None)
        self._touched.add(slot)
        if step.action == "add":
            self._take(step)
        return step

    def _take(self, step: Step) -> None:
        slot, draft = step.slot, step.arrival.draft
        if step.twin is None:
            step.in_use = step.status != "damaged" and not slot.has_newer_than(draft)
            slot.drafts.append(draft)
            slot.in_use = draft if step.in_use else slot.in_use
        self._slots.setdefault(_key(slot) or slot, slot)

    def _stored_slot(self, draft: Draft) -> tuple[Slot | None, tuple[Pupil, ...]]:
        own = (
            slot for slot in self._stored_texts[draft.text] if any(old.id == draft.id for old in slot.drafts)
        )
        return next(own, None), ()

    def _slot_for(self, draft: Draft, choice: RowChoice) -> tuple[Slot, tuple[Pupil, ...]]:
        """Where it goes, and if that isn't sure, whose it may be."""
        if choice.pupil:
            if choice.pupil not in self._binder.pupils:
                raise UserError("page_errors.gone")
            return self._slot_of((self._binder.pupils[choice.pupil],)), ()
        if choice.name and draft.group and choice.pupil is None:
            draft = replace(draft, group=choice.name)
        elif choice.name:
            draft = replace(draft, group="", pupils=(Pupil(choice.name),))
        if choice.pupil == "":
            return Slot(tuple(Pupil(pupil.name) for pupil in draft.pupils), draft.group, draft.id), ()
        return self._slot_by_writers(draft, is_named=bool(choice.name))

    def _slot_by_writers(self, draft: Draft, is_named: bool) -> tuple[Slot, tuple[Pupil, ...]]:
        """`is_named` if she has typed the name, which then counts for more than the file."""
        if not is_named and (group := self._known_group(draft)):
            return group, ()
        if draft.group or len(draft.pupils) > 1:
            members = tuple(self._find(pupil).pupil or pupil for pupil in draft.pupils)
            return self._slot_of(members, draft.group), ()
        match = self._find(draft.pupils[0]) if draft.pupils else PupilMatch()
        if not is_named and (slot := self._with_same_file(draft, match)):
            return slot, ()
        if not draft.pupils:
            return self._with_title(draft) or Slot((), title=draft.id), ()
        if match.pupil or not match.pupils:
            return self._slot_of((match.pupil or draft.pupils[0],)), ()
        return self._among(draft, match)

    def _known_group(self, draft: Draft) -> Slot | None:
        """By its name, or by its files if she has renamed it. Without a list, a group looks like a pupil."""
        same = (
            slot
            for slot in self._stored_texts[draft.text]
            if slot.group and draft.files and slot.twin_of(draft)
        )
        renamed = (slot for slot in same if any(old.files == draft.files for old in slot.drafts))
        return self._slots.get(draft.name.casefold()) or (
            next(renamed, None) if self._file_counts[draft.files] == 1 else None
        )

    def _find(self, seen: Pupil) -> PupilMatch:
        if seen.id in self._binder.pupils:
            return PupilMatch((self._binder.pupils[seen.id],), True)
        return self._roster.find(seen, same_assignment=True)

    def _slot_of(self, writers: tuple[Pupil, ...], group: str = "") -> Slot:
        blank = Slot(writers, group)
        return self._slots.get(_key(blank), blank)

    def _with_same_file(self, draft: Draft, match: PupilMatch) -> Slot | None:
        """The essay that has this very file, though she may have renamed or moved it since."""
        found = [
            slot
            for slot in self._stored_texts[draft.text]
            if any(old.text == draft.text and _file_names(old) & _file_names(draft) for old in slot.drafts)
        ]
        ids = {pupil.id for pupil in match.pupils}
        if own := [slot for slot in found if ids & {pupil.id for pupil in slot.writers}]:
            return own[0] if len(own) == 1 else None
        exact = [slot for slot in found if any(old.files == draft.files for old in slot.drafts)]
        # The rows of a table all have its name, and two of them may hold the same text.
        is_own_file = self._file_counts[draft.files] == 1
        return exact[0] if len(exact) == 1 and draft.text and is_own_file else None

    def _with_title(self, draft: Draft) -> Slot | None:
        """A row's number or a title says nothing of the pupil, so the text must be alike too."""
        same = (
            slot
            for slot in self._stored_texts[draft.text]
            if draft.id and slot.title == draft.id and slot.twin_of(draft)
        )
        titled = (
            slot
            for slot in self._slots.values()
            if draft.id and slot.title == draft.id and slot not in self._touched
        )
        return next(same, None) or next(
            (slot for slot in titled if self._continues(slot, draft, is_same_pupil=False)), None
        )

    def _among(self, draft: Draft, match: PupilMatch) -> tuple[Slot, tuple[Pupil, ...]]:
        """A name that isn't enough is made sure by the text, or by there being nothing of hers to harm."""
        slots = [self._slot_of((pupil,)) for pupil in match.pupils]
        alike = [
            slot
            for slot in slots
            if (draft.text and slot.twin_of(draft)) or self._continues(slot, draft, is_same_pupil=False)
        ]
        is_only_namesake = len(slots) == 1 and match.ground >= Ground.LABEL
        if len(alike) == 1:
            return alike[0], ()
        if is_only_namesake and (not slots[0].drafts or not draft.text):
            return slots[0], ()
        return Slot(draft.pupils), match.pupils

    def _continues(self, slot: Slot, draft: Draft, *, is_same_pupil: bool) -> bool:
        return any(
            self._likeness.is_revision(old.text, draft.text, is_same_pupil=is_same_pupil)
            for old in slot.drafts
        )

    def _status(self, slot: Slot, draft: Draft, twin: Draft | None) -> Status:
        is_removed = bool(slot.essay and slot.essay.removed)
        has_left = bool(slot.writers) and all(getattr(pupil, "removed", False) for pupil in slot.writers)
        if twin:
            return "removed" if is_removed else "same" if twin is slot.in_use else "earlier"
        if has_left:
            return "removed"
        if slot.in_use is None or is_removed:
            return "new"
        if not draft.text and (slot.in_use.text or (slot.in_use.pictures and not draft.pictures)):
            return "damaged"
        return (
            "revised"
            if not slot.in_use.text or self._continues(slot, draft, is_same_pupil=True)
            else "unlike"
        )

    def _place_grade(self, step: Step, is_from_list: bool) -> None:
        """A grade goes to the text that it came with, and never takes the place of hers."""
        typed, draft = step.arrival.grade, step.twin or step.arrival.draft
        if (is_ungraded(typed) and not is_no_basis(typed)) or (
            step.action != "add" and step.status not in ("same", "earlier")
        ):
            return
        own = self._binder.own(draft.id).grade if step.twin and draft.id in self._binder.drafts else ""
        if (grade := grade_on(self._scale, typed)) is None:
            step.grade_left_out = "off_scale"
        elif own or id(draft) in self._graded:
            step.grade_left_out = "own_grade" if own not in ("", grade) else ""
        elif is_from_list and self._is_earlier_grade(step.slot, grade):
            step.grade_left_out = "earlier_grade"
        else:
            self._graded.add(id(draft))
            step.grade, step.action = grade, "add"
            step.status = "grade" if step.status in ("same", "earlier") else step.status

    def _is_earlier_grade(self, slot: Slot, grade: str) -> bool:
        """A platform's sheet still has the first draft's grade, without its sign, when the second comes."""
        drafts = self._binder.drafts_of(slot.essay) if slot.essay else ()
        given = {self._binder.final(draft.id).grade for draft in drafts}
        return bool(given & {grade, f"{grade}+", f"{grade}-"})


def _key(slot: Slot) -> object:
    """What an essay is found by. Nothing, if its writer isn't known."""
    return slot.group.casefold() or frozenset(pupil.id for pupil in slot.writers)
