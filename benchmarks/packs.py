"""Building language packs."""

import tempfile
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import cohen_kappa_score

import betyg
from benchmarks import processes
from benchmarks.data import DATA
from benchmarks.harness import Rows, Trial, benchmark
from featurizer.building import statistics
from featurizer.building.corpus import Corpus
from tests.support.german import build_german_pack

SMALL = ("leipzig-news", "webbnyheter-tokenised")
CORPORA = {0.6: SMALL, 6.0: (*SMALL, "editorials", "8sidor", "riksdag")}
THESIS = 160
CEFR = ["A1", "A2", "B1", "B2", "C1", "C2"]


def build(names: tuple[str, ...]) -> processes.Cost:
    options = [f"--edited={DATA / 'sv' / 'edited' / name}.txt.xz" for name in names]
    with tempfile.TemporaryDirectory() as folder:
        return processes.betyg("pack", "build", "-o", Path(folder, "pack"), *options)


def random_sentences(millions: int) -> Iterator[list[str]]:
    """Words drawn one by one by Zipf's law from three million: more distinct n-grams than any real text."""
    forms, generator = np.array([f"ord{rank}" for rank in range(3_000_000)], object), np.random.default_rng(0)
    edges = np.cumsum((np.arange(len(forms)) + 2.7) ** -1.1)
    for _ in range(millions):
        words = forms[np.searchsorted(edges, generator.uniform(0, edges[-1], 10**6))].tolist()
        yield from (words[start:end] for start, end in pairwise(range(0, 10**6 + 1, 16)))


def count_random_text(millions: int) -> None:
    """The steps of a build whose memory grows with the text."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        corpus = Corpus(random_sentences(millions), folder)
        statistics.write_frequencies(folder / "frequencies.npz", [statistics.corpus_shares(corpus)])
        statistics.write_word_model(folder / "words.lm", corpus, 80_000)
        statistics.write_bigrams(folder / "bigrams.npz", corpus)


@benchmark
def cost(trial: Trial) -> Rows:
    """The time and memory of `pack build` on 0.6M and 6M words, and what 160M would need."""
    costs = {millions: build(names) for millions, names in CORPORA.items()}
    (few, small), (many, large) = costs.items()
    rows = [(f"{millions:g}", cost.cpu, cost.megabytes) for millions, cost in costs.items()]
    if not trial.quick:
        counting = processes.python("-c", f"import benchmarks.packs as b; b.count_random_text({THESIS})")
        seconds = large.cpu + (THESIS - many) / (many - few) * (large.cpu - small.cpu)
        rows.append((f"{THESIS}, estimated", seconds, counting.megabytes))
        trial.expect("the memory for the thesis's corpus, in MB", counting.megabytes, most=4000)
    return [
        {
            "edited text, million words": size,
            "CPU time, s": round(seconds),
            "peak memory, MB": round(megabytes),
        }
        for size, seconds, megabytes in rows
    ]


@benchmark
def german(trial: Trial) -> Rows:
    """The manual's German pack on MERLIN, out of fold, against length alone."""
    essays = pd.read_csv(DATA / "graded" / "merlin.csv.xz", dtype={"id": str}).query("language == 'de'")
    essays = essays.sample(200, random_state=trial.seed) if trial.quick else essays
    settings = {"reserve": 0, "folds": 5, "seed": trial.seed, "jobs": trial.jobs}
    with tempfile.TemporaryDirectory() as folder:
        pack = build_german_pack(Path(folder), DATA)[0]
        runs = {"QWK": betyg.train(essays[["id", "text", "grade"]], lang=pack, **settings)}
    length = essays[["id", "grade"]].assign(words=essays["text"].str.split().str.len())
    runs["length alone"] = betyg.train(length, clf="ridge", **settings)
    exams = essays.set_index("id")["test"]
    rows = [
        {"exam": "all", "essays": len(essays)} | {name: _qwk(run.predictions) for name, run in runs.items()}
    ]
    for exam in sorted(exams.unique()):
        own = {name: run.predictions[run.predictions["id"].map(exams) == exam] for name, run in runs.items()}
        rows.append(
            {"exam": str(exam), "essays": len(own["QWK"])}
            | {name: _qwk(table) for name, table in own.items()}
        )
    means = pd.DataFrame(rows[1:])[list(runs)].mean()
    trial.expect("the gain over length within the exams", means["QWK"] - means["length alone"], least=0)
    return [*rows, {"exam": "mean within the exams", **means}]


def _qwk(predictions: pd.DataFrame) -> float:
    return cohen_kappa_score(predictions["human"], predictions["grade"], labels=CEFR, weights="quadratic")
