## The frame, saving and undoing

language = Language
saved = All is saved
saving = Saving …
kept_for_now = Kept only for now
unsaved = Your latest changes are kept in this browser, and will be saved as soon as possible.
temporary = Temporary workspace.
temporary_note = Nothing is saved to disk, and all is gone when you close the tab or betyg stops. Export what you want to keep. Is this your own computer? Then open betyg from its icon, or from the link in the terminal, to reach your saved work.
loading = Loading …
cancel = Cancel
close = Close
print = Print
download = Download
undo = Undo
downloaded = { $file } is now among your downloads.
all_erased = All is deleted.
next_ungraded = Next ungraded
comment = Comment to the pupil
task = The task's text
error_offline = The program doesn't answer. Start betyg again if it has stopped.
error_session_ended = The workspace that was open is no longer here. A temporary workspace is gone when betyg stops.
error_unexpected = That didn't work. Try again, or reload the page.
error_too_large = The files are too large together. Add fewer at a time.
error_too_many_files = At most { $count } files can be added at a time.
error_essay_too_long = The text is longer than the limit of { $limit } characters.
error_nothing_pasted = Paste the text first.
error_nothing_marked = Write a word or phrase just as it stands in the text.
not_saved = Not saved
busy = Working …
unsaved_in_tab = Your latest changes aren't saved yet. Leave this tab open, and they will be as soon as possible.
redo = Redo
nothing_to_undo = There is nothing more to undo in this tab. Older changes are in the assignment's history.
nothing_to_redo = There is nothing to redo.
both_kept = The text had been changed in another tab. Both changes are kept, so read it through.
typing_refused = This couldn't be saved. Copy it if you want to keep it: { $text }
typing_moved = That looked like a sentence, so it went into the comment. No grade was changed.
are_you_sure = Are you sure?
change_anyway = Change it even so
discard_question = What you have written here isn't saved.
discard = Discard it
erased = It is deleted for good.
backup_restored = The backup is restored.
guide = Getting started (in Swedish)
guide_address = manual/sv/guide
facts = Facts on data protection
facts_address = manual/en/facts
quit = Quit betyg
quit_question = The program will stop. What you have saved will be here when you start it again.
has_quit = betyg has stopped
has_quit_note = You can close this tab.
error_no_own_name = Write your name, so that the colleague sees whose the grades are.
error_no_grade = Choose the text's grade.
error_unnamed_in_rubric = Give each criterion and each level a name.

## The start screen and the workspace

restore = Restore
erase_for_good = Delete for good
welcome = Grade a class's essays
steps = How it works
read_guide = Read the short guide, with pictures (in Swedish)
step_add = Add the essays
step_add_note = Create an assignment, or drop the class's files right here on the page. Downloads from Teams, Canvas and Moodle work as they come.
step_grade = Read and grade
step_grade_note = After a few grades the program suggests the rest, and tells you when a grade is out of line with your others. It measures length and language, and doesn't understand the content. You set the grades.
step_return = Give feedback
step_return_note = Each pupil gets a sheet with the language errors marked, and your comment. The grades go on to Excel or your school's platform.
released_grades = This browser has grades from an earlier version of the page. They come back when you add the same files.
released_class = Class from the earlier version
new_assignment = New assignment
assignment_name = The assignment's name
assignment_example = Such as Opinion piece
class_name = Class
create = Create and add essays
no_essays_yet = No essays yet
from_colleague_note = Has a colleague sent you a file? Open it here.
open_cograding = Open the colleague's file
erase_assignments_question = The removed assignments and classes will be deleted with their essays, grades and comments. This can't be undone.
your_data = What is kept
your_data_note = Essays, grades and comments are kept only on the computer where betyg runs, in a file that only your account can read.
your_data_temporary = This workspace exists only in the memory of the computer where betyg runs.
erase_all = Delete all
erase_all_question = All classes and assignments will be deleted, with their essays, names, grades, comments and automatic backups. This can't be undone. Files that you have downloaded are left as they are.
all_assignments = All assignments
earlier_assignments = Earlier assignments ({ $count })
graded_of = { $graded } of { $total } graded
heading_suggestion = Suggestion
scale = Grade scale
other_scale = Another scale
prompt = The model's nearest prompt
add = Add
try_again = Try again
removed = Removed
erase_due = You have decided that { $name } is to be deleted after { $date }.
to_erase_class = Delete the class, or change the date
sample = Try a sample class
sample_note = The texts are model-written and the pupils don't exist, so you can safely try everything.
open_sample = Open the sample class
model_written = The texts are model-written
pupils_and_term = { $count ->
    [one] 1 pupil, and the term at a glance
   *[other] { $count } pupils, and the term at a glance
}
scale_grades = The scale's grades
scale_grades_hint = Lowest first, such as “Fail, Pass” or “0–20”.
suggestions = Suggest grades
suggestions_note = This holds for all your assignments. If you switch the suggestions off, they aren't computed at all. The language marks stay.
suggestions_forbidden = The suggestions were switched off when the program was installed, and aren't computed.
trouble = The workspace can't be opened
backups = Backups
backups_note = A backup has all your work, with the pupils' names and texts, so keep it somewhere safe. It also lets you move to a new computer.
backups_in_trouble = Restore the latest backup, or one that you have downloaded. What you did after it won't be there.
download_backup = Download a backup
restore_from_file = Restore from a file
automatic_backups = Automatic backups on this computer
restore_question = The whole workspace will be replaced by the backup { $backup }. What is here now is first kept as a backup of its own, if it can be read.
erase_all_note = This deletes the whole workspace, its automatic backups, and what the browser remembers.
encoder = Language model
encoder_note = With a language model, betyg finds more errors and judges the language better. The model ({ $name }, { $megabytes } MB) is downloaded once from Hugging Face, and then runs on your computer. No texts are sent anywhere.
encoder_get = Download the model
encoder_decline = No, thanks
encoder_use = Use the model
encoder_downloading = Downloading the model. You can work on meanwhile.
encoder_on = The model { $name } is in use. It runs on your computer.
encoder_stop = Stop using the model

