"""Classes and their pupils."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from betyg.data.headers import fold
from betyg.school.pupil import Pupil
from betyg.school.roster import ONE_ASSIGNMENT, Ground, PupilMatch, Roster, merged
from betyg.store.workspace.records import AssignmentRecord, ClassRecord, DraftRecord, EssayRecord, PupilRecord
from betyg.store.workspace.store import Store
from betyg.wording.errors import UserError
from betyg.wording.messages import Message
from betyg.workspace.binder import Binder


def class_named(store: Store, name: str) -> ClassRecord | None:
    named = (known for known in store.all(ClassRecord) if known.name and not known.removed)
    return next((known for known in named if fold(known.name) == fold(name)), None)


def add_class(store: Store, changes: dict[str, Any]) -> str:
    id = store.add(ClassRecord()).id
    edit_class(store, id, changes)
    store.describe("class_added")
    return id


def edit_class(store: Store, id: str, changes: dict[str, Any]) -> None:
    """Its assignments are out of sight for as long as it is removed."""
    stored = store.get(ClassRecord, id)
    if "sheet" in changes:
        given = {name: value for name, value in changes["sheet"].items() if value is not None}
        changes["sheet"] = replace(stored.sheet, **given)
    namesake = class_named(store, name := changes.get("name", stored.name))
    if namesake and namesake.id != id and not changes.get("removed", stored.removed):
        raise UserError("page_errors.class_taken", name=name)
    store.change(stored, **changes)
    store.describe("class_removed" if changes.get("removed") else "class_changed")


def pupils_in(store: Store, class_id: str) -> list[PupilRecord]:
    return [pupil for pupil in store.all(PupilRecord, class_id) if not pupil.merged_into]


def numbers_for_one_assignment(pupil: Pupil) -> tuple[str, ...]:
    """Moodle numbers its pupils anew for each assignment."""
    return tuple(number for number in pupil.numbers if number.startswith(ONE_ASSIGNMENT))


def _lasting(pupil: Pupil) -> Pupil:
    numbers = tuple(number for number in pupil.numbers if number not in numbers_for_one_assignment(pupil))
    return Pupil(pupil.name, pupil.other_names, numbers, pupil.id)


def enrol(store: Store, class_id: str, seen: Pupil, *, is_listed: bool = False) -> PupilRecord:
    name, others = _told_apart(store, class_id, seen)
    return store.add(
        PupilRecord(name, others, _lasting(seen).numbers, class_id=class_id, is_listed=is_listed)
    )


def _told_apart(store: Store, class_id: str, pupil: Pupil) -> tuple[str, tuple[str, ...]]:
    """Her name and other names. A namesake gets a number, and answers to the plain name too."""
    taken, numbered = store.pupil_names(class_id), (f"{pupil.name} ({number})" for number in count(2))
    if pupil.name not in taken:
        return pupil.name, pupil.other_names
    return next(name for name in numbered if name not in taken), (*pupil.other_names, pupil.name)


def recognise(store: Store, id: str, seen: Pupil) -> PupilRecord:
    """Remember the names and numbers that a pupil has now been seen under."""
    known = store.get(PupilRecord, id)
    both = merged(_lasting(known), _lasting(seen))
    # A name that she has been renamed from doesn't come back.
    name = known.name if known.is_listed or both.name in known.other_names else both.name
    others = tuple(other for other in dict.fromkeys((*both.other_names, both.name)) if other != name)
    return store.change(known, name=name, other_names=others, numbers=both.numbers)


def add_list(store: Store, class_id: str, listed: Sequence[Pupil]) -> list[Message]:
    """One who may or may not be in the class already is added, and she is told, since two can be merged."""
    known = pupils_in(store, store.get(ClassRecord, class_id).id)
    added, unsure, numbered = 0, [], []
    for seen, match in zip(listed, found_in(known, listed), strict=True):
        if match.pupil:
            store.change(recognise(store, match.pupil.id, seen), is_listed=True)
            continue
        added += 1
        if (name := enrol(store, class_id, seen, is_listed=True).name) != seen.name:
            numbered.append(name)
        elif match.pupils:
            unsure.append(name)
    store.describe("pupils_added", count=added)
    told = {"perhaps_twice": unsure, "namesakes": numbered}
    return [
        Message("page_notices.listed", added=added, known=len(listed) - added),
        *(Message(f"page_notices.{code}", pupils=names) for code, names in told.items() if names),
    ]


def found_in(known: Iterable[Pupil], listed: Sequence[Pupil]) -> list[PupilMatch]:
    """For a list's pupils. Namesakes whom the list itself doesn't tell apart are taken in their order."""
    by_id = {pupil.id: pupil for pupil in known}
    paired = Roster(by_id.values()).pair(listed)
    matches = [
        PupilMatch((by_id[seen.id],), True) if seen.id in by_id else match
        for seen, match in zip(listed, paired, strict=True)
    ]
    taken = {match.pupil.id for match in matches if match.pupil}
    for at, (seen, match) in enumerate(zip(listed, matches, strict=True)):
        is_bare = not (_lasting(seen).numbers or seen.other_names)
        if is_bare and not match.is_sure and match.ground >= Ground.LABEL:
            for namesake in [pupil for pupil in match.pupils if pupil.id not in taken][:1]:
                matches[at] = PupilMatch((namesake,), True)
                taken.add(namesake.id)
    return matches


def name_members(store: Store, assignment_id: str, groups: Mapping[str, Sequence[Pupil]]) -> None:
    """Of the groups that handed in before any list said who is in them, and were taken for one pupil each."""
    binder, by_name = Binder.load(store, assignment_id), {fold(name): name for name in groups}
    roster = Roster(binder.pupils.values(), is_complete=True)
    for essay in binder.essays:
        draft = binder.drafts[essay.draft]
        if len(essay.pupils) > 1 or (group := by_name.get(fold(essay.title or draft.name))) is None:
            continue
        if members := tuple(match.pupil.id for match in roster.pair(groups[group]) if match.pupil):
            store.change(essay, group=group, title="", pupils=members, numbers={})
            for stand_in in (binder.pupils[id] for id in essay.pupils if id not in members):
                if not (stand_in.is_listed or store.essays_by(stand_in.id)):
                    store.unmake(stand_in)


def add_pupil(store: Store, class_id: str, name: str) -> str:
    _refuse_namesake(store, store.get(ClassRecord, class_id).id, name)
    store.describe("pupils_added", count=1)
    return enrol(store, class_id, Pupil(name), is_listed=True).id


def _refuse_namesake(store: Store, class_id: str, name: str, own_id: str = "") -> None:
    if any(fold(pupil.name) == fold(name) and pupil.id != own_id for pupil in pupils_in(store, class_id)):
        raise UserError("page_errors.name_taken", name=name)


def edit_pupil(store: Store, id: str, changes: dict[str, Any]) -> None:
    pupil = store.get(PupilRecord, id)
    if pupil.merged_into:
        raise UserError("page_errors.gone")
    class_id = store.get(ClassRecord, changes.get("class_id", pupil.class_id)).id
    if (name := changes.get("name", pupil.name)) != pupil.name:
        _refuse_namesake(store, class_id, name, id)
        # Her files still come under the old name, and it is still to be masked.
        changes["other_names"] = tuple(
            old for old in dict.fromkeys((*pupil.other_names, pupil.name)) if old != name
        )
    elif class_id != pupil.class_id:
        name, others = _told_apart(store, class_id, pupil)
        store.change(pupil, name=name, other_names=others)
    if "sheet" in changes:
        settings = {**pupil.sheet, **changes["sheet"]}
        changes["sheet"] = {name: value for name, value in settings.items() if value is not None}
    store.change(pupil, **changes)
    codes = {"name": "pupil_renamed", "class_id": "pupil_moved", "removed": "pupil_removed"}
    store.describe(
        next((code for field, code in codes.items() if changes.get(field)), "pupil_changed"), pupil=id
    )


def merge_pupils(store: Store, id: str, into_id: str) -> None:
    """Where both have an essay in one assignment, its drafts join the other's, each with its assessments."""
    pupil, into = store.get(PupilRecord, id), store.get(PupilRecord, into_id)
    if id == into_id or pupil.merged_into or into.merged_into:
        raise UserError("page_errors.gone")
    recognise(store, into_id, pupil)
    store.change(
        into,
        is_listed=into.is_listed or pupil.is_listed,
        without_spelling=into.without_spelling or pupil.without_spelling,
        sheet={**pupil.sheet, **into.sheet},
        rubric=into.rubric or pupil.rubric,
        removed=into.removed and pupil.removed,
    )
    theirs = {essay.assignment: essay for essay in store.essays_by(into_id) if is_by_one(essay)}
    for essay in store.essays_by(id):
        _change_writers(store, essay, {id: into_id})
        if is_by_one(essay) and essay.assignment in theirs:
            join_essays(store, store.get(EssayRecord, essay.id), theirs[essay.assignment])
    for earlier in (pupil, *store.mentioning(PupilRecord, id)):
        store.change(earlier, merged_into=into_id)
    store.describe("pupils_merged", pupil=into_id)


