"""What `betyg audit` finds."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from betyg.study.evaluation import cautions
from betyg.study.evaluation.columns import ComparedColumns, Comparison, gather
from betyg.study.evaluation.groups import Grouping, clusters_of, read_groupings
from betyg.study.evaluation.pooling import notice_pooling
from betyg.study.evaluation.ratings import Ratings, read_ratings
from betyg.wording.errors import UserError, message_of
from betyg.wording.messages import Message
from classifiers.agreement.sums import Bins, Ints
from classifiers.audit.discoveries import FALSE_DISCOVERY_RATE, q_values
from classifiers.audit.essays import plausibility
from classifiers.audit.graders import MIN_GROUP, shifts
from classifiers.errors import DataError

UNUSUAL_P = 0.05
"""An essay is worth a second look if its p is at most this."""
FAR_STEPS = 2
"""Such a grade reaches the headline if it is this far off, and over half the scale. One class is too small
to show that chance can't explain an F on its best essay."""
WEAK_CORRELATION = 0.5
"""Below this correlation, the scores say little about the grades."""


@dataclass(frozen=True)
class GraderShifts:
    by: str
    groups: pd.DataFrame
    """Those worth a second look come first, and within each kind the largest shift."""
    reason: str = ""
    """Why there are no groups."""

    @property
    def found(self) -> pd.DataFrame:
        return self.groups[self.groups["flagged"]]


@dataclass(frozen=True)
class AuditResult:
    sources: ComparedColumns
    ratings: list[Ratings]
    essays: pd.DataFrame
    """All of them, the least plausible grade first. The index is the position in the table."""
    listed: int
    graders: list[GraderShifts]
    unit: str
    correlation: float
    min_group: int
    warnings: list[str]


def audit_grades(request: Comparison, top: int | None = None, min_group: int | None = None) -> AuditResult:
    sources = gather(request, run_system="value")
    notes = [*sources.warnings, *cautions.idle_options(request, sources, bool(min_group))]
    min_group = min_group or MIN_GROUP
    audited = _audited(read_ratings(sources, request.scale, notes, any_unit=True), sources, notes)
    every = [ratings for ratings, _ in audited]
    groupings = read_groupings(sources, np.concatenate([ratings.rows for ratings in every]), notes)
    notes.extend(_cautions(request, sources, every, groupings))

    # Prompts are put on one footing: each about its own mean, and in its own SDs if the scales differ.
    one_scale = len({ratings.scale for ratings in every}) == 1
    for ratings, frame in audited:
        centre, unit = ratings.humans[0].mean(), 1 if one_scale else ratings.humans[0].std()
        frame["_human"], frame["_score"] = (
            (ratings.humans[0] - centre) / unit,
            (frame["expected"] - centre) / unit,
        )
    essays = pd.concat([frame for _, frame in audited], ignore_index=True)
    essays["q"] = q_values(essays["p"].to_numpy())
    graders = [_graders(by, essays, min_group, one_scale, clusters_of(sources.group)) for by in groupings]
    correlation = float(essays["_human"].corr(essays["_score"])) if essays["_score"].std() > 1e-9 else 0.0
    if correlation < WEAK_CORRELATION:
        notes.append(Message("audit.weak_scores", r=round(correlation, 2)))
    for by in groupings:
        essays[f"by_{by.name}"] = np.array([*by.labels, ""], dtype=object)[by.codes[essays["_row"]]]
    essays["far"] = essays.pop("far")  # A new column comes last.
    essays = essays.sort_values(["p", "id"]).set_index("_row").drop(columns=["_human", "_score"])
    listed = int((essays["p"] <= UNUSUAL_P).sum()) if top is None else min(top, len(essays))
    unit_name = "grade points" if one_scale else "standard deviations"
    return AuditResult(sources, every, essays, listed, graders, unit_name, correlation, min_group, notes)


def _cautions(
    request: Comparison, sources: ComparedColumns, every: list[Ratings], groupings: list[Grouping]
) -> list[str]:
    notes: list[str] = []
    cautions.training_essays(request, sources, np.concatenate([ratings.rows for ratings in every]), notes)
    if not (notes or request.run) and cautions.from_betyg_score(sources.systems[0].table):
        notes.append(Message("audit.from_score"))
    if ungraded := sum(len(ratings.ungraded) for ratings in every):
        notes.append(Message("audit.ungraded", count=ungraded))
    if not sources.prompt and (pooling := notice_pooling(sources, every[0], groupings)).suspicion:
        notes.append(pooling.warning("audit.pooled"))
    return notes


