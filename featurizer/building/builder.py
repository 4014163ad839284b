"""Builds a pack beside its destination, tries it, and only then puts it in place."""

import codecs
import filecmp
import shutil
import tempfile
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from featurizer.annotation.tokenizer import Tokenizer
from featurizer.annotation.udpipe import MODEL
from featurizer.annotator import Annotator
from featurizer.building import readers
from featurizer.building.held_out import Sentences, as_text, declare_unsupported, held_out_texts
from featurizer.building.parts import PartBuilder
from featurizer.building.sources import PARTS, USES, PackSource, located, read_sources, write_sources
from featurizer.checker import check
from featurizer.checker.declarations import RULES
from featurizer.errors import FeaturizerError
from featurizer.features import FEATURES
from featurizer.features.essay import Essay
from featurizer.features.wordsets import complex_sets
from featurizer.lexicon.reference import BIGRAMS, WORD_MODEL
from featurizer.lexicon.spelling import OWN_DICTIONARY
from featurizer.pack import MANIFEST, SOURCES, Pack, load_pack

NEEDED = {
    MODEL: ("treebank", "udpipe"),
    BIGRAMS.format(register="edited"): ("edited",),
    WORD_MODEL.format(register="informal"): ("informal", "informal-lm"),
}
"""If the base lacks such a file, the build needs one of these sources."""

ALSO_FOR = {
    "edited": ("pos", "detector"),
    "informal": ("detector",),
    "correct": ("proofreading",),
}
"""The parts that read a source besides the one that it is named for."""

TOGETHER_WITH = {
    "lexicon": ("treebank",),
    "tagger-text": ("treebank",),
    "correct": ("errors", "rule-text"),
    "rule-text": ("correct",),
}
"""A source of this kind is of no use without one of those."""

SINGLE = ("udpipe", "hunspell", "edited-lm", "informal-lm", "pos-lm")

REPLACES = {
    "treebank": ("udpipe", "lexicon", "tagger-text"),
    "udpipe": ("treebank", "lexicon", "tagger-text"),
    "edited": ("edited-frequencies", "edited-lm", "pos-lm"),
    "informal": ("informal-frequencies", "informal-lm"),
    "errors": ("correct",),
}
"""Besides its own kind, the base's sources of which nothing is left once a source of this kind is used."""


def build_pack(
    base: Pack,
    output: Path,
    own: Sequence[PackSource] = (),
    *,
    data: Path | None = None,
    only: Collection[str] = PARTS,
    encoding: str = "utf-8",
    ngrams: int = 80_000,
    notify: Callable[[str], None] = lambda message: None,
    judge: Callable[[Pack, list[str]], Sequence[str]] = lambda pack, texts: (),
) -> dict[str, Any]:
    """Make `output` a copy of `base` in which each part that has sources is made anew from them.

    The sources are `own` and, if the folder `data` has the base's, those too. `output` may be the base.
    `judge` gets the new pack and texts held out of the own edited ones, and names the checks to switch off.
    """
    output = output.resolve()
    listed = read_sources(base)
    own = [source for source in own if _is_for(source, only)]
    sources = [*(located([source for source in listed if _is_for(source, only)], data) if data else ()), *own]
    _check(base, output, sources, encoding)
    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f".{output.name}-", dir=output.parent) as scratch:
        staged, copied = Path(scratch, "pack"), Path(scratch, "base")
        _copy_files(base.path, copied)
        _copy_files(copied, staged)
        held_out = _held_out(base, own, encoding) if "edited" in only else []
        parts = PartBuilder(staged, sources, encoding, ngrams, notify, list(chain(*held_out)))
        parts.make(only)
        if own:
            write_sources(staged / SOURCES, _credits(listed, own, () if data else only))
        _try(load_pack(staged))
        if held_out:
            declare_unsupported(staged / MANIFEST, judge(load_pack(staged), list(map(as_text, held_out))))
        made = [name for name in _files(staged) if not _is_same(staged / name, copied / name)]
        _install(staged, made, output, in_place=output == base.path)
    return {"pack": output, "fingerprint": load_pack(output).fingerprint, "made": made, "words": parts.words}


def _is_for(source: PackSource, parts: Collection[str]) -> bool:
    return any(part in parts for part in (USES[source.use], *ALSO_FOR.get(source.use, ())))