def is_by_one(essay: EssayRecord) -> bool:
    return len(essay.pupils) == 1 and not (essay.group or essay.is_example)


def _change_writers(store: Store, essay: EssayRecord, new_ids: Mapping[str, str]) -> None:
    pupils = tuple(dict.fromkeys(new_ids.get(id, id) for id in essay.pupils))
    store.change(
        essay, pupils=pupils, numbers={new_ids.get(id, id): own for id, own in essay.numbers.items()}
    )


def join_essays(store: Store, essay: EssayRecord, into: EssayRecord) -> None:
    """If she has removed only one of the two, its drafts are removed ones of the other."""
    drafts = [*store.all(DraftRecord, into.id), *store.all(DraftRecord, essay.id)]
    standing = [own for own in (into, essay) if not own.removed] or [into, essay]
    for number, draft in enumerate(
        sorted(drafts, key=lambda draft: (draft.added, draft.essay != into.id, draft.number)), 1
    ):
        is_removed = draft.removed or draft.essay not in (own.id for own in standing)
        store.change(draft, essay=into.id, number=number, removed=is_removed)
    in_use = [draft for draft in drafts if draft.id in (own.draft for own in standing)]
    latest = max(reversed(in_use), key=lambda draft: (bool(draft.text or draft.picture_count), draft.added))
    numbers = {id: own for id, own in (*essay.numbers.items(), *into.numbers.items()) if own}
    rubric = essay.rubric if latest.essay == essay.id else into.rubric
    store.change(into, draft=latest.id, numbers=numbers, rubric=rubric, removed=standing[0].removed)
    store.unmake(essay)


