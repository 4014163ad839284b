"""What `betyg select` and `betyg test` print. The conclusion comes last, where it stays in sight."""

from pathlib import Path

from betyg.report.run import flag_names, run_conclusion, test_conclusion
from betyg.report.text import paragraphs, tables_text
from betyg.report.wording import say, scorer_description, settings_in_words, with_interval
from betyg.study.evaluation.agreement import evaluate_run
from betyg.study.training.result import PromptResult
from betyg.study.training.run import TrainedRun
from betyg.wording.formatting import columns, figure, listed
from classifiers.scorers.registry import BASELINE, family


def run_text(run: TrainedRun, folder: Path | None = None) -> str:
    found, result = evaluate_run(run), run.result
    compared = {row.classifier: with_interval(row.qwk, row.qwk_interval) for row in result.comparison}
    length = compared.pop(BASELINE, say("no_length"))
    rows = [[say("if_only_one", name=name), text] for name, text in compared.items() if len(compared) > 1]
    rows.append(["Length alone", length])
    if found.within:
        within = found.within.system["qwk"]
        rows.append(["Mean within the prompts", with_interval(within.value, within.interval)])
    if not result.cross_prompt:
        rows.append(["The winner's mean over folds, uncorrected", figure(result.qwk_fold_mean)])
    title = f"{'Mean QWK over prompts' if result.prompts else 'QWK'}, corrected for selection"
    title = "Pooled QWK, less the search's luck" if found.judged is not found.overall else title
    title = "Mean QWK, leaving one prompt out" if result.cross_prompt else title
    scorers: dict[str | None, PromptResult] = {None: result} if result.cross_prompt else result.by_prompt
    notes = [_chosen(prompt, own) for prompt, own in scorers.items()]
    if earlier := result.continues:
        notes.append(say("sides_kept", reserved=earlier.n_kept_reserved, training=earlier.n_kept_training))
    # The conclusion says what was done about drafts, which would crowd out the rest.
    unexplained = [
        own for own in result.odd_essays if not (result.kept_together and own.flags == ["near_copy"])
    ]
    if odd := [f"{essay.id} ({flag_names(essay).lower()})" for essay in unexplained]:
        notes.append(say("odd_essays", essays=listed(odd)))
    parts = [
        tables_text(found),
        paragraphs(notes),
        columns([title, with_interval(result.qwk, result.qwk_interval)], rows),
        paragraphs(run_conclusion(found, result)),
        say("trained_on", count=result.n, reserved=result.n_reserved),
    ]
    return "\n\n".join(parts) + (f" See {folder / 'report.html'}." if folder else "")


def test_text(run: TrainedRun, folder: Path | None = None) -> str:
    found = evaluate_run(run, tested=True)
    text = f"{tables_text(found)}\n\n{paragraphs(test_conclusion(found, run))}"
    return text + (f"\n\nSee {folder / 'test-report.html'}." if folder else "")


def _chosen(prompt: str | None, own: PromptResult) -> str:
    settings = ", ".join(filter(None, [own.classifier, settings_in_words(own.params)]))
    features = say("named_features", count=len(own.features))
    chosen = f"{scorer_description(own.classifier)} ({settings}), with {features}"
    if prompt is not None:
        return f"Prompt {prompt}: {chosen}."
    return f"Chosen: {chosen}{': ' + ', '.join(own.features) if family(own.classifier).eliminates else ''}."
