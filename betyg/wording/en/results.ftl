# Parts of the researchers' reports.

essays = { $count ->
        [one] 1 essay
       *[other] { $count } essays
    }
graded_essays = { $count ->
        [one] 1 graded essay
       *[other] { $count } graded essays
    }
candidates = { $count ->
        [one] 1 candidate
       *[other] { $count } candidates
    }
features = { $count ->
        [one] 1 feature
       *[other] { $count } features
    }
named_features = { $count ->
        [one] 1 named feature
       *[other] { $count } named features
    }
scales = the { $count ->
        [one] scale
       *[other] scales
    } { $scales }
weak_prompts = QWK is under 0.70 in the { $count ->
        [one] prompt
       *[other] prompts
    } { $prompts }.
with_force = With --force
opened_with_force = The reserved essays were opened with --force.
fairness_not_examined = Not examined. Give --by to compare groups of pupils.
carrying_lead = A feature's gap is how far the group lies from other essays with the same human grades, in the feature's standard deviations. What it carries is the gap times its weight in the scorer, in standard deviations of the scores (differential feature functioning). The option --without trains without a feature and shows the cost, but related features often take over its part. The group is never an input to the scorer.
all_tried = Picking the best of them takes some luck too, so the conclusion's QWK may be lower than the winner's here.

routing = If people read the { $share } of the essays that the model doubts most, QWK goes from { $before } to { $after }. That { $outcome } reading as many at random, which gives { $random }. { $advice }
routing_better = beats
routing_worse = is worse than
routing_unclear = doesn't clearly beat
routing_better_advice = “betyg score --budget” marks the essays to read.
routing_worse_advice = So don't choose the essays to read by this model's doubt: draw them at random.
routing_unclear_advice = So this run gives no reason to choose the essays to read by the model's doubt.
routing_limits = An essay that is read counts as given its human grade. A second reader would not always agree with the first, so the figures are upper limits. They include the search's luck.

winner = The chosen scorer is { $scorer }.
kept_together = { $essays } essays are copies or drafts of each other{ $columns }, in { $groups ->
        [one] 1 group
       *[other] { $groups } groups
    }. Each group stayed on one side of every split, and the intervals resample whole groups.
or_share = , or share a value in { $columns }
fair_scores = The grade to learn was the raters' fair score, which allows for each one's severity as the training essays show it.
squared_error = RMSE, R² and PRMSE judge squared error, so they take “{ $column }”: the mean human grade of essays with the same value. Grades and values are stretched to the spread of the human grades, which suits QWK.

adds = yes
adds_nothing = not shown
traits_add = Beyond the overall score, the scores for { $traits } tell something of their own.
traits_add_nothing = The scores for { $traits } aren't shown to add anything to the overall score, which predicts { $count ->
        [one] that trait
       *[other] those traits
    } about as well.
value_added = A trait's score adds to the overall score if it follows the human grades for that trait among essays with the same overall score: if their partial correlation is clearly above 0.

## The conclusion

untrusted = {" "}Its figures can't be trusted: { $reason }.
few_essays = {" "}That rests on only { $essays }, too few to rely on.
mean_within = {" "}as a mean within { $count } prompts
qwk_ends = , where 0 is chance and 1 is perfect.
leave_one_out = {" "}This is leave-one-prompt-out: each prompt was graded by a scorer that was trained on the others. It used the new prompt's scale and its ungraded essays, but none of its grades.{" "}
expect_it = {" "}It is cross-validated and corrected for selection, so expect it on new essays like these.
pooled = {" "}Pooled over the prompts it is { $qwk }, which gives credit for telling them apart.
shares = On { $essays }{ $over }, it gives the human grade to { $exact }, and is at most one level away for { $adjacent }.{" "}
no_shift = It does not grade clearly higher or lower than the human.
shift = On average it grades { $points } points { $way } than the human.
ungraded = betyg gave no grade to { $count } of { $essays } ({ $share }), and the figures leave them out. If they count as given the lowest grade, QWK is { $qwk }.
two_raters = Two human raters reach QWK { $qwk } on { $essays }.
prmse = {" "}With the raters' own errors set aside, the system's PRMSE is { $prmse }.
incomparable = The two systems can't be compared on QWK: { $reason }.
first_better = the first is better
second_better = the second is better
neither_better = neither is clearly better
unfair = that doesn't show which is better, since { $reason }
second_system = The second system has QWK { $qwk } on the same essays. The first minus the second is { $gain }: { $outcome }.
too_few_by = By { $by }, too few to judge: { $groups }.
low_qwk_by = By { $by }, QWK is under 0.70 for { $groups }.
small_prompt = With only { $essays } in a prompt, QWK tends to be low, and less certain than its interval says.
close = Other essays could change the verdict on { $criteria }.

