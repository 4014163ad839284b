"""Whether suggested traits say more than the overall score, and whether several columns are raters."""

import itertools
import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from classifiers.agreement.bootstrap import Estimate, Resampling
from classifiers.agreement.resampling import percentile_interval, resampled_sums
from classifiers.agreement.sums import Bins, ratio
from classifiers.scale import Floats
from classifiers.splits import Ints

TRAIT_WORDS = re.compile(
    "content|ideas|organi[sz]ation|structure|cohesion|coherence|syntax|grammar|vocabulary|word.?choice|"
    "phraseology|fluency|conventions|mechanics|spelling|punctuation|style|voice|language|narrativity|"
    "adherence|argument|innehåll|struktur|disposition|språk|stil\\b|stavning|grammatik|ordförråd|ordval|"
    "meningsbyggnad|skrivregler|textbindning"
)
"""What rubrics call their traits, in English and Swedish."""
MIN_ESSAYS_TO_COMPARE_RATERS = 20
MIN_RATER_CORRELATION = 0.3
MAX_RATER_MEAN_DIFFERENCE = 0.8
"""In standard deviations. The thesis's two raters, who agree poorly, are well within these three limits."""
MAX_RATER_SPREAD_RATIO = 1.5


@dataclass(frozen=True)
class TraitLikeness:
    human: float
    suggested: float
    """The mean Pearson correlation between two traits."""
    difference: float
    interval: tuple[float, float]
    """95%, of `suggested` less `human`."""

    @property
    def more_alike(self) -> bool:
        return self.interval[0] > 0


def trait_likeness(
    human: pd.DataFrame, suggested: pd.DataFrame, groups: ArrayLike | None = None, seed: int = 0
) -> TraitLikeness:
    """From a column a trait in both tables. A pair of traits counts on the essays that have all four grades.

    The figures are NaN if no pair has a correlation in both.
    """
    people, scorer = human.to_numpy(dtype=float), suggested[human.columns].to_numpy(dtype=float)
    known = np.isfinite(people + scorer)
    pairs = [list(pair) for pair in itertools.combinations(range(known.shape[1]), 2)]
    terms = np.zeros((len(known), 6, 2, len(pairs)))
    for (side, grades), (number, pair) in itertools.product(enumerate((people, scorer)), enumerate(pairs)):
        both = known[:, pair].all(axis=1)
        x, y = grades[both][:, pair].T
        terms[both, :, side, number] = np.column_stack([np.ones(len(x)), x, y, x * x, y * y, x * y])
    correlations = _pearson(*np.moveaxis(resampled_sums(terms, groups, seed), 1, 0))
    defined = np.isfinite(correlations).all(axis=1, keepdims=True)
    with np.errstate(invalid="ignore"):
        of_people, of_scorer = (np.where(defined, correlations, 0).sum(axis=2) / defined.sum(axis=2)).T
    differences = of_scorer - of_people
    return TraitLikeness(
        float(of_people[0]), float(of_scorer[0]), float(differences[0]), percentile_interval(differences[1:])
    )


def value_added(
    human: Floats, trait: Floats, overall: Floats, prompts: Bins, groups: Ints | None = None, seed: int = 0
) -> Estimate:
    """The partial correlation of a trait's human grades with its own scores, given the overall scores.

    At 0, the overall score tells as much about the trait as the trait's own does, and that isn't worth
    reporting (Haberman 2008). Each prompt's grades and scores count in their own standard deviations.
    """
    centred = [values - prompts.mean(values)[prompts.of] for values in (human, trait, overall)]
    h, t, o = (np.nan_to_num(ratio(own, prompts.mean(own**2)[prompts.of] ** 0.5)) for own in centred)
    resampling = Resampling.of([h, t, o], np.random.default_rng(seed), groups)

    def correlation(x: Floats, y: Floats) -> Floats:
        terms = (None, x, y, x * x, y * y, x * y)
        return _pearson(*(resampling.weights @ resampling.blocks.total(term) for term in terms))

    ht, ho, to = correlation(h, t), correlation(h, o), correlation(t, o)
    unshared = (1 - ho**2) * (1 - to**2)
    partial = np.where(unshared > 1e-9, (ht - ho * to) / np.sqrt(unshared.clip(1e-9)), 0 * unshared)
    return Estimate.of(partial, "the grades or the scores don't vary")


def _pearson(n: Floats, x: Floats, y: Floats, xx: Floats, yy: Floats, xy: Floats) -> Floats:
    of_x, of_y = n * xx - x**2, n * yy - y**2
    varies = (of_x > 1e-9 * n * xx) & (of_y > 1e-9 * n * yy)
    return (n * xy - x * y) / np.sqrt(np.where(varies, of_x * of_y, np.nan))


def not_raters(columns: pd.DataFrame) -> str | None:
    """Why these columns of grades don't look like raters of one thing, as a clause; or None if they do.

    Two traits can agree as well as two raters do, so the names count too. A figure has to pass its limit by
    two standard errors.
    """
    for (first, x), (second, y) in itertools.combinations(columns.items(), 2):
        traits = [set(TRAIT_WORDS.findall(str(name).casefold())) for name in (first, second)]
        if traits[0] != traits[1]:
            return f"{first} and {second} are named like different traits"
        both = x.notna() & y.notna()
        if reason := _disagreement(x[both].to_numpy(dtype=float), y[both].to_numpy(dtype=float)):
            return f"{first} and {second} {reason}"
    return None


def _disagreement(x: Floats, y: Floats) -> str | None:
    if len(x) < MIN_ESSAYS_TO_COMPARE_RATERS or not (x.std() and y.std()):
        return None
    margin, correlation = 2 / (len(x) - 3) ** 0.5, float(np.corrcoef(x, y)[0, 1])
    if abs(np.log(x.std() / y.std())) - margin > np.log(MAX_RATER_SPREAD_RATIO):
        return f"seem to have different scales ({x.min():g} to {x.max():g}, and {y.min():g} to {y.max():g})"
    if abs((x - y).mean()) - margin * (x - y).std() > MAX_RATER_MEAN_DIFFERENCE * max(x.std(), y.std()):
        return f"have very different means ({x.mean():.2f} and {y.mean():.2f})"
    if correlation < np.tanh(np.arctanh(MIN_RATER_CORRELATION) - margin):
        return f"hardly agree (their correlation is {correlation:.2f})"
    return None
