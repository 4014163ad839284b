"""`betyg.score`, and the steps that `explain` and the commands share with it."""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from typing import TYPE_CHECKING, TypeAlias, Unpack

import pandas as pd

from betyg.api.inputs import (
    EssaysLike,
    InputKeywords,
    OwnFeatures,
    as_source,
    as_tuple,
    input_options,
    own_features,
    task_text,
)
from betyg.files.feature_record import read_essay_input
from betyg.model.model import Model
from betyg.notices import Progress, recording_warnings, warn
from betyg.options import ReadOptions
from betyg.review.new_prompts import for_new_prompts
from betyg.review.review import Review
from betyg.review.scores_table import budget_share, scores_table
from betyg.review.scoring import Explained, score_input
from betyg.school.assignment import Assignment
from betyg.store.model_file import load_model
from betyg.wording import Phrases
from betyg.wording.messages import Message

if TYPE_CHECKING:
    from betyg.study.training.run import TrainedRun

ModelLike: TypeAlias = "Model | TrainedRun | str | PathLike[str]"


def score(
    model: ModelLike,
    texts: EssaysLike,
    *,
    prompt: str | None = None,
    task: str | PathLike[str] | None = None,
    evidence: bool = False,
    language: str = "en",
    budget: str | float | None = None,
    belongs: object | Sequence[object] = (),
    feature: OwnFeatures = (),
    progress: Progress | None = None,
    **keywords: Unpack[InputKeywords],
) -> pd.DataFrame:
    """Suggest a grade for each essay, and flag those that need a look.

    Parameters
    ----------
    model : Model, Run or path
    texts : str, list, dict, Series, DataFrame or path
        One essay, several, or a table with `text` or with the model's features.
    prompt : str, optional
        For a model with prompts: their column, or the one that all essays answer.
    task : str or Path, optional
        The text that the pupils were given, or a `Path` to a document with it.
    evidence : bool, default False
        Add a column with each flag's evidence.
    language : {"en", "sv"}, default "en"
        The language of the evidence.
    budget : float, int or str, optional
        A share of the essays, or a number of them, that people will read. The column `read` marks the most
        doubtful ones.
    belongs : id or list, optional
        Essays whose stray passages belong to them after all, and are measured.
    feature : function, list or dict of them, optional
        For a saved model, the functions that it was trained with.
    progress : callable, optional
        Called with a stage's title, the steps done and the steps in all.
    **keywords
        How the essays are read and analysed: see docs/python.md.

    Returns
    -------
    DataFrame
        `grade`, `value`, `confidence`, `flags` and `expected_value`, as in scores.csv. It has the index of a
        Series or a DataFrame, the keys of a dict, or the ids in a file. Where the model has no grounds for a
        grade, there are no figures, and a flag says why: see docs/warnings.md.

    Raises
    ------
    UserError
        If the model or the essays can't be used.

    Examples
    --------
    >>> import betyg, pandas as pd
    >>> words = range(100, 500, 10)
    >>> table = pd.DataFrame({"words": words, "grade": ["E" if n < 300 else "C" for n in words]})
    >>> run = betyg.train(table, clf="lda", folds=2)
    >>> betyg.score(run, pd.DataFrame({"words": [155, 455]}, ["short", "long"]))["grade"].to_dict()
    {'short': 'E', 'long': 'C'}
    """
    if budget is not None:
        budget_share(budget, 1)
    model, reviews, index = scored_essays(
        as_model(model, feature), texts, prompt, task, progress, keywords, belongs
    )
    table = scores_table(model, reviews, Phrases(language) if evidence else None, budget).set_index("id")
    return table if index is None else table.set_axis(index)


def as_model(model: ModelLike, feature: OwnFeatures = ()) -> Model:
    if isinstance(model, str | PathLike):
        model = load_model(model)
    if not isinstance(found := getattr(model, "model", model), Model):
        raise TypeError(f"The first argument is a Model, a Run or a path, not a {type(model).__name__}.")
    functions = own_features(feature)[1]
    return replace(found, functions={**found.functions, **functions}) if functions else found


def scored_essays(
    model: Model,
    texts: EssaysLike,
    prompt: str | None,
    task: str | PathLike[str] | None,
    progress: Progress | None,
    keywords: InputKeywords,
    belongs: object | Sequence[object] = (),
    explained: Explained | None = None,
) -> tuple[Model, list[Review], pd.Index | None]:
    """The model as it was applied, each essay's review, and the index that the caller gave."""
    reading, analysis = input_options(keywords)
    _warn_of_unused(replace(reading, scale=None) if model.cross_prompt else reading)
    source, index = as_source(texts, reading)
    if index is not None and index.empty:
        return model, [], index
    given, task = read_essay_input(source, reading), task_text(task, reading.encoding)
    language = model.provenance.get("language", "")
    assignment = Assignment(
        given.source.name, (), language, task or "", prompt="" if prompt is None else str(prompt)
    )
    with recording_warnings():  # A cross-prompt model meets the essays twice.
        model = for_new_prompts(model, given, assignment, analysis, progress)
        return (
            model,
            score_input(model, given, analysis, assignment, progress, explained, as_tuple(belongs)),
            index,
        )


def _warn_of_unused(reading: ReadOptions) -> None:
    given = {"target": reading.targets, "grades": reading.grades is not None, "scale": reading.scale}
    warn(*(Message("scoring.unused_option", option=option) for option, value in given.items() if value))
