"""How well `betyg check` finds and mends errors, how often it disturbs correct text, and what it costs."""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from benchmarks.data import DATA
from benchmarks.harness import ROOT, Rows, Trial, benchmark
from featurizer.annotation.document import Document
from featurizer.annotation.tokenizer import Tokenizer
from featurizer.annotator import Annotator
from featurizer.building import readers
from featurizer.checker import Finding, check
from featurizer.checker.finding import CERTAIN, DOUBT
from featurizer.checker.proofreading import FindingSource
from featurizer.checker.training.sentences import Labelled, annotated, is_held_out, labelled_sentences
from featurizer.pack import Pack, load_pack

DEMO = ROOT / "resources" / "demo" / "essays.csv"
TALBANKEN = "sv/treebanks/talbanken-test.conllu.xz"
DALAJ_TYPES = {"M": "form", "L": "word", "O": "spelling"}
LEARNERS = {"sv": "MultiGED dev", "en": "a fifth of REALEC"}
CERTAINTY_AIMS = {"certain marks right (%)": 90, "doubts right (%)": 60, "with a correction (%)": 90}
ESSAY_SENTENCES = 25
QUICK_SENTENCES = 100
PUPIL_TEXTS = ROOT / "benchmarks" / "pupil_texts"
"""Model-written and model-labelled essays, with each error as `[written→meant]`."""
LABELLED_ERROR = re.compile(r"\[([^]→]*)→([^]]*)]")

Sources = Callable[[Pack], Sequence[FindingSource]] | None
"""In the place of the pack's own, as with the encoder."""


class Marked(NamedTuple):
    """A token, and the finding that covers it."""

    essay: int
    is_wrong: bool
    finding: Finding | None


def lines(name: str) -> list[str]:
    return list(readers.lines(DATA / name, "utf-8"))


def learners(lang: str) -> list[Labelled]:
    """No model has seen these. REALEC has one public file, whose other four fifths are for training."""
    if lang == "sv":
        return list(labelled_sentences(lines("sv/errors/multiged-dev.tsv.xz")))
    return list(labelled_sentences(lines("en/errors/realec-dev.tsv.xz")))[::5]


def correct(name: str) -> list[Labelled]:
    sentences = readers.sentences(DATA / name, Tokenizer(load_pack(name[:2])))
    return [[(word, False) for form in forms for word in form.split()] for forms in sentences]


def findings_in(document: Document, pack: Pack, sources: Sources = None) -> list[Finding]:
    return check(document, pack, suggest=True, vague=True, sources=sources(pack) if sources else None)


def checked(
    sentences: Sequence[Labelled], lang: str, sources: Sources = None
) -> list[tuple[Document, list[Finding]]]:
    """As `betyg check --pretokenized` does, with the sentences joined into essays."""
    pack, text = load_pack(lang), [[form for form, _ in tokens] for tokens in sentences]
    documents = annotated(text, pack, ESSAY_SENTENCES)
    return [(document, findings_in(document, pack, sources)) for document in documents]


def marked_tokens(sentences: Sequence[Labelled], lang: str, sources: Sources = None) -> list[Marked]:
    labels, marked = (is_wrong for tokens in sentences for _, is_wrong in tokens), []
    for essay, (document, findings) in enumerate(checked(sentences, lang, sources)):
        covering = {at: finding for finding in findings for at in range(finding.start, finding.end)}
        starts = [token.start for tokens, _ in document.sentences for token in tokens]
        marked += [Marked(essay, next(labels), covering.get(start)) for start in starts]
    return marked


def token_scores(tokens: Sequence[Marked], counts: Callable[[Finding], bool]) -> dict[str, float]:
    labels = [token.is_wrong for token in tokens if token.finding and counts(token.finding)]
    hits, wrong = sum(labels), sum(token.is_wrong for token in tokens)
    f_half = 1.25 * hits / (0.25 * wrong + len(labels))
    return {"precision": hits / max(len(labels), 1), "recall": hits / wrong, "token F0.5": f_half}


def _some(sentences: list[Labelled], trial: Trial) -> list[Labelled]:
    return sentences[:QUICK_SENTENCES] if trial.quick else sentences


def learners_rows(trial: Trial, lang: str, sources: Sources = None) -> list[dict[str, Any]]:
    tokens = marked_tokens(_some(learners(lang), trial), lang, sources)
    return [
        {"text": LEARNERS[lang], "findings": which, **token_scores(tokens, counts)}
        for which, counts in (
            ("certain", lambda finding: finding.certainty == CERTAIN),
            ("all but the vague", lambda finding: not finding.is_vague),
            ("all", lambda finding: True),
        )
    ]


