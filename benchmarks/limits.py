"""What reading and analysing cost below the limits, and how quickly input past them is refused.

Each file is read in a process of its own, under a cap on memory and CPU time. The caps need Linux.
"""

import gzip
import io
import json
import random
import re
import struct
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.harness import Rows, Trial, benchmark
from betyg.data.demo import DEMO_ESSAYS
from betyg.limits import ESSAY_CHARS, MB, TOKEN_CHARS
from tests.support import samples

CAP_BYTES, CAP_SECONDS = 1500 * MB, 60
READER = f"""
import json, pathlib, resource, sys, time
resource.setrlimit(resource.RLIMIT_DATA, ({CAP_BYTES}, {CAP_BYTES}))
resource.setrlimit(resource.RLIMIT_CPU, ({CAP_SECONDS}, {CAP_SECONDS}))
from betyg.cli.main import main
main.callback()
from betyg.wording.errors import UserError
from betyg.files.essays import Essays, read_input
from betyg.options import ReadOptions
if sys.argv[1].endswith(".betyg"):
    from betyg import load_model
start = time.process_time()
try:
    path = sys.argv[1]
    found = load_model(path) if path.endswith(".betyg") else read_input(path, ReadOptions())
    problems = found.problems.values() if isinstance(found, Essays) else found.features().iloc[:0, 0]
    outcome = ", ".join([f"rows: {{len(found.ids):,}}", *{{problem.flag for problem in problems}}])
except UserError as error:
    outcome = "refused: " + ("over the limit" if "limit" in str(error) else error.code.partition(".")[2])
peak = int(pathlib.Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) // 1000
print(json.dumps({{"outcome": outcome, "CPU s": f"{{time.process_time() - start:.1f}}", "peak MB": peak}}))
"""


def demo_text() -> str:
    return "\n\n".join(pd.read_csv(DEMO_ESSAYS)["text"])


@benchmark
def essays(trial: Trial) -> Rows:
    """The cost of a character, as a ratio to that in essays of 4,000 characters with the same words."""
    from featurizer.estimator import Featurizer

    text = (demo_text() * 2)[: 40_000 if trial.quick else ESSAY_CHARS]
    bare = " ".join(re.findall(r"\w+", text.lower()))

    def pieces(text: str, size: int) -> list[str]:
        return [text[start : start + size] for start in range(0, len(text), size)]

    kinds = {
        "4,000 characters": pieces(text, 4000),
        "40,000 characters": pieces(text, 40_000),
        "at the limit": [text],
        "no punctuation, 4,000": pieces(bare, 4000),
        "no punctuation, 40,000": pieces(bare, 40_000),
        "no punctuation, near the limit": [bare],
        "words of 1,000 letters": [" ".join(pieces(bare.replace(" ", ""), TOKEN_CHARS))],
    }
    featurizer = Featurizer("sv", "full")
    featurizer.transform([text])  # Loads the pack, and lets every kind find the same words already seen.
    costs = {}
    for name, texts in kinds.items():
        start = time.process_time()
        featurizer.transform(texts)
        costs[name] = (time.process_time() - start) / sum(map(len, texts))
    usual = costs["4,000 characters"]
    trial.expect("The highest cost of a character", max(costs.values()) / usual, most=2)
    return [{"essay": name, "relative cost": f"{cost / usual:.2f}"} for name, cost in costs.items()]


def large_tables(folder: Path, quick: bool) -> Iterator[Path]:
    """Essays of 2,000 bytes with a typographic quotation mark, which doubles what Python needs for them."""
    text, rng = demo_text(), random.Random(0)
    for count in (1000,) if quick else (10_000, 100_000):
        starts = (rng.randrange(len(text) - 1900) for _ in range(count))
        texts = [f"”{text[start : start + 1900]}" for start in starts]
        pd.DataFrame({"text": texts, "grade": "G"}).to_csv(
            path := folder / f"{count}-essays.csv", index_label="id"
        )
        yield path
    values = pd.DataFrame(np.random.default_rng(0).normal(size=(1000, 46))).add_prefix("x")
    header, *rows = values.to_csv(index=False).splitlines()
    path = folder / "100000-by-46-features.csv"
    path.write_text(f"id,{header}\n" + "".join(f"{id},{rows[id % 1000]}\n" for id in range(100_000)))
    yield path


