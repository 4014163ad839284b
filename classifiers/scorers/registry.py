"""The classifier families: each one's scorer, inputs and grid. Importing this loads no scorer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pkgutil import resolve_name
from typing import Any

from classifiers.errors import DataError
from classifiers.inputs import InputKind

Params = Mapping[str, Any]
Grid = Mapping[str, Sequence[Any]]

SVM_MAX_ESSAYS = 10_000
SVM_MAX_GRADES = 101


@dataclass(frozen=True)
class ScorerFamily:
    scorer: str
    """`module:class`"""
    description: str
    """Completes "The scorer is ..." in a report."""
    grid: Grid = field(default_factory=dict)
    """The values to try for the scorer's parameters, and for `n_features` if not every number is tried."""
    reads: tuple[InputKind, ...] = (InputKind.NAMED,)
    """It needs the first kind of column, and uses the others if the table has them."""
    default_folds: int = 10
    takes_vectors: bool = False
    """Whether it has the parameter `vectors`, for pretrained word vectors."""
    grid_settler: str | None = None
    """`module:function` that checks a user's grid and fills it in, told whether there are word vectors."""
    learns_traits_together: bool = False
    """Whether its scorer has `fit_traits`."""
    eliminates: bool = False
    """Whether the search drops its features one by one. If not, the scorer gets the whole table."""
    finalists: int = 0
    """How many candidates each heat of a race sends to the final. With 0, the family is never raced."""
    canonical_params: Callable[[Params, int], Params] = lambda params, n_features: params
    """A form of the parameters that is the same for all that give the same model."""
    costly_parameter: str | None = None
    """The canonical parameter whose larger values cost more. A race tries it from below."""
    nested_parameter: str | None = None
    """The parameter whose largest value's model holds the others', which `scorer.first(value)` gives."""
    refines: tuple[str, ...] = ()
    """The parameters that get a finer grid around the best point."""
    refusal: Callable[[int, int], str | None] = lambda essays, grades: None
    """Why it can't take this many essays and different grades."""
    threads: bool = False
    """Whether its fits run well in threads, which share the table."""
    cost: int = 1
    """Its rough share of a search's time, for the progress bar."""


def svm_refusal(essays: int, grades: int) -> str | None:
    if essays > SVM_MAX_ESSAYS:
        return (
            f"An SVM takes at most {SVM_MAX_ESSAYS:,} essays, as its time grows with their square, and "
            f"there are {essays:,}. Use stack, ridge or lda, or a sample of the essays."
        )
    if grades > SVM_MAX_GRADES:
        return (
            f"An SVM takes at most {SVM_MAX_GRADES} different grades, as it fits every pair of them, and "
            f"there are {grades:,}. Use stack or ridge, or merge grades."
        )
    return None


def _powers(first: int, last: int, step: int = 1) -> tuple[float, ...]:
    return tuple(2.0**exponent for exponent in range(first, last + 1, step))


def _canonical_poly(params: Params, n_features: int) -> Params:
    """(gamma x·y + coef0)^d = gamma^d (x·y + coef0/gamma)^d, and a factor on the kernel is one on C."""
    gamma, degree = params["gamma"], params["degree"]
    return {**params, "C": params["C"] * gamma**degree, "gamma": 1.0, "coef0": params["coef0"] / gamma}


def _canonical_ert(params: Params, n_features: int) -> Params:
    return {**params, "max_features": min(params["max_features"], n_features)}


FAMILIES = {
    "lda": ScorerFamily(
        "classifiers.scorers.lda:DiscriminantAnalysis", "linear discriminant analysis", eliminates=True
    ),
    "svm-rbf": ScorerFamily(
        "classifiers.scorers.svm:RbfSvm",
        "a support vector machine with a radial basis function kernel",
        {"C": _powers(-5, 15, 2), "gamma": _powers(-15, 3, 2)},
        eliminates=True,
        finalists=12,
        costly_parameter="C",
        refines=("C", "gamma"),
        refusal=svm_refusal,
        cost=10,
    ),
    "svm-poly": ScorerFamily(
        "classifiers.scorers.svm:PolySvm",
        "a support vector machine with a polynomial kernel",
        {
            "degree": (3, 4, 5),
            "C": _powers(-5, 15, 2),
            "gamma": _powers(-2, 10),
            "coef0": (0.0, *_powers(0, 10)),
            "n_features": (22, 30, 40),
        },
        eliminates=True,
        finalists=9,
        canonical_params=_canonical_poly,
        costly_parameter="C",
        refusal=svm_refusal,
        cost=10,
    ),
    "ert": ScorerFamily(
        "classifiers.scorers.ert:ExtraTrees",
        "a forest of extremely randomized trees",
        {"n_estimators": (200, 300, 400, 600), "max_features": (3, 4, 5, 6, 7), "bootstrap": (False, True)},
        eliminates=True,
        finalists=2,
        canonical_params=_canonical_ert,
        nested_parameter="n_estimators",
        cost=10,
    ),
    "ridge": ScorerFamily(
        "classifiers.scorers.ridge:RidgeRegression",
        "ridge regression on standardised features, with cut points",
        threads=True,
    ),
    "stack": ScorerFamily(
        "classifiers.scorers.stack:Stack",
        "a non-negative blend of ridge regressions and extremely randomized trees, with cut points",
        reads=(InputKind.NAMED, InputKind.NGRAMS, InputKind.VECTORS),
        learns_traits_together=True,
        threads=True,
        cost=10,
    ),
    "lstm": ScorerFamily(
        "classifiers.scorers.lstm.scorer:Lstm",
        "an LSTM network over the essay's words",
        reads=(InputKind.WORD_SEQUENCE,),
        default_folds=5,
        takes_vectors=True,
        grid_settler="classifiers.scorers.lstm.settings:settled_grid",
        cost=100,
    ),
}
BASELINE, REGRESSOR, CROSS_PROMPT = "length", "regressor", "cross-prompt"
_UNLISTED = {
    BASELINE: ScorerFamily(
        "classifiers.scorers.baseline:LengthBaseline", "length alone, with cut points", threads=True
    ),
    REGRESSOR: ScorerFamily(
        "classifiers.scorers.stack:SingleRegressor",
        "a scikit-learn regressor on standardised features, with cut points",
        threads=True,
    ),
    CROSS_PROMPT: ScorerFamily(
        "classifiers.scorers.cross_prompt:CrossPromptScorer",
        "a blend of ridge regressions and extremely randomized trees on the features' normal scores "
        "within each prompt",
        reads=(InputKind.NAMED, InputKind.VECTORS),
    ),
}
"""Those that users can't choose by name."""

THESIS = ("lda", "svm-rbf", "svm-poly", "ert")
SETS = {"thesis": THESIS, "all": (*THESIS, "ridge", "stack")}


def family(name: str) -> ScorerFamily:
    if name in _UNLISTED:
        return _UNLISTED[name]
    if name not in FAMILIES:
        raise DataError(f"There is no classifier {name!r}. Choose from {', '.join([*FAMILIES, *SETS])}.")
    return FAMILIES[name]


def scorer_class(name: str) -> Any:
    """The family's scikit-learn estimator."""
    return resolve_name("classifiers.estimators:ESTIMATORS")[name]


def restore_scorer(name: str, state: Mapping[str, Any]) -> Any:
    """A stored scorer, ready to decide, without importing scikit-learn or the other families."""
    return resolve_name(family(name).scorer).restore(state)
