scoring = Scoring { $count ->
    [one] { $count } essay
   *[other] { $count } essays
}
demo = No ESSAYS were given, so the model-written demo essays are scored.
wrote = Wrote grades for { $graded } of { $count ->
    [one] { $count } essay
   *[other] { $count } essays
} to { $output }. Flagged: { $flagged }.
marked = Marked for people to read: { $count }.
more_with_evidence = --evidence writes these lines for all.
unused_option = --{ $option } has no effect here: the grades and their scale come from the model. To compare them with people's grades, use `betyg evaluate`.
unused_encoder = --encoder has no effect: the model was trained without one.
unknown_id = --id: there is no essay '{ $id }'.
bad_budget = --budget { $budget } is neither a share, such as 10% or 0.1, nor a number of essays.
task_needs_texts = --task needs the essays' text, and { $name } is a feature table.
needs_texts = { $name } is a feature table, but the model also reads the essays' content. Give it the essays (see --text-column), or train a model on a feature table.
missing_features = { $name } lacks features that the model needs: { $features }. Give it the essays, or a table like the one that it was trained on.
no_prompt_column = { $cause } Or give it one of the model's prompts: { $prompts }.
another_language = { $name } seems to be in another language than the pack's ({ $language }): too few of the words are in its word list.
    .hint = Give the right pack with --lang, or use a model for that language.
training_essays = The model was trained on { $count ->
    [one] this essay
   *[other] { $seen } of the { $count } essays
} (flag training_essay), so any agreement with people's grades is inflated. `betyg evaluate RUN` gives the honest figure.
drift = Drift: these { $count } essays differ as a whole from the training essays, in { $features ->
    [one] { $features } feature
   *[other] { $features } features
}. { $shifts } The model's accuracy was not measured on such essays, so have people grade a sample.
drift_on_prompt = Drift: these { $count } essays on prompt { $prompt } differ as a whole from the training essays, in { $features ->
    [one] { $features } feature
   *[other] { $features } features
}. { $shifts } The model's accuracy was not measured on such essays, so have people grade a sample.
shift = { $feature }: mean { $batch } against { $training }, { $shift } SD ({ $low } to { $high }).
needs_scale = This model grades new prompts, and needs their scale. Give --scale, such as 1,2,3,4.
prompt_size = { $prompt } has { $count }
small_prompts = A cross-prompt model needs at least { $least } essays on each prompt in { $column }, but { $prompts }. Score the whole class together, or leave those essays out.
relative_grades = A cross-prompt model sets each essay against the others on its prompt, with the mean and spread of grades that its training prompts had. It doesn't see that a class is strong or weak as a whole.
request_prompt = `prompt` must be one of the model's: { $prompts }.
request_too_large = The page takes at most { $essays } essays and { $characters } characters at once. Split the class, or use `betyg score`.
