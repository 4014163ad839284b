kind = a betyg model
missing = { $path } does not exist. The model comes before the essays, as in `betyg score run essays.csv`. Train one with `betyg select`, or do without one: `betyg suggest ESSAYS`.
no_model = { $path } is no model. The model comes before the essays, as in `betyg score run essays.csv`. Train one with `betyg select`, or do without one: `betyg suggest ESSAYS`.
missing_option = --model { $path } does not exist. Give a run of `betyg select`, or leave it out.
newer_format = { $path } has the newer format { $found }; this betyg reads { $newest }. Upgrade it.
damaged = { $path } is damaged or isn't { $kind } ({ $cause }). Copy or make it again.
no_provenance = Nothing records which pack and tagger made the model's features. The { $language } pack is used; see --lang.
own_features = The model uses features that betyg doesn't compute from essays: { $features }. Give it a table with those columns, or in Python give `feature=` the functions that it was trained with.
prompt_without_model = --prompt names one of a model's prompts. Give --model too, or leave it out.
no_prompts = --prompt: this model was trained without prompts. Leave the option out.
prompt_for_cross_prompt = --prompt: a cross-prompt model takes the class as a new prompt. Leave it out.
choose_prompt = Give --prompt the model's prompt that is nearest to yours: { $prompts }.
no_number = The model gives no number for some essay. It is damaged, or a feature lies far beyond any essay's. Check the table, or train the model again.
