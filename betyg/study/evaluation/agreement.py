"""How well a system agrees with the human grades. Every verdict of every command is reached here."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from betyg.data.table import Table
from betyg.study.evaluation import cautions
from betyg.study.evaluation.columns import ComparedColumns, Comparison, ScoreTable, gather
from betyg.study.evaluation.groups import Grouping, clusters_of, grouping, read_groupings
from betyg.study.evaluation.pooling import Pooling, notice_pooling
from betyg.study.evaluation.ratings import Ratings, read_ratings
from betyg.study.evaluation.selection import Searches, as_stated, corrected, searches_behind
from betyg.study.evaluation.subgroups import Subgroups, grouping_verdicts, subgroups_of
from betyg.study.training.run import TrainedRun
from betyg.wording.errors import UserError
from betyg.wording.formatting import figure
from betyg.wording.messages import Message
from classifiers.agreement.bootstrap import Estimate
from classifiers.agreement.evaluation import Agreement, evaluate, mean_over_prompts
from classifiers.agreement.fairness import MIN_GROUP
from classifiers.agreement.kappa import qwk
from classifiers.agreement.pooling import on_different_scales
from classifiers.agreement.sums import Bins
from classifiers.agreement.verdicts import Verdict, verdicts
from classifiers.traits import value_added

MOST_TRAINED = 0.05
"""With a larger share of training essays, no criterion counts as met. So few lift QWK by about 0.01."""


@dataclass(frozen=True)
class PromptEvaluation:
    """One prompt, or all essays if there are no prompts."""

    ratings: Ratings
    agreement: Agreement
    subgroups: list[Subgroups]


class Ungraded(NamedTuple):
    """Essays that have a human grade, but that betyg gave none."""

    n: int
    qwk: float
    """Of all essays, if these count as given the lowest grade."""


@dataclass(frozen=True)
class EvaluationResult:
    request: Comparison
    sources: ComparedColumns
    parts: list[PromptEvaluation]
    overall: Agreement
    """With several parts, the mean of their figures."""
    seed: int
    warnings: list[str]
    pooled_prompts: list[PromptEvaluation] = field(default_factory=list)
    """The prompts that the only part pools."""
    against_first: Agreement | None = None
    """Where the human grade is the raters' mean: the system against the first rater, beside the others."""
    ungraded: Ungraded | None = None
    flattered: str = ""
    """Why the figures are too good, so that no criterion counts as met."""
    unfair_comparison: str = ""
    """Why neither of two systems can be called the better."""

    @property
    def is_cross_validated(self) -> bool:
        """Whether these are a run's out-of-fold grades."""
        return bool(self.sources.result) and "fold" in self.sources.systems[0].table.cells

    @cached_property
    def traits(self) -> dict[str, "EvaluationResult"]:
        """Where this is a run's overall grade: the same for each of its traits that these essays have."""
        run, found = self.sources.result, {}
        is_overall = (self.sources.humans[0].name, self.sources.systems[0].name) == ("human", "grade")
        for name in (run.traits if run and is_overall else None) or ():
            scores = ScoreTable(self.request.scores.table, run and replace(run, groups=None))
            with suppress(UserError):  # None of the reserved essays may have it.
                found[name] = evaluate_scores(Comparison(scores, f"{name}_human", f"{name}_grade"), self.seed)
        return found

    @cached_property
    def value_added(self) -> dict[str, Estimate]:
        """For each trait, what its own scores tell of it beyond what the overall scores do."""
        table, clusters, found = self.sources.systems[0].table, clusters_of(self.sources.group), {}
        prompts = (
            pd.factorize(table.cells["prompt"])[0]
            if "prompt" in table.cells
            else np.zeros(len(table.cells), int)
        )
        for name in self.traits:
            columns = np.array(
                [table.numbers(key) for key in (f"{name}_human_value", f"{name}_value", "value")]
            )
            known = np.isfinite(columns).all(axis=0)
            human, trait, overall = columns[:, known]
            bins, groups = (
                Bins(prompts[known], prompts.max() + 1),
                None if clusters is None else clusters[known],
            )
            found[name] = value_added(human, trait, overall, bins, groups, self.seed)
        return found

    @cached_property
    def within(self) -> Agreement | None:
        """The mean over the pooled prompts."""
        each = {str(part.ratings.prompt): part.agreement for part in self.pooled_prompts}
        return mean_over_prompts(each, skip_undefined=True) if each else None

    @property
    def judged(self) -> Agreement:
        """A scorer for several prompts gets no credit for telling them apart."""
        if self.within and self.within.system["qwk"].value < self.overall.system["qwk"].value:
            return self.within
        return self.overall

    @property
    def rated(self) -> Agreement:
        """What is set beside the raters' own agreement. Against their mean, the system would be flattered."""
        return self.against_first or self.judged

    @cached_property
    def verdicts(self) -> list[Verdict]:
        about = "" if self.judged is self.overall else "prompt"
        found = [
            verdict._replace(about=about, reason=self.flattered if verdict.met else verdict.reason)
            for verdict in verdicts(self.judged.system, self.rated.degradation)
        ]
        subgroups = [own for part in self.parts for own in part.subgroups]
        return found + grouping_verdicts([column.name for column in self.sources.by], subgroups)


