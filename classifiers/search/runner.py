"""Runs the search's fits through joblib, each model once a split, and keeps what they predicted."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple, Protocol, TypeVar

import numpy as np
from joblib import delayed
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from betyg_common.watchdog import parallel
from classifiers.agreement.kappa import qwk
from classifiers.scale import Floats
from classifiers.scorers.registry import BASELINE
from classifiers.search.candidates import Candidate, distinct
from classifiers.search.checkpoint import Checkpoint
from classifiers.search.trials import Arrays, Ranking, Split, TrainingSet, Trial

PROGRESS_STEPS = 1000
ROWS_AT_ONCE = 200_000
"""Fits run side by side only while their tables have this many rows together, which bounds memory."""


class Work(Protocol):
    """A pure function of its fields, which `key` tells apart."""

    @property
    def key(self) -> str: ...

    def run(self) -> Arrays: ...


SomeWork = TypeVar("SomeWork", bound=Work)


class TrialOutcome(NamedTuple):
    """What a model gave a split's test essays."""

    levels: NDArray[np.int16]
    values: Floats
    converged: bool
    qwk: float


@cache
def thread_pools() -> ThreadpoolController:
    return ThreadpoolController()


def _perform(position: int, work: Work) -> tuple[int, Arrays]:
    # Sums depend on the number of threads, so one thread gives the same result for any number of jobs.
    with thread_pools().limit(limits=1):
        return position, work.run()


@dataclass
class Runner:
    """`share` is always the part of the whole search, from 0 to 1, that a call stands for in `progress`."""

    essays: TrainingSet
    thesis_columns: list[str]
    jobs: int = 1
    checkpoint: Checkpoint | None = None
    progress: Callable[[int, int], None] | None = None
    outcomes: dict[Hashable, dict[str, TrialOutcome]] = field(default_factory=dict)
    """By model, then by the split's name."""
    _orders: dict[str, list[str]] = field(default_factory=dict)
    _done: float = 0

    def advance(self, share: float) -> None:
        self._done += share
        if self.progress:
            self.progress(min(round(self._done * PROGRESS_STEPS), PROGRESS_STEPS), PROGRESS_STEPS)

    def rank(self, splits: Sequence[Split], share: float = 0) -> None:
        """Order the features inside each split, once for all families."""
        essays = self.essays.with_columns(self.thesis_columns)
        rankings = [Ranking(essays, split) for split in splits if split.name not in self._orders]
        for ranking, result in self.perform(rankings, share):
            self._orders[ranking.split.name] = [self.thesis_columns[column] for column in result["order"]]

    def essays_for(self, candidate: Candidate, split: Split) -> TrainingSet:
        if candidate.classifier == BASELINE:
            return self.essays.with_columns([candidate.params["column"]])
        if not candidate.family.eliminates:
            return self.essays
        if split.name not in self._orders:
            self.rank([split])
        return self.essays.with_columns(self._orders[split.name][: candidate.n_features])

    def run(
        self, candidates: Sequence[Candidate], splits: Sequence[Split], share: float, climb: bool = False
    ) -> float:
        """Try one family's candidates on the splits, and return the seconds that the fits took."""
        trials = [trial for split in splits for trial in self._trials(candidates, split, climb)]
        threads = any(candidate.family.threads for candidate in candidates[:1])
        scale_values, seconds = np.array(self.essays.scale.values), 0.0
        for trial, result in self.perform(trials, share, threads):
            seconds += float(result["seconds"])
            human = self.essays.values[trial.split.test]
            rows = zip(
                trial.candidates, result["levels"], result["values"], result["converged"], strict=False
            )
            for candidate, levels, values, converged in rows:
                outcome = TrialOutcome(levels, values, bool(converged), qwk(human, scale_values[levels]))
                self.outcomes.setdefault(candidate.model, {})[trial.split.name] = outcome
        return seconds

    def results(self, candidate: Candidate, splits: Iterable[Split]) -> list[TrialOutcome]:
        """The candidate's outcomes on those of the splits that it was tried on."""
        tried = self.outcomes.get(candidate.model, {})
        return [tried[split.name] for split in splits if split.name in tried]

    def mean_qwk(self, candidate: Candidate, splits: Iterable[Split]) -> float:
        """Over the splits where it is defined; NaN if there are none."""
        scores = [outcome.qwk for outcome in self.results(candidate, splits) if not np.isnan(outcome.qwk)]
        return sum(scores) / len(scores) if scores else float("nan")

    def converged(self, candidate: Candidate, splits: Iterable[Split]) -> bool:
        return all(outcome.converged for outcome in self.results(candidate, splits))

    def best_first(self, candidates: Iterable[Candidate], splits: Sequence[Split]) -> list[Candidate]:
        """By mean QWK, then the fewer features. Undefined and unconverged candidates come last."""

        def standing(candidate: Candidate) -> tuple[bool, bool, float, int]:
            score = self.mean_qwk(candidate, splits)
            undefined = bool(np.isnan(score))
            rounded = 0 if undefined else round(score, 12)
            return undefined, not self.converged(candidate, splits), -rounded, candidate.n_features

        return sorted(candidates, key=standing)

    def out_of_fold(self, candidate: Candidate, splits: Sequence[Split]) -> tuple[Floats, Floats]:
        """Grades and values for all essays, from splits that test each once."""
        levels, values = np.zeros(len(self.essays.values), dtype=np.intp), np.zeros(len(self.essays.values))
        for split, outcome in zip(splits, self.results(candidate, splits), strict=True):
            levels[split.test], values[split.test] = outcome.levels, outcome.values
        return np.array(self.essays.scale.values)[levels], values

    def _trials(self, candidates: Sequence[Candidate], split: Split, climb: bool) -> Iterator[Trial]:
        lines, tables = defaultdict(list), {}
        for candidate in distinct(candidates):
            if not self.results(candidate, [split]):
                lines[
                    candidate.apart_from(candidate.family.costly_parameter, candidate.family.nested_parameter)
                ].append(candidate)
        for line in lines.values():
            first = line[0]
            if along := first.family.costly_parameter or first.family.nested_parameter:
                line.sort(
                    key=lambda candidate: candidate.canonical_params[along],
                    reverse=bool(first.family.nested_parameter),
                )
            if first.n_features not in tables:
                tables[first.n_features] = self.essays_for(first, split)
            yield Trial(
                tables[first.n_features], split, tuple(line), climb and bool(first.family.costly_parameter)
            )

    def perform(
        self, works: Sequence[SomeWork], share: float, threads: bool = False
    ) -> Iterator[tuple[SomeWork, Arrays]]:
        """Each piece's result, in any order: from the checkpoint, or else computed and saved at once."""
        left = []
        for work in works:
            if self.checkpoint and (saved := self.checkpoint.load(work.key)):
                yield work, saved
            else:
                left.append(work)
        self.advance(share * (1 - len(left) / len(works)) if works else share)
        if not left:
            return
        jobs = min(self.jobs, max(1, ROWS_AT_ONCE // len(self.essays.values)))
        prefer = "threads" if threads else None
        workers = parallel(jobs, prefer=prefer, return_as="generator_unordered")
        calls = (delayed(_perform)(position, work) for position, work in enumerate(left))
        for position, result in workers(calls):
            if self.checkpoint:
                self.checkpoint.save(left[position].key, result)
            self.advance(share / len(works))
            yield left[position], result
