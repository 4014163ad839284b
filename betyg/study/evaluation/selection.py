"""A run's out-of-fold grades are those of a search's winner, so their QWK is corrected for its luck."""

import math
from dataclasses import replace

import numpy as np

from betyg.study.evaluation.columns import ComparedColumns, Comparison, stored_figures
from betyg.study.training.result import RunResult
from betyg.wording.formatting import figure
from betyg.wording.messages import Message
from classifiers.agreement.evaluation import Agreement

LEAST_NOTED = 0.005
"""A smaller correction doesn't show in two decimals."""

Searches = list[tuple[RunResult, str | None] | None]
"""For each system: the run whose search chose it by these very grades, and the trait if it is one."""


def searches_behind(request: Comparison, sources: ComparedColumns, notes: list[str]) -> Searches:
    runs = [sources.result, request.against.result if request.against else sources.result]
    searches: Searches = []
    for system, run in zip(sources.systems, runs, strict=False):
        searches.append(None)
        if not (run and "fold" in system.table.cells):
            continue
        chosen: dict[str, str | None] = {"grade": None} | {f"{name}_grade": name for name in run.traits or ()}
        if system.name in chosen:
            searches[-1] = run, chosen[system.name]
        elif run.qwk_pooled - run.qwk >= LEAST_NOTED:
            notes.append(
                Message("comparing.uncorrected", column=system.name, amount=figure(run.qwk_pooled - run.qwk))
            )
    return searches


def corrected(agreement: Agreement, searches: Searches, prompt: str | None) -> Agreement:
    if not any(searches):
        return agreement
    stored = [stored_figures(search[0], prompt, search[1]) if search else None for search in searches]
    optimism = [np.nan_to_num(own.qwk_pooled - own.qwk) if own else 0.0 for own in stored]
    return as_stated(agreement.corrected(*optimism), searches, prompt)


def as_stated(agreement: Agreement, searches: Searches, prompt: str | None = None) -> Agreement:
    """Where the QWK is the run's own, so is its interval, which allows for the search and for the groups."""
    found = agreement.system["qwk"]
    stored = stored_figures(searches[0][0], prompt, searches[0][1]) if searches[0] else None
    if not (stored and agreement.n == stored.n and math.isclose(found.value, stored.qwk, abs_tol=1e-9)):
        return agreement
    stated = replace(found, value=stored.qwk, stated_interval=stored.qwk_interval)
    return replace(agreement, system=agreement.system | {"qwk": stated})
