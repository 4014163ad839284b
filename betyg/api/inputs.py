"""What the API's functions share: the forms that essays may come in, and the keywords for reading them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias, TypedDict

import pandas as pd

from betyg.data import headers
from betyg.data.analysis import own_name
from betyg.data.table import Table
from betyg.files.documents import reading as documents
from betyg.files.essays import read_essays
from betyg.files.tables import reading as tables
from betyg.options import AnalysisOptions, ReadOptions
from betyg.wording.errors import UserError
from betyg.wording.messages import Message
from featurizer.extractor import FeatureFunction

TableLike: TypeAlias = pd.DataFrame | str | PathLike[str]
EssaysLike: TypeAlias = TableLike | pd.Series | Mapping[Any, Any] | Iterable[str]
OwnFeatures: TypeAlias = (
    str | FeatureFunction | Sequence[str | FeatureFunction] | Mapping[str, FeatureFunction]
)

FILE_ENDINGS = (*documents.ENDINGS, *documents.PICTURES, *tables.ENDINGS, ".zip", ".gz", ".bz2", ".xz")


class InputKeywords(TypedDict, total=False):
    """The keywords for reading and analysing essays. docs/python.md describes them."""

    id_column: str | None
    text_column: str | None
    target: str | Sequence[str]
    grades: TableLike | pd.Series | Mapping[Any, Any] | None
    scale: str | Sequence[object] | None
    encoding: str | None
    lang: str | Path | None
    tagger: str | None
    stanza_dir: str | Path | None
    pretokenized: bool
    jobs: int | None
    cache: bool
    encoder: str | Path | None
    class_list: TableLike | Sequence[str] | None


def input_options(keywords: InputKeywords) -> tuple[ReadOptions, AnalysisOptions]:
    """Unless asked, a function uses one process and writes no cache."""
    given: dict[str, Any] = {"jobs": 1, "cache": False, **keywords}
    if unknown := [name for name in given if name not in InputKeywords.__annotations__]:
        raise TypeError(f"There is no keyword {unknown[0]!r}. See docs/python.md.")
    analysis = {field.name: given.pop(field.name) for field in fields(AnalysisOptions) if field.name in given}
    grades = given.pop("grades", None)
    reading = ReadOptions(
        targets=as_tuple(given.pop("target", ())),
        grades=None if grades is None else as_grade_list(grades),
        class_list=as_class_list(given.pop("class_list", None)),
        scale=as_scale(given.pop("scale", None)),
        **given,
    )
    return reading, AnalysisOptions(**analysis)


def as_tuple(value: Any) -> tuple[Any, ...]:
    """A repeatable option's values, of which one may be given without a list."""
    return () if value is None else tuple(value) if isinstance(value, list | tuple) else (value,)


def own_features(feature: OwnFeatures) -> tuple[tuple[str, ...], dict[str, FeatureFunction]]:
    """The names of the user's columns, and the user's functions by name."""
    if isinstance(feature, Mapping):
        return (), {own_name(name): function for name, function in feature.items()}
    given = as_tuple(feature)
    functions = {own_name(getattr(one, "__name__", "<lambda>")): one for one in given if callable(one)}
    if "<lambda>" in functions or len(functions) < sum(map(callable, given)):
        raise UserError("tables.unnamed_function")
    return tuple(str(one) for one in given if not callable(one)), functions


def as_scale(scale: str | Sequence[object] | None) -> str | None:
    return scale if scale is None or isinstance(scale, str) else ";".join(map(str, scale))


def as_table(table: TableLike, name: str = "") -> Table | Path:
    return (
        Table.of_frame(table, name or Message("tables.the_table"))
        if isinstance(table, pd.DataFrame)
        else Path(table)
    )


def as_grade_list(grades: TableLike | pd.Series | Mapping[Any, Any]) -> Table | Path:
    if isinstance(grades, pd.Series | Mapping):
        grades = pd.Series(grades).rename_axis("id").reset_index(name="grade")
    return as_table(grades, Message("tables.the_grades"))


def as_class_list(pupils: TableLike | Sequence[str] | None) -> Table | Path | None:
    if not (pupils is None or isinstance(pupils, pd.DataFrame | str | PathLike)):
        pupils = pd.DataFrame({"name": list(pupils)})
    return None if pupils is None else as_table(pupils, Message("pupils.the_class_list"))


def as_source(essays: EssaysLike, reading: ReadOptions) -> tuple[Table | Path, pd.Index | None]:
    """What `betyg.files.essays` reads, and the index that a result keeps. A path has none."""
    if isinstance(essays, PathLike) or (isinstance(essays, str) and _names_a_file(essays)):
        return Path(essays), None
    if isinstance(essays, Mapping) and any(map(pd.api.types.is_list_like, essays.values())):
        essays = pd.DataFrame(essays)
    frame = essays if isinstance(essays, pd.DataFrame) else _texts(essays).to_frame("text")
    index = frame.index
    if not (reading.id_column or headers.named(map(str, frame.columns), headers.ID)):
        frame = frame.assign(id=list(index) if index.is_unique else range(len(frame)))
    return Table.of_frame(frame, Message("tables.the_input")), index


def _names_a_file(text: str) -> bool:
    """Whether a string is meant as a path. One that looks like a file's name is never scored as an essay."""
    if "\n" in text or not 0 < len(text.encode(errors="replace")) < 256 or "\0" in text:
        return False
    path = Path(text)
    return path.exists() or path.suffix.lower() in FILE_ENDINGS or ("/" in text and " " not in text)


def _texts(essays: Any) -> pd.Series:
    if isinstance(essays, str):
        essays = [essays]
    texts = pd.Series(essays if isinstance(essays, pd.Series | Mapping) else list(essays), dtype=object)
    if odd := [text for text in texts.dropna() if not isinstance(text, str)]:
        raise UserError("tables.not_a_text", type=type(odd[0]).__name__)
    return texts


def task_text(task: str | PathLike[str] | None, encoding: str | None = None) -> str | None:
    """The task as it was given, or the text of the document at a `Path`."""
    if task is None or isinstance(task, str):
        return task
    document = read_essays(Path(task), ReadOptions(encoding=encoding))
    if document.problems:
        raise UserError("tables.unread_task", name=task, reason=next(iter(document.problems.values())).reason)
    return "\n\n".join(document.texts)
