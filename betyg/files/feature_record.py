"""FILE.json, the record that lies beside a feature table of ours."""

import json
from dataclasses import asdict, replace
from pathlib import Path

from betyg.data.essay_input import EssayInput, FeatureRecord
from betyg.data.feature_table import FeatureTable
from betyg.data.table import Table
from betyg.files.essays import read_input
from betyg.files.output import to_json, write_atomically
from betyg.files.source import read_as
from betyg.options import ReadOptions
from betyg.wording.errors import UserError

FORMAT = 1


def record_path(table: Path) -> Path:
    return Path(f"{table}.json")


def write_record(record: FeatureRecord, table: Path) -> None:
    with write_atomically(record_path(table)) as temporary:
        temporary.write_text(to_json({"format": FORMAT, **asdict(record)}), encoding="utf-8")


def read_essay_input(source: Path | Table, reading: ReadOptions) -> EssayInput:
    """Essays, or a feature table with its record if it has one."""
    record = _record_beside(source) if isinstance(source, Path) and source.is_file() else None
    if record:
        same = [name.casefold() for name in reading.targets] == [name.casefold() for name in record.targets]
        if same or not reading.targets:
            targets = tuple(record.targets) if len(record.targets) > 1 else ()
            reading = replace(reading, targets=targets, scale=reading.scale or record.scale)
    found = read_input(source, reading)
    if record and isinstance(found, FeatureTable) and set(record.features) & set(found.numeric):
        return EssayInput(found, reading, record)
    return EssayInput(found, reading)


def _record_beside(table: Path) -> FeatureRecord | None:
    if not (path := record_path(table)).is_file():
        return None
    from pydantic import TypeAdapter

    with read_as(str(path)):
        stored = json.loads(path.read_bytes())
        if stored["format"] > FORMAT:
            raise UserError("tables.newer_record", name=path)
        return TypeAdapter(FeatureRecord).validate_python(stored)
