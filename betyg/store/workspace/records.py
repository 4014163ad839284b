"""What a workspace holds. The fields are the columns of schema.sql."""

from dataclasses import dataclass
from typing import Any, TypedDict


class ReadingNote(TypedDict):
    """Something that went wrong when a file was read."""

    flag: str
    reason: dict[str, str]
    """By language."""


@dataclass(frozen=True)
class Preferences:
    language: str = ""
    """Of the page. Empty until she has chosen."""
    hide_names: bool = False
    suggest_first: bool = False
    """Whether a suggestion is shown before she has set her own grade."""
    show_marks: bool = True
    show_aspects: bool = False
    shortcuts: bool = True


@dataclass(frozen=True)
class StoredAssignment:
    id: int
    key: str
    origin: str
    name: str
    class_name: str
    task: str
    language: str
    prompt: str
    scale: list[str]
    aspects: list[str]
    accepted_words: list[str]
    created: str
    removed: bool


@dataclass(frozen=True)
class StoredEssay:
    """A pupil's essay, with the version of its text that is in use."""

    id: int
    assignment_id: int
    number: int
    name: str
    platform_id: str
    version: int
    grade: str
    graded_version: int | None
    comment: str
    aspects: dict[str, str]
    removed: bool
    text: str
    files: list[str]
    notes: list[ReadingNote]
    dismissed: list[list[int]]
    own_marks: list[dict[str, Any]]


@dataclass(frozen=True)
class ColleagueGrade:
    essay_id: int
    colleague: str
    version: int
    grade: str
    comment: str
