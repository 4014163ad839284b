"""`betyg.lstm_table`: the 27 LSTMs of Lilja (2018), side by side."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Unpack

import pandas as pd

from betyg.api.inputs import EssaysLike, InputKeywords, as_source, as_tuple, input_options
from betyg.api.train import parse_grid
from betyg.files.feature_record import read_essay_input
from betyg.files.output import check_writable, refuse_overwrite, write_atomically, write_table
from betyg.notices import Progress
from betyg.options import SplitOptions
from betyg.study.training.dataset import prepare
from betyg.study.training.lstm_table import CLASSIFIER, common_params, compare_lstms

FIGURES, TEXT, CHECKPOINT = "lstm-table.csv", "lstm-table.txt", "lstm-checkpoint"


def lstm_table(
    table: EssaysLike,
    *,
    vectors: str | PathLike[str] | None = None,
    grid: Mapping[str, Any] | str | PathLike[str] | None = None,
    folds: int = 5,
    fold_column: str | None = None,
    reserve: float = 0.12,
    seed: int = 0,
    group: str | None = None,
    prompt: str | None = None,
    merge: str | Sequence[str] = (),
    output: str | PathLike[str] | None = None,
    progress: Progress | None = None,
    **keywords: Unpack[InputKeywords],
) -> pd.DataFrame:
    """Cross-validate the networks of Lilja's Table 3 on graded essays. It needs the extra `neural`.

    Parameters
    ----------
    table : DataFrame or path
    vectors : path, optional
        Pretrained word vectors. Without them, only the nine models with random embeddings are run.
    grid : dict or path, optional
        Settings for all the models, such as ``{"epochs": 10}``.
    folds, fold_column, reserve, seed, group, prompt, merge, progress, **keywords
        As for `train`. The reserved essays aren't used.
    output : path, optional
        A folder to write the table in. Interrupted work then goes on where it stopped.

    Returns
    -------
    DataFrame
        A row a model, with `qwk` and `exact` as means over the folds, and their `_sd`. `attrs` has the `text`
        in the paper's form, the `params` and the `vectors`.
    """
    reading, analysis = input_options(keywords)
    source, vector_file = as_source(table, reading)[0], Path(vectors) if vectors else None
    params, folder = (
        common_params(parse_grid(grid, CLASSIFIER), vector_file),
        Path(output) if output else None,
    )
    if folder:
        check_writable(folder, folder=True)
        for name in (FIGURES, TEXT):
            refuse_overwrite(folder / name, source, reading.grades)
    split = SplitOptions(folds, reserve, seed, prompt, False, group, fold_column, as_tuple(merge))
    dataset = prepare(read_essay_input(source, reading), split)
    models = compare_lstms(
        dataset, params, vector_file, analysis, folder / CHECKPOINT if folder else None, progress
    )
    if folder:
        write_table(models, folder / FIGURES)
        with write_atomically(folder / TEXT) as temporary:
            temporary.write_text(models.attrs["text"] + "\n", encoding="utf-8")
    return models
