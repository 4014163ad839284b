"""The files in a folder or an upload that may be essays."""

import io
import os
import posixpath
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from betyg import limits
from betyg.files import archive, seals
from betyg.files.source import Source, clean_name, open_binary, read_as
from betyg.wording.errors import UserError
from betyg.wording.messages import Message

Uploads = Sequence[tuple[str, bytes]]
PACKAGE = re.compile(r"(?i)(.*?\.(?:pages|rtfd))/")
"""On a Mac, a folder that shows as one document."""
PAGE_PARTS = re.compile(r"(?i)(_files|[-_]filer|\.fld)/[^/]+$")
"""The pictures and styles of a page that a browser or Word has saved."""
CLASS_PAGE = "class.html"
OWN_FOLDERS = (("report.html", "result.json"), (CLASS_PAGE, "common-errors.xlsx"))
"""The files by which a run and a class's feedback are known, also once they have been edited."""


def files_in(folder: Path, but: Sequence[object] = ()) -> list[Source]:
    """The files in a folder and below it, named from it."""

    def refuse(error: OSError) -> None:
        raise error

    others = {path.resolve() for path in but if isinstance(path, Path)}
    other_names = {path.name for path in others}
    found = []
    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not archive.is_clutter(name)]
        for path in (Path(parent, name) for name in names if not archive.is_clutter(name)):
            is_special = path.exists() and not path.is_file()
            if not is_special and not (path.name in other_names and path.resolve() in others):
                found.append(
                    Source(clean_name(path.relative_to(folder).as_posix()), partial(open_binary, path))
                )
    return found


def uploaded_files(uploads: Uploads) -> list[Source]:
    sources = [Source.of_bytes(name.replace("\\", "/"), data) for name, data in uploads]
    return [source for source in sources if not archive.is_clutter(source.name)]


def unzipped(sources: list[Source], stack: ExitStack, failed: dict[str, UserError]) -> Iterator[Source]:
    """With each zip's members in its place, for as long as the `stack` is open."""
    zips = [source for source in sources if source.ending == ".zip" and not PACKAGE.match(source.name)]
    yield from (source for source in sources if source.ending != ".zip" or PACKAGE.match(source.name))
    room = limits.ZIP_BYTES
    for source in zips:
        try:
            packed = archive.open_zip(stack.enter_context(source.open()), source.name, room)
            room -= sum(member.file_size for member in packed.infolist())
            if not (members := archive.members(packed)):
                raise UserError("reading.empty_zip", name=source.name)
        except UserError as error:
            failed[source.name] = error
            continue
        folder = f"{source.name[:-4]}/" if len(zips) > 1 or "/" in source.name else ""
        yield from (replace(member, name=folder + member.name) for member in members)


def pupils_files(files: list[Source], notes: list[str]) -> list[Source]:
    """With one file for each package, and without what betyg itself has written."""
    packages = {match[1]: None for file in files if (match := PACKAGE.match(file.name))}
    files = [file for file in files if not (PACKAGE.match(file.name) or PAGE_PARTS.search(file.name))]
    files = [file for file in files if len(files) == 1 or not seals.EARLIER_COPY.search(file.name)]
    ours = [file.name for file in files if _is_sealed(file)]
    names = {file.name for file in files}
    outputs = {posixpath.dirname(name) for name in ours if posixpath.basename(name) == CLASS_PAGE}
    outputs |= {
        folder
        for folder in map(posixpath.dirname, names)
        if any(all(posixpath.join(folder, name) in names for name in own) for own in OWN_FOLDERS)
    }
    inside = tuple(
        f"{folder}/" for folder in outputs if folder and any(not n.startswith(f"{folder}/") for n in names)
    )
    if stray := [name for name in ours if not name.startswith(inside)]:
        notes.append(Message("reading.own_files", files=stray))
    kept = [file for file in files if not file.name.startswith(inside) and file.name not in stray]
    return kept + [Source.of_bytes(name, b"") for name in packages]


def _is_sealed(file: Source) -> bool:
    if file.ending not in (".docx", ".html"):
        return False
    with suppress(UserError, OSError), read_as(file.name), file.open() as stream:
        stream.seek(max(0, stream.seek(0, io.SEEK_END) - seals.TAIL_BYTES))
        return seals.ends_in_seal(stream.read())
    return False
