"""Essays with a file each, in a folder, a zip or an upload, as a draft for each pupil."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, pairwise
from pathlib import PurePosixPath

from betyg import limits
from betyg.files.documents import reading as documents
from betyg.files.documents import tagged
from betyg.files.platforms import downloads
from betyg.files.source import COMPRESSED_ENDING, Source, TooLarge
from betyg.school import names
from betyg.school.draft import Draft, Problem
from betyg.school.pupil import Pupil
from betyg.school.roster import Roster
from betyg.wording.errors import UserError, message_of
from betyg.wording.messages import Message

MOST_PAGES = 8
"""A folder with more photos than this is a class's, whatever it is called."""
SAME_ESSAY_SHARE = 0.5
"""A corrected text keeps more than this share of its word pairs."""
NUMBERED_VERSION = r"v(?:ersion)? ?[1-9]"
VERSION_WORD = "|".join([*sorted(names.LATER_VERSION), "kopia", "copy", NUMBERED_VERSION])
VERSION_MARK = re.compile(
    rf"(?i)^(kopia av|copy of) |[ _–-]*(\(\d+\)|\(?(?<![^\W_])({VERSION_WORD})([ _-]version)?(?![^\W_])\)?)"
)


def read_drafts(
    submissions: list[downloads.Submission],
    files: list[Source],
    encoding: str | None,
    notes: list[str],
    roster: Roster | None = None,
) -> list[Draft]:
    """A draft for each submission, and then those of the other files, in the order of their names."""
    files = sorted(files, key=lambda file: (_stem(file.name), file.name))
    size = 0

    def read(id: str, file: Source, pupil: Pupil | None) -> list[Draft]:
        nonlocal size
        drafts = _read(id, file, encoding)
        size += sum(len(draft.text) + sum(map(len, draft.pictures)) for draft in drafts)
        if size > limits.BATCH_CHARS:
            name = Message("tables.the_input")
            raise TooLarge(Message("reading.too_many_characters", name=name, limit=limits.BATCH_CHARS))
        return [replace(draft, pupils=(pupil,)) for draft in drafts] if pupil and len(drafts) == 1 else drafts

    drafts = [
        _one_of([read(id, file, pupil)[0] for file in own], is_ordered)
        for id, pupil, own, is_ordered in sorted(submissions, key=lambda submission: submission.id)
    ]
    loose = zip(_ids(files, notes), files, _pupils(files, roster), strict=True)
    taken = {draft.id for draft in drafts}
    others = _one_a_pupil([draft for own in loose for draft in read(*own)], roster)
    return drafts + [replace(draft, id=draft.files[0]) if draft.id in taken else draft for draft in others]


def problem_of(error: Exception) -> Problem:
    return Problem("over_limit" if isinstance(error, TooLarge) else "unreadable", message_of(error))


def _read(id: str, file: Source, encoding: str | None) -> list[Draft]:
    try:
        if file.ending not in documents.TAGGED:
            text, styles, reasons, pictures, why = documents.read_document(file, encoding)
            doubts = tuple(Problem("uncertain_text", reason) for reason in reasons)
            problem = Problem("unreadable", why) if why else None
            return [
                Draft(
                    id,
                    text,
                    files=(file.name,),
                    styles=styles,
                    problem=problem,
                    doubts=doubts,
                    pictures=pictures,
                )
            ]
        parts = list(islice(tagged.read_parts(file, encoding), limits.TABLE_ROWS + 1))
        if len(parts) > limits.TABLE_ROWS:
            raise TooLarge(Message("reading.too_many_rows", name=file.name, limit=limits.TABLE_ROWS))
    except (UserError, OSError) as error:
        return [Draft(id, "", files=(file.name,), problem=problem_of(error))]
    return [
        Draft(own or (id if len(parts) == 1 else f"{id}-{number}"), text, files=(file.name,))
        for number, (own, text) in enumerate(parts, 1)
    ]


def _stem(name: str) -> str:
    name = COMPRESSED_ENDING.sub("", name)
    return name.removesuffix(PurePosixPath(name).suffix)


def _is_photo(name: str) -> bool:
    return name.lower().endswith(documents.PICTURES)


def _ids(files: list[Source], notes: list[str]) -> list[str]:
    """Each file's name, without the folder that all share, and without its ending unless that is needed."""
    paths = [file.name.lstrip("/") for file in files]
    typed = [path for path in paths if not _is_photo(path)]
    shared = posixpath.commonpath([posixpath.dirname(path) for path in typed or paths or [""]])
    paths = [path.removeprefix(f"{shared}/") for path in paths]
    counts = Counter(map(_stem, paths))
    typed_counts = Counter(_stem(path) for path in paths if not _is_photo(path))
    if twins := [path for path in paths if typed_counts[_stem(path)] > 1]:
        notes.append(Message("reading.twin_files", files=twins))
    return [
        path if (counts if _is_photo(path) else typed_counts)[_stem(path)] > 1 else _stem(path)
        for path in paths
    ]


