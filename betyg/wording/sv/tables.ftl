the_input = Materialet
the_table = Tabellen
the_grades = Betygslistan
model_written = Träningsuppsatserna är märkta som skrivna och bedömda av en språkmodell. Siffror och betyg som bygger på dem säger inget om träffsäkerheten på elevers uppsatser.
the_upload = Uppladdningen
place = { $name }, rad { $row }, kolumn { $column }
no_column = { $name } har ingen kolumn ”{ $column }”.
    .hint = Ange en av de här med --{ $option }: { $columns }.
several_columns = { $name } har flera kolumner som heter ”{ $column }”.
    .hint = Ange en av de här med --{ $option }: { $columns }.
text_column = { $name } har { $count ->
        [0] ingen kolumn
       *[other] flera kolumner
    } som heter text, uppsats eller essay.
    .hint = Ange den som har uppsatserna med --text-column (en av: { $columns }).
no_id_column = { $name } har ingen kolumn med namn eller id, så raderna numreras från 1.
    .hint = En annan kolumn väljs med --id-column.
empty_id = { $place }: namn eller id saknas. Fyll i det eller ta bort raden.
id_in_rows = ”{ $id }” (raderna { $places })
id_in_places = ”{ $id }” ({ $places })
duplicate_ids = { $name } har flera uppsatser med samma namn: { $ids }. Ge varje uppsats ett eget.
duplicate_cells = { $name }, kolumn { $column }, har samma namn på flera rader: { $ids }. Ge varje uppsats ett eget.
    .hint = Eller välj en annan kolumn med --id-column.
no_number = { $place }: ”{ $cell }” är inte ett tal. Rätta det eller lämna cellen tom.
maybe_thousands = { $place }: ”{ $cell }” kan vara både tusental och decimaltal. Spara tabellen utan tusentalsavgränsare och med ett enda slags decimaltecken.
no_features = { $name } har varken uppsatser eller mätvärden.
    .hint = Ange kolumnen med uppsatserna med --text-column (en av: { $columns }).
text_columns = { $name }: de här kolumnerna innehåller text och används inte som mätvärden: { $columns }.
label_columns = { $name }: de här kolumnerna är id, radnummer eller betyg och används inte som mätvärden: { $columns }.
nested_columns = { $name }: kolumnerna med listor eller poster hoppades över: { $columns }.
newer_record = { $name } kommer från en nyare version av betyg. Uppgradera, eller gör om tabellen.
large_ods = { $name } är för stor för att läsas som .ods. Spara den som .xlsx eller .csv.
large_array = { $name } är för stor för en enda JSON-lista. Spara den som JSON Lines.
bad_json = { $row ->
        [0] { $name }
       *[other] { $name }, rad { $row },
    } är inte giltig JSON. Skriv ett helt objekt per rad.
no_object = { $name }, rad { $row }: här ska stå ett objekt som { "{" }"id": "a1", "text": "..."{ "}" }.
no_texts = { $name } måste bestå av texter. Ange en uppsats som saknas som ''.
not_a_text = Uppsatserna måste vara texter, men en av dem är av typen { $type }.
unnamed_function = Varje funktion behöver ett eget namn. Ange dem som feature={ "{" }"namn": funktion{ "}" }.
unread_task = Uppgiften i { $name } går inte att läsa. { $reason }
bad_tagged = { $name }, uppsats { $id }: { $cause }
two_inputs = Uppsatserna och betygen kan inte båda komma från standard in. Ange det ena som fil.
no_documents = { $name } innehåller inga dokument (.docx, .odt, .pdf, .rtf, .txt eller .html).
only_other_files = { $name } innehåller inga dokument (.docx, .odt, .pdf, .rtf, .txt eller .html), bara { $files }. Om någon av filerna är en tabell med uppsatser anger du den.
tagged_and_documents = { $name } har både taggade uppsatser (.conllu, .conll) och dokument. Håll dem åtskilda.
garbled_names = { $name } har förvanskade bokstäver i filnamnen, som i ”{ $sign }”. Byt namn på filerna.
marred = { $name }: några tecken är förvanskade (� eller â€) i { $essays }.
flagged = { $essays }: { $reason }
garbled_essays = { $essays }: { $reason }
    .hint = Eller ange filens teckenkodning med --encoding, till exempel mac-roman eller cp850.
mostly_garbled = { $name }: { $message }
    .hint = Eller ange filens teckenkodning med --encoding, till exempel mac-roman eller cp850.