def _check(base: Pack, output: Path, sources: Sequence[PackSource], encoding: str) -> None:
    """All that can be found wrong before the long work starts."""
    if output != base.path and output.exists() and (output.is_file() or any(output.iterdir())):
        raise FeaturizerError(f"{output} already exists.", "pack.exists", output=output)
    try:
        codecs.lookup(encoding)
    except LookupError as error:
        raise FeaturizerError(f"{error}.", "pack.unknown_encoding", encoding=encoding) from error
    if not sources:
        raise FeaturizerError("There is nothing to build from.", "pack.no_sources")
    for source in sources:
        endings = (".aff", ".dic") if source.use == "hunspell" else (source.file.suffix,)
        for file in map(source.file.with_suffix, endings):
            if not file.is_file():
                raise FeaturizerError(f"There is no file {file}.", "pack.no_file", file=file, use=source.use)
    complex_sets(base)
    _check_uses(base, [source.use for source in sources])


def _check_uses(base: Pack, uses: list[str]) -> None:
    lacking = {name: enough for name, enough in NEEDED.items() if not base.has(name)}
    if not any(base.path.glob(f"{OWN_DICTIONARY}.*")):
        lacking["dictionary"] = ("hunspell",)
    for name, enough in lacking.items():
        if not set(enough) & set(uses):
            use, other, *_ = *enough, "none"
            values = {"pack": base.path, "name": name, "use": use, "other": other}
            raise FeaturizerError(f"The pack {base.path} has no {name} yet.", "pack.lacks", **values)
    for use in SINGLE:
        if uses.count(use) > 1:
            raise FeaturizerError(f"{use} takes one file.", "pack.one_file", use=use, count=uses.count(use))
    for use, others in TOGETHER_WITH.items():
        if use in uses and not set(others) & set(uses):
            needed, other, *_ = *others, "none"
            raise FeaturizerError(
                f"{use} needs {needed}.", "pack.together", use=use, needed=needed, other=other
            )
    if "rule-text" in uses and not base.has(RULES):
        raise FeaturizerError(f"rule-text needs the pack's {RULES}.", "pack.no_rules", rules=RULES)
    if "treebank" in uses and "udpipe" in uses:
        raise FeaturizerError("Give a treebank or a ready tagger, but not both.", "pack.two_taggers")


def _held_out(base: Pack, own: Sequence[PackSource], encoding: str) -> list[Sentences]:
    tokenizer = Tokenizer(base)
    edited = (source.file for source in own if source.use == "edited")
    return held_out_texts(
        chain.from_iterable(readers.sentences(file, tokenizer, encoding) for file in edited)
    )


def _copy_files(source: Path, folder: Path) -> None:
    folder.mkdir()
    for name in _files(source):
        (folder / name).parent.mkdir(exist_ok=True)
        shutil.copyfile(source / name, folder / name)


def _files(pack: Path) -> list[str]:
    """The names of a pack's files, from its folder."""
    paths = [path.relative_to(pack) for path in [*sorted(pack.iterdir()), *sorted(pack.glob("*/*"))]]
    shown = (path for path in paths if not any(part.startswith(".") for part in path.parts))
    return [path.as_posix() for path in shown if (pack / path).is_file()]


def _credits(
    listed: Sequence[PackSource], own: Sequence[PackSource], replaced: Collection[str]
) -> list[PackSource]:
    """Own files stand by name alone, since the pack may be shared and their folders are nobody's business."""
    uses = {source.use for source in own if USES[source.use] in replaced}
    gone = uses.union(*(REPLACES.get(use, ()) for use in uses))
    named = [replace(source, file=Path(source.file.name)) for source in own]
    return [*(source for source in listed if source.use not in gone), *named]


def _try(pack: Pack) -> None:
    """Reads every file of the pack, and so raises what a user would otherwise meet later."""
    essay = Essay(Annotator(pack).annotate("A test, in 2 sentences. This is the other."), pack)
    for declared in FEATURES.values():
        declared.compute(essay)
    check(essay.document, pack)


def _is_same(path: Path, other: Path) -> bool:
    return other.is_file() and filecmp.cmp(path, other, shallow=False)


def _install(staged: Path, changed: Sequence[str], output: Path, in_place: bool) -> None:
    """Nothing is written here, only renamed: a new pack appears whole, and an old one's files are swapped."""
    if in_place:
        for name in changed:
            (staged / name).replace(output / name)
        return
    if output.exists():
        output.rmdir()
    staged.rename(output)
