"""Essays in, a feedback sheet for each pupil out."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, Unpack

import pandas as pd

from betyg import notices
from betyg.api.check import proofread
from betyg.api.inputs import EssaysLike, InputKeywords, as_source, as_tuple, input_options, task_text
from betyg.data.essays import Essays
from betyg.data.grades import NO_BASIS, parse_scale
from betyg.data.levels import levels_in_table
from betyg.data.teachers_grades import teachers_grades
from betyg.files.essays import read_essays
from betyg.files.output import check_writable, refuse_overwrite, table_bytes
from betyg.files.platforms.handing_back import feedback_names
from betyg.files.rubrics import read_rubric
from betyg.files.sheets import sheet_docx, sheet_names, sheets_zip
from betyg.files.source import Source
from betyg.files.written import refuse_changed, write_outputs
from betyg.marking.choosing import is_about
from betyg.marking.common_errors import CommonError, common_errors
from betyg.marking.marks import without_accepted
from betyg.marking.sheet import Sheet, make_sheet, sheet_phrases
from betyg.options import ReadOptions
from betyg.report.sheets import sheets_page
from betyg.school.rubric import Rubric
from betyg.wording import Phrases
from betyg.wording.errors import UserError
from betyg.wording.messages import Message
from featurizer.checker import Finding, checked_kinds
from featurizer.checker.language import is_in_another_language
from featurizer.pack import load_pack

CLASS_PAGE = "class.html"
COMMON_ERRORS = "common-errors.xlsx"
PLATFORMS = ("moodle", "canvas")


@dataclass(frozen=True, eq=False)
class ClassFeedback:
    """What `betyg.feedback` gives."""

    sheets: list[Sheet]
    """One for each essay."""
    common_errors: pd.DataFrame
    """A row a topic, most pupils first: `topic`, `pupils`, `count`, `doubts`, `message`, `examples`."""
    say: Phrases = field(repr=False)
    platform: str = ""
    platform_names: dict[int, str] = field(default_factory=dict)
    """By position, what the platform needs a sheet's file to be called."""

    def save(self, folder: str | PathLike[str]) -> list[Path]:
        """Write a Word file a pupil, a page to print and the common errors, and return their paths."""
        _check_folder(Path(folder), [sheet.pupil for sheet in self.sheets])
        return write_outputs(Path(folder), self._files(), "feedback")

    def _files(self) -> Iterator[tuple[str, bytes]]:
        names = _names_on_disk([sheet.pupil for sheet in self.sheets])
        yield from zip(names, map(sheet_docx, self.sheets), strict=True)
        yield CLASS_PAGE, sheets_page(self.sheets).encode()
        headed = self.common_errors.rename(columns=lambda name: self.say(f"feedback.column_{name}"))
        yield COMMON_ERRORS, table_bytes(headed, Path(COMMON_ERRORS))
        if self.platform:
            sheets = [self.sheets[at] for at in self.platform_names]
            yield f"{self.platform}.zip", sheets_zip(sheets, list(self.platform_names.values()))


def feedback(
    essays: EssaysLike,
    output: str | PathLike[str] | None = None,
    *,
    corrections: bool = True,
    doubts: bool = True,
    accept: str | Sequence[str] = (),
    comments: str | None = None,
    show_grades: bool = False,
    title: str | None = None,
    task: str | PathLike[str] | None = None,
    rubric: Rubric | str | PathLike[str] | None = None,
    focus: str | Sequence[str] = (),
    max_marks: int | None = None,
    easy_read: bool = False,
    platform: str | None = None,
    language: str | None = None,
    progress: notices.Progress | None = None,
    **keywords: Unpack[InputKeywords],
) -> ClassFeedback:
    """Make a feedback sheet for each pupil, and find the class's most common errors.

    Parameters
    ----------
    essays
        A DataFrame with a column of texts, a Series, a list or dict of texts, one text, or a path.
    output
        A folder to save the sheets in. By default nothing is written.
    corrections
        Show the corrections. If false the sheets only point, so that the pupils mend the errors.
    doubts
        Also mark what may be right, as things to check.
    accept
        Words that are not to be marked as misspelt, such as the names in a novel.
    comments
        The column with the teacher's comments, in the essays' table or in `grades`.
    show_grades
        Put the teacher's grades on the sheets, from the column `target` or the one named grade or betyg.
    title
        The assignment's name.
    task
        The task's text, or the `Path` of a document with it. It isn't marked where a pupil has copied it.
    rubric
        A rubric, or its file. The pupils' levels stand in columns that are named as its criteria.
    focus, max_marks
        The topics to mark, and the most marks on a sheet. By default any topic, and 15.
    easy_read
        Larger type, shorter lines and fewer marks.
    platform
        `moodle` or `canvas`, to save a zip too that the platform hands back to the pupils.
    language
        That of the sheets. By default, the essays'.
    progress
        Called with the stage's title, the steps done and the steps in all.
    **keywords
        How to read and analyse the essays, such as `lang="en"`. See docs/python.md.

    Returns
    -------
    ClassFeedback
        With `sheets`, `common_errors` and `save(folder)`.

    Raises
    ------
    UserError
        If no essay can be read, a column is missing or holds what is no grade or level of hers, or saving
        would replace a document that has been edited.

    Examples
    --------
    >>> import betyg
    >>> made = betyg.feedback({"Alva": "Vi bor i sverige.", "Bo": "Han flyger till norge."})
    >>> made.common_errors[["topic", "pupils"]]
                        topic  pupils
    0  Stor och liten bokstav       2
    """
    if platform not in (None, *PLATFORMS) or (max_marks or 0) < 0:
        raise UserError("feedback.bad_choice", platforms=PLATFORMS)
    reading, analysis = input_options(keywords)
    source, _ = as_source(essays, reading)
    if output is not None:
        _refuse_inputs(Path(output), source, reading.grades, rubric)
    read = read_essays(source, reading)
    notices.warn(*read.warnings)
    if output is not None:
        _check_folder(Path(output), [draft.name for draft in read.drafts])
    rubric = read_rubric(Source.of_path(Path(rubric))) if isinstance(rubric, str | PathLike) else rubric
    assessed = _assessed(read, reading, comments, show_grades, rubric)
    pack = load_pack(analysis.lang or "sv")
    say = sheet_phrases(pack, language)
    platform_names = _platform_names(read, platform, say) if platform else {}

    accepted = [word for words in as_tuple(accept) for word in words.replace(",", " ").split()]
    task = task_text(task, reading.encoding) or ""
    sheet_of = partial(
        make_sheet, language=pack.language, say=say, corrections=corrections, doubts=doubts, title=title,
        rubric=rubric, focus=as_tuple(focus), max_marks=max_marks, easy_read=easy_read,
    )  # fmt: skip
    sheets, marked = [], []
    proofs = proofread(read, analysis, progress, task=task, language=language)
    for draft, (essay, found), hers in zip(read.drafts, proofs, assessed, strict=True):
        found = without_accepted(essay.text, found, accepted)
        checked = () if is_in_another_language(essay, pack) else checked_kinds(pack)
        hers |= {"passages": essay.passages, "styles": draft.styles, "checked": checked}
        sheets.append(sheet_of(draft.name, essay.text, found, **hers))
        marked.append((essay.text, found))
    _warn_of_unmet(as_tuple(focus), [finding for _, found in marked for finding in found], say.language)
    common = _table(common_errors(marked))
    made = ClassFeedback(sheets, common, say, platform or "", platform_names)
    if output is not None:
        made.save(output)
    return made


