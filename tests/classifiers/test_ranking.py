import numpy as np
import pandas as pd
import pytest
from scipy.stats import f_oneway
from sklearn.ensemble import ExtraTreesClassifier

from classifiers.errors import DataError
from classifiers.search.ranking import elimination_order, rank


def test_importance_and_spread_are_a_forests_and_f_is_scipys(graded_table):
    table, grades = graded_table(200)
    ranking = rank(table, grades)
    assert list(ranking.columns) == ["feature", "importance", "spread", "f", "p"]
    assert list(ranking["feature"][:2]) == ["words", "f1"]
    ranking = ranking.set_index("feature").loc[table.columns]
    forest = ExtraTreesClassifier(300, random_state=1).fit(table, grades)
    assert list(ranking["importance"]) == pytest.approx(forest.feature_importances_, abs=0.02)
    spread = np.std([tree.feature_importances_ for tree in forest], axis=0)
    assert list(ranking["spread"]) == pytest.approx(spread, rel=0.25)
    anova = f_oneway(*(table[grades == grade] for grade in range(4)))
    assert list(ranking["f"]) == pytest.approx(anova.statistic)
    assert list(ranking["p"]) == pytest.approx(anova.pvalue)


def test_useless_columns_come_last_and_array_columns_not_at_all(graded_table):
    table, grades = graded_table()
    table = table.assign(constant=0.1, missing=np.nan, ngrams=[np.arange(3)] * len(table))
    table.attrs["kinds"] = {"ngrams": "ngrams"}
    last = rank(table, grades).tail(2)
    assert list(last["feature"]) == ["constant", "missing"]
    assert (last["importance"] == 0).all()
    assert last["f"].isna().all()


def test_jobs_change_nothing(graded_table):
    pd.testing.assert_frame_equal(rank(*graded_table(), jobs=1), rank(*graded_table(), jobs=2))


def test_elimination_follows_the_ranking_but_keeps_the_pinned_features(graded_table):
    table, grades = graded_table()
    table = table.rename(columns={"f4": "nominal_ratio", "f5": "complex_bigrams"})
    order = elimination_order(table, grades, seed=0)
    assert set(order[:2]) == {"nominal_ratio", "complex_bigrams"}
    assert order[2:] == [name for name in rank(table, grades)["feature"] if name not in order[:2]]


def test_one_grade_cannot_be_ranked(graded_table):
    with pytest.raises(DataError, match="same grade"):
        rank(graded_table()[0], np.ones(90))
