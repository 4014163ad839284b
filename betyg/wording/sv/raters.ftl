## Reading the table

no_layout = { $name } behöver en rad per bedömning, med kolumnerna id, bedömare och betyg. Den har: { $columns }.
    .hint = Ange dina kolumner med --id-column, --rater och --target. Om varje bedömare har en egen kolumn, upprepa --target för var och en.
two_layouts = Tabellen har antingen en kolumn med bedömarnas namn eller en kolumn per bedömare, inte båda.
    .hint = Ange --rater och ett --target, eller flera --target utan --rater.
column_twice = Kolumnen { $column } kan bara innehålla ett av id, bedömare och betyg. Välj en annan.
no_name = { $place } är tom, men raden har ett betyg. Fyll i den, eller ta bort raden.
long_name = { $place }: ett id eller en bedömares namn får ha högst { $most } tecken. Välj en annan kolumn.
twice = { $name }: { $rater } ger uppsatsen { $essay } två olika betyg, på rad { $first } och { $second }. Behåll ett av dem, eller ge uppsatserna olika id.
one_rater = { $name } har bara en bedömare, { $rater }. Det behövs minst två.
too_many = { $name } har { $count } bedömare, och gränsen är { $most }. Kontrollera att rätt kolumn anger dem, eller ta en region i taget.
no_grade = { $count ->
        [one] 1 rad saknar betyg och är utelämnad
       *[other] { $count } rader saknar betyg och är utelämnade
    }.
repeated = { $count ->
        [one] 1 bedömning
       *[other] { $count } bedömningar
    } står två gånger i tabellen och räknas en gång.
writer_column = Kolumnen { $column } verkar ange skribenten, så intervallen räknar varje skribents uppsatser tillsammans.
pooled = Uppgifterna i kolumnen { $column } får olika höga betyg, så alfa och ICC i tabellen ser bättre ut än de är. Om de har olika skalor, gör en tabell för varje skala.
separate_ranges = Betygen ligger i två skilda spann, vilket får samstämmigheten att se bättre ut än den är. Om uppsatserna har olika skalor, gör en tabell för varje skala.

## The conclusion

title = Bedömarnas samstämmighet
subject = { $ratings } bedömningar av { $essays ->
        [one] 1 uppsats
       *[other] { $essays } uppsatser
    }, gjorda av { $raters } bedömare, i { $table }
nothing_shared = Bedömarna binds inte ihop av gemensamma uppsatser: ingen uppsats har mer än en bedömare, så de kan inte jämföras.
nothing_shared_why = En bedömare med låga betyg kan vara sträng, eller ha haft svagare uppsatser. Bara uppsatser som flera har bedömt kan visa vilket.
unconnected = Bedömarna binds inte ihop av gemensamma uppsatser. De bildar { $count } grupper, och bedömare i olika grupper kan inte jämföras.
panel = Grupp { $number }: { $names }.
within_panels = Stränghet och justerade betyg gäller bara inom varje grupp.
one_grade = Alla gemensamma uppsatser fick ett och samma betyg, så de visar inte om bedömarna skiljer mellan uppsatser på samma sätt.
agree_good = Bedömarna är i stort sett överens.
agree_fair = Bedömarna är ganska överens, men en uppsats betyg beror delvis på vem som läser den.
agree_poor = Bedömarna är ofta oense: en uppsats betyg beror mycket på vem som läser den.
few_shared = Det bygger på bara { $count ->
        [one] 1 gemensam uppsats
       *[other] { $count } gemensamma uppsatser
    } och är osäkert.
agreement = Två bedömare av samma uppsats sätter samma betyg i { $exact } av fallen, och ligger högst ett steg ifrån varandra i { $adjacent }. På en skala där 0 är slump och 1 är full enighet når de { $alpha } (Krippendorffs alfa); man brukar kräva 0,80.
within_prompts = Det värdet är medelvärdet inom varje uppgift (kolumnen { $column }). Över alla uppsatser är alfa { $alpha }, men då räknas det som enighet att uppgifterna får olika höga betyg.
none_marked = Ingen bedömare är tydligt strängare eller mildare än de andra.
severity_unknown = De gemensamma uppsatserna är för få för att visa vem som är sträng eller mild.
pair = { $strict } sätter ungefär { $amount } steg lägre betyg än { $lenient } på samma uppsatser.
strict = { $name } är sträng, ungefär { $amount } steg under genomsnittet.
lenient = { $name } är mild, ungefär { $amount } steg över genomsnittet.
more_marked = Ytterligare { $count } står i tabellen.
narrow = Håller sig närmare skalans mitt än kollegorna: { $names }.
wide = Använder skalans ändar mer än kollegorna: { $names }.
uneven = Rangordnar ofta uppsatserna annorlunda än kollegorna: { $names }.
too_few = För få gemensamma uppsatser för att bedöma (under { $least }): { $names }.
moved = Med hänsyn till vem som bedömde dem skulle { $count } av de { $total } uppsatserna få ett annat betyg.
no_verdict = Bedömarna jämförs med varandra, så detta visar inte vem som har rätt, och inte om alla är för stränga.