## Classes and pupils

pupil_name = The pupil's name
group_name = The group's name
sheets_print = Download for printing
export_excel = Export to Excel
no_class = No class
class_gone = This class is no longer here
pupil_gone = This pupil is no longer here
names_shown_here = This screen always shows the names.
handed_in = handed in
has_left = Has left the class
term = The term
term_note = One page for a development talk or the final grade.
term_table_note = Choose a pupil to see the whole term on one page.
no_pupils = The class has no pupils yet.
pupil = Pupil
class_list = Class list
add_class_list = Add pupils
class_list_note = With a class list, betyg recognises the pupils in the files' names, and knows which names to mask. Only new pupils are added.
class_list_names = Names, one on each line
add_pupils = Add the pupils
choose_class_list = Choose a file of names
erase_class = Delete the class for good
erase_class_question = { $name } will be deleted with all its pupils, assignments, texts and grades, and so will the automatic backups. This can't be undone.
remove_class = Remove the class
erase_after = Remind me to delete it after
erase_after_hint = Nothing is deleted until you say so.
pupils_texts = Texts
draft_number = draft { $number }
without_spelling = Leave spelling out for this pupil
other_names = Also known as: { $names }
merge = Merge
merge_into = { $name } is the same pupil as
move_pupil = Move to another class
personal_data = The pupil's data
personal_data_note = This covers all that is kept about the pupil, in every assignment.
export_pupil = Export all of it
erase_pupil = Delete the pupil for good
erase_pupil_question = { $name } will be deleted with their texts, grades and comments in every assignment, and so will the automatic backups. This can't be undone.
earlier_grade = new draft ({ $grade } before)

## Adding essays

word_count = { $count ->
    [one] 1 word
   *[other] { $count } words
}
drop = Drop the class's files here
drop_more = Drop more files here
formats = Word, PDF, OpenDocument and text files, photos, folders and zips, tables from Excel or Forms, and downloads from Teams, Canvas or Moodle. A corrected file becomes a new draft of the pupil's essay.
choose_files = Choose files
choose_folder = Choose a folder
reading = Reading the files …
paste = Or paste an essay
pasted_text = The essay's text
found = { $count ->
    [one] 1 essay was found
   *[other] { $count } essays were found
}
found_note = Look through the list and correct what is wrong. Nothing is added yet.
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
leave_out = Leave out
platform_note = Download the grade sheet (CSV) from the platform and choose it here. You get back a file with your grades, to upload again.
give_class_list = Give the class list first, and each text will reach the right pupil.
colleagues_assignment = This assignment comes from a colleague, so essays can't be added to it.
to_essays = To the class
add_grades = { $count ->
    [one] Add 1 grade
   *[other] Add { $count } grades
}
found_grades = { $count ->
    [one] 1 grade was found
   *[other] { $count } grades were found
}
unanswered = { $count ->
    [one] First choose the pupil for 1 text.
   *[other] First choose the pupil for { $count } texts.
}
whose = Whose is it?
not_in_class = The class has no such name. Choose the pupil, unless it is a new one.
new_pupil = A new pupil
a_group = A group
pupil_in_row = Pupil, row { $number }

