"""How well the scorers agree with people, with default settings."""

from functools import cache

import numpy as np
import pandas as pd

from benchmarks import data
from benchmarks.cross_validation import fold_mean, out_of_fold, sampled, tables_of, ten_folds
from benchmarks.harness import Rows, Trial, benchmark
from classifiers.agreement.kappa import qwk
from classifiers.estimators import LdaScorer, LengthScorer, RidgeScorer, StackScorer
from classifiers.routing import routing_table
from featurizer.features import FAMILIES, FEATURES, feature_names

CALIBRATION_BINS = 10
MOST_CONFIDENT = 0.8
THESIS = tuple(feature_names("thesis"))


@cache
def _asap(jobs, quick):
    essays = sampled(data.asap(), quick, by="prompt")
    return essays, *tables_of(essays, "en", jobs)


@cache
def on_asap(scorer_class, columns, jobs, quick):
    """Each prompt's scores on the published folds, trained on three, from these columns (None: all)."""
    essays, table, measures = _asap(jobs, quick)
    table = table[list(columns or table)]
    return {
        prompt: out_of_fold(
            scorer_class, table.loc[own.index], own["score"], own["fold"], jobs, measures.loc[own.index], True
        )
        for prompt, own in essays.groupby("prompt")
    }


@cache
def in_ten_folds(corpus, scorer_class, jobs, quick):
    read, lang, target = {
        "ELLIPSE": (data.ellipse, "en", "score"),
        "COCTAILL": (data.coctaill, "sv", "grade"),
    }[corpus]
    essays = sampled(read(), quick)
    table, measures = tables_of(essays, lang, jobs)
    return out_of_fold(scorer_class, table, essays[target], ten_folds(essays, target), jobs, measures)


@benchmark
def asap(trial: Trial) -> Rows:
    """QWK on each prompt, as the mean over the published folds."""
    rows = []
    for scorer in (LengthScorer, LdaScorer, RidgeScorer, StackScorer):
        scores = on_asap(scorer, THESIS if scorer is LdaScorer else None, trial.jobs, trial.quick)
        each = {str(prompt): fold_mean(own) for prompt, own in scores.items()}
        first_fold = np.mean([fold_mean(own[own["fold"] == 0]) for own in scores.values()])
        rows.append(
            {
                "prompt": f"`{scorer.name}`",
                **each,
                "mean": np.mean(list(each.values())),
                "mean in fold 0": first_fold,
            }
        )
    trial.expect("stack's QWK on ASAP", round(rows[-1]["mean"], 3), least=0.796)
    return rows


@benchmark
def extreme_grades(trial: Trial) -> Rows:
    """The share of the essays with the lowest or the highest grade that get it, on ASAP's prompts 3 to 6."""

    def recall(scores, end):
        return (scores["grade"][scores["human"] == (grade := scores["human"].agg(end))] == grade).mean()

    rows = []
    for scorer in (LdaScorer, RidgeScorer, StackScorer):
        scores = on_asap(scorer, THESIS if scorer is LdaScorer else None, trial.jobs, trial.quick)
        ends = {"lowest": "min", "highest": "max"}
        found = {name: np.mean([recall(scores[p], end) for p in (3, 4, 5, 6)]) for name, end in ends.items()}
        rows.append({"scorer": f"`{scorer.name}`", **found})
    return rows


@benchmark
def families(trial: Trial) -> Rows:
    """Ridge's mean QWK on ASAP as each family of features is added to those above it, and without it."""

    def with_families(wanted):
        columns = tuple(name for name in feature_names("full") if FEATURES[name].family in wanted)
        return np.mean(list(map(fold_mean, on_asap(RidgeScorer, columns, trial.jobs, trial.quick).values())))

    return [
        {
            "family": family,
            "with those above": with_families(FAMILIES[: count + 1]),
            "all but this one": with_families(set(FAMILIES) - {family}),
        }
        for count, family in enumerate(FAMILIES)
    ]


def _compared(corpus, trial):
    scorers = (LengthScorer, RidgeScorer, StackScorer)
    found = {f"`{s.name}`": fold_mean(in_ten_folds(corpus, s, trial.jobs, trial.quick)) for s in scorers}
    return {"QWK": corpus, **found}


@benchmark
def ellipse(trial: Trial) -> Rows:
    """QWK of the overall grade, as the mean over ten folds."""
    row = _compared("ELLIPSE", trial)
    trial.expect("stack's QWK on ELLIPSE", round(row["`stack`"], 3), least=0.705)
    return [row]


@benchmark
def swedish(trial: Trial) -> Rows:
    """QWK on COCTAILL's sentences, and on the thesis's essays from their length alone."""
    essays = pd.read_csv(data.DATA / "graded" / "national-test-grades.csv")
    table, folds = pd.DataFrame({"words": essays["length_chars"]}), ten_folds(essays, "blind")
    from_length = {
        f"`{scorer.name}`": fold_mean(out_of_fold(scorer, table, essays["blind"], folds, trial.jobs))
        for scorer in (LengthScorer, RidgeScorer, StackScorer, LdaScorer)
    }
    return [_compared("COCTAILL", trial), {"QWK": "the thesis's essays, from length", **from_length}]


def _of_stack(trial):
    """The default scorer's scores, in a part for each prompt."""
    settings = trial.jobs, trial.quick
    others = {corpus: [in_ten_folds(corpus, StackScorer, *settings)] for corpus in ("ELLIPSE", "COCTAILL")}
    return {"ASAP": list(on_asap(StackScorer, None, *settings).values()), **others}


@benchmark
def confidence(trial: Trial) -> Rows:
    """How well `confidence` tells which grades are right."""

    def figures(scores):
        is_right = scores["grade"] == scores["human"]
        gaps = (scores["confidence"] - is_right).groupby(np.floor(scores["confidence"] * CALIBRATION_BINS))
        surest = scores.nlargest(round(MOST_CONFIDENT * len(scores)), "confidence")
        return {
            "calibration error": gaps.sum().abs().sum() / len(scores),
            "exact, all": is_right.mean(),
            "exact, surest 80%": is_right[surest.index].mean(),
            "QWK, all": qwk(scores["human"], scores["grade"]),
            "QWK, surest 80%": qwk(surest["human"], surest["grade"]),
            "left without a grade, %": 100 * scores["refused"].mean(),
        }

    return [
        {"`stack`": name, **pd.DataFrame(map(figures, parts)).mean()}
        for name, parts in _of_stack(trial).items()
    ]


@benchmark
def routing(trial: Trial) -> Rows:
    """Pooled QWK when people read the most doubtful essays, and as many at random."""
    rows = []
    for name, parts in _of_stack(trial).items():
        tables = [routing_table(own["human"], own["grade"], own["doubt"]) for own in parts]
        means = pd.concat(tables).groupby("share").mean()
        for picks, column in (("most doubtful", "qwk"), ("at random", "random_qwk")):
            rows.append({"data": name, "read": picks, **means[column].rename("{:.0%}".format)})
    return rows
