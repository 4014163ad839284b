"""`betyg.explain`."""

from collections.abc import Sequence
from os import PathLike
from typing import Unpack

from betyg.api.inputs import EssaysLike, InputKeywords, OwnFeatures, as_tuple
from betyg.api.score import ModelLike, as_model, scored_essays
from betyg.notices import Progress
from betyg.review import explanation
from betyg.wording import Phrases
from betyg.wording.errors import UserError


def explain(
    model: ModelLike,
    texts: EssaysLike,
    *,
    id: object | Sequence[object] = (),
    prompt: str | None = None,
    task: str | PathLike[str] | None = None,
    language: str | None = None,
    belongs: object | Sequence[object] = (),
    feature: OwnFeatures = (),
    progress: Progress | None = None,
    **keywords: Unpack[InputKeywords],
) -> list[explanation.Explanation]:
    """Show what raised and lowered each essay's value.

    Parameters
    ----------
    model, texts, prompt, task, belongs, feature, progress, **keywords
        As for `score`.
    id : str or list, optional
        Explain only these essays.
    language : {"sv", "en"}, optional
        The language of the reasons. By default, the model's.

    Returns
    -------
    list of Explanation
        In the essays' order. `base` and the families' contributions add up to `value`. `passages` has
        the part that each sentence's word choice plays, and `next_grade` the nearest other grade.

    Raises
    ------
    UserError
        If the model or the essays can't be used, or no essay has an `id`.

    Examples
    --------
    >>> import betyg, pandas as pd
    >>> words = range(100, 500, 10)
    >>> table = pd.DataFrame({"words": words, "grade": ["E" if n < 300 else "C" for n in words]})
    >>> (found,) = betyg.explain(betyg.train(table, clf="ridge", folds=2), pd.DataFrame({"words": [455]}))
    >>> found.grade, found.families[0].name, found.families[0].contribution > 0
    ('C', 'length', True)
    """
    model, wanted = as_model(model, feature), set(map(str, as_tuple(id)))

    def is_wanted(id: str) -> bool:
        return not wanted or id in wanted

    model, reviews, _ = scored_essays(model, texts, prompt, task, progress, keywords, belongs, is_wanted)
    if unknown := sorted(wanted - {review.id for review in reviews}):
        raise UserError("scoring.unknown_id", id=unknown[0])
    say = Phrases(language or model.provenance.get("language", "en"))
    return [explanation.explain(model, review, say) for review in reviews if is_wanted(review.id)]
