# What `evaluate` and `audit` say of their tables. The page shows none of it.

essays = { $count ->
        [one] 1 essay
       *[other] { $count } essays
    }
in_prompt = Prompt { $prompt }: { $message }
report_ending = -o { $path }: the report is a web page. Give a name that ends in .html.
wrote = Wrote { $path }, and its tables in { $folder }.

## Columns and ids

long_name = { $place }: an id or a group's name has at most { $most } characters. Choose another column.
give_columns = Give --human and --system, each one of { $name }'s columns: { $columns }.
run_twice = { $name } already has a run's own scores. Leave out --run.
table_has = { $name } has { $columns }
no_table_has = No table has the column '{ $column }' that --{ $option } names: { $known }.
no_id = { $name } has no id to join by. Give --id-column one of: { $columns }.
ids_twice = { $name }, column { $column }, has duplicate ids: { $ids }. Give each essay its own, or name another column with --id-column.
ids_twice_counted = { $name }, column { $column }, has duplicate ids: { $ids }. Each row counts as an essay.
no_id_shared = No id in { $other } ({ $strays }) is in { $first } ({ $ids }). Use the same ids in both, or name their column with --id-column.
no_row = { $name } has no row for { $count ->
        [one] 1 essay
       *[other] { $count } essays
    }: { $ids }.
no_row_of = { $name } has no row for { $count ->
        [one] 1 essay
       *[other] { $count } essays
    } of { $other }: { $ids }.
run_with_other_column = With --run, --system is the grade or the value of `betyg score`, not { $column }.
out_of_fold = { $count } of { $total ->
        [one] 1 essay
       *[other] { $total } essays
    } have the id of one that the model was trained on, and get their out-of-fold scores from { $run }.
too_many_groups = { $name }, column { $column }, has { $count } groups, and { $most } are allowed. Choose another column.
no_group = Left out of the groups by { $by } for an empty cell: { $count ->
        [one] 1 essay
       *[other] { $count } essays
    }.
writer_column = The column { $column } seems to tell the writer, so the intervals take each writer's essays together, as with --group { $column }.

## Grades and scores

empty_in = { $column } in { $count }
no_whole_row = No row of { $name } has all that is needed. Empty: { $empty }. Check --human and --system.
rows_left_out = Left out for an empty cell: { $count } of { $total ->
        [one] 1 row
       *[other] { $total } rows
    } ({ $empty }).
too_many_levels = { $name }: the grades in { $column } run from { $low } to { $high }, which is more than { $most } levels. Check --human, or give --scale.
wider_system = The human grades run from { $low } to { $high }, but with the system's from { $lowest } to { $highest }. Check that both are on one scale, and that no number stands for a missing score.
far_off = { $name }: the human grade { $grade } lies far from all the others, which run from { $low } to { $high }. Correct it if it is a slip.
signed = With a plus or minus: { $count ->
        [one] 1 grade
       *[other] { $count } grades
    } in { $column }. Each counts as a third of a step, but as its letter where agreement on a level is counted.
between = Between two levels: { $count ->
        [one] 1 grade
       *[other] { $count } grades
    } in { $column } ({ $grades }). What counts agreement on a level takes the nearest one, and the even one at half-way.
off_scale = { $place }: the grade '{ $grade }' is not on the scale { $scale }. Correct it, or give the scale with --scale, lowest level first. If prompts have different scales, give --prompt.
trimmed = Trimmed to within half a step of the scale, { $low } to { $high }: { $count ->
        [one] 1 score
       *[other] { $count } scores
    } in { $column }.
beyond = Beyond the human grades, { $low } to { $high }: { $count ->
        [one] 1 score
       *[other] { $count } scores
    } in { $column }. They count as misses. If the scale ends there, give --scale to have them trimmed.

## Figures that would flatter

trained_on = { $name }: the model was trained on { $count } of these { $total ->
        [one] 1 essay
       *[other] { $total } essays
    }, and agrees far better with their grades than it will with new ones. { $remedy }
leave_them_out = Leave them out.
give_run = Give --run RUN for their out-of-fold scores.
maybe_trained_on = { $name }: { $count } of { $total ->
        [one] 1 essay
       *[other] { $total } essays
    } have the id of one of the run's training essays. If that run's model gave these scores, they are far too good. Use the run's own.
mostly_trained_on = the model was trained on { $count } of the { $total ->
        [one] 1 essay
       *[other] { $total } essays
    }
other_target = The second system was trained on a different target{ $target }: its human grades differ from those used here for { $count } of { $total ->
        [one] 1 essay
       *[other] { $total } essays
    }. The comparison favours the first.
uncorrected = The figures for { $column } aren't corrected for selection, which takes { $amount } off the QWK of the run's grades.
impossible_prmse = its PRMSE is { $value }, and above 1 is impossible
impossible_disattenuated = its disattenuated correlation is { $value }, and above 1 is impossible
impossible = No verdict is given, since { $reason }. Either the essays are too few, or the scores know something of the human grades, as when drafts or one writer's essays were on both sides of a split. To keep those together, train with --group.
different_scales = The prompts have different scales. The pooled QWK, { $qwk }, would mislead, so each prompt stands alone.
pooled_misleads = The pooled QWK, { $qwk }, misleads, since { $suspicion }. { $remedy }
prompts_differ = the groups by { $column } differ in their scales or their usual grades
prompts_differ_remedy = Give --prompt { $column }.
groups_like_prompts = the groups by { $column } seem to have different scales
groups_like_prompts_remedy = If they are prompts, give --prompt { $column }.
separate_ranges = the human grades fall into separate ranges, { $lowest } to { $low } and { $high } to { $highest }
separate_ranges_remedy = If they are from different prompts, name the prompts' column with --prompt.

## Options that change nothing

same_column = --{ $option } and --{ $other } are the same column, { $column }.
idle_min_group = --min-group has no effect: no --by is given.
idle_join = --join { $name } has no effect: none of its columns is named by an option.
idle_rater = --human2 { $column } has no effect: the column is empty.
idle_one_group = --by { $column } has no effect: the column has fewer than two groups.
idle_by_prompt = --by { $column } has no effect: each prompt is already taken by itself.
idle_prompt = --prompt has no effect: all essays have the same one.
idle_run = --run has no effect: no essay has the id of one that its model was trained on.
further_raters = Of several --human2, the first ({ $column }) is the second rater. The others count only in PRMSE and the true scores. To compare them all, use `betyg raters`.
