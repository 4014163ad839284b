"""Digests of the code that makes annotations and features, so that nothing outlives the code that made it."""

import hashlib
from collections.abc import Iterable
from functools import cache
from importlib import metadata
from pathlib import Path

_ROOT = Path(__file__).parents[1]
_TAGGING = (
    "annotation/",
    "annotator.py",
    "passages/characters.py",
    "passages/paragraphs.py",
    "pack.py",
    "runtime/packing.py",
    "lexicon/spelling.py",
)
"""The modules that can change an annotation."""

# Read on import, as the modules are: a file that is edited later isn't the code that runs.
_SOURCES = {
    path.relative_to(_ROOT).as_posix(): hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()
    for path in _ROOT.rglob("*.py")
}


def _version(package: str) -> str:
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return ""


def _stamp(modules: Iterable[str], packages: Iterable[str]) -> str:
    parts = [*(_SOURCES[name] for name in sorted(modules)), *map(_version, packages)]
    return hashlib.sha256(" ".join(parts).encode()).hexdigest()


@cache
def annotation_stamp() -> str:
    modules = [name for name in _SOURCES if name.startswith(_TAGGING)]
    return _stamp(modules, ["ufal.udpipe"])


@cache
def spelling_stamp() -> str:
    return _stamp(["lexicon/spelling.py"], ["chunspell", "hunspell-sv"])


@cache
def feature_stamp() -> str:
    return annotation_stamp() + spelling_stamp() + _stamp(_SOURCES, ["ufal.kenlm"])
