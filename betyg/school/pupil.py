"""A person in a class."""

from dataclasses import dataclass, field

from betyg.school.ids import new_id


@dataclass(frozen=True)
class Pupil:
    name: str
    """What she is called on the page and on her sheet."""
    other_names: tuple[str, ...] = ()
    """Every other form that she is known by, such as Canvas's `åkerlindalva` or an e-mail address."""
    numbers: tuple[str, ...] = ()
    """Her numbers, each with what it counts, as in `canvas:41`."""
    id: str = field(default_factory=new_id)
