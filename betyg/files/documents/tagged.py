"""A CoNLL file parted into its essays. The featurizer reads the annotation itself."""

import re
from collections.abc import Iterable, Iterator

from betyg import limits
from betyg.files import decoding
from betyg.files.source import Source, read_as
from betyg.files.tables import delimited

START = re.compile(rb"(\xef\xbb\xbf)?#\s?(newdoc|sent_id|global\.columns)\b")
NEW_ESSAY = re.compile(r"#\s*newdoc\b(?:\s+id)?\s*=?(.*)")


def read_parts(source: Source, encoding: str | None) -> Iterator[tuple[str, str]]:
    """The id, if it has one, and the lines of each essay: one for each `# newdoc`, or else the whole file."""
    with (
        read_as(source.name),
        decoding.opener(source.unpacked(limits.TABLE_BYTES), encoding)() as text,
    ):
        yield from _parts(delimited.lines(text, source.name))


def _parts(lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    kept: list[str] = []
    id, size, begun = "", 0, False
    for line in lines:
        if new := NEW_ESSAY.match(line):
            if begun:
                yield id, "".join(kept)
            id, kept, size = new[1].strip(), [], 0
        begun = begun or bool(new) or line[0].isdigit()
        if size <= limits.TAGGED_CHARS:
            kept.append(line.rstrip("\r\n") + "\n")
            size += len(kept[-1])
    yield id, "".join(kept)
