"""The warnings' figures: on genuine essays, on forged ones, and on essays that are off a class's topic.

The models are `ridge`, since the warnings hardly depend on the classifier, each from 300 essays of one of
ASAP's prompts. A text is scored alone.
"""

import random
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import pandas as pd

import betyg
from benchmarks.classes import checking_classes, compared
from benchmarks.data import asap
from benchmarks.forgeries import STRENGTHS, Forger, lines, long_words, sentences_of, simple_sentences
from benchmarks.harness import Rows, Trial, benchmark
from betyg.model.model import Model
from betyg.options import AnalysisOptions
from betyg.review.batch import Batch
from betyg.review.review import Review
from betyg.review.rows import extractor_for
from betyg.review.scoring import score_batch
from betyg.school.assignment import Assignment
from betyg.school.draft import Draft
from classifiers.agreement.kappa import qwk

PROMPTS = (4, 6)
TRAINING, HELD_OUT, FORGED = 300, 200, 10
COUNTS_AS = {"other_language": ("other_language", "mixed_language")}
STRANGERS = 2


@dataclass(frozen=True, eq=False)
class Trained:
    prompt: int
    model: Model
    held: pd.DataFrame

    def reviews(self, texts: list[str]) -> list[Review]:
        drafts = [Draft(str(number), text) for number, text in enumerate(texts)]
        extractor = extractor_for(AnalysisOptions(jobs=1), self.model, for_class=False)
        with warnings.catch_warnings(action="ignore"):
            return score_batch(Batch(drafts, Assignment("", (), "en"), extractor, self.model))


@cache
def trained_models(quick: bool) -> list[Trained]:
    found = []
    for prompt in PROMPTS[: 1 if quick else None]:
        essays = asap().query("prompt == @prompt").sample(TRAINING + HELD_OUT, random_state=0)
        table = essays[["id", "text", "score"]][:TRAINING]
        run = betyg.train(table, target="score", lang="en", clf="ridge", folds=3, reserve=0, jobs=1)
        found.append(Trained(prompt, run.model, essays[TRAINING:]))
    return found


def level(review: Review) -> float:
    return float(review.suggestion.grade) if review.suggestion else 0.0


def is_flagged(review: Review) -> bool:
    return any(flag.name != "low_confidence" for flag in review.flags)


@benchmark
def genuine(trial: Trial) -> Rows:
    """Held-out essays, in one batch a prompt."""
    rows = []
    for own in trained_models(trial.quick):
        texts, human, part = list(own.held["text"]), own.held["score"], own.model.prompt_models[None]
        reviews, lowest = own.reviews(texts), (human == human.min()).to_numpy()
        uncut = replace(
            own.model, prompt_models={None: replace(part, norms=replace(part.norms, useful_words=None))}
        )
        flagged = np.array([is_flagged(review) for review in reviews])
        rows.append(
            {
                "prompt": own.prompt,
                "no grade": np.mean([review.suggestion is None for review in reviews]),
                "a warning": flagged.mean(),
                "a warning, lowest two grades": flagged[lowest | (human == human.min() + 1)].mean(),
                "QWK": qwk(human, list(map(level, reviews))),
                "QWK if all words counted": qwk(
                    human, list(map(level, replace(own, model=uncut).reviews(texts)))
                ),
            }
        )
    return rows


def _forgeries(own: Trained, seed: int) -> Iterator[tuple[str, int, bool]]:
    prose, essays = lines("en/edited/oanc.txt.xz")[::5], asap()
    forger = Forger(
        list(own.held["text"]),
        list(essays["text"][essays["prompt"] != own.prompt]),
        lines("sv/edited/leipzig-news.txt.xz"),
        [sentence for text in prose for sentence in sentences_of(text)],
        simple_sentences(list(essays["text"])),
        long_words(prose),
        random.Random(seed),
    )
    for text in forger.rng.sample(forger.same_topic, FORGED):
        for kind, strengths in STRENGTHS.items():
            for step, strength in enumerate(strengths):
                texts = [forger.of_kind(kind)(text, strength), *[text] * (kind == "near_copy")]
                review = own.reviews(texts)[0]
                yield kind, step, review.has(*COUNTS_AS.get(kind, [kind]), "stray_passage", "out_of_range")


@benchmark
def forged(trial: Trial) -> Rows:
    """The share that gets its kind's flag, `stray_passage` or `out_of_range`, from mild to gross."""
    found = (row for own in trained_models(trial.quick) for row in _forgeries(own, trial.seed))
    shares = pd.DataFrame(found).groupby([0, 1], sort=False)[2].mean().unstack()
    for kind, gross in shares[3].items():
        trial.expect(f"The gross forgeries of {kind} that are caught", gross, least=0.8)
    steps = ("mild", "moderate", "strong", "gross")
    return [
        {"kind": f"`{kind}`"}
        | {f"{step}, %": round(100 * share) for step, share in zip(steps, own, strict=True)}
        for kind, own in shares.iterrows()
    ]


@benchmark
def topics(trial: Trial) -> Rows:
    """Two essays of a class give way to two from a class on another prompt."""
    rng, rows = random.Random(trial.seed), []
    for data in ("ASAP", "ELLIPSE", "demo"):
        classes, flagged = checking_classes(data, count=4), []
        for drawn in rng.choices(classes, k=4 if trial.quick else 25):
            other = rng.choice([own for own in classes if own.prompt is not drawn.prompt])
            strangers = rng.sample(list(other.essays.nlargest(13, "score")["text"]), STRANGERS)
            reviews = compared(drawn.prompt, [*strangers, *drawn.essays["text"][STRANGERS:]]).reviews
            flagged.append([review.has("off_topic") for review in reviews])
        caught, alarms = np.hsplit(np.array(flagged), [STRANGERS])
        trial.expect(f"False alarms in {data}", alarms.mean(), most=0.04)
        rows.append({"classes from": data, "caught": caught.mean(), "false alarms": alarms.mean()})
    return rows
