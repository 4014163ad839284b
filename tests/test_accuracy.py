"""A safety net: the headline figures on samples of the public data, through the public functions.

Each floor is a little under the figure that is noted beside it. Raise a floor when its figure rises.
"""

import lzma
from itertools import accumulate

import numpy as np
import pandas as pd
import pytest
from scipy.stats import spearmanr
from sklearn.metrics import cohen_kappa_score

import betyg

CLASS_SIZE, GRADED = 30, 8


def test_the_default_scorer_on_one_asap_prompt(shared_data):
    essays = pd.read_csv(shared_data / "graded" / "asap.csv.xz", dtype={"id": str}).query("prompt == 6")
    essays = essays.sample(500, random_state=0)[["id", "text", "score"]]
    result = betyg.train(essays, target="score", lang="en", folds=4, reserve=0).result
    length = next(family.qwk for family in result.comparison if family.classifier == "length")
    assert result.qwk >= 0.815  # 0.824
    assert result.qwk - length >= 0.14  # 0.154


@pytest.fixture(scope="module")
def classes(shared_data):
    """Thirty essays on each of ELLIPSE's four commonest prompts."""
    essays = pd.read_csv(shared_data / "graded" / "ellipse.csv.xz", dtype={"id": str}).set_index("id")
    prompts = essays["prompt"].value_counts().index[:4]
    return [essays[essays["prompt"] == prompt].sample(CLASS_SIZE, random_state=0) for prompt in prompts]


def test_suggest_orders_a_class_and_suggests_from_a_few_grades(classes):
    scale = [f"{half / 2:g}" for half in range(2, 11)]
    correlations, human, suggested = [], [], []
    for essays in classes:
        by_grade = essays["score"].sort_values(kind="stable")
        given = by_grade.iloc[np.linspace(0, CLASS_SIZE - 1, GRADED).round().astype(int)]
        table = betyg.suggest(essays["text"], grades=given, scale=scale, lang="en").drop(given.index)
        table = table[table["grade"].notna()]
        correlations.append(-spearmanr(table["rank"].astype(float), essays["score"][table.index]).statistic)
        human += [round(2 * score) for score in essays["score"][table.index]]
        suggested += [round(2 * float(grade)) for grade in table["grade"]]
    qwk = cohen_kappa_score(human, suggested, labels=range(2, 11), weights="quadratic")
    assert len(suggested) >= 85  # 88
    assert np.mean(correlations) >= 0.61  # 0.640
    assert qwk >= 0.50  # 0.539


def test_the_checker_on_multiged_dev(shared_data):
    text = lzma.decompress((shared_data / "sv" / "errors" / "multiged-dev.tsv.xz").read_bytes()).decode()
    sentences = [
        [line.replace('\\"', '"').split("\t") for line in block.splitlines()]
        for block in text.strip().split("\n\n")
    ]
    essays = [sentences[first : first + 20] for first in range(0, len(sentences), 20)]
    texts = ["\n".join(" ".join(form for form, _ in sentence) for sentence in essay) for essay in essays]
    findings = betyg.check(texts, pretokenized=True)
    is_wrong, is_marked = [], []
    for number, essay in enumerate(essays):
        tokens = [token for sentence in essay for token in sentence]
        spans = findings.loc[findings.index == number, ["start", "end"]].to_numpy()
        starts = [0, *accumulate(len(form) + 1 for form, _ in tokens)][:-1]
        is_marked += [((spans[:, 0] <= start) & (start < spans[:, 1])).any() for start in starts]
        is_wrong += [label == "i" for _, label in tokens]
    hits = np.logical_and(is_wrong, is_marked).sum()
    precision, f_half = hits / sum(is_marked), 1.25 * hits / (0.25 * sum(is_wrong) + sum(is_marked))
    assert precision >= 0.73  # 0.755
    assert f_half >= 0.605  # 0.616
