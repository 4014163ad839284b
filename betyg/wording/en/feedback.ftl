wrote = Wrote { $count ->
    [one] 1 sheet
   *[other] { $count } sheets
} to { $output }. Print them all from { $page }. The class's errors are in { $errors }.
read_first = Read the marks before you hand them out: the check misses some errors, and is sometimes wrong.
upload_moodle = In Moodle, upload { $file } as several feedback files in a zip.
upload_canvas = In Canvas, choose to re-upload the submissions, and give it { $file }.
no_texts = { $name } has no essay with a text, so there are no sheets to make.
without_text = These sheets have only your own words, since there is no text to show: { $pupils }.
no_way_back = { $platform } can't hand these sheets back from a zip, so give them out yourself: { $pupils }.
unmet_focus = No error in the class is about { $focus }. Its topics are: { $topics }.
among_essays = The sheets would be mixed with the essays in { $folder }.
    .hint = Give -o a folder outside it, or a new one inside it.
bad_choice = platform is one of { $platforms }, and max_marks is at least 0.
column_topic = topic
column_pupils = pupils
column_count = count
column_doubts = doubts
column_message = message
column_examples = examples
