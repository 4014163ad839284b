"""Our text of documents beside LibreOffice's, on files that it has saved itself, and the time for a class.

`agreement` needs `soffice`.
"""

import random
import re
import subprocess
import tempfile
from pathlib import Path
from xml.sax.saxutils import escape

import pandas as pd

from benchmarks import processes
from benchmarks.harness import Rows, Trial, benchmark
from betyg.data.demo import DEMO_ESSAYS
from betyg.files.documents.reading import read_document
from betyg.files.source import Source
from featurizer.passages.passage import blanked
from tests.support import samples

FORMATS = {"docx": "docx", "odt": "odt", "html": "html:HTML (StarWriter)", "rtf": "rtf", "pdf": "pdf"}
PLAIN_TEXT = "txt:Text (encoded):UTF8"
SPACED = 'fo:margin-bottom="0.28cm"'
LAYOUTS = {
    "spaced": SPACED,
    "indented": 'fo:text-indent="0.8cm"',
    "empty lines": "",
    "unmarked": "",
    "double-spaced": 'fo:line-height="200%" fo:text-indent="1.25cm"',
    "justified": f'{SPACED} fo:text-align="justify" fo:line-height="150%"',
    "two columns": SPACED,
    "header and footer": f'{SPACED} fo:line-height="200%"',
    "footnotes": SPACED,
    "links and styles": SPACED,
}
FONTS = ("Liberation Serif", "Liberation Sans", "Carlito", "DejaVu Sans")
NAMESPACES = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for prefix, name in {
        "office": "office",
        "text": "text",
        "style": "style",
        "fo": "xsl-fo-compatible",
    }.items()
)
CLASS_SIZE, GRADED = 30, 8


def flat_odt(paragraphs: list[str], layout: str, rng: random.Random) -> str:
    body = [escape(paragraph) for paragraph in paragraphs]
    if layout == "footnotes":
        note = '<text:note text:note-class="footnote"><text:note-body><text:p text:style-name="note">'
        body[1] += f"{note}Skolverket, rapport om läsning.</text:p></text:note-body></text:note>"
    if layout == "links and styles":
        link = r'<text:a xlink:href="https://example.org/">\1</text:a>'
        body = [re.sub(r"\b(och \w+)", link, paragraph) for paragraph in body]
        body = [
            re.sub(r"(?<= )([a-z]{2})(?=[a-z]{5} )", r'<text:span text:style-name="b">\1</text:span>', p)
            for p in body
        ]
    gap = '<text:p text:style-name="p"/>' if layout == "empty lines" else ""
    text = gap.join(f'<text:p text:style-name="p">{paragraph}</text:p>' for paragraph in body)
    margins = (
        "<style:header><text:p>Alva Åkerlind, 9B</text:p></style:header>"
        "<style:footer><text:p>Sida <text:page-number/></text:p></style:footer>"
    )
    font = f'fo:font-family="{rng.choice(FONTS)}" fo:font-size="{rng.choice((11, 12, 14))}pt"'
    return f"""<?xml version="1.0" encoding="UTF-8"?>
    <office:document {NAMESPACES} xmlns:xlink="http://www.w3.org/1999/xlink" office:version="1.3"
     office:mimetype="application/vnd.oasis.opendocument.text"><office:automatic-styles>
    <style:style style:name="p" style:family="paragraph">
     <style:paragraph-properties {LAYOUTS[layout]}/><style:text-properties {font}/></style:style>
    <style:style style:name="note" style:family="paragraph">
     <style:text-properties fo:font-size="10pt"/></style:style>
    <style:style style:name="b" style:family="text">
     <style:text-properties fo:font-weight="bold"/></style:style>
    <style:page-layout style:name="a4"><style:page-layout-properties fo:page-width="21cm"
     fo:page-height="29.7cm" fo:margin="2cm">
     <style:columns fo:column-count="{2 if layout == "two columns" else 1}" fo:column-gap="1cm"/>
    </style:page-layout-properties></style:page-layout></office:automatic-styles>
    <office:master-styles><style:master-page style:name="Standard" style:page-layout-name="a4">
    {margins if layout == "header and footer" else ""}</style:master-page></office:master-styles>
    <office:body><office:text>{text}</office:text></office:body></office:document>"""


