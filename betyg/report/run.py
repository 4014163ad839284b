"""The reports of `betyg select` and `betyg test`."""

import math
from typing import Any

import pandas as pd

from betyg.report import verdicts
from betyg.report.agreement import agreement_sections
from betyg.report.conclusion import FEWEST_FOR_BOOTSTRAP, conclusion
from betyg.report.group_features import carrying_section, left_out_section, left_out_sentence
from betyg.report.model_card import kept_together, methods_section, model_card_section, scorer_in_words
from betyg.report.page import Page, ReportColumn, ReportTable, Section, settings
from betyg.report.routing import routing_section
from betyg.report.search import more_essays, search_sections
from betyg.report.wording import essays, informative, say, settings_in_words, with_interval
from betyg.study.evaluation.agreement import EvaluationResult, evaluate_run
from betyg.study.training.result import OddEssay, RunResult
from betyg.study.training.run import TrainedRun
from betyg.wording import Phrases
from betyg.wording.formatting import figure, listing
from classifiers.scorers.registry import BASELINE

MOST_ODD = 30


def run_page(run: TrainedRun) -> Page:
    found, result = evaluate_run(run), run.result
    first, *agreement = agreement_sections(found)
    sections = [
        verdicts.verdict_section(found.verdicts),
        Section(first.title, [_optimism(result), *first.blocks]),
        *agreement,
        carrying_section(found, result),
        left_out_section(found, result),
        routing_section(result),
        *search_sections(run),
        *_odd_essays(result),
        methods_section(run, found),
        model_card_section(run, found),
        _reproduction(result),
    ]
    return _page(
        "A scorer and how it was chosen", result, run_conclusion(found, result), found.warnings, sections
    )


def test_page(run: TrainedRun) -> Page:
    """For a run whose reserved essays have been opened."""
    found, result, openings = evaluate_run(run, tested=True), run.result, pd.DataFrame(run.openings)
    table = ReportTable(
        "openings",
        openings.assign(_forced=openings["forced"].map({True: "yes", False: "no"})),
        [ReportColumn("time", "Opened"), ReportColumn("_forced", say("with_force"))],
        "Each time that the reserved essays were scored.",
    )
    sections = [
        verdicts.verdict_section(found.verdicts),
        *agreement_sections(found),
        Section("The reserved essays", ["They were set aside before anything was learned.", table]),
        _reproduction(result),
    ]
    warnings = found.warnings + _opening_warnings(openings)
    return _page("A scorer on its reserved essays", result, test_conclusion(found, run), warnings, sections)


def run_conclusion(found: EvaluationResult, result: RunResult) -> list[str]:
    curve = more_essays(result.learning_curve) if result.learning_curve else ""
    subject = (
        "On a prompt that it hasn't seen, the model"
        if result.cross_prompt
        else "In cross-validation, the model"
    )
    left_out = left_out_sentence(result.left_out) if result.left_out else ""
    winner, fair = (
        say("winner", scorer=scorer_in_words(result)),
        say("fair_scores") * bool(result.fair_scores),
    )
    return conclusion(
        found, subject, _against_length(result), winner, kept_together(result), fair, left_out, curve
    )


def test_conclusion(found: EvaluationResult, run: TrainedRun) -> list[str]:
    expected, tested = evaluate_run(run).verdicts[0], found.verdicts[0]
    said = f"Cross-validation led one to expect {with_interval(expected.value, expected.interval)}"
    (low, high), (least, most) = (informative(own.interval) or (math.nan,) * 2 for own in (tested, expected))
    if low <= most and high >= least:
        said += ", and the two intervals overlap"
    elif high < least:
        said += ", so the test is clearly worse"
    elif low > most and found.overall.n >= FEWEST_FOR_BOOTSTRAP:
        said += ", so the test is clearly better"
    return conclusion(found, "On the reserved essays, the model", f"{said}.")


