"""A methods paragraph to quote, and a model card (Mitchell et al. 2019), both filled in from the run."""

from collections import Counter
from collections.abc import Iterator

import pandas as pd
from babel import Locale

from betyg.report.group_features import left_out_names
from betyg.report.page import ReportColumn, ReportTable, Section
from betyg.report.traits import traits_paragraph
from betyg.report.verdicts import headline, name
from betyg.report.wording import essays, say, scorer_description, settings_in_words, with_interval
from betyg.review.new_prompts import RELATIVE_GRADES
from betyg.study.evaluation.agreement import EvaluationResult
from betyg.study.training.result import RunResult
from betyg.study.training.run import TrainedRun
from betyg.wording.formatting import figure, listing
from classifiers.scorers.registry import BASELINE
from featurizer.features import FEATURES

TAGGERS = {"udpipe": "UDPipe", "stanza": "Stanza"}
OTHER_INPUTS = {
    "ngrams": "hashed n-grams",
    "word_sequence": "the sequence of words",
    "vectors": "a pretrained encoder's vectors",
}


def methods_section(run: TrainedRun, found: EvaluationResult) -> Section:
    result = run.result
    sentences = [
        f"The data were {_data(result)}, on {_scales(result)}.",
        f"Another {essays(result.n_reserved)} were reserved for a test before anything was learned."
        * bool(result.n_reserved),
        f"{_analysis(result)} The scorer read {_inputs(run)}.",
        f"Left out were {left_out_names(result.left_out, 20)}." if result.left_out else "",
        f"The scorer is {scorer_in_words(result)}.",
        *_validation(run),
        kept_together(result),
        f"Quadratic weighted kappa (QWK) with the human grades was {_qwk(found)}.",
        *(
            "A baseline on length alone reached "
            f"{figure(row.qwk)}{', pooled over the prompts' * bool(found.within)}."
            for row in result.comparison
            if row.classifier == BASELINE
        ),
        traits_paragraph(found, judged=False),
        f"The analysis was made with betyg {result.versions.get('betyg', '')} and the seed {result.seed}.",
        *result.caveats,
    ]
    return Section("Methods", [" ".join(filter(None, sentences))])


def model_card_section(run: TrainedRun, found: EvaluationResult) -> Section:
    result = run.result
    where = (
        "for essays on a new prompt, a whole class at a time"
        if result.cross_prompt
        else "for essays on the same prompts, from similar pupils"
    )
    items = {
        "Model": f"{_capital(scorer_in_words(result))}.",
        "Intended use": f"To suggest grades {where}. A person sets every grade."
        + f" {RELATIVE_GRADES}" * bool(result.cross_prompt),
        "Not for": "Grading with no reader, or judging whether what an essay says is true. It measures "
        "language, length and word choice, and a writer who knows that can raise the score.",
        "Training data": " ".join([f"{_capital(_data(result))}.", *result.caveats]),
        "Grades": f"On {_scales(result)}.",
        "Inputs": f"{_capital(_inputs(run))}. {_analysis(result)}"
        + (f" New essays must come with {listing(result.own_features, 20)}." if result.own_features else ""),
        "Accuracy": f"QWK {_qwk(found)}, out of fold. {headline(found.verdicts, 'It')} "
        + traits_paragraph(found),
        "Fairness": _fairness(found),
        "Reserved essays": f"{result.n_reserved:,}, which “betyg test” reports on."
        if result.n_reserved
        else "None.",
        "Privacy": "The model file holds no essay text.",
    }
    frame = pd.DataFrame({"item": list(items), "text": [text.strip() for text in items.values()]})
    columns = [ReportColumn("item", "Item"), ReportColumn("text", "About this model")]
    return Section(
        "Model card", [ReportTable("model-card", frame, columns, "For those who will use the model.")]
    )


