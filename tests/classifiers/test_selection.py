import numpy as np
import pandas as pd
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.impute import SimpleImputer
from sklearn.metrics import cohen_kappa_score
from sklearn.pipeline import make_pipeline

from classifiers.errors import DataError
from classifiers.estimators import RidgeScorer
from classifiers.scale import Scale
from classifiers.search.candidates import candidates_of, distinct
from classifiers.search.ranking import rank
from classifiers.search.selection import learning_curve, length_column, select
from classifiers.splits import make_folds

SCALE = Scale.of(["IG", "G", "VG", "MVG"])
FEATURES = ["nominal_ratio", "complex_bigrams", *(f"f{number}" for number in range(44))]
SMALL = {
    "svm-rbf": {"C": [1, 8, 64, 512], "gamma": [0.01, 0.1, 1]},
    "svm-poly": {"degree": [3], "C": [0.125, 1], "gamma": [0.5, 1], "coef0": [1, 2]},
    "ert": {"n_estimators": [5, 10], "max_features": [3], "bootstrap": [False]},
}


def selected(table, grades, clf, folds=3, **options):
    folds = make_folds(range(len(table)), grades, options.get("groups"), folds, 0)
    return select(table, grades, SCALE, folds, clf=clf, **options)


def test_the_default_grids_are_the_thesiss():
    grids = {name: candidates_of(name, FEATURES, {}) for name in ("lda", "svm-rbf", "svm-poly", "ert")}
    assert [candidate.n_features for candidate in grids["lda"]] == list(range(2, 47))
    assert len(grids["svm-rbf"]) == 45 * 11 * 10
    assert len(grids["ert"]) == 45 * 4 * 5 * 2
    assert len(grids["svm-poly"]) == 3 * 5148
    assert len(distinct(grids["svm-poly"])) == 3 * 2420


def test_polynomial_points_that_count_as_one_model_are_one(graded_table):
    table, grades = graded_table()
    grid = candidates_of(
        "svm-poly", list(table), {"degree": [3], "C": [0.125, 1, 8], "gamma": [0.25, 0.5, 1]}
    )
    same = [c for c in grid if c.canonical_params == {"degree": 3, "C": 0.125, "gamma": 1, "coef0": 4}]
    assert len(same) == 3
    first, *others = (c.scorer(SCALE, 0).fit(table, grades).decide(table * 0.9) for c in same)
    for other in others:
        np.testing.assert_allclose(other, first, rtol=1e-12)


def test_lda_equals_the_plain_loop_with_everything_learned_inside_the_fold(graded_table):
    table, grades = graded_table()
    table = table.rename(columns={"f5": "nominal_ratio"}).mask(np.eye(90, 6, dtype=bool))
    folds, scores, predicted = make_folds(range(90), grades, None, 3, 0), np.zeros((6, 3)), np.zeros((6, 90))
    for fold in range(3):
        train, test = folds != fold, folds == fold
        order = sorted(rank(table[train], grades[train])["feature"], key=lambda name: name != "nominal_ratio")
        for size in range(6):
            kept = table[order[: size + 1]]
            lda = make_pipeline(SimpleImputer(strategy="median"), LinearDiscriminantAnalysis())
            predicted[size, test] = lda.fit(kept[train], grades[train]).predict(kept[test])
            scores[size, fold] = cohen_kappa_score(grades[test], predicted[size, test], weights="quadratic")
    best = scores.mean(axis=1).argmax()

    selection = select(table, grades, SCALE, folds, clf="lda")
    assert list(selection.candidates["qwk"]) == pytest.approx(scores.mean(axis=1))
    assert list(selection.grades) == list(predicted[best])
    assert selection.qwk_fold_mean == pytest.approx(scores[best].mean())
    assert selection.qwk_pooled == pytest.approx(
        cohen_kappa_score(grades, predicted[best], weights="quadratic")
    )
    assert selection.qwk_interval[0] < selection.qwk <= selection.qwk_pooled
    assert len(selection.features) == best + 1
    assert selection.features[:2] == ["nominal_ratio", "words"]


