"""A language pack: a folder of declarations (TOML) and trained models."""

import hashlib
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.resources import files
from pathlib import Path
from typing import Any

from featurizer.errors import FeaturizerError

MANIFEST = "pack.toml"
SOURCES = "sources.toml"
PROOFREADING = "proofreading"
"""The folder of the checker's rule book and models."""
FORMAT = 1


@dataclass(frozen=True)
class Pack:
    """Hashable, so that each part of the featurizer can load what it needs once a process."""

    path: Path
    state: int = field(default=0, repr=False)
    """Tells the folder as it is now from the same folder before a change, whose parts may be loaded still."""

    def has(self, name: str) -> bool:
        return (self.path / name).is_file()

    def file(self, name: str) -> Path:
        path = self.path / name
        if not path.is_file():
            raise FeaturizerError(f"The pack {self.path} lacks {name}. Build it with `betyg pack build`.")
        return path

    def declarations(self, name: str) -> dict[str, Any]:
        """The parsed content of one of the pack's TOML files."""
        path = self.file(name)
        try:
            return tomllib.loads(path.read_text(encoding="utf-8-sig"))
        except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
            raise FeaturizerError(f"{path} is not valid TOML in UTF-8: {error}.") from error

    @cached_property
    def language(self) -> str:
        language = self.declarations(MANIFEST).get("language")
        if not isinstance(language, str):
            raise FeaturizerError(f'{self.file(MANIFEST)} must name its language, as in language = "sv".')
        return language

    @cached_property
    def fingerprint(self) -> str:
        """Changes with every file that can change an annotation, or a feature of version 1."""
        return self.digest("*")

    @cached_property
    def whole_fingerprint(self) -> str:
        """Changes with the files in its folders too, which the features of version 2 also read."""
        return _digest(_all_working_files(self.path))

    def digest(self, *patterns: str) -> str:
        """Of the files with such names, whatever line ends a checkout gave the declarations."""
        return _digest(path for path in _working_files(self.path) if any(map(path.match, patterns)))


def _digest(paths: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in paths:
        content = path.read_bytes()
        if path.suffix == ".toml":
            content = content.replace(b"\r\n", b"\n")
        digest.update(path.name.encode() + b"\0" + content)
    return digest.hexdigest()[:16]


def _all_working_files(pack: Path) -> list[Path]:
    folders = sorted(path for path in pack.iterdir() if path.is_dir() and not path.name.startswith("."))
    return [path for folder in (pack, *folders) for path in _working_files(folder)]


def _working_files(folder: Path) -> list[Path]:
    """All but the credits and hidden files."""
    return [
        path
        for path in sorted(folder.iterdir(), key=lambda path: path.name)
        if path.is_file() and path.suffix != ".md" and path.name != SOURCES and not path.name.startswith(".")
    ]


def shipped_packs() -> dict[str, Path]:
    root = Path(str(files("betyg_resources")))
    return {manifest.parent.name: manifest.parent for manifest in sorted(root.glob(f"*/{MANIFEST}"))}


def load_pack(lang: str | Path) -> Pack:
    """Open a language pack. Its parts are read when they are first needed.

    Parameters
    ----------
    lang
        The name of a shipped pack, `sv` or `en`, or the folder of one that `betyg pack build` has made.

    Returns
    -------
    Pack
        The same object for as long as the folder is unchanged.

    Raises
    ------
    FeaturizerError
        If there is no such pack, or it has a newer format.

    Examples
    --------
    >>> from featurizer import load_pack
    >>> load_pack("sv").language
    'sv'
    """
    shipped = shipped_packs()
    path = shipped.get(str(lang), Path(lang))
    if not (path / MANIFEST).is_file():
        raise FeaturizerError(
            f"There is no language pack {str(lang)!r}. Give {', '.join(shipped)} "
            f"or a folder with a {MANIFEST}."
        )
    found = [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in _all_working_files(path)]
    return _open(path.resolve(), hash(tuple(found)))


@cache
def _open(path: Path, state: int) -> Pack:
    pack = Pack(path, state)
    if (found := pack.declarations(MANIFEST).get("format")) != FORMAT:
        remedy = f"Write format = {FORMAT} in its {MANIFEST}" if found is None else "Upgrade betyg"
        raise FeaturizerError(f"The pack {path} has format {found}, and this betyg reads {FORMAT}. {remedy}.")
    return pack
