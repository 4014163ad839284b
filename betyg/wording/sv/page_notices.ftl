untitled = Namnlös uppgift
numbered_essay = Uppsats { $number }
numbered_example = Exempel { $number }
numbered_pupil = Elev { $number }
numbered_row = Ny text { $number }
criterion_content = innehåll
criterion_structure = struktur
criterion_language = språk
criterion_conventions = skrivregler
hidden_with_name = Förklaringen nämner filen, och visas när du visar namnen igen.
notes_hidden = { $count ->
    [one] Ett meddelande
   *[other] { $count } meddelanden
} kan nämna elever, och visas om du visar namnen.
scale_will_change = Skalan blir { $lowest }–{ $highest }, eftersom betygen som följde med finns på den.
scale_changed = Skalan är nu { $lowest }–{ $highest }, eftersom betygen som följde med finns på den.
will_be_listed = { $count ->
    [one] En elev
   *[other] { $count } elever
} som står i listan men saknar text läggs till i klassen.
listed = { $added ->
    [0] Ingen elev var ny.
    [one] En elev lades till.
   *[other] { $added } elever lades till.
} { $known ->
    [0] { "" }
    [one] En fanns redan i klassen.
   *[other] { $known } fanns redan i klassen.
}
perhaps_twice = De här kan redan finnas i klassen under en annan form av namnet: { $pupils }. Slå i så fall ihop dem.
row_revised = Blir ett nytt utkast. Det tidigare behåller sin bedömning.
row_same = Den här texten finns redan.
row_earlier = Det här är ett av elevens andra utkast, som redan finns.
row_unlike = Texten liknar inte den som eleven redan har lämnat in. Är det samma elev, eller en annan?
row_unsure = Namnet räcker inte för att avgöra vem som har skrivit. Välj elev.
row_damaged = Filen går inte att läsa, så elevens tidigare text gäller fortfarande.
row_removed = Du har tagit bort den här uppsatsen eller eleven, så den hoppas över.
row_restored = Du hade tagit bort den här uppsatsen eller eleven. Uppsatsen läggs till ändå.
row_kept_aside = Sparas som ett utkast, men elevens nuvarande text gäller fortfarande.
row_grade = Texten finns redan, och får det här betyget.
row_off_scale = Betyget { $grade } finns inte på uppgiftens skala och tas inte med.
row_own_grade = Betyget { $grade } tas inte med, eftersom du har satt ett annat.
row_earlier_grade = Betyget { $grade } tas inte med, eftersom du satte det på ett tidigare utkast.
as_picture = Inlämnad som bild
namesakes = Klassen har flera elever med samma namn, så de här har fått ett nummer: { $pupils }. Slå ihop dem om det är samma elev.
grades_unplaced = { $count ->
    [one] Ett av kollegans betyg gäller en text som inte finns kvar, och togs inte med.
   *[other] { $count } av kollegans betyg gäller texter som inte finns kvar, och togs inte med.
}
grade_sheets_erased = { $count ->
    [one] En betygslista
   *[other] { $count } betygslistor
} från skolans plattform raderades också, eftersom eleven kan stå med där.
sample_class = Exempelklass
sample_assignment = Mobiler i skolan
sample_pupil = Exempelelev { $number }
numbered_source = Källtext { $number }
new_drafts_ungraded = De här har ett nytt utkast som du inte har bedömt, och fick därför inget betyg: { $pupils }.
