"""The speed of the features: beside the last release and TextDescriptives, with two jobs, and from the cache.

`command` goes by the clock, so it needs a quiet machine. `peer` needs:

    micromamba create -y -p out/textdescriptives -c conda-forge python=3.11 pip spacy-model-en_core_web_sm
    out/textdescriptives/bin/pip install textdescriptives click
"""

import json
import lzma
import subprocess
import tempfile
import time
from pathlib import Path

import pandas as pd

from benchmarks import processes
from benchmarks.data import DATA, ROOT, asap
from benchmarks.harness import Rows, Trial, benchmark
from featurizer import Featurizer

PEER = ROOT / "out" / "textdescriptives" / "bin" / "python"
PEER_SCRIPT = """
import json, sys, time
import spacy, textdescriptives
first, *texts = json.load(sys.stdin)
nlp = spacy.load("en_core_web_sm")
for component in ("descriptive_stats", "readability", "pos_proportions", "dependency_distance"):
    if not nlp.has_pipe("textdescriptives/" + component):
        nlp.add_pipe("textdescriptives/" + component)
textdescriptives.extract_df(nlp.pipe([first]))
start = time.process_time()
textdescriptives.extract_df(nlp.pipe(texts))
print(time.process_time() - start)
"""


def english(count: int) -> list[str]:
    """Past the 12,978 that there are, essays return with another number at the end, as new texts."""
    texts = list(asap()["text"].sample(frac=1, random_state=0))
    return [texts[at % len(texts)] + f" {at}" * (at >= len(texts)) for at in range(count)]


def swedish(count: int) -> list[str]:
    """Editorials and forum posts by turns, joined to an essay's length."""
    pieces = []
    for name in ("edited/editorials", "informal/flashback"):
        texts = [""]
        for line in lzma.decompress((DATA / "sv" / f"{name}.txt.xz").read_bytes()).decode().splitlines():
            texts[-1] += line + "\n\n"
            if len(texts[-1]) > 1500:
                texts.append("")
        pieces.append(texts)
    return [text for pair in zip(*pieces, strict=False) for text in pair][:count]


def _count(trial: Trial, essays: int) -> int:
    return essays // 10 if trial.quick else essays


@benchmark
def release(trial: Trial) -> Rows:
    """`betyg features` on 200 essays, beside --against. Version 1 does the same work as betyg 0.1."""
    rows = []
    for lang, texts in (("en", english(_count(trial, 400))), ("sv", swedish(_count(trial, 200)))):
        with tempfile.TemporaryDirectory() as name:
            pd.DataFrame({"text": texts}).to_csv(essays := Path(name, "essays.csv"), index_label="id")
            command = ("features", essays, "-o", Path(name, "features.csv"), f"--lang={lang}")
            times = processes.beside_release(trial.against, *command, rounds=1)
            first = processes.beside_release(None, *command, "--feature-version=1", rounds=1)["CPU s"]
        row = {"pack": lang, **times, "version 1, CPU s": first}
        if trial.against:
            row["version 1, ratio"] = ratio = first / times["betyg 0.1, CPU s"]
            trial.expect(f"Version 1 against the other release in {lang}", ratio, most=1.2)
        rows.append(row)
    return rows


@benchmark
def peer(trial: Trial) -> Rows:
    """Beside TextDescriptives, which counts no errors."""
    trial.expect("Installs of TextDescriptives, as this module describes", PEER.exists(), least=1)
    if not PEER.exists():
        return []
    texts = english(_count(trial, 400))
    theirs = float(subprocess.check_output([PEER, "-c", PEER_SCRIPT], input=json.dumps(texts), text=True))
    featurizer = Featurizer("en")
    featurizer.transform(texts[:1])
    start = time.process_time()
    featurizer.transform(texts[1:])
    ours = time.process_time() - start
    trial.expect("Our speed against TextDescriptives", theirs / ours, least=3)
    return [
        {"tool": tool, "essays a second": len(texts) / time}
        for tool, time in (("betyg", ours), ("TextDescriptives", theirs))
    ]


@benchmark
def command(trial: Trial) -> Rows:
    """`betyg features` by the clock: with one job, with two, and from the cache."""
    runs = {"one job": ("--jobs=1", "--no-cache"), "two jobs": ("--jobs=2", "--no-cache")}
    runs |= {"filling the cache": ("--jobs=2",), "from the cache": ("--jobs=2",)}
    with tempfile.TemporaryDirectory() as name:
        essays, cache = Path(name, "essays.csv"), Path(name, "cache")
        pd.DataFrame({"text": english(_count(trial, 8000))}).to_csv(essays, index_label="id")
        arguments = ("features", essays, "-o", Path(name, "features.csv"), "--lang=en")
        walls = {
            run: processes.betyg(*arguments, *options, BETYG_CACHE=cache).wall
            for run, options in runs.items()
        }
    trial.expect("The gain from a second job", walls["one job"] / walls["two jobs"], least=1.7)
    trial.expect("The gain from the cache", walls["filling the cache"] / walls["from the cache"], least=5)
    return [{"run": run, "seconds": wall} for run, wall in walls.items()]
