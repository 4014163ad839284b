vectors_unused = --vectors is for --clf { $takers }. Add that, or leave it out.
vectors_needed = --grid: { $kind } embeddings start from pretrained vectors. Give --vectors FILE.
vectors_with_random = --grid has only random embeddings, which don't use --vectors. Leave one of them out.

## Options

estimator_with_grid = An estimator brings its own parameters, so it takes no grid. To search them inside each fold, wrap your regressor in scikit-learn's GridSearchCV.
grid_not_json = --grid is no valid JSON ({ $cause }). Write it as {"{"}"C": [1, 10]{"}"}.
grid_not_by_parameter = --grid gives values by parameter, as in {"{"}"C": [1, 10]{"}"}.
conflict = --{ $option } can't be combined with --{ $other }. Leave one of them out.
folds_unused = --folds has no effect with --{ $other }.
shared_without_prompt = --shared needs --prompt COL, the column that tells the prompts apart.
too_few_prompts = --cross-prompt needs essays on at least two prompts. Name their column with --prompt.
unused_with_table = --{ $option } has no effect with a feature table, which is analysed already.
unused_without_features = --{ $option } has no effect with --clf { $clf }, which reads no named features.
stanza_dir_unused = --stanza-dir has no effect with the default tagger. Add --tagger stanza.
search_unused = --search has no effect with --clf { $clf }, whose candidates are all tried on every fold.
numbers_unused = { $name }: the numbers in { $columns } are not used. See --feature and --trait.

## Essays and their grades

about = { $subject }: { $message }
of_prompt = { $name }, prompt { $prompt }
no_grade = Left out for having no grade: { $count } of { $total ->
        [one] 1 essay
       *[other] { $total } essays
    } ({ $ids }).
unusable = Left out: { $count ->
        [one] 1 graded essay
       *[other] { $count } graded essays
    } that can't be analysed ({ $ids }).
none_usable = { $name } has no graded essay that can be analysed.
empty_cell = { $place } is empty, and --{ $option } needs it. Fill it in.
one_level = every essay has the grade { $grade }. At least two grade levels are needed.
rare_level = { $grade } has { $count ->
        [one] 1 essay
       *[other] { $count } essays
    }
rare_levels = { $subject }: some grades are too rare to be learned well: { $levels }. See --merge.
too_few = too few essays: { $count } are left to train on, and at least { $needed } are needed ({ $per_fold } a fold, and { $least } in all). Add essays, or lower --folds. For one class with a few grades, use `betyg suggest`.
fewer_folds = There are { $groups } folds and not { $folds }, since the training essays' copies, drafts and writers make only { $groups } groups.
moved_from_fold = { $count ->
        [one] 1 essay is moved from the fold that --fold-column gives, to join its copy or group.
       *[other] { $count } essays are moved from the fold that --fold-column gives, to join their copy or group.
    }
one_fold = --fold-column puts all essays in one fold. At least two are needed.
writer_column = The column { $column } seems to tell the writer, so essays with the same value there stay on one side of every split, as with --group { $column }.
feature_is_group = --feature { $column }: that column is a group, which is never a scorer's input. Leave one of the options out.
feature_is_grade = --feature { $column }: that column is a grade that is to be learned. Leave one of the options out.
by_name_taken = --by { $column }: the run's tables use that name for something else. Rename the column.

## Traits and raters

mean_of_traits = The training essays had no overall grade, so the overall grade and its figures stand for the mean of the traits.
target_and_trait = { $column } is given both to --target and to --trait. Give it to one of them.
trait_twice = Two traits are called { $trait }. For several raters of one trait, give --trait { $trait }=COL1+COL2.
trait_empty = { $name } has no grades in { $columns }. Fill them in, or leave that --trait out.
trait_name_taken = --trait { $trait }: the run's tables use that name. Rename the column.
trait_scale = { $cause } Give this trait its scale as --trait { $trait }=low,middle,high.
trait_left_out = { $subject }: { $trait } is left out. It needs { $least } training essays and two grade levels.
criteria_lacking = { $name } has no column for these criteria of the rubric, which are left out: { $criteria }.
no_criteria = { $name } has no column named as a criterion of the rubric: { $criteria }. Name the columns so.
targets_on_one_scale = { $cause } The columns of --target are raters on one scale. Give traits to --trait.
targets_like_traits = The columns of --target are averaged as raters of one grade, but { $reason }. To learn each of them, give them to --trait.
fair_without_raters = --fair needs several raters: repeat --target, or give --ratings or --trait NAME=COL1+COL2.
fair_unconnected = The raters of { $grade } fall into { $count } sets that share no training essay. The fair scores allow for severity within each set, but not between the sets.

## Features

