"""How near the next grade an essay's value is."""

from dataclasses import dataclass

import numpy as np

from classifiers.scorers.base import Scorer

NEAR = 0.2
"""Of the usual step between two grades."""


@dataclass(frozen=True)
class NextGrade:
    grade: str
    higher: bool
    distance: float
    """How much the value would have to change."""
    near: bool


def next_grade(scorer: Scorer, grade: str, value: float) -> NextGrade:
    """The neighbouring grade whose border is nearest.

    A classifier that votes has no cut points. Its borders are taken to lie half-way between the grades.
    """
    cuts = getattr(scorer, "cuts_", None)
    levels = cuts.levels if cuts else scorer.levels_
    borders = cuts.points if cuts else (levels[1:] + levels[:-1]) / 2
    at = int(np.abs(levels - scorer.scale_.encode([grade])[0]).argmin())
    up = borders[at] - value if at < len(borders) else np.inf
    down = value - borders[at - 1] if at else np.inf
    higher, distance = bool(up <= down), max(0.0, float(min(up, down)))
    (label,) = scorer.scale_.decode(levels[[at + 1 if higher else at - 1]])
    return NextGrade(label, higher, distance, bool(distance < NEAR * np.median(np.diff(levels))))
