"""The names under which Moodle and Canvas hand a zip of feedback files back to the pupils."""

import posixpath
import re
from collections.abc import Sequence

from betyg.files.platforms.conventions import DOWNLOADS
from betyg.files.platforms.downloads import parts_of
from betyg.school.draft import Draft
from betyg.wording.errors import UserError

NOT_IN_NAMES = re.compile(r'[<>:"/\\|?*_\x00-\x1f]+')
LONGEST_NAME = 80


def feedback_names(
    drafts: Sequence[Draft], platform: str, ending: str = ".docx", title: str = "feedback"
) -> list[list[str]]:
    """For each draft, the name of its feedback file; or none, if the platform can't hand one back.

    Moodle reads the number between a name's first two underscores, which for a group is the group's. Canvas
    reads the first two numbers, the pupil's and her file's, so a typed-in text has no way back.
    """
    (layout,) = (layout for layout in DOWNLOADS if layout.platform == platform)
    found: list[list[str]] = []
    for draft in drafts:
        parts = next(filter(None, (parts_of(file, layout) for file in draft.files)), {})
        if not parts.get("number") or (platform == "canvas" and not parts.get("upload")):
            found.append([])
            continue
        name = NOT_IN_NAMES.sub(" ", str(parts["pupil"]))[:LONGEST_NAME].strip(".~ ")
        # Canvas would take a group that is called `1` for the pupil's number.
        name = name if name and not name.isdigit() else f"x{name}"
        middle = parts["upload"] if platform == "canvas" else "assignsubmission_file"
        found.append([f"{name}_{parts['number']}_{middle}_{NOT_IN_NAMES.sub(' ', title)}{ending}"])
    if not any(found):
        example = next((posixpath.basename(file) for draft in drafts for file in draft.files), "–")
        raise UserError("platforms.no_download", platform=platform.title(), file=example)
    return found
