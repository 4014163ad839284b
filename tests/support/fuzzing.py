"""Damage good files at random, and see that each reader answers with a result or a message for the user."""

import gzip
import io
import json
import math
import random
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from betyg.data.essays import Essays
from betyg.data.grades import grade_columns, read_grades
from betyg.files.essays import read_essays, read_input
from betyg.files.platforms.filling import fill_grade_sheet, read_grade_sheet
from betyg.options import ReadOptions
from betyg.school.draft import Draft
from betyg.wording.errors import UserError
from classifiers.errors import DataError
from featurizer.errors import FeaturizerError
from featurizer.pack import load_pack
from featurizer.passages.dividing import find_passages
from tests.support import samples, structured

PIECES = [
    *(char.encode() for char in "\0\t\n\r \",;'#=-_|\\{}[]<>/&.09åß\u0301\ufeff\u2028\U0001f600"),
    b"\xff", b"\x81", b"\xff\xfe", b"\n\n", b"-1", b"1e999", b"9" * 20, b"9" * 5000, b"nan", b"null",
    b"[" * 3000, b"id", b"text", b"betyg", b"\\ud800", b"\\uD800", b"_xD800_", b"# newdoc", b"# newpar\n",
    b"1-2", b"Written=",
]  # fmt: skip
VALUES = [
    None,
    True,
    -1,
    0,
    1,
    2,
    0.5,
    10**9,
    10**30,
    1e308,
    math.nan,
    math.inf,
    "",
    "x",
    "\ud800",
    [],
    {},
    [[]],
]
CLASSIFIERS = ("lda", "svm-rbf", "svm-poly", "ert", "ridge", "stack")


def damaged(data: bytes, rng: random.Random) -> bytes:
    for _ in range(rng.choice([1, 1, 1, 2, 5])):
        start = rng.randrange(len(data) + 1)
        end = start + rng.choice([0, 0, 0, 1, 1, 1, 1, 3, 20, len(data)])
        other = rng.randrange(len(data) + 1)
        new = rng.choice(
            [b"", rng.choice(PIECES), rng.choice(PIECES), rng.randbytes(1), data[other : other + 40]]
        )
        data = data[:start] + new + data[end:]
    return data


def damaged_within(data: bytes, rng: random.Random, part: str = "") -> bytes:
    """Mostly a member of a zip, since damage to the zip itself seldom gets past its checksums."""
    if not data.startswith(b"PK") or rng.random() < 0.2:
        return damaged(data, rng)
    members = samples.unzipped(data)
    name = part if part in members and rng.random() < 0.6 else rng.choice(list(members))
    return samples.zipped({**members, name: damaged(members[name], rng)})


@cache
def good_tables() -> dict[str, bytes]:
    essays = samples.essays()
    features = essays.drop(columns="text").assign(words=[3, 1204, None, 7], ovix=[0.5, -2.25, 1e-9, 3])
    return {
        "a.csv": essays.to_csv(index=False).encode(),
        "b.csv": ("Klass 9A\n" + features.to_csv(sep=";", decimal=",")).encode("cp1252"),
        "c.txt": essays.to_csv(sep="\t", index=False).encode("utf-16"),
        "d.jsonl": essays.to_json(orient="records", lines=True).encode(),
        "e.json": features.to_json(orient="records").encode(),
        "f.xlsx": samples.xlsx(essays),
        "f.ods": samples.ods(essays),
        "g.parquet": essays.to_parquet(),
        "h.csv.gz": gzip.compress(essays.to_csv().encode(), mtime=0),
        "i.zip": samples.zipped({"a.csv": features.to_csv().encode()}),
    }


def table(rng: random.Random, folder: Path) -> None:
    name, data = rng.choice(list(good_tables().items()))
    path = folder / name
    path.write_bytes(
        damaged_within(data, rng, "content.xml" if name.endswith("ods") else "xl/worksheets/sheet1.xml")
    )
    if rng.random() < 0.25:
        found = read_essays(
            [(f"{id}.txt", b"Ja.") for id in samples.essays()["id"]], ReadOptions(grades=path)
        )
    else:
        found = read_input(path, ReadOptions())
    assert len(set(found.ids)) == len(found.ids) == len(found.table.cells)
    if not isinstance(found, Essays):
        assert not np.isinf(found.features()).any(axis=None)
    assert len(read_grades(found.table, grade_columns(found.table, ReadOptions()), None).values) == len(
        found.ids
    )


