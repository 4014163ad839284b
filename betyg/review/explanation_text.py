"""An explanation, for the terminal."""

import textwrap

from betyg.model.figures import figure_text
from betyg.review.explanation import NEGLIGIBLE, Explanation, ReasonGroup
from betyg.review.telling_sentences import EssayPassage
from betyg.wording import Phrases
from betyg.wording.formatting import columns, printable

PASSAGE_CHARACTERS = 160


def explanation_text(explanation: Explanation, say: Phrases, top: int) -> str:
    """With the `top` features of each family, and as many passages each way."""
    if explanation.value is None or explanation.confidence is None:
        lines = [say("reasons.ungraded", id=explanation.id)]
    else:
        value, chance = say.number(explanation.value, ".2f"), say.number(explanation.confidence, ".0%")
        lines = [
            say("reasons.heading", id=explanation.id, grade=explanation.grade, value=value, confidence=chance)
        ]
    lines += [f"{say('reasons.warning')}: {flag['title']}. {flag['evidence']}" for flag in explanation.flags]
    lines += explanation.summary
    if explanation.families:
        lines += ["", _table(explanation.families, say, top)]
    for sign, heading in ((1, "reasons.passages_raise"), (-1, "reasons.passages_lower")):
        moving = [passage for passage in explanation.passages if sign * passage.contribution >= NEGLIGIBLE]
        if shown := sorted(moving, key=lambda passage: -abs(passage.contribution))[:top]:
            lines += ["", say(heading), *(_quoted(passage, say) for passage in shown)]
    return printable("\n".join(lines))


def _signed(amount: float, say: Phrases) -> str:
    return say.number(round(amount, 2) + 0.0, "+.2f")


def _quoted(passage: EssayPassage, say: Phrases) -> str:
    text = textwrap.shorten(passage.text, PASSAGE_CHARACTERS, placeholder=" …")
    return f"  {_signed(passage.contribution, say)}  {say('reasons.quote', text=text)}"


def _table(families: list[ReasonGroup], say: Phrases, top: int) -> str:
    grades = list(next(reason.typical for family in families for reason in family.features if reason.typical))
    header = [say("reasons.what"), say("reasons.effect"), say("reasons.essay")]
    header += [say("reasons.typical", grade=grade) for grade in grades]

    def row(name: str, amount: float, *figures: str) -> list[str]:
        cells = [name, _signed(amount, say), *figures]
        return cells + [""] * (len(header) - len(cells))

    rows = []
    for family in families:
        rows.append(row(family.description, family.contribution))
        for reason in family.features[:top]:
            typical = (
                figure_text(reason.name, median, say, with_unit=False) for median in reason.typical.values()
            )
            rows.append(row(f"  {reason.label}", reason.contribution, reason.figure, *typical))
        if top and (rest := family.features[top:]):
            rows.append(
                row(f"  {say('reasons.rest', count=len(rest))}", sum(reason.contribution for reason in rest))
            )
    return columns(header, rows)