## An assignment

remove = Remove
assignment = The assignment
assignment_gone = This assignment is no longer here
left = { $count } left
all_done = done
demo = Demo model. It was trained on model-written, model-labelled essays, so its suggestions say nothing about real pupils' grades.
upload_waits = You have files that aren't added yet.
to_upload = Look through them and add them
mostly_other_language = Most of the essays seem to be in another language than the one chosen for the assignment.
change_language = Change the language in the settings
start_grading = Start grading
go_on_grading = Go on grading
to_summary = To the summary
to_answer = Send your grades
hide_names = Hide the names
suggest_first = Show suggestions before I have graded
heading_name = Essay
heading_words = Words
heading_grade = Your grade
heading_warnings = To look at
own_for = Your grade for { $name }
withheld = hidden
withheld_note = The suggestions are ready. Each appears once you have set your own grade, so that it doesn't steer you.
rank = rank { $rank }
range_note = The range after a suggestion is meant to hold your grade nine times in ten. A grade that you have set doesn't count toward its own suggestion.
erase_essays_question = The removed essays will be deleted with their grades and comments. This can't be undone.
levels = Levels
text_before = Before: { $text }
undone = undone
no_changes = Nothing has been changed yet.
older_changes = Older changes
not_handed_in = Not handed in
set_grade = Grade
settled_is = settled: { $grade }
new_draft = New draft

## An essay

position = { $position } of { $total }
graded_earlier = You gave an earlier draft { $grade }.
commented_earlier = Your comment then: { $comment }
essay_gone = This essay is no longer here
previous = Previous essay
next = Next essay
keep_grade = Keep the grade
more = More choices
remove_essay = Remove the essay
shortcuts = Keyboard shortcuts
show_marks = Show language marks
checking_one = Looking for language errors …
checking_more = The language model is looking for more …
legend_certain = Language error
legend_doubt = May be wrong
legend_own = Your mark
may_be_right = may be right
strike_out = (strike out)
accept_word = Accept the word for the whole class
own_mark = Mark of your own
mark_selection = Mark
mark_phrase = Word or phrase in the text
mark_place = Which place?
mark_correction = Correction (optional)
mark_topic = Kind of error
topic_other = Other
second_look = Worth a second look
edit = Edit
move = Move
quoted = “{ $text }”
pupils_term = The pupil's term
rubric = Rubric
preview_sheet = See the pupil's sheet
example = Example text
unnamed_doubts = Also show doubts that have no correction
pictures_hidden = This essay is a picture. A name in a picture can't be masked, so it isn't shown now.
picture = The essay as a picture, page { $page } of { $count }
passage_name_block = Name and class
passage_task = The task's text
passage_quotation = Quotation
passage_title = Title
passage_foreign = Another language
passage_reference = Reference
passage_note = Note
passage_formula = Formula
passage_stray = Passage that may not belong
set_aside = Grey text is neither marked nor measured: { $kinds }.
borrowed_here = Follows a source or a classmate's text
kind_comment = Comment
kind_language = Language
kind_praise = Praise
kind_question = Question
kind_content = Content
kind_structure = Structure
kind_source = Source
marks_here = The marks at this place
remove_mark = Remove the mark
dismissed_marks = Removed language marks ({ $count })
mark_comment = Comment in the margin
mark_kind = Kind of mark
mark_strike = The words should be struck out
criterion = Criterion
no_criterion = (none)
belongs_note = You have said that the passage { $beginning } belongs.
belongs = It belongs
not_belongs = It doesn't belong
in_essay = In the essay
quoted_share = { $share } is quoted
citations_lacking = { $count ->
    [one] 1 reference to look at
   *[other] { $count } references to look at
}
borrowed_count = { $count ->
    [one] 1 passage follows another text
   *[other] { $count } passages follow other texts
}
sources_summary = Sources: { $facts }
sources_note = The program compares only with the assignment's source texts and the class's essays, and doesn't know who wrote first.
unlisted = Citations that the reference list lacks
uncited = Entries that the text doesn't cite
borrowed = Passages that follow another text
other_draft = You are looking at draft { $number }
other_draft_note = Draft { $number } is still the one that is graded and exported.
to_draft_in_use = Back to draft { $number }
use_draft = Use this draft instead
restore_draft = Restore draft { $number }
remove_draft = Remove the draft
move_draft = Move to another pupil
move_draft_note = The text moves with its grade, comment and marks.
changes_between = From draft { $earlier } to draft { $later }
text_added = added
text_removed = removed
changes_mended = Marks that were mended ({ $count })
changes_remaining = Marks that remain ({ $count })
changes_untouched = Your comments on unchanged text ({ $count })
praise = Praise

