import numpy as np
import pandas as pd
import pytest

from classifiers.estimators import ESTIMATORS
from classifiers.scorers.base import Decision
from classifiers.scorers.contributions import contributions
from classifiers.scorers.registry import SETS


class Formula:
    """2a + 3b + ac"""

    columns_ = ("a", "b", "c")

    def decide(self, table):
        values = (2 * table["a"] + 3 * table["b"] + table["a"] * table["c"]).to_numpy()
        return Decision(values.round(), values)


def test_a_worked_example_shares_an_interaction_equally():
    base, parts = contributions(
        Formula(),
        {"a": 2.0, "b": -1.0, "c": 5.0},
        {"a": 0.0, "b": 1.0, "c": 0.0},
        [[("a",), ("b",)], [("c",)]],
    )
    assert base == 3
    assert parts == {("a",): 4 + 5, ("b",): -6, ("c",): 5}


@pytest.mark.parametrize("name", SETS["all"])
def test_the_contributions_add_up_to_the_value(name):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 4)), columns=list("abcd"))
    scorer = ESTIMATORS[name]().fit(table, np.digitize(table["a"] + table["b"] * table["c"], [-1, 0, 1]))
    table.loc[1, "b"] = np.nan
    teams = [[("a",), ("b",)], [("c", "d")]]
    for (_, essay), value in zip(table.head(3).iterrows(), scorer.decide(table).values, strict=False):
        base, parts = contributions(scorer, essay, table.median(), teams)
        assert base + sum(parts.values()) == pytest.approx(value, abs=1e-9)
