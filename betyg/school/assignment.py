"""What a class is set to write, and how it is judged."""

from dataclasses import dataclass, field

from betyg.school.ids import new_id
from betyg.school.rubric import Rubric


@dataclass(frozen=True)
class Assignment:
    name: str
    scale: tuple[str, ...]
    """The grades, lowest first."""
    language: str
    """Of the essays."""
    task: str = ""
    sources: tuple[str, ...] = ()
    """The texts that the pupils were given to write from."""
    rubrics: tuple[Rubric, ...] = ()
    """The first is for every pupil who hasn't been given another."""
    accepted_words: tuple[str, ...] = ()
    """Words that the checker is not to mark."""
    prompt: str = ""
    """Which of a model's prompts it is."""
    id: str = field(default_factory=new_id)
