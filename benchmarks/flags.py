"""How many forged texts each warning catches, by the forgery's strength.

python -m benchmarks.flags [demo] [asap]
"""

import random
import sys
from collections.abc import Iterator

import pandas as pd

from benchmarks.forgeries import STRENGTHS, Forger, long_words, sentences_of, simple_sentences
from benchmarks.held_out import Corpus, HeldOutFold, corpus, held_out, lines
from betyg.data.analysis import counting_repeats_once
from betyg.model.flags.batch import BATCH_ARRAYS, batch_flags
from betyg.review.scoring import score_rows
from featurizer.extractor import FeatureExtractor
from featurizer.features import feature_names
from featurizer.pack import load_pack

FORGED = 12
"""Texts of each kind and strength for each model."""
COUNTS_AS = {"other_language": {"other_language", "mixed_language"}}


def pools(data: Corpus) -> tuple[list[str], list[str], list[str], list[str]]:
    """Foreign sentences, official prose, simple sentences and long words."""
    news = lines("sv/edited/leipzig-news.txt.xz")
    if data.lang == "sv":
        simple = simple_sentences(lines("sv/informal/tatoeba.txt.xz"))
        return (
            lines("en/informal/ewt.txt.xz"),
            lines("sv/edited/riksdag.txt.xz")[::20],
            simple,
            long_words(news),
        )
    prose = lines("en/edited/oanc.txt.xz")[::5]
    genre = [sentence for text in prose for sentence in sentences_of(text)]
    return news, genre, simple_sentences(list(data.essays["text"])), long_words(prose)


def other_topics(data: Corpus, fold: HeldOutFold) -> list[str]:
    """The demo model has seen all four topics, so there editorials stand in for essays on others."""
    if data.name == "demo":
        paragraphs = lines("sv/edited/editorials.txt.xz")
        return [" ".join(paragraphs[start : start + 5]) for start in range(0, len(paragraphs) - 5, 5)]
    return list(data.essays.loc[data.essays["prompt"] != fold.held["prompt"].iloc[0], "text"])


def trials(fold: HeldOutFold, forger: Forger, lang: str) -> Iterator[dict[str, object]]:
    """A row for each forgery."""
    names = [*feature_names("thesis"), *feature_names("signals")]
    extractor, pack = FeatureExtractor(lang, names, [*BATCH_ARRAYS, "topic_words"]), load_pack(lang)

    def analysed(texts: list[str]) -> pd.DataFrame:
        return counting_repeats_once(extractor.transform(texts), pd.Series(texts), extractor)

    originals = forger.rng.sample(list(fold.held["text"]), FORGED)
    genuine, task = analysed(originals), analysed([forger.task]).iloc[0]
    before, scale = score_rows(fold.model, genuine, pack), fold.scorer.scorer.scale_
    for kind, strengths in STRENGTHS.items():
        for strength in strengths:
            table = analysed([forger.of_kind(kind)(text, strength) for text in originals])
            for at, essay in enumerate(score_rows(fold.model, table, pack)):
                flags = {flag.name for flag in essay.flags} - {"low_confidence"}
                if kind in ("near_copy", "task_copy"):
                    pair = pd.concat([table[at : at + 1], genuine[at : at + 1]])
                    flags |= {flag.name for flag in batch_flags(pair, ["", ""], pack, task)[0]} & {kind}
                grades = [scale.labels.index(one.grade) if one.grade else -1 for one in (before[at], essay)]
                yield {
                    "kind": kind,
                    "strength": strength,
                    "own flag": bool(flags & COUNTS_AS.get(kind, {kind})),
                    "any flag": bool(flags),
                    "no grade": essay.grade is None,
                    "raised": grades[1] > grades[0],
                    "raised, no flag": grades[1] > grades[0] and not flags,
                }


def measure(name: str) -> None:
    data, rows = corpus(name), []
    shared = pools(data)
    for seed, fold in enumerate(held_out(data, every_fold=name == "demo")):
        task = data.tasks[fold.held["prompt"].iloc[0]]
        forger = Forger(list(fold.held["text"]), other_topics(data, fold), *shared, task, random.Random(seed))
        rows += trials(fold, forger, data.lang)
    by_strength = pd.DataFrame(rows).groupby(["kind", "strength"], sort=False)
    print(f"\n{name}: {by_strength.size().iloc[0]} texts of each\n{by_strength.mean().round(2).to_string()}")


if __name__ == "__main__":
    for chosen in sys.argv[1:] or ["demo", "asap"]:
        measure(chosen)
