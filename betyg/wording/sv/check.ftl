checking = Granskar
bad_ending = { $output }: `betyg check` kan inte skriva { $ending }. Använd .xlsx, .csv, .tsv eller .jsonl. Wordfiler med kommentarer och en sida att skriva ut får du med `betyg feedback UPPSATSER -o MAPP`.
another_language = { $name } verkar vara på ett annat språk än det valda ({ $language }), så inget har granskats.
    .hint = Ange rätt språk med --lang, till exempel --lang en.
some_in_another_language = Har inte granskats, eftersom texten verkar vara på ett annat språk än det valda ({ $language }): { $essays }.
wrote =
    Skrev { $errors } fel i { $essays ->
        [one] 1 uppsats
       *[other] { $essays } uppsatser
    } på { $words } ord till { $output }.
doubts = Av dem kan { $count } vara rätt: se kolumnen { $column }.
summary_topic = Slag av fel
summary_errors = Antal
column_id = Uppsats
column_start = Från tecken
column_end = Till tecken
column_rule = Regelns kod
column_kind = Slagets kod
column_message = Förklaring
column_suggestions = Förslag
column_certainty = Säkerhet
column_topic = Slag av fel
certain = säkert
doubt = osäkert
