"""Whose files are which in a download from a school platform. `betyg.data.platforms` has the conventions."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from betyg.data.platforms import DOWNLOADS, DownloadLayout
from betyg.files.source import Source
from betyg.wording.messages import Message

LONGEST_PATH = 1_000
PathParts = dict[str, str | None]


class Submission(NamedTuple):
    pupil: str
    """The name, followed by the platform's number or the assignment where that tells two apart."""
    platform_id: str
    files: list[Source]
    """Those of the latest version."""
    is_ordered: bool
    """Whether their names tell the order of uploading. The last then comes first."""


def submissions(files: list[Source], notes: list[str]) -> tuple[list[Submission], list[Source]]:
    """What each pupil has handed in, and the files that follow no platform's convention."""
    found: list[Submission] = []
    for layout in DOWNLOADS:
        patterns = [re.compile(f"(?:^|/)(?:{path})$") for path in layout.paths]
        matches = {
            file: next(filter(None, (p.search(file.name[-LONGEST_PATH:]) for p in patterns)), None)
            for file in files
        }
        parts = {file: match.groupdict() for file, match in matches.items() if match}
        if parts and _is_class(parts, len(files), layout):
            found += _by_pupil(parts, notes)
            files = [file for file in files if file not in parts]
    return found, files


def _is_class(parts: dict[Source, PathParts], file_count: int, layout: DownloadLayout) -> bool:
    """Tells a download from files such as `uppsats_2024_11_bo.docx` and `Alva Åkerlind - Min Sommar.docx`."""
    pupils = {(path["pupil"], path.get("number")) for path in parts.values()}
    if any(re.search(layout.proof, file.name) for file in parts):
        return True
    if layout.platform == "teams":  # `9A/Debatt/Version 1/` may as well hold a whole class.
        return len(parts) <= min(2, len(pupils)) * len({file.name.rpartition("/")[0] for file in parts})
    if 2 * len(parts) <= file_count or len({name for name, _ in pupils}) < max(2, len(parts) / 4):
        return False
    if layout.platform == "canvas":
        numbers = [number or name for name, number in pupils]
        uploads = [path["upload"] for path in parts.values() if path["upload"]]
        return len(set(numbers)) == len(numbers) and len(set(uploads)) == len(uploads)
    titles = {str(path["title"]) for path in parts.values()}
    names_first = len(titles) >= len(pupils) and all(map(_is_full_name, titles))
    return not names_first and 2 * sum(_is_full_name(str(name)) for name, _ in pupils) > len(pupils)


def _is_full_name(text: str) -> bool:
    words = text.split()
    return 1 < len(words) < 6 and words[0][0].isupper() and words[-1][0].isupper()


def _by_pupil(parts: dict[Source, PathParts], notes: list[str]) -> list[Submission]:
    groups: dict[tuple[str, ...], list[Source]] = defaultdict(list)
    for file, path in parts.items():
        groups[tuple(path.get(key) or "" for key in ("pupil", "number", "assignment"))].append(file)
    namesakes = Counter(name for name, _, _ in groups)
    several_assignments = len({assignment for _, _, assignment in groups}) > 1

    def version(file: Source) -> int:
        return -1 if parts[file].get("draft") else int(parts[file].get("version") or 0)

    found, revised, drafts = [], [], []
    for (name, number, assignment), files in groups.items():
        if several_assignments:
            name = f"{name}/{assignment}"
        elif namesakes[name] > 1:
            name = f"{name} ({number})"
        latest = max(map(version, files))
        revised += [name] * any(0 <= version(file) < latest for file in files)
        drafts += [name] * (latest < 0)
        files = sorted(files, key=lambda file: (-int(parts[file].get("upload") or 0), file.name))
        files = [file for file in files if version(file) == latest]
        found.append(Submission(name, number, files, bool(parts[files[0]].get("upload"))))
    for code, pupils in (("earlier_versions", revised), ("not_handed_in", drafts)):
        if pupils:
            notes.append(Message(f"reading.{code}", pupils=pupils))
    return found
