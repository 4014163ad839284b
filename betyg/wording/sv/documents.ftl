too_many_tags = { $name } har för mycket formatering. Spara texten som .txt.
not_text = { $name } innehåller inte vanlig text. Spara den på nytt, som UTF-8 om du får välja.
    .hint = Ange i så fall --encoding utf-16-le.
unread_format = { $name } har ett format som inte går att läsa här. Spara texten som .docx, .odt, .pdf, .rtf eller .txt.
old_word = { $name } har lösenord eller är en gammal Word-fil. Spara den som en vanlig .docx.
picture = { $name } är en bild, och text i bilder kan inte analyseras. Bedöm den utifrån bilderna på sidan, eller be om textfilen.
scan = { $name } är inskannad eller fotograferad, så texten kan inte analyseras. Bedöm den utifrån bilderna på sidan, eller be om textfilen.
partly_scan = { $name } är delvis inskannad: texten på sida { $pages } kan inte analyseras. Bedöm den utifrån bilderna på sidan, eller be om textfilen.
unknown_letters = { $name } har ett typsnitt som inte anger vilka bokstäver det visar, så texten kan inte analyseras. Bedöm den utifrån bilderna på sidan, eller be om den som .docx.
pdf_too_large = { $name } har för många sidor eller för mycket innehåll. Spara texten som .txt.
link = { $name } är bara en länk till en webbsida. Be om texten som fil.
unfilled_field = { $name } har ett fält som inte är ifyllt, så texten kan vara mallens egen.
maybe_scan = { $name } har bilder med lite text omkring. Text som står i bilderna är inte läst.
recognised_text = { $name } är inskannad, och texten är maskintolkad. Jämför texten med sidorna.
invisible_text = { $name } har text som kanske inte syns på sidan, till exempel vit eller mycket liten text. Jämför texten med filen.
lost_letters = Några bokstäver i { $name } gick inte att läsa. Jämför texten med filen.
unread_part = { $name } har ett inbäddat dokument eller ett formulärfält vars text inte är läst. Jämför texten med filen.
no_words = Texten har inga ord.
long_essay = Texten är längre än gränsen på { $limit } tecken.
long_word = Texten har ett ord med fler än { $limit } tecken.
garbled = Bokstäverna å, ä och ö är förvanskade, som i ”{ $sign }”. Spara originalet på nytt, som UTF-8 om du får välja.
    .hint = Eller ange filens teckenkodning med --encoding, till exempel mac-roman eller cp850.
cell_error = Cellen innehåller kalkylbladets felvärde { $error }. Så kan det bli när en text börjar med - eller =. Lägg in texten i cellen igen.
too_many_pictures = { $name } har fler än { $limit } inskannade sidor. Dela upp den.
too_many_pixels = { $name } har för stora bilder. Gränsen är { $limit } megapixlar per bild. Spara den med lägre upplösning.
not_conll = Rad { $line } är varken en kommentar eller en ordrad med sex kolumner.
unknown_encoding = --encoding { $encoding } är ingen känd teckenkodning. Pröva utf-8, utf-16 eller cp1252.
wrong_encoding = { $name } har inte teckenkodningen { $encoding }.
    .hint = Ange en annan med --encoding.
broken_ligatures = Vissa bokstavspar har blivit andra tecken, som i ”{ $sign }”. Så kan det bli med text från en PDF. Be om originaldokumentet.
wrong_language = { $name } verkar vara på ett annat språk än det valda ({ $language }): i { $foreign } av { $tried } undersökta texter finns för få av orden i ordlistan.
    .hint = Ange rätt språk med --lang, eller använd en modell för det språket.
other_fingerprint = Texterna analyseras inte som när modellen tränades ({ $changes }), så betygen kan förskjutas. Använd samma inställningar och versioner, eller träna om modellen.
fingerprint_change = { $part } { $now }, inte { $trained }
analysing = Analyserar { $count ->
        [one] { $count } text
       *[other] { $count } texter
    }
