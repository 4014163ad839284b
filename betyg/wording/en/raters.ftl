## Reading the table

no_layout = { $name } needs a row a rating, with the columns id, rater and grade. It has: { $columns }.
    .hint = Name yours with --id-column, --rater and --target. If each rater has a column, repeat --target for each.
two_layouts = The table has either a column with the raters' names or a column for each rater, not both.
    .hint = Give --rater and one --target, or several --target and no --rater.
column_twice = The column { $column } can hold only one of the ids, the raters and the grades. Choose another.
no_name = { $place } is empty, but the row has a grade. Fill it in, or remove the row.
long_name = { $place }: an id or a rater's name has at most { $most } characters. Choose another column.
twice = { $name }: { $rater } gives the essay { $essay } two different grades, in rows { $first } and { $second }. Keep one of them, or give the essays different ids.
one_rater = { $name } has only one rater, { $rater }. It takes at least two.
too_many = { $name } has { $count } raters, and the limit is { $most }. Check that the right column names them, or take a region at a time.
no_grade = { $count ->
        [one] 1 row has no grade, and is
       *[other] { $count } rows have no grade, and are
    } left out.
repeated = { $count ->
        [one] 1 rating stands in the table twice, and counts
       *[other] { $count } ratings stand in the table twice, and count
    } once.
writer_column = The column { $column } seems to tell the writer, so the intervals take each writer's essays together.
pooled = The prompts in the column { $column } get different grades, which flatters alpha and the ICC in the table. If they have different scales, make a table for each scale.
separate_ranges = The grades fall into two separate ranges, which flatters the agreement. If the essays are on different scales, make a table for each scale.

## The conclusion

title = How the raters agree
subject = { $ratings } ratings of { $essays ->
        [one] 1 essay
       *[other] { $essays } essays
    } by { $raters } raters, in { $table }
nothing_shared = The raters are not connected by shared essays: no essay has more than one rater, so they can't be compared.
nothing_shared_why = A rater with low grades may be strict, or may have had weaker essays. Only essays that several have rated can tell which.
unconnected = The raters are not connected by shared essays. They fall into { $count } sets, and raters in different sets can't be compared.
panel = Set { $number }: { $names }.
within_panels = Severity and fair scores hold only within each set.
one_grade = All the shared essays got one and the same grade, so they don't show whether the raters tell essays apart alike.
agree_good = The raters agree well.
agree_fair = The raters agree fairly well, but an essay's grade depends in part on who reads it.
agree_poor = The raters agree poorly: an essay's grade depends much on who reads it.
few_shared = That rests on only { $count ->
        [one] 1 shared essay
       *[other] { $count } shared essays
    }, and is uncertain.
agreement = Two raters of one essay give the same grade in { $exact } of the cases, and are at most one step apart in { $adjacent }. On a scale where 0 is chance and 1 is full agreement, they reach { $alpha } (Krippendorff's alpha); 0.80 is usually asked for.
within_prompts = That alpha is the mean within each { $column }. Over all essays it is { $alpha }, which gives credit for telling the prompts apart.
none_marked = No rater is clearly stricter or more lenient than the rest.
severity_unknown = The shared essays are too few to show who is strict or lenient.
pair = { $strict } grades about { $amount } steps lower than { $lenient } on the same essays.
strict = { $name } is strict, about { $amount } steps below the average rater.
lenient = { $name } is lenient, about { $amount } steps above the average rater.
more_marked = The table has { $count } more.
narrow = Keeping closer to the middle of the scale than colleagues do: { $names }.
wide = Using the ends of the scale more than colleagues do: { $names }.
uneven = Often ranking the essays differently from colleagues: { $names }.
too_few = Too few shared essays to judge (under { $least }): { $names }.
moved = Allowing for who rated them, { $count } of the { $total } essays would get another grade.
no_verdict = The raters are measured against each other, so this doesn't show who is right, nor whether all are too strict.

## Each rater

raters_title = Each rater
raters_lead = Raters are compared only through essays that they share, so a strong class doesn't make its teacher look lenient. A step is the distance between two neighbouring grades.
axis = Severity in steps (strict to the right)
chart = To the right of 0, a rater gives lower grades than the average rater. The line shows how uncertain the figure is. Red stands out, and grey has too few shared essays.
chart_some = These are the { $count } furthest out.
chart_panel = Only set 1 is drawn.
columns_explained = Spread is how widely a rater uses the scale, and unevenness how far the rater's grades stray from colleagues' once severity is allowed for. For both, 1 is like the others.
raters_table = The strictest first. Below each figure is the range that it very likely lies in.
rater = Rater
panel_heading = Set
n = Essays
n_shared = Shared
severity = Severity
spread = Spread
infit = Unevenness
finding = Finding
is_in_line = in line
is_strict = strict
is_lenient = lenient
is_narrow = narrow spread
is_wide = wide spread
is_uneven = uneven
is_too_few = too few to judge

## Agreement

agreement_title = Agreement in figures
agreement_table = On the essays that have several raters.
measure = Measure
value = Value
meaning = Meaning
krippendorff_alpha = Krippendorff's alpha
krippendorff_alpha_meaning = Agreement beyond chance; large differences count most
krippendorff_alpha_ordinal = Alpha, by rank
krippendorff_alpha_ordinal_meaning = The same, without taking the steps as equally long
icc = ICC, one rater
icc_meaning = How much of one rater's grade is down to the essay
icc_consistency = ICC, equally strict
icc_consistency_meaning = The same, if all were equally strict
icc_average = ICC, the raters' mean
icc_average_meaning = The same for the mean of an essay's raters
exact = Same grade
exact_meaning = How often two raters give the same grade
adjacent = At most one step apart
adjacent_meaning = How often they give the same or a neighbouring grade

## Fair scores

fair_title = Fair scores
fair_lead = An essay's fair score is the mean grade that it would get if all the raters read it. It is higher than the grades given if its raters were strict. It is an estimate, and no grade: a person sets that.
none_moved = No essay's fair score is nearest to another grade than its raters' mean is.
fair_table = The essays that move most.
essay = Essay
ratings = Raters
mean = Mean given
fair_score = Fair score
before = Grade given
nearest = Fair grade

## What to do, and the method

next_title = What to do next
next_connect = Let every rater grade the same ten essays, from weak to strong, without seeing the others' grades. Add those rows to the table, and all can be compared.
next_anchor = Read a few of the shared essays together, and agree on what each grade takes. Keep them as examples for next time.
next_second = Where a grade matters much, let two raters grade the essay apart, and talk it through if they differ.
next_again = Measure again after the next test, since raters change.
method_title = For the statistician
method = Severity comes from a many-facet Rasch model for a rating scale, fitted by pairwise conditional likelihood, and is given as the expected difference in steps over all the essays. Spread is the standard deviation of a rater's grades over a colleague's on the same essays, and unevenness the infit mean square. Ranges are 95% intervals. A rater is marked if the difference is large enough to matter, at a false discovery rate of 5%. Alpha is for interval data. The ICCs are two-way, with variance components by Henderson's third method. Their intervals resample essays, or writers where a column tells them (seed { $seed }). The CSV files have every rater and essay.
