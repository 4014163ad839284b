"""What she has dropped or pasted, read and waiting for her confirmation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from betyg import limits
from betyg.data import headers
from betyg.data.screening import screen
from betyg.files.class_lists import pupils_in
from betyg.files.essays import read_essays
from betyg.files.platforms.filling import read_grade_sheet
from betyg.files.platforms.grade_sheet import GradeSheet
from betyg.files.uploads import ColumnChoice, Upload, UploadedTable, grades_for
from betyg.school.draft import Draft
from betyg.school.ids import new_id
from betyg.school.pupil import Pupil
from betyg.school.roster import Roster, merged
from betyg.store.workspace.store import Store
from betyg.workspace.binder import Binder, refuse_overfull
from betyg.workspace.editing.classes import found_in
from betyg.workspace.exports.columns import comment_in, levels_in
from betyg.workspace.fields import COMMENT_CHARS, LABEL_CHARS, whole_characters


@dataclass(frozen=True)
class Arrival:
    """A draft, with what came beside it."""

    draft: Draft
    grade: str = ""
    comment: str = ""
    levels: Mapping[str, str] = field(default_factory=dict)
    """By the names of criteria and levels."""
    other_ids: tuple[str, ...] = ()
    """What else its row calls it. The first release's page may have kept a grade under one of these."""
    is_stored: bool = False
    """Whether it is a draft of the workspace, to which a grade list gives a grade."""


@dataclass
class WaitingUpload:
    assignment: str
    arrivals: list[Arrival]
    tables: Sequence[UploadedTable] = ()
    listed: Sequence[Pupil] = ()
    """The pupils of the class lists and grade sheets among the files."""
    notes: Sequence[str] = ()
    groups: Mapping[str, Sequence[Pupil]] = field(default_factory=dict)
    """The members of each group that those lists name."""
    platform_grades: Sequence[str] = ()
    """The levels that the assignment has on its platform, or its lowest and highest points."""
    shows_released: bool = False
    is_confirmed: bool = False
    id: str = field(default_factory=new_id)

    @property
    def grade_sheet(self) -> UploadedTable | None:
        return next((table for table in self.tables if table.platform), None)

    @property
    def has_grade_list(self) -> bool:
        """Unlike a grade in an essay's own row, a list's doesn't say which draft it is for."""
        return any(table.chosen.grade and not table.chosen.text for table in self.tables)


def read_files(
    store: Store, assignment_id: str, files: list[tuple[str, bytes]], choices: Mapping[str, ColumnChoice]
) -> WaitingUpload:
    binder = Binder.load(store, assignment_id)
    kept = store.grade_sheet(assignment_id)
    roster = _class_roster(binder, sheet := read_grade_sheet(*kept) if kept else None)
    essays = read_essays(files, choices=choices, roster=roster if roster.pupils else None)
    refuse_overfull(list(essays.texts))
    notes = list(essays.warnings)
    arrivals = [_arrival(essays, position) for position in range(len(essays.drafts))]
    stored = [binder.drafts[essay.draft] for essay in binder.essays]
    lists = [table for table in essays.tables if not table.chosen.text]
    for table in lists:
        if stored and table.chosen.grade:
            grades = grades_for(stored, table, [] if essays.drafts else notes)
            given = zip(stored, grades, strict=True)
            arrivals += [Arrival(draft, _cut(grade), is_stored=True) for draft, grade in given if grade]
    rosters = [pupils_in(table.table).roster for table in lists]
    writers = {pupil.id for draft in essays.drafts for pupil in draft.pupils}
    listed = [
        pupil for pupil in essays.roster.pupils if pupil.id not in writers and pupil.id not in binder.pupils
    ]
    for own in rosters:  # A list may know more of those who are here already, such as their real names.
        found = zip(own.pupils, Roster(binder.pupils.values()).pair(own.pupils), strict=True)
        listed += [replace(seen, id=match.pupil.id) for seen, match in found if match.pupil]
    groups = {_cut(name): storable_pupils(members) for own in rosters for name, members in own.groups.items()}
    notes = list(dict.fromkeys(notes))
    sheets = [(GradeSheet.of(table.table), table.chosen.grade) for table in lists] + [(sheet, None)]
    taken = next((_grades_taken(own, column) for own, column in sheets if own), ())
    return WaitingUpload(
        assignment_id, arrivals, essays.tables, storable_pupils(listed), notes, groups, taken
    )


def _grades_taken(sheet: GradeSheet, column: str | None) -> Sequence[str]:
    columns, row = (
        [column] if column and column in sheet.grade_columns else sheet.grade_columns,
        next(iter(sheet.numbers)),
    )
    if len(columns) > 1:
        return ()
    most = sheet.most_points(row, columns[0])
    return sheet.levels(row, columns[0]) or (("0", most) if most else ())


def _class_roster(binder: Binder, sheet: GradeSheet | None) -> Roster:
    """With the numbers and groups of a grade sheet that she has given earlier."""
    listed = sheet.roster if sheet else Roster()
    found = zip(listed.pupils, found_in(binder.pupils.values(), listed.pupils), strict=True)
    by_row = {seen.id: merged(match.pupil, seen) for seen, match in found if match.pupil}
    groups = {
        name: known
        for name, members in listed.groups.items()
        if (known := [by_row[member.id] for member in members if member.id in by_row])
    }
    pupils = {**binder.pupils, **{pupil.id: pupil for pupil in by_row.values()}}
    return Roster(pupils.values(), groups, is_complete=any(own.is_listed for own in binder.pupils.values()))


def _arrival(essays: Upload, position: int) -> Arrival:
    draft = essays.drafts[position]
    cells = {
        str(name): whole_characters(str(cell)) for name, cell in essays.table.cells.iloc[position].items()
    }
    named = [cells[column].strip() for column in headers.named(cells, headers.ID)]
    draft = replace(draft, id=_cut(draft.id), group=_cut(draft.group), pupils=storable_pupils(draft.pupils))
    return Arrival(
        _screened(draft), _cut(essays.grades[position]), comment_in(cells)[:COMMENT_CHARS], levels_in(cells),
        (*named, str(position + 1)),
    )  # fmt: skip


def pasted(binder: Binder, texts: Sequence[tuple[str, str, str]]) -> WaitingUpload:
    """Each with its writer's name, which may be empty, and a grade."""
    refuse_overfull([text for _, text, _ in texts])
    arrivals = [
        Arrival(_screened(Draft(name, text, (Pupil(name),) if any(map(str.isalpha, name)) else ())), grade)
        for name, text, grade in texts
    ]
    return WaitingUpload(binder.assignment.id, arrivals)


def _screened(draft: Draft) -> Draft:
    problem = draft.problem or screen(draft.text)
    text = whole_characters(draft.text)[: limits.ESSAY_CHARS]
    return replace(draft, text="", styles=(), problem=problem) if problem else replace(draft, text=text)


def storable_pupils(pupils: Sequence[Pupil]) -> tuple[Pupil, ...]:
    return tuple(
        Pupil(
            _cut(pupil.name), tuple(map(_cut, pupil.other_names)), tuple(map(_cut, pupil.numbers)), pupil.id
        )
        for pupil in pupils
    )


def _cut(label: str) -> str:
    """A wrongly chosen column can put a whole essay in the place of a name or a grade."""
    return whole_characters(label[:LABEL_CHARS])
