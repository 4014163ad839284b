"""A class's review in a teacher's words."""

from collections.abc import Sequence

from betyg.model.figures import figure_text
from betyg.review.review import Difference, Review, Shared
from betyg.review.strays import quoted
from betyg.review.suggesting.comparison import LEAST_ESSAYS
from betyg.review.suggesting.learning import LEAST_GRADES, LEAST_GRADES_TO_JUDGE
from betyg.review.suggesting.results import ClassReview
from betyg.wording import Phrases
from betyg.wording.messages import Message
from classifiers.suggesting.checking import SelfCheck
from featurizer.passages.borrowing import Borrowing
from featurizer.passages.passage import Passage

REVERSED_CORRELATION = -0.6
NAMED_ESSAYS = 5
MATTR_WINDOW = 50
LEAST_QUOTED = 0.005


def reasons(review: Review, say: Phrases) -> list[str]:
    """How the draft differs from the class's median."""
    if review.reasons is None:
        return []
    return [_reason(difference, say) for difference in review.reasons] or [say("suggest.ordinary")]


def why_wide(review: Review, say: Phrases) -> str:
    """Empty for a draft whose place isn't in doubt."""
    return say(f"suggest.{review.doubt}") if review.doubt else ""


def source_use(review: Review, text: str, say: Phrases) -> list[str]:
    """What there is to say of the draft's quotations and references. `text` is the draft's."""
    if not (use := review.sources):
        return []
    share = say.number(use.quoted_share, ".0%")
    lines = [say("suggest.quoted_share", share=share)] if use.quoted_share >= LEAST_QUOTED else []
    found: dict[str, Sequence[Passage | Borrowing | Shared]] = {
        "citations": use.citations,
        "entries": use.entries,
        "borrowed": use.borrowed,
        "shared": use.shared,
    }
    others = list(dict.fromkeys(part.draft for part in use.shared))
    for name, parts in found.items():
        if quotes := [say("common.quoted", text=quoted(text[part[0] : part[1]])) for part in parts]:
            lines.append(
                say(f"suggest.{name}", count=len(parts), quotes="; ".join(quotes[:3]), essays=others)
            )
    return lines


def _reason(difference: Difference, say: Phrases) -> str:
    name, own, typical = difference
    figures = [
        say.number(MATTR_WINDOW * value, ".0f")
        if name == "mattr"
        else figure_text(name, value, say, with_unit=False)
        for value in (own, typical)
    ]
    return say(f"suggest_{'more' if own > typical else 'less'}.{name}", own=figures[0], typical=figures[1])


def setbacks(reviewed: ClassReview) -> list[Message]:
    """Why she gets less than she asked for."""
    if reviewed.state == "too_few_essays":
        return [Message("suggest.too_few_essays", count=reviewed.compared, least=LEAST_ESSAYS)]
    found = [Message("suggest.model_unfit")] if reviewed.start == "model_unfit" else []
    if reviewed.state == "does_not_follow":
        found.append(Message("suggest.does_not_follow", count=reviewed.graded))
    return found


def status(reviewed: ClassReview, say: Phrases, *, ordered: bool = True) -> list[str]:
    """What there are grounds for so far. Without `ordered`, it doesn't speak of the class's order."""
    graded, needed, check = reviewed.graded, reviewed.needed, reviewed.self_check
    lines = [setback.say(say.language) for setback in setbacks(reviewed)]
    if reviewed.state == "too_few_essays":
        return lines
    if reviewed.start in ("model_order", "model_grades"):
        lines.append(say(f"suggest.{reviewed.start}"))
    if reviewed.examples:
        lines.append(say("suggest.examples", count=reviewed.examples))
    if reviewed.state == "needs_grades":
        key = "needs_more" if graded else "no_grades" if ordered else "first_grades"
        lines.append(say(f"suggest.{key}", count=needed))
    elif reviewed.state == "suggesting":
        lines += _self_check(check, say) if check else [say("suggest.unchecked", least=LEAST_GRADES)]
    if check and graded >= LEAST_GRADES_TO_JUDGE and (check.correlation or 0) < REVERSED_CORRELATION:
        lines.append(say("suggest.reversed", lowest=reviewed.scale.labels[0]))
    elif reviewed.checked and not any(review.has("second_look") for review in reviewed.reviews):
        lines.append(say("suggest.nothing_stands_out"))
    if unused := reviewed.unused:
        more = ", …" if len(unused) > NAMED_ESSAYS else ""
        lines.append(say("suggest.unused", essays=", ".join(unused[:NAMED_ESSAYS]) + more))
    return lines


def _self_check(check: SelfCheck, say: Phrases) -> list[str]:
    if check.guessing_error == 0:
        return [say("suggest.all_the_same", count=check.count)]
    counts = {name: getattr(check, name) for name in ("count", "exact", "within_one", "in_range")}
    if check.count < LEAST_GRADES_TO_JUDGE:
        verdict = "too_early"
    else:
        verdict = "beats_guessing" if check.beats_guessing else "like_guessing"
    style = ".2f" if check.guessing_error - check.error < 0.1 else ".1f"
    errors = {"error": say.number(check.error, style), "guessing": say.number(check.guessing_error, style)}
    return [
        say("suggest.self_check", **counts),
        say(f"suggest.{verdict}", least=LEAST_GRADES_TO_JUDGE, **errors),
    ]
