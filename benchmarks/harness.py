"""What a benchmark is: a function from the run's settings to a table, which the docs show as it is."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Integral, Real
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

Rows = Sequence[Mapping[str, object]]
"""A cell holds one figure, whose unit stands in its heading. Floats are shown to three digits."""


@dataclass
class Trial:
    jobs: int = 1
    seed: int = 0
    quick: bool = False
    """On a sample, to see that it runs. Such figures never reach the docs."""
    against: Path | None = None
    """A checkout of another release, with its .venv, to compare with in the same run."""
    missed: list[str] = field(default_factory=list)

    def expect(
        self, what: str, value: float, *, least: float | None = None, most: float | None = None
    ) -> None:
        """The run fails if the figure is outside its aim, or undefined."""
        if least is not None and not value >= least:
            self.missed.append(f"{what} is {cell(value)}, and the aim is at least {cell(least)}")
        if most is not None and not value <= most:
            self.missed.append(f"{what} is {cell(value)}, and the aim is at most {cell(most)}")


Benchmark = Callable[[Trial], Rows]
BENCHMARKS: dict[str, Benchmark] = {}


def benchmark(function: Benchmark) -> Benchmark:
    """It goes by its module and its own name, as in `checker.multiged`."""
    BENCHMARKS[f"{function.__module__.rpartition('.')[2]}.{function.__name__}"] = function
    return function


def cell(value: object) -> str:
    if value is None or value != value:
        return ""
    if isinstance(value, Integral):
        return f"{int(value):,}"
    if isinstance(value, Real):
        size = abs(float(value))
        return f"{float(value):z,.{3 if size < 1 else 2 if size < 10 else 1 if size < 100 else 0}f}"
    return str(value)


def markdown(rows: Rows) -> str:
    headings = list(dict.fromkeys(heading for row in rows for heading in row))
    lines = [headings, ["---"] * len(headings), *([cell(row.get(name)) for name in headings] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def write_to_docs(name: str, table: str) -> list[Path]:
    """Replace what stands between `<!-- benchmark NAME -->` and `<!-- end -->`. Returns the pages."""
    place = re.compile(rf"(<!-- benchmark {re.escape(name)} -->\n).*?(<!-- end -->)", re.DOTALL)
    pages = []
    for page in sorted((ROOT / "docs").glob("*.md")):
        text, count = place.subn(lambda found: f"{found[1]}{table}\n{found[2]}", page.read_text("utf-8"))
        if count:
            page.write_text(text, "utf-8")
            pages.append(page)
    return pages