def _page(
    title: str, result: RunResult, said: list[str], warnings: list[str], sections: list[Section]
) -> Page:
    names = listing(list(dict.fromkeys(own.classifier for own in result.by_prompt.values())))
    subject = f"{names}, trained on {essays(result.n)} from {result.input.name}"
    others = [warning for warning in warnings if warning not in said]
    return Page(title, subject, said, others, [section for section in sections if section.blocks])


def _against_length(result: RunResult) -> str:
    for length in result.comparison:
        if length.classifier == BASELINE and not math.isnan(length.qwk + result.qwk):
            pooled = "a pooled " if result.qwk_within_prompts is not None else ""
            said = f"Length alone reaches {pooled}{with_interval(length.qwk, length.qwk_interval)}"
            return said + (", so the model shows no gain over it." if length.qwk >= result.qwk else ".")
    return ""


def _optimism(result: RunResult) -> str:
    if result.cross_prompt:
        return "Each prompt was left out in turn, and graded by a scorer that was trained on the others."
    said = (
        f"These figures come from the chosen model's grades in {result.folds}-fold cross-validation: "
        "each essay was graded by a model that had not been trained on it."
    )
    if result.qwk_pooled - result.qwk >= 0.0005:
        said += (
            " The best of many candidates is partly lucky, so QWK is corrected for selection. Uncorrected, "
            f"it is {figure(result.qwk_fold_mean)} as a mean over the folds and {figure(result.qwk_pooled)} "
            "over all essays. The other figures are uncorrected."
        )
    return said


def flag_names(essay: OddEssay) -> str:
    phrases = Phrases("en")
    return "; ".join(phrases(f"flags.{flag}") if f"flags.{flag}" in phrases else flag for flag in essay.flags)


def _odd_essays(result: RunResult) -> list[Section]:
    frame = pd.DataFrame(
        [
            {"id": essay.id, "flags": "; ".join(essay.flags), "_said": flag_names(essay)}
            for essay in result.odd_essays
        ]
    )
    columns = [ReportColumn("id", "Essay"), ReportColumn("_said", "Warnings")]
    table = ReportTable("odd-essays", frame, columns, "Training essays with a warning.", most=MOST_ODD)
    lead = "These are worth reading: the model learns from them as from the rest."
    return [Section("Odd training essays", [lead, table])] if result.odd_essays else []


def _opening_warnings(openings: pd.DataFrame) -> list[str]:
    warnings = []
    if len(openings) > 1:
        warnings.append(
            f"The reserved essays have been opened {len(openings)} times. "
            "If anything was changed in the light of them, this is no longer an independent test."
        )
    if openings["forced"].any():
        warnings.append(say("opened_with_force"))
    return warnings


def _reproduction(result: RunResult) -> Section:
    rows: dict[str, object] = {
        "Command": result.command,
        "Input": result.input.name,
        "Its digest": result.input.digest,
        "Essays": f"{result.n:,} trained on, {result.n_reserved:,} reserved",
        "With no grade": result.n_ungraded,
        "Folds": result.folds,
        "Seed": result.seed,
    }
    for prompt, model in result.by_prompt.items():
        of = "" if prompt is None else f", prompt {prompt}"
        rows[f"Scale{of}"] = model.scale
        rows[f"Model{of}"] = ", ".join(filter(None, [model.classifier, settings_in_words(model.params)]))
        if prompt is not None and model.features != result.features:
            rows[f"Feature columns{of}"] = ", ".join(model.features)
    rows["Feature columns"] = ", ".join(result.features)
    if earlier := result.continues:
        rows["Continues the run on"] = (
            f"{earlier.input_digest}, of which {essays(earlier.n_kept_reserved)} stay reserved and "
            f"{earlier.n_kept_training:,} stay in training"
        )
    rows["Text analysis"] = _pairs(result.provenance) or "none: the input was a feature table"
    rows["Versions"] = _pairs(result.versions)
    return Section("To reproduce it", [settings(rows)])


def _pairs(values: dict[str, Any]) -> str:
    return ", ".join(f"{name} {value}" for name, value in values.items())