## ETS's criteria

some_too_few = {" "}By { $by }, some groups have too few essays to judge.
falls_short = { $subject } falls short of ETS's criteria for high-stakes scoring, on { $criteria }.{ $more }
meets_all = { $subject } meets all of ETS's criteria of agreement for high-stakes scoring.
meets_judged = { $subject } meets those of ETS's criteria that can be judged here, { $count } of { $total }.{ $more }
nearest_limit = nearest the limit is { $group }
limit_within = the limit lies within the interval
criteria_lead = Educational Testing Service (ETS) asks this of a scorer before it is used in a high-stakes test (Williamson, Xi & Breyer 2012). The criteria concern agreement alone, not whether the scorer measures the right things. QWK, quadratic weighted kappa, is agreement beyond chance. Degradation is how far the scorer falls behind a second rater. SMD and DSM say how much too high it grades all essays, and a group's, in standard deviations.
verdicts_table = Verdicts, with 95% intervals below the figures.

## Agreement

as_prompt_means = , as means over the prompts
as_pooled = , pooled over the prompts
agreement_table = Agreement on { $essays }{ $over }, with 95% bootstrap intervals.
continuous = The system's scores are continuous. Linear and plain kappa and the shares in agreement take each score's nearest grade. The other statistics take the score as it is, and under “Rounded” its grade.
prompts_table = Each prompt by itself.
no_second_rater = Human agreement, degradation, disattenuated r and PRMSE are unavailable: { $reason }.
raters_table = Agreement with the first rater: the second's on { $essays }, the system's on { $total }.
true_score_lead = Raters disagree too, which limits how well any system can agree with one of them. An essay's true score is the mean that very many raters would give it.
true_score_table = The system against the true score.
paired_lead = Both are scored on the same essays and the same resamples, so the difference has a narrower interval than the two figures suggest.

## Grade by grade

moments = The human grades have the mean { $mean } and the SD { $sd }, the system's { $system_mean } and { $system_sd }{ $counting }.
distribution = How often each grade is given. { $moments }
confusion = Confusion matrices: first in essays, then as shares of each human grade. The two agree on the diagonal.
grades_table = Agreement per grade: what the system does with the essays that the human gave the grade, and last how often the human agrees when the system gives it.

## Groups

no_common_grade = some groups share no human grade with the rest
groups_table = Agreement in each group. One with fewer than { $least } essays is too few to judge, unless it misses a limit by more than chance explains. Nor can the only large group pass.
dsm_lead = DSM, the difference of standardised means, is how much higher a group stands in the system's scores than in the human grades, in standard deviations. The conditional difference, in the scale's units, sets the group's essays against all essays with the same human grade; there, any imperfect scorer puts a stronger group somewhat higher. QWK is lower in a group whose grades vary little.
furthest_groups = the { $count } groups furthest out
judged_groups = the groups that are judged
dsm_chart = DSM of { $groups }, with 95% intervals. The dashed lines are ETS's limits.
group_tests_table = How much of the system's errors all the groups explain (Loukina, Madnani & Zechner 2019).

## The features behind a group's difference

carrying_title = Which features carry a group's difference
carrying_table = “{ $group }” by { $by } ({ $essays }), whose DSM is { $dsm }: the features that carry most.
left_out_title = The cost of leaving features out
same_folds = {" "}Both searches used the same folds.
left_out_table = What it does for the groups. ETS's limit is ±0.10.
left_out = Left out of the model: { $features }. With all features QWK is { $qwk }, so the cost is { $cost }
maybe_chance = , which may be chance

## Traits

