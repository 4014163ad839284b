"""The figures of docs/suggest.md: classes of 30, of which the essays that `next` asks for are graded.

An essay that has no grounds for a grade counts as given the lowest. Where a whole class gets no suggestions,
its essays count as given the teacher's median grade. A figure is pooled over a prompt's classes, and then
averaged over the prompts that are kept for checking.
"""

import statistics
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
from scipy.stats import spearmanr

from benchmarks.classes import DrawnClass, checking_classes, drawn_classes, graded_prompts
from benchmarks.harness import Rows, Trial, benchmark
from betyg.review.suggesting.suggestions import review_class
from betyg.school.assessment import Assessment
from betyg.school.rubric import Criterion, Rubric
from classifiers.agreement.kappa import qwk

DATA = ("ASAP", "ELLIPSE", "demo")
ENCODED = {"ASAP": (200, 40), "ELLIPSE": (50, 6), "demo": (26, 1)}
"""The essays of each prompt that get a vector, and the classes that are drawn from them."""
ORDER, LENGTH_ORDER = "no grades: Spearman's correlation", "no grades: the same by length alone"
TEN, LENGTH_TEN = "ten grades: QWK", "ten grades: QWK by length alone"
HELD = "human grades inside the range"
TRAITS = {
    "grammar": "grammar",
    "vocabulary": "vocabulary",
    "cohesion": "coherence",
    "conventions": "spelling",
}
"""ELLIPSE's, with the kind of criterion that each is."""

Classes = Sequence[DrawnClass]


@cache
def outcomes(drawn: DrawnClass, count: int, at_random: bool = False) -> pd.DataFrame:
    """A row for each essay that wasn't graded, in steps of the scale. A class is drawn in random order."""
    graded = list(range(len(drawn.human))[-count:] if at_random else drawn.asked_for[:count])
    level = drawn.prompt.scale.labels.index
    fallback = np.median(drawn.human[graded]).round()
    rows = [
        (level(own.grade), level(own.low or ""), level(own.high or ""))
        if (own := review.suggestion)
        else (fallback * placed, np.nan, np.nan)
        for review, placed in zip(drawn.reviewed(graded).reviews, drawn.comparison.placed, strict=True)
    ]
    length = np.log1p(drawn.comparison.rows["words"].to_numpy())
    line = np.polynomial.Polynomial.fit(length[graded], drawn.human[graded], 1)
    by_length = line(length).round().clip(0, len(drawn.prompt.scale.labels) - 1)
    table = pd.DataFrame(rows, columns=["level", "low", "high"], dtype=float)
    return table.assign(human=drawn.human, by_length=by_length).drop(index=graded)


def _agreement(classes: Classes) -> dict[str, float]:
    five, ten = (pd.concat(outcomes(drawn, count) for drawn in classes) for count in (5, 10))
    random = pd.concat(outcomes(drawn, 10, True) for drawn in classes)
    ranged = ten.dropna(subset="low")
    places = [[-(review.rank or np.inf) for review in drawn.ungraded.reviews] for drawn in classes]
    lengths = [drawn.comparison.rows["words"] for drawn in classes]

    def correlation(orders: Iterable[Iterable[float]]) -> float:
        return statistics.mean(
            spearmanr(own, drawn.human)[0] for own, drawn in zip(orders, classes, strict=True)
        )

    return {
        ORDER: correlation(places),
        LENGTH_ORDER: correlation(lengths),
        "five grades: QWK": qwk(five["human"], five["level"]),
        TEN: qwk(ten["human"], ten["level"]),
        LENGTH_TEN: qwk(ten["human"], ten["by_length"]),
        "ten grades picked at random: QWK": qwk(random["human"], random["level"]),
        HELD: ranged["human"].between(ranged["low"], ranged["high"]).mean(),
        "levels in the range": (ranged["high"] - ranged["low"] + 1).mean(),
    }