@benchmark
def learners_errors(trial: Trial) -> Rows:
    """The tokens that people have labelled wrong in learners' sentences."""
    swedish, english = learners_rows(trial, "sv"), learners_rows(trial, "en")
    trial.expect("F0.5 on MultiGED dev", swedish[-1]["token F0.5"], least=0.65)
    trial.expect("F0.5 on REALEC", english[-1]["token F0.5"], least=0.40)
    return swedish + english


def _certainty_row(text: str, writers: str, marks: Iterable[tuple[Finding, bool]]) -> dict[str, Any]:
    """Of the marks that a pupil's sheet shows, each with whether it is right."""
    shown = [(finding, is_right) for finding, is_right in marks if not finding.is_vague]
    row: dict[str, Any] = {"text": text, "writers": writers}
    for level, name in ((CERTAIN, "certain marks"), (DOUBT, "doubts")):
        verdicts = [is_right for finding, is_right in shown if finding.certainty == level]
        row |= {name: len(verdicts), f"{name} right (%)": _percent(verdicts)}
    return row | {"with a correction (%)": _percent([bool(finding.suggestions) for finding, _ in shown])}


def _percent(verdicts: Sequence[bool]) -> float | None:
    return 100 * sum(verdicts) / len(verdicts) if verdicts else None


def _learners_marks(trial: Trial, is_fluent: bool, sources: Sources) -> Iterable[tuple[Finding, bool]]:
    """The labels tell no writers apart, so fluent essays are made of sentences with at most one error."""
    errors = ((tokens, sum(is_wrong for _, is_wrong in tokens)) for tokens in _some(learners("sv"), trial))
    hits = Counter[tuple[int, Finding]]()
    for essay, is_wrong, finding in marked_tokens(
        [tokens for tokens, count in errors if (count <= 1) == is_fluent], "sv", sources
    ):
        if finding:
            hits[essay, finding] += is_wrong
    return ((finding, count > 0) for (_, finding), count in hits.items())


def _pupils_marks(lang: str, writers: str, sources: Sources) -> tuple[list[tuple[Finding, bool]], list[bool]]:
    """Each mark with whether it touches an error, and for each error whether a pupil's sheet marks it."""
    pack, marks, found = load_pack(lang), [], []
    for labelled in (PUPIL_TEXTS / f"{lang}-{writers}.txt").read_text("utf-8").split("\n=====\n"):
        text, errors, parts = "", [], LABELLED_ERROR.split(labelled)
        for before, written in zip(parts[::3], [*parts[1::3], ""], strict=True):
            text += before + written
            errors += [(len(text) - len(written), len(text))] * bool(written)
        findings = findings_in(Annotator(pack).annotate(text), pack, sources)
        shown = [finding for finding in findings if not finding.is_vague]
        marks += [
            (mark, any(mark.start < end and start < mark.end for start, end in errors)) for mark in shown
        ]
        found += [any(mark.start < end and start < mark.end for mark in shown) for start, end in errors]
    return marks, found


def certainty_rows(trial: Trial, sources: Sources = None) -> list[dict[str, Any]]:
    rows = [
        _certainty_row(LEARNERS["sv"], writers, _learners_marks(trial, writers == "fluent", sources))
        for writers in ("fluent", "weak")
    ]
    for (lang, name), writers in product((("sv", "Swedish"), ("en", "English")), ("fluent", "weak")):
        marks, found = _pupils_marks(lang, writers, sources)
        row = _certainty_row(f"model-written {name}", writers, marks)
        rows.append(row | {"errors": len(found), "errors found (%)": _percent(found)})
    return rows


@benchmark
def certainty(trial: Trial) -> Rows:
    """How many of the certain marks and of the doubts are right, for fluent and weak writers apart."""
    rows = certainty_rows(trial)
    for row, (column, aim) in product(rows, CERTAINTY_AIMS.items()):
        if row[column] is not None:
            trial.expect(f"{row['text']}, {row['writers']} writers: {column}", row[column], least=aim)
    return rows


@cache
def _training_runs() -> frozenset[tuple[str, ...]]:
    sentences = labelled_sentences(lines("sv/errors/multiged-train.tsv.xz"))
    return frozenset(run for tokens in sentences for run in _runs([form for form, _ in tokens]))


def _runs(forms: Sequence[str]) -> list[tuple[str, ...]]:
    """Of four words."""
    words = [form.lower() for form in forms if form.isalpha()]
    return list(zip(words, words[1:], words[2:], words[3:], strict=False)) or [tuple(words)]


def _is_in_training(document: Document) -> bool:
    """DaLAJ corrects all errors but one, so its sentence and MultiGED's are only alike."""
    runs = _runs([token.form for tokens, _ in document.sentences for token in tokens])
    return sum(run in _training_runs() for run in runs) > len(runs) / 10


