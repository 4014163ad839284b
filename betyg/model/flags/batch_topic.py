"""Which essays of a batch are on another subject than the rest, or than the task.

A word's keyness is the log ratio of its rate in the other essays to its rate in the language. An essay's fit
is how much it uses the key words. Small words count too: a class that tells of a person writes "hon" and
"var" more often than one that argues. The constants were chosen on ASAP's odd prompts, ELLIPSE and the demo
essays; `python -m benchmarks flags.topics` measures them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from betyg.model.flags.flag import Flag
from classifiers.scale import Floats
from classifiers.splits import Ints
from featurizer.pack import Pack
from featurizer.representations import topic

LEAST_ESSAYS = 8
LEAST_WORDS = 20
"""A smaller batch has no subject of its own, and a shorter text shows none."""
RATE_FLOOR = 1e-4
"""Added to both rates, so that a rare word isn't key by chance."""
KEYNESS_POWER = 1.5
LENGTH_POWER = 0.7
"""The use of key words grows about as this power of an essay's length."""
HALF_TRUST_WORDS = 80
"""An essay of this length must fall twice as far short as a very long one."""
SHORTFALL_LIMIT = 0.3
"""How far below the median essay's fit, as a share of it, a very long essay may lie."""
POOR_FIT = 0.15
STYLE_LIMIT = 0.36
STYLE_WORDS = 40
"""A shortfall of `POOR_FIT` is enough if the style, in the batch's commonest words, falls this short too."""
GROUP_ESSAYS = 4
GROUP_PURITY = 0.7
GROUP_KEYNESS = 10
GROUP_USES = 3
"""A word marks a second subject if `GROUP_ESSAYS` essays with a poor fit use it at
`GROUP_KEYNESS` times its rate in the language, and they are `GROUP_PURITY` of all that do. An essay is on
that subject if it uses such words `GROUP_USES` times."""
TASK_FIT_LIMIT = 0.4
"""The use of the task's key words, relative to that in any text of the same length."""
OFF_TASK_SHARE = 1 / 3
"""The task is a weaker guide than the other essays, and decides only if this share of them miss it."""
FUNCTION_WORD_RATE = 3e-3
"""Commoner words than this say nothing of a task."""
LEAST_TASK_WORDS = 15
LEAST_WORDS_FOR_TASK = 50


