"""One class in, with the grades set so far; an order, suggestions and second looks out."""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

import pandas as pd

from betyg import notices
from betyg.api.inputs import (
    EssaysLike,
    InputKeywords,
    TableLike,
    as_source,
    as_tuple,
    input_options,
    task_text,
)
from betyg.data.essays import Essays
from betyg.files.essays import read_essays
from betyg.options import ReadOptions
from betyg.review.grading import chosen_prompt, scale_of
from betyg.review.model_input import batch_of, ids_named, wholly
from betyg.review.review import Review
from betyg.review.rows import extractor_for
from betyg.review.suggesting import tables
from betyg.review.suggesting.comparison import compare_class, refuse_too_many
from betyg.review.suggesting.given import her_assessments, her_scale
from betyg.review.suggesting.suggestions import review_class
from betyg.review.suggesting.wording import setbacks
from betyg.school.assignment import Assignment
from betyg.school.rubric import Criterion, Rubric
from betyg.wording import LANGUAGES, Phrases
from betyg.wording.errors import UserError
from betyg.wording.messages import Message
from featurizer.pack import load_pack

if TYPE_CHECKING:  # A class without a model is ready sooner without these modules.
    from betyg.api.run import Run
    from betyg.model.model import Model

Text = str | PathLike[str]


def suggest(
    essays: EssaysLike,
    *,
    task: Text | None = None,
    model: "Model | Run | str | PathLike[str] | None" = None,
    prompt: str | None = None,
    evidence: bool = False,
    language: str | None = None,
    source: Text | Sequence[Text] = (),
    examples: TableLike | None = None,
    criterion: str | Sequence[str] = (),
    without_spelling: object | Sequence[object] = (),
    belongs: object | Sequence[object] = (),
    looked_at: object | Sequence[object] = (),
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
        Add the columns `expected` (what her other grades imply), `similar`, `reasons`, `evidence` and
        `sources`.
    language
        `sv` or `en`, for reasons and the summary. By default, the essays' language.
    source
        The texts that the pupils wrote from, or their documents' `Path`s, to find passages that follow them.
    examples
        A table of graded example texts on the same scale. They set its level, and are no part of the class.
    criterion
        Columns with her grades on single criteria. Each comes back, with its suggestions in `NAME_suggested`.
    without_spelling, belongs, looked_at
        The ids of the essays whose spelling isn't judged, whose stray passages belong to them after all, and
        whose second look is done.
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
        raise UserError("suggest.unknown_language", languages=LANGUAGES, language=str(language))
    reading, analysis = input_options(keywords)
    given, index = as_source(essays, reading)
    found = read_essays(given, reading)
    refuse_too_many(len(found.ids), found.name)
    model = None if model is None else _loaded(model)
    if prompt and model is None:
        raise UserError("models.prompt_without_model")
    # A grade list that lacks most of the essays is the usual case here.
    notes = [note for note in found.warnings if getattr(note, "code", "") != "reading.no_row_for"]
    notices.warn(*notes, *(model.caveats if model else ()))
    anchors = None if examples is None else _examples(examples, reading)

    prompt = chosen_prompt(model, prompt) if model else None
    model_scale = scale_of(model, prompt) if model else None
    scale = her_scale(found.table, reading, anchors.table if anchors else None, model_scale)
    criteria = tables.checked_criteria(as_tuple(criterion))
    hers = her_assessments(found, scale, reading.targets, criteria, required=reading.grades is not None)
    of_examples = her_assessments(anchors, scale, (), criteria, required=True) if anchors else []
    extractor = extractor_for(analysis, model, for_class=True)
    assignment = Assignment(
        found.name,
        scale.labels,
        load_pack(extractor.lang).language,
        task_text(task, reading.encoding) or "",
        tuple(task_text(text, reading.encoding) or "" for text in as_tuple(source)),
        (Rubric("", tuple(Criterion(name, id=name) for name in criteria)),),
        prompt=prompt or "",
    )
    batch = batch_of(
        found,
        assignment,
        extractor,
        model,
        examples=anchors.drafts if anchors else (),
        belonging=wholly(ids_named(found, as_tuple(belongs))),
        without_spelling=ids_named(found, as_tuple(without_spelling)),
    )
    done = ids_named(found, as_tuple(looked_at))

    steps = notices.stage(progress, Message("suggest.analysing", count=len(batch.drafts)))
    comparison = compare_class(
        batch, batch.analyse(range(len(batch.drafts)), steps), anchors.ids if anchors else ()
    )
    _refuse_other_language(found, comparison.reviews, assignment.language)
    reviewed = review_class(comparison, assignment, [*hers, *of_examples], looked_at=done)
    notices.warn(*setbacks(reviewed))

    say = Phrases(language or assignment.language)
    table = tables.suggestions_table(reviewed, hers, comparison.texts[: len(hers)], criteria, say)
    table = table if evidence else table.drop(columns=list(tables.EVIDENCE_COLUMNS))
    table = table if index is None else table.set_axis(index)
    table.attrs["summary"] = tables.summary(reviewed, hers, say)
    return table


def _loaded(model: "Model | Run | str | PathLike[str]") -> "Model":
    from betyg.api.score import as_model

    if isinstance(model, str | PathLike) and not Path(model).exists():
        raise UserError("models.missing_option", path=model)
    return as_model(model)


def _examples(examples: TableLike, reading: ReadOptions) -> Essays:
    """Their ids say where they come from, so that none is a pupil's."""
    reading = ReadOptions(encoding=reading.encoding)
    found = read_essays(as_source(examples, reading)[0], reading)
    refuse_too_many(len(found.ids), found.name)
    origin = "examples" if isinstance(examples, pd.DataFrame) else Path(examples).name
    return replace(found, drafts=[replace(draft, id=f"{origin}: {draft.id}") for draft in found.drafts])


def _refuse_other_language(essays: Essays, reviews: Sequence[Review], language: str) -> None:
    foreign = sum(review.has("other_language") for review in reviews)
    if foreign > max(2, (len(essays.ids) - len(essays.problems)) / 2):
        raise UserError(
            "suggest.another_language",
            name=essays.name,
            foreign=foreign,
            count=len(reviews),
            language=language,
        )