def corrections_rows(trial: Trial, sources: Sources = None) -> list[dict[str, Any]]:
    pack, counts = load_pack("sv"), Counter[tuple[str, bool, str]]()
    for case in map(json.loads, lines("sv/errors/dalaj-dev.jsonl.xz")[:: 20 if trial.quick else 1]):
        text, meta = case["sentence"], case["meta"]
        written, meant = (meta["confusion_pair"][key] or "" for key in ("incorrect_span", "correction"))
        sort = DALAJ_TYPES.get(meta["error_label"])
        if not (sort and written.isalpha() and meant.isalpha() and written.lower() != meant.lower()):
            continue
        start, document = meta["error_span"]["start"], Annotator(pack).annotate(text)
        marks = findings_in(document, pack, sources)
        found = [mark for mark in marks if mark.start <= start < mark.end]
        mended = [
            text[: mark.start] + new + text[mark.end :] for mark in found for new in mark.suggestions[:1]
        ]
        for is_outside in {False, not _is_in_training(document)}:
            counts.update({(sort, is_outside, "cases"): 1, (sort, is_outside, "found"): len(found)})
            counts[sort, is_outside, "mended"] += (
                text[:start] + meant + text[start + len(written) :] in mended
            )
    return [
        {
            "error": sort,
            "sentences": "outside the training part" if is_outside else "all",
            "cases": (cases := counts[sort, is_outside, "cases"]),
            "found (%)": 100 * counts[sort, is_outside, "found"] / max(cases, 1),
            "found and mended (%)": 100 * counts[sort, is_outside, "mended"] / max(cases, 1),
        }
        for sort in DALAJ_TYPES.values()
        for is_outside in (False, True)
    ]


@benchmark
def corrections(trial: Trial) -> Rows:
    """DaLAJ dev's errors in one word. Each sentence is checked alone."""
    rows = corrections_rows(trial)
    trial.expect("errors of form found and mended", rows[0]["found and mended (%)"], least=32)
    return rows


def _alarms(name: str, essays: Sequence[tuple[Document, list[Finding]]]) -> dict[str, object]:
    words = sum(
        token.is_word for document, _ in essays for tokens, _ in document.sentences for token in tokens
    )
    levels = Counter(finding.certainty for _, findings in essays for finding in findings)
    return {
        "text": name,
        "words": words,
        "certain per 1,000 words": 1000 * levels[CERTAIN] / words,
        "doubts per 1,000 words": 1000 * levels[DOUBT] / words,
    }


def false_alarm_rows(trial: Trial, sources: Sources = None) -> list[dict[str, Any]]:
    news = correct("en/edited/onestop-news.txt.xz")
    unseen = [tokens for tokens in news if is_held_out([form for form, _ in tokens])][:600]
    pack, demo = load_pack("sv"), pd.read_csv(DEMO).query("grade in ['VG', 'MVG']")["text"]
    documents = map(Annotator(pack).annotate, demo[: 3 if trial.quick else None])
    good = [(document, findings_in(document, pack, sources)) for document in documents]
    return [
        _alarms("Talbanken test", checked(_some(correct(TALBANKEN), trial), "sv", sources)),
        _alarms("demo essays graded VG or MVG (model-written)", good),
        _alarms("English news (OneStopEnglish)", checked(_some(unseen, trial), "en", sources)),
    ]


@benchmark
def false_alarms(trial: Trial) -> Rows:
    """Marks on text that is taken to be correct."""
    rows = false_alarm_rows(trial)
    trial.expect("certain marks on Talbanken", rows[0]["certain per 1,000 words"], most=1)
    trial.expect("doubts on Talbanken", rows[0]["doubts per 1,000 words"], most=4)
    return rows


def _cpu_seconds(python: Path | str, checkout: Path, command: str, output: str) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        arguments = [command, DEMO, "-o", Path(scratch, output), "--no-cache", "--jobs", "1", "--quiet"]
        before = sum(os.times()[2:4])
        subprocess.run([python, "-m", "betyg", *arguments], check=True, capture_output=True, cwd=checkout)
        return sum(os.times()[2:4]) - before


@benchmark
def speed(trial: Trial) -> Rows:
    """The whole commands, on the demo essays."""
    seconds = {
        "tag": _cpu_seconds(sys.executable, ROOT, "tag", "essays.conllu"),
        "check": _cpu_seconds(sys.executable, ROOT, "check", "errors.jsonl"),
    }
    if trial.against:
        python = trial.against / ".venv" / "bin" / "python"
        seconds["check, the other release"] = _cpu_seconds(python, trial.against, "check", "errors.jsonl")
    trial.expect("check's time over tag's", seconds["check"] / seconds["tag"], most=3)
    return [
        {"command": name, "CPU (s)": taken, "times tag": taken / seconds["tag"]}
        for name, taken in seconds.items()
    ]
