language = Språk
saved = Allt är sparat
saving = Sparar …
kept_for_now = Sparas bara tillfälligt
unsaved = Dina senaste ändringar är inte sparade än. Låt fliken vara öppen, så sparas de så snart det går.
temporary = Tillfällig arbetsyta.
temporary_note = Inget sparas på disk, och allt försvinner när du stänger fliken eller betyg stängs av. Exportera det du vill behålla. Har du själv startat betyg? Öppna då länken som står i terminalen, så kommer du till ditt sparade arbete.
loading = Hämtar …
cancel = Avbryt
close = Stäng
undo = Ångra
remove = Ta bort
remove_one = Ta bort { $name }
removed_one = { $name } har tagits bort.
restore = Återställ
restore_one = Återställ { $name }
erase_for_good = Radera för gott
downloaded = { $file } ligger nu bland dina hämtade filer.
word_count = { $count ->
    [one] 1 ord
   *[other] { $count } ord
}
numbered_essay = Uppsats { $number }
version = version { $version }
position = { $position } av { $total }
welcome = Bedöm en klass uppsatser
steps = Så går det till
step_add = Lägg till uppsatserna
step_add_note = Skapa en uppgift, eller släpp klassens filer direkt här på sidan. Nedladdningar från Teams, Canvas och Moodle går bra som de är.
step_grade = Läs och sätt betyg
step_grade_note = Efter några betyg ger programmet förslag på resten, och säger till när ett betyg avviker från dina andra. Det mäter omfång och språk men förstår inte innehållet. Betygen sätter du.
step_return = Ge återkoppling
step_return_note = Varje elev får ett blad med språkfelen markerade och din kommentar. Betygen tar du med till Excel eller lärplattformen.
released_grades = Den här webbläsaren har betyg från en tidigare version av sidan. De kommer tillbaka när du lägger till samma filer.
released_class = Klass från förra versionen
new_assignment = Ny uppgift
assignment = Uppgiften
assignment_name = Uppgiftens namn
assignment_example = T.ex. Debattartikel
untitled = Namnlös uppgift
class_name = Klass
create = Skapa och lägg till uppsatser
no_essays_yet = Inga uppsatser än
from_colleague_note = Har du fått en fil av en kollega? Öppna den här.
open_cograding = Öppna kollegans fil
removed_assignments = Borttagna uppgifter
erase_assignments_question = De borttagna uppgifterna raderas med sina uppsatser, betyg och kommentarer. Det går inte att ångra.
your_data = Det som sparas
your_data_note = Uppsatser, betyg och kommentarer sparas bara på datorn där betyg körs, i en fil som bara ditt konto kan läsa.
your_data_temporary = Den här arbetsytan finns bara i minnet på datorn där betyg körs.
erase_all = Radera allt
erase_all_question = Alla uppgifter raderas, med uppsatser, namn, betyg och kommentarer. Det går inte att ångra. Filer som du har exporterat påverkas inte.
all_erased = Allt är raderat.
all_assignments = ← Alla uppgifter
assignment_gone = Uppgiften finns inte längre
graded_of = { $graded } av { $total } bedömda
left = { $count } kvar
all_done = klart
demo = Demomodell. Den är tränad på uppsatser som en språkmodell har skrivit och betygsatt, så förslagen säger inget om riktiga elevers betyg.
to_class = Till klassen
drop = Släpp klassens filer här
drop_more = Släpp fler filer här
formats = Word-, PDF-, OpenDocument- och textfiler, mappar och zip-filer, tabeller från Excel eller Forms, och nedladdningar från Teams, Canvas eller Moodle. En rättad fil blir en ny version av elevens uppsats.
choose_files = Välj filer
choose_folder = Välj en mapp
reading = Läser filerna …
paste = Eller klistra in en uppsats
pupil_name = Elevens namn
pasted_text = Uppsatsens text
add_pasted = Lägg till
pasted_new = { $name } har lagts till.
pasted_corrected = Texten har lagts till som en ny version för { $name }.
pasted_same = Samma text finns redan för { $name }.
found = { $count ->
    [one] 1 uppsats hittades
   *[other] { $count } uppsatser hittades
}
found_note = Se över listan och rätta det som behövs. Inget är tillagt än.
found_unreadable = { $count ->
    [one] En av dem saknar läsbar text. Den får ändå en rad, så att eleven inte glöms bort.
   *[other] { $count } av dem saknar läsbar text. De får ändå en rad, så att ingen elev glöms bort.
}
add_found = { $count ->
    [one] Lägg till 1 uppsats
   *[other] Lägg till { $count } uppsatser
}
keep_grade_sheet = Spara betygsfilen
grade_sheet_found = { $file } är en betygsfil från { $platform }. Den sparas, så att du kan fylla i den när du är klar.
platform_moodle = Moodle
platform_canvas = Canvas
columns_in = Kolumner i { $file }
column_name = Kolumn med namn
column_text = Kolumn med uppsatser
column_grade = Kolumn för betyg
no_column = (ingen)
name_in_row = Namn, rad { $number }
action_in_row = Åtgärd, rad { $number }
as_new = Ny uppsats
leave_out = Ta inte med
as_version = Ny version för { $name }
already_there = Finns redan: { $name }
unlike = Texten liknar inte den som redan finns under det namnet. Välj ”Ny uppsats” om det är en annan elev.
scale_changed = Skalan är ändrad till { $lowest }–{ $highest }, eftersom betygen som följde med är satta på den.
grades_left_out = De här betygen finns inte på uppgiftens skala och har inte lagts in: { $essays }.
upload_waits = Du har filer som inte är tillagda än.
to_upload = Se över och lägg till dem
mostly_other_language = De flesta uppsatserna verkar vara skrivna på ett annat språk än det som är valt för uppgiften.
change_language = Byt språk i inställningarna
first_grades = Sätt betyg på { $count } uppsatser, så får resten förslag. Du får först de uppsatser som säger mest om hur du bedömer.
analysing = Analyserar uppsatserna, { $done } av { $total }. Du kan börja läsa under tiden.
analysis_failed = Uppsatserna gick inte att analysera, så det blir inga förslag. Du kan läsa, sätta betyg och exportera som vanligt.
start_grading = Börja bedöma
go_on_grading = Fortsätt bedöma
to_summary = Till sammanställningen
to_answer = Skicka dina betyg
hide_names = Dölj namnen
suggest_first = Visa förslag innan jag har satt betyg
hidden_with_name = Förklaringen nämner filens namn och visas när du visar namnen igen.
heading_name = Uppsats
heading_words = Ord
heading_grade = Ditt betyg
heading_suggestion = Förslag
heading_warnings = Att se över
own_for = Ditt betyg för { $name }
withheld = dolt
withheld_note = Förslagen är klara. Vart och ett visas när du har satt ditt eget betyg, så att det inte styr dig.
rank = plats { $rank }
range_note = Spannet efter förslaget är beräknat för att rymma ditt betyg nio gånger av tio. Ett betyg som du har satt räknas inte in i sitt eget förslag.
graded_earlier = Ny version
graded_earlier_evidence = Du satte betyget på en annan version av texten.
removed_essays = Borttagna uppsatser
erase_essays_question = De borttagna uppsatserna raderas med sina betyg och kommentarer. Det går inte att ångra.
essay_gone = Uppsatsen finns inte längre
previous = Föregående uppsats
next = Nästa uppsats
next_ungraded = Nästa obedömda
version_in_use = Version som bedöms
keep_grade = Behåll betyget
plus = Plus
minus = Minus
no_basis = Underlag saknas
grade_is = Betyg: { $grade }
comment = Kommentar till eleven
aspects_optional = Delbetyg (valfritt)
default_aspects = innehåll, struktur, språk, skrivregler
probably = Troligt spann: { $range }
chance = Säkerhet för just { $grade }: { $chance }
from_other_grades = Ditt betyg på den här uppsatsen räknas inte in i förslaget.
withheld_here = Visas när du har satt ditt betyg.
no_suggestion = Det finns inte underlag för ett förslag på den här uppsatsen.
reasons = Jämfört med klassen
reasons_note = Måtten gäller omfång och språk, inte innehållet.
model_reasons = Modellens skäl
model_grade = Utan hänsyn till dina betyg ger modellen { $grade }.
more = Fler val
rename = Byt namn
remove_essay = Ta bort uppsatsen
shortcuts = Kortkommandon
key_grade = betyg
key_sign = plus, minus
key_next = nästa obedömda
key_step = bläddra
key_comment = kommentar
key_leave = lämna kommentaren
key_mark = egen markering
key_clear = sudda betyget
show_marks = Visa språkmarkeringar
checking_one = Letar efter språkfel …
legend_certain = Språkfel
legend_doubt = Kan vara fel
legend_own = Din markering
may_be_right = kan vara rätt
strike_out = (stryk)
dismiss_mark = Ta bort markeringen
accept_word = Godkänn ordet för hela klassen
word_accepted = ”{ $word }” markeras inte längre i den här uppgiften.
restore_marks = { $count ->
    [one] Återställ 1 borttagen markering
   *[other] Återställ { $count } borttagna markeringar
}
own_mark = Egen markering
mark_selection = Markera
mark_phrase = Ord eller fras i texten
mark_place = Vilket ställe?
mark_correction = Rättelse (valfritt)
mark_message = Förklaring till eleven (valfritt)
mark_topic = Sorts fel
topic_other = Annat
save_mark = Spara markeringen
distribution = Dina betyg
distribution_note = Betyg med plus eller minus räknas till sitt steg.
ungraded = Obedömda
second_look = Värda en andra titt
no_second_look = Inget betyg ligger långt från vad dina övriga betyg pekar på.
resembles = liknar
compare = Läs sida vid sida
back_to_summary = ← Sammanställning
common_errors = Klassens vanligaste språkfel
common_errors_note = Till nästa lektion. Kontrollen missar en del fel och markerar ibland sådant som är rätt.
checking = Går igenom texterna …
checking_failed = Språkkontrollen gick inte att genomföra.
no_errors = Inga språkfel har hittats.
more_errors = Fler sorters fel ({ $count })
pupil_count = { $count ->
    [one] 1 elev
   *[other] { $count } elever
}
mark_count = { $count ->
    [one] 1 ställe
   *[other] { $count } ställen
}
doubt_count = { $count ->
    [one] varav 1 osäkert
   *[other] varav { $count } osäkra
}
accepted_words = Godkända ord
mark_again = Markera igen
ungraded_note = { $count ->
    [one] 1 uppsats är obedömd och får inget betyg i filerna.
   *[other] { $count } uppsatser är obedömda och får inget betyg i filerna.
}
feedback = Återkoppling till eleverna
feedback_note = Varje elev får sin text med markeringarna och det som är mest värt att öva på. Bladen visar aldrig förslag, varningar eller andra elever.
sheet_errors = Språkfel
sheet_corrections = Visa rättelserna
sheet_pointing = Peka bara ut felen, så att eleven rättar själv
sheet_include = Ta med
sheet_doubts = Osäkra markeringar
sheet_comment = Min kommentar
sheet_grade = Mitt betyg
sheets_word = Hämta som Word-filer
sheets_print = Hämta för utskrift
making_sheets = Gör i ordning bladen …
excel_note = En rad per elev med ditt betyg, delbetyg, kommentar och text. Förslaget står i en egen kolumn och blir aldrig ditt betyg.
export_excel = Exportera till Excel
platform = Moodle eller Canvas
platform_note = Hämta betygsfilen (CSV) från lärplattformen och välj den här. Du får tillbaka den med dina betyg ifyllda och allt annat orört.
grade_sheet_is = Betygsfil: { $file }
choose_grade_sheet = Välj betygsfil
other_grade_sheet = Välj en annan fil
fill_grade_sheet = Fyll i och hämta
sheet_filled = { $count ->
    [one] 1 betyg är ifyllt i { $file }, som ligger bland dina hämtade filer.
   *[other] { $count } betyg är ifyllda i { $file }, som ligger bland dina hämtade filer.
}
send_essays = 1. Skicka uppsatserna till en kollega
send_essays_note = Filen har uppgiften och texterna, men inga namn, betyg eller kommentarer. Står elevens eget namn i texten döljs det, men annat i en text kan avslöja vem som har skrivit den. Kollegan öppnar filen i sitt eget betyg.
download_essays = Hämta filen till kollegan
receive_grades = 2. Öppna kollegans svar
receive_grades_note = Du ser hur väl ni är överens och var ni skiljer er åt. Dina egna betyg ändras inte.
open_answer = Öppna svaret
answer = Skicka tillbaka dina betyg
answer_note = Uppsatserna kommer från en kollega. Svarsfilen har dina betyg och kommentarer, men inga texter.
answer_ungraded = { $count ->
    [one] 1 uppsats är obedömd och kommer inte med.
   *[other] { $count } uppsatser är obedömda och kommer inte med.
}
your_name = Ditt namn
download_answer = Hämta svarsfilen
you = Du
you_and = Du och { $colleague }
same_grade = Samma betyg
within_one = Högst ett steg isär
kappa = Viktad kappa
kappa_note = Kappa är 1 när ni är helt överens och 0 när ni inte är mer överens än slumpen.
severity = { $colleague } satte högre betyg än du på { $higher } och lägre på { $lower }. Plus och minus räknas inte.
difference = Skillnad
steps_higher = { $count ->
    [one] 1 steg högre
   *[other] { $count } steg högre
}
steps_lower = { $count ->
    [one] 1 steg lägre
   *[other] { $count } steg lägre
}
not_compared = Jämförs inte: olika versioner, eller underlag saknas.
agreeing = Där ni är överens ({ $count })
colleague_waiting = { $count ->
    [one] Ett av kollegans betyg visas först när du har satt ditt eget.
   *[other] { $count } av kollegans betyg visas först när du har satt dina egna.
}
task = Uppgiftens text
task_label = Instruktionen som eleverna fick (valfritt)
task_hint = Används för att hitta uppsatser som kopierar den.
scale = Betygsskala
other_scale = Annan skala
levels = Skalans steg
levels_hint = Lägsta först, till exempel ”Ej godkänd, Godkänd” eller ”0–20”.
aspects = Delbetyg
aspects_hint = Det som du vill kunna bedöma för sig, med komma emellan.
essay_language = Uppsatsernas språk
prompt = Närmaste uppgift i modellen
no_model = (använd inte modellen)
uses_model = Förslagen utgår från modellen som betyg startades med.
model_unused = Modellen som betyg startades med används inte här. Den gäller ett annat språk eller andra uppgifter.
while_grading = När du bedömer
preferences_note = Gäller alla dina uppgifter.
remove_assignment = Ta bort uppgiften
remove_note = Du kan återställa den från listan över dina uppgifter.
