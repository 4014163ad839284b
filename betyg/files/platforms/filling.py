"""A teacher's grades written into Moodle's worksheet or Canvas's gradebook: only what is stored as meant."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from betyg.data import headers
from betyg.data.grades import is_ungraded
from betyg.data.teachers_grades import POINTS, is_grade
from betyg.files import archive
from betyg.files.platforms import conventions
from betyg.files.platforms.grade_sheet import GradeSheet
from betyg.files.source import Source
from betyg.files.tables.editing import edit_csv
from betyg.files.tables.reading import read_table
from betyg.school.draft import Draft
from betyg.school.matching import doubts_about, identified, match_drafts
from betyg.school.roster import PupilMatch, Roster
from betyg.wording.errors import UserError
from betyg.wording.messages import Message
from classifiers.scale import SIGNED, Scale, as_number


@dataclass(frozen=True)
class FilledSheet:
    data: bytes
    platform: str
    column: str
    filled: list[str]
    """The ids of the essays whose grades the sheet now has."""
    notes: list[str]
    refused: list[str]
    """The ids of those whose grades it lacks. A note says why."""


class GradeCell(NamedTuple):
    text: str = ""
    """Empty if the platform wouldn't store the grade as it is meant."""
    remark: str = ""
    """The name of the phrase that says why, or what has been changed."""


def read_grade_sheet(name: str, data: bytes) -> GradeSheet:
    is_workbook = data.startswith((*archive.MAGIC, archive.OLD_OFFICE))
    if (sheet := None if is_workbook else GradeSheet.of(read_table(Source.of_bytes(name, data)))) is None:
        raise UserError("reading.no_grade_sheet", name=name)
    return sheet


def fill_grade_sheet(
    name: str,
    data: bytes,
    graded: Sequence[tuple[Draft, str]],
    *,
    column: str | None = None,
    roster: Roster | None = None,
    scale: Scale | None = None,
) -> FilledSheet:
    """The sheet with each draft's grade, empty if it has none.

    A `roster` may tell who is in a group, and a `scale` which words are grades if the sheet doesn't show it.
    """
    sheet = read_grade_sheet(name, data)
    column = sheet.grade_column(column, "assignment")
    drafts = [draft for draft, _ in graded]
    if roster:
        drafts = list(map(identified, drafts, match_drafts(roster, drafts)))
    grades = ["" if is_ungraded(grade) else grade.strip() for _, grade in graded]
    matches = sheet.match(drafts)
    owners = _owners(sheet, matches, grades)
    old = sheet.table.cells[column].str.strip()
    others = sorted(set(old[list(sheet.numbers)]))
    cells = {
        row: _cell_for(grades[at], sheet, row, column, others, scale)
        for row, at in owners.items()
        if grades[at]
    }
    new = {row: cell.text for row, cell in cells.items() if cell.text}
    written = {owners[row] for row in new}
    with_grade = [at for at, grade in enumerate(grades) if grade]
    notes = [
        *doubts_about(name, [drafts[at] for at in with_grade], [matches[at] for at in with_grade]),
        *_unplaced(sheet, [(drafts[at], matches[at]) for at in with_grade]),
        *_remarks(sheet, column, cells, {row: grades[at] for row, at in owners.items()}),
    ]
    if with_grade and not new:
        raise UserError("platforms.nothing_written", name=name, causes=_in_turn(notes))
    changed = {row: text for row, text in new.items() if not _is_same(text, old[row])}
    notes += _earlier_grades(sheet, column, changed, [row for row in owners if row not in new])
    if sheet.is_english_moodle and not sheet.levels(next(iter(sheet.numbers)), column):
        resaved = (row for row in sheet.numbers if re.fullmatch(r"\d+,\d+", old[row]))
        changed = {row: old[row].replace(",", ".") for row in resaved} | changed
    elif changed and sheet.layout.platform == "moodle" and not sheet.is_english_moodle:
        notes.append(Message("platforms.date_check"))
    kept = headers.named(sheet.table.columns, sheet.layout.identifying)
    filled = edit_csv(name, data, column, changed, [*kept, column] if kept else None)
    return FilledSheet(
        filled, sheet.layout.platform, column, [drafts[at].id for at in sorted(written)], notes,
        [drafts[at].id for at in with_grade if at not in written],
    )  # fmt: skip


def _in_turn(notes: list[str]) -> str:
    """One message of several, which can still be said in any language."""
    return notes[0] if len(notes) == 1 else Message("platforms.and", first=notes[0], rest=_in_turn(notes[1:]))


def _owners(sheet: GradeSheet, matches: list[PupilMatch], grades: list[str]) -> dict[int, int]:
    """By row, the position of its draft. A pupil's own grade goes before her group's."""
    order = sorted(range(len(matches)), key=lambda at: (bool(grades[at]), not matches[at].group))
    return {row: at for at in order if matches[at].is_sure for row in sheet.listed.rows_of(matches[at])}


