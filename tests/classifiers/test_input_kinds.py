"""Columns are what they are declared to be, and a stored scorer is applied without scikit-learn."""

import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from classifiers import DataError, InputKind, LdaScorer, RidgeScorer, Scale, StackScorer, rank, select
from classifiers.estimators import ESTIMATORS
from classifiers.scorers.registry import SETS
from classifiers.search.choices import settled_grids

SCALE = Scale.of(["IG", "G", "VG", "MVG"])


@pytest.mark.parametrize("scorer", [LdaScorer, RidgeScorer, StackScorer])
def test_numbers_of_any_dtype_are_a_feature(scorer, graded_table):
    table, grades = graded_table()
    table.loc[:2, "words"] = np.nan
    untidy = table.astype({"words": object, "f1": "Float64"})
    untidy.loc[:2, "words"] = [None, pd.NA, np.nan]
    expected = scorer().fit(table, grades).decide(table)
    np.testing.assert_array_equal(scorer().fit(untidy, grades).decide(untidy), expected)
    assert "words" in set(rank(untidy, grades)["feature"])


@pytest.mark.parametrize("cells", ["a text", pd.Timestamp("2020-01-01"), pd.Categorical(["a"] * 90)])
def test_a_column_of_something_else_is_named(cells, graded_table, tmp_path):
    table, grades = graded_table()
    table["school"] = cells
    with pytest.raises(DataError, match="'school' is a feature, but holds something other than numbers"):
        select(table, grades, SCALE, np.arange(90) % 3, clf="ridge", checkpoint=tmp_path)


def test_two_features_with_one_name_are_refused(graded_table):
    table, grades = graded_table()
    with pytest.raises(DataError, match="Two columns are named 'words'"):
        RidgeScorer().fit(table.rename(columns={"f1": "words"}), grades)


def test_a_feature_may_have_any_name(graded_table):
    table, grades = graded_table()
    table = table.rename(columns={"f1": "topic_words", "f2": "word_sequence"})
    restored = StackScorer.restore(StackScorer().fit(table, grades).export())
    assert restored.kinds_ == dict.fromkeys(table, InputKind.NAMED)


def test_a_scorer_reads_the_declared_kinds_that_its_family_does(graded_table):
    table, grades = graded_table(40, 2)
    arrays = [np.arange(3)] * 40
    table = table.assign(a=arrays, b=arrays, c=arrays, word_sequence=arrays)
    table.attrs["kinds"] = {"a": "word_sequence", "b": "for the warnings", "c": "ngrams"}
    found = select(table, grades, SCALE, np.arange(40) % 2, kinds={"word_sequence": InputKind.NGRAMS})
    expected = {"words": "named", "f1": "named", "c": "ngrams", "word_sequence": "ngrams"}
    assert found.scorer.kinds_ == expected and found.features == ["words", "f1"]


def test_numeric_grades_must_lie_on_the_scale(graded_table):
    table, grades = graded_table()
    message = "The grade 4 is not on the scale IG < G < VG < MVG, whose values run from 0 to 3"
    with pytest.raises(DataError, match=message):
        RidgeScorer(SCALE).fit(table, grades + 1)
    with pytest.raises(DataError, match=message):
        select(table, grades + 1, SCALE, np.arange(90) % 3, clf="ridge")


def test_word_vectors_are_refused_for_a_family_that_takes_none():
    assert settled_grids("all", {"ert": {"max_features": [3]}}) == {"ert": {"max_features": [3]}}
    with pytest.raises(DataError, match="Only lstm takes word vectors"):
        settled_grids("stack", {}, has_vectors=True)


def test_a_stored_scorer_is_applied_without_scikit_learn_or_scipys_parts(graded_table):
    table, grades = graded_table(30)
    table["content"] = [np.arange(3)] * 30
    table.attrs["kinds"] = {"content": "ngrams"}
    states = {name: ESTIMATORS[name]().fit(table, grades).export() for name in SETS["all"]}
    program = """
import pickle, sys
from classifiers.calibration.confidence import Confidence
from classifiers.scorers.registry import restore_scorer
states, table = pickle.load(sys.stdin.buffer)
print([len(restore_scorer(name, state).predict(table)) for name, state in states.items()])
print({"sklearn", "scipy.special", "scipy.sparse", "scipy.linalg"} & set(sys.modules))
"""
    done = subprocess.run(
        [sys.executable, "-c", program], input=pickle.dumps((states, table)), capture_output=True, check=True
    )
    assert done.stdout.decode().splitlines() == [str([30] * 6), "set()"]
