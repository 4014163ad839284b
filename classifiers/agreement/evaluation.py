"""A system against its human raters: every statistic with its interval, or the reason why there is none."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace

import numpy as np

from classifiers.agreement import metrics, raters
from classifiers.agreement.bootstrap import Estimate, Resampling
from classifiers.agreement.summary import tests
from classifiers.agreement.sums import Sums
from classifiers.scale import Floats, Scale
from classifiers.splits import Ints

Figures = dict[str, Estimate]

COMPARED = ("qwk", "pearson", "linear_kappa", "kappa", "exact", "adjacent", "adjacent_strict", "smd")
"""What is set against the agreement of two raters. Two systems are also compared on their errors."""
SQUARED_ERROR = ("rmse", "r2")
TRUE_SCORE = ("prmse", "disattenuated", "error_variance", "true_score_variance", "true_score_mse")
AT_MOST_ONE = ("prmse", "disattenuated")
NO_SECOND_RATER = "no second rater's grades are at hand"


@dataclass(frozen=True)
class Agreement:
    n: int
    n_double: int
    """Essays with a grade from the second rater."""
    system: Figures
    true_score: Figures
    raters: Figures
    """The second rater against the first."""
    degradation: Figures
    """The system's agreement with the first rater minus the second rater's."""
    rounded: Figures = field(default_factory=dict)
    """A continuous system, with its scores rounded to the scale."""
    other: Figures = field(default_factory=dict)
    gain: Figures = field(default_factory=dict)
    """The system minus the other system, on the same essays and resamples."""

    @property
    def impossible(self) -> str | None:
        """A figure that says that the system knows more than the true score: a sign of a leak, or of luck."""
        return next((name for name in AT_MOST_ONE if self.true_score[name].value > 1 + 1e-9), None)

    def corrected(self, optimism: float, other_optimism: float = 0.0) -> "Agreement":
        """With what a search's luck added taken off each system's QWK. `qwk_pooled` keeps the first's."""
        amounts = {"system": optimism, "degradation": optimism, "other": other_optimism}
        parts = {
            name: figures | {"qwk": figures["qwk"].less(amount)}
            for name, amount in (amounts | {"gain": optimism - other_optimism}).items()
            if (figures := getattr(self, name))
        }
        parts["system"]["qwk_pooled"] = self.system["qwk"]
        return replace(self, **parts)


def evaluate(
    human: Floats,
    system: Floats,
    scale: Scale,
    *,
    more_raters: Sequence[Floats] = (),
    other: Floats | None = None,
    expected: Floats | None = None,
    clusters: Ints | None = None,
    seed: int | Sequence[int] = 0,
) -> Agreement:
    """Every essay has a value in `human`, `system` and `other`. `more_raters` have NaN for no grade.

    `expected` is the system's unstretched estimate, which then stands for it where squared error is judged.
    Essays with the same number in `clusters` are resampled together.
    """
    columns = [human, system, *more_raters, *([] if other is None else [other])]
    resampling = Resampling.of(columns, np.random.default_rng(seed), clusters)
    sums = _resampled(human, system, scale, resampling)
    figures = _figures(sums) | _tests(human, system, sums, clusters)
    if expected is not None:
        unstretched = _figures(_resampled(human, expected, scale, resampling))
        figures |= {name: unstretched[name] for name in SQUARED_ERROR}
    ratings, estimate = np.column_stack([human, *more_raters]), system if expected is None else expected

    second = more_raters[0] if len(more_raters) else np.full(len(human), np.nan)
    double = _resampled(human, second, scale, resampling)
    between_raters = _rater_figures(double)
    rounded = scale.nearest(system)
    rival = {} if other is None else _figures(_resampled(human, other, scale, resampling))
    return Agreement(
        n=len(human),
        n_double=int(double.n[0]),
        system=figures,
        true_score=_true_score(ratings, estimate, sums, double, resampling),
        raters=between_raters,
        degradation={name: figures[name].minus(between_raters[name]) for name in COMPARED},
        rounded={}
        if np.allclose(rounded, system)
        else _figures(_resampled(human, rounded, scale, resampling)),
        other=rival,
        gain={name: figures[name].minus(rival[name]) for name in (*COMPARED, *SQUARED_ERROR) if rival},
    )


def _resampled(human: Floats, system: Floats, scale: Scale, resampling: Resampling) -> Sums:
    both = np.isfinite(system)
    return Sums.of(human[both], system[both], scale, resampling.blocks.where(both)).weighted(
        resampling.weights
    )


