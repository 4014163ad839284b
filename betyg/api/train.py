"""`betyg.train`, which `betyg select` calls."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, Unpack

from betyg.api.comparing import TableReader
from betyg.api.inputs import (
    EssaysLike,
    InputKeywords,
    OwnFeatures,
    TableLike,
    as_scale,
    as_source,
    as_tuple,
    input_options,
    own_features,
)
from betyg.api.run import Run, load_run
from betyg.files.feature_record import read_essay_input
from betyg.files.output import plain
from betyg.files.rubrics import read_rubric
from betyg.files.source import Source
from betyg.notices import Progress, recording_warnings, warn
from betyg.options import ReadOptions, SearchOptions, SplitOptions
from betyg.school.rubric import Rubric
from betyg.store.run_folder import CHECKPOINT, claimed
from betyg.study.evaluation.agreement import evaluate_run
from betyg.study.evaluation.export import value_added_dicts, verdict_dicts
from betyg.study.raters.rating_list import read_rating_list
from betyg.study.training.continuation import EarlierEssays
from betyg.study.training.cross_prompt import for_cross_prompt
from betyg.study.training.dataset import prepare
from betyg.study.training.pipeline import train_run
from betyg.study.training.word_vectors import checked_search
from betyg.wording.errors import UserError
from betyg.wording.messages import Message
from classifiers.scorers.registry import SETS, Grid
from classifiers.search.choices import clf_name, families

USERS_DATA = ("grades", "ratings", "class_list")


def train(
    table: EssaysLike,
    *,
    clf: Any = "stack",
    set: str | None = None,
    grid: Mapping[str, Any] | str | PathLike[str] | None = None,
    search: str = "race",
    learning_curve: bool = False,
    vectors: str | PathLike[str] | None = None,
    folds: int | None = None,
    fold_column: str | None = None,
    reserve: float = 0.12,
    seed: int = 0,
    group: str | None = None,
    prompt: str | None = None,
    shared: bool = False,
    merge: str | Sequence[str] = (),
    trait: str | Sequence[str] = (),
    feature: OwnFeatures = (),
    without: str | Sequence[str] = (),
    by: str | Sequence[str] = (),
    cross_prompt: bool = False,
    rubric: Rubric | str | PathLike[str] | None = None,
    ratings: TableLike | None = None,
    fair: bool = False,
    continues: Run | str | PathLike[str] | None = None,
    output: str | PathLike[str] | None = None,
    command: str | None = None,
    progress: Progress | None = None,
    **keywords: Unpack[InputKeywords],
) -> Run:
    """Find and train the best scorer for graded essays, and measure how good it is.

    Parameters
    ----------
    table : DataFrame or path
        The columns `id`, `text` and `grade`, or numeric features in place of `text`. Texts in a list or a
        Series take their grades from `grades`.
    clf : str or estimator, default "stack"
        The classifier, or `thesis` or `all` for the best of several. Any scikit-learn regressor serves too,
        alone or in ``classifiers.StackScorer(regressors=[...])``, but such a run can't be saved.
    set : {"thesis", "full"}, optional
        The named features. By default, those that the classifier was designed for.
    grid : dict or path, optional
        Your own values to try, such as ``{"C": [1, 10]}``.
    search : {"race", "exhaustive"}, default "race"
        Whether hopeless candidates are dropped early.
    learning_curve : bool, default False
        Also train on fewer essays, to show whether more would help.
    vectors : path, optional
        Pretrained word vectors for the LSTM.
    folds : int, optional
        Ten by default, and five for the LSTM.
    fold_column, group, prompt : str, optional
        The columns with folds of your own, with the groups that stay on one side of every split, and with
        the prompts that get a scorer each.
    reserve : float, default 0.12
        The share of the essays that is set aside for `Run.test`.
    seed : int, default 0
    shared : bool, default False
        Train one scorer for all prompts.
    merge : str or list of str
        Grades to join, such as ``"VG,MVG"``.
    trait : str or list of str
        Further grade columns to learn, with or without an overall grade. ``"content=anna+bo"`` has two
        raters, and ``"style=low,middle,high"`` a scale of its own.
    rubric : Rubric or path, optional
        Each of its criteria that has a column is a trait, on the rubric's levels.
    ratings : DataFrame or path, optional
        The grades as a row a rating, with the columns `id`, `rater` and `grade`.
    fair : bool, default False
        Learn the raters' fair score, which allows for each one's severity, and not their mean.
    feature : str, function, list of them, or dict of functions
        Your own features: numeric columns, or functions from a ``featurizer.Essay`` to a number.
    without : str or list of str
        Features, families of them or ``"ngrams"`` to leave out. The result has the cost.
    by : str or list of str
        Columns with groups to check fairness between. No scorer gets them.
    cross_prompt : bool, default False
        Train for prompts that the model hasn't seen, and measure it by leaving one prompt out at a time.
    continues : Run or path, optional
        An earlier run. Its reserved essays stay reserved, and its training essays stay out of the reserve.
    output : path, optional
        A folder to save the run in. An interrupted search then goes on where it stopped.
    command : str, optional
        How the report says that the run was made. By default, this call.
    progress : callable, optional
        Called with a stage's title, the steps done and the steps in all.
    **keywords
        How the essays are read and analysed, such as `lang`, `target` and `scale`: see docs/python.md.

    Returns
    -------
    Run

    Raises
    ------
    UserError
        If the essays, grades or settings can't be used. The message names the remedy.

    Examples
    --------
    >>> import betyg, pandas as pd
    >>> words = range(100, 500, 10)
    >>> table = pd.DataFrame({"words": words, "grade": ["E" if n < 300 else "C" for n in words]})
    >>> run = betyg.train(table, clf="lda", folds=2, reserve=0)
    >>> run.result.classifier, run.result.n, run.result.qwk > 0.8
    ('lda', 40, True)
    """
    command = command or _as_call(locals())
    reading, analysis = input_options(keywords)
    if grid and not isinstance(clf, str):
        raise UserError("training.estimator_with_grid")
    columns, functions = own_features(feature)
    options = SearchOptions(
        clf, set, parse_grid(grid, clf_name(clf)), search, learning_curve, Path(vectors) if vectors else None,
        functions, as_tuple(without), cross_prompt,
    )  # fmt: skip
    split = SplitOptions(
        max(family.default_folds for family in families(clf).values()) if folds is None else folds,
        reserve, seed, prompt, shared, group, fold_column,
        as_tuple(merge), as_tuple(trait), columns, as_tuple(by), _as_rubric(rubric), fair,
    )  # fmt: skip
    source, folder = as_source(table, reading)[0], None if output is None else Path(output)
    if folder and not isinstance(clf, str) and not getattr(clf, "exportable", False):
        raise UserError("training.not_saved")
    earlier = load_run(continues) if isinstance(continues, str | PathLike) else continues
    with recording_warnings() as warnings:
        if folds is not None and (fold_column or cross_prompt):
            warn(Message("training.folds_unused", other="fold-column" if fold_column else "cross-prompt"))
        options, rated = checked_search(options), None
        if ratings is not None:
            if reading.grades is not None or reading.targets:
                raise UserError(
                    "training.conflict", option="ratings", other="target" if reading.targets else "grades"
                )
            listed = TableReader(None, reading.encoding).table(ratings, "The ratings")
            rated = read_rating_list(listed, ReadOptions(scale=reading.scale))
            reading = replace(reading, grades=rated.as_grade_list(), scale=as_scale(rated.scale.labels))
        given = read_essay_input(source, reading)
        if cross_prompt:
            split = for_cross_prompt(split, given)
        dataset = prepare(given, split, EarlierEssays.of(earlier) if earlier else None, rated)
        with claimed(folder, dataset.digest, source, reading.grades, ratings) if folder else nullcontext():
            run = Run.of(train_run(dataset, analysis, options, folder and folder / CHECKPOINT, progress))
            if earlier:
                run._carry_openings(earlier)
            found = evaluate_run(run)
            verdicts, added = plain(verdict_dicts(found.verdicts)), plain(value_added_dicts(found)) or None
            run.result = replace(
                run.result, warnings=list(warnings), command=command, verdicts=verdicts, value_added=added
            )
            if folder:
                run._write(folder)
    return run


def _as_rubric(rubric: Rubric | str | PathLike[str] | None) -> Rubric | None:
    """A file's criteria have no lasting ids, so their names serve."""
    if rubric is None or isinstance(rubric, Rubric):
        return rubric
    read = read_rubric(Source.of_path(Path(rubric)))
    return replace(read, criteria=tuple(replace(criterion, id=criterion.name) for criterion in read.criteria))


