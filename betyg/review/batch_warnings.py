"""What scoring says of a batch: topics, copies, training essays and a wrong language."""

import numpy as np
import pandas as pd

from betyg.data.analysis import LEAST_FOREIGN
from betyg.model.flags import copies
from betyg.model.flags.batch import topic_and_task_flags
from betyg.model.flags.checks import DEFAULT_LIMITS
from betyg.model.flags.flag import Flag, tidied
from betyg.model.model import Model
from betyg.notices import warn
from betyg.review.scored_essay import ScoredEssay, by_prompt
from betyg.wording.errors import UserError
from betyg.wording.formatting import count
from featurizer.pack import Pack


def compare(scored: list[ScoredEssay], features: pd.DataFrame, pack: Pack, task: pd.Series | None) -> None:
    """Hold each essay against the task, and against the others on its prompt."""
    for _, table in features.groupby(
        np.array([scored[position].prompt or "" for position in features.index])
    ):
        essays = [scored[position] for position in table.index]
        found = topic_and_task_flags(table, [one.flags for one in essays], pack, task)
        for one, flags in zip(essays, found, strict=True):
            one.flags = tidied(flags)


def recognise(
    model: Model, scored: list[ScoredEssay], features: pd.DataFrame, words: pd.Series | None
) -> None:
    for prompt_model, rows in by_prompt(model, scored, features.index):
        if digests := prompt_model.norms.digests:
            known = digests.recognised(features.loc[rows], None if words is None else words.loc[rows])
            for position in np.array(rows)[known]:
                scored[position].add(Flag("training_essay"))


def warn_of_training_essays(scored: list[ScoredEssay]) -> None:
    if seen := sum(one.has("training_essay") for one in scored):
        which = f"{seen:,} of the {count(len(scored))}" if len(scored) > 1 else "this essay"
        warn(
            f"The model was trained on {which} (flag training_essay), so any "
            "agreement with people's grades is inflated. `betyg evaluate RUN` gives the honest figure."
        )


def refuse_another_language(essays: list[ScoredEssay], source: str, pack: Pack) -> None:
    """Single essays are flagged. A batch with nothing else was given to the wrong model."""
    if len(essays) >= LEAST_FOREIGN and all(one.has("other_language") for one in essays):
        raise UserError(
            f"{source} seems to be in another language than the pack's ({pack.language}): too few of the "
            "words are in its word list. Give the right pack with --lang, or use a model for that language."
        )


def find_copies(model: Model, scored: list[ScoredEssay], sketches: np.ndarray) -> None:
    limits = np.full(len(scored), DEFAULT_LIMITS["near_copy"])
    for prompt_model, rows in by_prompt(model, scored, range(len(scored))):
        limits[rows] = prompt_model.norms.limits.get("near_copy", limits[rows])
    for position, flag in copies.near_copies(sketches, [one.id for one in scored], limits).items():
        scored[position].add(flag)
