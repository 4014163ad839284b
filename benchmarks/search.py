"""The search on ASAP: the race against plainer searches, and its headline against held-out essays."""

import time
from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.experimental import enable_halving_search_cv  # noqa: F401
from sklearn.impute import SimpleImputer
from sklearn.metrics import make_scorer
from sklearn.model_selection import HalvingGridSearchCV, StratifiedKFold
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler
from sklearn.svm import SVC

from benchmarks.cross_validation import sampled
from benchmarks.data import asap, features_of
from benchmarks.harness import Rows, Trial, benchmark
from classifiers.agreement.kappa import qwk
from classifiers.estimators import LengthScorer
from classifiers.scale import Scale
from classifiers.search.candidates import candidates_of
from classifiers.search.ranking import elimination_order
from classifiers.search.selection import select
from classifiers.splits import make_folds

PLAIN_LIMIT = 2_000_000
"""The iterations after which a plain SVM fit is given up. That makes the plain loop's time a lower bound."""
PLAIN_FITS = {"svm-rbf": 100, "ert": 16, "svm-poly": 10}
SIZES = [6, 14, 27, 46]
SMALL_GRIDS = {
    "svm-rbf": {"n_features": SIZES},
    "svm-poly": {"gamma": [0.25, 2], "coef0": [0, 1, 16]},
    "ert": {"n_estimators": [50, 100], "max_features": [3, 5, 7], "n_features": SIZES},
}


@dataclass
class Problem:
    """A random sample of a prompt's essays to train on. The others are held out."""

    table: pd.DataFrame
    grades: np.ndarray
    n: int
    folds: int
    seed: int

    @classmethod
    def of(cls, prompt, n, folds, seed=0):
        rows = asap().query(f"prompt == {prompt}").sample(frac=1, random_state=seed)
        return cls(features_of(rows, "en"), rows["score"].to_numpy(dtype=float), n, folds, seed)

    @property
    def training(self):
        return self.table[: self.n], self.grades[: self.n]

    @property
    def fold_numbers(self):
        return make_folds(range(self.n), self.grades[: self.n], None, self.folds, self.seed)

    def select(self, clf, **options):
        """The selection and its CPU seconds."""
        started, scale = time.process_time(), Scale.infer(self.grades)
        selection = select(*self.training, scale, self.fold_numbers, clf=clf, seed=self.seed, **options)
        return selection, time.process_time() - started

    def held_out(self, model, columns=slice(None)):
        return qwk(self.grades[self.n :], model.predict(self.table[self.n :].loc[:, columns]))


def first_columns(matrix, count):
    return matrix[:, :count]


def plain_model(name, limit):
    """scikit-learn's own estimator, for a table whose columns are in the ranking's order."""
    learner = ExtraTreesClassifier(random_state=0) if name == "ert" else SVC(kernel=name[4:], max_iter=limit)
    fill = SimpleImputer(strategy="median", keep_empty_features=True)
    steps = {"fill": fill, "cut": FunctionTransformer(first_columns), "scale": MinMaxScaler(), "fit": learner}
    return Pipeline(list(steps.items()))


def plain_settings(candidate):
    settings = {f"fit__{name}": value for name, value in candidate.params.items()}
    return {"cut__kw_args": {"count": candidate.n_features}, **settings}


def plain_loop(problem, name):
    """CPU hours for all fits of the grid, from a random sample. Rankings and the finer grid are free."""
    table, grades = problem.training
    table, folds = table[elimination_order(table, grades, 0)], problem.fold_numbers
    grid, random = candidates_of(name, list(table), {}), np.random.default_rng(0)
    seconds = []
    for drawn in random.choice(len(grid), PLAIN_FITS[name], replace=False):
        test, started = folds == random.integers(problem.folds), time.process_time()
        model = plain_model(name, PLAIN_LIMIT).set_params(**plain_settings(grid[drawn]))
        model.fit(table[~test], grades[~test]).predict(table[test])
        seconds.append(time.process_time() - started)
    hours = np.array(seconds) * len(grid) * problem.folds / 3600
    error = hours.std(ddof=1) / np.sqrt(len(hours))
    return {"plain loop, hours": hours.mean(), "standard error": error, "fits sampled": len(hours)}


