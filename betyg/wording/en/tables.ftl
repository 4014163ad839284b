the_input = The input
the_table = The table
the_grades = The grades
model_written = The training essays are marked as model-written and model-labelled. No figure or grade from them says anything about accuracy on pupils' essays.
the_upload = The upload
place = { $name }, row { $row }, column { $column }
no_column = { $name } has no column '{ $column }'.
    .hint = Give --{ $option } one of: { $columns }.
several_columns = { $name } has more than one column '{ $column }'.
    .hint = Give --{ $option } one of: { $columns }.
text_column = { $name } has { $count ->
        [0] no
       *[other] more than one
    } column named text, essay or uppsats.
    .hint = Name the one with the essays with --text-column (one of: { $columns }).
no_id_column = { $name } has no id column, so the rows are numbered from 1.
    .hint = See --id-column.
empty_id = { $place }: the id is empty. Fill it in, or remove the row.
id_in_rows = '{ $id }' (rows { $places })
id_in_places = '{ $id }' ({ $places })
duplicate_ids = { $name } has duplicate ids: { $ids }. Give each essay its own.
duplicate_cells = { $name }, column { $column }, has duplicate ids: { $ids }. Give each essay its own.
    .hint = Or name another column with --id-column.
no_number = { $place }: '{ $cell }' isn't a finite number. Correct it, or leave the cell empty.
maybe_thousands = { $place }: '{ $cell }' may be thousands or a fraction. Save the table with no thousands separator and one kind of decimal mark.
no_features = { $name } has neither essays nor numeric features.
    .hint = Name the column with the essays with --text-column (one of: { $columns }).
text_columns = { $name }: not used as features, since they hold text: { $columns }.
label_columns = { $name }: not used as features, being ids, row numbers or grades: { $columns }.
nested_columns = { $name }: left out the columns with lists or records: { $columns }.
newer_record = { $name } is from a newer betyg. Upgrade, or make the table again.
large_ods = { $name } has more than the limit of { $limit } tags for an ods workbook. Save it as xlsx or CSV.
large_array = { $name } is too large for one JSON array. Save it as JSON Lines.
bad_json = { $row ->
        [0] { $name }
       *[other] { $name }, row { $row },
    } isn't valid JSON ({ $cause }). Write one whole object a line.
no_object = { $name }, row { $row }: expected an object such as { "{" }"id": "a1", "text": "..."{ "}" }.
no_texts = { $name } must be texts. Give a missing essay as ''.
not_a_text = The essays must be texts, but one is of the type { $type }.
unnamed_function = Each function needs a name of its own. Give them as feature={ "{" }"name": function{ "}" }.
unread_task = The task in { $name } can't be read. { $reason }
bad_tagged = { $name }, essay { $id }: { $cause }
two_inputs = The essays and the grades can't both come from standard input. Give one as a file.
no_documents = { $name } has no .txt, .docx, .odt, .pdf, .html, .conllu or .conll files.
only_other_files = { $name } has no .txt, .docx, .odt, .pdf, .html, .conllu or .conll files. It holds { $files }; if one is a table of essays, give that file.
tagged_and_documents = { $name } has both tagged essays (.conllu, .conll) and documents. Keep them apart.
garbled_names = { $name } has garbled letters in its file names, as in '{ $sign }'. Rename the files.
marred = { $name }: some characters are garbled (� or â€) in { $essays }.
flagged = { $essays } ({ $flag }): { $reason }
garbled_essays = { $essays } (garbled): { $reason }
    .hint = Or give the file's encoding with --encoding, such as mac-roman or cp850.
mostly_garbled = { $name }: { $message }
    .hint = Or give the file's encoding with --encoding, such as mac-roman or cp850.
