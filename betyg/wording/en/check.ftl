checking = Checking
bad_ending = { $output }: `betyg check` can't write { $ending }. Use .xlsx, .csv, .tsv or .jsonl. For Word files with comments, and a page to print, run `betyg feedback ESSAYS -o FOLDER`.
another_language = { $name } seems to be in another language than the chosen one ({ $language }), so nothing was checked.
    .hint = Give the right language with --lang, such as --lang en.
some_in_another_language = Not checked, since the text seems to be in another language than the chosen one ({ $language }): { $essays }.
wrote =
    Wrote { $errors ->
        [one] 1 error
       *[other] { $errors } errors
    } in { $essays ->
        [one] 1 essay
       *[other] { $essays } essays
    } of { $words ->
        [one] 1 word
       *[other] { $words } words
    } to { $output }.
doubts = Of them, { $count } may be right: see the column { $column }.
summary_topic = topic
summary_errors = errors
column_id = id
column_start = start
column_end = end
column_rule = rule
column_kind = kind
column_message = message
column_suggestions = suggestions
column_certainty = certainty
column_topic = topic
certain = certain
doubt = doubt
