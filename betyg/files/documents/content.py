"""What a document holds, whatever its format."""

from typing import NamedTuple

from betyg.wording.messages import Message
from featurizer.passages.passage import Styled


class DocumentContent(NamedTuple):
    text: str
    """With an empty line between paragraphs."""
    styles: tuple[Styled, ...] = ()
    doubts: tuple[Message, ...] = ()
    """Each reason to think that the page shows another text."""
    pictures: tuple[bytes, ...] = ()
    """The pages of a photographed or scanned essay, as JPEG."""
    problem: Message | None = None
    """Why it has pictures and no text."""
