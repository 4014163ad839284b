"""Annotations and feature values, kept on disk between runs. They hold essays' words, so they are private.

An entry is one file, which starts with a digest of its key, its stamp and its content. One that is damaged,
half written, or made by other code or another pack is simply not found, so writers need no lock or rename.
diskcache and joblib's `Memory` don't fit: both unpickle what they find in the folder.
"""

import hashlib
import logging
import os
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import platformdirs

from featurizer.errors import FeaturizerError

KINDS = ("annotations", "features", "encodings")
DIGEST_BYTES = 32
DEFAULT_MEGABYTES = 2_000
"""Enough for 100,000 essays of 400 words."""
DEFAULT_DAYS = 30
QUICK_ENTRIES = 5_000
"""So many are looked through in a twentieth of a second. A larger cache is trimmed at most once an hour."""
TRIMMED = "trimmed"


def default_folder() -> Path:
    return Path(os.environ.get("BETYG_CACHE") or platformdirs.user_cache_dir("betyg")).expanduser()


class CacheStore:
    """The entries of one kind for one `setting`. One with another `stamp` is stale, and gets replaced."""

    def __init__(self, folder: Path, kind: str, setting: str, stamp: str) -> None:
        self._folder = folder / kind
        self._setting = setting.encode(errors="surrogatepass") + b"\0"
        self._stamp = stamp.encode()
        self._writable = True

    def _path(self, text: str) -> Path:
        key = hashlib.sha256(self._setting + text.encode(errors="surrogatepass")).hexdigest()
        return self._folder / key[:2] / f"{key[2:40]}.entry"

    def _digest(self, path: Path, content: bytes) -> bytes:
        return hashlib.sha256(path.name.encode() + self._stamp + content).digest()

    def get(self, text: str) -> bytes | None:
        path = self._path(text)
        try:
            stored = path.read_bytes()
        except OSError:
            return None
        content = stored[DIGEST_BYTES:]
        return content if stored[:DIGEST_BYTES] == self._digest(path, content) else None

    def put(self, text: str, content: bytes) -> None:
        """A cache that can't be written to costs time, but never a run."""
        if not self._writable:
            return
        path = self._path(text)
        try:
            self._write(path, self._digest(path, content) + content)
        except OSError as error:
            self._writable = False
            logging.getLogger(__name__).warning(
                "Warning: going on without the cache %s (%s).", self._folder, error.strerror
            )

    def _write(self, path: Path, stored: bytes) -> None:
        if not path.parent.is_dir():
            for folder in (self._folder.parent, self._folder, path.parent):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with open(path, "wb", opener=partial(os.open, mode=0o600)) as file:
            file.write(stored)


def bounds() -> tuple[float, float]:
    """The most megabytes that the cache holds, and the most days that it keeps an entry."""
    try:
        megabytes = float(os.environ.get("BETYG_CACHE_MB") or DEFAULT_MEGABYTES)
        return megabytes, float(os.environ.get("BETYG_CACHE_DAYS") or DEFAULT_DAYS)
    except ValueError as error:
        raise FeaturizerError("BETYG_CACHE_MB and BETYG_CACHE_DAYS must be numbers, such as 30.") from error


def trim(folder: Path, at_once: bool = False) -> None:
    """Delete the entries that are too old, and then the oldest until the rest fit."""
    (megabytes, days), now, marker = bounds(), time.time(), folder / TRIMMED
    with suppress(OSError):
        if not at_once and 0 <= now - marker.stat().st_mtime < 3600:
            return
    found = []
    for path in (path for kind in KINDS for path in _entries(folder, kind)):
        with suppress(OSError):
            status = path.stat()
            found.append((status.st_mtime, status.st_size, path))
    room = megabytes * 1e6
    for written, size, path in sorted(found, key=lambda entry: -entry[0]):
        if (room := room - size) < 0 or now - written > days * 86_400:
            with suppress(OSError):
                path.unlink()
    with suppress(OSError):
        marker.unlink(missing_ok=True)
        if len(found) > QUICK_ENTRIES:
            marker.touch(0o600)


def _entries(folder: Path, kind: str) -> Iterator[Path]:
    return (folder / kind).glob("[0-9a-f][0-9a-f]/*.entry")


def usage(folder: Path) -> dict[str, int]:
    """The number of entries of each kind, and their `bytes`."""
    found = dict.fromkeys((*KINDS, "bytes"), 0)
    for kind in KINDS:
        for path in _entries(folder, kind):
            with suppress(FileNotFoundError):
                found["bytes"] += path.stat().st_size
                found[kind] += 1
    return found


def clear(folder: Path) -> None:
    """Delete every entry, and nothing else that the folder may hold."""
    (folder / TRIMMED).unlink(missing_ok=True)
    for kind in KINDS:
        for path in _entries(folder, kind):
            path.unlink(missing_ok=True)
        for emptied in (*(folder / kind).glob("[0-9a-f][0-9a-f]"), folder / kind):
            with suppress(OSError):
                emptied.rmdir()
