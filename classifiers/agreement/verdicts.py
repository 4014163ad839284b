"""The criteria that ETS sets for a scorer in high-stakes use (Williamson, Xi & Breyer 2012)."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from classifiers.agreement.bootstrap import Estimate
from classifiers.agreement.fairness import FEWEST_FOR_EVIDENCE, Fairness


class EtsCriterion(NamedTuple):
    name: str
    demand: str
    limits: tuple[float, ...]
    holds: Callable[[float], bool]


CRITERIA = {
    "qwk": EtsCriterion("QWK", "at least 0.70", (0.70,), lambda value: value >= 0.70),
    "pearson": EtsCriterion("Pearson's r", "at least 0.70", (0.70,), lambda value: value >= 0.70),
    "degradation": EtsCriterion(
        "Degradation", "QWK less than 0.10 below a second rater's", (-0.10,), lambda value: value > -0.10
    ),
    "smd": EtsCriterion("SMD", "within ±0.15", (-0.15, 0.15), lambda value: abs(value) <= 0.15),
    "subgroups": EtsCriterion(
        "Subgroups", "DSM within ±0.10", (-0.10, 0.10), lambda value: abs(value) <= 0.10
    ),
    "subgroup_qwk": EtsCriterion(
        "Subgroups' QWK", "at least 0.70 in each", (0.70,), lambda value: value >= 0.70
    ),
    "small_groups": EtsCriterion("Small groups", "enough essays", (), lambda value: False),
}
GROUP_CRITERIA = {"dsm": "subgroups", "qwk": "subgroup_qwk"}


class GroupFinding(NamedTuple):
    group: str
    n: int
    value: float


class Verdict(NamedTuple):
    criterion: str
    value: float
    interval: tuple[float, float] | None = None
    reason: str = ""
    """Why there is no verdict."""
    about: str = ""
    """The grouping that it concerns."""
    group: str = ""
    """The group that fares worst."""
    groups: tuple[GroupFinding, ...] = ()
    """All that fail, the worst first. For `small_groups`, all that are too small, with their DSM."""
    too_few: bool = False

    @property
    def met(self) -> bool | None:
        """None where it can't be judged. A figure on the limit isn't decided by rounding error."""
        if self.reason or not np.isfinite(self.value):
            return None
        return bool(CRITERIA[self.criterion].holds(round(self.value, 10)))

    @property
    def word(self) -> str:
        unjudged = (
            "too few to judge" if self.too_few else "not judged" if np.isfinite(self.value) else "unavailable"
        )
        return {True: "met", False: "not met", None: unjudged}[self.met]

    @property
    def close(self) -> bool:
        """Whether the interval holds the limit, so that other essays could give the other verdict."""
        low, high = self.interval or (np.nan, np.nan)
        return not self.reason and any(low < limit < high for limit in CRITERIA[self.criterion].limits)


def verdicts(system: Mapping[str, Estimate], degradation: Mapping[str, Estimate]) -> list[Verdict]:
    judged = {
        "qwk": system["qwk"],
        "pearson": system["pearson"],
        "degradation": degradation["qwk"],
        "smd": system["smd"],
    }
    return [Verdict(key, figure.value, figure.interval, figure.reason) for key, figure in judged.items()]


def group_outcomes(result: Fairness, min_group: int) -> dict[str, list[bool | None]]:
    """Whether each group meets the limits on `dsm` and `qwk`, or None if it can't be judged.

    A small group never passes. It fails if its whole interval, widened for the number of groups (Bonferroni),
    is past the limit. Nor does the only large group pass: it sets the mean that it is measured against.
    """
    n = result.groups["n"]
    widening = stdtrit(n - 1, 1 - 0.025 / len(n)) / stdtrit(n - 1, 0.975)
    outcomes = {}
    for key, criterion in GROUP_CRITERIA.items():
        value = result.groups[key]
        margin = widening * (value - result.groups[f"{key}_low"])
        kindest = value + margin if key == "qwk" else np.maximum(abs(value) - margin, 0)
        is_clear = (n >= FEWEST_FOR_EVIDENCE) & np.array(
            [Verdict(criterion, figure).met is False for figure in kindest]
        )
        is_judged = ((n >= min_group) | is_clear) & (len(n) > 1)
        judged = [Verdict(criterion, figure).met for figure in np.where(is_judged, value, np.nan)]
        outcomes[key] = [None if met and (n >= min_group).sum() < 2 else met for met in judged]
    return outcomes


def subgroup_verdicts(
    about: str, prompts: Sequence[tuple[list[str], Fairness]], min_group: int
) -> list[Verdict]:
    """For one grouping, from each prompt's names and figures: on DSM, on QWK, and on the small groups."""
    prompts = [(names, result) for names, result in prompts if len(names) > 1]
    if not prompts:
        return [Verdict("subgroups", np.nan, reason="there is only one group", about=about)]
    names = [name for own, _ in prompts for name in own]
    table = {
        key: np.concatenate([result.groups[key] for _, result in prompts]) for key in prompts[0][1].groups
    }
    outcomes = [group_outcomes(result, min_group) for _, result in prompts]

    def findings(key: str, chosen: Sequence[int]) -> tuple[GroupFinding, ...]:
        badness = np.nan_to_num(-table[key] if key == "qwk" else abs(table[key]))
        ordered = sorted(chosen, key=lambda at: -badness[at])
        return tuple(GroupFinding(names[at], int(table["n"][at]), float(table[key][at])) for at in ordered)

    found, small = [], set(np.flatnonzero(table["n"] < min_group).tolist())
    large = max(int((result.groups["n"] >= min_group).sum()) for _, result in prompts)
    for key, criterion in GROUP_CRITERIA.items():
        met = [outcome for own in outcomes for outcome in own[key]]
        failing = [at for at, outcome in enumerate(met) if outcome is False]
        small -= set(failing)
        if judged := [at for at, outcome in enumerate(met) if outcome is not None]:
            worst = findings(key, judged)[0]
            low, high = (float(table[f"{key}_{end}"][names.index(worst.group)]) for end in ("low", "high"))
            found.append(
                Verdict(criterion, worst.value, (low, high), "", about, worst.group, findings(key, failing))
            )
        elif key == "dsm":
            reasons = (f"no group has {min_group} essays", f"only one group has {min_group} essays")
            reason = reasons[large] if large < 2 else "the human grades or the system's don't vary"
            named = findings("dsm", sorted(small)) if large == 1 else ()
            found.append(Verdict(criterion, np.nan, None, reason, about, "", named, large < 2))
    if small and not found[0].too_few:
        reason = f"under {min_group} essays"
        found.append(
            Verdict("small_groups", np.nan, None, reason, about, "", findings("dsm", sorted(small)), True)
        )
    return found