def test_on_a_tie_the_fewer_features_win(graded_table):
    table, grades = graded_table()
    selection = selected(table[["words"]].assign(constant=1.0, empty=np.nan), grades, "lda")
    assert selection.candidates["qwk"].nunique() == 1
    assert selection.features == ["words"]


def test_all_compares_every_family_and_length_and_any_jobs_give_the_same(graded_table):
    table, grades = graded_table(60)
    steps, columns = [], ["f1", "f2", "f3", "f4"]
    options = {"grid": SMALL, "thesis_columns": columns, "groups": np.arange(60) // 2}
    one = selected(table, grades, "all", progress=lambda *step: steps.append(step), **options)
    two = selected(table, grades, "all", jobs=2, **options)
    pd.testing.assert_frame_equal(one.candidates, two.candidates, check_exact=True)
    assert (one.qwk, one.qwk_interval, one.comparison) == (two.qwk, two.qwk_interval, two.comparison)
    np.testing.assert_array_equal(one.scorer.decide(table), two.scorer.decide(table))

    widths = one.candidates.groupby("classifier", sort=False)["n_features"].max().to_dict()
    assert widths == {"lda": 4, "svm-rbf": 4, "svm-poly": 4, "ert": 4, "ridge": 6, "stack": 6}
    assert [row["classifier"] for row in one.comparison] == [*widths, "length"]
    finals = one.candidates[one.candidates["status"] != "dropped"]
    assert list(finals["qwk"][finals["status"] == "winner"]) == [finals["qwk"].max()] == [one.qwk_fold_mean]
    assert steps == sorted(steps)
    assert len(set(steps)) > 20
    assert steps[-1][0] == steps[-1][1]


def test_a_race_drops_most_refines_the_grid_and_comes_near_the_exhaustive_winner(graded_table):
    table, grades = graded_table(150)
    notes, grid = [], {"svm-rbf": {"n_features": [6]}}
    race = selected(table, grades, "svm-rbf", grid=grid)
    everything = selected(table, grades, "svm-rbf", grid=grid, search="exhaustive", notify=notes.append)
    assert (race.candidates["status"] == "dropped").mean() > 0.7
    assert set(race.candidates["folds"][race.candidates["status"] == "dropped"]) >= {1, 2}
    assert (np.log2(race.candidates["C"]) % 1 != 0).any()
    unseen = graded_table(1000, seed=1)
    assert race.scorer.score(*unseen) > everything.scorer.score(*unseen) - 0.01
    assert set(everything.candidates["folds"]) == {3}
    assert 110 < len(everything.candidates) <= 110 + 48
    assert "will take about 0:00:" in notes[0]


def test_the_users_own_values_are_not_refined(graded_table):
    candidates = selected(*graded_table(), "svm-rbf", grid={"svm-rbf": SMALL["svm-rbf"]}).candidates
    assert set(candidates["C"]) <= {1, 8, 64, 512}
    assert set(candidates["gamma"]) == {0.01, 0.1, 1}


def test_a_fit_at_its_iteration_limit_is_recorded_and_wins_only_with_a_warning(graded_table):
    def run(limits):
        warnings, grid = [], {"C": [1], "gamma": [1e-6, 1], "n_features": [2], "max_iter": limits}
        return selected(*graded_table(), "svm-rbf", grid={"svm-rbf": grid}, notify=warnings.append), warnings

    selection, warnings = run([5, 10_000])
    assert set(selection.candidates.query("max_iter == 5")["status"]) == {"iteration limit"}
    assert (selection.params["max_iter"], warnings) == (10_000, [])
    assert "hit its iteration limit" in run([5])[1][0]


@pytest.mark.parametrize(("clf", "seed"), [("svm-rbf", 0), ("svm-poly", 1), ("lda", 2)])
def test_with_shuffled_grades_the_interval_covers_zero_after_the_whole_search(graded_table, clf, seed):
    table, grades = graded_table(120, width=24)
    selection = selected(table, np.random.default_rng(seed).permutation(grades), clf, folds=5)
    assert selection.qwk_interval[0] < 0 < selection.qwk_interval[1]
    assert selection.qwk < selection.qwk_pooled - 0.02


def test_a_fold_may_train_on_one_grade_and_a_heat_on_one_group(graded_table):
    table, _ = graded_table(24)
    grades = np.r_[3.0, np.ones(23)]
    selection = selected(table, grades, "svm-rbf", folds=2, groups=np.arange(24) // 12)
    assert selection.grades[0] == 1
    assert selection.qwk <= 0


def test_a_family_without_elimination_gets_all_that_it_reads_and_the_groups(graded_table, monkeypatch):
    table, grades = graded_table()
    seen, fit = [], RidgeScorer.fit
    monkeypatch.setattr(
        RidgeScorer, "fit", lambda self, X, y, groups: seen.append((X, groups)) or fit(self, X, y)
    )
    table = table.assign(ngrams=[np.arange(3)] * 90)
    table.attrs["kinds"] = {"ngrams": "ngrams"}
    selection = selected(table, grades, "ridge", groups=np.arange(90) // 3)
    assert [len(rows) for rows, _ in seen] == [60, 60, 60, 90]
    assert all(
        list(rows) == list(table.select_dtypes("number")) and list(groups) == list(rows.index // 3)
        for rows, groups in seen
    )
    assert selection.qwk == pytest.approx(selection.qwk_pooled)
    assert "ngrams" not in selection.features


def test_svms_are_refused_or_left_out_on_a_large_set_before_any_work(graded_table):
    class Started(Exception):
        pass

    def stop(done, total):
        raise Started

    table, grades = graded_table(10_001)
    with pytest.raises(DataError, match="at most 10,000 essays"):
        selected(table, grades, "svm-rbf", progress=stop)
    notes = []
    with pytest.raises(Started):
        selected(table, grades, "thesis", progress=stop, notify=notes.append)
    assert [note.split(".")[0] for note in notes] == ["svm-rbf is left out", "svm-poly is left out"]


@pytest.mark.parametrize(
    ("clf", "options", "message"),
    [
        ("svm", {}, "no classifier 'svm'. Choose from lda"),
        ("lda", {"search": "random"}, "race or exhaustive"),
        ("lda", {"grid": {"ert": {}}}, "names 'ert', but the classifier is lda"),
        ("lda", {"thesis_columns": ["ovix"]}, "lacks the features ovix"),
        ("ert", {"grid": {"ert": [200]}}, "values by parameter"),
        ("ert", {"grid": {"ert": {"trees": [9]}}}, "no parameter 'trees'.*n_estimators"),
        ("ert", {"grid": {"ert": {"n_estimators": []}}}, "no value"),
        ("ert", {"grid": {"ert": {"max_features": [2.5]}}}, "whole number.*2.5"),
        ("ert", {"grid": {"ert": {"bootstrap": ["no"]}}}, "true or false"),
        ("svm-rbf", {"grid": {"svm-rbf": {"C": [0]}}}, "C is a number from"),
    ],
)
def test_bad_settings_are_named(graded_table, clf, options, message):
    with pytest.raises(DataError, match=message):
        selected(*graded_table(), clf, **options)


def test_one_grade_is_refused_with_the_reason(graded_table):
    with pytest.raises(DataError, match="same grade, so QWK is undefined"):
        selected(graded_table()[0], np.ones(90), "lda")


def test_length_is_found_under_its_usual_names():
    assert length_column(["ovix", "length_chars", "Word Count"]) == "Word Count"
    assert length_column(["cnn", "length_chars"]) == "length_chars"
    assert length_column(["words", "length_with_quotations"]) == "length_with_quotations"
    assert length_column(["long_words", "words_per_sentence", "word_length"]) is None


def test_the_learning_curve_rises_to_the_winners_pooled_kappa(graded_table):
    table, grades = graded_table(300, width=12)
    folds = make_folds(range(300), grades, None, 3, 0)
    selection = select(table, grades, SCALE, folds, clf="lda", grid={"lda": {"n_features": [10]}})
    curve = learning_curve(table, grades, SCALE, folds, selection)
    assert [point["n"] for point in curve] == pytest.approx([12.5, 25, 50, 100, 150, 200], abs=3)
    assert curve[-1]["qwk"] == pytest.approx(selection.qwk_pooled)
    assert curve[0]["qwk_interval"][1] < curve[-1]["qwk_interval"][0]
