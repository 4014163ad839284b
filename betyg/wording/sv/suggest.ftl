too_few_essays = Det finns för få uppsatser att jämföra: { $count }, och det behövs minst { $least }. Därför ges varken ordning eller betygsförslag.
no_grades = Uppsatserna är ordnade från starkast till svagast, efter omfång och språk. Sätt betyg på { $count } av dem, så får resten förslag.
does_not_follow = Dina { $count } betyg följer inget av det som mäts, så det blir inga förslag. Det behöver inte vara något fel på betygen: programmet mäter omfång och språk och förstår inte innehållet.
reversed = Dina betyg går tvärt emot ordningen. Kontrollera att { $lowest } är skalans lägsta betyg.
model_grades = Förslagen utgår från modellen och justeras efter dina betyg.
model_order = Modellen har en annan betygsskala än du, så den ger bara ordningen. Nivån kommer från dina betyg.
model_unfit = Modellen används inte, eftersom de flesta av uppsatserna är för olika dem som den är tränad på.
unchecked = När du har satt { $least } betyg går det att se hur väl förslagen stämmer med dina.
all_the_same = Alla dina { $count } betyg är lika, så det går ännu inte att se hur du skiljer mellan uppsatserna. Sätt gärna betyg på den starkaste och den svagaste.
self_check = Vart och ett av dina { $count } betyg har jämförts med vad de övriga pekar på: samma betyg för { $exact }, högst ett steg ifrån för { $within_one } och inom spannet för { $in_range }.
beats_guessing = Förslagen missar typiskt med { $error } steg, mot { $guessing } om alla uppsatser fick ditt medelbetyg.
like_guessing = Hittills följer dina betyg inte det som mäts: förslagen är knappast bättre än att ge alla uppsatser ditt medelbetyg. Lita inte på dem.
unused = De här betygen påverkar inte förslagen, eftersom uppsatserna har varningar: { $essays }.
ordinary = Ligger nära klassens mitt i det som mäts
second_look = Du satte { $given }, men dina övriga betyg pekar på { $expected }.
similar = Jämför med { $essays }.
first_grades = Sätt betyg på { $count } uppsatser, så får resten förslag.
needs_more = Sätt betyg på { $count ->
    [one] en uppsats
   *[other] { $count } uppsatser
} till, så får resten förslag.
too_early = Med så få betyg är den kontrollen osäker. Först när du har satt { $least } letar programmet efter betyg som sticker ut.
examples = { $count ->
    [one] En bedömd exempeltext hjälper
   *[other] { $count } bedömda exempeltexter hjälper
} till att lägga nivån.
analysing = Analyserar { $count ->
    [one] { $count } uppsats
   *[other] { $count } uppsatser
}
too_many = { $name } har { $count } uppsatser, och det går att jämföra högst { $most }.
    .hint = Sätt betyg på några hundra och träna en modell på dem med `betyg select`, eller ta en klass i taget.
off_scale = { $essay }: betyget ”{ $grade }” finns inte på skalan { $scale }.
another_language = { $name }: { $foreign } av { $count } uppsatser är på ett annat språk än språkpaketets ({ $language }).
    .hint = Ange rätt språk med --lang, till exempel --lang en.
unknown_language = language ska vara något av { $languages }, inte ”{ $language }”.
open_scale = { $name }: betygen hittills ({ $grades }) visar inte var skalan slutar.
    .hint = Ange skalan med --scale, lägsta steget först, till exempel --scale 1-5.
inferred_scale = Skalan är hämtad från dina betyg: { $scale }.
    .hint = Om den har fler steg anger du den med --scale, lägsta steget först.
several_scales = { $name }: betygen hittills ({ $grades }) passar flera skalor.
    .hint = Välj med --scale { $first } eller --scale { $second }.
unknown_essay = { $name } har { $count ->
    [0] ingen uppsats
   *[other] { $count } uppsatser
} som heter ”{ $essay }”. Ange namnet så som det står i tabellens första kolumn.
criterion_taken = Ett kriterium kan inte heta ”{ $name }”, eftersom en av programmets egna kolumner heter så.
criterion_heading = { $name }, förslag
nothing_stands_out = Inget av dina betyg sticker ut från vad de övriga pekar på.
rests_on_length = Placeringen beror mest på hur mycket som är skrivet, och programmet ser inte vad texten säger. Därför är spannet brett.
language_ahead = Språket är mycket starkare än längden antyder, så texten kan vara värd mer. Därför är spannet brett.
sources_heading = Källor
quoted_share = { $share } av texten är citat.
citations = Hänvisningar som saknas i källförteckningen: { $quotes }.
entries = Står i källförteckningen men nämns inte i texten: { $quotes }.
borrowed = { $count ->
    [one] Ett avsnitt
   *[other] { $count } avsnitt
} ligger nära en källtext utan citattecken: { $quotes }.
shared = { $count ->
    [one] Ett avsnitt
   *[other] { $count } avsnitt
} står också hos { $essays }: { $quotes }.
