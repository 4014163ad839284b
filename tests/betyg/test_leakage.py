"""Drafts, copies and one writer's essays stay on one side of every split, and no leak is certified."""

import numpy as np
import pandas as pd
import pytest

import betyg as api
from betyg.study.training.near_copies import near_copy_groups

pytestmark = pytest.mark.filterwarnings("ignore::betyg.BetygWarning")
QUICK = {"clf": "ridge", "folds": 3}


def words(random, count):
    return np.char.add("w", random.integers(5000, size=count).astype(str)).astype(object)


def redrafted(random, draft, share=0.1):
    return np.where(random.random(len(draft)) < share, words(random, len(draft)), draft)


def groups_of(texts):
    return near_copy_groups(list(map(" ".join, texts)))


def test_drafts_are_found_and_a_quoted_task_chains_nothing():
    random = np.random.default_rng(0)
    task = words(random, 150)
    texts = [np.append(task, words(random, 100)) for _ in range(60)]
    texts += [redrafted(random, texts[0]), np.append(texts[1], words(random, 400))]
    texts.append(redrafted(random, texts[60]))
    assert groups_of(texts) == [[0, 60, 62], [1, 61]]
    assert groups_of(texts[::-1]) == [[0, 2, 62], [1, 61]]


def test_quotations_from_a_long_source_chain_no_class_together():
    random = np.random.default_rng(0)
    source = words(random, 3000)
    quoting = (
        np.concatenate([source[at : at + 40] for at in random.integers(2960, size=2)]) for _ in range(100)
    )
    groups = groups_of([np.append(quoted, words(random, 320)) for quoted in quoting])
    assert max(map(len, groups), default=0) <= 8


def test_many_copies_of_one_text_are_one_group():
    random = np.random.default_rng(0)
    model = words(random, 200)
    texts = [*(redrafted(random, model, 0.02) for _ in range(20)), *(words(random, 200) for _ in range(80))]
    assert groups_of(texts) == [list(range(20))]


def test_argrewrites_drafts_are_found_from_the_text_alone(shared_data):
    essays = pd.read_csv(shared_data / "graded" / "argrewrite.csv.xz")
    groups = near_copy_groups(essays["text"].tolist())
    assert [essays["writer"][group].nunique() for group in groups] == [1] * 86
    assert sum(map(len, groups)) >= 254  # The other four share hardly a phrase with the next draft.


def by_writer(column="writer", writers=60):
    """Three essays each, with one grade. The features tell the writer, and nothing of the grade."""
    random = np.random.default_rng(0)
    habits = random.normal(size=(writers, 6)).repeat(3, axis=0) + random.normal(0, 0.02, (3 * writers, 6))
    table = pd.DataFrame(habits, columns=list("abcdef")).reset_index(names="id")
    return table.assign(
        grade=random.integers(1, 6, writers).repeat(3), **{column: np.arange(writers).repeat(3)}
    )


def sides(run):
    return pd.concat([run.predictions[["id", "fold"]], run.reserved.assign(fold=-1)]).set_index("id")["fold"]


@pytest.mark.parametrize("column", ["writer", "Student ID", "elev"])
def test_a_column_that_tells_the_writer_makes_groups_and_is_no_feature(column):
    run = api.train(by_writer(column), **QUICK)
    assert sides(run).groupby(lambda id: int(id) // 3).nunique().max() == 1
    assert (run.result.kept_together.columns, run.result.features) == ([column], list("abcdef"))
    assert run.result.qwk == api.train(by_writer(column), group=column, **QUICK).result.qwk


def test_drafts_stay_together_through_a_feature_table(demo_essays, betyg, tmp_path):
    essays = pd.read_csv(demo_essays)[::3][["id", "text", "grade"]]
    drafts = essays.assign(id=essays["id"] + "-2", text="Så här tänker jag nu. " + essays["text"])
    pd.concat([essays, drafts]).to_csv(tmp_path / "essays.csv", index=False)
    betyg("features", tmp_path / "essays.csv", "-o", tmp_path / "features.csv", "--jobs", 1)
    run = api.train(tmp_path / "features.csv", clf="lda", folds=2, grid={"n_features": [3]}, jobs=1)
    assert sides(run).groupby(lambda id: id.removesuffix("-2")).nunique().max() == 1
    assert run.result.kept_together.groups == len(essays)


def test_with_groups_every_interval_is_that_of_the_groups():
    random = np.random.default_rng(0)
    human = random.integers(1, 6, 80)
    once = pd.DataFrame({"h": human, "pupil": range(80), "sex": ["f", "m"] * 40})
    once[["m", "h2", "m2"]] = (human[:, None] + random.normal(0, 0.9, (80, 3))).round().clip(1, 5)
    asked = {"human": "h", "system": "m", "human2": "h2", "system2": "m2", "by": "sex"}
    single, repeated = (api.evaluate(pd.concat([once] * n, ignore_index=True), **asked) for n in (1, 4))
    compared = 0
    for name, table in single.tables.items():
        for low in table.filter(regex="_low$"):
            widths = [own[low.replace("_low", "_high")] - own[low] for own in (table, repeated.tables[name])]
            ratios = (widths[1] / widths[0]).dropna()
            assert ratios.between(0.8, 1.25).all(), (name, low)  # Taken as independent, they would be 0.5.
            compared += len(ratios)
    assert compared > 60


def test_a_prmse_above_one_withholds_the_verdict():
    random = np.random.default_rng(0)
    raters = (random.normal(4, 1.5, (200, 1)) + random.normal(0, 0.7, (200, 2))).round()
    table = pd.DataFrame(raters, columns=["h", "h2"]).assign(m=raters.mean(axis=1))
    found = api.evaluate(table, human="h", human2="h2", system="m")
    assert found.to_dict()["prmse"] > 1
    assert list(found.verdicts["verdict"]) == [*["not judged"] * 4, "unavailable"]
    assert "meets" not in found.conclusion
