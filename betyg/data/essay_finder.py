"""Finding an essay by what a user calls it: its id, its file or its pupil."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import PurePosixPath

from betyg.data import headers
from betyg.school.roster import Roster, pupil_named

DOCUMENT_ENDINGS = (
    ".txt", ".text", ".md", ".docx", ".odt", ".pdf", ".html", ".htm", ".docm", ".dotx",
    ".conllu", ".conll", ".doc", ".rtf", ".pages", ".gdoc", ".wps",
    ".jpg", ".jpeg", ".png", ".heic", ".heif", ".gif", ".webp", ".tif", ".tiff", ".bmp",
)  # fmt: skip
"""What a grade list may leave out of a file's name."""


def _folded(name: str) -> str:
    return headers.fold(name).replace("\\", "/")


def without_ending(name: str) -> str:
    stem, _, ending = name.strip().rpartition(".")
    return stem if f".{ending.lower()}" in DOCUMENT_ENDINGS else name


KEYS: tuple[Callable[[str], str], ...] = (
    str.strip,
    _folded,
    lambda name: without_ending(_folded(name)),
    lambda name: PurePosixPath(without_ending(_folded(name))).name,
)
"""From strict to lenient. A name is joined by the first that finds any essay, if it finds just one."""


class EssayFinder:
    """Finds essays by id, and those from a platform's download by their files' names as well."""

    def __init__(self, ids: Sequence[str], files: Sequence[str] = ()) -> None:
        self._indexes: list[dict[str, list[int]]] = [defaultdict(list) for _ in KEYS]
        for key, index in zip(KEYS, self._indexes, strict=True):
            for position, id in enumerate(ids):
                index[key(id)].append(position)
        self._in_folders = any("/" in id for id in ids)
        self._ids = ids
        self._by_file = EssayFinder(files) if any(files) else None

    def __call__(self, name: str) -> list[int]:
        """The positions of the essays that the name may mean, as an id or as a pupil's name."""
        if (found := self.by_id(name)) or "/" in name:
            return found
        pupil = self._roster.find(name).pupil
        return [int(pupil.id)] if pupil else []

    def by_id(self, name: str) -> list[int]:
        if not name.strip():
            return []
        keys = KEYS[:-1] if self.names_folder(name) else KEYS
        found = (index.get(key(name)) for key, index in zip(keys, self._indexes, strict=False))
        return next(filter(None, found), []) or (self._by_file.by_id(name) if self._by_file else [])

    def names_folder(self, name: str) -> bool:
        """9B/anna must not find 9A/anna."""
        return self._in_folders and "/" in _folded(name)

    @cached_property
    def _roster(self) -> Roster:
        return Roster(replace(pupil_named(id), id=str(at)) for at, id in enumerate(self._ids))
