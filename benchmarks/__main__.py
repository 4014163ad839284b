"""`python -m benchmarks [NAME]...` lists the benchmarks, or runs those named."""

import pkgutil
import sys
import time
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from benchmarks.harness import BENCHMARKS, ROOT, Trial, markdown, write_to_docs


@click.command()
@click.argument("names", nargs=-1)
@click.option("--jobs", type=click.IntRange(1), default=1, help="Worker processes.")
@click.option("--seed", default=0, help="Fixes all that is random.")
@click.option("--quick", is_flag=True, help="Run on a sample.")
@click.option("--against", type=click.Path(exists=True, path_type=Path), help="Another release's checkout.")
@click.option("--write", is_flag=True, help="Put each table in its place in the docs.")
def main(names: tuple[str, ...], write: bool, **settings: Any) -> None:
    """A NAME is a module, such as `checker`, or one of its benchmarks. Exits with 1 if an aim is missed."""
    trial = Trial(**settings)
    if write and trial.quick:
        raise click.UsageError("The docs take only whole runs. Leave out --quick or --write.")
    modules = {module.name for module in pkgutil.iter_modules([str(ROOT / "benchmarks")])} - {"__main__"}
    for module in sorted(modules & {name.partition(".")[0] for name in names} if names else modules):
        import_module(f"benchmarks.{module}")
    if not names:
        for name, function in BENCHMARKS.items():
            click.echo(f"{name:34} {(function.__doc__ or '').partition(chr(10))[0]}")
    for wanted in names:
        if not (found := [name for name in BENCHMARKS if wanted in (name, name.partition(".")[0])]):
            raise click.UsageError(f"There is no benchmark {wanted}. Give no name to see them all.")
        for name in found:
            _run(name, trial, write)
    for miss in trial.missed:
        click.echo(f"Missed: {miss}.")
    sys.exit(bool(trial.missed))


def _run(name: str, trial: Trial, write: bool) -> None:
    start = time.perf_counter()
    table = markdown(BENCHMARKS[name](trial))
    click.echo(f"{name} ({time.perf_counter() - start:.0f} s)\n\n{table}\n")
    if write and not write_to_docs(name, table):
        click.echo(f"No page has <!-- benchmark {name} -->.")


if __name__ == "__main__":
    main()
