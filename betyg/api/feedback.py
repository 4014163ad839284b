"""Essays in, a feedback sheet for each pupil out."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Unpack

import pandas as pd

from betyg import notices
from betyg.api.check import proofread
from betyg.api.inputs import EssaysLike, InputKeywords, as_source, as_tuple, input_options
from betyg.data import headers
from betyg.data.essays import Essays
from betyg.data.table import Table
from betyg.files.essays import read_essays
from betyg.files.output import check_writable, refuse_overwrite, whole, write_table
from betyg.files.sheets import is_untouched_sheet, sheet_docx, sheet_names
from betyg.marking.common_errors import CommonError, common_errors
from betyg.marking.marks import without_accepted
from betyg.marking.sheet import Sheet, make_sheet
from betyg.report.sheets import sheets_page
from betyg.wording.errors import UserError
from betyg.wording.formatting import listed
from featurizer.pack import load_pack

CLASS_PAGE = "class.html"
COMMON_ERRORS = "common-errors.xlsx"


@dataclass(frozen=True, eq=False)
class ClassFeedback:
    """What `betyg.feedback` gives."""

    sheets: list[Sheet]
    """One for each essay that has a text."""
    common_errors: pd.DataFrame
    """A row a topic, most pupils first: `topic`, `pupils`, `count`, `doubts`, `message`, `examples`."""

    def save(self, folder: str | PathLike[str]) -> list[Path]:
        """Write a Word file a pupil, a page to print and the common errors, and return their paths."""
        folder = Path(folder)
        paths = _checked_paths(folder, [sheet.pupil for sheet in self.sheets])
        for sheet, path in zip(self.sheets, paths, strict=False):
            with whole(path) as temporary:
                temporary.write_bytes(sheet_docx(sheet))
        with whole(folder / CLASS_PAGE) as temporary:
            temporary.write_text(sheets_page(self.sheets), encoding="utf-8")
        write_table(self.common_errors, folder / COMMON_ERRORS)
        return paths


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
    progress: notices.Progress | None = None,
    **keywords: Unpack[InputKeywords],
) -> ClassFeedback:
    """Make a feedback sheet for each pupil, and find the class's most common errors.

    Parameters
    ----------
    essays
        A DataFrame with a column of texts, a Series, a list or dict of texts, one text, or a path. An essay's
        id is the name on its sheet.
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
        If no essay can be read, a column is missing or holds suggested grades, or saving would replace a
        document that isn't one of betyg's sheets.

    Examples
    --------
    >>> import betyg
    >>> made = betyg.feedback({"Alva": "Vi bor i sverige.", "Bo": "Han flyger till norge."})
    >>> made.common_errors[["topic", "pupils"]]
                        topic  pupils
    0  Stor och liten bokstav       2
    """
    reading, analysis = input_options(keywords)
    source, _ = as_source(essays, reading)
    if output is not None:
        _refuse_inputs(Path(output), source, reading.grades)
    read = read_essays(source, reading)
    notices.warn(*read.warnings)
    kept = _with_text(read)
    if output is not None:
        _checked_paths(Path(output), [read.ids[at] for at in kept])
    remarks = _cells(read.table, comments and read.table.column(comments, "--comments"))
    grades = _cells(read.table, _grade_column(read.table, reading.targets) if show_grades else None)
    accepted = [word for words in as_tuple(accept) for word in words.replace(",", " ").split()]
    marked = [
        (document.text, without_accepted(document.text, findings, accepted))
        for document, findings in proofread(read, analysis, progress)
    ]
    language = load_pack(analysis.lang or "sv").language
    sheets = [
        make_sheet(
            read.ids[at], *marked[at], language=language, corrections=corrections, doubts=doubts,
            comment=remarks[at], grade=grades[at], title=title,
        )
        for at in kept
    ]  # fmt: skip
    made = ClassFeedback(sheets, _table(common_errors(marked)))
    if output is not None:
        made.save(output)
    return made


def _with_text(essays: Essays) -> list[int]:
    kept = [at for at in range(len(essays.ids)) if at not in essays.problems]
    if not kept:
        raise UserError(f"{essays.name} has no essay with a text, so there are no sheets to make.")
    if essays.problems:
        notices.warn(f"No sheet is made for {listed([essays.ids[at] for at in essays.problems], 20)}.")
    return kept


def _cells(table: Table, column: str | None) -> list[str]:
    return list(table.cells[column]) if column else [""] * len(table.cells)


def _grade_column(table: Table, targets: Sequence[str]) -> str:
    """The column of the teacher's own grades. What betyg has suggested never reaches a pupil."""
    named = [table.column(name, "--target") for name in targets] or headers.named(
        table.columns, headers.GRADE
    )
    if len(named) != 1:
        raise UserError(
            f"--show-grades needs one column of grades, and {table.name} has {len(named) or 'none'}. "
            "Give a table of your grades with --grades, or name their column with --target."
        )
    (column,) = named
    is_suggested = column in ("suggested", "value", "low", "high")
    if column == "grade" and {"value", "confidence"} <= set(table.columns):
        if "given" in table.columns:
            return "given"
        is_suggested = "suggested" not in table.columns
    if is_suggested:
        raise UserError(
            f"{table.name}, column {column}, holds grades that betyg has suggested, and a sheet shows only "
            "your own. Put those in a column of their own, and name it with --target."
        )
    return column


def _refuse_inputs(folder: Path, *inputs: object) -> None:
    for name in (CLASS_PAGE, COMMON_ERRORS):
        refuse_overwrite(folder / name, *inputs)
    for given in inputs:
        if isinstance(given, Path) and given.is_dir() and folder.resolve().is_relative_to(given.resolve()):
            raise UserError(
                f"The sheets would be mixed with the essays in {given}. Give -o a folder outside it."
            )


def _checked_paths(folder: Path, pupils: Sequence[str]) -> list[Path]:
    """The sheets' paths and then the class's, if all can be written with no loss."""
    check_writable(folder, folder=True)
    paths = [folder / name for name in (*sheet_names(pupils), CLASS_PAGE, COMMON_ERRORS)]
    for path in filter(Path.exists, paths):
        check_writable(path)
        if path.suffix == ".docx" and not is_untouched_sheet(path):
            raise UserError(
                f"{path} is there already, and is another document or a sheet that has been edited. "
                "Move it, or give -o another folder."
            )
    return paths


def _table(errors: Sequence[CommonError]) -> pd.DataFrame:
    rows = [
        vars(error)
        | {"examples": "\n".join(f"{one.before}[{one.marked}]{one.after}" for one in error.examples)}
        for error in errors
    ]
    return pd.DataFrame(rows, columns=list(CommonError.__annotations__))