def inflated(package: bytes, part: str, megabytes: int, fill: bytes = b" ") -> bytes:
    """The zip with so much of `fill` added to one member."""
    file, members = io.BytesIO(), samples.unzipped(package)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in members.items():
            with archive.open(name, "w") as member:
                member.write(data)
                for _ in range(megabytes * (name == part)):
                    member.write(fill * MB)
    return file.getvalue()


def understated(package: bytes, part: str) -> bytes:
    size = zipfile.ZipFile(io.BytesIO(package)).getinfo(part).file_size
    return package.replace(struct.pack("<I", size), struct.pack("<I", 1000))


def bombs(folder: Path, quick: bool) -> Iterator[Path]:
    sheet, word = samples.xlsx(samples.essays()), samples.docx()
    text = samples.zipped({"a.txt": b"Ja.", "b.txt": b"Nej."})
    paragraphs = samples.unzipped(word)
    paragraphs["word/document.xml"] = paragraphs["word/document.xml"].replace(
        b"<w:body>", b"<w:body>" + b"<w:p/>" * 1_400_000
    )
    tabs, spans = samples.unzipped(word), samples.unzipped(samples.odt())
    tabs["word/document.xml"] = tabs["word/document.xml"].replace(
        b"<w:r>", b"<w:r>" + b"<w:tab/>" * 390_000, 1
    )
    spans["content.xml"] = spans["content.xml"].replace(b"Min sommar", b"<text:span/>" * 390_000)
    workbook = {"META-INF/manifest.xml": b"", "content.xml": b""}
    repeated = pd.DataFrame({"text": pd.Categorical(["ord " * 250_000] * 2000)})
    makers: dict[str, Callable[[], bytes]] = {
        "10-GB.csv.gz": lambda: gzip.compress(b"a" * 10 * MB) * 1000,
        "900-MB-of-empty-rows.csv.gz": lambda: gzip.compress(b"\n" * 10 * MB) * 90,
        "one-essay-of-50-MB.csv": lambda: b"id,text\na,Ja.\nb," + b"ord " * (50 * MB // 4),
        "1100-MB.zip": lambda: inflated(text, "b.txt", 1100),
        "200-MB.docx": lambda: inflated(word, "word/document.xml", 200),
        "a-million-paragraphs.docx": lambda: samples.zipped(paragraphs),
        "tabs-near-the-limit.docx": lambda: samples.zipped(tabs),
        "spans-near-the-limit.odt": lambda: samples.zipped(spans),
        "tags-near-the-limit.html": lambda: b"<p>a</p>" * 195_000,
        "50-MB.odt": lambda: inflated(samples.odt(), "content.xml", 50),
        "600-MB.xlsx": lambda: inflated(sheet, "xl/worksheets/sheet1.xml", 600),
        "600-MB-declared-as-1-kB.xlsx": lambda: understated(
            inflated(sheet, "xl/styles.xml", 600), "xl/styles.xml"
        ),
        "50-MB.ods": lambda: inflated(samples.zipped(workbook), "content.xml", 50),
        "2-GB.parquet": lambda: repeated.to_parquet(compression="zstd"),
        "100-MB.pdf": lambda: samples.pdf_of(b" " * 100 * MB),
        "200-pages-of-drawing.pdf": lambda: samples.pdf_of(b"0 0 m " * 100_000, pages=200),
        "text-near-the-limit.pdf": lambda: samples.pdf_of(
            b"BT /F1 9 Tf 50 800 Td " + b"(%s) Tj 0 -11 Td " % (b"ord " * 25) * 65 + b"ET", pages=30
        ),
        "900-MB.betyg": lambda: inflated(samples.zipped({"model.json": b"{}"}), "model.json", 900),
    }
    for name, make in list(makers.items())[:: 7 if quick else 1]:
        (folder / name).write_bytes(make())
        yield folder / name


def read_capped(files: Callable[[Path, bool], Iterator[Path]], trial: Trial) -> Rows:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for path in files(Path(folder), trial.quick):
            run = subprocess.run([sys.executable, "-c", READER, path], capture_output=True, text=True)
            trial.expect(f"The exit code for {path.name}", abs(run.returncode), most=0)
            result = {"outcome": run.stderr[-60:].strip()} if run.returncode else json.loads(run.stdout)
            rows.append({"file": path.name, **result})
            path.unlink()
    return rows


@benchmark
def tables(trial: Trial) -> Rows:
    """Large tables below the limits."""
    return read_capped(large_tables, trial)


@benchmark
def caps(trial: Trial) -> Rows:
    """Files near and past the limits."""
    return read_capped(bombs, trial)
