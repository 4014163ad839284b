"""A heat map as inline SVG, for confusion matrices and a search's grids."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from betyg.report.svg import CHARACTER_WIDTH, element, label_step, picture, short, text, upright
from betyg.wording.formatting import figure
from classifiers.scale import Floats


class HeatMapSide(NamedTuple):
    title: str
    labels: Sequence[str]


@dataclass(frozen=True)
class HeatMap:
    title: str
    rows: HeatMapSide
    columns: HeatMapSide
    values: Floats
    """Written in the cells, where they fit. A cell of NaN is left white."""
    shades: Floats
    """From 0 to 1. A cell of NaN is crossed out, and its value isn't shown."""
    style: str
    winner: tuple[int, int] | None = None

    def draw(self, width: int) -> Markup:
        across, down = ([short(label, 10) for label in side.labels] for side in (self.columns, self.rows))
        left, top = 26 + CHARACTER_WIDTH * max(map(len, down)), 38
        wide = min((width - left - 4) / len(across), 72.0)
        high = min(max(wide, 16.0 if len(down) <= 21 else 0), 34.0 if len(down) <= 8 else 24.0)
        right, bottom = left + wide * len(across), top + high * len(down)
        parts = [
            text(self.columns.title, (left + right) / 2, 12, class_="title"),
            upright(self.rows.title, (top + bottom) / 2),
        ]
        parts += [
            text(across[i], left + (i + 0.5) * wide, top - 6)
            for i in range(0, len(across), label_step(across, wide))
        ]
        parts += [
            text(down[i], left - 6, top + (i + 0.5) * high + 4, "end")
            for i in range(0, len(down), math.ceil(14 / high))
        ]
        written = self._written(wide)
        for row, column in np.argwhere(~np.isnan(self.values)).tolist():
            x, y, depth = left + column * wide, top + row * high, float(self.shades[row, column])
            if math.isnan(depth):
                middle = f"M{x + wide / 2:.1f},{y + high / 2:.1f}"
                parts.append(element("path", d=f"{middle}m-3,-3l6,6m0,-6l-6,6", class_="dropped"))
                continue
            parts.append(element("rect", x=x, y=y, width=wide, height=high, fill=_blue(depth)))
            if written:
                tone = "light" if depth > 0.62 else "dark"
                parts.append(text(written[row, column], x + wide / 2, y + high / 2 + 4, class_=tone))
        parts.append(element("rect", x=left, y=top, width=right - left, height=bottom - top, class_="frame"))
        if self.winner:
            x, y = left + self.winner[1] * wide, top + self.winner[0] * high
            parts.append(element("rect", x=x, y=y, width=wide, height=high, class_="winner"))
        return picture(self.title, right + 4, max(bottom, top + 50) + 6, parts)

    def _written(self, room: float) -> dict[tuple[int, int], str]:
        """The cells' values, without their leading zeros if that makes them fit, or else none."""
        cells = np.argwhere(~np.isnan(self.values + self.shades)).tolist()
        whole = {(row, column): figure(self.values[row, column], self.style) for row, column in cells}
        for written in (whole, {at: value.replace("0.", ".") for at, value in whole.items()}):
            if all(CHARACTER_WIDTH * len(value) + 2 <= room for value in written.values()):
                return written
        return {}


def _blue(depth: float) -> str:
    ends = zip((230, 239, 248), (23, 74, 120), strict=True)
    return "#" + "".join(f"{round(light + depth * (dark - light)):02x}" for light, dark in ends)
