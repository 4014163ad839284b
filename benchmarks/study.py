"""The parts of benchmarks/accuracy.py for traits, new prompts and drift."""

import time
import tracemalloc

import numpy as np
import pandas as pd

from benchmarks import data
from benchmarks.cross_validation import fold_mean, show, tables_of, ten_folds, traits_out_of_fold
from betyg.model.grounds import without_grounds
from classifiers import Scale, StackScorer, qwk, select, select_cross_prompt, select_traits
from classifiers.drift import FeatureSummary
from classifiers.splits import make_folds
from classifiers.traits import trait_likeness

ELLIPSE_TRAITS = ["cohesion", "syntax", "vocabulary", "phraseology", "grammar", "conventions"]
BATCH_SIZES = (10, 30, 100)


def likeness(scores):
    found = trait_likeness(
        *(pd.DataFrame({name: own[of] for name, own in scores.items()}) for of in ("human", "grade"))
    )
    low, high = found.interval
    return {"human": found.human, "suggested": found.suggested, "difference from": low, "to": high}


def asap_traits(jobs):
    essays = data.asap()
    given = pd.read_csv(data.DATA / "graded" / "asap-traits.csv.xz", dtype={"id": str}).set_index("id")
    essays = essays.join(given, on="id").dropna(subset="trait_fold")
    table, measures = tables_of(essays, "en", jobs)
    scores = {}
    for prompt, own in essays.groupby("prompt"):
        traits, rows = own[["score", *given.columns.drop("trait_fold")]].dropna(axis=1, how="all"), own.index
        scores[prompt] = traits_out_of_fold(
            table.loc[rows], traits, own["trait_fold"], jobs, measures.loc[rows], True
        )
    kappas = pd.DataFrame(
        {p: {name: fold_mean(one) for name, one in own.items()} for p, own in scores.items()}
    )
    kappas["mean"] = kappas.mean(axis=1)
    show("ASAP's traits: QWK on the folds of ArTS, trained on three", kappas.to_dict("index"), mean=True)
    alike = {p: likeness({name: own[name] for name in own if name != "score"}) for p, own in scores.items()}
    show("ASAP's traits: mean correlation between two", alike, mean=True)


def ellipse_traits(jobs):
    essays = data.ellipse()
    table, measures = tables_of(essays, "en", jobs)
    scores = traits_out_of_fold(table, essays[ELLIPSE_TRAITS], ten_folds(essays, "score"), jobs, measures)
    rows = {name: {"QWK": fold_mean(own), "refused": own["refused"].mean()} for name, own in scores.items()}
    show("ELLIPSE's traits, learned together: mean over ten folds", rows, mean=True)
    show("ELLIPSE's traits: mean correlation between two", {"": likeness(scores)})


def traits_cost(jobs):
    """Six traits against one, in CPU time; and the peak memory of a fit as the essays double."""
    essays = data.ellipse()
    table, traits, scale = (
        tables_of(essays, "en", jobs)[0],
        essays[ELLIPSE_TRAITS],
        Scale.infer(essays["score"]),
    )
    folds, started = make_folds(essays["id"], essays["score"], None, 5, 0), time.process_time()
    select(table, traits["cohesion"], scale, folds)
    one = time.process_time() - started
    select_traits(table, traits, dict.fromkeys(traits, scale), folds)
    six = time.process_time() - started - one
    show("ELLIPSE: CPU seconds of a search on five folds", {"": {"one": one, "six": six, "ratio": six / one}})
    peaks = {}
    for count in (6000, 12_000):
        rows = np.arange(count) % len(table)
        tracemalloc.start()
        StackScorer().fit_traits(table.iloc[rows], traits.to_numpy()[rows], [scale] * 6, rows)
        peaks[count] = {"MB": tracemalloc.get_traced_memory()[1] / 1e6}
        tracemalloc.stop()
    show("ELLIPSE's essays repeated: the peak memory that one fit of six traits adds", peaks)


def cross_prompt(jobs):
    essays, tasks = data.asap(), pd.read_csv(data.DATA / "graded" / "asap-tasks.csv")
    scales = {task.prompt: Scale.infer([task.min_score, task.max_score]) for task in tasks.itertuples()}
    table, measures = tables_of(essays, "en", jobs)
    found = select_cross_prompt(table, essays["score"], essays["prompt"], scales, jobs=jobs)
    essays, rows = essays.assign(grade=found.grades, value=found.values), {}
    for prompt, own in essays.groupby("prompt"):
        scorer, scale, human = found.left_out[prompt], scales[prompt], own["score"]
        standard = (own["value"] - own["value"].mean()) / own["value"].std()
        # As in scoring, the batch itself sets the limits of what gets a grade.
        refused = without_grounds(
            measures.loc[own.index], own["grade"], measures.loc[own.index], own["grade"]
        )
        rows[prompt] = {
            "no grade as the lowest": qwk(human, own["grade"].mask(refused, scale.values[0])),
            "fold 0": qwk(*own.loc[own["fold"] == 0, ["score", "grade"]].to_numpy().T),
            "if the mean and spread were known": qwk(
                human, scale.nearest(human.mean() + human.std() * standard)
            ),
            "confidence": scorer.confidence_.probability(own["grade"], own["value"]).mean(),
            "exact": (own["grade"] == human).mean(),
        }
        for size in BATCH_SIZES[:2]:
            batches = np.array_split(np.random.default_rng(0).permutation(own.index), len(own) // size)
            grades = [
                scorer.source.for_prompt(table.loc[one], scale).predict(table.loc[one]) for one in batches
            ]
            rows[prompt][f"batches of {size}"] = qwk(human[np.concatenate(batches)], np.concatenate(grades))
    show(
        "ASAP: QWK with one prompt left out", found.by_prompt.set_index("prompt").to_dict("index"), mean=True
    )
    show("ASAP: the same, in other ways", rows, mean=True)
    show(
        "ASAP: the mean's 95% interval over the prompts",
        {one["classifier"]: one["qwk_interval"] for one in found.comparison},
    )


def drift(jobs):
    """How often a batch is said to differ. Each ASAP prompt trains on folds 2 to 4."""
    essays, random, found = data.asap(), np.random.default_rng(0), []
    table = data.features_of(essays, "en", "full", jobs=jobs)
    for prompt, own in essays.groupby("prompt"):
        summary, held = FeatureSummary.of(table.loc[own.index[own["fold"] > 1]]), own[own["fold"] <= 1]
        sources = {
            "the same prompt": [held.index] * 49,
            "its better half": [held.nlargest(len(held) // 2, "score").index] * 49,
            "another prompt": [rows.index for other, rows in essays.groupby("prompt") if other != prompt] * 7,
        }
        found += [
            (name, size, summary.drift(table.loc[random.choice(pool, size, replace=False)]).drifted)
            for name, pools in sources.items()
            for pool in pools
            for size in BATCH_SIZES
        ]
    shares = pd.DataFrame(found).pivot_table(2, index=0, columns=1, sort=False)
    show("ASAP: the share of batches that are said to drift, by their size", shares.to_dict("index"))