@cache
def good_documents() -> list[tuple[str, bytes, str]]:
    return [
        ("a.docx", samples.docx(), "word/document.xml"),
        ("a.odt", samples.odt(), "content.xml"),
        ("a.pdf", samples.pdf(), ""),
        ("a.html", samples.html(), ""),
        ("a.rtf", samples.rtf(), ""),
        ("a.jpg", samples.photo(), ""),
        ("a.png", samples.photo("PNG"), ""),
        *((name, data, "content.xml") for name, data in structured.documents().items()),
        ("a.txt", "\n".join(samples.PARAGRAPHS).encode("utf-16"), ""),
        ("a.zip", samples.zipped({"9A/a.txt": b"Ja.", "9A/b.pdf": samples.pdf()}), ""),
    ]


def document(rng: random.Random, folder: Path) -> None:
    name, data, part = rng.choice(good_documents())
    found = read_essays([(name, damaged_within(data, rng, part))], ReadOptions())
    assert all(bool(text.encode()) != (at in found.problems) for at, text in enumerate(found.texts))
    for draft in found.drafts:
        assert all(0 <= start < end <= len(draft.text) for start, end, _ in draft.styles if draft.text)
        assert all(picture.startswith(b"\xff\xd8") for picture in draft.pictures)
        find_passages(draft.text, load_pack("sv"), draft.styles)
    if found.problems:
        raise UserError("It keeps its row.")


def upload(rng: random.Random, folder: Path) -> None:
    """The page's reader raises nothing, and accounts for each file."""
    files = [rng.choice(list(good_tables().items())), rng.choice(good_documents())[:2]]
    files = [(f"{at}{name}", damaged_within(data, rng)) for at, (name, data) in enumerate(files)]
    try:
        found = read_essays(
            [*files, ("Bo Ek.txt", b"Ja."), ("sheet.csv", damaged(samples.WORKSHEET, rng))], choices={}
        )
    except UserError as error:
        raise AssertionError("The whole upload was refused.") from error
    assert len(set(found.ids)) == len(found.drafts) >= 1
    assert all(warning.say("sv") for warning in found.warnings)
    if found.problems:
        raise UserError("It keeps its row.")


def grade_sheet(rng: random.Random, folder: Path) -> None:
    filled = fill_grade_sheet("a.csv", damaged(samples.WORKSHEET, rng), [(Draft("Bo Ek", ""), "VG")])
    again = read_grade_sheet("a.csv", filled.data)
    assert not filled.filled or "VG" in list(again.table.cells[filled.column])


def conll(rng: random.Random, folder: Path) -> None:
    from featurizer.annotation.conll import read_tagged, write_conllu
    from featurizer.estimator import Featurizer

    data, pack = damaged(samples.CONLLU.encode(), rng), load_pack("sv")
    if rng.random() < 0.5:
        documents = read_essays([("a.conllu", data)], ReadOptions()).inputs(pack)
    else:
        documents = [document for _, document in read_tagged(data.decode(errors="replace"), pack)]
        for document in documents:
            assert read_tagged(write_conllu("a", document), pack)[0][1].text == document.text
    assert not np.isinf(Featurizer("sv", "full").transform(documents)).any(axis=None)


@cache
def features() -> pd.DataFrame:
    """Forty made-up essays, with content as the featurizer gives it."""
    from featurizer.estimator import Featurizer
    from featurizer.representations.ngrams import NGRAMS

    rng, words = random.Random(0), " ".join(samples.PARAGRAPHS).split()
    texts = [" ".join(rng.choices(words, k=10 + number)) for number in range(40)]
    return Featurizer("sv", "thesis", NGRAMS).transform(texts)


