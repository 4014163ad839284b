is_folder = { $name } is a folder. Give the name of a file to write.
inside_file = { $name } can't be written, since { $file } is a file.
    .hint = Give -o another name.
refused = { $name } can't be written ({ $cause }). If it is open in Excel or another program, close it.
    .hint = Otherwise give -o another place.
over_input = Writing { $name } would overwrite the input { $input }.
    .hint = Give -o another name.
among_essays = { $name } would lie among the essays in { $input }, and be read as one next time.
    .hint = Give -o a place outside that folder.
table_ending = { $name }: a table can't be written as { $ending }. Use .csv, .tsv, .xlsx or .jsonl.
large_sheet = The table is larger than a sheet in Excel can be. Write it as .csv or .jsonl.
long_cell = A cell in the column { $column } is longer than the { $limit } characters that Excel holds. Write the table as .csv or .jsonl.
kept_copy = { $name } may hold work of yours that the new file lacks, so it is kept as { $copy }.
changed = { $count ->
        [one] { $files } is there already, and is another document or has been edited since betyg wrote it. Move it.
       *[other] These files are there already, and are other documents or have been edited since betyg wrote them: { $files }. Move them.
    }
    .hint = Or give -o another folder.
removed_stale = { $name }: removed these files from an earlier run, which belong to none of these essays: { $files }.
left_stale = { $name } also holds these documents, which are not from this run and may have old grades: { $files }.
