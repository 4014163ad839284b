"""The least-squares fit of grade = essay + rater + error, which the ICC and the intervals rest on."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import scipy.linalg

from classifiers.raters.design import RatingDesign
from classifiers.scale import Floats


@dataclass(frozen=True)
class AdditiveFit:
    """Of a design's shared essays. Each rater's effect is a distance from the mean of her panel."""

    leniency: Floats
    variance_factors: Floats
    """Times the error variance, each is the variance of a rater's effect."""
    residuals: Floats
    freedom: int

    @classmethod
    def of(cls, design: RatingDesign) -> Self:
        shared, panels = design.shared, design.panels
        essays, raters = shared.essays, shared.raters
        # With the essays' means taken out, the system has a row a rater, however many essays there are.
        system = -(shared.incidence().T @ shared.incidence(1 / essays.total()[essays.of])).toarray()
        system[np.diag_indices(raters.size)] += raters.total()
        share = 1 / panels.total()[panels.of]
        system += (panels.of[:, None] == panels.of) * share
        inverse = scipy.linalg.inv(system, overwrite_a=True)
        leniency = inverse @ raters.total(shared.steps - essays.mean(shared.steps)[essays.of])
        adjusted = shared.steps - leniency[raters.of]
        freedom = len(shared.steps) - essays.size - raters.size + panels.size
        return cls(leniency, inverse.diagonal() - share, adjusted - essays.mean(adjusted)[essays.of], freedom)

    @property
    def error_variance(self) -> float:
        return float(self.residuals @ self.residuals / self.freedom) if self.freedom > 0 else np.nan
