"""The speed of the features: against bare tagging and TextDescriptives, with two jobs, and from the cache.

`jobs` and `cache` time the whole command by the clock, so they need a quiet machine. `peer` needs:

    micromamba create -y -p out/textdescriptives -c conda-forge python=3.11 pip spacy-model-en_core_web_sm
    out/textdescriptives/bin/pip install textdescriptives click
"""

import argparse
import json
import lzma
import subprocess
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import pandas as pd

from benchmarks import processes
from benchmarks.data import DATA, ROOT, asap

ROUNDS = 3
"""Taken by turns. The shortest time counts, as other work on the machine only adds to it."""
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


def _seconds(lang: str, features: str | None, texts: list[str]) -> float:
    from featurizer import Featurizer, load_pack
    from featurizer.annotator import Annotator

    def work(essays: list[str]) -> None:
        if features:
            Featurizer(lang, features).transform(essays)
        else:
            for essay in essays:
                annotator.annotate(essay)

    annotator = Annotator(load_pack(lang))
    work(texts[:1])
    start = time.process_time()
    work(texts[1:])
    return time.process_time() - start


def seconds(lang: str, features: str | None, texts: list[str]) -> float:
    """CPU time in a new process, which has loaded its models on the first text but met no other word."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_seconds, lang, features, texts).result()


def tagging(count: int) -> None:
    for lang, texts in (("en", english(count // 10)), ("sv", swedish(count // 10))):
        rounds = [[seconds(lang, features, texts) for features in (None, "thesis")] for _ in range(ROUNDS)]
        bare, thesis = map(min, zip(*rounds, strict=True))
        print(
            f"{lang}: the 46 take {thesis / bare:.2f} times the time of bare tagging (at most 2): "
            f"{(len(texts) - 1) / thesis:.0f} essays a second"
        )


def peer(count: int) -> None:
    if not PEER.exists():
        print("TextDescriptives is not installed: see --help")
        return
    texts = english(count // 10)
    theirs = float(subprocess.check_output([PEER, "-c", PEER_SCRIPT], input=json.dumps(texts), text=True))
    ours = seconds("en", "thesis", texts)
    print(f"{theirs / ours:.1f} times the essays a second of TextDescriptives (at least 3)")


def _commands(count: int, *runs: tuple[str, ...]) -> list[processes.Cost]:
    """`betyg features` on the same essays with each of these options, and with one new cache."""
    with tempfile.TemporaryDirectory() as name:
        essays, cache = Path(name, "essays.csv"), Path(name, "cache")
        pd.DataFrame({"text": english(count)}).to_csv(essays, index_label="id")
        command = ("features", essays, "-o", Path(name, "features.csv"), "--lang=en")
        return [processes.betyg(*command, *options, BETYG_CACHE=cache) for options in runs]


def jobs(count: int) -> None:
    by_turns = ROUNDS * [("--jobs=1", "--no-cache"), ("--jobs=2", "--no-cache")]
    walls = [cost.wall for cost in _commands(2 * count, *by_turns)]
    one, two = min(walls[::2]), min(walls[1::2])
    print("one job and two, by turns:", ", ".join(f"{wall:.0f} s" for wall in walls))
    print(f"two jobs are {one / two:.2f} times as fast as one (at least 1.7): {two:.0f} s")


def cache(count: int) -> None:
    first, again = _commands(count, ("--jobs=2",), ("--jobs=2",))
    print(f"a cached rerun is {first.wall / again.wall:.1f} times as fast (at least 5): {again.wall:.1f} s")


MEASURES = {measure.__name__: measure for measure in (tagging, peer, jobs, cache)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=list(MEASURES))
    parser.add_argument(
        "--essays",
        type=int,
        default=4000,
        help="for `cache`; `jobs` takes twice as many, the others a tenth",
    )
    given = parser.parse_args()
    for name in given.only:
        MEASURES[name](given.essays)


if __name__ == "__main__":
    main()