def evaluate_run(run: TrainedRun, tested: bool = False) -> EvaluationResult:
    """Its out-of-fold grades, or those of the reserved essays."""
    predictions = run.test_predictions if tested else run.predictions
    assert predictions is not None
    return evaluate_scores(Comparison(ScoreTable(Table.of_frame(predictions, "the run"), run.result)))


def evaluate_scores(
    request: Comparison, seed: int | None = None, min_group: int | None = None
) -> EvaluationResult:
    """By default a run is judged with its own seed, and by the groups that it was trained with."""
    table, run = request.scores
    if run and run.groups and not request.by:
        request = replace(request, by=tuple(name for name in run.groups if name in table.cells))
    sources = gather(request)
    run, notes = (
        sources.result,
        [*sources.warnings, *cautions.idle_options(request, sources, bool(min_group))],
    )
    seed = (run.seed if run else 0) if seed is None else seed
    every = read_ratings(sources, request.scale, notes)
    rows = np.concatenate([ratings.rows for ratings in every])
    groupings = read_groupings(sources, rows, notes)
    searches = searches_behind(request, sources, notes)
    parts = _parts(every, searches, seed, groupings, min_group or MIN_GROUP)
    overall = parts[0].agreement
    if len(parts) > 1:
        overall = mean_over_prompts({str(part.ratings.prompt): part.agreement for part in parts})
        overall = as_stated(overall, searches)

    pooling = _pooling(sources, every, groupings, notes)
    trained = cautions.training_essays(request, sources, rows, notes)
    flattered = "" if pooling.prompts else pooling.suspicion or ""
    if trained[0] > MOST_TRAINED * len(rows):
        flattered = Message("comparing.mostly_trained_on", count=trained[0], total=len(rows))
    unfair = (
        "one of them was trained on some of the essays" if max(trained) > MOST_TRAINED * len(rows) else ""
    )
    if cautions.other_targets(request, sources, notes):
        unfair = "the second was trained on a different target"
    pooled_prompts = _parts(every[0].split(pooling.prompts), searches, seed) if pooling.prompts else []
    rated = _against_first(request, sources, seed)
    found = EvaluationResult(
        request,
        sources,
        parts,
        overall,
        seed,
        notes,
        pooled_prompts,
        rated,
        _ungraded(every),
        flattered,
        unfair,
    )
    if not flattered and (name := found.rated.impossible):
        reason = Message(f"comparing.impossible_{name}", value=figure(found.rated.true_score[name].value))
        return replace(
            found, flattered=reason, warnings=[*notes, Message("comparing.impossible", reason=reason)]
        )
    return found


def _parts(
    every: list[Ratings],
    searches: Searches,
    seed: int,
    groupings: list[Grouping] | None = None,
    min_group: int = MIN_GROUP,
) -> list[PromptEvaluation]:
    parts = []
    for number, ratings in enumerate(every):
        (human, *more), (system, *others) = ratings.humans, ratings.systems
        other = others[0] if others else None
        agreement = evaluate(
            human,
            system,
            ratings.scale,
            more_raters=more,
            other=other,
            expected=ratings.expected,
            clusters=ratings.clusters,
            seed=(seed, number),
        )
        agreement = corrected(agreement, searches, ratings.prompt)
        parts.append(PromptEvaluation(ratings, agreement, subgroups_of(ratings, groupings or [], min_group)))
    return parts


def _pooling(
    sources: ComparedColumns, every: list[Ratings], groupings: list[Grouping], notes: list[str]
) -> Pooling:
    rows, human, system = (
        np.concatenate(each)
        for each in zip(*((r.rows, r.humans[0], r.systems[0]) for r in every), strict=True)
    )
    pooled = figure(qwk(human, system), ".4f")
    if sources.prompt:
        if on_different_scales(human, grouping(sources.prompt).among(rows)[2]):
            notes.append(Message("comparing.different_scales", qwk=pooled))
        return Pooling()
    found = notice_pooling(sources, every[0], groupings)
    # A run has said so itself, unless the sign is in a column that it didn't have.
    if found.suspicion and not (sources.result and found.suspicion.code == "comparing.separate_ranges"):
        notes.append(found.warning("comparing.pooled_misleads", qwk=pooled))
    return found


def _against_first(request: Comparison, sources: ComparedColumns, seed: int) -> Agreement | None:
    run = sources.result
    if run and run.raters and sources.humans[0].name == "human" and not request.human2:
        raters = replace(request, human=run.raters[0], human2=tuple(run.raters[1:]), by=())
        with suppress(UserError):  # The first rater may have graded none of these essays.
            return evaluate_scores(raters, seed).judged
    return None


def _ungraded(every: list[Ratings]) -> Ungraded | None:
    if not (n := sum(len(ratings.ungraded) for ratings in every)):
        return None
    each = []
    for ratings in every:
        human = np.concatenate([ratings.humans[0], ratings.ungraded])
        lowest = np.full(len(ratings.ungraded), human.min())
        each.append(qwk(human, np.concatenate([ratings.systems[0], lowest])))
    return Ungraded(n, float(np.mean(each)))