traits_table = Agreement on each trait
as_trait_means = , as a mean over the prompts that have it
traits_chart = Each trait's QWK, with its 95% interval. The dashed line is ETS's limit.
traits_by_prompt = Each trait in each prompt.
traits_qwk = The traits' QWK was { $each }.
more_alike = {" "}The suggested traits are more alike than the human ones.
likeness = Two traits correlate at { $human } on average in the human grades, and at { $suggested } in the suggested ones. The difference is { $difference }.{" "}
so_more_alike = So the suggested traits are more alike than the human ones: they mostly follow the essay's overall quality, and say less about one pupil's strong and weak sides than a reader's would.
so_not_more_alike = So the suggested traits are not clearly more alike than the human ones.

## Routing

routing_title = When people read the most doubtful essays
routing_chart = QWK by the share of essays that people read, with 95% intervals.

## A run and its test

run_title = A scorer and how it was chosen
openings_table = Each time that the reserved essays were scored.
set_aside = They were set aside before anything was learned.
test_title = A scorer on its reserved essays
on_unseen_prompt = On a prompt that it hasn't seen, the model
expected = Cross-validation led one to expect { $qwk }
intervals_overlap = , and the two intervals overlap
test_worse = , so the test is clearly worse
test_better = , so the test is clearly better
on_reserved = On the reserved essays, the model
no_gain = , so the model shows no gain over it.
prompts_left_out = Each prompt was left out in turn, and graded by a scorer that was trained on the others.
out_of_fold = These figures come from the chosen model's grades in { $folds }-fold cross-validation: each essay was graded by a model that had not been trained on it.
luck = {" "}The best of many candidates is partly lucky, so QWK is corrected for selection. Uncorrected, it is { $fold_mean } as a mean over the folds and { $pooled } over all essays. The other figures are uncorrected.
odd_table = Training essays with a warning.
odd_lead = These are worth reading: the model learns from them as from the rest.
opened_often = The reserved essays have been opened { $count } times. If anything was changed in the light of them, this is no longer an independent test.
continued = { $digest }, of which { $reserved } stay reserved and { $training } stay in training
no_analysis = none: the input was a feature table

## The terminal's summary

no_length = unavailable: no column gives length
if_only_one = {"  "}{ $name }, had it been the only one
sides_kept = Of the earlier run's essays, { $reserved } stay reserved and { $training } stay in training.
odd_essays = Training essays worth a look: { $essays }.
trained_on = Trained on { $count } essays, with { $reserved } reserved for `betyg test`.
wide_matrix = The confusion matrix has { $count } levels; it is in the report.

## The search

classifiers_chart = Each classifier as if it had been the only one tried, with 95% intervals. The dashed line is ETS's limit.
in_figures = The same in figures.
no_baseline = The length baseline is unavailable: the features have no length to build it on.
no_variation = it doesn't vary within grades
ranking_lead = The model uses { $count } of the { $total } named features. The ranking is by importance in extremely randomised trees, where features that say the same thing share their importance.
ranking_chart = The { $count } highest-ranked features, with the spread on either side. Grey ones are not in the model.
ranking_table = The ranking, with each feature's name in the feature table. F is how well it parts the grades alone.
curve_chart = The chosen settings, trained on growing parts of each training fold, with 95% intervals.
curve_too_few = There are too few essays to tell whether more would help.
more_essays = More essays { $answer }: from { $few } to { $many } essays, QWK went from { $before } to { $after }.
search_lead = The search tried { $candidates }, listed in candidates.csv.
most_dropped = {" "}Most were dropped early. Their figures rest on few folds and essays, and may be high by luck.
stopped = {" "}Left out here for hitting the iteration limit: { $count }.
counts_chart = The best mean QWK over all folds for each number of features, not corrected for selection.
ring = {" "}The ring marks the winner.
dropped_not_drawn = {" "}Candidates that were dropped early aren't drawn.
grid_chart = { $title }: the best mean QWK over all folds, by { $rows } and { $columns }. Darker is better.
frame = {" "}The orange frame marks the { $which }.
cross = {" "}A cross was dropped early.
empty_cell = {" "}An empty cell wasn't tried.

## The methods paragraph and the model card

