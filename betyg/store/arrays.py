"""A zip of one JSON document and plain arrays. Reading it runs no code."""

import io
import json
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from betyg import limits
from betyg.files.archive import open_zip
from betyg.files.output import write_atomically
from betyg.wording.errors import UserError

ARRAY = "$array"
"""In the document, `{"$array": name}` stands for the array in the member of that name."""


def write(path: Path, document_name: str, content: dict[str, Any]) -> None:
    """The same content always gives the same bytes."""
    members: dict[str, bytes] = {}

    def store(value: object) -> object:
        if isinstance(value, np.generic):
            return value.item()
        if not isinstance(value, np.ndarray):
            raise TypeError(f"A {type(value).__name__} is neither JSON nor an array.")
        name, data = f"arrays/{len(members)}.npy", io.BytesIO()
        np.save(data, value, allow_pickle=False)
        members[name] = data.getvalue()
        return {ARRAY: name}

    document = json.dumps(content, default=store, ensure_ascii=False, indent=1).encode()
    with write_atomically(path) as temporary, zipfile.ZipFile(temporary, "w") as archive:
        for name, data in {document_name: document, **members}.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)


@contextmanager
def opened(path: Path, document_name: str, kind: str, newest: int, limit: int) -> Iterator[dict[str, Any]]:
    """The content, if its `format` is at most `newest`. A failure in the block is blamed on the file."""
    try:
        with open_zip(path, str(path), limit) as archive:
            document = archive.read(document_name, most=limits.MODEL_JSON_BYTES)
            found = json.loads(document)["format"]
            if found > newest:
                raise UserError("models.newer_format", path=path, found=found, newest=newest)
            yield json.loads(document, object_hook=partial(_load, archive, set(archive.namelist())))
    except (UserError, PermissionError):
        raise
    except Exception as error:
        cause = f"{type(error).__name__}: {' '.join(str(error).split())[:200]}"
        raise UserError("models.damaged", path=path, kind=kind, cause=cause) from error


def _load(archive: zipfile.ZipFile, unread: set[str], value: dict[str, Any]) -> object:
    if ARRAY not in value:
        return value
    unread.remove(value[ARRAY])  # Once each, or a small file could fill the memory.
    array = np.lib.format.read_array(io.BytesIO(archive.read(value[ARRAY])), allow_pickle=False)
    if array.dtype.kind not in "biuf":
        raise ValueError(f"{value[ARRAY]} holds no numbers")
    if array.dtype == float and (np.isfinite(array) & (np.abs(array) > 1e150)).any():
        raise ValueError(f"{value[ARRAY]} holds numbers too large to compute with")
    return array
