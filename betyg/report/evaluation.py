"""The report of `betyg evaluate`."""

from collections.abc import Sequence
from pathlib import PurePath

from betyg.report.agreement import agreement_sections
from betyg.report.conclusion import conclusion
from betyg.report.page import Page, Section, settings
from betyg.report.verdicts import verdict_section
from betyg.report.wording import say
from betyg.study.evaluation.agreement import EvaluationResult
from betyg.study.evaluation.columns import ComparedColumns
from betyg.study.evaluation.ratings import Ratings
from classifiers.agreement.bootstrap import RESAMPLES


def evaluation_page(found: EvaluationResult) -> Page:
    used = columns_used(found.sources, [part.ratings for part in found.parts])
    used["Intervals"] = say("intervals", count=RESAMPLES, seed=str(found.seed))
    sections = [
        verdict_section(found.verdicts),
        *agreement_sections(found),
        Section("To reproduce it", [settings(used)]),
    ]
    return Page("Evaluation of a scorer", subject(found.sources), conclusion(found), found.warnings, sections)


def subject(sources: ComparedColumns) -> str:
    human, system = sources.humans[0], sources.systems[0]
    where = "" if human.table.name == system.table.name else f" in {PurePath(system.table.name).name}"
    return say(
        "compared", system=system.name, where=where, human=human.name, table=PurePath(human.table.name).name
    )


def columns_used(sources: ComparedColumns, every: Sequence[Ratings]) -> dict[str, object]:
    roles = {
        "Human grades": sources.humans[:1],
        "More raters": sources.humans[1:],
        "System": sources.systems[:1],
        "Second system": sources.systems[1:],
        "Groups": sources.by,
        "Prompts": [sources.prompt] if sources.prompt else [],
    }
    used: dict[str, object] = {
        role: "; ".join(f"{column.name} in {column.table.name}" for column in columns)
        for role, columns in roles.items()
        if columns
    }
    used["Scale"] = "; ".join(dict.fromkeys(str(ratings.scale) for ratings in every))
    return used | {"Digest of the cells": sources.digest}
