"""Writing what a teacher goes on working in. A file that has changed since betyg wrote it is never lost.

A workbook, document or page carries a seal. A plain table has no room for one, so a hidden file beside it
holds a digest of each column.
"""

import hashlib
import json
import re
import shutil
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import Any

from betyg.data import headers
from betyg.data.grades import DASHES
from betyg.data.suggestion_columns import given_column
from betyg.data.table import Table
from betyg.files.output import write_atomically
from betyg.files.seals import EARLIER_COPY, SEALED_ENDINGS, Seal, seal_of, sealed
from betyg.files.source import Source
from betyg.files.tables.reading import read_table
from betyg.notices import warn
from betyg.wording.errors import UserError
from betyg.wording.messages import Message
from classifiers.scale import as_number

SUGGESTIONS = "suggestions"


def write_output(path: Path, data: bytes, kind: str) -> None:
    """Write the file. If one with work of hers stands there, it is first copied to NAME.earlier-N."""
    has_seal = path.suffix.lower() in SEALED_ENDINGS
    table = None if has_seal else _table_in(Source.of_bytes(path.name, data))
    if path.is_file() and not (
        (_is_unchanged(path) if has_seal else _is_carried_over(path, table)) and _keeps_grades(path, data)
    ):
        names = (path.with_stem(f"{path.stem}.earlier-{number}") for number in count(1))
        copy = next(name for name in names if not name.exists())
        with write_atomically(copy) as temporary:
            shutil.copy2(path, temporary)
        warn(Message("writing.kept_copy", name=path, copy=copy))
    with write_atomically(path) as temporary:
        temporary.write_bytes(sealed(data, kind) if has_seal else data)
    if table and path.is_file():
        record = {"kind": kind, "columns": {name: _digest(cells) for name, cells in _columns(table).items()}}
        with write_atomically(_record_path(path)) as temporary:
            temporary.write_text(json.dumps(record), encoding="utf-8")


def write_outputs(folder: Path, files: Iterable[tuple[str, bytes]], kind: str) -> list[Path]:
    """Write the files, and remove those of the same kind that an earlier run has left in the folder."""
    paths = []
    for name, data in files:
        write_output(folder / name, data, kind)
        paths.append(folder / name)
    # A Mac or Windows may list a file in another letter case or Unicode form than it was written in.
    new = {(found.st_dev, found.st_ino) for found in map(Path.stat, paths)}
    names = {headers.fold(path.name) for path in paths}
    others = [
        path
        for path in sorted(folder.iterdir() if paths else ())
        if path.suffix.lower() in SEALED_ENDINGS and path.is_file() and not EARLIER_COPY.search(path.name)
        if not (headers.fold(path.name) in names and (path.stat().st_dev, path.stat().st_ino) in new)
    ]
    stale = [path for path in others if seal_of(path.read_bytes()) == Seal(kind, True)]
    for path in stale:
        path.unlink()
    endings = {path.suffix for path in paths if path.suffix == ".docx"}
    left = [path for path in others if path not in stale and path.suffix in endings and path.name[:2] != "~$"]
    for code, found in (("removed_stale", stale), ("left_stale", left)):
        if found:
            warn(Message(f"writing.{code}", name=folder, files=[path.name for path in found]))
    return paths


def refuse_changed(paths: Iterable[Path]) -> None:
    """Stop, before the work, if one of these sealed files is there and isn't as betyg wrote it."""
    if changed := [str(path) for path in paths if path.is_file() and not _is_unchanged(path)]:
        raise UserError("writing.changed", files=changed, count=len(changed))


def was_written(path: Path, kind: str) -> bool:
    """Whether it is known that betyg wrote such a file here. An edited workbook no longer shows it."""
    if path.suffix.lower() not in SEALED_ENDINGS:
        return path.is_file() and _record(path).get("kind") == kind
    seal = seal_of(path.read_bytes()) if path.is_file() else None
    return seal is not None and seal.kind == kind


def _is_unchanged(path: Path) -> bool:
    data = path.read_bytes()
    return not data or bool((seal := seal_of(data)) and seal.is_unbroken)


def _is_carried_over(path: Path, new: Table | None) -> bool:
    """Whether each column of the plain table is as betyg wrote it, or has all its cells in the new table."""
    if not path.stat().st_size:
        return True
    old = _table_in(Source.of_path(path))
    if not (old and new) or old.warnings or old.cells.index[-1] > len(old.cells) + 1:
        return False
    digests, carried = _record(path).get("columns", {}), _columns(new)
    return all(
        _digest(cells) == digests.get(name) or cells <= carried.get(name, set())
        for name, cells in _columns(old).items()
    )


def _keeps_grades(path: Path, data: bytes) -> bool:
    """The grades that betyg has copied into its table may stand nowhere else."""
    if not (was_written(path, SUGGESTIONS) and (old := _graded(Source.of_path(path)))):
        return True
    return old <= _graded(Source.of_bytes(path.name, data))


def _graded(source: Source) -> set[str]:
    table = _table_in(source)
    return {id for id, _ in _columns(table)[given]} if table and (given := given_column(table)) else set()


def _table_in(source: Source) -> Table | None:
    try:
        return read_table(source)
    except UserError:
        return None


def _columns(table: Table) -> dict[str, set[tuple[str, str]]]:
    """Each column's filled cells with their rows' ids, however a spreadsheet sorts and saves them."""
    ids = table.cells[next(iter(headers.named(table.columns, headers.ID)), table.columns[0])]
    return {
        name: {(id, _plain(cell)) for id, cell in zip(ids, table.cells[name], strict=True) if cell.strip()}
        for name in table.columns
    }


def _plain(cell: str) -> str:
    number = as_number(cell)
    return re.sub(f"[{DASHES}]", "-", "".join(headers.fold(cell).split())) if number is None else repr(number)


def _digest(cells: set[tuple[str, str]]) -> str:
    return hashlib.sha256(json.dumps(sorted(cells)).encode()).hexdigest()


def _record_path(path: Path) -> Path:
    return path.with_name(f".{path.name}.betyg")


def _record(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(_record_path(path).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}