## Each rater

raters_title = Varje bedömare
raters_lead = Bedömarna jämförs bara genom uppsatser som de har gemensamt, så en stark klass får inte sin lärare att verka mild. Ett steg är avståndet mellan två betyg intill varandra.
axis = Stränghet i steg (sträng till höger)
chart = Till höger om 0 sätter bedömaren lägre betyg än genomsnittet. Linjen visar hur osäker siffran är. Rött sticker ut, och grått har för få gemensamma uppsatser.
chart_some = Här visas de { $count } som avviker mest.
chart_panel = Bara grupp 1 visas.
columns_explained = Spridning är hur mycket av skalan som bedömaren använder, och ojämnhet hur mycket betygen avviker från kollegornas när strängheten är borträknad. För båda betyder 1 som de andra.
raters_table = De strängaste först. Under varje siffra står det spann som den mycket troligt ligger i.
rater = Bedömare
panel_heading = Grupp
n = Uppsatser
n_shared = Gemensamma
severity = Stränghet
spread = Spridning
infit = Ojämnhet
finding = Iakttagelse
is_in_line = i linje
is_strict = sträng
is_lenient = mild
is_narrow = liten spridning
is_wide = stor spridning
is_uneven = ojämn
is_too_few = för få uppsatser

## Agreement

agreement_title = Samstämmigheten i siffror
agreement_table = För de uppsatser som har flera bedömare.
measure = Mått
value = Värde
meaning = Betydelse
krippendorff_alpha = Krippendorffs alfa
krippendorff_alpha_meaning = Enighet utöver slumpen; stora skillnader väger tyngst
krippendorff_alpha_ordinal = Alfa, efter rang
krippendorff_alpha_ordinal_meaning = Detsamma, utan att stegen antas vara lika långa
icc = ICC, en bedömare
icc_meaning = Hur mycket av en bedömares betyg som beror på uppsatsen
icc_consistency = ICC, lika stränga
icc_consistency_meaning = Detsamma, om alla vore lika stränga
icc_average = ICC, bedömarnas medel
icc_average_meaning = Detsamma för medelvärdet av en uppsats bedömare
exact = Samma betyg
exact_meaning = Hur ofta två bedömare sätter samma betyg
adjacent = Högst ett steg isär
adjacent_meaning = Hur ofta de sätter samma betyg eller betyg intill varandra

## Fair scores

fair_title = Justerade betyg
fair_lead = En uppsats justerade betyg är det medelbetyg som den skulle få om alla bedömare läste den. Det är högre än de satta betygen om dess bedömare var stränga. Det är en skattning: betyget sätts av en människa.
none_moved = Ingen uppsats justerade betyg hamnar på ett annat betygssteg än bedömarnas medelvärde.
fair_table = De uppsatser som ändras mest.
essay = Uppsats
ratings = Bedömare
mean = Satt medelbetyg
fair_score = Justerat betyg
before = Satt betyg
nearest = Betyg efter justering

## What to do, and the method

next_title = Så går ni vidare
next_connect = Låt alla bedöma samma tio uppsatser, från svaga till starka, utan att se varandras betyg. Lägg till de raderna i tabellen, så kan alla jämföras.
next_anchor = Läs några av de gemensamma uppsatserna tillsammans och enas om vad som krävs för varje betyg. Spara dem som exempel till nästa gång.
next_second = När ett betyg betyder mycket: låt två bedöma uppsatsen var för sig, och sambedöma om de är oense.
next_again = Mät igen efter nästa prov, eftersom bedömare förändras.
method_title = För statistikern
method = Strängheten kommer från en Raschmodell med flera fasetter, skattad med parvis betingad likelihood, och anges som väntad skillnad i steg över alla uppsatser. Spridning är standardavvikelsen i en bedömares betyg delad med en kollegas på samma uppsatser, och ojämnhet är infit (mean square). Spannen är 95-procentiga intervall. En bedömare markeras om skillnaden är stor nog att spela roll, vid en andel falska fynd (FDR) på 5 %. Alfa gäller intervalldata. ICC är tvåvägs, med varianskomponenter enligt Hendersons tredje metod. Deras intervall bygger på återsampling av uppsatser, eller av skribenter om en kolumn anger dem (frö { $seed }). CSV-filerna har varje bedömare och uppsats.