def _figures(sums: Sums, compared: str = "the system") -> Figures:
    reason = why_undefined(sums, compared)
    figures = {name: Estimate.of(metric(sums), reason) for name, metric in metrics.METRICS.items()}
    if sums.n[0] < 2:
        return {name: Estimate(figure.value, reason=figure.reason) for name, figure in figures.items()}
    return figures


def _tests(human: Floats, system: Floats, sums: Sums, clusters: Ints | None) -> Figures:
    """The t-test has its own way to fail: differences that don't vary."""
    constant = "the difference is the same for every essay" if len(human) > 1 else why_undefined(sums)
    reasons = {"t": constant, "t_p": constant}
    return {
        name: Estimate(value)
        if np.isfinite(value)
        else Estimate.missing(reasons.get(name, why_undefined(sums)))
        for name, value in tests(human, system, sums.scale, clusters).items()
    }


def _rater_figures(double: Sums) -> Figures:
    if not double.n[0]:
        return {name: Estimate.missing(NO_SECOND_RATER) for name in metrics.METRICS}
    figures = _figures(double, "the second rater")
    figures["smd"] = Estimate.of(metrics.pooled_smd(double), why_undefined(double, "the second rater"))
    return figures


def _true_score(ratings: Floats, system: Floats, sums: Sums, double: Sums, resampling: Resampling) -> Figures:
    s = raters.RaterSums.of(ratings, system, resampling.blocks).weighted(resampling.weights)
    if s.c[0] == s.n[0]:
        return {name: Estimate.missing(NO_SECOND_RATER) for name in TRUE_SCORE}
    no_variance = (
        "the essays differ no more than the raters of one essay do" if s.n[0] > 1 else "too few essays"
    )
    r = metrics.pearson(sums)
    uncorrelated = why_undefined(sums) if np.isnan(r[0]) else "the raters are not positively correlated"
    return {
        "prmse": Estimate.of(raters.prmse(s), no_variance),
        "disattenuated": Estimate.of(raters.disattenuated(r, metrics.pearson(double)), uncorrelated),
        "error_variance": Estimate.of(raters.error_variance(s), no_variance),
        "true_score_variance": Estimate.of(raters.true_score_variance(s), no_variance),
        "true_score_mse": Estimate.of(raters.true_score_mse(s), no_variance),
    }


def why_undefined(sums: Sums, compared: str = "the system", row: int = 0) -> str:
    """The reason for whichever statistics of that set of essays are undefined."""
    if sums.n[row] < 2:
        return "there is only one essay" if sums.n[row] else "no essay has both grades"
    human_varies, system_varies = sums.human_variance[row] > 0, sums.system_variance[row] > 0
    if not human_varies:
        return "every essay has the same " + ("human grade" if system_varies or sums.dd[row] else "grade")
    if not system_varies:
        return f"{compared} gives every essay the same grade"
    return "there are only two essays" if sums.n[row] == 2 else "all grades round to the same level"


def mean_over_prompts(prompts: Mapping[str, Agreement], skip_undefined: bool = False) -> Agreement:
    """The unweighted mean of each figure. The prompts' resamples must be independent."""
    first = next(iter(prompts.values()))
    parts: dict[str, Figures] = {}
    for part in (part.name for part in fields(first) if isinstance(getattr(first, part.name), dict)):
        own = {prompt: getattr(evaluation, part) for prompt, evaluation in prompts.items()}
        names = next(iter(own.values())) if all(own.values()) else ()
        parts[part] = {
            name: _mean(name, {prompt: own[prompt][name] for prompt in own}, skip_undefined) for name in names
        }
    n, n_double = sum(e.n for e in prompts.values()), sum(e.n_double for e in prompts.values())
    return Agreement(n, n_double, **parts)


def _mean(name: str, estimates: Mapping[str, Estimate], skip_undefined: bool) -> Estimate:
    if name in ("t", "t_p", "spearman_p"):
        return Estimate.missing("a test is made for each prompt")
    defined = [estimate for estimate in estimates.values() if estimate.available]
    if skip_undefined and defined:
        draws = np.ma.masked_invalid([estimate.draws for estimate in defined]).mean(axis=0).filled(np.nan)
        return Estimate(float(np.mean([estimate.value for estimate in defined])), draws)
    if reasons := {
        prompt: estimate.reason for prompt, estimate in estimates.items() if not estimate.available
    }:
        prompt, reason = next(iter(reasons.items()))
        everywhere = list(reasons.values()) == [reason] * len(estimates)
        return Estimate.missing(reason if everywhere else f"for the prompt {prompt}, {reason}")
    value = float(np.mean([estimate.value for estimate in estimates.values()]))
    return Estimate(value, np.mean([estimate.draws for estimate in estimates.values()], axis=0))
