"""A pack's sources.toml: what each part was made from, by whom and on what terms. It is also the recipe."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from featurizer.errors import FeaturizerError
from featurizer.pack import SOURCES, Pack

USES = {
    "treebank": "tagger",
    "lexicon": "tagger",
    "tagger-text": "tagger",
    "udpipe": "tagger",
    "hunspell": "spelling",
    "edited": "edited",
    "edited-frequencies": "edited",
    "edited-lm": "edited",
    "informal": "informal",
    "informal-frequencies": "informal",
    "informal-lm": "informal",
    "pos-lm": "pos",
    "errors": "detector",
    "correct": "detector",
    "rule-text": "proofreading",
}
"""What a file can be used as, each also an option of `betyg pack build`, and the part that it goes into."""

PARTS = ("tagger", "spelling", "edited", "informal", "pos", "detector", "proofreading")


@dataclass(frozen=True)
class PackSource:
    use: str
    file: Path
    credit: str = ""
    terms: str = ""
    every: int = 1
    """Only one line in so many is read, so that a large source doesn't drown the others."""
    held_out: int = 0
    """Of labelled sentences, one in so many is left out, to measure on."""


def read_sources(pack: Pack) -> list[PackSource]:
    if not (pack.path / SOURCES).is_file():
        return []
    try:
        entries = pack.declarations(SOURCES).get("source", [])
        sources = [PackSource(**{**entry, "file": Path(entry["file"])}) for entry in entries]
        valid = all(one.use in USES and isinstance(one.every, int) and one.every > 0 for one in sources)
    except (TypeError, KeyError):
        valid = False
    if not valid:
        raise FeaturizerError(
            f"{pack.path / SOURCES}: a [[source]] has a file and a use ({', '.join(USES)}), "
            "and may have a credit, terms and a positive number as every."
        )
    return sources


def located(sources: Iterable[PackSource], data: Path) -> list[PackSource]:
    return [replace(source, file=data / source.file) for source in sources]


def write_sources(path: Path, sources: Iterable[PackSource]) -> None:
    blocks = [
        "# What this pack was made from. Fill in your own files' credit and terms before you share it.\n"
    ]
    for source in sources:
        fields = {**vars(source), "file": source.file.as_posix()}
        # These strings and numbers are written the same in JSON as in TOML.
        rows = [
            f"{key} = {json.dumps(value, ensure_ascii=False)}\n"
            for key, value in fields.items()
            if (key, value) not in (("every", 1), ("held_out", 0))
        ]
        blocks.append("[[source]]\n" + "".join(rows))
    path.write_text("\n".join(blocks), encoding="utf-8", errors="replace", newline="\n")
