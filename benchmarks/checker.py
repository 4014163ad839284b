"""How well `betyg check` finds errors, how often it disturbs correct text, and what it costs.

python -m benchmarks.checker [PART]... [--checkout FOLDER]

With --checkout it measures the command of another checkout, such as an earlier release.
"""

import argparse
import json
import lzma
import os
import subprocess
import sys
import tempfile
from collections import Counter
from itertools import accumulate
from pathlib import Path

import pandas as pd

from benchmarks.data import DATA, ROOT, ellipse
from featurizer.annotation.tokenizer import is_word
from featurizer.checker.training.sentences import labelled_sentences

DEMO = ROOT / "resources" / "demo" / "essays.csv"
ROUNDS = 3


def lines(name):
    with lzma.open(DATA / name, "rt", encoding="utf-8") as file:
        return file.read().splitlines()


def treebank(name):
    """Each sentence's gold tokens."""
    sentences = [[]]
    for line in lines(name):
        fields = line.split("\t")
        if fields[0].isdigit():
            sentences[-1] += fields[1].split()
        elif not line and sentences[-1]:
            sentences.append([])
    return [tokens for tokens in sentences if tokens]


def run(checkout, *arguments):
    command = [sys.executable, "-m", "betyg", *arguments, "--no-cache", "--jobs", "1", "--quiet"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, cwd=checkout)


def reported(checkout, texts, *options):
    """What the command writes for these essays, whose ids are their positions."""
    with tempfile.TemporaryDirectory() as folder:
        essays, errors = Path(folder, "essays.csv"), Path(folder, "errors.jsonl")
        pd.DataFrame({"id": range(len(texts)), "text": texts}).to_csv(essays, index=False)
        run(checkout, "check", essays, "-o", errors, *options)
        return [json.loads(line) for line in errors.read_text(encoding="utf-8").splitlines()]


def is_certain(error):
    """Releases that told no certainty showed every finding as an error."""
    return error.get("certainty", "certain") == "certain"


def marked_tokens(checkout, sentences):
    """For the pretokenised sentences in essays of each length: the errors, and the one on each token.

    The detector is more cautious in a long essay with few errors, so the layouts can differ.
    """
    texts = [" ".join(tokens) for tokens in sentences]
    line_starts = [0, *accumulate(len(text) + 1 for text in texts)]
    starts = [0, *accumulate(len(token) + 1 for tokens in sentences for token in tokens)][:-1]
    layouts = {"as one essay": len(texts), "20 sentences an essay": 20, "a sentence an essay": 1}
    essays = [(size, first) for size in layouts.values() for first in range(0, len(texts), size)]
    errors = reported(checkout, ["\n".join(texts[at : at + size]) for size, at in essays], "--pretokenized")
    for name, size in layouts.items():
        own, covering = [error for error in errors if essays[int(error["id"])][0] == size], {}
        for error in own:
            shift = line_starts[essays[int(error["id"])][1]]
            covering |= dict.fromkeys(range(shift + error["start"], shift + error["end"]), error)
        yield name, own, [covering.get(start) for start in starts]


def learners(checkout):
    sentences = list(labelled_sentences(lines("sv/errors/multiged-dev.tsv.xz")))
    wrong = [is_wrong for sentence in sentences for _, is_wrong in sentence]
    for layout, _, marks in marked_tokens(checkout, [[form for form, _ in one] for one in sentences]):
        print(f"MultiGED dev, {layout}: {len(wrong):,} tokens, {sum(wrong):,} of them wrong")
        for name, counts in (
            ("certain findings", is_certain),
            ("all rules", lambda error: error["rule"] != "detector"),
            ("detector alone", lambda error: error["rule"] == "detector"),
            ("rules and detector", lambda error: True),
        ):
            labels = [label for error, label in zip(marks, wrong, strict=True) if error and counts(error)]
            f_half = 1.25 * sum(labels) / (0.25 * sum(wrong) + len(labels))
            precision, recall = sum(labels) / max(len(labels), 1), sum(labels) / sum(wrong)
            print(f"  {name:20} precision {precision:.3f}  recall {recall:.3f}  F0.5 {f_half:.3f}")


