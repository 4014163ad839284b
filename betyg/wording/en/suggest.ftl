too_few_essays = There are too few essays to compare: { $count }, and it takes at least { $least }. So there is no order and no suggested grade.
no_grades = The essays are ordered from strongest to weakest, by their length and language. Grade { $count } of them, and the rest get suggestions.
does_not_follow = Your { $count } grades don't follow anything that betyg measures, so it suggests none. Nothing need be wrong with them: it measures length and language, and doesn't understand the content.
reversed = Your grades run against the order. Check that { $lowest } is the scale's lowest grade.
model_grades = The suggestions start from the model, and your grades adjust them.
model_order = The model has another scale than yours, so it gives only the order. The level comes from your grades.
model_unfit = The model isn't used, since most of the essays are too unlike those that it was trained on.
unchecked = Once you have given { $least } grades, it can tell how well the suggestions agree with yours.
all_the_same = All your { $count } grades are the same, so it can't yet tell how you separate the essays. It would help to grade the strongest and the weakest.
self_check = Each of your { $count } grades was compared with what the others imply: the same grade for { $exact }, within one step for { $within_one }, and inside the range for { $in_range }.
beats_guessing = The suggestions typically miss by { $error } steps, against { $guessing } if every essay got your average grade.
like_guessing = So far your grades don't follow what betyg measures: the suggestions are hardly better than giving every essay your average grade. Don't rely on them.
unused = These grades don't affect the suggestions, since the essays have warnings: { $essays }.
ordinary = Near the middle of the class in what is measured
second_look = You gave { $given }, but your other grades point to { $expected }.
similar = Compare with { $essays }.
first_grades = Grade { $count } essays, and the rest get suggestions.
needs_more = Grade { $count ->
    [one] one more essay
   *[other] { $count } more essays
}, and the rest get suggestions.
too_early = With so few grades, that check is uncertain. It looks for grades that stand out only once you have given { $least }.
examples = { $count ->
    [one] One graded example text helps
   *[other] { $count } graded example texts help
} to set the level.
analysing = Analysing { $count ->
    [one] { $count } essay
   *[other] { $count } essays
}
too_many = { $name } has { $count } essays, and suggest takes up to { $most }.
    .hint = Grade a few hundred and train a model on them with `betyg select`, or give one class at a time.
off_scale = { $essay }: the grade '{ $grade }' is not on the scale { $scale }.
another_language = { $name }: { $foreign } of { $count } essays are in another language than the pack's ({ $language }).
    .hint = Give the right one with --lang, such as --lang en.
unknown_language = language must be one of { $languages }, not '{ $language }'.
open_scale = { $name }: the grades so far ({ $grades }) don't show where the scale ends.
    .hint = To go on, give the scale with --scale, lowest level first, such as --scale 1-5.
inferred_scale = The scale is taken from your grades: { $scale }.
    .hint = If it has more levels, give the scale with --scale, lowest level first.
several_scales = { $name }: the grades so far ({ $grades }) fit several scales.
    .hint = Choose with --scale { $first } or --scale { $second }.
unknown_essay = { $name } has { $count ->
    [0] no essay
   *[other] { $count } essays
} called “{ $essay }”. Give an id as it stands in the table's first column.
criterion_taken = A criterion can't be called “{ $name }”, since that is the name of one of betyg's own columns.
criterion_heading = { $name }, suggestion
nothing_stands_out = None of your grades stands out from what the others imply.
rests_on_length = Its place rests mostly on how much is written, and betyg can't see what it says. So its range is wide.
language_ahead = Its language is much stronger than its length suggests, and it may deserve more. So its range is wide.
sources_heading = Sources
quoted_share = { $share } of the text is quoted.
citations = Cited, but not in the reference list: { $quotes }.
entries = In the reference list, but never cited: { $quotes }.
borrowed = { $count ->
    [one] One passage follows
   *[other] { $count } passages follow
} a source closely without quotation marks: { $quotes }.
shared = { $count ->
    [one] One passage is
   *[other] { $count } passages are
} also in { $essays }: { $quotes }.
