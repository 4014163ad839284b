"""`betyg.audit`: which grades and graders are worth a second look."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike

import pandas as pd

from betyg import notices
from betyg.api.comparing import Findings, ScoresLike, TableReader
from betyg.api.inputs import as_scale, as_tuple
from betyg.report.audit import audit_page, audit_text
from betyg.study.evaluation.audit import audit_dict, audit_grades
from betyg.study.evaluation.columns import Comparison
from betyg.study.training.run import TrainedRun


@dataclass(frozen=True, repr=False, eq=False)
class Audit(Findings):
    """What `audit` finds. `tables["essays"]` has every essay, and `report(path)` writes the report.

    Attributes
    ----------
    essays : DataFrame
        Those worth a second look, the least plausible grade first, with the index that the table had.
    """

    essays: pd.DataFrame

    @property
    def groups(self) -> pd.DataFrame:
        """A row for each group of each column in `by`, with its `shift` and whether it is `flagged`."""
        return self.tables.get("graders", pd.DataFrame())


def audit(
    table: ScoresLike,
    *,
    human: str | None = None,
    system: str | None = None,
    by: str | Sequence[str] = (),
    prompt: str | None = None,
    join: ScoresLike | Sequence[ScoresLike] = (),
    run: TrainedRun | str | PathLike[str] | None = None,
    scale: str | Sequence[object] | None = None,
    id_column: str | None = None,
    encoding: str | None = None,
    top: int | None = None,
    min_group: int | None = None,
    language: str = "en",
    group: str | None = None,
) -> Audit:
    """Find the human grades, and the teachers or schools, that are worth a second look.

    Parameters
    ----------
    table : DataFrame, path or Run
        A row an essay. A run gives its out-of-fold values, and the reserved essays' once they are opened.
    human, system : str
        The columns with the human grades and the system's scores, in any unit. A run has its own.
    by : str or list of str, optional
        Columns with the teachers or schools to compare.
    prompt, join, run, scale, id_column, encoding, group : optional
        As for `evaluate`.
    top : int, optional
        List this many essays, whether or not their grades are unusual.
    min_group : int, optional
        A smaller group is shown, but not judged. The default is 10.
    language : {"en", "sv"}
        Of the report and the printed text.

    Returns
    -------
    Audit

    Raises
    ------
    UserError
        If a column is missing, a grade is off the scale, or fewer than 10 essays have both grades.

    Examples
    --------
    >>> grades = pd.DataFrame({"teacher": [4] + [1, 2, 3, 4] * 10, "model": [1] + [1, 2, 3, 4] * 10})
    >>> audit(grades, human="teacher", system="model").essays[["human", "usual"]]
      human usual
    0     4     1
    """
    read = TableReader(id_column, encoding)
    comparison = Comparison(
        read.scores(table, "the table", with_test=True),
        human,
        system,
        join=tuple(read.scores(other, "the joined table") for other in as_tuple(join)),
        run=None if run is None else read.run(run),
        by=as_tuple(by),
        prompt=prompt,
        scale=as_scale(scale),
        id_column=id_column,
        group=group,
    )
    found = audit_grades(comparison, top, min_group)
    notices.warn(*found.warnings)
    essays = found.essays.head(found.listed).rename_axis(None)
    if isinstance(table, pd.DataFrame):
        essays = essays.set_axis(table.index[essays.index])
    return Audit(
        page := audit_page(found, language), audit_text(page, top), audit_dict(found), read.files, essays
    )