def _cell_for(
    grade: str, sheet: GradeSheet, row: int, column: str, others: list[str], scale: Scale | None
) -> GradeCell:
    """`others` are the cells that the column had, which show what it takes."""
    layout, most = sheet.layout, sheet.most_points(row, column)
    is_canvas = layout.platform == "canvas"
    if sheet.cell(row, layout.changeable) in conventions.MOODLE_NO:
        return GradeCell(remark="locked")
    if is_canvas and sheet.table.cells.at[row, column].strip() == conventions.CANVAS_NO_CELL:
        return GradeCell(remark="not_assigned")
    if levels := sheet.levels(row, column):
        return _level(grade, levels)
    if is_canvas and grade.upper() == conventions.CANVAS_EXCUSED:
        return GradeCell(conventions.CANVAS_EXCUSED)
    if points := POINTS.fullmatch(grade):
        return _points(points, most, _decimal_mark(sheet, [most, *others]), may_exceed=is_canvas)
    takes_points = most or any(as_number(cell) is not None for cell in others)
    if (takes_points and not is_canvas) or not grade[0].isalpha():
        return GradeCell(remark="needs_points")
    if not (is_grade(grade, scale) or grade in others):
        return GradeCell(remark="no_grade")
    # The sheet doesn't show its scale. A Swedish one has no plus or minus.
    if (signed := SIGNED.fullmatch(grade)) and not any(map(SIGNED.fullmatch, others)):
        return GradeCell(_in_capitals(signed[1]), "unsigned")
    return GradeCell(_in_capitals(grade))


def _in_capitals(grade: str) -> str:
    return grade.upper() if re.fullmatch(r"(?i)([a-fu]|[a-c][12]|m?v?g|ig)[-+]?", grade) else grade


def _level(grade: str, scale: list[str]) -> GradeCell:
    """Moodle takes a level only as its scale spells it."""
    signed = SIGNED.fullmatch(grade)
    forms = [GradeCell(grade)]
    if signed:
        forms += [GradeCell(signed[1] + ("+" if signed[2] == "+" else "-")), GradeCell(signed[1], "unsigned")]
    found = (form._replace(text=level) for form in forms for level in scale if _is_same(level, form.text))
    return next(found, GradeCell(remark="off_scale"))


def _points(points: re.Match[str], most: str, decimal_mark: str, *, may_exceed: bool) -> GradeCell:
    text, highest = re.sub("[.,]", decimal_mark, points["points"]), as_number(most)
    if points["most"] and as_number(points["most"]) != highest:
        return GradeCell(remark="other_maximum")
    if highest is None or float(as_number(text) or 0) <= highest:
        return GradeCell(text)
    return GradeCell(text, "extra_points") if may_exceed else GradeCell(remark="over_maximum")


def _decimal_mark(sheet: GradeSheet, cells: list[str]) -> str:
    """Moodle reads that of its language, whatever a spreadsheet has saved. Canvas reads the sheet's own."""
    if sheet.is_english_moodle:
        return "."
    marks = (match[1] for cell in cells if (match := re.fullmatch(r"\d+([.,])\d+", cell)))
    return next(marks, "." if sheet.layout.platform == "canvas" else ",")


def _is_same(one: str, other: str) -> bool:
    number = as_number(one)
    return headers.fold(one) == headers.fold(other) if number is None else number == as_number(other)


def _unplaced(sheet: GradeSheet, matched: list[tuple[Draft, PupilMatch]]) -> Iterator[str]:
    name = sheet.table.name
    lone = [match for _, match in matched if match.is_sure and match.group and len(match.pupils) == 1]
    if lone and sheet.layout.platform == "canvas":
        groups = tuple(Message("platforms.with_grade", pupil=m.group, grade=m.pupils[0].name) for m in lone)
        yield Message("platforms.one_member", name=name, groups=groups)
    for draft, match in matched:
        if match.is_sure and len(match.pupils) < len(draft.pupils):
            yield Message(
                "platforms.missing_members",
                name=name,
                group=draft.name,
                pupils=[p.name for p in match.pupils],
            )


def _remarks(
    sheet: GradeSheet, column: str, cells: dict[int, GradeCell], grades: dict[int, str]
) -> Iterator[str]:
    rows_by_remark = defaultdict(list)
    for row in sorted(cells):
        rows_by_remark[cells[row].remark].append(row)
    for remark, rows in rows_by_remark.items():
        if remark:
            pupils = tuple(_with_grade(sheet, row, grades[row]) for row in rows)
            most, scale = sheet.most_points(rows[0], column), sheet.levels(rows[0], column)
            yield Message(
                f"platforms.{remark}", name=sheet.table.name, pupils=pupils, most=most or "?", scale=scale
            )
    letters = {cell.text for cell in cells.values() if cell.text[:1].isalpha()} - {conventions.CANVAS_EXCUSED}
    if letters and sheet.layout.platform == "canvas":
        yield Message("platforms.canvas_letters", column=column, grades=sorted(letters))


def _earlier_grades(
    sheet: GradeSheet, column: str, changed: dict[int, str], ungraded: list[int]
) -> Iterator[str]:
    old = sheet.table.cells[column].str.strip()
    had_grade = [row for row in sheet.numbers if not is_ungraded(old[row])]
    had_grade = [row for row in had_grade if row in changed or old[row] not in sheet.layout.no_grade]
    for code, rows in (("replaced", changed), ("left_standing", ungraded)):
        if pupils := tuple(_with_grade(sheet, row, old[row]) for row in had_grade if row in rows):
            yield Message(
                f"platforms.{code}",
                name=sheet.table.name,
                pupils=pupils,
                platform=sheet.layout.platform.title(),
            )


def _with_grade(sheet: GradeSheet, row: int, grade: str) -> Message:
    return Message("platforms.with_grade", pupil=sheet.listed.pupils[row].name, grade=grade[:30])
