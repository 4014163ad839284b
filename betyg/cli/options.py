"""Options that several commands share. A bundle of options reaches its command as one object."""

import shlex
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from betyg.cli.console import Console, speak
from betyg.options import SplitOptions
from betyg.wording import LANGUAGES, Phrases

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


def bundle(name: str, kind: Callable[..., Any], *options: Decorator) -> Decorator:
    """Add the options to a command, which gets `kind(**their values)` as its argument `name`."""

    def add_options(command: Callable[..., Any]) -> Callable[..., Any]:
        for option in reversed(options):
            command = option(command)
        return command

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        own = [str(param.name) for param in click.command(name)(add_options(lambda: None)).params]

        @wraps(command)
        def run(**given: Any) -> Any:
            bundled = kind(**{key: given.pop(key) for key in own})
            return command(**given, **{name: bundled})

        return add_options(run)

    return decorate


PATH = click.Path(path_type=Path, allow_dash=True)

encoding = click.option("--encoding", help="The files' encoding, if it isn't recognised.")
scale = click.option("--scale", metavar="F,E,D,C,B,A", help="The grades, lowest first.")
seed = click.option("--seed", type=click.IntRange(0, 2**31 - 1), default=0, help="Fixes all that is random.")
id_column = click.option("--id-column", metavar="COL", help="The column with the essays' ids.")

console = bundle(
    "console",
    Console,
    click.option("--json", "as_json", is_flag=True, help="Print the result as one JSON object."),
    click.option("--quiet", is_flag=True, help="Show no progress."),
)

_reading = (
    id_column,
    click.option("--text-column", metavar="COL", help="The column with the essays."),
    click.option(
        "--target", metavar="COL", multiple=True,
        help="The grade column. Repeat it for several raters, whose mean is the target.",
    ),
    click.option("--grades", type=PATH, help="A table of grades for a folder or zip, joined by file name."),
    scale,
    encoding,
)  # fmt: skip

tagging = (
    click.option(
        "--lang", metavar="sv|en|PACK_DIR", help="The language pack.  [default: sv, or the model's]"
    ),
    click.option(
        "--tagger", type=click.Choice(["udpipe", "stanza"]), help="[default: udpipe, or the model's]"
    ),
    click.option("--stanza-dir", type=PATH, help="A folder with Stanza's models."),
)

_analysis = (
    *tagging,
    click.option("--pretokenized", is_flag=True, help="A line is a sentence, with spaces between tokens."),
    click.option("--jobs", type=click.IntRange(1), help="Worker processes.  [default: one a core]"),
    click.option("--cache/--no-cache", default=True, help="Keep annotations on disk; see `betyg cache`."),
)
essay_input = bundle("keywords", dict, *_reading, *_analysis)
"""Reaches the command as `keywords`, which are the API's `InputKeywords`."""
encoder = click.option(
    "--encoder", metavar="default|NAME|DIR", help="A pretrained encoder, with the extra `encoder`."
)
encoded_input = bundle("keywords", dict, *_reading, *_analysis, encoder)
"""The same for a command that can use an encoder."""
class_list = click.option(
    "--class-list", type=PATH, help="A table or list of the pupils, to match names against."
)
class_input = bundle("keywords", dict, *_reading, class_list, *_analysis, encoder)
"""The same for a teacher's command."""


scheduler = click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
reserve = click.option(
    "--reserve",
    type=click.FloatRange(0, 0.5),
    default=SplitOptions.reserve,
    help="The share set aside for testing.",
)
fold_column = click.option("--fold-column", metavar="COL", help="Take the folds from this column.")
vectors = click.option(
    "--vectors", metavar="FILE", type=click.Path(path_type=Path),
    help="Pretrained word vectors for the LSTM: a fastText .bin or .vec.",
)  # fmt: skip
group = click.option(
    "--group", metavar="COL", help="Keep essays with the same value here, such as a pupil's, together."
)
merge = click.option(
    "--merge", metavar="[NAME=]VG,MVG", multiple=True, help="Join these grades. Repeatable."
)  # fmt: skip


def command_line() -> str:
    """The running command as it could be typed again, with the options that were given."""
    context = click.get_current_context()
    words = ["betyg", str(context.info_name)]
    for param in context.command.params:
        if context.get_parameter_source(str(param.name)) is not ParameterSource.COMMANDLINE:
            continue
        value = context.params[str(param.name)]
        if isinstance(param, click.Argument):
            words.append(str(value))
        elif isinstance(value, bool):
            words.append(param.opts[-1] if value else param.secondary_opts[-1])
        else:
            words += [
                word
                for each in (value if param.multiple else [value])
                for word in (param.opts[-1], str(each))
            ]
    return shlex.join(words)


model_prompt = click.option(
    "--prompt",
    metavar="COL|NAME",
    help="For a model with prompts: their column, or the one that all essays answer.",
)
task = click.option("--task", type=PATH, help="A document with the task's text, to find essays that copy it.")
wording = click.option(
    "--in", "wording", type=click.Choice(LANGUAGES), help="The language of reasons and warnings."
)


def speak_to_teacher(wording: str | None, lang: str | None) -> Phrases:
    """A teacher's command answers in the language that she asks for, or else in that of the essays."""
    from featurizer.pack import load_pack

    speak(wording or "sv")
    return speak(wording or load_pack(lang or "sv").language)


def is_standard_output(output: Path, console: Console) -> bool:
    """Whether the output is `-`, which leaves no room for --json."""
    if str(output) == "-" and console.as_json:
        raise click.UsageError("--json and `-o -` both write to standard output. Give -o a file.")
    return str(output) == "-"


def check_table_output(output: Path, *inputs: Path | None) -> None:
    """Refuse, before the work, a table that can't be written or that would replace an input."""
    from betyg.files.output import check_writable, refuse_overwrite, writer_for

    writer_for(output)
    refuse_overwrite(output, *inputs)
    check_writable(output)
