# What `evaluate` and `audit` say of their tables. The page shows none of it.

essays = { $count ->
        [one] 1 uppsats
       *[other] { $count } uppsatser
    }
in_prompt = Uppgift { $prompt }: { $message }
report_ending = -o { $path }: rapporten är en webbsida. Ange ett namn som slutar på .html.
wrote = Skrev { $path }, och dess tabeller i { $folder }.

## Columns and ids

long_name = { $place }: ett id eller en grupps namn får ha högst { $most } tecken. Välj en annan kolumn.
give_columns = Ange --human och --system, var och en som en av kolumnerna i { $name }: { $columns }.
run_twice = { $name } har redan en körnings egna poäng. Ta bort --run.
table_has = { $name } har { $columns }
no_table_has = Ingen tabell har kolumnen ”{ $column }” som --{ $option } anger: { $known }.
no_id = { $name } har inget id att koppla ihop med. Ange --id-column som en av: { $columns }.
ids_twice = { $name }, kolumn { $column }, har samma id flera gånger: { $ids }. Ge varje uppsats ett eget, eller ange en annan kolumn med --id-column.
ids_twice_counted = { $name }, kolumn { $column }, har samma id flera gånger: { $ids }. Varje rad räknas som en uppsats.
no_id_shared = Inget id i { $other } ({ $strays }) finns i { $first } ({ $ids }). Använd samma id i båda, eller ange deras kolumn med --id-column.
no_row = { $name } har ingen rad för { $count ->
        [one] 1 uppsats
       *[other] { $count } uppsatser
    }: { $ids }.
no_row_of = { $name } har ingen rad för { $count ->
        [one] 1 uppsats
       *[other] { $count } uppsatser
    } i { $other }: { $ids }.
run_with_other_column = Med --run ska --system vara grade eller value från `betyg score`, inte { $column }.
out_of_fold = { $count } av { $total ->
        [one] 1 uppsats
       *[other] { $total } uppsatser
    } har samma id som en som modellen tränades på, och får sina korsvaliderade poäng från { $run }.
too_many_groups = { $name }, kolumn { $column }, har { $count } grupper, och { $most } är tillåtna. Välj en annan kolumn.
no_group = Utanför grupperna efter { $by }, eftersom cellen är tom: { $count ->
        [one] 1 uppsats
       *[other] { $count } uppsatser
    }.
writer_column = Kolumnen { $column } verkar ange skribenten, så intervallen räknar varje skribents uppsatser tillsammans, som med --group { $column }.

## Grades and scores

empty_in = { $column } i { $count }
no_whole_row = Ingen rad i { $name } har allt som behövs. Tomt: { $empty }. Kontrollera --human och --system.
rows_left_out = Utelämnade, eftersom en cell är tom: { $count } av { $total ->
        [one] 1 rad
       *[other] { $total } rader
    } ({ $empty }).
too_many_levels = { $name }: betygen i { $column } går från { $low } till { $high }, vilket är mer än { $most } steg. Kontrollera --human, eller ange --scale.
wider_system = De satta betygen går från { $low } till { $high }, men med systemets från { $lowest } till { $highest }. Kontrollera att båda följer samma skala, och att inget tal står för en saknad poäng.
far_off = { $name }: det satta betyget { $grade } ligger långt från alla andra, som går från { $low } till { $high }. Rätta det om det är felskrivet.
signed = Med plus eller minus: { $count } betyg i { $column }. Varje sådant räknas som en tredjedels steg, men som sin bokstav där samma betygssteg räknas.
between = Mellan två steg: { $count } betyg i { $column } ({ $grades }). Där samma betygssteg räknas används det närmaste, och mitt emellan det jämna.
off_scale = { $place }: betyget ”{ $grade }” finns inte på skalan { $scale }. Rätta det, eller ange skalan med --scale, lägsta steget först. Om uppgifterna har olika skalor, ange --prompt.
trimmed = Begränsade till ett halvt steg utanför skalan, { $low } till { $high }: { $count } poäng i { $column }.
beyond = Utanför de satta betygen, { $low } till { $high }: { $count } poäng i { $column }. De räknas som missar. Om skalan slutar där, ange --scale så begränsas de.

## Figures that would flatter

trained_on = { $name }: modellen tränades på { $count } av { $total ->
        [one] 1 uppsats
       *[other] dessa { $total } uppsatser
    }, och stämmer mycket bättre med deras betyg än den kommer att göra med nya. { $remedy }
leave_them_out = Ta bort dem.
give_run = Ange --run RUN för att få deras korsvaliderade poäng.
maybe_trained_on = { $name }: { $count } av { $total ->
        [one] 1 uppsats
       *[other] { $total } uppsatser
    } har samma id som en av körningens träningsuppsatser. Om den körningens modell gav poängen är de alldeles för bra. Använd körningens egna.
mostly_trained_on = modellen tränades på { $count } av { $total ->
        [one] 1 uppsats
       *[other] { $total } uppsatser
    }
other_target = Det andra systemet tränades på andra betyg{ $target }: de skiljer sig från dem som används här för { $count } av { $total ->
        [one] 1 uppsats
       *[other] { $total } uppsatser
    }. Jämförelsen gynnar det första.
uncorrected = Siffrorna för { $column } är inte korrigerade för urvalet, som drar av { $amount } från QWK för körningens betyg.
impossible_prmse = dess PRMSE är { $value }, och över 1 är omöjligt
impossible_disattenuated = dess dämpningskorrigerade korrelation är { $value }, och över 1 är omöjligt
impossible = Inget utslag ges, eftersom { $reason }. Antingen är uppsatserna för få, eller så känner poängen till något om de satta betygen, som när utkast eller en skribents uppsatser fanns på båda sidor om en uppdelning. Träna med --group för att hålla ihop dem.
different_scales = Uppgifterna har olika skalor. Ett gemensamt QWK, { $qwk }, skulle vilseleda, så varje uppgift står för sig.
pooled_misleads = Ett gemensamt QWK, { $qwk }, vilseleder, eftersom { $suspicion }. { $remedy }
prompts_differ = grupperna efter { $column } skiljer sig i skala eller i vanliga betyg
prompts_differ_remedy = Ange --prompt { $column }.
groups_like_prompts = grupperna efter { $column } verkar ha olika skalor
groups_like_prompts_remedy = Om de är olika uppgifter, ange --prompt { $column }.
separate_ranges = de satta betygen ligger i två skilda spann, { $lowest } till { $low } och { $high } till { $highest }
separate_ranges_remedy = Om de kommer från olika uppgifter, ange uppgifternas kolumn med --prompt.

## Options that change nothing

same_column = --{ $option } och --{ $other } är samma kolumn, { $column }.
idle_min_group = --min-group har ingen verkan: inget --by är angivet.
idle_join = --join { $name } har ingen verkan: ingen av dess kolumner används.
idle_rater = --human2 { $column } har ingen verkan: kolumnen är tom.
idle_one_group = --by { $column } har ingen verkan: kolumnen har färre än två grupper.
idle_by_prompt = --by { $column } har ingen verkan: varje uppgift behandlas redan för sig.
idle_prompt = --prompt har ingen verkan: alla uppsatser har samma uppgift.
idle_run = --run har ingen verkan: ingen uppsats har samma id som en som modellen tränades på.
further_raters = Av flera --human2 är den första ({ $column }) andrabedömare. De andra räknas bara i PRMSE och de sanna poängen. Använd `betyg raters` för att jämföra alla.