@benchmark
def speed(trial: Trial) -> Rows:
    """The default search on 1,500 essays of prompt 3, in CPU time. Each family pays for its own rankings."""
    problem, rows = Problem.of(3, *((60, 2) if trial.quick else (1500, 10))), []
    for name in list(PLAIN_FITS)[: 1 if trial.quick else None]:
        seconds, plain = problem.select(name)[1], plain_loop(problem, name)
        ratio = plain["plain loop, hours"] * 3600 / seconds
        rows.append({"classifier": f"`{name}`", **plain, "race, seconds": seconds, "ratio": ratio})
        trial.expect(f"the race's gain for {name}", ratio, least=20)
    return rows


def halving(problem, name, seconds):
    """HalvingGridSearchCV on a random part of the grid, enlarged until it takes at least these CPU seconds.

    It gets the ranking of all training essays for nothing, and the smaller attempts aren't counted.
    """
    table, grades = problem.training
    order = elimination_order(table, grades, 0)
    grid = candidates_of(name, order, SMALL_GRIDS[name])
    grid = [grid[position] for position in np.random.default_rng(0).permutation(len(grid))]
    count = 6
    while True:
        points = [{key: [value] for key, value in plain_settings(c).items()} for c in grid[:count]]
        folds, started = StratifiedKFold(problem.folds), time.process_time()
        model = plain_model(name, 20_000)
        search = HalvingGridSearchCV(model, points, scoring=make_scorer(qwk), cv=folds, random_state=0)
        search.fit(table[order], grades)
        spent = time.process_time() - started
        if spent >= seconds or count >= len(grid):
            return problem.held_out(search, order)
        count = int(count * 1.25 * seconds / spent) + 1


@benchmark
def loss(trial: Trial) -> Rows:
    """Held-out QWK of each search's winner: 200 essays, four folds and grids small enough to exhaust."""
    rows = []
    for prompt in (3,) if trial.quick else (3, 4, 5, 6):
        problem = Problem.of(prompt, n=200, folds=4)
        for name, grid in list(SMALL_GRIDS.items())[: 1 if trial.quick else None]:
            raced, seconds = problem.select(name, grid={name: grid})
            exhausted, _ = problem.select(name, grid={name: grid}, search="exhaustive")
            rows.append(
                {
                    "classifier": f"`{name}`",
                    "race": problem.held_out(raced.scorer),
                    "exhaustive": problem.held_out(exhausted.scorer),
                    "`HalvingGridSearchCV`": halving(problem, name, seconds),
                }
            )
    means = pd.DataFrame(rows).groupby("classifier", sort=False).mean()
    trial.expect("the race's loss", (means["exhaustive"] - means["race"]).mean(), most=0.01)
    return means.reset_index().to_dict("records")


@benchmark
def shuffled(trial: Trial) -> Rows:
    """The SVMs' whole default searches on 150 essays whose grades are shuffled, where the true QWK is 0."""
    found = []
    for seed in range(1 if trial.quick else 20):
        problem = Problem.of(3 + seed % 4, n=150, folds=5, seed=seed)
        problem.grades = np.random.default_rng(seed).permutation(problem.grades)
        found.append(problem.select(("svm-rbf", "svm-poly")[seed // 10])[0])
    row = {
        "searches": len(found),
        "mean QWK, uncorrected": np.mean([own.qwk_pooled for own in found]),
        "mean headline": np.mean([own.qwk for own in found]),
        "intervals that cover 0": sum(own.qwk_interval[0] <= 0 <= own.qwk_interval[1] for own in found),
    }
    trial.expect("the headline on shuffled grades", row["mean headline"], most=0.03)
    return [row]


@benchmark
def held_out(trial: Trial) -> Rows:
    """For each prompt and published fold, `lda` is selected inside the other four and scores that one."""
    essays, rows = sampled(asap(), trial.quick, by="prompt"), []
    table = features_of(essays, "en", jobs=trial.jobs)
    for _, own in essays.groupby("prompt"):
        scale = Scale.infer(own["score"])
        for fold, test in list(own.groupby("fold"))[: 1 if trial.quick else None]:
            known = own[own["fold"] != fold]
            training, unseen = (
                (table.loc[known.index], known["score"]),
                (table.loc[test.index], test["score"]),
            )
            chosen = select(*training, scale, known["fold"], clf="lda", jobs=trial.jobs)
            rows.append(
                {
                    "held out": chosen.scorer.score(*unseen),
                    "headline": chosen.qwk,
                    "uncorrected": chosen.qwk_pooled,
                    "length alone, held out": LengthScorer(scale=scale).fit(*training).score(*unseen),
                }
            )
    means = pd.DataFrame(rows).mean()
    trial.expect("the headline's optimism", means["headline"] - means["held out"], most=0.01)
    return [means.to_dict()]
