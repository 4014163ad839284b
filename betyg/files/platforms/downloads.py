"""Whose files are which in a download from a school platform."""

import posixpath
import re
from collections import Counter, defaultdict
from functools import cache
from typing import NamedTuple

from betyg.files.platforms.conventions import DOWNLOADS, DownloadLayout
from betyg.files.source import Source
from betyg.school import names
from betyg.school.pupil import Pupil
from betyg.wording.messages import Message

LONGEST_PATH = 1_000
NUMBERING = ("moodle", "canvas")
YEAR = re.compile(r"(19|20)\d\d")
PathParts = dict[str, str | None]


class Submission(NamedTuple):
    id: str
    """The name, followed by the platform's number or the assignment where that tells two apart."""
    pupil: Pupil
    files: list[Source]
    """Those of the latest version."""
    is_ordered: bool
    """Whether their names tell the order of uploading. The last then comes first."""


@cache
def _patterns(layout: DownloadLayout) -> list[re.Pattern[str]]:
    return [re.compile(f"(?:^|/)(?:{path})$") for path in layout.paths]


def parts_of(path: str, layout: DownloadLayout) -> PathParts | None:
    found = (pattern.search(path[-LONGEST_PATH:]) for pattern in _patterns(layout))
    return next((match.groupdict() for match in found if match), None)


def pupil_of_file(path: str) -> Pupil | None:
    """Whom a lone file from Moodle or Canvas names. `alva_2024_1103_uppsats` is from neither."""
    for layout in DOWNLOADS:
        if layout.platform in NUMBERING and (parts := parts_of(path, layout)):
            is_dated = YEAR.fullmatch(parts.get("number") or "") or len(parts.get("upload") or "0000") < 4
            if re.search(layout.proof, path) or not is_dated:
                return _pupil(str(parts["pupil"]), parts.get("number") or "", layout)
    return None


def _pupil(name: str, number: str, layout: DownloadLayout) -> Pupil:
    if layout.platform in NUMBERING:
        return Pupil(name, numbers=(f"{layout.platform}:{number}",) if number else ())
    tidy = names.name_in(name)
    return Pupil(tidy, (name,)) if tidy != name and names.is_full_name(tidy) else Pupil(name)


def submissions(files: list[Source], notes: list[str]) -> tuple[list[Submission], list[Source]]:
    """What each pupil has handed in, and the files that follow no platform's convention."""
    found: list[Submission] = []
    for layout in DOWNLOADS:
        parts = {file: own for file in files if (own := parts_of(file.name, layout))}
        if parts and _is_class(parts, len(files), layout):
            found += _by_pupil(parts, layout, notes)
            files = [file for file in files if file not in parts]
    return found, files


def _is_class(parts: dict[Source, PathParts], file_count: int, layout: DownloadLayout) -> bool:
    """Tells a download from files such as `uppsats_2024_11_bo.docx` and `Alva Åkerlind - Min Sommar.docx`."""
    pupils = {(str(path["pupil"]), path.get("number")) for path in parts.values()}
    if any(re.search(layout.proof, file.name) for file in parts):
        return True
    if layout.platform == "teams":  # `9A/Debatt/Version 1/` may as well hold a whole class.
        return len(parts) <= min(2, len(pupils)) * len({posixpath.dirname(file.name) for file in parts})
    if 2 * len(parts) <= file_count or len({name for name, _ in pupils}) < max(2, len(parts) / 4):
        return False
    if layout.platform == "canvas":
        numbers = [number or name for name, number in pupils]
        uploads = [path["upload"] for path in parts.values() if path["upload"]]
        return len(set(numbers)) == len(numbers) and len(set(uploads)) == len(uploads)
    has_names = 2 * sum(names.is_capitalised_name(names.name_in(name)) for name, _ in pupils) > len(pupils)
    titles = Counter(_title(path) for path in parts.values())
    if layout.platform == "classroom":
        return has_names and 3 * max(titles.values()) > 2 * len(parts)
    in_titles = {str(path["title"]) for path in parts.values()}
    names_first = len(in_titles) >= len(pupils) and all(map(names.is_capitalised_name, in_titles))
    return has_names and not names_first


def _title(path: PathParts) -> str:
    return " ".join(word for word in names.words_of(str(path["title"])) if word not in names.LATER_VERSION)


def is_later_version(path: str) -> bool:
    return not names.LATER_VERSION.isdisjoint(names.words_of(posixpath.basename(path)))


def _by_pupil(parts: dict[Source, PathParts], layout: DownloadLayout, notes: list[str]) -> list[Submission]:
    groups: dict[tuple[str, ...], list[Source]] = defaultdict(list)
    for file, path in parts.items():
        # Where nothing but a name tells the pupil, the same name in another folder may be another class's.
        folder = posixpath.dirname(file.name) if "title" in path else ""
        groups[(*(path.get(key) or "" for key in ("pupil", "number", "assignment")), folder)].append(file)
    namesakes = Counter(name for name, *_ in groups)
    several_assignments = len({assignment for _, _, assignment, _ in groups}) > 1

    def version(file: Source) -> int:
        return -1 if parts[file].get("draft") else int(parts[file].get("version") or 0)

    def lateness(file: Source) -> tuple[int, int]:
        later, upload = is_later_version(file.name), int(parts[file].get("upload") or 0)
        return (upload, later) if layout.platform == "canvas" else (later, upload)

    found, revised, drafts = [], [], []
    for (name, number, assignment, folder), files in groups.items():
        id = name
        if several_assignments:
            id = f"{name}/{assignment}"
        elif namesakes[name] > 1:
            id = f"{name} ({number})" if number else posixpath.join(folder, name)
        latest = max(map(version, files))
        revised += [id] * any(0 <= version(file) < latest for file in files)
        drafts += [id] * (latest < 0)
        files = sorted((file for file in files if version(file) == latest), key=lambda file: file.name)
        files.sort(key=lateness, reverse=True)
        found.append(Submission(id, _pupil(name, number, layout), files, any(lateness(files[0]))))
    for code, pupils in (("earlier_versions", revised), ("not_handed_in", drafts)):
        if pupils:
            notes.append(Message(f"reading.{code}", pupils=pupils))
    return found
