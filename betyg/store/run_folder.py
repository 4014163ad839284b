"""A run's folder: whose it is, and writing it without harm to what was there."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from betyg.files.output import check_writable, refuse_overwrite, to_json, write_atomically
from betyg.files.source import read_as
from betyg.wording.errors import UserError

FORMAT = 1
RESULT, CLAIM, OPENINGS, CHECKPOINT = "result.json", "input.json", "test.json", "checkpoint"
TRAINED = (
    "model.betyg", "predictions.csv", "reserved.csv", "reserved.sealed", "candidates.csv", "ranking.csv",
    "tables", "report.html", RESULT,
)  # fmt: skip
"""What training writes. The result comes last, and marks the run as finished."""
TESTED = ("test-predictions.csv", "test-report.html")
_LOCK, _NEW, _OLD = ".lock", ".unfinished", ".replaced"


def write_json(path: Path, content: dict[str, Any]) -> None:
    with write_atomically(path) as temporary:
        temporary.write_text(to_json({"format": FORMAT, **content}) + "\n", encoding="utf-8")


def read_json(path: Path) -> dict[str, Any]:
    with read_as(str(path)):
        content = dict(json.loads(path.read_bytes()))
        if content["format"] > FORMAT:
            raise UserError("training.newer_run", path=path)
        return content


def read_result(folder: Path) -> dict[str, Any]:
    if (folder / RESULT).is_file():
        return read_json(folder / RESULT)
    if (folder / CLAIM).is_file():
        raise UserError("training.interrupted", folder=folder)
    if folder.is_file() and folder.with_name(RESULT).is_file():
        raise UserError("training.file_of_run", path=folder, folder=folder.parent)
    raise UserError("training.no_run", folder=folder)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other commands from writing the run, and stop at once if one of its files can't be replaced."""
    check_writable(folder, folder=True)
    for name in (*TRAINED, *TESTED):
        for file in (folder / name, *(folder / name).glob("*.csv")):
            if file.is_file():
                check_writable(file)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(folder / _LOCK).acquire(blocking=False)
    except Timeout as error:
        raise UserError("training.busy", folder=folder) from error
    with held:
        yield


@contextmanager
def claimed(folder: Path, digest: str, *inputs: object) -> Iterator[None]:
    """Hold the folder for a run of the essays with this digest. A failure that leaves no work frees it."""
    _check_free(folder, digest, inputs)
    is_new = not folder.exists()
    with locked(folder):
        _check_free(folder, digest, inputs)
        write_json(folder / CLAIM, {"digest": digest})
        try:
            yield
        finally:
            if not any((folder / name).exists() for name in (RESULT, CHECKPOINT, OPENINGS)):
                (folder / CLAIM).unlink()
                with suppress(OSError):
                    (folder / _LOCK).unlink()
                    if is_new:
                        folder.rmdir()


def _check_free(folder: Path, digest: str, inputs: tuple[object, ...]) -> None:
    """Refuse a folder where the run would replace its own input, another input's run, or anything else."""
    if folder.exists() and not folder.is_dir():
        raise UserError("training.folder_is_file", folder=folder)
    names = (*TRAINED, *TESTED, CLAIM, OPENINGS, CHECKPOINT)
    for name in names:
        refuse_overwrite(folder / name, *inputs)
    if (folder / CLAIM).is_file():
        if read_json(folder / CLAIM).get("digest") != digest:
            raise UserError("training.other_input", folder=folder)
    elif taken := [name for name in names if (folder / name).exists()]:
        raise UserError("training.folder_taken", folder=folder, file=taken[0])


@contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """A place to write `TRAINED`, which takes the earlier run's place whole or not at all.

    The record of openings stays: the reserved essays have been seen, whichever model comes next.
    """
    new, old = folder / _NEW, folder / _OLD
    for place in (new, old):
        shutil.rmtree(place, ignore_errors=True)
        place.mkdir()
    try:
        yield new
        earlier = [name for name in (*reversed(TRAINED), *TESTED) if (folder / name).exists()]
        _move_all(
            [(folder / name, old / name) for name in earlier] + [(new / n, folder / n) for n in TRAINED]
        )
        shutil.rmtree(folder / CHECKPOINT, ignore_errors=True)
    finally:
        shutil.rmtree(new, ignore_errors=True)
        shutil.rmtree(old, ignore_errors=True)


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    """Windows won't move a file that is open in Excel. What has been moved is then put back."""
    for done, (source, target) in enumerate(moves):
        try:
            source.replace(target)
        except BaseException as error:
            for origin, moved in reversed(moves[:done]):
                moved.replace(origin)
            if isinstance(error, PermissionError):
                raise UserError("training.file_open", path=source) from error
            raise
