"""Traits, new prompts and drift."""

import numpy as np
import pandas as pd

from benchmarks import data
from benchmarks.cross_validation import fold_mean, sampled, tables_of, ten_folds, traits_out_of_fold
from benchmarks.harness import Rows, Trial, benchmark
from classifiers import Scale, qwk, select_cross_prompt
from classifiers.drift import FeatureSummary
from classifiers.traits import trait_likeness

ELLIPSE_TRAITS = ["cohesion", "syntax", "vocabulary", "phraseology", "grammar", "conventions"]
BATCH_SIZES = (10, 30, 100)


def trait_rows(prompts):
    """From each prompt's scores by trait. A trait's QWK is its mean over the prompts that have it."""
    kappas = pd.DataFrame(
        [{name: fold_mean(own) for name, own in scores.items()} for scores in prompts]
    ).mean()
    alike = [
        trait_likeness(
            *(
                pd.DataFrame({name: own[side] for name, own in scores.items() if name != "overall"})
                for side in ("human", "grade")
            )
        )
        for scores in prompts
    ]
    figures = {
        **kappas.rename("QWK, {}".format),
        "QWK, mean": kappas.mean(),
        "correlation of two human traits": np.mean([own.human for own in alike]),
        "correlation of two suggested traits": np.mean([own.suggested for own in alike]),
    }
    return [{"figure": name, "value": value} for name, value in figures.items()]


@benchmark
def asap_traits(trial: Trial) -> Rows:
    """QWK on the folds of ArTS, trained on three."""
    given = pd.read_csv(data.DATA / "graded" / "asap-traits.csv.xz", dtype={"id": str}).set_index("id")
    essays = sampled(data.asap(), trial.quick, by="prompt").join(given, on="id").dropna(subset="trait_fold")
    (table, measures), prompts = tables_of(essays, "en", trial.jobs), []
    for _, own in essays.rename(columns={"score": "overall"}).groupby("prompt"):
        traits, rows = (
            own[["overall", *given.columns.drop("trait_fold")]].dropna(axis=1, how="all"),
            own.index,
        )
        prompts.append(
            traits_out_of_fold(
                table.loc[rows], traits, own["trait_fold"], trial.jobs, measures.loc[rows], True
            )
        )
    return trait_rows(prompts)


@benchmark
def ellipse_traits(trial: Trial) -> Rows:
    """QWK of six traits that are learned together, as the mean over ten folds."""
    essays = sampled(data.ellipse(), trial.quick)
    (table, measures), folds = tables_of(essays, "en", trial.jobs), ten_folds(essays, "score")
    return trait_rows([traits_out_of_fold(table, essays[ELLIPSE_TRAITS], folds, trial.jobs, measures)])


@benchmark
def cross_prompt(trial: Trial) -> Rows:
    """QWK on ASAP with each prompt left out in turn."""
    essays, tasks = (
        sampled(data.asap(), trial.quick, by="prompt"),
        pd.read_csv(data.DATA / "graded" / "asap-tasks.csv"),
    )
    scales = {task.prompt: Scale.infer([task.min_score, task.max_score]) for task in tasks.itertuples()}
    table = tables_of(essays, "en", trial.jobs)[0]
    found = select_cross_prompt(table, essays["score"], essays["prompt"], scales, jobs=trial.jobs)
    each = {}
    for prompt, own in essays.assign(grade=found.grades, value=found.values).groupby("prompt"):
        source, scale, human = found.left_out[prompt].source, scales[prompt], own["score"]
        figures = each[str(prompt)] = {"`stack`": qwk(human, own["grade"])}
        for size in (30, 10):
            batches = np.array_split(np.random.default_rng(0).permutation(own.index), len(own) // size)
            grades = [source.for_prompt(table.loc[rows], scale).predict(table.loc[rows]) for rows in batches]
            figures[f"in batches of {size}"] = qwk(human[np.concatenate(batches)], np.concatenate(grades))
        standard = (own["value"] - own["value"].mean()) / own["value"].std()
        figures["given the grades' mean and spread"] = qwk(
            human, scale.nearest(human.mean() + human.std() * standard)
        )
    kappas = pd.DataFrame(each)
    length = next(family["qwk"] for family in found.comparison if family["classifier"] == "length")
    rows = kappas.assign(mean=kappas.mean(axis=1)).reset_index(names="prompt").to_dict("records")
    return [*rows, {"prompt": "`length`", "mean": length}]


@benchmark
def drift(trial: Trial) -> Rows:
    """How often a batch is said to differ. Each ASAP prompt trains on folds 2 to 4."""
    essays, random, found = sampled(data.asap(), trial.quick, by="prompt"), np.random.default_rng(0), []
    table = data.features_of(essays, "en", "full", jobs=trial.jobs)
    for prompt, own in essays.groupby("prompt"):
        summary, held = FeatureSummary.of(table.loc[own.index[own["fold"] > 1]]), own[own["fold"] <= 1]
        sources = {
            "the same prompt": [held.index] * 49,
            "its better half": [held.nlargest(len(held) // 2, "score").index] * 49,
            "another prompt": [rows.index for other, rows in essays.groupby("prompt") if other != prompt] * 7,
        }
        found += [
            (
                name,
                f"{size} essays, %",
                summary.drift(table.loc[random.choice(pool, size, replace=False)]).drifted,
            )
            for name, pools in sources.items()
            for pool in pools
            for size in BATCH_SIZES[: 1 if trial.quick else None]
        ]
    shares = pd.DataFrame(found).pivot_table(2, index=0, columns=1, sort=False)
    return (100 * shares).round().astype(int).reset_index(names="a batch from").to_dict("records")
