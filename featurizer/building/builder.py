"""Builds a pack beside its destination, tries it, and only then puts it in place."""

import codecs
import filecmp
import shutil
import tempfile
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from featurizer.annotation.udpipe import MODEL
from featurizer.annotator import Annotator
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
from featurizer.pack import PROOFREADING, SOURCES, Pack, load_pack

NEEDED = {
    MODEL: ("treebank", "udpipe"),
    BIGRAMS.format(register="edited"): ("edited",),
    WORD_MODEL.format(register="informal"): ("informal", "informal-lm"),
}
"""If the base lacks such a file, the build needs one of these sources."""

ALSO_FOR = {
    "edited": ("pos", "detector"),
    "informal": ("detector",),
    "errors": ("proofreading",),
    "correct": ("proofreading",),
    "rule-text": ("detector",),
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
) -> dict[str, Any]:
    """Make `output` a copy of `base` in which each part that has sources is made anew from them.

    The sources are `own` and, if the folder `data` has the base's, those too. `output` may be the base.
    """
    output = output.resolve()
    listed = read_sources(base)
    own = [source for source in own if _is_for(source, only)]
    sources = [*(located([one for one in listed if _is_for(one, only)], data) if data else ()), *own]
    _check(base, output, sources, encoding)
    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f".{output.name}-", dir=output.parent) as scratch:
        staged, copied = Path(scratch, "pack"), Path(scratch, "base")
        _copy_files(base.path, copied)
        _copy_files(copied, staged)
        parts = PartBuilder(staged, sources, encoding, ngrams, notify)
        parts.make(only)
        if own:
            write_sources(staged / SOURCES, _credits(listed, own, () if data else only))
        _try(load_pack(staged))
        made = [name for name in _files(staged) if not _is_same(staged / name, copied / name)]
        _install(staged, made, output, in_place=output == base.path)
    return {"pack": output, "fingerprint": load_pack(output).fingerprint, "made": made, "words": parts.words}


def _is_for(source: PackSource, parts: Collection[str]) -> bool:
    return any(part in parts for part in (USES[source.use], *ALSO_FOR.get(source.use, ())))


def _check(base: Pack, output: Path, sources: Sequence[PackSource], encoding: str) -> None:
    """All that can be found wrong before the long work starts."""
    if output != base.path and output.exists() and (output.is_file() or any(output.iterdir())):
        raise FeaturizerError(
            f"{output} already exists. Give a new folder or, to update a pack, the same one as --lang and -o."
        )
    try:
        codecs.lookup(encoding)
    except LookupError as error:
        raise FeaturizerError(f"--encoding: {encoding!r} is unknown. Try utf-8, utf-16 or cp1252.") from error
    if not sources:
        raise FeaturizerError("There is nothing to build from. Give files, as with --edited, or --data.")
    for source in sources:
        endings = (".aff", ".dic") if source.use == "hunspell" else (source.file.suffix,)
        for file in map(source.file.with_suffix, endings):
            if not file.is_file():
                raise FeaturizerError(f"There is no file {file}, which is needed for --{source.use}.")
    complex_sets(base)
    _check_uses(base, [source.use for source in sources])


def _check_uses(base: Pack, uses: list[str]) -> None:
    for name, enough in NEEDED.items():
        if not (base.path / name).is_file() and not set(enough) & set(uses):
            raise FeaturizerError(f"The pack {base.path} has no {name} yet. Give --{' or --'.join(enough)}.")
    if "hunspell" not in uses and not any(base.path.glob(f"{OWN_DICTIONARY}.*")):
        raise FeaturizerError(f"The pack {base.path} has no dictionary yet. Give --hunspell.")
    for use in SINGLE:
        if uses.count(use) > 1:
            raise FeaturizerError(f"--{use} takes one file, and there are {uses.count(use)}.")
    for use, others in TOGETHER_WITH.items():
        if use in uses and not set(others) & set(uses):
            raise FeaturizerError(f"--{use} is used together with --{' or --'.join(others)}. Give that too.")
    if "rule-text" in uses and not base.has(RULES):
        raise FeaturizerError(f"--rule-text trains the learned rules in {RULES}, which the pack lacks.")
    if "treebank" in uses and "udpipe" in uses:
        raise FeaturizerError("Give --treebank, to train a tagger, or --udpipe, a ready one, but not both.")


def _copy_files(source: Path, folder: Path) -> None:
    folder.mkdir()
    for name in _files(source):
        (folder / name).parent.mkdir(exist_ok=True)
        shutil.copyfile(source / name, folder / name)


def _files(pack: Path) -> list[str]:
    """The names of a pack's files, from its folder."""
    paths = [*sorted(pack.iterdir()), *sorted(pack.glob(f"{PROOFREADING}/*"))]
    return [path.relative_to(pack).as_posix() for path in paths if path.is_file() and path.name[0] != "."]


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
