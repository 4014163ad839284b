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
        say("data", data=_data(result), scales=_scales(result)),
        say("reserved", essays=essays(result.n_reserved)) * bool(result.n_reserved),
        f"{_analysis(result)} The scorer read {_inputs(run)}.",
        f"Left out were {left_out_names(result.left_out, 20)}." if result.left_out else "",
        f"The scorer is {scorer_in_words(result)}.",
        *_validation(run),
        kept_together(result),
        say("qwk_was", qwk=_qwk(found)),
        *(
            say("baseline", qwk=figure(row.qwk), over=", pooled over the prompts" * bool(found.within))
            for row in result.comparison
            if row.classifier == BASELINE
        ),
        traits_paragraph(found, judged=False),
        say("made_with", version=result.versions.get("betyg", ""), seed=str(result.seed)),
        *result.caveats,
    ]
    return Section("Methods", [" ".join(filter(None, sentences))])


def model_card_section(run: TrainedRun, found: EvaluationResult) -> Section:
    result = run.result
    where = say("for_new_prompt") if result.cross_prompt else say("for_same_prompts")
    items = {
        "Model": f"{_capital(scorer_in_words(result))}.",
        "Intended use": say("intended_use", where=where) + f" {RELATIVE_GRADES}" * bool(result.cross_prompt),
        "Not for": say("not_for"),
        "Training data": " ".join([f"{_capital(_data(result))}.", *result.caveats]),
        "Grades": f"On {_scales(result)}.",
        "Inputs": f"{_capital(_inputs(run))}. {_analysis(result)}"
        + (say("needed_columns", columns=listing(result.own_features, 20)) if result.own_features else ""),
        "Accuracy": say("accuracy", qwk=_qwk(found), verdict=headline(found.verdicts, "It"))
        + traits_paragraph(found),
        "Fairness": _fairness(found),
        "Reserved essays": say("reserved_count", count=result.n_reserved) if result.n_reserved else "None.",
        "Privacy": say("privacy"),
    }
    frame = pd.DataFrame({"item": list(items), "text": [text.strip() for text in items.values()]})
    columns = [ReportColumn("item", "Item"), ReportColumn("text", "About this model")]
    return Section("Model card", [ReportTable("model-card", frame, columns, say("card_table"))])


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
        said += say("with_fair_score")
    elif result.raters:
        said += say("with_mean", count=len(result.raters))
    if result.overall_is_mean_of_traits:
        said += say("with_mean_of_traits")
    return said + (say("with_traits", traits=listing(list(result.traits), 20)) if result.traits else "")


def _analysis(result: RunResult) -> str:
    if not (tagger := result.provenance.get("tagger")):
        return say("from_table")
    return say("tagged", tagger=TAGGERS.get(tagger, tagger))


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
        return say("model_each", scorer=described)
    settings = settings_in_words(result.params)
    return f"{described} ({settings})" if settings else described


def _validation(run: TrainedRun) -> Iterator[str]:
    if run.result.cross_prompt:
        yield say("cross_prompt_method")
        return
    yield say("folds_method", folds=run.result.folds)
    if len(run.candidates) > len(run.result.by_prompt):
        yield say("correction_method", candidates=say("candidates", count=len(run.candidates)))
    else:
        yield say("bootstrap_method")


def _qwk(found: EvaluationResult) -> str:
    verdict = found.verdicts[0]
    is_mean = len(found.parts) > 1 or found.judged is not found.overall
    return with_interval(verdict.value, verdict.interval) + say("as_mean_within") * is_mean


def _fairness(found: EvaluationResult) -> str:
    if not found.sources.by:
        return say("fairness_not_examined")
    return " ".join(
        f"{name(verdict)}: {verdict.word}"
        + (f" ({listing([own.group for own in verdict.groups], 12)})." if verdict.groups else ".")
        for verdict in found.verdicts
        if "group" in verdict.criterion
    )