def move_assignment(store: Store, binder: Binder, class_name: str) -> None:
    """To the class of that name. Its writers are found among that class's pupils, or else join them."""
    old, target = binder.school_class, class_named(store, class_name)
    is_alone = len(store.all(AssignmentRecord, old.id)) == 1
    if class_name == old.name or (target and target.id == old.id):
        return
    has_list = any(pupil.is_listed for pupil in pupils_in(store, old.id))
    if target is None and is_alone and not (old.name and has_list):
        store.change(old, name=class_name)
        return
    target = target or store.add(ClassRecord(name=class_name))
    _move_writers(store, binder, target.id)
    store.change(binder.assignment, class_id=target.id)
    if is_alone and not store.all(PupilRecord, old.id):
        store.unmake(old)


def _move_writers(store: Store, binder: Binder, class_id: str) -> None:
    ids = dict.fromkeys(id for essay in binder.every_essay if not essay.is_example for id in essay.pupils)
    writers, new_ids = [store.get(PupilRecord, id) for id in ids], {}
    for writer, match in zip(writers, Roster(pupils_in(store, class_id)).pair(writers), strict=True):
        is_only_here = all(essay.assignment == binder.assignment.id for essay in store.essays_by(writer.id))
        if match.pupil and match.pupil.id != writer.id and match.pupil.id not in ids:
            new_ids[writer.id] = recognise(store, match.pupil.id, writer).id
        if is_only_here and not writer.is_listed:
            for form in (writer, *store.mentioning(PupilRecord, writer.id)):
                merged_into = new_ids.get(writer.id) or form.merged_into
                store.change(form, class_id=class_id, merged_into=merged_into)
    for essay in binder.every_essay:
        _change_writers(store, essay, new_ids)
