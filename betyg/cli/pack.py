"""`betyg pack build`: a language pack from corpora, frequency lists and ready models."""

from collections.abc import Callable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from betyg.cli import download_stanza, options
from betyg.cli.console import Console
from betyg.wording import Phrases
from betyg.wording.errors import UserError
from featurizer.building.sources import PARTS, PackSource

if TYPE_CHECKING:
    from betyg.study.pack_trial import PackTrial

FILES = {
    "edited": "Edited text, such as news.",
    "informal": "Informal text, such as blogs.",
    "edited-frequencies": "A frequency list of edited text: a word and a number on each line.",
    "informal-frequencies": "A frequency list of informal text.",
    "treebank": "CoNLL-U to train the tagger on.",
    "lexicon": "Form, lemma and tag on each line, for the tagger.",
    "tagger-text": "Plain text, from which the tagger learns names and how words are used.",
    "udpipe": "A ready UDPipe 1 model.",
    "edited-lm": "A ready KenLM model of edited text, in lower case.",
    "informal-lm": "A ready KenLM model of informal text, in lower case.",
    "pos-lm": "A ready KenLM model of SUC's parts of speech.",
    "hunspell": "A Hunspell .dic file, with its .aff beside it.",
    "errors": "Tokens marked c or i, to train the error detector on.",
    "correct": "Correct text for the error detector and the learned rules, other than the edited text.",
    "rule-text": "Much correct text, for the learned rules to plant their errors in.",
}


def _file_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for use, text in reversed(FILES.items()):
        kind = click.Path(path_type=Path, exists=True)
        command = click.option(f"--{use}", type=kind, multiple=True, metavar="PATH", help=text)(command)
    return command


def _sources(use: str, path: Path) -> Iterator[PackSource]:
    files = [path]
    if path.is_dir():
        found = sorted(file for file in path.rglob("*.dic" if use == "hunspell" else "*") if file.is_file())
        files = [file for file in found if not any(part[0] == "." for part in file.relative_to(path).parts)]
    if not files:
        raise UserError("pack.empty_folder", use=use, path=path)
    return (PackSource(use, file) for file in files)


def _parts(only: str | None) -> list[str]:
    parts = [part.strip() for part in only.split(",")] if only else list(PARTS)
    if not set(parts) <= set(PARTS):
        raise UserError("pack.unknown_parts", parts=",".join(PARTS), only=only)
    return parts


@click.group(commands=[download_stanza.command])
def command() -> None:
    """Build a language pack."""


@command.command()
@click.option("-o", "--output", type=click.Path(path_type=Path), required=True, help="The new pack's folder.")
@click.option("--lang", default="sv", metavar="sv|en|PACK_DIR", help="The pack to start from.")
@_file_options
@click.option(
    "--data",
    type=click.Path(path_type=Path, exists=True, file_okay=False),
    help="A folder with the files in the starting pack's sources.toml, to build from those too.",
)
@click.option("--only", metavar="PARTS", help=f"Make only some of {','.join(PARTS)}.")
@click.option(
    "--ngrams", type=click.IntRange(1000), default=80_000, help="The most an order in a word model."
)
@click.option("--encoding", default="utf-8", help="The text files' encoding.")
@options.console
def build(
    output: Path,
    lang: str,
    data: Path | None,
    only: str | None,
    ngrams: int,
    encoding: str,
    console: Console,
    **files: tuple[Path, ...],
) -> None:
    """Copy a pack, and make anew each part that you give files for.

    Text is plain, CoNLL-U (.conllu) or Språkbanken's XML (.xml), and may be compressed (.bz2, .gz, .xz).
    Repeat an option, or give a folder, for several files.

    \b
    betyg pack build -o my-pack --edited svt.xml.bz2 --informal bloggmix.xml.bz2
    """
    from betyg.study.pack_trial import try_pack
    from featurizer.building.builder import build_pack
    from featurizer.checker.learned.detector import FILE as DETECTOR
    from featurizer.lexicon.reference import POS_MODEL
    from featurizer.pack import PROOFREADING, SOURCES, Pack, load_pack

    trials: list[PackTrial] = []

    def judge(pack: Pack, texts: list[str]) -> list[str]:
        trials.append(try_pack(pack, texts))
        return trials[0].unsupported

    own = [found for use in FILES for path in files[use.replace("-", "_")] for found in _sources(use, path)]
    built = build_pack(
        load_pack(lang),
        output,
        own,
        data=data,
        only=_parts(only),
        encoding=encoding,
        ngrams=ngrams,
        notify=console.note,
        judge=judge,
    )
    say = Phrases("en")
    counted = {name for name in built["made"] if not name.startswith(PROOFREADING)}
    relied_on = counted - {SOURCES, POS_MODEL.format(register="edited")}
    if (output / DETECTOR).is_file() and relied_on and DETECTOR not in built["made"]:
        console.warn(say("pack.detector_untuned", path=output / DETECTOR))
    lines = [
        say("pack.made", files=tuple(built["made"]), count=len(built["made"])),
        *(_trial_lines(trials[0], say) if trials else [say("pack.not_measured")]),
        say("pack.ready", output=output),
    ]
    console.result(built | {"held_out": asdict(trials[0]) if trials else None}, "\n".join(lines))


def _trial_lines(trial: "PackTrial", say: Phrases) -> Iterator[str]:
    known, marks = say.number(trial.known_words, ".1%"), say.number(trial.marks_per_1000_words, ".0f")
    yield say(
        "pack.trial",
        texts=trial.texts,
        words=trial.words,
        known=known,
        marks=marks,
        kinds=trial.checked_kinds,
    )
    if trial.unsupported:
        worst = say.number(max(trial.false_alarms.values()), ".0%")
        yield say("pack.switched_off", checks=trial.unsupported, share=worst)
    else:
        yield say("pack.all_supported")
