not_saved = The workspace's file couldn't be written. Check that its disk is connected, and that no other program has the file locked.
full = There is no room to save more. Make room, for example by deleting an old assignment for good.
crowded = Too many are using the page just now. Try again in a while.
gone = What you tried to change has been removed, perhaps in another tab.
too_many = An assignment holds at most { $essays } essays and { $millions } million characters. Split the class over several.
bad_scale = Write the scale's levels with commas between them, lowest first. It takes 2 to { $most } short levels, all different.
grades_off_scale = The scale can't be changed, since these grades are set already and aren't on the new one: { $grades }.
not_on_scale = The grade { $grade } isn't on the scale { $scale }.
nothing_marked = Write a word or phrase just as it stands in the text.
no_essays = The assignment has no essays with text yet.
no_grades = You haven't set any grade yet.
colleagues_assignment = This assignment comes from a colleague, so essays can't be added to it.
not_cograding = This is no co-grading file from betyg, or it is damaged.
newer_cograding = The file comes from a newer version of betyg. Update the program to open it.
unknown_assignment = The answer is for an assignment that isn't in this workspace.
locked = Another program has locked the workspace's file. Close that program, or wait until it is done. Nothing is lost.
damaged = The workspace's file is damaged. Restore a backup, or erase all and begin anew.
unusable_file = Can't use { $path } as a workspace ({ $reason }).
    .hint = See --workspace.
no_workspace = Can't use { $path } as a workspace (file is not a database).
    .hint = See --workspace.
foreign_file = { $path } is another program's database.
    .hint = Give --workspace another file.
newer_workspace = { $path } was written by a newer betyg (schema { $found }; this one reads { $known }). Upgrade betyg.
    .hint = Or give --workspace another file.
not_a_backup = This is no backup from betyg, or it is damaged. Nothing has been changed.
newer_backup = The backup comes from a newer version of betyg. Update the program to restore it.
conflict = This has been changed in another tab meanwhile.
cannot_undo = This can't be undone, since later changes build on it. Undo those first.
confirm_scale = { $count ->
    [one] One grade is
   *[other] { $count } grades are
} set already, on a scale with { $old_levels } levels from { $old_lowest } (lowest) to { $old_highest }. The new scale has { $levels } levels from { $lowest } (lowest) to { $highest }. The grades stay as they are written, but may come to mean something else. Change the scale?
confirm_rubric = { $count ->
    [one] One level that has been set has
   *[other] { $count } levels that have been set have
} no place in the new rubric, and will no longer be shown. You can undo this. Go on?
confirm_levels = Levels have been set already, and this changes which of them is higher. Go on?
rubric_twice = Two criteria or two levels have the same name, or the assignment has this rubric already.
name_taken = Another pupil is called { $name } already. If they are one pupil, merge them.
class_taken = Another class is called { $name } already.
only_draft = This is the essay's only draft. Remove the essay instead.
example_needs_grade = An example text needs a grade.
too_many_marks = A text can have at most { $most } marks.
empty_comment = Write the comment first.
no_files = Choose a file first.
upload_gone = The files are no longer waiting. Add them again.
unanswered = { $count ->
    [one] For one text
   *[other] For { $count } texts
}, you must first say who the writer is, or leave it out.
picture_hidden = A name can't be hidden in a picture. Show the names to see it.
own_file = This is the file that you made for your colleague, from “{ $name }”. Send it, and open what you get back.
other_texts = None of the texts that your colleague assessed is in the assignment now. Send the essays again.
nothing_compared = There is no essay yet that both you and a colleague have graded.
not_for_visitors = Only whoever started betyg can do this.
backup_too_large = The file is larger than { $megabytes } MB, which is the most that can be restored here.
