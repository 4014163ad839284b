with_grade = { $pupil } ({ $grade })
and = { $first } { $rest }
nothing_written = Inget betyg går att skriva in. { $causes }
no_assignment = { $name }: { $column } är ingen av uppgifterna. Välj en av: { $columns }.
    .hint = Ange den med --{ $option }.
needs_points = { $name } vill ha poäng (högst { $most }), och plattformen skulle spara något annat för de här, så de är inte inskrivna: { $pupils }. Sätt poäng, eller ge uppgiften en betygsskala på plattformen och ladda ner bladet igen.
off_scale = { $name } tar inte emot de här betygen, så de är inte inskrivna: { $pupils }. Skalan är: { $scale }.
no_grade = Det här är inte betyg, så de är inte inskrivna: { $pupils }.
    .hint = En egen skala anges med --scale, med det lägsta steget först.
over_maximum = { $name } tar emot högst { $most } poäng, så de här är inte inskrivna: { $pupils }.
other_maximum = { $name } har { $most } som högsta poäng, men de här har ett annat maxtal och är inte inskrivna: { $pupils }.
extra_points = { $name }: de här har mer än uppgiftens { $most } poäng, vilket Canvas räknar som extrapoäng: { $pupils }.
locked = { $name }: de här elevernas betyg är låsta och står kvar som de var: { $pupils }.
not_assigned = { $name }: de här eleverna har inte fått uppgiften (N/A), så deras betyg är inte inskrivna: { $pupils }.
unsigned = { $name } visar inga plus eller minus, så de här betygen är inskrivna utan: { $pupils }.
replaced = { $name }: de här eleverna hade ett annat betyg, som nu är ersatt: { $pupils }.
left_standing = { $name }: de här eleverna får inget nytt betyg, så det som de har där står kvar: { $pupils }. Ta bort det i { $platform } om det inte ska gälla.
one_member = { $name } anger inte vilka som ingår i en grupp, så gruppens betyg är inskrivet för den medlem vars nummer står på filen: { $groups }. Kontrollera i Canvas att de andra också får det, eller lägg till en klasslista med en kolumn för grupp.
missing_members = { $name }: av gruppen { $group } gick bara { $pupils } att hitta.
canvas_letters = Canvas sparar { $grades } bara om { $column } bedöms med bokstavsbetyg, enligt en skala där de finns. Det syns inte i omdömesboken, så kontrollera det innan du laddar upp.
letters_as_points = { $name }, kolumn { $column }, innehåller poäng, eftersom Canvas exporterar bokstavsbetyg som poäng utan att ange vilka betyg de står för. Ange dina betyg i en egen lista, eller använd en poängskala.
date_check = Moodle kan inte läsa de svenska datumen i sitt eget betygsblad och hoppar då över elever som du har bedömt eller kommenterat tidigare. Kryssa i ”Tillåt uppdatering av poster som ändrats senare i Moodle än i kalkylbladet” när du laddar upp. Har du ändrat betyg där sedan du laddade ner bladet ska du först ladda ner det igen.
no_download = Uppsatserna är inte filer som laddats ner från { $platform }, så plattformen skulle inte veta vems återkopplingen är: en av dem heter { $file }. Välj zip-filen så som den laddades ner.
not_csv = { $name }: Moodle och Canvas tar emot CSV.
    .hint = Ge -o ett namn som slutar på .csv.
wrote = Skrev { $count } betyg i kolumnen { $column } i { $output }. Ladda upp filen till { $platform }.
left_out = { $count ->
        [one] Ett betyg är inte med
       *[other] { $count } betyg är inte med
    }: { $essays }.