def _audited(
    every: list[Ratings], sources: ComparedColumns, notes: list[str]
) -> list[tuple[Ratings, pd.DataFrame]]:
    """A prompt that can't be audited is left out, unless it is the only one."""
    audited = []
    for ratings in every:
        try:
            audited.append((ratings, _essays(ratings, sources)))
        except DataError as error:
            if not audited and ratings is every[-1]:
                raise UserError(
                    "audit.unusable", name=sources.systems[0].table.name, cause=message_of(error)
                ) from error
            notes.append(Message("audit.prompt_left_out", prompt=ratings.prompt, cause=message_of(error)))
    return audited


def _essays(ratings: Ratings, sources: ComparedColumns) -> pd.DataFrame:
    human, system, scale = ratings.humans[0], ratings.systems[0], ratings.scale
    expected, p = plausibility(human, system)
    steps_off = abs(scale.index(human) - scale.index(expected))
    typed = sources.humans[0].cells.iloc[ratings.rows]
    spelled = {cell: scale.canonical(cell) or cell.strip() for cell in typed.unique()}
    return pd.DataFrame(
        {
            "_row": ratings.rows,
            "id": np.array(sources.ids, dtype=object)[ratings.rows],
            **({} if ratings.prompt is None else {"prompt": ratings.prompt}),
            "human": typed.map(spelled).to_numpy(),
            "system": _shown(system, ratings, sources),
            "usual": scale.decode(expected),
            "expected": expected,
            "direction": np.where(human > expected, "high", "low"),
            "p": p,
            "far": (p <= UNUSUAL_P)
            & (abs(human - expected) > np.ptp(scale.values) / 2)
            & (steps_off >= FAR_STEPS),
        }
    )


def _shown(system: np.ndarray, ratings: Ratings, sources: ComparedColumns) -> list[str]:
    """The scores in the system's own terms: its labels, or its numbers without their last decimals."""
    if all(
        ratings.scale.value(cell) is not None for cell in sources.systems[0].cells.iloc[ratings.rows].unique()
    ):
        return ratings.scale.decode(system)
    decimals = max(0, 2 - int(np.floor(np.log10(np.ptp(system)))))
    return [f"{score:z.{decimals}f}" for score in system]


def _graders(
    by: Grouping, essays: pd.DataFrame, min_group: int, one_scale: bool, clusters: Ints | None
) -> GraderShifts:
    labels, rows, bins = by.among(essays["_row"].to_numpy())
    human, score = essays["_human"].to_numpy()[rows], essays["_score"].to_numpy()[rows]
    try:
        found = shifts(
            human, score, bins, min_group, None if clusters is None else clusters[essays["_row"]][rows]
        )
    except DataError as error:
        return GraderShifts(by.name, pd.DataFrame({"flagged": np.empty(0, dtype=bool)}), str(error))
    level = _level(essays, rows, bins) if one_scale else 0.0
    groups = pd.DataFrame(
        {
            "group": labels,
            "n": bins.total().astype(int),
            "human_mean": bins.mean(human) + level,
            "expected_mean": found.expected + level,
            "raw_shift": found.raw,
            "raw_shift_error": found.error,
            "shift": found.shift,
            "shift_low": found.low,
            "shift_high": found.high,
            "p": found.p,
            "q": found.q,
            "small": bins.total() < min_group,
            "flagged": found.q <= FALSE_DISCOVERY_RATE,
            "direction": np.where(found.raw > 0, "high", "low"),
        }
    )
    order = np.lexsort([-abs(found.shift), groups["small"].to_numpy(), ~groups["flagged"].to_numpy()])
    return GraderShifts(by.name, groups.iloc[order])


def _level(essays: pd.DataFrame, rows: np.ndarray, bins: Bins) -> np.ndarray:
    """What was taken off each group's mean grade when its prompts were centred."""
    return bins.mean((essays["expected"] - essays["_score"]).to_numpy()[rows])


def audit_dict(found: AuditResult) -> dict[str, Any]:
    by = {
        graders.by: {"groups": graders.groups.to_dict("records"), "reason": graders.reason}
        for graders in found.graders
    }
    return {
        "n": len(found.essays),
        "correlation": found.correlation,
        "essays": found.essays.head(found.listed).to_dict("records"),
        "by": by,
        "unit": found.unit,
        "false_discovery_rate": FALSE_DISCOVERY_RATE,
        "warnings": found.warnings,
    }
