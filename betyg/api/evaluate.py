"""`betyg.evaluate`: how well a system agrees with human grades."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike

import pandas as pd

from betyg import notices
from betyg.api.comparing import Findings, ScoresLike, TableReader
from betyg.api.inputs import as_scale, as_tuple
from betyg.report.evaluation import evaluation_page
from betyg.report.text import evaluation_text
from betyg.study.evaluation.agreement import evaluate_scores
from betyg.study.evaluation.columns import Comparison
from betyg.study.evaluation.export import evaluation_dict
from betyg.study.training.run import TrainedRun


@dataclass(frozen=True, repr=False, eq=False)
class Evaluation(Findings):
    """What `evaluate` finds. `tables` has every table of the report, and `report(path)` writes it.

    Attributes
    ----------
    n : int
        The essays that have both a human grade and a score.
    qwk, qwk_interval
        Quadratic weighted kappa and its 95% interval. With prompts, it is the mean of theirs. For a run, it
        is corrected for selection, as in its result.
    """

    n: int
    qwk: float
    qwk_interval: tuple[float, float] | None

    @property
    def verdicts(self) -> pd.DataFrame:
        """A row for each of ETS's criteria: what it demands, what was found, and the verdict."""
        return self.tables["verdicts"]

    @property
    def statistics(self) -> pd.DataFrame:
        """The overall figures with their intervals, indexed by their keys in `to_dict`."""
        table = self.tables["statistics"]
        overall = table[table["prompt"] == ""].drop(columns="prompt") if "prompt" in table else table
        return overall.set_index("statistic")

    @property
    def groups(self) -> pd.DataFrame:
        """A row for each group of each column in `by`."""
        return self.tables.get("groups", pd.DataFrame())

    @property
    def traits(self) -> pd.DataFrame:
        """A row for each of a run's traits."""
        return self.tables.get("traits", pd.DataFrame())

    @property
    def prompts(self) -> pd.DataFrame:
        """A row for each prompt."""
        return self.tables.get("prompts", pd.DataFrame())


def evaluate(
    table: ScoresLike,
    *,
    human: str | None = None,
    system: str | None = None,
    human2: str | Sequence[str] = (),
    by: str | Sequence[str] = (),
    system2: str | None = None,
    against: ScoresLike | None = None,
    prompt: str | None = None,
    join: ScoresLike | Sequence[ScoresLike] = (),
    run: TrainedRun | str | PathLike[str] | None = None,
    scale: str | Sequence[object] | None = None,
    id_column: str | None = None,
    encoding: str | None = None,
    min_group: int | None = None,
    seed: int | None = None,
    group: str | None = None,
) -> Evaluation:
    """Measure how well a system's scores, ours or anyone's, agree with human grades.

    Parameters
    ----------
    table : DataFrame, path or Run
        A row an essay. A run, or its folder, gives its out-of-fold grades.
    human, system : str
        The columns with the human grades and the system's grades or continuous scores. A run has its own.
    human2 : str or list of str, optional
        Further raters, of all essays or some.
    by : str or list of str, optional
        Columns with groups to check fairness between.
    system2 : str, optional
        A second system, for a paired comparison.
    against : DataFrame, path or Run, optional
        Where the second system is, if not in `table`.
    prompt : str, optional
        A column of prompts, each of which is taken by itself on its own scale.
    join : DataFrame, Series, path or list of them, optional
        More columns, joined by id. A DataFrame with no id column is joined by its index.
    run : Run or path, optional
        The run whose model scored `table`. Its training essays get their out-of-fold scores.
    scale : str or list, optional
        The grades, lowest first. By default it is the run's, or is inferred.
    id_column, encoding : str, optional
        The ids' column and the files' encoding, if they aren't recognised.
    min_group : int, optional
        A smaller group gets the verdict "too few to judge". The default is 30.
    seed : int, optional
        Of the bootstrap. By default it is the run's, or 0.
    group : str, optional
        A column of essays that aren't independent, such as one pupil's. Every interval takes them together.
        By default they are a run's groups, or those of a column that tells the writer.

    Returns
    -------
    Evaluation

    Raises
    ------
    UserError
        If a column is missing, a grade is off the scale, or the tables can't be joined.

    Examples
    --------
    >>> grades = pd.DataFrame({"teacher": [1, 2, 3, 4, 4], "model": [2, 2, 3, 3, 3]})
    >>> round(evaluate(grades, human="teacher", system="model").qwk, 3)
    0.634
    """
    read = TableReader(id_column, encoding)
    comparison = Comparison(
        read.scores(table, "the table"),
        human,
        system,
        human2=as_tuple(human2),
        system2=system2,
        against=None if against is None else read.scores(against, "the second system's table"),
        join=tuple(read.scores(other, "the joined table") for other in as_tuple(join)),
        run=None if run is None else read.run(run),
        by=as_tuple(by),
        prompt=prompt,
        scale=as_scale(scale),
        id_column=id_column,
        group=group,
    )
    found = evaluate_scores(comparison, seed, min_group)
    notices.warn(*found.warnings)
    shown = evaluation_page(found), evaluation_text(found), evaluation_dict(found)
    qwk = found.overall.system["qwk"]
    return Evaluation(*shown, read.files, found.overall.n, qwk.value, qwk.interval)