def kept_together(result: RunResult) -> str:
    if not (kept := result.kept_together):
        return ""
    columns = say("or_share", columns=listing(kept.columns)) if kept.columns else ""
    return say("kept_together", essays=kept.essays, groups=kept.groups, columns=columns)


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _data(result: RunResult) -> str:
    language = result.provenance.get("language")
    prompts = len(result.prompts or result.qwk_by_prompt or ())
    return (
        f"{say('graded_essays', count=result.n)}"
        + (f" in {Locale('en').languages.get(language, language)}" if language else "")
        + f" on {prompts} prompts" * (prompts > 1)
        + f" from {result.input.name}"
    )


def _scales(result: RunResult) -> str:
    scales = [own.scale for own in result.by_prompt.values() if own.scale]
    written = list(dict.fromkeys(f"{scale.labels[0]} to {scale.labels[-1]}" for scale in scales))
    said = say("scales", count=len(written), scales=listing(written, 10))
    if result.fair_scores:
        said += ", with the raters' fair score from a many-facet Rasch model as the grade"
    elif result.raters:
        said += f", with the mean of {len(result.raters)} raters as the grade"
    if result.overall_is_mean_of_traits:
        said += ", with the mean of the traits as the overall grade"
    return said + (f", and with grades for {listing(list(result.traits), 20)}" if result.traits else "")


def _analysis(result: RunResult) -> str:
    if not (tagger := result.provenance.get("tagger")):
        return "The features came from a table."
    return f"The texts were tagged and lemmatised with {TAGGERS.get(tagger, tagger)}."


def _inputs(run: TrainedRun) -> str:
    named = [name for name in run.result.features if not name.startswith("prompt=")]
    families = Counter(
        f"on {FEATURES[name].family}" if name in FEATURES else "of the user's own" for name in named
    )
    kinds = listing([f"{n} {family}" for family, n in families.items()], 10)
    inputs = [f"{say('features', count=len(named))} ({kinds})"] * bool(named)
    inputs += dict.fromkeys(OTHER_INPUTS[kind] for kind in run.model.kinds.values() if kind in OTHER_INPUTS)
    return listing(inputs + ["the prompt"] * (len(named) < len(run.result.features)))


def scorer_in_words(result: RunResult) -> str:
    names = dict.fromkeys(own.classifier for own in result.by_prompt.values())
    described = "; or ".join(map(scorer_description, names))
    if result.prompts and not result.cross_prompt:
        return f"one model for each prompt: {described}"
    settings = settings_in_words(result.params)
    return f"{described} ({settings})" if settings else described


def _validation(run: TrainedRun) -> Iterator[str]:
    if run.result.cross_prompt:
        yield (
            "It was evaluated by leave-one-prompt-out cross-validation. The held-out prompt's scale and its "
            "ungraded essays were used, to normalise the features, but none of its grades. The interval is "
            "a t interval over the prompts."
        )
        return
    yield (
        f"It was evaluated by {run.result.folds}-fold cross-validation, with all that is learned from "
        "grades fitted inside the training folds."
    )
    if len(run.candidates) > len(run.result.by_prompt):
        yield (
            f"It was chosen among {say('candidates', count=len(run.candidates))}, and QWK and its interval "
            "were corrected for that choice by bootstrap bias-corrected cross-validation (Tsamardinos et "
            "al. 2018)."
        )
    else:
        yield "Intervals are percentile bootstrap intervals."


def _qwk(found: EvaluationResult) -> str:
    verdict = found.verdicts[0]
    is_mean = len(found.parts) > 1 or found.judged is not found.overall
    return with_interval(verdict.value, verdict.interval) + " as a mean within the prompts" * is_mean


def _fairness(found: EvaluationResult) -> str:
    if not found.sources.by:
        return say("fairness_not_examined")
    return " ".join(
        f"{name(verdict)}: {verdict.word}"
        + (f" ({listing([own.group for own in verdict.groups], 12)})." if verdict.groups else ".")
        for verdict in found.verdicts
        if "group" in verdict.criterion
    )
