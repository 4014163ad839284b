language = Language
saved = All is saved
saving = Saving …
kept_for_now = Kept only for now
unsaved = Your latest changes aren't saved yet. Leave this tab open, and they will be as soon as possible.
temporary = Temporary workspace.
temporary_note = Nothing is saved to disk, and all is gone when you close the tab or betyg stops. Export what you want to keep. Did you start betyg yourself? Then open the link in the terminal to reach your saved work.
loading = Loading …
cancel = Cancel
close = Close
undo = Undo
remove = Remove
remove_one = Remove { $name }
removed_one = { $name } has been removed.
restore = Restore
restore_one = Restore { $name }
erase_for_good = Delete for good
downloaded = { $file } is now among your downloads.
word_count = { $count ->
    [one] 1 word
   *[other] { $count } words
}
numbered_essay = Essay { $number }
version = version { $version }
position = { $position } of { $total }
welcome = Grade a class's essays
steps = How it works
step_add = Add the essays
step_add_note = Create an assignment, or drop the class's files right here on the page. Downloads from Teams, Canvas and Moodle work as they come.
step_grade = Read and grade
step_grade_note = After a few grades the program suggests the rest, and tells you when a grade is out of line with your others. It measures length and language, and doesn't understand the content. You set the grades.
step_return = Give feedback
step_return_note = Each pupil gets a sheet with the language errors marked, and your comment. The grades go on to Excel or your school's platform.
released_grades = This browser has grades from an earlier version of the page. They come back when you add the same files.
released_class = Class from the earlier version
new_assignment = New assignment
assignment = The assignment
assignment_name = The assignment's name
assignment_example = Such as Opinion piece
untitled = Untitled assignment
class_name = Class
create = Create and add essays
no_essays_yet = No essays yet
from_colleague_note = Has a colleague sent you a file? Open it here.
open_cograding = Open the colleague's file
removed_assignments = Removed assignments
erase_assignments_question = The removed assignments will be deleted with their essays, grades and comments. This can't be undone.
your_data = What is kept
your_data_note = Essays, grades and comments are kept only on the computer where betyg runs, in a file that only your account can read.
your_data_temporary = This workspace exists only in the memory of the computer where betyg runs.
erase_all = Delete all
erase_all_question = All assignments will be deleted, with their essays, names, grades and comments. This can't be undone. Files that you have exported are left as they are.
all_erased = All is deleted.
all_assignments = ← All assignments
assignment_gone = This assignment is no longer here
graded_of = { $graded } of { $total } graded
left = { $count } left
all_done = done
demo = Demo model. It was trained on model-written, model-labelled essays, so its suggestions say nothing about real pupils' grades.
to_class = To the class
drop = Drop the class's files here
drop_more = Drop more files here
formats = Word, PDF, OpenDocument and text files, folders and zips, tables from Excel or Forms, and downloads from Teams, Canvas or Moodle. A corrected file becomes a new version of the pupil's essay.
choose_files = Choose files
choose_folder = Choose a folder
reading = Reading the files …
paste = Or paste an essay
pupil_name = The pupil's name
pasted_text = The essay's text
add_pasted = Add
pasted_new = { $name } has been added.
pasted_corrected = The text has been added as a new version for { $name }.
pasted_same = { $name } has this same text already.
found = { $count ->
    [one] 1 essay was found
   *[other] { $count } essays were found
}
found_note = Look through the list and correct what is wrong. Nothing is added yet.
found_unreadable = { $count ->
    [one] One of them has no readable text. It gets a row even so, so that the pupil isn't forgotten.
   *[other] { $count } of them have no readable text. They get a row even so, so that no pupil is forgotten.
}
add_found = { $count ->
    [one] Add 1 essay
   *[other] Add { $count } essays
}
keep_grade_sheet = Keep the grade sheet
grade_sheet_found = { $file } is a grade sheet from { $platform }. It is kept, so that you can fill it in when you are done.
platform_moodle = Moodle
platform_canvas = Canvas
columns_in = Columns in { $file }
column_name = Column of names
column_text = Column of essays
column_grade = Column for grades
no_column = (none)
name_in_row = Name, row { $number }
action_in_row = Action, row { $number }
as_new = New essay
leave_out = Leave out
as_version = New version for { $name }
already_there = Already here: { $name }
unlike = The text is unlike the one already under that name. Choose “New essay” if this is another pupil.
scale_changed = The scale is now { $lowest }–{ $highest }, since the grades that came along are on it.
grades_left_out = These grades aren't on the assignment's scale, and were left out: { $essays }.
upload_waits = You have files that aren't added yet.
to_upload = Look through them and add them
mostly_other_language = Most of the essays seem to be in another language than the one chosen for the assignment.
change_language = Change the language in the settings
first_grades = Grade { $count } essays, and the rest get suggestions. You first get those that say most about how you grade.
analysing = Analysing the essays, { $done } of { $total }. You can start reading meanwhile.
analysis_failed = The essays couldn't be analysed, so there are no suggestions. You can read, grade and export as usual.
start_grading = Start grading
go_on_grading = Go on grading
to_summary = To the summary
to_answer = Send your grades
hide_names = Hide the names
suggest_first = Show suggestions before I have graded
hidden_with_name = The explanation names the file, and is shown when you show the names again.
heading_name = Essay
heading_words = Words
heading_grade = Your grade
heading_suggestion = Suggestion
heading_warnings = To look at
own_for = Your grade for { $name }
withheld = hidden
withheld_note = The suggestions are ready. Each appears once you have set your own grade, so that it doesn't steer you.
rank = rank { $rank }
range_note = The range after a suggestion is meant to hold your grade nine times in ten. A grade that you have set doesn't count toward its own suggestion.
graded_earlier = New version
graded_earlier_evidence = You set the grade on another version of the text.
removed_essays = Removed essays
erase_essays_question = The removed essays will be deleted with their grades and comments. This can't be undone.
essay_gone = This essay is no longer here
previous = Previous essay
next = Next essay
next_ungraded = Next ungraded
version_in_use = Version being graded
keep_grade = Keep the grade
plus = Plus
minus = Minus
no_basis = No basis
grade_is = Grade: { $grade }
comment = Comment to the pupil
aspects_optional = Grades by aspect (optional)
default_aspects = content, structure, language, conventions
probably = Likely range: { $range }
chance = Confidence in exactly { $grade }: { $chance }
from_other_grades = Your grade on this essay doesn't count toward the suggestion.
withheld_here = Appears once you have set your grade.
no_suggestion = There are no grounds for a suggestion on this essay.
reasons = Compared with the class
reasons_note = These measure length and language, not content.
model_reasons = The model's reasons
model_grade = Without regard to your grades, the model gives { $grade }.
more = More choices
rename = Rename
remove_essay = Remove the essay
shortcuts = Keyboard shortcuts
key_grade = grade
key_sign = plus, minus
key_next = next ungraded
key_step = previous, next
key_comment = comment
key_leave = leave the comment
key_mark = your own mark
key_clear = clear the grade
show_marks = Show language marks
checking_one = Looking for language errors …
legend_certain = Language error
legend_doubt = May be wrong
legend_own = Your mark
may_be_right = may be right
strike_out = (strike out)
dismiss_mark = Remove the mark
accept_word = Accept the word for the whole class
word_accepted = “{ $word }” is no longer marked in this assignment.
restore_marks = { $count ->
    [one] Restore 1 removed mark
   *[other] Restore { $count } removed marks
}
own_mark = Mark of your own
mark_selection = Mark
mark_phrase = Word or phrase in the text
mark_place = Which place?
mark_correction = Correction (optional)
mark_message = Explanation for the pupil (optional)
mark_topic = Kind of error
topic_other = Other
save_mark = Save the mark
distribution = Your grades
distribution_note = A grade with a plus or minus counts as its level.
ungraded = Ungraded
second_look = Worth a second look
no_second_look = No grade is far from what your other grades point to.
resembles = resembles
compare = Read side by side
back_to_summary = ← Summary
common_errors = The class's most common errors
common_errors_note = For the next lesson. The checker misses some errors, and sometimes marks what is right.
checking = Going through the texts …
checking_failed = The language check couldn't be carried out.
no_errors = No language errors were found.
more_errors = More kinds of error ({ $count })
pupil_count = { $count ->
    [one] 1 pupil
   *[other] { $count } pupils
}
mark_count = { $count ->
    [one] 1 place
   *[other] { $count } places
}
doubt_count = { $count ->
    [one] 1 of them doubtful
   *[other] { $count } of them doubtful
}
accepted_words = Accepted words
mark_again = Mark again
ungraded_note = { $count ->
    [one] 1 essay is ungraded, and gets no grade in the files.
   *[other] { $count } essays are ungraded, and get no grade in the files.
}
feedback = Feedback to the pupils
feedback_note = Each pupil gets their text with the marks, and what is most worth practising. A sheet never shows a suggestion, a warning or another pupil.
sheet_errors = Language errors
sheet_corrections = Show the corrections
sheet_pointing = Only point at the errors, so that the pupil mends them
sheet_include = Include
sheet_doubts = Doubtful marks
sheet_comment = My comment
sheet_grade = My grade
sheets_word = Download as Word files
sheets_print = Download for printing
making_sheets = Making the sheets …
excel_note = A row a pupil, with your grade, aspects, comment and the text. The suggestion has a column of its own, and never becomes your grade.
export_excel = Export to Excel
platform = Moodle or Canvas
platform_note = Download the grade sheet (CSV) from the platform and choose it here. You get it back with your grades filled in and all else untouched.
grade_sheet_is = Grade sheet: { $file }
choose_grade_sheet = Choose the grade sheet
other_grade_sheet = Choose another file
fill_grade_sheet = Fill in and download
sheet_filled = { $count ->
    [one] 1 grade is now in { $file }, which is among your downloads.
   *[other] { $count } grades are now in { $file }, which is among your downloads.
}
send_essays = 1. Send the essays to a colleague
send_essays_note = The file has the task and the texts, but no names, grades or comments. A pupil's own name in the text is blotted out, but other things in a text can give its writer away. The colleague opens the file in their own betyg.
download_essays = Download the colleague's file
receive_grades = 2. Open the colleague's answer
receive_grades_note = You see how well you agree, and where you differ. Your own grades don't change.
open_answer = Open the answer
answer = Send back your grades
answer_note = These essays come from a colleague. The answer has your grades and comments, but no texts.
answer_ungraded = { $count ->
    [one] 1 essay is ungraded, and is left out.
   *[other] { $count } essays are ungraded, and are left out.
}
your_name = Your name
download_answer = Download the answer
you = You
you_and = You and { $colleague }
same_grade = Same grade
within_one = At most one step apart
kappa = Weighted kappa
kappa_note = Kappa is 1 when you agree fully, and 0 when you agree no more than by chance.
severity = { $colleague } graded { $higher } higher than you did, and { $lower } lower. Plus and minus don't count.
difference = Difference
steps_higher = { $count ->
    [one] 1 step higher
   *[other] { $count } steps higher
}
steps_lower = { $count ->
    [one] 1 step lower
   *[other] { $count } steps lower
}
not_compared = Not compared: different versions, or no basis.
agreeing = Where you agree ({ $count })
colleague_waiting = { $count ->
    [one] One of the colleague's grades appears only once you have set your own.
   *[other] { $count } of the colleague's grades appear only once you have set your own.
}
task = The task's text
task_label = What the pupils were asked to write (optional)
task_hint = Used to find essays that copy it.
scale = Grade scale
other_scale = Another scale
levels = The scale's levels
levels_hint = Lowest first, such as “Fail, Pass” or “0–20”.
aspects = Aspects
aspects_hint = What you want to be able to grade on its own, with commas between.
essay_language = The essays' language
prompt = The model's nearest prompt
no_model = (don't use the model)
uses_model = The suggestions start from the model that betyg was started with.
model_unused = The model that betyg was started with isn't used here. It is for another language or other prompts.
while_grading = While you grade
preferences_note = These hold for all your assignments.
remove_assignment = Remove the assignment
remove_note = You can restore it from the list of your assignments.