## Grading

analysing = Analysing the essays, { $done } of { $total }. You can start reading meanwhile.
analysis_failed = The essays couldn't be analysed, so there are no suggestions. You can read, grade and export as usual.
plus = Plus
minus = Minus
no_basis = No basis
grade_is = Grade: { $grade }
probably = Likely range: { $range }
chance = Confidence in exactly { $grade }: { $chance }
unreliable = So far the suggestions don't follow your grades. Don't rely on this one.
from_other_grades = Your grade on this essay doesn't count toward the suggestion.
withheld_here = Appears once you have set your grade.
no_suggestion = There are no grounds for a suggestion on this essay.
reasons = Compared with the class
reasons_note = These measure length and language, not content.
model_reasons = The model's reasons
model_grade = Without regard to your grades, the model gives { $grade }.
key_grade = grade
key_sign = plus, minus
key_next = next ungraded
key_step = previous, next
key_comment = comment
key_leave = leave the comment
key_mark = your own mark
compare = Read side by side
clear = Clear
saved_comments = Saved comments
save_comment = Save for reuse
insert_saved = Insert a saved one
save_comment_hint = Saves the comment, so that you can insert it by typing a few letters.
save_sentence_hint = Saves the last sentence, or what you have selected, so that you can insert it by typing a few letters.
suggested_level = Suggested: { $level }
criteria_optional = Criteria (optional)
whole_rubric = Show the whole rubric
pupils_rubric = This pupil's rubric
to_rubrics = Choose a rubric, or change the criteria
read_beside = Read beside an example text
key_criteria = criteria
looked_again = I have looked again
their_marks = Marks by { $colleague } ({ $count })
settled = Settled
settled_grade = Settled grade
settled_note = The settled grade is the one that is exported. Your own stays as it is.
both_assessments = Your assessments
next_to_settle = Next where you differ
settled_more = Settled comment and criteria
settled_comment = Settled comment
criteria = Criteria
refining = The language model is going over the texts, { $done } of { $total }. You can grade meanwhile.

## The summary

distribution = The grades
distribution_note = A grade with a plus or minus counts as its level.
ungraded = Ungraded
resembles = resembles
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
second_looks_done = { $count ->
    [one] You have looked again at 1 essay.
   *[other] You have looked again at { $count } essays.
}
distribution_settled = Where you have settled on a grade, that is the one counted.
by_criterion = The class by criterion
by_criterion_note = The number of pupils at each level.

## Sheets and exports

ungraded_note = { $count ->
    [one] 1 essay is ungraded, and gets no grade in the files.
   *[other] { $count } essays are ungraded, and get no grade in the files.
}
feedback = Feedback to the pupils
feedback_note = Each pupil gets their text with the marks, and what is most worth practising. A sheet never shows a suggestion, a warning or another pupil. These choices hold for all the class's assignments.
sheet_errors = Language errors
sheet_corrections = Show the corrections
sheet_pointing = Only point at the errors, so that the pupil mends them
sheet_include = Include
sheet_doubts = Doubtful marks
sheet_comment = My comment
sheet_grade = The grade
sheets_word = Download as Word files
making_sheets = Making the sheets …
excel_note = A row a pupil, with the grade, criteria, comment and text. The suggestion has a column of its own, and never becomes your grade.
platform = Moodle or Canvas
grade_sheet_is = Grade sheet: { $file }
choose_grade_sheet = Choose the grade sheet
other_grade_sheet = Choose another file
fill_grade_sheet = Fill in and download
sheet_filled = { $count ->
    [one] 1 grade is now in { $file }, which is among your downloads.
   *[other] { $count } grades are now in { $file }, which is among your downloads.
}
preview_sheets = Preview each sheet
named_by_pupil = The pupil's name
named_for = So that { $platform } can hand them back
sheet_names = The Word files' names
sheet_levels = The rubric's levels
sheet_easy_read = Easy-to-read layout
at_most = At most { $count }
max_marks = Number of language marks
usual_marks = A few patterns (the default)
focus_topics = { $count ->
    [0] Which kinds of error?
   *[other] Which kinds of error? ({ $count })
}
focus_note = If you choose none, the sheet takes up the pupil's most common.
praise_automatic = Written by the program
praise_own = Written by you
praise_none = The program has none. Do write your own.
praise_hint = One line for each point. It is saved when you leave the field.
drop_praise = No praise
restore_praise = Use the program's
own_sheet = For this pupil only
as_class = As for the rest of the class

