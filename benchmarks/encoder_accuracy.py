"""Agreement with people, without and with the default encoder. docs/encoder.md has the figures.

python -m benchmarks.encoder_accuracy [PART]... [--prompts 3456] [--jobs N]

The essays are encoded when they are first needed, and kept.
"""

from dataclasses import replace

import click
import pandas as pd

from benchmarks import data, suggest
from benchmarks.classes import drawn_classes, graded_prompts
from benchmarks.cross_validation import fold_mean, show, tables_of, ten_folds, traits_out_of_fold
from benchmarks.encoder_vectors import cached_encoder, vectors_of, with_vectors
from benchmarks.study import ELLIPSE_TRAITS
from classifiers import Scale, select_cross_prompt
from featurizer.extractor import ENCODER_VECTOR


def both_tables(essays, jobs):
    """The default scorer's table without and with the vectors, and the measures that can refuse a grade."""
    table, measures = tables_of(essays, "en", jobs)
    vectors = vectors_of(essays, "en", cached_encoder(jobs=jobs))
    return {"without": table, "with": with_vectors(table, vectors)}, measures


def compared(essays, traits, folds, jobs, spare_fold=False):
    """QWK for each trait, without and with."""
    tables, measures = both_tables(essays, jobs)
    scores = {
        name: traits_out_of_fold(table, essays[traits], folds, jobs, measures, spare_fold)
        for name, table in tables.items()
    }
    return {trait: {name: fold_mean(own[trait]) for name, own in scores.items()} for trait in traits}


def ellipse(_, jobs):
    essays = data.ellipse()
    show("ELLIPSE: QWK, mean over ten folds", compared(essays, ["score"], ten_folds(essays, "score"), jobs))


def traits(_, jobs):
    essays = data.ellipse()
    found = compared(essays, ELLIPSE_TRAITS, ten_folds(essays, "score"), jobs)
    show("ELLIPSE's traits, learned together: QWK, mean over ten folds", found, mean=True)


def asap(essays, jobs):
    found = {
        prompt: compared(own, ["score"], own["fold"], jobs, spare_fold=True)["score"]
        for prompt, own in essays.groupby("prompt")
    }
    show("ASAP: QWK, mean over the published folds, trained on three", found, mean=True)


def cross_prompt(essays, jobs):
    tasks = pd.read_csv(data.DATA / "graded" / "asap-tasks.csv")
    scales = {task.prompt: Scale.infer([task.min_score, task.max_score]) for task in tasks.itertuples()}
    found = {
        name: select_cross_prompt(table, essays["score"], essays["prompt"], scales, jobs=jobs).by_prompt
        for name, table in both_tables(essays, jobs)[0].items()
    }
    kappas = pd.DataFrame({name: own.set_index("prompt")["qwk"] for name, own in found.items()})
    show("ASAP: QWK with one prompt left out", kappas.to_dict("index"), mean=True)


def ten_grades(essays, jobs):
    found, encoder = [], cached_encoder(jobs=jobs)
    for prompt in (one for name in suggest.CLASSES for one in graded_prompts(name)):
        if prompt.data == "ASAP" and int(prompt.name) not in set(essays["prompt"]):
            continue
        rows = prompt.rows.assign(**{ENCODER_VECTOR: vectors_of(prompt.essays, prompt.lang, encoder)})
        for way, own in {"without": prompt, "with": replace(prompt, rows=rows)}.items():
            classes = drawn_classes(own, suggest.CLASSES[prompt.data])
            agreement = suggest.agreement(suggest.outcomes(one, one.asked_for()[:10]) for one in classes)
            found.append({"data": prompt.data, "way": way, **agreement})
    figures = pd.DataFrame(found).groupby(["data", "way"], sort=False).mean()
    show("suggest with ten grades", figures.to_dict("index"))


PARTS = {part.__name__.replace("_", "-"): part for part in (ellipse, traits, asap, cross_prompt, ten_grades)}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--prompts", default="12345678", help="Those of ASAP, a digit each.")
@click.option("--jobs", default=1)
def main(parts, prompts, jobs):
    essays = data.asap()
    for part in parts or PARTS:
        PARTS[part](essays[essays["prompt"].isin(map(int, prompts))], jobs)


if __name__ == "__main__":
    main()
