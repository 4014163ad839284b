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
        first += say("untrusted", reason=found.flattered)
    if found.overall.n < FEWEST_FOR_BOOTSTRAP and found.verdicts[0].met is not None:
        first += say("few_essays", essays=essays(found.overall.n))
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
        + say("mean_within", count=prompts) * (prompts > 1)
        + say("qwk_ends")
    )
    if found.sources.result and found.sources.result.cross_prompt:
        said += say("leave_one_out") + RELATIVE_GRADES
    elif "qwk_pooled" in found.overall.system and not found.flattered:
        said += say("expect_it")
    if qwk is not pooled:
        said += say("pooled", qwk=figure(pooled.value))
    return said


def _shares(agreement: Agreement, prompts: int) -> str:
    figures, difference = agreement.system, agreement.system["difference"]
    low, high = difference.interval or (0, 0)
    way = "higher" if difference.value > 0 else "lower"
    return (
        say(
            "shares",
            essays=essays(agreement.n),
            over=f", as a mean over {prompts} prompts" * (prompts > 1),
            exact=figure(figures["exact"].value, ".1%"),
            adjacent=figure(figures["adjacent"].value, ".1%"),
        )
    ) + (
        say("no_shift") if low <= 0 <= high else say("shift", points=f"{abs(difference.value):.2f}", way=way)
    )


def _ungraded(found: EvaluationResult) -> str:
    if not (ungraded := found.ungraded):
        return ""
    total = ungraded.n + found.overall.n
    return say(
        "ungraded",
        count=ungraded.n,
        essays=essays(total),
        share=f"{ungraded.n / total:.1%}",
        qwk=figure(ungraded.qwk),
    )


def _raters(agreement: Agreement) -> str:
    raters, prmse = agreement.raters["qwk"], agreement.true_score["prmse"]
    if not raters.available:
        return ""
    said = say("two_raters", qwk=figure(raters.value), essays=essays(agreement.n_double))
    if prmse.available:
        said += say("prmse", prmse=figure(prmse.value))
    return said


def _comparison(found: EvaluationResult) -> str:
    if not found.judged.gain:
        return ""
    gain, other = found.judged.gain["qwk"], found.judged.other["qwk"]
    if gain.interval is None:
        return say("incomparable", reason=gain.reason or "there are too few essays")
    low, high = gain.interval
    outcome = say("first_better") if low > 0 else say("second_better") if high < 0 else say("neither_better")
    if found.unfair_comparison:
        outcome = say("unfair", reason=found.unfair_comparison)
    return say(
        "second_system",
        qwk=figure(other.value),
        gain=with_interval(gain.value, gain.interval, "+.3f"),
        outcome=outcome,
    )


def _groups(verdict: Verdict) -> str:
    """Names each group that fails, or that is too small."""
    if verdict.too_few:
        return say("too_few_by", by=verdict.about, groups=small_groups(verdict))
    if verdict.criterion == "subgroup_qwk" and verdict.groups:
        each = [f"“{own.group}” ({figure(own.value)} on {essays(own.n)})" for own in verdict.groups]
        return say("low_qwk_by", by=verdict.about, groups=listing(each, MOST_NAMED))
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
            yield say("small_prompt", essays=essays(fewest))
        if weak := [
            f"“{p.ratings.prompt}”"
            for p in prompts
            if Verdict("qwk", p.agreement.system["qwk"].value).met is False
        ]:
            yield say("weak_prompts", count=len(weak), prompts=listing(weak, MOST_NAMED))
    if close := [name(verdict) for verdict in found.verdicts if verdict.close]:
        yield say("close", criteria=listing(close, 10))
    lacking: dict[str, list[str]] = {}
    for verdict in found.verdicts:
        if verdict.met is None and not verdict.too_few:
            lacking.setdefault(verdict.reason, []).append(name(verdict))
    if lacking:
        yield f"Not judged: {'; '.join(f'{listing(names)} ({reason})' for reason, names in lacking.items())}."