def _pupils(files: list[Source], roster: Roster | None) -> Iterator[Pupil | None]:
    """Whom each file names, or its folder if that is one pupil's."""
    stems = [_stem(file.name) for file in files]
    counts = Counter(word for stem in stems for word in set(names.words_of(posixpath.basename(stem))))
    assignment = frozenset(word for word, count in counts.items() if count >= max(3, 0.8 * len(files)))
    in_folder = Counter((posixpath.dirname(file.name), _is_photo(file.name)) for file in files)
    for file, stem in zip(files, stems, strict=True):
        folder = posixpath.dirname(stem)
        is_own = in_folder[folder, False] <= 1 and in_folder[folder, True] <= MOST_PAGES
        own = names.labels_in(posixpath.basename(stem))
        labels = own + [posixpath.basename(folder)] * is_own
        listed = (label for label in labels if roster and roster.find(label).is_sure and names.name_in(label))
        name = (
            names.name_in(next(listed, ""))
            or names.likeliest_name(labels, assignment)
            or names.likeliest_name(labels)
            or names.name_in(own[0])
        )
        # A name that a system has written may have lost its accents, and the roster allows for that.
        plain = (name.replace(" ", "_"),) if " " in name and own[0].isascii() and " " not in own[0] else ()
        yield downloads.pupil_of_file(file.name) or (Pupil(name, plain) if name else None)


def _one_a_pupil(drafts: list[Draft], roster: Roster | None) -> Iterator[Draft]:
    """Joins a pupil's photos, and her `rättad` or `(1)` with the first version, if surely hers."""
    groups = defaultdict(list)
    for position, draft in enumerate(drafts):
        named = (posixpath.dirname(draft.files[0]), draft.name.casefold())
        groups[named if draft.pupils else position].append(draft)
    for group in groups.values():
        photos = [draft for draft in group if _is_photo(draft.files[0])]
        typed = [draft for draft in group if not _is_photo(draft.files[0])]
        if len(typed) > 1 and _are_versions(typed, roster):
            typed.sort(key=_lateness, reverse=True)
            typed = [replace(_one_of(typed, is_ordered=True), id=_without_version(typed[0].id))]
        if len(typed) == 1:
            yield replace(_one_of(typed + photos, is_ordered=False), id=typed[0].id) if photos else typed[0]
        elif not typed and 1 < len(photos) <= MOST_PAGES and _are_pages(photos):
            folder = posixpath.dirname(photos[0].id)
            id = (
                folder
                if names.name_in(posixpath.basename(folder)) == photos[0].name
                else posixpath.join(folder, photos[0].name)
            )
            yield replace(_one_of(photos, is_ordered=False), id=id)
        else:
            yield from group


def _are_pages(photos: list[Draft]) -> bool:
    """`Alva 1` and `Alva 2` are, but `Skärmavbild 1` and `Skärmavbild 2` needn't be one pupil's."""
    numbers = [re.findall(r"\d+", posixpath.basename(_stem(photo.files[0])))[-1:] for photo in photos]
    return names.is_full_name(photos[0].name) or all(len(number) == 1 for own in numbers for number in own)


def _without_version(id: str) -> str:
    folder, name = posixpath.split(id)
    return posixpath.join(folder, VERSION_MARK.sub("", name).strip(" _-") or name)


def _lateness(draft: Draft) -> tuple[bool, int, int, int]:
    copies = re.findall(r"\((\d{1,6})\)", posixpath.basename(draft.id))
    is_later = downloads.is_later_version(draft.id)
    return is_later, _version(draft.id), int(copies[-1]) if copies else 0, len(draft.id)


def _version(id: str) -> int:
    found = re.search(rf"(?i)(?<![^\W_]){NUMBERED_VERSION}(?![^\W_])", posixpath.basename(id))
    return int(found[0][-1]) if found else 0


def _are_versions(drafts: list[Draft], roster: Roster | None) -> bool:
    """Two of these tell: a full name, a class list with one such pupil, a word like `rättad`, a like text."""
    if len({_without_version(draft.id).casefold() for draft in drafts}) > 1:
        return False
    pairs = [set(pairwise(draft.text.casefold().split())) for draft in drafts if draft.text]
    are_alike = all(len(a & b) > SAME_ESSAY_SHARE * min(len(a), len(b)) for a, b in pairwise(pairs))
    are_marked = sum(not (downloads.is_later_version(own.id) or _version(own.id)) for own in drafts) <= 1
    is_listed = bool(roster and roster.is_complete and roster.find(drafts[0].name).pupil)
    return names.is_full_name(drafts[0].name) + is_listed + are_marked + are_alike >= 2


def _one_of(drafts: list[Draft], is_ordered: bool) -> Draft:
    """Of one pupil's files, the longest text, or a later one at least half as long; or all photos."""
    # Moodle writes an empty page for a pupil who uploaded a file where she might also have typed.
    drafts = [d for d in drafts if d.text or d.problem or not d.files[0].endswith(".html")] or drafts
    most = max(len(draft.text) for draft in drafts)
    pages = sorted((d for d in drafts if d.pictures and not d.text), key=lambda d: _page_order(d.files[0]))
    if pages and not most:
        used = pages
    else:
        used = [next(draft for draft in drafts if len(draft.text) >= (most / 2 if is_ordered else most))]
    chosen, others = used[0], [draft for draft in drafts if all(draft is not own for own in used)]
    doubts = chosen.doubts
    if others:
        unread = [posixpath.basename(draft.files[0]) for draft in others]
        read = posixpath.basename(chosen.files[0])
        reason = Message("reading.several_files", read=read, files=unread)
        doubts += (Problem("several_files", reason),)
    files = tuple(file for draft in used + others for file in draft.files)
    shown = used if used is pages else used + [page for page in pages if _is_photo(page.files[0])]
    pictures = tuple(picture for draft in shown for picture in draft.pictures)
    return replace(chosen, doubts=doubts, files=files, pictures=pictures)


def _page_order(name: str) -> list[str]:
    """Page 2 comes before page 10, and a name without a number first."""
    return [part.zfill(12) if part.isdigit() else part for part in re.split(r"(\d+)", _stem(name).casefold())]
