"""The sentences that the checker's models learn from."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from zlib import crc32

from featurizer.annotation.document import Document
from featurizer.annotator import Annotator
from featurizer.errors import FeaturizerError
from featurizer.pack import Pack
from featurizer.passages.characters import clean

LEAST_ERRORS = 100
BATCH_SENTENCES = 2_000

Labelled = list[tuple[str, bool]]
"""A sentence's tokens, each with whether it is wrong. Where a word is missing, the next one is."""


def check_labels(labelled: Sequence[Labelled]) -> None:
    if (count := sum(wrong for sentence in labelled for _, wrong in sentence)) < LEAST_ERRORS:
        raise FeaturizerError(f"errors: {count} tokens are marked i, and at least {LEAST_ERRORS} are needed.")


def is_held_out(forms: Sequence[str]) -> bool:
    """One sentence in five of the rule text is kept from the proofreading models, to measure them on."""
    return crc32(" ".join(forms).encode(errors="replace")) % 5 == 0


def labelled_sentences(lines: Iterable[str]) -> Iterator[Labelled]:
    """A line is a token, a tab, and `c` (correct) or `i` (incorrect). A blank line ends a sentence."""
    for has_tokens, block in groupby(enumerate(lines, start=1), key=lambda line: bool(line[1].strip())):
        if has_tokens:
            yield [_labelled_token(number, line) for number, line in block]


def _labelled_token(number: int, line: str) -> tuple[str, bool]:
    form, _, label = line.strip().rpartition("\t")
    if label not in ("c", "i") or not form:
        raise FeaturizerError(f"errors, line {number}: a line needs a token, a tab, and c or i.")
    return form.replace('\\"', '"'), label == "i"


def annotated(
    sentences: Sequence[Sequence[str]], pack: Pack, batch: int = BATCH_SENTENCES
) -> Iterator[Document]:
    annotator = Annotator(pack, pretokenized=True)
    for start in range(0, len(sentences), batch):
        yield annotator.annotate("\n".join(map(_line, sentences[start : start + batch])))


def _line(forms: Sequence[str]) -> str:
    """The tokens as a line that parts into just as many again."""
    return " ".join("".join(clean(form).text.split()) or "_" for form in forms)
