"""One text as it was handed in."""

from dataclasses import dataclass
from typing import NamedTuple

from betyg.school.pupil import Pupil
from featurizer.passages.passage import Styled


class Problem(NamedTuple):
    """What went wrong when a draft was read."""

    flag: str
    """`unreadable`, `over_limit`, `garbled` or `no_words`. A doubt: `uncertain_text`, `several_files`."""
    reason: str
    """A `Message`, which can be said in any language."""


@dataclass(frozen=True, slots=True)
class Draft:
    id: str
    """In a batch, what its row is called in the results. In a workspace it is random, and never reused."""
    text: str
    """Empty if there is a problem."""
    pupils: tuple[Pupil, ...] = ()
    """Who wrote it: several for a group, and none where the input names nobody."""
    group: str = ""
    files: tuple[str, ...] = ()
    styles: tuple[Styled, ...] = ()
    """The document's own structure and emphasis."""
    problem: Problem | None = None
    """Why it can't be read, and so gets no suggestion."""
    doubts: tuple[Problem, ...] = ()
    """Why its text may not be the one that the teacher sees."""
    pictures: tuple[bytes, ...] = ()
    """The pages of a photographed or scanned essay, as JPEG."""
    handed_in: str = ""
    """The time in UTC, as in `2027-01-15 08:30:00`, where it is known."""

    @property
    def name(self) -> str:
        """What to show: the group's name, or the pupil's, or else the id."""
        return self.group or (self.pupils[0].name if self.pupils else self.id)