def parse_grid(given: Mapping[str, Any] | str | PathLike[str] | None, clf: str) -> dict[str, Grid]:
    """Values by parameter, under each classifier's name if there are several; as JSON, or in a file of it."""
    if given is None:
        return {}
    grid: Any = given
    try:
        if isinstance(given, str | PathLike):
            grid = json.loads(
                text if (text := str(given)).lstrip().startswith("{") else Path(text).read_bytes()
            )
    except ValueError as error:
        raise UserError("training.grid_not_json", cause=str(error)) from error
    if not isinstance(grid, Mapping):
        raise UserError("training.grid_not_by_parameter")
    return dict(grid) if clf in SETS or clf in grid else {clf: grid}


def _as_call(arguments: dict[str, Any]) -> str:
    """The call with the settings that differ from their defaults. Users' data is left out."""
    defaults = train.__kwdefaults__ or {}
    given = {name: arguments[name] for name in defaults if name != "progress"} | arguments["keywords"]
    shown = {
        name: "..." if name in USERS_DATA and value is not None else _shown(value)
        for name, value in given.items()
    }
    settings = [f"{name}={text}" for name, text in shown.items() if text != repr(defaults.get(name))]
    return f"betyg.train({', '.join(['table', *settings])})"


def _shown(value: object) -> str:
    """A function goes by its name, since its address differs from run to run."""
    return re.sub(r"<function (?:\S*\.)?(\S+) at \w+>", r"\1", repr(value))
