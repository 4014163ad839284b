named = { $name }: { $change }
undone = Undone. { $change }
redone = Redone. { $change }
no_basis = no basis
other = a change
grade = grade { $before } → { $after }
grade_set = grade { $after }
grade_cleared = the grade { $before } cleared
settled_grade = settled grade { $before } → { $after }
settled_grade_set = settled grade { $after }
settled_grade_cleared = the settled grade { $before } cleared
level = { $criterion } { $before } → { $after }
level_set = { $criterion } { $after }
level_cleared = { $criterion } { $before } cleared
comment = comment changed
settled_comment = settled comment changed
praise = the sheet's praise changed
looked_again = second look noted
mark_added = mark added
mark_changed = mark changed
mark_removed = mark removed
dismissed = language mark dismissed
not_dismissed = language mark restored
belongs = the passage counts as part of the essay
not_belongs = the passage no longer counts
word_accepted = word accepted for the whole class
word_marked = the word is marked again
added = { $count ->
    [0] no new text
    [one] one text added
   *[other] { $count } texts added
}{ $grades ->
    [0] { "" }
    [one] , one grade
   *[other] , { $grades } grades
}
draft_added = draft { $number } added
grade_sheet_added = grade sheet read
sample_added = sample class added
example_added = example text added
essay_draft = another draft is in use
essay_rubric = another rubric
essay_renamed = renamed
essay_removed = essay removed
essay_restored = essay restored
draft_removed = draft { $number } removed
draft_restored = draft { $number } restored
draft_moved = text moved to this pupil
assignment_added = assignment created
assignment_removed = assignment removed
assignment_restored = assignment restored
scale = scale changed
rubrics = rubric changed
settings = the assignment's settings changed
class_added = class created
class_changed = the class's settings changed
class_removed = class removed
pupils_added = { $count ->
    [0] class list read
    [one] one pupil added
   *[other] { $count } pupils added
}
pupil_renamed = renamed
pupil_moved = moved to another class
pupil_removed = removed from the class
pupil_changed = the pupil's settings changed
pupils_merged = two pupils merged
comment_saved = comment saved in the bank
comment_changed = saved comment changed
comment_removed = saved comment removed
colleagues_essays = a colleague's essays opened
colleagues_grades = a colleague's answer opened
colleagues_comparison = a colleague's comparison opened
colleague_removed = a colleague's assessments removed