@dataclass(frozen=True)
class StemCounts:
    """A sparse table with an entry for each stem of each essay."""

    essay: Ints
    stem: Ints
    count: Floats
    lengths: Floats
    """Each essay's number of words."""
    in_language: Floats
    """Each stem's rate in the language: the sum over its forms."""
    in_task: Floats
    """Each stem's count in the task."""

    @classmethod
    def of(cls, essays: Sequence[np.ndarray], task: np.ndarray, pack: Pack) -> Self:
        forms, form_of = np.unique(np.concatenate([task, *essays]), return_inverse=True)
        stem_of = np.unique(topic.stems(forms), return_inverse=True)[1]
        in_language = np.bincount(stem_of, topic.frequencies(forms, pack)).astype(float)
        width, lengths = len(in_language), np.array([len(words) for words in essays])
        of_task, of_essays = np.split(stem_of[form_of], [len(task)])
        cells = np.repeat(np.arange(len(essays)), lengths) * width + of_essays
        cells, counts = np.unique(cells, return_counts=True)
        in_task = np.bincount(of_task, minlength=width).astype(float)
        return cls(cells // width, cells % width, counts.astype(float), lengths, in_language, in_task)

    def by_essay(self, values: Floats) -> Floats:
        return np.bincount(self.essay, values, len(self.lengths)).astype(float)

    def by_stem(self, values: np.ndarray | None = None) -> Floats:
        return np.bincount(self.stem, values, len(self.in_language)).astype(float)


class TopicVerdict(NamedTuple):
    """By position in the batch."""

    flags: dict[int, Flag]
    on_main_subject: set[int]
    """Empty if the batch is too small to have a subject."""


def judge_topics(essays: Sequence[np.ndarray], pack: Pack, task: np.ndarray | None = None) -> TopicVerdict:
    """The essays and the task are `word_stems` arrays."""
    judged = [at for at, words in enumerate(essays) if len(words) >= LEAST_WORDS]
    if task is None or len(task) < LEAST_TASK_WORDS:
        task = np.empty(0, np.uint64)
    if len(judged) < (1 if len(task) else LEAST_ESSAYS):
        return TopicVerdict({}, set())
    counts = StemCounts.of([essays[at] for at in judged], task, pack)
    on_task = _task_fits(counts) if len(task) else np.ones(len(judged))
    missing = (on_task < TASK_FIT_LIMIT) & (counts.lengths >= LEAST_WORDS_FOR_TASK)
    flags = {}
    if len(judged) < LEAST_ESSAYS or missing.mean() >= OFF_TASK_SHARE:
        for at in np.flatnonzero(missing):
            flags[judged[at]] = Flag("off_topic", float(on_task[at]), TASK_FIT_LIMIT, test="task")
    if len(judged) < LEAST_ESSAYS:
        return TopicVerdict(flags, set())
    fits, doubt = _batch_fits(counts), 1 + HALF_TRUST_WORDS / counts.lengths
    shortfall, of_style = (1 - fits) / doubt, (1 - _style_fits(counts)) / doubt
    limits = np.where(of_style > STYLE_LIMIT, POOR_FIT, SHORTFALL_LIMIT)
    second = _on_a_second_subject(counts, shortfall) & (shortfall > POOR_FIT)
    # A second subject excuses an essay, unless a task says that there should be one subject.
    for at in np.flatnonzero((shortfall > limits) & ~(second & (len(task) == 0))):
        flags[judged[at]] = Flag(
            "off_topic", float(fits[at]), float(1 - limits[at] * doubt[at]), test="batch"
        )
    return TopicVerdict(flags, {judged[at] for at in np.flatnonzero(~second)} - flags.keys())


def _keyness(rate: Floats, in_language: Floats) -> Floats:
    return np.log((rate.clip(0) + RATE_FLOOR) / (in_language + RATE_FLOOR)).clip(0) ** KEYNESS_POWER


def _batch_fits(counts: StemCounts) -> Floats:
    """Each essay's use of the other essays' key words, relative to the median essay's."""
    others, stem = len(counts.lengths) - 1, counts.stem
    rates = _winsorised_rates(counts)
    total, users = counts.by_stem(rates), counts.by_stem()
    weights = _keyness(total / others, counts.in_language) * np.sqrt((users - 1).clip(0))
    left_out = _keyness((total[stem] - rates) / others, counts.in_language[stem])
    left_out *= np.sqrt((users[stem] - 2).clip(0))
    all_weight = (weights.sum() + counts.by_essay(left_out - weights[stem])).clip(1e-9)
    return _relative(
        counts.by_essay(np.log1p(counts.count) * left_out) / all_weight / counts.lengths**LENGTH_POWER
    )


def _style_fits(counts: StemCounts) -> Floats:
    """Whether an essay's commonest words depart from the language as the others' do, relative to the median.

    It is the cosine of the two departures, with rates as square roots so that their noise is alike.
    """
    commonest = np.lexsort((-counts.by_stem(counts.count), -counts.by_stem()))[:STYLE_WORDS]
    columns = np.full(len(counts.in_language), -1)
    columns[commonest] = np.arange(len(commonest))
    used, kept = np.zeros((len(counts.lengths), len(commonest))), columns[counts.stem] >= 0
    used[counts.essay[kept], columns[counts.stem[kept]]] = counts.count[kept]
    lengths = counts.lengths[:, None]
    own = np.sqrt((used + 0.25) / lengths) - np.sqrt(counts.in_language[commonest] + 0.25 / lengths)
    others = own.sum(axis=0) - own
    sizes = np.linalg.norm(own, axis=1) * np.linalg.norm(others, axis=1)
    return _relative((own * others).sum(axis=1) / sizes.clip(1e-12))


def _relative(fits: Floats) -> Floats:
    typical = float(np.median(fits))
    return fits / typical if typical > 0 else np.ones(len(fits))


def _winsorised_rates(counts: StemCounts) -> Floats:
    """Each entry's rate, at most the stem's third highest: two essays can't make a word key."""
    rates = counts.count / counts.lengths[counts.essay]
    users = counts.by_stem().astype(int)
    descending = rates[np.lexsort((-rates, counts.stem))]
    third = descending[(users.cumsum() - users + 2).clip(max=len(rates) - 1)]
    return np.minimum(rates, np.where(users > 2, third, 0)[counts.stem])


def _task_fits(counts: StemCounts) -> Floats:
    """Each essay's use of the task's key words, relative to what the language's frequencies predict."""
    in_task = np.flatnonzero(counts.in_task)
    # A short text overstates the rate of each word that it has at all.
    rates = counts.in_task / counts.in_task.sum() / 3
    weights = _keyness(rates, counts.in_language) * counts.in_task**KEYNESS_POWER
    weights[counts.in_language > FUNCTION_WORD_RATE] = 0
    by_chance = np.log1p(np.outer(counts.lengths, counts.in_language[in_task])) @ weights[in_task]
    return (counts.by_essay(np.log1p(counts.count) * weights[counts.stem]) + 1e-9) / (by_chance + 1e-9)


def _on_a_second_subject(counts: StemCounts, shortfall: Floats) -> np.ndarray:
    """Whether each essay uses words that mark a group among those that fit the batch poorly."""
    marked = counts.count / counts.lengths[counts.essay] > GROUP_KEYNESS * counts.in_language[counts.stem]
    in_group = counts.by_stem(marked * (shortfall[counts.essay] > POOR_FIT))
    marks_group = (in_group >= GROUP_ESSAYS) & (in_group >= GROUP_PURITY * counts.by_stem(marked))
    return counts.by_essay(counts.count * (marked & marks_group[counts.stem])) >= GROUP_USES
