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