@cache
def good_model(classifier: str) -> bytes:
    from betyg.model.model import Model, PromptModel
    from betyg.store.model_file import save_model
    from classifiers.estimators import ESTIMATORS

    grades = np.arange(40) // 10
    scorer = ESTIMATORS[classifier](**({"n_estimators": 3} if classifier == "ert" else {}))
    scorer.fit(features(), grades)
    part = PromptModel.learn(scorer, scorer.decide(features()), features(), grades)[0]
    with tempfile.TemporaryDirectory() as folder:
        save_model(Model({None: part}, {"language": "sv"}), Path(folder, "model.betyg"))
        return Path(folder, "model.betyg").read_bytes()


def places(node: Any) -> Iterator[tuple[Any, Any]]:
    """Each container in a JSON document with a key of it; of a list, only the first and last."""
    keys = node if isinstance(node, dict) else {0, len(node) - 1} if isinstance(node, list) and node else ()
    for key in keys:
        yield node, key
        yield from places(node[key])


def damaged_json(data: bytes, rng: random.Random) -> bytes:
    content = json.loads(data)
    node, key = rng.choice(list(places(content)))
    if rng.random() < 0.15:
        del node[key]
    else:
        node[key] = rng.choice(VALUES)
    return json.dumps(content).encode()


def damaged_array(data: bytes, rng: random.Random) -> bytes:
    array = np.load(io.BytesIO(data))
    if array.size and array.ndim and rng.random() < 0.6:
        numbers = [
            -1,
            0,
            1,
            2,
            2**31 - 1,
            -(2**31),
            *([math.nan, math.inf, 1e308] * (array.dtype.kind == "f")),
        ]
        with np.errstate(all="ignore"):
            where = rng.choice([0, rng.randrange(array.size), slice(None)])
            array.flat[where] = np.array(rng.choice(numbers)).astype(array.dtype)
    else:
        flat = array.ravel()
        changes = [flat[:-1], flat[:1], flat[:0], flat[::-1], array.T, array[None], array.sum(), array != 0]
        array = rng.choice([*changes, array.astype(float)])
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def model(rng: random.Random, folder: Path) -> None:
    from betyg.store.model_file import DOCUMENT, load_model

    data = good_model(rng.choice(CLASSIFIERS))
    members = samples.unzipped(data)
    if rng.random() < 0.15:
        data = damaged_within(data, rng)
    else:
        name = rng.choice([DOCUMENT, rng.choice(list(members))])
        change = damaged_json if name == DOCUMENT else damaged_array
        data = samples.zipped({**members, name: change(members[name], rng)})
    (folder / "model.betyg").write_bytes(data)
    loaded = load_model(folder / "model.betyg")
    table = features().assign(**{name: 1.0 for name in loaded.columns if name not in features()})
    with np.errstate(all="ignore"):
        for part in loaded.prompt_models.values():
            try:
                scores = part.grade(table)
            except DataError as error:
                raise UserError(str(error)) from error
            part.norms.flags(part.norms.measure(table, None), table)
            assert (np.isfinite(scores["value"]) & scores["confidence"].between(0, 1)).all()
            scores.to_csv(io.BytesIO())


TARGETS: dict[str, Callable[[random.Random, Path], None]] = {
    "upload": upload,
    "grade-sheet": grade_sheet,
    "table": table,
    "document": document,
    "conll": conll,
    "model": model,
}


class Outcome(NamedTuple):
    counts: Counter[str]
    crashes: dict[str, str]
    """The first case's number and traceback for each place that raised."""
    slowest: float


def fuzz(target: str, cases: range, before_each: Callable[[], None] = lambda: None) -> Outcome:
    counts, crashes, slowest = Counter[str](), {}, 0.0
    allowed = (UserError, FeaturizerError) if target == "conll" else UserError
    with tempfile.TemporaryDirectory() as folder:
        for case in cases:
            before_each()
            start = time.process_time()
            try:
                TARGETS[target](random.Random(case), Path(folder))
                counts["read"] += 1
            except allowed:
                counts["refused"] += 1
            except Exception as error:
                counts["crashed"] += 1
                frame = traceback.extract_tb(error.__traceback__)[-1]
                crashes.setdefault(
                    f"{frame.filename}:{frame.lineno}", f"case {case}\n{traceback.format_exc()}"
                )
            slowest = max(slowest, time.process_time() - start)
    return Outcome(counts, crashes, slowest)