## Co-grading

source_number = Source text { $number }
numbered_essay = Essay { $number }
send_essays = 1. Send the essays to a colleague
send_essays_note = The file has the task and the texts, but no names, grades or comments. The colleague opens it in betyg on their own computer.
download_essays = Download the colleague's file
receive_grades = 2. Open the colleague's answer
receive_grades_note = You see how well you agree, and where you differ. Your own grades don't change. A new answer from the same colleague replaces the old one.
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
not_compared = Not compared: different drafts, or no basis.
agreeing = Where you agree ({ $count })
colleague_waiting = { $count ->
    [one] One of the colleague's grades appears only once you have set your own.
   *[other] { $count } of the colleague's grades appear only once you have set your own.
}
settle_note = Open an essay to see both assessments and settle on a grade. The figures above are for your first grades.
see_leaving = See what will be sent
leaving_note = These are the texts as the file has them. The pupils' names, e-mail addresses and identity numbers are masked, but other things in a text can give its writer away.
left_out = { $count ->
    [one] One essay has no text, as a photo hasn't, and isn't sent.
   *[other] { $count } essays have no text, as photos haven't, and aren't sent.
}
masked_count = { $count ->
    [one] 1 place masked
   *[other] { $count } places masked
}
receive_comparison = Open the comparison
receive_comparison_note = Once the colleague has opened your answer, you can get a file with both your assessments.
open_comparison = Choose the file
download_comparison = Download the comparison for the colleague
remove_colleague = Remove the answer from { $colleague }

## Settings

task_label = What the pupils were asked to write (optional)
task_hint = What pupils copy from it is neither marked nor measured.
essay_language = The essays' language
no_model = (don't use the model)
uses_model = The suggestions start from the model that betyg was started with.
model_unused = The model that betyg was started with isn't used here. It is for another language or other prompts.
while_grading = While you grade
preferences_note = These hold for all your assignments.
remove_assignment = Remove the assignment
remove_note = You can restore it from the list of your assignments.
save = Save
change_scale = Change the scale
saved_comments_note = Type a few letters of a saved comment in a comment's field, and press Enter. The down arrow shows them all.
use_count = { $count ->
    [one] used once
   *[other] used { $count } times
}
new_comment = New comment
edit_comment = Edit the comment
comment_text = Comment
update_uses = { $count ->
    [one] Also change it in the one place where this assignment uses it
   *[other] Also change it in the { $count } places where this assignment uses it
}
the_text = Text
read_from_file = Read from a file
source_texts = Source texts
source_texts_note = Texts that the pupils wrote from. You see where an essay follows one closely without quotation marks.
add_source = Add a source text
example_texts = Example texts
example_texts_note = Graded texts, your own or published ones, anchor the scale from the start. You can read them beside an essay. They don't count toward the class, and aren't exported.
add_example = Add an example text
example_origin = Which text?
example_new = One that I paste, or read from a file
example_name = The text's name
example_grade = The text's grade

## Rubrics

choose = Choose
rubrics = Rubric
bare_criteria = Criteria without levels of their own
rubrics_note = The pupil's sheet shows their levels, with the next level as the next step. A rubric never computes the grade.
rubrics_several = The first is for every pupil. You choose another for a pupil as you grade the essay.
add_rubric = Add a rubric
make_default = Use for all
example_rubric = An example, not Skolverket's
example_rubric_note = This is a model-written example, not Skolverket's grading criteria. Change it as you like.
paste_rubric = Paste a table from Word or Excel
read_table = Read the table
open_rubric_file = Open a file
write_rubric = Write your own
known_rubrics = Your rubrics, and examples
rubric_gone = This rubric is no longer here.
rubric_unsaved = You have a rubric that isn't saved.
go_on_editing = Go on with it
rubric_name = The rubric's name
save_rubric = Save the rubric
levels_note = Lowest first.
no_levels_note = Without levels of its own, each criterion gets a grade on the assignment's scale.
level_number = Level { $number }
add_level = Add a level
reverse_levels = Reverse the order
criterion_number = Criterion { $number }
add_criterion = Add a criterion
move_up = Move up
criterion_about = It is about
about_other = Something else
about_content = Content
about_coherence = Structure
about_sources = Sources
about_vocabulary = Vocabulary
about_grammar = Grammar
about_spelling = Spelling
