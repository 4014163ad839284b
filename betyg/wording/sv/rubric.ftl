too_small = { $name } är ingen bedömningsmatris. Det behövs en rad med minst två nivåer, och under den en rad för varje kriterium.
too_large = { $name } är för stor för en bedömningsmatris, som har högst { $criteria } kriterier, { $levels } nivåer och { $chars } tecken i en ruta.
uneven = I { $name } har raden ”{ $row }” fler rutor än det finns nivåer. Ge varje kolumn en rubrik.
unnamed = I { $name } saknar en nivå eller ett kriterium namn. Fyll i första raden och första kolumnen.
twice = I { $name } står ”{ $twice }” två gånger. Ge varje nivå och varje kriterium ett eget namn.
pasted = Den inklistrade tabellen
default_name = Bedömningsmatris
no_level = { $pupil } har ”{ $cell }” på { $criterion }, vilket inte är någon av matrisens nivåer: { $levels }.
no_columns = { $name } har ingen kolumn som heter som något av matrisens kriterier ({ $criteria }). Lägg till en för varje, med elevernas nivåer.
    .hint = De kan stå i tabellen som du anger med --grades.
some_columns = De här kriterierna har ingen kolumn i { $name } och kommer inte med på bladen: { $criteria }.

# What the top left cell says when it isn't the rubric's name.
corner_words = kriterium, kriterier, aspekt, aspekter, bedömningsaspekt, bedömningsaspekter, nivå, nivåer, förmåga, förmågor, område, betygskriterier, kunskapskrav

# How a criterion's name tells its kind.
kind_content = innehåll, argument, handling, resonemang
kind_coherence = struktur, disposition, sammanhang, textbindning, röd tråd
kind_sources = käll, citat, referat
kind_vocabulary = ordval, ordförråd, stil
kind_grammar = grammatik, meningsbyggnad, språkriktighet
kind_spelling = stavning, skrivregler
remark_words = kommentar, kommentarer, anteckning, anteckningar, övrigt, respons, poäng, vikt, summa
level_low = väg, ej, inte, otillräcklig, otillräckliga, otillräckligt, svag, låg, lägre, underkänd, underkänt
level_middle = grundläggande, enkel, godtagbar, godtagbara, godtagbart, godkänd, godkänt
level_high = utvecklad, utvecklade, utvecklat, god, goda, bra
level_top = välutvecklad, välutvecklade, välutvecklat, utmärkt, avancerad, hög, högre, mycket