data = The data were { $data }, on { $scales }.
reserved = Another { $essays } were reserved for a test before anything was learned.
qwk_was = Quadratic weighted kappa (QWK) with the human grades was { $qwk }.
baseline = A baseline on length alone reached { $qwk }{ $over }.
made_with = The analysis was made with betyg { $version } and the seed { $seed }.
for_new_prompt = for essays on a new prompt, a whole class at a time
for_same_prompts = for essays on the same prompts, from similar pupils
intended_use = To suggest grades { $where }. A person sets every grade.
not_for = Grading with no reader, or judging whether what an essay says is true. It measures language, length and word choice, and a writer who knows that can raise the score.
needed_columns = {" "}New essays must come with { $columns }.
accuracy = QWK { $qwk }, out of fold. { $verdict }{" "}
reserved_count = { $count }, which “betyg test” reports on.
privacy = The model file holds no essay text.
card_table = For those who will use the model.
with_fair_score = , with the raters' fair score from a many-facet Rasch model as the grade
with_mean = , with the mean of { $count } raters as the grade
with_mean_of_traits = , with the mean of the traits as the overall grade
with_traits = , and with grades for { $traits }
from_table = The features came from a table.
tagged = The texts were tagged and lemmatised with { $tagger }.
model_each = one model for each prompt: { $scorer }
cross_prompt_method = It was evaluated by leave-one-prompt-out cross-validation. The held-out prompt's scale and its ungraded essays were used, to normalise the features, but none of its grades. The interval is a t interval over the prompts.
folds_method = It was evaluated by { $folds }-fold cross-validation, with all that is learned from grades fitted inside the training folds.
correction_method = It was chosen among { $candidates }, and QWK and its interval were corrected for that choice by bootstrap bias-corrected cross-validation (Tsamardinos et al. 2018).
bootstrap_method = Intervals are percentile bootstrap intervals.
as_mean_within = {" "}as a mean within the prompts

## An evaluation

intervals = percentile bootstrap, { $count } resamples, seed { $seed }
compared = “{ $system }”{ $where } against the human grades “{ $human }” in { $table }

## Statistics, and tests of groups

statistic_qwk = Quadratic weighted kappa (QWK)
statistic_qwk_meaning = Agreement beyond chance; large misses count most
statistic_qwk_pooled = QWK, uncorrected
statistic_qwk_pooled_meaning = Before the search's luck is taken off
statistic_linear_kappa = Linear kappa
statistic_linear_kappa_meaning = As QWK, with a miss counted by its size
statistic_kappa = Plain kappa
statistic_kappa_meaning = The same, with all misses alike
statistic_exact = Exact agreement
statistic_exact_meaning = Essays with the same grade
statistic_adjacent = Adjacent agreement
statistic_adjacent_meaning = Essays at most one level apart
statistic_adjacent_strict = Adjacent, strict
statistic_adjacent_strict_meaning = The same, but the lowest grade must match
statistic_pearson = Pearson's r
statistic_pearson_meaning = Linear correlation
statistic_spearman = Spearman's rho
statistic_spearman_meaning = Correlation of the ranks, with ties
statistic_rmse = RMSE
statistic_rmse_meaning = Root mean squared difference, in the scale's units
statistic_r2 = R²
statistic_r2_meaning = Share of the human grades' variance that is predicted
statistic_difference = Mean difference
statistic_difference_meaning = System minus human, in the scale's units
statistic_smd = SMD
statistic_smd_meaning = The same, in standard deviations of the human grades
statistic_t = Paired t
statistic_t_meaning = Tests whether the mean difference is 0
statistic_prmse = PRMSE
statistic_prmse_meaning = Share of the true scores' variance that is predicted
statistic_disattenuated = Disattenuated r
statistic_disattenuated_meaning = The correlation if the rater made no errors
statistic_error_variance = Raters' error variance
statistic_error_variance_meaning = How much ratings of one essay differ
statistic_true_score_variance = True-score variance
statistic_true_score_variance_meaning = How much essays differ, without that error
statistic_true_score_mse = True-score MSE
statistic_true_score_mse_meaning = The system's squared error against the true score
statistic_overall_accuracy = Overall score accuracy
statistic_overall_accuracy_meaning = Are the errors larger for some groups?
statistic_overall_difference = Overall score difference
statistic_overall_difference_meaning = Are some groups scored too high or too low?
statistic_conditional_difference = Conditional score difference
statistic_conditional_difference_meaning = Is that so at the same human grade?
