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
    return _page(say("run_title"), result, run_conclusion(found, result), found.warnings, sections)


def test_page(run: TrainedRun) -> Page:
    """For a run whose reserved essays have been opened."""
    found, result, openings = evaluate_run(run, tested=True), run.result, pd.DataFrame(run.openings)
    table = ReportTable(
        "openings",
        openings.assign(_forced=openings["forced"].map({True: "yes", False: "no"})),
        [ReportColumn("time", "Opened"), ReportColumn("_forced", say("with_force"))],
        say("openings_table"),
    )
    sections = [
        verdicts.verdict_section(found.verdicts),
        *agreement_sections(found),
        Section("The reserved essays", [say("set_aside"), table]),
        _reproduction(result),
    ]
    warnings = found.warnings + _opening_warnings(openings)
    return _page(say("test_title"), result, test_conclusion(found, run), warnings, sections)


def run_conclusion(found: EvaluationResult, result: RunResult) -> list[str]:
    curve = more_essays(result.learning_curve) if result.learning_curve else ""
    subject = say("on_unseen_prompt") if result.cross_prompt else "In cross-validation, the model"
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
    said = say("expected", qwk=with_interval(expected.value, expected.interval))
    (low, high), (least, most) = (informative(own.interval) or (math.nan,) * 2 for own in (tested, expected))
    if low <= most and high >= least:
        said += say("intervals_overlap")
    elif high < least:
        said += say("test_worse")
    elif low > most and found.overall.n >= FEWEST_FOR_BOOTSTRAP:
        said += say("test_better")
    return conclusion(found, say("on_reserved"), f"{said}.")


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
            return said + (say("no_gain") if length.qwk >= result.qwk else ".")
    return ""


def _optimism(result: RunResult) -> str:
    if result.cross_prompt:
        return say("prompts_left_out")
    said = say("out_of_fold", folds=result.folds)
    if result.qwk_pooled - result.qwk >= 0.0005:
        said += say("luck", fold_mean=figure(result.qwk_fold_mean), pooled=figure(result.qwk_pooled))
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
    table = ReportTable("odd-essays", frame, columns, say("odd_table"), most=MOST_ODD)
    lead = say("odd_lead")
    return [Section("Odd training essays", [lead, table])] if result.odd_essays else []


def _opening_warnings(openings: pd.DataFrame) -> list[str]:
    warnings = []
    if len(openings) > 1:
        warnings.append(say("opened_often", count=len(openings)))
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
        rows["Continues the run on"] = say(
            "continued",
            digest=earlier.input_digest,
            reserved=essays(earlier.n_kept_reserved),
            training=earlier.n_kept_training,
        )
    rows["Text analysis"] = _pairs(result.provenance) or say("no_analysis")
    rows["Versions"] = _pairs(result.versions)
    return Section("To reproduce it", [settings(rows)])


def _pairs(values: dict[str, Any]) -> str:
    return ", ".join(f"{name} {value}" for name, value in values.items())
