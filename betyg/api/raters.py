"""`betyg.raters`: how well raters agree, and how each one grades."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from betyg.api.comparing import Findings, TableReader
from betyg.api.inputs import TableLike, as_scale, as_tuple
from betyg.notices import recording_warnings
from betyg.options import ReadOptions
from betyg.report.raters import raters_page, raters_text
from betyg.study.raters.findings import study_raters
from betyg.study.raters.rating_list import read_rating_list


@dataclass(frozen=True, repr=False, eq=False)
class RaterReport(Findings):
    """What `raters` finds. `report(path)` writes the report. docs/raters.md describes the columns.

    Attributes
    ----------
    krippendorff_alpha, icc : float
        NaN if no essay has two raters.
    raters : DataFrame
        A row a rater: `n`, and `severity`, `spread` and `infit` with their intervals.
    essays : DataFrame
        A row an essay: the raters' `mean`, its `fair_score`, and the `grade` nearest to that.
    connected : bool
        Whether shared essays connect all the raters, so that any two can be compared.
    """

    krippendorff_alpha: float
    icc: float
    raters: pd.DataFrame
    essays: pd.DataFrame
    connected: bool


def raters(
    table: TableLike,
    *,
    id_column: str | None = None,
    rater: str | None = None,
    target: str | Sequence[str] = (),
    scale: str | Sequence[object] | None = None,
    encoding: str | None = None,
    language: str = "en",
    seed: int = 0,
) -> RaterReport:
    """Measure how well raters agree, each one's severity, spread and fit, and each essay's fair score.

    Parameters
    ----------
    table : DataFrame or path
        A row a rating, or a column a rater. Not everyone has to rate every essay.
    id_column, rater : str, optional
        The columns with the essays' ids and the raters' names, if they aren't recognised.
    target : str or list of str, optional
        The grade column, or each rater's.
    scale : str or list, optional
        The grades, lowest first. By default it is inferred.
    encoding : str, optional
        Of the file, if it isn't recognised.
    language : str, default "en"
        Of the report and the printed text, such as "sv".
    seed : int, default 0
        Of the bootstrap.

    Returns
    -------
    RaterReport

    Raises
    ------
    UserError
        If a column is missing, a grade is off the scale, or a rater gives one essay two grades.

    Examples
    --------
    >>> grades = pd.DataFrame({"Anna": [1, 2, 3, 4, 5, 3], "Bo": [2, 2, 4, 4, 5, 4]})
    >>> found = raters(grades, target=["Anna", "Bo"])
    >>> round(found.icc, 2), found.raters["rater"][found.raters["severity"] > 0].tolist()
    (0.86, ['Anna'])
    """
    read = TableReader(id_column, encoding)
    reading = ReadOptions(id_column=id_column, targets=as_tuple(target), scale=as_scale(scale))
    with recording_warnings() as warnings:
        found = study_raters(read_rating_list(read.table(table, "the table"), reading, rater), seed)
    page, data = raters_page(found, warnings, language), found.to_dict() | {"warnings": warnings}
    alpha, icc = (found.agreement[name].value for name in ("krippendorff_alpha", "icc"))
    return RaterReport(
        page, raters_text(page), data, read.files, alpha, icc, found.raters, found.essays, found.is_connected
    )
