"""One class in, with the grades set so far; an order, suggestions and second looks out."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

import pandas as pd

from betyg import notices
from betyg.api.inputs import EssaysLike, InputKeywords, as_source, input_options, task_text
from betyg.data.analyser import Analyser
from betyg.data.essays import Essays
from betyg.files.essays import read_essays
from betyg.model.flags.flag import Flag
from betyg.model.flags.rewordings import find_reworded_copies
from betyg.review.suggesting import rows, tables
from betyg.review.suggesting.comparison import ClassComparison, compare_class, refuse_too_many
from betyg.review.suggesting.given import given_grades
from betyg.review.suggesting.model_start import scale_of
from betyg.review.suggesting.suggestions import suggest_grades
from betyg.review.suggesting.wording import status
from betyg.wording import LANGUAGES, Phrases
from betyg.wording.errors import UserError
from betyg.wording.formatting import count
from betyg.wording.messages import Message
from featurizer.annotation.document import Document
from featurizer.pack import load_pack

if TYPE_CHECKING:  # A class without a model is ready sooner without these modules.
    from betyg.api.run import Run
    from betyg.model.model import Model


def suggest(
    essays: EssaysLike,
    *,
    task: str | PathLike[str] | None = None,
    model: "Model | Run | str | PathLike[str] | None" = None,
    prompt: str | None = None,
    evidence: bool = False,
    language: str | None = None,
    progress: notices.Progress | None = None,
    **keywords: Unpack[InputKeywords],
) -> pd.DataFrame:
    """Order one class, and from about five of its teacher's grades suggest the rest.

    Parameters
    ----------
    essays
        Up to 1,000: a DataFrame with a column of texts, a Series, a list or dict of texts, or a path. Its
        grade column, if it has one, may be partly or wholly empty.
    task
        The task's text, or the `Path` of a document with it, to find essays that copy it or stray from it.
    model
        A trained model, its run or a path, to start from. It may be on another scale than the teacher's.
    prompt
        Which of the model's prompts to use, if it has several.
    evidence
        Add the columns `expected` (what her other grades imply), `similar`, `reasons` and `evidence`.
    language
        `sv` or `en`, for reasons and the summary. By default, the essays' language.
    progress
        Called with a stage's title, the steps done and the steps in all.
    **keywords
        `grades` (a dict or Series by id, a table or a path), `scale` (the labels, lowest first), `lang` and
        the others in docs/python.md.

    Returns
    -------
    DataFrame
        A row an essay, with the input's index: `id`, `rank`, `grade`, `value`, `low`, `high`, `confidence`,
        `given`, `next` and `flags`. `attrs["summary"]` has the `state`, the `self_check` on her own grades,
        and the `status` in words. docs/suggest.md describes them all.

    Raises
    ------
    UserError
        For too many essays, a grade that isn't on the scale, or grades that don't show which scale it is.

    Examples
    --------
    >>> from betyg.data.demo import DEMO_ESSAYS
    >>> texts = pd.read_csv(DEMO_ESSAYS, index_col="id")["text"].head(12)
    >>> table = suggest(texts, grades={"demo-001": "e+"})
    >>> table.loc["demo-001", "grade"], int(table["grade"].count()), table.attrs["summary"]["needed"]
    ('E+', 1, 4)
    """
    if language not in (None, *LANGUAGES):
        raise UserError(f"language must be one of {', '.join(LANGUAGES)}, not {language!r}.")
    reading, analysis = input_options(keywords)
    source, index = as_source(essays, reading)
    found = read_essays(source, reading)
    refuse_too_many(len(found.ids), found.name)
    model = None if model is None else _loaded(model)
    if prompt and model is None:
        raise UserError("--prompt names one of a model's prompts. Give --model too, or leave it out.")
    # A grade list that lacks most of the essays is the usual case here.
    notes = [
        note
        for note in found.warnings
        if not (isinstance(note, Message) and note.code == "reading.no_row_for")
    ]
    notices.warn(*notes, *(model.caveats if model else ()))
    grades, scale = given_grades(found.table, reading, scale_of(model, prompt) if model else None)

    extractor = rows.extractor_for(analysis, model)
    pack, task = load_pack(extractor.lang), task_text(task, reading.encoding)
    inputs = found.inputs(pack)
    analysed = rows.analyse(inputs, extractor, notices.stage(progress, f"Analysing {count(len(inputs))}"))
    if model:
        from betyg.review.model_input import own_columns

        analysed = analysed.join(own_columns(model, found.table))
    comparison = compare_class(
        analysed, found.ids, extractor,
        task=rows.analyse([task], extractor).iloc[0] if task else None,
        problems={at: Flag(one.flag, about=(one.reason,)) for at, one in found.problems.items()},
        doubts=_doubts(found, inputs, extractor, progress), model=model, prompt=prompt,
    )  # fmt: skip
    _refuse_other_language(found, comparison, pack.language)
    suggestions = suggest_grades(comparison, grades, scale)
    if suggestions.state in ("too_few_essays", "does_not_follow") or suggestions.start == "model_unfit":
        notices.warn(" ".join(status(suggestions, Phrases("en"))))

    say = Phrases(language or pack.language)
    table = tables.suggestions_table(comparison, suggestions, say)
    table = table if evidence else table[list(tables.COLUMNS)]
    table = table if index is None else table.set_axis(index)
    table.attrs["summary"] = tables.summary(suggestions, say)
    return table


def _loaded(model: "Model | Run | str | PathLike[str]") -> "Model":
    from betyg.api.score import as_model

    if isinstance(model, str | PathLike) and not Path(model).exists():
        raise UserError(f"--model {model} does not exist. Give a run of `betyg select`, or leave it out.")
    return as_model(model)


def _doubts(
    essays: Essays,
    inputs: list[str | Document],
    analyser: Analyser,
    progress: notices.Progress | None,
) -> dict[int, list[Flag]]:
    """By position, the flags that the rows of features can't show: from the reading, and from an encoder."""
    doubts = {at: [Flag(one.flag, about=(one.reason,)) for one in own] for at, own in essays.doubts.items()}
    for at, flag in find_reworded_copies(
        pd.Series(inputs, dtype=object), essays.ids, analyser, progress
    ).items():
        doubts.setdefault(at, []).append(flag)
    return doubts


def _refuse_other_language(essays: Essays, comparison: ClassComparison, language: str) -> None:
    foreign = sum(any(flag.name == "other_language" for flag in own) for own in comparison.flags)
    if foreign > max(2, (len(essays.ids) - len(essays.problems)) / 2):
        raise UserError(
            f"{essays.name}: {foreign:,} of {len(essays.ids):,} essays are in another language than the "
            f"pack's ({language}). Give the right one with --lang, such as --lang en."
        )