def essays(count: int, seed: int) -> list[list[str]]:
    """The paragraphs of demo essays, joined two by two so that most fill more than a page."""
    texts = list(pd.read_csv(DEMO_ESSAYS)["text"].sample(2 * count, random_state=seed))
    pairs = (f"{first}\n{second}" for first, second in zip(texts[:count], texts[count:], strict=True))
    return [paragraphs_of(text) for text in pairs]


def paragraphs_of(text: str) -> list[str]:
    """A PDF's reader leaves a line that ends in a hyphen to the tokeniser."""
    return [
        " ".join(line.split()) for line in re.sub(r"(?<=\w-)\n(?=\w)", "", text).splitlines() if line.strip()
    ]


def convert(folder: Path, ending: str, target: str) -> Path:
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", target, "--outdir", str(folder / ending)]
    subprocess.run([*command, *map(str, folder.glob("*.fodt"))], check=True, capture_output=True)
    return folder / ending


def body_text(path: Path) -> str:
    """LibreOffice's text has a footnote's mark, and not the footnote."""
    content = read_document(Source.of_path(path), None)
    return blanked(content.text, (span for span in content.styles if span.style in ("note", "note_mark")))


@benchmark
def agreement(trial: Trial) -> Rows:
    """The documents with the same words as LibreOffice's own text, and those with its paragraphs too."""
    seed = trial.seed + 1  # The readers were developed on seed 0.
    rng, layouts, rows = random.Random(seed), list(LAYOUTS) * (1 if trial.quick else 4), []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for number, (layout, essay) in enumerate(zip(layouts, essays(len(layouts), seed), strict=True)):
            (folder / f"{layout}-{number}.fodt").write_text(flat_odt(essay, layout, rng), encoding="utf-8")
        plain = {
            path.stem: path.read_text("utf-8-sig") for path in convert(folder, "txt", PLAIN_TEXT).iterdir()
        }
        right = {id: re.sub(r"(?m)1$", "", text) if "footnotes" in id else text for id, text in plain.items()}
        for ending, target in FORMATS.items():
            saved = convert(folder, ending, target)
            pairs = [
                (paragraphs_of(body_text(saved / f"{id}.{ending}")), paragraphs_of(right[id])) for id in right
            ]
            words = sum(" ".join(ours) == " ".join(theirs) for ours, theirs in pairs)
            trial.expect(f"The share of {ending} files with the same words", words / len(pairs), least=1)
            paragraphs = sum(ours == theirs for ours, theirs in pairs)
            rows.append(
                {
                    "format": ending,
                    "files": len(pairs),
                    "same words": words,
                    "same paragraphs too": paragraphs,
                }
            )
    return rows


@benchmark
def speed(trial: Trial) -> Rows:
    """`betyg suggest` on 30 Word files from a cold start, beside --against."""
    pupils, rows = pd.read_csv(DEMO_ESSAYS).head(CLASS_SIZE), []
    for kind, in_runs in {"a run a paragraph": False, "a run every other word": True}.items():
        with tempfile.TemporaryDirectory() as name:
            folder, grades, out = (Path(name, part) for part in ("class", "grades.csv", "out.csv"))
            folder.mkdir()
            for id, text in zip(pupils["id"], pupils["text"], strict=True):
                (folder / f"{id}.docx").write_bytes(samples.docx(paragraphs_of(text), in_runs=in_runs))
            pupils[["id", "grade"]].head(GRADED).to_csv(grades, index=False)
            command = ("suggest", folder, "--grades", grades, "-o", out)
            times = processes.beside_release(trial.against, *command, rounds=1 if trial.quick else 3)
        trial.expect(f"The time against the other release, with {kind}", times.get("ratio", 1), most=1.2)
        rows.append({"files": kind, **times})
    return rows