def _by_prompt(figures: Callable[[Classes], dict[str, float]], classes: Classes) -> pd.Series:
    prompts = dict.fromkeys(drawn.prompt for drawn in classes)
    return pd.DataFrame(
        [figures([own for own in classes if own.prompt is prompt]) for prompt in prompts]
    ).mean()


def _rows(columns: dict[str, pd.Series]) -> Rows:
    return [{"": name, **row} for name, row in pd.DataFrame(columns).to_dict("index").items()]  # type: ignore[dict-item]


@benchmark
def agreement(trial: Trial) -> Rows:
    """Without the encoder."""
    found = {data: _by_prompt(_agreement, checking_classes(data, trial.quick)) for data in DATA}
    for data, own in found.items():
        trial.expect(f"{data}, {ORDER}", own[ORDER], least=own[LENGTH_ORDER])
        trial.expect(f"{data}, {TEN}", own[TEN], least=max(own[LENGTH_TEN], 0.685 * (data == "ASAP")))
    for data in ("ASAP", "ELLIPSE"):
        trial.expect(f"{data}, {HELD}", found[data][HELD], least=0.88, most=0.93)
    return _rows(found)


@cache
def encoded_classes(data: str, quick: bool) -> list[DrawnClass]:
    essays, count = ENCODED[data]
    prompts = [prompt for prompt in graded_prompts(data) if not prompt.tuning][: 1 if quick else None]
    samples = [replace(prompt, essays=prompt.essays[:essays]) for prompt in prompts]
    return [drawn for prompt in samples for drawn in drawn_classes(prompt, count)]


@benchmark
def encoder(trial: Trial) -> Rows:
    """The same classes without and with the encoder."""
    found = {}
    for data in DATA:
        classes = encoded_classes(data, trial.quick)
        found[data] = _by_prompt(_agreement, classes)
        found[f"{data}, encoder"] = _by_prompt(_agreement, [drawn.with_encoder for drawn in classes])
    for data, name, least in (("ELLIPSE", ORDER, 0.62), ("ELLIPSE", TEN, 0.62), ("ASAP", TEN, 0.7)):
        trial.expect(f"{data} with the encoder, {name}", found[f"{data}, encoder"][name], least=least)
    return _rows({name: own.drop(LENGTH_TEN) for name, own in found.items()})


def _checks(classes: Classes) -> dict[str, float]:
    random, rows = np.random.default_rng(0), []
    for drawn in classes[:4]:
        slipped, top = drawn.human.copy(), len(drawn.prompt.scale.labels) - 1
        for at in (0, 1):
            slipped[at] = random.choice([own for own in slipped[at] + np.array([-2, 2]) if 0 <= own <= top])
        raised = [
            review.has("second_look") for review in drawn.reviewed(range(len(slipped)), slipped).reviews
        ]
        true, shuffled = (
            drawn.reviewed(drawn.asked_for[:10], human).self_check
            for human in (drawn.human, random.permutation(drawn.human))
        )
        rows.append(
            {
                "of two grades moved by two steps, get a second look": np.mean(raised[:2]),
                "of the other grades, get one": np.mean(raised[2:]),
                "ten shuffled grades are said to follow nothing": float(
                    not (shuffled and shuffled.beats_guessing)
                ),
                "ten true grades are": float(not (true and true.beats_guessing)),
            }
        )
    return pd.DataFrame(rows).mean().to_dict()  # type: ignore[return-value]


@benchmark
def checks(trial: Trial) -> Rows:
    """Second looks with all essays graded, and the check on her own grades."""
    return _rows({data: _by_prompt(_checks, checking_classes(data, trial.quick)) for data in DATA[:2]})


