"""Erasing for good, and putting a backup in the workspace's place."""

import secrets
from collections.abc import Sequence
from contextlib import closing

from betyg.school.names import without_accents, words_of
from betyg.store.workspace.database import Database, WorkspaceTrouble
from betyg.store.workspace.records import (
    AssignmentRecord,
    ClassRecord,
    CommentRecord,
    DraftRecord,
    EssayRecord,
    PupilRecord,
    Record,
)
from betyg.store.workspace.store import KINDS, Store
from betyg.wording.errors import UserError
from betyg.wording.messages import Message
from betyg.workspace.workspace import Workspace


def erase_removed(workspace: Workspace) -> list[Message]:
    store = workspace.store
    removed = [
        record
        for kind in (ClassRecord, AssignmentRecord, CommentRecord)
        for record in store.all(kind)
        if record.removed
    ]
    return _erase(workspace, removed)


def erase_removed_essays(workspace: Workspace, assignment_id: str) -> list[Message]:
    store = workspace.store
    held: list[EssayRecord | DraftRecord] = [
        *store.all(EssayRecord, assignment_id),
        *store.drafts_in(assignment_id),
    ]
    return _erase(workspace, [record for record in held if record.removed])


def erase_record(workspace: Workspace, kind: type[ClassRecord | PupilRecord], id: str) -> list[Message]:
    return _erase(workspace, [workspace.store.get(kind, id)])


def _erase(workspace: Workspace, records: Sequence[Record]) -> list[Message]:
    """The backups go too, and a new one is taken of what is left."""
    store, database = workspace.store, workspace.store.database
    with database.lock:
        try:
            sheets = database.erasing(lambda: _erase_with_pupils(store, records))
        finally:
            workspace.forget()
            workspace.back_up_if_due()
    return [Message("page_notices.grade_sheets_erased", count=sheets)] * bool(sheets)


def _erase_with_pupils(store: Store, records: Sequence[Record]) -> int:
    """Returns how many grade sheets had to go, since they list an erased pupil."""
    classes = {record.id for record in records if isinstance(record, ClassRecord)}
    named = {record.id for record in records if isinstance(record, PupilRecord)}
    pupils = store.all(PupilRecord)
    _keep_pupils_of_other_classes(store, [pupil for pupil in pupils if pupil.class_id in classes], classes)
    essays = [essay for id in named for essay in store.essays_by(id) if not essay.is_example]
    their_classes = {pupil.class_id for pupil in pupils if pupil.id in named}
    their_classes |= {store.get(AssignmentRecord, essay.assignment).class_id for essay in essays}
    with_sheets = [
        assignment.id
        for assignment in store.all(AssignmentRecord)
        if assignment.class_id in their_classes and store.grade_sheet(assignment.id)
    ]
    leaving = named | {pupil.id for pupil in store.all(PupilRecord) if pupil.class_id in classes}
    for essay in [essay for id in leaving for essay in store.essays_by(id)]:
        _take_out_writers(store, essay, leaving)
    store.erase(records, with_sheets)
    store.erase(_unneeded_pupils(store))
    used = {own.class_id for own in store.all(AssignmentRecord)} | {
        own.class_id for own in store.all(PupilRecord)
    }
    empty = (school_class for school_class in store.all(ClassRecord) if school_class.id not in used)
    store.erase([school_class for school_class in empty if not school_class.name or school_class.is_sample])
    return len(with_sheets)


def _keep_pupils_of_other_classes(store: Store, pupils: Sequence[PupilRecord], classes: set[str]) -> None:
    """A pupil who has also written in a class that stays, stays in that class."""
    class_of = {assignment.id: assignment.class_id for assignment in store.all(AssignmentRecord)}
    for pupil in pupils:
        own = {class_of[essay.assignment] for essay in store.essays_by(pupil.id) if not essay.is_example}
        if others := own - classes:
            store.change(pupil, class_id=min(others))


def _take_out_writers(store: Store, essay: EssayRecord, leaving: set[str]) -> None:
    """A group's text stays for the others in it."""
    if store.find(EssayRecord, essay.id) is None:
        return
    if (others := tuple(id for id in essay.pupils if id not in leaving)) and not essay.is_example:
        gone = [store.get(PupilRecord, id) for id in essay.pupils if id in leaving]
        numbers = {id: essay.numbers[id] for id in others if id in essay.numbers}
        store.change(
            essay, pupils=others, numbers=numbers, group=essay.group * (not _names(essay.group, gone))
        )
        for draft in store.all(DraftRecord, essay.id):
            store.change(draft, files=tuple(file for file in draft.files if not _names(file, gone)))
        store.history.forget(essay.id)
    else:
        store.delete(essay)


def _names(label: str, pupils: Sequence[PupilRecord]) -> bool:
    """Whether a group's or a file's name holds any part of one of their names."""
    parts = words_of(without_accents(label))
    words = (word for pupil in pupils for word in words_of(without_accents(pupil.name)))
    return any(word == part or (len(word) > 2 and word in part) for word in words for part in parts)


def _unneeded_pupils(store: Store) -> list[PupilRecord]:
    """Those who came with a file and have no essay left, and those who were merged into one who is gone."""
    writers = {id for essay in store.all(EssayRecord) for id in essay.pupils}
    pupils = store.all(PupilRecord)
    kept = {
        pupil.id for pupil in pupils if not pupil.merged_into and (pupil.id in writers or pupil.is_listed)
    }
    return [pupil for pupil in pupils if (pupil.merged_into or pupil.id) not in kept]


def erase_everything(workspace: Workspace) -> None:
    workspace.store.database.erase()
    workspace.forget()


def restore(workspace: Workspace, data: bytes, browser_key: str) -> None:
    """From a backup of any schema. Nothing is touched unless all of it can be read."""
    with closing(Database.of_bytes(data)) as backup, closing(Database.in_memory()) as blank:
        try:
            if not data or _tables(backup) != _tables(blank):
                raise WorkspaceTrouble("damaged")
            for kind in KINDS.values():
                Store(backup).all(kind)
            Store(backup).preferences()
        except (UserError, ValueError, LookupError) as error:
            is_newer = isinstance(error, UserError) and error.code == "page_errors.newer_workspace"
            raise UserError("page_errors.newer_backup" if is_newer else "page_errors.not_a_backup") from error
        # The revision is one that no open tab and no other backup has.
        news = browser_key, secrets.token_hex(8), secrets.randbelow(2**48) + 1
        backup.rows("UPDATE workspace SET browser_key = ?, identity = ?, revision = ?", *news)
        workspace.store.database.replace_with(backup)
    workspace.forget()


def _tables(database: Database) -> set[tuple[str, str]]:
    return set(map(tuple, database.rows("SELECT type, name FROM sqlite_master")))