feature_twice = Two of your features are called { $feature }. Rename one.
encoder_needs_text = --encoder needs the essays' text, and { $name } is a feature table.
function_needs_text = A feature that is a function needs the essays' text, and { $name } is a feature table.
words_need_text = { $name } is a feature table, but this classifier reads the essays' words. Give it the essays (see --text-column).
encoder_unused = --encoder has no effect with this classifier. Leave --clf out, or --encoder.
constant_feature = The feature { $feature } has no effect: it is empty, or the same for all training essays.
set_lacking = { $name } lacks features of --set { $set }. Leave the option out.
without_near = --without { $feature }: the classifier reads no such feature. Did you mean { $near }?
without_unknown = --without { $feature }: the classifier reads no such feature. Give one of: { $known }.
without_all = --without leaves no named feature. Keep at least one.

## Prompts

pooled_flatters = The QWK of all prompts pooled ({ $pooled }) flatters the model, as the prompts' grades differ: within a prompt it is { $within } on average. { $remedy }
leave_out_shared = If their scales differ, leave out --shared.
give_prompt = The column { $column } seems to hold the prompts: give --prompt { $column }.
separate_ranges = The grades fall into separate ranges, { $ranges }, which flatters the QWK. If they are from different prompts, name the prompts' column with --prompt.

## Continuing a run

continues_no_ids = --continues: no essay in { $name } is in the earlier run, and it has no ids to know them by. Give the earlier essays too, or see --id-column.
continues_other_ids = --continues: no id in { $name } ({ $ids }) is in the earlier run ({ $earlier }). Give the earlier essays too, under the same ids.
now_copies = { $count ->
        [one] 1 essay of the earlier training is now a copy of a reserved essay, or in its group, and is
       *[other] { $count } essays of the earlier training are now copies of reserved essays, or in their groups, and are
    } left out: { $ids }.

## The reserved essays

none_reserved = The run reserved no essays. Select again with --reserve 0.12.
locked = The reserved essays stay locked: the cross-validated QWK is { $qwk }, which is under { $least }. Improve the model first, or open them anyway with --force.
opened_again = The reserved essays have now been opened { $count } times, first on { $first }. If what was seen has guided a choice since, this figure is optimistic.
few_reserved = Only { $count ->
        [one] 1 essay is
       *[other] { $count } essays are
    } reserved: too few to trust the figure or its interval.

## The LSTM

reading_vectors = Reading { $path } ...
vectors_read = Of the essays' { $words } different words, { $name } lists { $listed }; { $from_parts } get a vector from subwords, and { $random } a random one.
only_random = Without --vectors FILE, only the nine models with random embeddings are run.
set_by_table = --grid: the table sets { $parameter } for each model. Leave it out.
one_value = --grid: the table takes one value of { $parameter }. To compare, use `betyg select`.
table_heading = { $count } essays{ $where } in { $folds } folds
table_caution = The highest figure is optimistic, as it is picked on the folds that measure it. `betyg select --clf lstm` corrects for that.

## Progress. $where is empty, or the next phrase.

for_prompt = {" "}for prompt { $prompt }
cross_validating = Cross-validating { $clf }{ $where }
comparing_with_all = Comparing with all features{ $where }
fewer_essays = Training on fewer essays{ $where }
leaving_out_prompts = Leaving out one prompt at a time
training_lstms = Training the LSTMs{ $where }

## A run's folder

not_saved = A run with your own scikit-learn regressor can't be saved, since a model file holds no pickle. Score with `run.model` while it is in memory, and write its report with `run.report(path)`.
functions_not_saved = A model file holds no code, so { $functions } is saved by name only. To score with the saved model, give `feature=` the same again, or such a column.
newer_run = { $path } is from a newer betyg. Upgrade to read it.
interrupted = The run in { $folder } was interrupted. Give the same `betyg select` again to go on.
file_of_run = { $path } is one of a run's files. Give the run's folder, { $folder }.
no_run = { $folder } is no run. Give the folder that `betyg select -o` wrote.
busy = Another command is writing { $folder }. Wait for it, or use another folder.
folder_is_file = { $folder } is a file. Give -o a folder for the run.
other_input = { $folder } holds a run made from other input. Give -o another folder, or remove it.
folder_taken = { $folder } is no run, but holds { $file }, which a run would replace. Use another -o.
file_open = { $path } can't be replaced, so the run is left as it was. If it is open in another program, close it and give the command again.

## Dask

needs_dask = --scheduler needs Dask. In betyg's folder, run: pip install ".[dask]"
no_scheduler = --scheduler: no Dask scheduler answers at { $address }. Start one there.
no_workers = --scheduler: { $address } has no workers. Start `dask worker`.
