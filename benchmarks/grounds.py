"""How many genuine essays are left without a grade or flagged, and whom `low_confidence` falls on.

python -m benchmarks.grounds [demo] [asap] [ellipse] [coctaill] [prose]
"""

import sys
from itertools import groupby

import numpy as np
import pandas as pd

from benchmarks.held_out import corpus, held_out, lines
from betyg.model.flags.batch import BATCH_FEATURES
from betyg.model.flags.checks import DEFAULT_LIMITS, raised_flags, text_measures
from betyg.model.flags.flag import NO_GRADE, has_grounds
from betyg.model.grounds import assess
from featurizer.extractor import FeatureExtractor
from featurizer.pack import load_pack

PASSAGES = 100


def assessed(name: str) -> pd.DataFrame:
    """Every essay, by a model that hasn't seen it."""
    data, parts = corpus(name), []
    for fold in held_out(data, every_fold=True):
        scores, flags = assess(fold.scorer, fold.table, load_pack(data.lang))
        names = [{flag.name for flag in flags.get(index, ())} for index in scores.index]
        suggested = fold.scorer.scorer.scale_.encode(scores["grade"])
        own = fold.scorer.grade(fold.table)["confidence"]
        parts.append(
            fold.held.assign(flags=names, suggested=suggested, confidence=scores["confidence"], own=own)
        )
    essays = pd.concat(parts)
    return essays.assign(
        ungraded=essays["flags"].map(lambda own: bool(own & NO_GRADE)),
        flagged=essays["flags"].map(lambda own: bool(own - {"low_confidence"})),
        uncertain=essays["flags"].map(lambda own: "low_confidence" in own),
        right=essays["suggested"] == essays["score"],
    )


def shares(essays: pd.DataFrame, by: object) -> str:
    groups = essays.groupby(by)
    return groups[["ungraded", "flagged", "uncertain"]].mean().round(4).assign(n=groups.size()).to_string()


def on_essays(name: str) -> None:
    essays = assessed(name)
    print(f"\n{name}\n{shares(essays, np.full(len(essays), 'all'))}")
    print("Flags:", essays["flags"].explode().value_counts().to_dict())
    if name == "ellipse":
        essays["scored"] = np.select([essays["score"] <= 2, essays["score"] >= 4], ["1-2", "4-5"], "2.5-3.5")
        for column in ("gender", "race_ethnicity", "ses", "scored"):
            print(shares(essays, column))
    if name == "asap":
        weakest = essays.groupby("prompt")["score"].rank(pct=True) <= 0.1
        print(shares(essays, "prompt"), shares(essays, weakest.rename("weakest tenth")), sep="\n")
    graded = essays[~essays["ungraded"]]
    by_grade = graded.groupby(["prompt", "suggested"] if name == "asap" else "suggested")["uncertain"]
    common = by_grade.mean()[by_grade.size() >= 20]
    print(f"low_confidence by suggested grade: from {common.min():.2f} to {common.max():.2f}")
    print(
        "Exact agreement by low_confidence:", graded.groupby("uncertain")["right"].mean().round(3).to_dict()
    )
    far = graded[graded["confidence"] < graded["own"]]
    print(
        f"Confidence lowered for {len(far)}:", far[["own", "confidence", "right"]].mean().round(3).to_dict()
    )


def learner_sentences() -> list[str]:
    rows = (line.split("\t")[0] for line in lines("sv/errors/multiged-dev.tsv.xz"))
    return [" ".join(group) + " ." for is_stop, group in groupby(rows, ".".__eq__) if not is_stop]


def on_prose() -> None:
    """Real text through the Swedish checks that need no model, as passages of 25, 80 and 250 words."""
    sources = {
        "learners' Swedish": learner_sentences(),
        "forum posts": lines("sv/informal/forums.txt.xz"),
        "parliament": lines("sv/edited/riksdag.txt.xz")[:5000],
        "English": lines("en/informal/ewt.txt.xz"),
    }
    extractor, rng, refused = FeatureExtractor("sv", BATCH_FEATURES), np.random.default_rng(0), {}
    for name, sentences in sources.items():
        for length in (25, 80, 250):
            starts = rng.integers(len(sentences) - 60, size=PASSAGES)
            texts = [" ".join(" ".join(sentences[at : at + 60]).split()[:length]) for at in starts]
            flags = raised_flags(text_measures(extractor.transform(texts)), DEFAULT_LIMITS)
            refused[name, length] = sum(not has_grounds(own) for own in flags.values()) / PASSAGES
    print(f"\nNo grade, by words:\n{pd.Series(refused).unstack().to_string()}")


if __name__ == "__main__":
    for chosen in sys.argv[1:] or ["demo", "asap", "ellipse", "coctaill", "prose"]:
        on_prose() if chosen == "prose" else on_essays(chosen)
