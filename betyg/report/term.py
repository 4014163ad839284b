"""A pupil's term as one page to print, for a development talk or the final grade."""

from collections.abc import Sequence

from markupsafe import Markup

from betyg.marking.levels import reached_levels
from betyg.marking.term import ErrorRate, TermText, recurring_errors
from betyg.report import svg
from betyg.report.sheets import render
from betyg.wording import Phrases

HEIGHT, LEFT, TOP, BOTTOM = 128, 34, 8, 90


def term_page(pupil: str, texts: Sequence[TermText], language: str) -> str:
    """A whole HTML document that loads nothing. The texts come oldest first. It shows no suggestion."""
    say, errors = Phrases(language), recurring_errors(texts)
    highest = max((rate.high for rates in errors.values() for rate in rates if rate), default=0)
    levels: dict[str, dict[int, str]] = {}
    for number, text in enumerate(texts, 1):
        for reached in reached_levels(text.rubric, text.assessment.levels):
            levels.setdefault(reached.criterion, {})[number] = reached.level
    charts = {topic: _chart(topic, rates, highest, say) for topic, rates in errors.items()}
    return render("term.html", say=say, pupil=pupil, texts=texts, levels=levels, charts=charts)


def _chart(topic: str, rates: Sequence[ErrorRate | None], highest: float, say: Phrases) -> Markup:
    """All charts share one axis from zero. No line joins the points, since it would suggest a trend."""
    axis = svg.ChartAxis.over([0, highest], BOTTOM, TOP, whole=True)
    parts, room = list(axis.across(LEFT, svg.HALF_WIDTH)), (svg.HALF_WIDTH - LEFT) / len(rates)
    for number, rate in enumerate(rates, 1):
        x = LEFT + room * (number - 0.5)
        parts.append(svg.text(str(number), x, BOTTOM + 16))
        if rate:
            parts += [
                svg.line(x, axis(rate.low), x, axis(rate.high), class_="range"),
                svg.element("circle", cx=x, cy=axis(rate.per_100_words), r=3.5),
                svg.text(str(rate.errors), x, BOTTOM + 32, class_="count"),
            ]
    parts += [
        svg.text(say("term.axis_text"), 0, BOTTOM + 16, "start"),
        svg.text(say("term.axis_errors"), 0, BOTTOM + 32, "start", class_="count"),
    ]
    counts = tuple(rate.errors if rate else "–" for rate in rates)
    return svg.picture(say("term.chart", topic=topic, counts=counts), svg.HALF_WIDTH, HEIGHT, parts)