@benchmark
def groups(trial: Trial) -> Rows:
    """ELLIPSE's, with ten grades. The bias is the suggestion less the human grade, in standard deviations."""
    table = pd.concat(
        outcomes(drawn, 10)
        .join(drawn.essays[["id", "gender", "race_ethnicity", "ses"]])
        .join(pd.Series([bool(review.flags) for review in drawn.ungraded.reviews], name="flagged"))
        for drawn in checking_classes("ELLIPSE", trial.quick)
    )
    table["bias"] = (table["level"] - table["human"]) / table["human"].std()
    groups = [group for by in ("gender", "race_ethnicity", "ses") for group in table.groupby(by)]
    rows = []
    for name, own in [("all", table), *groups]:
        if len(essays := own.groupby("id")[["bias", "flagged"]].mean()) >= 30:
            bias, error = essays["bias"].mean(), essays["bias"].sem()
            trial.expect(f"The bias for {name}", bias, least=-0.1, most=0.1)
            figures = {
                "bias, SD": bias,
                "its standard error": error,
                "with a warning": essays["flagged"].mean(),
            }
            rows.append({"group": name, "essays": len(essays), **figures})
    return rows


def _criterion_errors(drawn: DrawnClass) -> Iterator[tuple[str, float, float]]:
    """For each criterion, the squared error of its own suggestions if it has any, and of the overall ones."""
    scale, graded = drawn.prompt.scale, drawn.asked_for[:12]
    grades = drawn.essays[list(TRAITS)].assign(
        shuffled=np.random.default_rng(graded).permutation(drawn.essays["score"])
    )
    rubric = Rubric("", tuple(Criterion(name, kind=TRAITS.get(name, ""), id=name) for name in grades))
    hers = [
        Assessment(
            str(at),
            scale.labels[drawn.human[at]],
            dict(zip(grades, scale.decode(grades.iloc[at]), strict=True)),
        )
        for at in graded
    ]
    reviews = review_class(
        drawn.comparison, replace(drawn.prompt.assignment, rubrics=(rubric,)), hers
    ).reviews
    rest = {at: review for at, review in enumerate(reviews) if at not in graded and review.suggestion}
    for name in grades if rest else ():
        human = grades[name][list(rest)]
        own = [review.criteria[name].value if name in review.criteria else np.nan for review in rest.values()]
        overall = [review.suggestion.value for review in rest.values() if review.suggestion]
        yield name, ((human - own) ** 2).mean(), ((human - overall) ** 2).mean()


@benchmark
def criteria(trial: Trial) -> Rows:
    """ELLIPSE's traits with twelve grades. The errors are from the classes where a criterion has its own."""
    found = (row for drawn in checking_classes("ELLIPSE", trial.quick) for row in _criterion_errors(drawn))
    table = pd.DataFrame(found, columns=["criterion", "own", "overall"])
    trial.expect(
        "Shuffled grades with suggestions",
        table.query("criterion == 'shuffled'")["own"].notna().mean(),
        most=0.05,
    )
    return [
        {
            "criterion": name,
            "classes where it has its own": own["own"].notna().mean(),
            "their error, points": own["own"].mean() ** 0.5,
            "the overall suggestion's there": own.dropna()["overall"].mean() ** 0.5,
        }
        for name, own in table.groupby("criterion", sort=False)
    ]


@benchmark
def update(trial: Trial) -> Rows:
    """The work after one more grade, in a class of 30 with the encoder's vectors."""
    drawn, rows = encoded_classes("ELLIPSE", trial.quick)[0].with_encoder, []
    for graded, count in ((10, 0), (30, 0), (10, 5), (30, 5)):
        rubric = Rubric("", tuple(Criterion("", id=str(number)) for number in range(count)))
        assignment, times = replace(drawn.prompt.assignment, rubrics=(rubric,)), []
        hers = [
            Assessment(str(at), grade, {own.id: grade for own in rubric.criteria})
            for at, grade in enumerate(drawn.prompt.scale.decode(drawn.essays["score"][:graded]))
        ]
        for _ in range(9):
            start = time.process_time()
            review_class(drawn.comparison, assignment, hers)
            times.append(1000 * (time.process_time() - start))
        trial.expect(f"An update with {count} criteria, in ms", statistics.median(times), most=50)
        rows.append({"graded": graded, "criteria": count, "CPU time, ms": statistics.median(times)})
    return rows
