"""Essays with a file each: in a folder, a zip or an upload."""

import os
import posixpath
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from betyg import limits
from betyg.files import archive
from betyg.files.documents import reading as documents
from betyg.files.documents import tagged
from betyg.files.platforms import downloads
from betyg.files.source import COMPRESSED_ENDING, Source, TooLarge, clean_name, open_binary
from betyg.school.draft import Problem
from betyg.wording.errors import UserError, message_of
from betyg.wording.messages import Message


class FileEssay(NamedTuple):
    id: str
    file: str
    text: str
    problem: Problem | None = None
    doubts: tuple[Problem, ...] = ()
    platform_id: str = ""


def files_in(folder: Path, but: Path | None) -> list[Source]:
    """The files in a folder and below it, named from it."""

    def refuse(error: OSError) -> None:
        raise error

    found = []
    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not archive.is_clutter(name)]
        for path in (Path(parent, name) for name in names if not archive.is_clutter(name)):
            is_special = path.exists() and not path.is_file()
            if not is_special and not (but and path.name == but.name and path.resolve() == but.resolve()):
                found.append(
                    Source(clean_name(path.relative_to(folder).as_posix()), partial(open_binary, path))
                )
    return found


def read_files(
    handed_in: list[downloads.Submission], files: list[Source], encoding: str | None, notes: list[str]
) -> list[FileEssay]:
    """An essay for each pupil, and then for each other file, in the order of their names."""
    files = sorted(files, key=lambda file: (_stem(file.name), file.name))

    def essays() -> Iterator[FileEssay]:
        yield from (_read_submission(one, encoding) for one in sorted(handed_in, key=lambda one: one.pupil))
        for id, file in zip(_ids(files, notes) if files else [], files, strict=True):
            yield from _read(id, file, encoding)

    found, size = [], 0
    for essay in essays():
        found.append(essay)
        if (size := size + len(essay.text)) > limits.BATCH_CHARS:
            raise TooLarge(Message("reading.too_many_characters", name="The input", limit=limits.BATCH_CHARS))
    return found


def _stem(name: str) -> str:
    name = COMPRESSED_ENDING.sub("", name)
    return name.removesuffix(PurePosixPath(name).suffix)


def _ids(files: list[Source], notes: list[str]) -> list[str]:
    """Each file's name, without the folder that all share, and without its ending unless that is needed."""
    shared = posixpath.commonpath([posixpath.dirname(file.name.lstrip("/")) for file in files])
    names = [file.name.lstrip("/").removeprefix(f"{shared}/") for file in files]
    counts = Counter(map(_stem, names))
    if twins := [name for name in names if counts[_stem(name)] > 1]:
        notes.append(Message("reading.twin_files", files=twins))
    return [name if counts[_stem(name)] > 1 else _stem(name) for name in names]


def problem_of(error: Exception) -> Problem:
    return Problem("over_limit" if isinstance(error, TooLarge) else "unreadable", message_of(error))


def _read(id: str, file: Source, encoding: str | None) -> list[FileEssay]:
    try:
        if file.ending not in documents.TAGGED:
            text, _, reasons, *_ = documents.read_document(file, encoding)
            return [
                FileEssay(id, file.name, text, None, tuple(Problem("uncertain_text", r) for r in reasons))
            ]
        parts = list(islice(tagged.read_parts(file, encoding), limits.TABLE_ROWS + 1))
        if len(parts) > limits.TABLE_ROWS:
            raise TooLarge(Message("reading.too_many_rows", name=file.name, limit=limits.TABLE_ROWS))
    except (UserError, OSError) as error:
        return [FileEssay(id, file.name, "", problem_of(error))]
    return [
        FileEssay(own or (id if len(parts) == 1 else f"{id}-{number}"), file.name, text)
        for number, (own, text) in enumerate(parts, 1)
    ]


def _read_submission(submission: downloads.Submission, encoding: str | None) -> FileEssay:
    """Of several files, the longest text, or a later upload that is at least half as long."""
    pupil = submission.pupil
    read = [_read(pupil, file, encoding)[0] for file in submission.files]
    # Moodle writes an empty page for a pupil who uploaded a file where she might also have typed.
    read = [one for one in read if one.text or one.problem or not one.file.endswith(".html")] or read
    most = max(len(one.text) for one in read)
    chosen = next(one for one in read if len(one.text) >= (most / 2 if submission.is_ordered else most))
    if others := [posixpath.basename(one.file) for one in read if one is not chosen]:
        reason = Message(
            "reading.several_files", pupil=pupil, read=posixpath.basename(chosen.file), files=others
        )
        chosen = chosen._replace(doubts=(*chosen.doubts, Problem("several_files", reason)))
    return chosen._replace(platform_id=submission.platform_id)
