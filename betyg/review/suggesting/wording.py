"""A class's suggestions in a teacher's words. Nothing here names a command-line option."""

import numpy as np

from betyg.review.suggesting.comparison import LEAST_ESSAYS, ClassComparison
from betyg.review.suggesting.results import ClassSuggestions
from betyg.review.suggesting.suggestions import LEAST_GRADES, LEAST_GRADES_TO_JUDGE
from betyg.wording import Phrases
from classifiers.suggesting.checking import SelfCheck
from classifiers.suggesting.ordering import MEASURES

MOST_REASONS = 4
NOTABLE_SCORE = 0.5
"""A measure is a reason if the essay is in about the top or bottom 30% of the class."""
REVERSED_CORRELATION = -0.6
NAMED_ESSAYS = 5

FIGURES = {
    "words": ("words", 1, ".0f"),
    "distinct_long_words": ("distinct_long_words", 1, ".0f"),
    "guiraud": ("distinct_words", 1, ".0f"),
    "punctuation_variety": ("punctuation_variety", 1, ".0f"),
    "grammar_errors": ("grammar_errors", 100, ".1f"),
    "overlong_sentences": ("overlong_sentences", 1, ".0%"),
    "mattr": ("mattr", 50, ".0f"),
    "complex_words": ("complex_words", 100, ".1f"),
    "word_length": ("word_length", 1, ".1f"),
}
"""For each measure that can be a reason: the feature that is shown for it, a factor to her unit, a format."""


def reasons(comparison: ClassComparison, position: int, say: Phrases) -> list[str]:
    """How the essay differs from the class's median in the weighted measures, the weightiest first."""
    if not comparison.placed[position] or comparison.reference.sum() < LEAST_ESSAYS:
        return []
    scores = dict(zip(MEASURES, comparison.scores[position], strict=True))
    effects = {name: scores[name] * comparison.weights[name] for name in FIGURES}
    found = {}
    for name in sorted(effects, key=lambda name: -abs(effects[name])):
        feature, factor, style = FIGURES[name]
        own, typical = comparison.rows[feature].iat[position], comparison.medians[feature]
        shown = [say.number(factor * figure, style) for figure in (own, typical)]
        if abs(scores[name]) >= NOTABLE_SCORE and (own - typical) * scores[name] > 0 and shown[0] != shown[1]:
            side = "more" if own > typical else "less"
            found[name] = say(f"suggest_{side}.{name}", own=shown[0], typical=shown[1])
    chosen = list(found)[:MOST_REASONS]
    # What speaks the other way is told too, even where it weighs less.
    against = [name for name in found if np.sign(effects[name]) != np.sign(effects[chosen[0]])]
    if against and against[0] not in chosen:
        chosen[-1] = against[0]
    return [found[name] for name in chosen] or [say("suggest.ordinary")]


def status(suggestions: ClassSuggestions, say: Phrases) -> list[str]:
    """What there are grounds for so far, and how well the suggestions do on her own grades."""
    graded, needed, check = suggestions.graded, suggestions.needed, suggestions.self_check
    if suggestions.state == "too_few_essays":
        return [say("suggest.too_few_essays", count=suggestions.compared, least=LEAST_ESSAYS)]
    lines = [] if suggestions.start == "weights" else [say(f"suggest.{suggestions.start}")]
    if suggestions.state == "needs_grades":
        key = "no_grades" if not graded else "needs_one" if needed == 1 else "needs_more"
        lines.append(say(f"suggest.{key}", count=needed))
    elif suggestions.state == "does_not_follow":
        lines.append(say("suggest.does_not_follow", count=graded))
    elif check is None:
        lines.append(say("suggest.unchecked", least=LEAST_GRADES))
    else:
        lines += _self_check(check, say)
    if check and graded >= LEAST_GRADES_TO_JUDGE and (check.correlation or 0) < REVERSED_CORRELATION:
        lines.append(say("suggest.reversed", lowest=suggestions.scale.labels[0]))
    if unused := suggestions.unused:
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
    return [say("suggest.self_check", **counts), say(f"suggest.{verdict}", **errors)]
