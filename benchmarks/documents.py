"""Our text of documents beside LibreOffice's, on files that it has saved itself, and the time for a class.

    python -m benchmarks.documents [agreement] [speed] [--against PYTHON]

PYTHON is the interpreter of another version of betyg, which then reads the same files. Needs `soffice`.
"""

import argparse
import json
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.sax.saxutils import escape

import pandas as pd

from betyg.data.demo import DEMO_ESSAYS
from betyg.wording.formatting import columns
from tests.support import samples

FORMATS = {"docx": "docx", "odt": "odt", "html": "html:HTML (StarWriter)", "pdf": "pdf"}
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
READER = """
import json, sys, time
from betyg.files.essays import read_essays
try:
    from betyg.options import ReadOptions
except ImportError:
    from betyg.settings import Reading as ReadOptions
start = time.process_time()
try:
    found = read_essays(sys.argv[1], ReadOptions())
    texts = dict(zip(found.ids, found.texts))
except ValueError:
    texts = {}
print(json.dumps([time.process_time() - start, texts]))
"""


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


def read(python: str, folder: Path) -> tuple[float, dict[str, str]]:
    seconds, texts = json.loads(subprocess.check_output([python, "-P", "-c", READER, folder]))
    return seconds, texts


def agreement(pythons: dict[str, str], folder: Path, seed: int) -> None:
    """The documents with the same words as LibreOffice's own text, and those with its paragraphs too."""
    rng, layouts = random.Random(seed), list(LAYOUTS) * 4
    for number, (layout, essay) in enumerate(zip(layouts, essays(len(layouts), seed), strict=True)):
        (folder / f"{layout}-{number}.fodt").write_text(flat_odt(essay, layout, rng), encoding="utf-8")
    right = {
        p.stem: p.read_text("utf-8-sig") for p in convert(folder, "txt", "txt:Text (encoded):UTF8").iterdir()
    }
    # LibreOffice's text has a footnote's mark, and not the footnote.
    right = {id: re.sub(r"(?m)1$", "", text) if "footnotes" in id else text for id, text in right.items()}
    rows = []
    for ending, target in FORMATS.items():
        saved = convert(folder, ending, target)
        for version, python in pythons.items():
            texts = read(python, saved)[1]
            pairs = {id: (paragraphs_of(texts.get(id, "")), paragraphs_of(right[id])) for id in right}
            words = sum(" ".join(ours) == " ".join(theirs) for ours, theirs in pairs.values())
            wrong = sorted(id for id, (ours, theirs) in pairs.items() if ours != theirs)
            rows.append([ending, version, len(right), words, len(right) - len(wrong)])
            if version == "this" and wrong:
                print(f"{ending} differs in: {', '.join(wrong)}")
    print(columns(["format", "version", "files", "same words", "same paragraphs"], rows))


def speed(pythons: dict[str, str], folder: Path, seed: int) -> None:
    """A class in a new process, with the import of the format's library. The least of five runs."""
    rows = []
    for kind, runs in {"a run a paragraph": False, "a run every other word": True}.items():
        (place := folder / kind).mkdir()
        for number, essay in enumerate(essays(30, seed)):
            (place / f"{number}.docx").write_bytes(samples.docx(essay, in_runs=runs))
        times = [min(read(python, place)[0] for _ in range(5)) for python in pythons.values()]
        rows.append([kind, *(f"{time:.2f}" for time in times), f"{times[0] / times[-1]:.2f}"])
    print(columns(["30 Word files", *(f"{version}, CPU s" for version in pythons), "ratio"], rows))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", default=["agreement", "speed"])
    parser.add_argument("--against", metavar="PYTHON")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, help="a new folder to leave the files in")
    asked = parser.parse_args()
    pythons = {"this": sys.executable} | ({"other": asked.against} if asked.against else {})
    with tempfile.TemporaryDirectory() as temporary:
        folder = (asked.keep or Path(temporary)).resolve()
        folder.mkdir(exist_ok=True)
        for part in asked.parts:
            {"agreement": agreement, "speed": speed}[part](pythons, folder, asked.seed)


if __name__ == "__main__":
    main()
