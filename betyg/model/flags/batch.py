"""The warnings that need no training: from an essay itself, the others in its batch, and the task."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import pandas as pd

from betyg.model.flags import copies
from betyg.model.flags.batch_topic import judge_topics
from betyg.model.flags.checks import DEFAULT_LIMITS, raised_flags, supported, text_measures
from betyg.model.flags.flag import NOT_COMPARABLE, Flag, has_grounds
from featurizer.pack import Pack

BATCH_ARRAYS = ("word_sequence", "word_stems")
"""The columns of arrays that a batch's warnings read."""

FRAGMENT_SHARE = 0.05
FRAGMENT_WORDS = 10
"""A text is a fragment below both this share of the batch's median length and this many words."""

OFF_TOPIC_SHARE = 0.15
"""If a model finds no more of a batch off topic than this, the batch is on a topic that the model knows."""

TaskRow: TypeAlias = Mapping[str, Any] | pd.Series


def untrained_flags(table: pd.DataFrame, pack: Pack) -> dict[int, list[Flag]]:
    """By the table's index, what the default limits say of each essay. A row needs `SIGNALS`."""
    flags = raised_flags(text_measures(table), supported(DEFAULT_LIMITS, pack))
    words = table["words"].fillna(0)
    shortest = min(FRAGMENT_WORDS, FRAGMENT_SHARE * words[words > 0].median()) if words.any() else 0
    for at in words.index[words < max(shortest, 1)].tolist():
        flags[at] = [*flags[at], Flag("fragment", words[at], shortest)] if words[at] else [Flag("no_words")]
    return flags


def topic_and_task_flags(
    table: pd.DataFrame, flags: Sequence[Sequence[Flag]], pack: Pack, task: TaskRow | None
) -> list[list[Flag]]:
    """Each essay's `flags`, with `task_copy` and `off_topic` added where they are due.

    A batch on a model's topic is the better judge of that topic, so it may lift the model's `off_topic`.
    """
    found = [list(own) for own in flags]
    if task is not None:
        limit = DEFAULT_LIMITS["task_copy"]
        for own, words in zip(found, table["word_sequence"], strict=True):
            if has_grounds(own) and (share := copies.share_in(words, task["word_sequence"])) > limit:
                own.append(Flag("task_copy", share, limit))
    comparable = [at for at, own in enumerate(found) if not any(flag.name in NOT_COMPARABLE for flag in own)]
    essays = list(table["word_stems"].iloc[comparable])
    verdict = judge_topics(essays, pack, None if task is None else task["word_stems"])
    by_model = [
        at for at, row in enumerate(comparable) if any(flag.name == "off_topic" for flag in found[row])
    ]
    if len(by_model) <= OFF_TOPIC_SHARE * len(comparable):
        for row in (comparable[at] for at in verdict.on_main_subject.intersection(by_model)):
            found[row] = [flag for flag in found[row] if flag.name != "off_topic"]
    for at, flag in verdict.flags.items():
        found[comparable[at]].append(flag)
    return found
