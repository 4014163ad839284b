"""Streams corpora and frequency lists, compressed or not, without holding a file in memory."""

import bz2
import csv
import gzip
import lzma
import re
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import groupby, islice
from pathlib import Path
from typing import IO, Any
from xml.parsers import expat

from featurizer.annotation.tokenizer import Tokenizer
from featurizer.errors import FeaturizerError

OPENERS: dict[str, Callable[..., IO[Any]]] = {".bz2": bz2.open, ".gz": gzip.open, ".xz": lzma.open}
PIECE = 2**20
"""No more is read at once: a longer line is taken as several."""

_NUMBER = re.compile(r"\d+([.,]\d*)?([eE][-+]?\d{1,2})?")
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,\s]\d{3})+")
_COMMA_AFTER_WORD = re.compile(r"[^\d\s] ?,")


@contextmanager
def opened(path: Path, encoding: str | None = None) -> Iterator[IO[Any]]:
    """The file's bytes, or its text if an encoding is given."""
    opener = OPENERS.get(path.suffix.lower(), open)
    try:
        with opener(path, "rt", encoding=encoding) if encoding else opener(path, "rb") as file:
            yield file
    except UnicodeError as error:
        raise FeaturizerError(
            f"{path} is not text in {encoding}.", "pack.wrong_encoding", path=path, encoding=encoding
        ) from error
    except (EOFError, OSError, lzma.LZMAError, zlib.error) as error:
        if getattr(error, "errno", None):
            raise
        raise FeaturizerError(f"{path} is damaged or cut short ({error}). Fetch it again.") from error


def lines(path: Path, encoding: str = "utf-8") -> Iterator[str]:
    with opened(path, encoding) as file:
        for line in iter(partial(file.readline, PIECE), ""):
            yield unicodedata.normalize("NFC", line.lstrip("\ufeff").rstrip("\n"))


def sentences(
    path: Path, tokenizer: Tokenizer, encoding: str = "utf-8", every: int = 1
) -> Iterator[list[str]]:
    """The tokens of each sentence. With `every`, only one line of text, or one sentence, in so many."""
    kind = (path.with_suffix("") if path.suffix.lower() in OPENERS else path).suffix.lower()
    if kind == ".xml":
        return islice(_xml_sentences(path), 0, None, every)
    if kind in (".conllu", ".conll"):
        return islice(_conll_sentences(path, encoding), 0, None, every)
    return (
        [token.form for token in sentence.tokens]
        for line in islice(lines(path, encoding), 0, None, every)
        for sentence in tokenizer.split(line)
    )


def _conll_sentences(path: Path, encoding: str) -> Iterator[list[str]]:
    numbered = enumerate(lines(path, encoding), start=1)
    for _, block in groupby(numbered, key=lambda line: bool(line[1].strip())):
        forms = []
        for number, line in block:
            if not line.strip() or line.startswith("#"):
                continue
            fields = line.split("\t")
            if len(fields) < 2:
                raise FeaturizerError(f"{path}, line {number}: a CoNLL token needs columns parted by tabs.")
            if fields[0].isdigit() and fields[1].strip():
                forms.append(fields[1])
        if forms:
            yield forms


class _SentenceCollector:
    """Språkbanken's corpora have `<token>` or, in older ones, `<w>` elements inside `<sentence>`."""

    TOKENS = ("token", "w")

    def __init__(self) -> None:
        self.done: list[list[str]] = []
        self._forms: list[str] = []
        self._text: list[str] | None = None

    def start(self, name: str, attributes: object) -> None:
        if name in self.TOKENS:
            self._text = []

    def characters(self, text: str) -> None:
        if self._text is not None:
            self._text.append(text)

    def end(self, name: str) -> None:
        if name in self.TOKENS:
            if form := "".join(self._text or ()).replace("\N{SOFT HYPHEN}", "").strip():
                self._forms.append(unicodedata.normalize("NFC", form))
            self._text = None
        elif name == "sentence" and self._forms:
            self.done.append(self._forms)
            self._forms = []


def _xml_sentences(path: Path) -> Iterator[list[str]]:
    collector, parser, found = _SentenceCollector(), expat.ParserCreate(), False
    parser.ordered_attributes = True
    parser.StartElementHandler = collector.start
    parser.CharacterDataHandler = collector.characters
    parser.EndElementHandler = collector.end
    try:
        with opened(path) as file:
            for piece in iter(partial(file.read, PIECE), b""):
                parser.Parse(piece)
                found = found or bool(collector.done)
                yield from collector.done
                collector.done.clear()
        parser.Parse(b"", True)
    except expat.ExpatError as error:
        raise FeaturizerError(f"{path} is not whole, well-formed XML: {error}.") from error
    if not found and not collector.done:
        raise FeaturizerError(
            f"{path} has no <sentence> with <token> or <w> elements, as Språkbanken's have."
        )
    yield from collector.done


def _fields(line: str) -> list[str]:
    """Split by the line's own separator, since a listed word may itself be a comma or a quote."""
    separator = next((mark for mark in "\t; ," if mark in line), "\t")
    if separator == "," or (separator == " " and _COMMA_AFTER_WORD.search(line)):
        row = next(csv.reader([line[: csv.field_size_limit()]], skipinitialspace=True))
        return [field.strip() for field in row]
    fields = [field.strip() for field in line.split(separator)]
    return [field[1:-1] if len(field) > 2 and field[0] == field[-1] == '"' else field for field in fields]


def frequencies(path: Path, encoding: str = "utf-8") -> Iterator[tuple[str, float]]:
    """Each line's first word and last number. Headers, comments and entries for bare numbers are skipped."""
    read = skipped = under_thousand = grouped = 0
    example = ""
    for line in map(str.strip, lines(path, encoding)):
        if not line or line.startswith("#"):
            continue
        fields = _fields(line)
        words = [field for field in fields if field and not _NUMBER.fullmatch(field)]
        numbers = [field for field in fields if _NUMBER.fullmatch(field)]
        if words and numbers:
            number = numbers[-1]
            read += 1
            under_thousand += number.isdigit() and len(number) <= 3
            if _GROUPED.fullmatch(number):
                grouped += 1
                example = example or number
            yield words[0], float(number.replace(",", "."))
        elif len(words) > 1 and _GROUPED.fullmatch(words[-1]):
            raise _grouping_error(path, words[-1])
        else:
            skipped += 1
    if skipped > read:
        raise FeaturizerError(f"{path} is no frequency list: most of its lines lack a word and a number.")
    # 1,250 is a rate with three decimals, unless all the other numbers are like it or whole and under 1,000.
    if grouped and under_thousand and grouped + under_thousand == read:
        raise _grouping_error(path, example)


def _grouping_error(path: Path, number: str) -> FeaturizerError:
    return FeaturizerError(
        f"{path} seems to have thousands separators, as in {number[:40]}. Save its counts without them."
    )
