"""How well borrowed passages are found, and how often a pupil's own text is taken for a chatbot's traces."""

import random

import numpy as np

from benchmarks.data import asap, ellipse
from benchmarks.harness import Rows, Trial, benchmark
from featurizer.pack import load_pack
from featurizer.passages.borrowing import borrowed_passages, shared_passages
from featurizer.passages.chatbot import chatbot_traces
from featurizer.passages.dividing import divide

CLASS_SIZE, BORROWED_WORDS = 30, 30


def _with_borrowing(text: str, source: str, changed: float, rng: random.Random) -> str:
    """A stretch of the source at the essay's end, with a share of its words replaced by the essay's own."""
    own, theirs = text.split(), source.replace('"', "").split()
    start = rng.randrange(len(theirs) - BORROWED_WORDS)
    stretch = theirs[start : start + BORROWED_WORDS]
    for at in rng.sample(range(BORROWED_WORDS), round(changed * BORROWED_WORDS)):
        stretch[at] = rng.choice(own)
    return f"{text} {' '.join(stretch)}"


@benchmark
def borrowing(trial: Trial) -> Rows:
    """Stretches of 30 words from a classmate's essay, in classes of 30 on one ELLIPSE prompt each."""
    pack, rng, rows = load_pack("en"), random.Random(trial.seed), []
    prompts = [essays["text"] for _, essays in ellipse().groupby("prompt") if len(essays) >= CLASS_SIZE]
    classes = [
        list(texts[texts.str.split().str.len() > 2 * BORROWED_WORDS].sample(frac=1, random_state=trial.seed))[
            :CLASS_SIZE
        ]
        for texts in prompts[: 2 if trial.quick else 10]
    ]
    for changed in (None, 0, 0.1, 0.2, 0.3):
        by_source, by_classmate = [], []
        for texts in classes:
            half = len(texts) // 2
            takers, givers = texts[:half], texts[half : 2 * half]
            if changed is not None:
                takers = [_with_borrowing(*pair, changed, rng) for pair in zip(takers, givers, strict=True)]
            essays = [divide(text, pack) for text in (*takers, *givers)]
            for number, shared in enumerate(shared_passages(essays)[:half]):
                by_classmate.append(any(changed is None or found.source == half + number for found in shared))
                by_source.append(bool(borrowed_passages(essays[number], [givers[number]])))
        rows.append({
            "stretch": "none" if changed is None else f"{changed:.0%} of its words changed",
            "essays": len(by_source),
            "shown beside the source, %": round(100 * np.mean(by_source)),
            "shown beside a classmate, %": round(100 * np.mean(by_classmate)),
        })  # fmt: skip
    trial.expect("Verbatim stretches found", rows[1]["shown beside a classmate, %"], least=95)
    return rows


@benchmark
def traces(trial: Trial) -> Rows:
    """Essays from before there were chatbots, in which a trace is a false alarm."""
    pack, rows = load_pack("en"), []
    for name, essays in (("ASAP", asap()), ("ELLIPSE", ellipse())):
        texts = essays["text"].sample(200 if trial.quick else 2500, random_state=trial.seed)
        found = sum(bool(chatbot_traces(text, pack)) for text in texts)
        trial.expect(f"The share of {name} with a trace", found / len(texts), most=0.002)
        rows.append({"essays": name, "tried": len(texts), "with a trace": found})
    return rows
