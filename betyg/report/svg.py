"""The parts that charts are drawn from. Every text passes through `element`, which escapes it."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup, escape

from betyg.wording.formatting import figure, printable
from classifiers.scale import Floats

FULL_WIDTH, HALF_WIDTH = 720, 352
"""Of a chart that fills the page, and of one that fills half of it or a phone."""
CHARACTER_WIDTH = 6.8
"""Of an average character in a label, in the widest of the page's fonts."""
COLOURS = ("#1f5a8c", "#d98324", "#3d8b62", "#8a5a9e", "#b23a48", "#6b7280", "#2a9bb5")
BLUE, ORANGE, GREEN, RED, GREY = *COLOURS[:3], COLOURS[4], "#9aa3ad"


def wide_and_narrow(draw: Callable[[int], Markup]) -> Markup:
    """The chart in both widths. The page shows the one that fits, since a shrunk chart can't be read."""
    return element("div", draw(FULL_WIDTH), class_="wide") + element("div", draw(HALF_WIDTH), class_="narrow")


def element(tag: str, content: object = "", **attributes: object) -> Markup:
    names = (name.rstrip("_").replace("_", "-") for name in attributes)
    values = (f"{value:.1f}" if isinstance(value, float) else escape(value) for value in attributes.values())
    written = "".join(f' {name}="{value}"' for name, value in zip(names, values, strict=True))
    return Markup(f"<{tag}{written}>{escape(content)}</{tag}>")


def text(content: str, x: float, y: float, anchor: str = "middle", **attributes: object) -> Markup:
    return element("text", printable(content), x=x, y=y, text_anchor=anchor, **attributes)


def line(x1: float, y1: float, x2: float, y2: float, **attributes: object) -> Markup:
    return element("line", x1=x1, y1=y1, x2=x2, y2=y2, **attributes)


def picture(title: str, width: float, height: float, parts: Iterable[Markup]) -> Markup:
    box = f"0 0 {width:.0f} {height:.0f}"
    return element("svg", Markup().join(parts), viewBox=box, width=round(width), role="img", aria_label=title)


def short(label: str, most: int) -> str:
    return label if len(label) <= most else f"{label[: most - 1]}…"


def upright(title: str, y: float) -> Markup:
    return text(title, -y, 11, transform="rotate(-90)", class_="title")


@dataclass(frozen=True)
class ChartAxis:
    ticks: Floats
    start: float
    end: float
    decimal_mark: str = "."

    @classmethod
    def over(cls, values: Iterable[float], start: float, end: float, whole: bool = False) -> "ChartAxis":
        """With round ticks that enclose the values."""
        finite = [value for value in values if math.isfinite(value)] or [0.0]
        low, high = min(finite), max(finite)
        rough = max((high - low) / (4 if 0 < end - start < 240 else 6), 1 if whole else 0) or 0.05
        power = 10 ** math.floor(math.log10(rough))
        step = next(power * size for size in (1, 2, 5, 10) if power * size >= rough)
        first = math.floor(low / step + 1e-9)
        return cls(np.arange(first, max(math.ceil(high / step - 1e-9), first + 1) + 1) * step, start, end)

    def __call__(self, value: float) -> float:
        return float(np.interp(value, self.ticks[[0, -1]], [self.start, self.end]))

    def _label(self, tick: float) -> str:
        decimals = max(0, -math.floor(math.log10(self.ticks[1] - self.ticks[0]) + 1e-9))
        return figure(tick, f",.{decimals}f").replace(".", self.decimal_mark)

    def across(self, left: float, right: float) -> Iterable[Markup]:
        """The grid and labels of an upright axis."""
        for tick in self.ticks:
            yield line(left, self(tick), right, self(tick), class_="grid")
            yield text(self._label(tick), left - 6, self(tick) + 4, "end")

    def down(self, top: float, bottom: float) -> Iterable[Markup]:
        """The grid and labels of a level axis."""
        for tick in self.ticks:
            yield line(self(tick), top, self(tick), bottom, class_="grid")
            yield text(self._label(tick), self(tick), bottom + 15)


def legend(
    names: Sequence[str], colours: Sequence[str], left: float, right: float
) -> tuple[list[Markup], int]:
    """Its parts, in as many rows as it takes, and its height."""
    parts, x, y = [], left, 3
    for name, colour in zip((short(name, 24) for name in names), colours, strict=False):
        if x > left and x + 16 + CHARACTER_WIDTH * len(name) > right:
            x, y = left, y + 17
        parts += [
            element("rect", x=x, y=y, width=11, height=11, fill=colour),
            text(name, x + 16, y + 10, "start"),
        ]
        x += 32 + CHARACTER_WIDTH * len(name)
    return parts, y + 23 if names else 10


def label_step(labels: Sequence[str], room: float) -> int:
    """How many labels apart the written ones must stand, when each has this much room."""
    return math.ceil((CHARACTER_WIDTH * max(map(len, labels)) + 6) / room)