def misspellings():
    """DaLAJ's orthographic errors in one word, other than letter case: sentence, start, word, correction."""
    for row in map(json.loads, lines("sv/errors/dalaj-dev.jsonl.xz")):
        meta = row["meta"]
        if meta["error_label"] == "O":
            written, meant = (meta["confusion_pair"][key] or "" for key in ("incorrect_span", "correction"))
            if written.isalpha() and meant.isalpha() and written.lower() != meant.lower():
                yield row["sentence"], meta["error_span"]["start"], written, meant


def suggestions(checkout):
    cases = list(misspellings())
    errors = reported(checkout, [sentence for sentence, *_ in cases])
    offered = {(int(error["id"]), error["start"]): error for error in errors if error["rule"] != "detector"}
    marked = [
        (error["suggestions"], meant)
        for number, (_, start, _, meant) in enumerate(cases)
        if (error := offered.get((number, start)))
    ]
    first = sum(given[:1] == [meant] for given, meant in marked)
    among = sum(meant in given for given, meant in marked)
    print(
        f"DaLAJ dev: a rule marks {len(marked)} of {len(cases)} misspelt words. The first suggestion is "
        f"right for {first / len(marked):.3f} of those and {first / len(cases):.3f} of all; "
        f"some suggestion for {among / len(marked):.3f} of those"
    )


def alarms(title, errors, words):
    print(f"{title}, per 1,000 words:")
    for name, wanted in (("certain", True), ("doubts", False)):
        rules = Counter(error["rule"] for error in errors if is_certain(error) == wanted)
        commonest = ", ".join(f"{rule} {count}" for rule, count in rules.most_common(5))
        print(f"  {name} {1000 * rules.total() / words:.2f} ({commonest})")


def edited_prose(checkout):
    sentences = treebank("sv/treebanks/talbanken-test.conllu.xz")
    words = sum(is_word(token) for tokens in sentences for token in tokens)
    for layout, errors, _ in marked_tokens(checkout, sentences):
        alarms(f"Talbanken test, {layout}", errors, words)


def demo_essays(checkout):
    essays = pd.read_csv(DEMO)
    errors = reported(checkout, list(essays["text"]))
    for grade in ("IG", "G", "VG", "MVG"):
        own = essays[essays["grade"] == grade]
        found = [error for error in errors if int(error["id"]) in own.index]
        alarms(f"Demo essays (model-written), {grade}", found, sum(len(text.split()) for text in own["text"]))


def english(checkout):
    news = lines("en/edited/onestop-news.txt.xz")[::5]
    alarms("English news", reported(checkout, news, "--lang", "en"), sum(len(line.split()) for line in news))
    essays = ellipse().iloc[::20]
    counts = Counter(int(error["id"]) for error in reported(checkout, list(essays["text"]), "--lang", "en"))
    rate = [counts[at] / len(text.split()) for at, text in enumerate(essays["text"])]
    rho = essays["score"].reset_index(drop=True).corr(pd.Series(rate), method="spearman")
    print(
        f"ELLIPSE, {len(essays)} essays: {1000 * sum(rate) / len(rate):.0f} errors per 1,000 words, "
        f"Spearman {rho:.2f} with the score"
    )


def speed(checkout):
    """CPU time of the whole commands on the demo essays, against this checkout's extraction, by turns."""
    runs = {
        "features": (ROOT, "features", "features.csv"),
        "check": (ROOT, "check", "errors.jsonl"),
        **({} if checkout == ROOT else {f"features in {checkout}": (checkout, "features", "features.csv")}),
    }
    seconds = {name: [] for name in runs}
    for _ in range(ROUNDS):
        for name, (folder, command, output) in runs.items():
            with tempfile.TemporaryDirectory() as scratch:
                before = sum(os.times()[2:4])
                run(folder, command, DEMO, "-o", Path(scratch, output))
                seconds[name].append(sum(os.times()[2:4]) - before)
    for name, times in seconds.items():
        print(f"{name}: {min(times):.2f} s, {min(times) / min(seconds['features']):.2f} of extraction")


PARTS = {part.__name__: part for part in (learners, suggestions, edited_prose, demo_essays, english, speed)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"Of {', '.join(PARTS)}. By default all.")
    parser.add_argument("--checkout", type=Path, default=ROOT)
    options = parser.parse_args()
    if unknown := set(options.parts) - PARTS.keys():
        parser.error(f"{min(unknown)} is none of {', '.join(PARTS)}")
    for name in options.parts or PARTS:
        PARTS[name](options.checkout)


if __name__ == "__main__":
    main()
