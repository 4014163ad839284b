"""An evaluation in plain words. `select`, `test` and `evaluate` print them, and so do their reports."""

from collections.abc import Iterator

from betyg.report.traits import traits_paragraph
from betyg.report.verdicts import MOST_NAMED, headline, name, small_groups
from betyg.report.wording import essays, say, with_interval
from betyg.review.new_prompts import RELATIVE_GRADES
from betyg.study.evaluation.agreement import EvaluationResult
from betyg.wording.formatting import figure, listing
from classifiers.agreement.evaluation import Agreement
from classifiers.agreement.verdicts import Verdict

FEWEST_FOR_BOOTSTRAP = 30


def conclusion(found: EvaluationResult, subject: str = "The system", *more: str) -> list[str]:
    """`more` follows the sentence on QWK. What makes the figures no claim at all follows the headline."""
    first = headline(found.verdicts, subject)
    if found.flattered and found.flattered not in first:
        first += f" Its figures can't be trusted: {found.flattered}."
    if found.overall.n < FEWEST_FOR_BOOTSTRAP and found.verdicts[0].met is not None:
        first += f" That rests on only {essays(found.overall.n)}, too few to rely on."
    paragraphs = [
        first,
        *(found.sources.result.caveats if found.sources.result else ()),
        _qwk(found),
        *more,
        traits_paragraph(found),
        _shares(found.overall, len(found.parts)),
        _ungraded(found),
        _raters(found.rated),
        _comparison(found),
        *map(_groups, found.verdicts),
        " ".join(_caveats(found)),
    ]
    return [paragraph for paragraph in paragraphs if paragraph]


def _qwk(found: EvaluationResult) -> str:
    qwk, pooled = found.judged.system["qwk"], found.overall.system["qwk"]
    if not qwk.available:
        return f"QWK is unavailable: {qwk.reason}."
    prompts = len(found.parts if found.judged is found.overall else found.pooled_prompts)
    said = (
        f"Its QWK is {with_interval(qwk.value, qwk.interval)}"
        + f" as a mean within {prompts} prompts" * (prompts > 1)
        + ", where 0 is chance and 1 is perfect."
    )
    if found.sources.result and found.sources.result.cross_prompt:
        said += (
            " This is leave-one-prompt-out: each prompt was graded by a scorer that was trained on the "
            "others. It used the new prompt's scale and its ungraded essays, but none of its grades. "
            + RELATIVE_GRADES
        )
    elif "qwk_pooled" in found.overall.system and not found.flattered:
        said += " It is cross-validated and corrected for selection, so expect it on new essays like these."
    if qwk is not pooled:
        said += (
            f" Pooled over the prompts it is {figure(pooled.value)}, which gives credit for telling them "
            "apart."
        )
    return said


def _shares(agreement: Agreement, prompts: int) -> str:
    figures, difference = agreement.system, agreement.system["difference"]
    low, high = difference.interval or (0, 0)
    way = "higher" if difference.value > 0 else "lower"
    return (
        f"On {essays(agreement.n)}{f', as a mean over {prompts} prompts' * (prompts > 1)}, it gives the "
        f"human grade to {figure(figures['exact'].value, '.1%')}, and is at most one level away for "
        f"{figure(figures['adjacent'].value, '.1%')}. "
    ) + (
        "It does not grade clearly higher or lower than the human."
        if low <= 0 <= high
        else f"On average it grades {abs(difference.value):.2f} points {way} than the human."
    )


def _ungraded(found: EvaluationResult) -> str:
    if not (ungraded := found.ungraded):
        return ""
    total = ungraded.n + found.overall.n
    return (
        f"betyg gave no grade to {ungraded.n:,} of {essays(total)} ({ungraded.n / total:.1%}), and the "
        f"figures leave them out. If they count as given the lowest grade, QWK is {figure(ungraded.qwk)}."
    )


def _raters(agreement: Agreement) -> str:
    raters, prmse = agreement.raters["qwk"], agreement.true_score["prmse"]
    if not raters.available:
        return ""
    said = f"Two human raters reach QWK {figure(raters.value)} on {essays(agreement.n_double)}."
    if prmse.available:
        said += f" With the raters' own errors set aside, the system's PRMSE is {figure(prmse.value)}."
    return said


def _comparison(found: EvaluationResult) -> str:
    if not found.judged.gain:
        return ""
    gain, other = found.judged.gain["qwk"], found.judged.other["qwk"]
    if gain.interval is None:
        return f"The two systems can't be compared on QWK: {gain.reason or 'there are too few essays'}."
    low, high = gain.interval
    outcome = (
        "the first is better"
        if low > 0
        else "the second is better"
        if high < 0
        else "neither is clearly better"
    )
    if found.unfair_comparison:
        outcome = f"that doesn't show which is better, since {found.unfair_comparison}"
    return (
        f"The second system has QWK {figure(other.value)} on the same essays. The first minus the second is "
        f"{with_interval(gain.value, gain.interval, '+.3f')}: {outcome}."
    )


def _groups(verdict: Verdict) -> str:
    """Names each group that fails, or that is too small."""
    if verdict.too_few:
        return f"By {verdict.about}, too few to judge: {small_groups(verdict)}."
    if verdict.criterion == "subgroup_qwk" and verdict.groups:
        each = [f"“{own.group}” ({figure(own.value)} on {essays(own.n)})" for own in verdict.groups]
        return f"By {verdict.about}, QWK is under 0.70 for {listing(each, MOST_NAMED)}."
    each = [
        f"“{own.group}” ({essays(own.n)}) {abs(own.value):.2f}{' standard deviations' * (number == 0)} too "
        + ("high" if own.value > 0 else "low")
        for number, own in enumerate(verdict.groups)
    ]
    return f"By {verdict.about}, it places {listing(each, MOST_NAMED)}." if each else ""


def _caveats(found: EvaluationResult) -> Iterator[str]:
    prompts = found.parts if found.judged is found.overall else found.pooled_prompts
    if len(prompts) > 1:
        if (fewest := min(part.agreement.n for part in prompts)) < FEWEST_FOR_BOOTSTRAP:
            yield (
                f"With only {essays(fewest)} in a prompt, QWK tends to be low, and less certain than its "
                "interval says."
            )
        if weak := [
            f"“{p.ratings.prompt}”"
            for p in prompts
            if Verdict("qwk", p.agreement.system["qwk"].value).met is False
        ]:
            yield say("weak_prompts", count=len(weak), prompts=listing(weak, MOST_NAMED))
    if close := [name(verdict) for verdict in found.verdicts if verdict.close]:
        yield f"Other essays could change the verdict on {listing(close, 10)}."
    lacking: dict[str, list[str]] = {}
    for verdict in found.verdicts:
        if verdict.met is None and not verdict.too_few:
            lacking.setdefault(verdict.reason, []).append(name(verdict))
    if lacking:
        yield f"Not judged: {'; '.join(f'{listing(names)} ({reason})' for reason, names in lacking.items())}."
