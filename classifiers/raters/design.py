"""Who rated which essay, and how."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from classifiers.agreement.sums import Bins
from classifiers.scale import Floats
from classifiers.splits import Ints


@dataclass(frozen=True)
class RatingDesign:
    """An entry a rating. A rater rates an essay at most once."""

    essays: Bins
    raters: Bins
    steps: Floats
    """The grade's position on the scale, from 0. It may lie between two levels."""
    writers: Ints | None = None
    """Ratings with the same number here aren't independent, and every interval takes them together."""

    @classmethod
    def of_matrix(cls, steps: Floats) -> "RatingDesign":
        """From a row an essay and a column a rater, with NaN for no rating."""
        essays, raters = np.nonzero(np.isfinite(steps))
        return cls(Bins(essays, len(steps)), Bins(raters, steps.shape[1]), steps[essays, raters])

    def where(self, chosen: NDArray[np.bool_]) -> "RatingDesign":
        """Some of the ratings. The essays and the raters keep their numbers."""
        writers = None if self.writers is None else self.writers[chosen]
        return RatingDesign(self.essays.where(chosen), self.raters.where(chosen), self.steps[chosen], writers)

    def of_essays(self, of_ratings: Ints) -> Ints:
        """A number for each essay, from one that its ratings share."""
        numbers = np.zeros(self.essays.size, np.intp)
        numbers[self.essays.of] = of_ratings
        return numbers

    def sum_of_squares(self, terms: Floats) -> Floats:
        """For each rater: the variance of her sum of these terms. One writer's terms are added up first."""
        units = self.essays.of if self.writers is None else self.writers
        sums = sparse.csr_array(
            (terms, (units, self.raters.of)), (units.max(initial=0) + 1, self.raters.size)
        )
        return np.asarray((sums * sums).sum(axis=0))

    @cached_property
    def shared(self) -> "RatingDesign":
        """The essays with several raters, numbered anew. Only they tell a rater from her essays."""
        kept = self.where(self.essays.total()[self.essays.of] > 1)
        occurring, essays = np.unique(kept.essays.of, return_inverse=True)
        return replace(kept, essays=Bins(essays, len(occurring)))

    def incidence(self, values: Floats | None = None) -> sparse.csr_array:
        """[essay, rater]: a value for each rating, or 1."""
        cells = np.ones(len(self.steps)) if values is None else values
        return sparse.csr_array(
            (cells, (self.essays.of, self.raters.of)), (self.essays.size, self.raters.size)
        )

    @cached_property
    def panels(self) -> Bins:
        """The raters in sets that shared essays connect, the largest first. No two sets can be compared."""
        incidence = self.shared.incidence()
        size, panel = sparse.csgraph.connected_components(incidence.T @ incidence, directed=False)
        return Bins(np.argsort(np.argsort(-np.bincount(panel), kind="stable"))[panel], size)

    def centred(self, of_raters: Floats) -> Floats:
        """A value for each rater, less the mean of her panel."""
        return of_raters - self.panels.mean(of_raters)[self.panels.of]

    def pairs(self, most_partners: int) -> tuple[Ints, Ints, Floats]:
        """Two ratings of one essay, and a weight that makes each rating count once among its pairs.

        An essay's ratings stand in a ring, in an order that differs between essays, and each is paired with
        its nearest neighbours. So the pairs grow with the ratings, and not with their square.
        """
        lots = np.sin(self.raters.of * 12.9898 + self.essays.of * 78.233) * 43758.5453 % 1
        order, counts = np.lexsort([lots, self.essays.of]), self.essays.total().astype(np.intp)
        essay = self.essays.of[order]
        count, start = counts[essay], (counts.cumsum() - counts)[essay]
        place, found = np.arange(len(order)) - start, []
        for apart in range(1, most_partners // 2 + 1):
            kept = (2 * apart < count) | ((2 * apart == count) & (place < apart))
            partner = order[start + (place + apart) % count]
            found.append((order[kept], partner[kept], 1 / np.minimum(count[kept] - 1, most_partners)))
        first, second, weights = map(np.concatenate, zip(*found, strict=True))
        return first, second, weights