def _assessed(
    essays: Essays, reading: ReadOptions, comments: str | None, show_grades: bool, rubric: Rubric | None
) -> list[dict[str, Any]]:
    """The comment, grade and levels that the teacher has given each essay, of those that she wants shown."""
    table, nothing = essays.table, [""] * len(essays.drafts)
    if len(essays.problems) == len(essays.drafts) and not (comments or show_grades or rubric):
        raise UserError("feedback.no_texts", name=essays.name)
    if essays.problems:
        notices.warn(
            Message("feedback.without_text", pupils=[essays.drafts[at].name for at in essays.problems])
        )
    scale = parse_scale(reading.scale) if reading.scale else None
    remarks = list(table.cells[table.column(comments, "comments")]) if comments else nothing
    grades = teachers_grades(table, reading.targets, scale, required=True) if show_grades else nothing
    levels = levels_in_table(table, rubric, [draft.name for draft in essays.drafts]) if rubric else nothing
    return [
        {"comment": remark, "grade": "" if grade == NO_BASIS else grade, "levels": own}
        for remark, grade, own in zip(remarks, grades, levels, strict=True)
    ]


def _platform_names(essays: Essays, platform: str, say: Phrases) -> dict[int, str]:
    names = feedback_names(essays.drafts, platform, title=say("sheet.author"))
    if lost := [draft.name for draft, own in zip(essays.drafts, names, strict=True) if not own]:
        notices.warn(Message("feedback.no_way_back", platform=platform.title(), pupils=tuple(lost)))
    return {at: own[0] for at, own in enumerate(names) if own}


def _warn_of_unmet(focus: Sequence[str], findings: Sequence[Finding], language: str) -> None:
    if unmet := [topic for topic in focus if not any(is_about(found, topic, language) for found in findings)]:
        topics = sorted({found.topic for found in findings if not found.is_vague}) or ["–"]
        notices.warn(Message("feedback.unmet_focus", focus=unmet, topics=topics))


def _refuse_inputs(folder: Path, *inputs: object) -> None:
    for name in (CLASS_PAGE, COMMON_ERRORS, *(f"{platform}.zip" for platform in PLATFORMS)):
        refuse_overwrite(folder / name, *(given for given in inputs if not _is_folder(given)))
    if folder.exists() and any(_is_folder(given) and folder.samefile(str(given)) for given in inputs):
        raise UserError("feedback.among_essays", folder=folder)


def _is_folder(given: object) -> bool:
    return isinstance(given, Path) and given.is_dir()


def _check_folder(folder: Path, pupils: Sequence[str]) -> None:
    check_writable(folder, folder=True)
    sheets = [folder / name for name in _names_on_disk(pupils)]
    for path in filter(Path.exists, [*sheets, folder / CLASS_PAGE, folder / COMMON_ERRORS]):
        check_writable(path)
    refuse_changed(sheets)


def _names_on_disk(pupils: Sequence[str]) -> list[str]:
    """In UTF-8, also where the locale is ASCII."""
    return [os.fsdecode(name.encode()) for name in sheet_names(pupils)]


def _table(errors: Sequence[CommonError]) -> pd.DataFrame:
    rows = [
        vars(error)
        | {"examples": "\n".join(f"{shown.before}[{shown.marked}]{shown.after}" for shown in error.examples)}
        for error in errors
    ]
    return pd.DataFrame(rows, columns=list(CommonError.__annotations__))
