untitled = Untitled assignment
numbered_essay = Essay { $number }
numbered_example = Example { $number }
numbered_pupil = Pupil { $number }
numbered_row = New text { $number }
criterion_content = content
criterion_structure = structure
criterion_language = language
criterion_conventions = conventions
hidden_with_name = The explanation names the file, and is shown when you show the names again.
notes_hidden = { $count ->
    [one] One note
   *[other] { $count } notes
} may name pupils, and will be shown if you show the names.
scale_will_change = The scale will be { $lowest }–{ $highest }, since the grades that came along are on it.
scale_changed = The scale is now { $lowest }–{ $highest }, since the grades that came along are on it.
will_be_listed = { $count ->
    [one] One pupil who is listed but has no text is
   *[other] { $count } pupils who are listed but have no text are
} added to the class.
listed = { $added ->
    [0] No pupil was new.
    [one] One pupil was added.
   *[other] { $added } pupils were added.
} { $known ->
    [0] { "" }
    [one] One was in the class already.
   *[other] { $known } were in the class already.
}
perhaps_twice = These may be in the class already under another form of their name: { $pupils }. If so, merge them.
row_revised = It becomes a new draft. The earlier one keeps its assessment.
row_same = This text is here already.
row_earlier = This is one of the pupil's other drafts, which is here already.
row_unlike = The text is unlike the one that this pupil has handed in. Is it the same pupil, or another?
row_unsure = The name isn't enough to tell who wrote it. Choose the pupil.
row_damaged = The file can't be read, so the pupil's earlier text stays in use.
row_removed = You have removed this essay or this pupil, so it is left out.
row_restored = You had removed this essay or this pupil. The essay is added even so.
row_kept_aside = It is kept as a draft, but the pupil's present text stays in use.
row_grade = The text is here already, and gets this grade.
row_off_scale = The grade { $grade } isn't on the assignment's scale, and is left out.
row_own_grade = The grade { $grade } is left out, since you have set another.
row_earlier_grade = The grade { $grade } is left out, since you set it on an earlier draft.
as_picture = Handed in as a picture
namesakes = The class has several pupils of the same name, so these have been given a number: { $pupils }. Merge them if they are one pupil.
grades_unplaced = { $count ->
    [one] One of your colleague's grades is for a text that is no longer here, and was left out.
   *[other] { $count } of your colleague's grades are for texts that are no longer here, and were left out.
}
grade_sheets_erased = { $count ->
    [one] A grade sheet from the school's platform was
   *[other] { $count } grade sheets from the school's platform were
} erased too, since the pupil may be listed there.
sample_class = Sample class
sample_assignment = Phones in school
sample_pupil = Sample pupil { $number }
numbered_source = Source text { $number }
new_drafts_ungraded = These have a new draft that you haven't graded, so they got no grade: { $pupils }.
