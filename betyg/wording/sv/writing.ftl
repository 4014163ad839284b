is_folder = { $name } är en mapp. Ange namnet på en fil att skriva.
inside_file = { $name } går inte att skriva, eftersom { $file } är en fil.
    .hint = Ge -o ett annat namn.
refused = { $name } går inte att skriva. Stäng filen om den är öppen i Excel eller något annat program.
    .hint = Välj annars en annan plats med -o.
over_input = { $name } skulle skriva över { $input }, som ska läsas.
    .hint = Ge -o ett annat namn.
among_essays = { $name } skulle hamna bland uppsatserna i { $input } och läsas som en uppsats nästa gång.
    .hint = Välj en plats utanför den mappen med -o.
table_ending = { $name }: en tabell kan inte skrivas som { $ending }. Använd .csv, .tsv, .xlsx eller .jsonl.
large_sheet = Tabellen är för stor för ett blad i Excel. Skriv den som .csv eller .jsonl.
long_cell = En cell i kolumnen { $column } är längre än de { $limit } tecken som Excel rymmer. Skriv tabellen som .csv eller .jsonl.
kept_copy = { $name } kan innehålla ändringar av dig som inte finns i den nya filen, så den är sparad som { $copy }.
changed = { $count ->
        [one] { $files } finns redan och är ett annat dokument eller har ändrats sedan betyg skrev det. Flytta filen.
       *[other] De här filerna finns redan och är andra dokument eller har ändrats sedan betyg skrev dem: { $files }. Flytta dem.
    }
    .hint = Eller välj en annan mapp med -o.
removed_stale = { $name }: de här filerna från en tidigare körning hör inte till någon av uppsatserna och är borttagna: { $files }.
left_stale = I { $name } finns också de här dokumenten, som inte är från den här körningen och kan ha gamla betyg: { $files }.
