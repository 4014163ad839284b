## The frame, saving and undoing

language = Språk
saved = Allt är sparat
saving = Sparar …
kept_for_now = Sparas bara tillfälligt
unsaved = Dina senaste ändringar ligger kvar i webbläsaren och sparas så snart det går.
temporary = Tillfällig arbetsyta.
temporary_note = Inget sparas på disk, och allt försvinner när du stänger fliken eller betyg stängs av. Exportera det du vill behålla. Är det här din dator? Öppna då betyg från ikonen eller från länken i terminalen, så kommer du till ditt sparade arbete.
loading = Hämtar …
cancel = Avbryt
close = Stäng
print = Skriv ut
download = Hämta som fil
undo = Ångra
downloaded = { $file } ligger nu bland dina hämtade filer.
all_erased = Allt är raderat.
next_ungraded = Nästa obedömda
comment = Kommentar till eleven
task = Uppgiftens text
error_offline = Programmet svarar inte. Starta betyg igen om det har stängts av.
error_session_ended = Arbetsytan som var öppen finns inte längre här. En tillfällig arbetsyta försvinner när betyg stängs av.
error_unexpected = Det gick inte. Försök igen, eller ladda om sidan.
error_too_large = Filerna är för stora tillsammans. Lägg till färre åt gången.
error_too_many_files = Det går att lägga till högst { $count } filer åt gången.
error_essay_too_long = Texten är längre än gränsen på { $limit } tecken.
error_nothing_pasted = Klistra in texten först.
error_nothing_marked = Skriv ett ord eller en fras precis som det står i texten.
not_saved = Inte sparat
busy = Arbetar …
unsaved_in_tab = Dina senaste ändringar är inte sparade än. Låt fliken vara öppen, så sparas de så snart det går.
redo = Gör om
nothing_to_undo = Det finns inget mer att ångra i den här fliken. Äldre ändringar finns i uppgiftens historik.
nothing_to_redo = Det finns inget att göra om.
both_kept = Texten hade ändrats i en annan flik. Båda ändringarna står kvar, så läs igenom den.
typing_refused = Det här gick inte att spara. Kopiera det om du vill behålla det: { $text }
typing_moved = Det såg ut som en mening, så den hamnade i kommentaren. Inget betyg ändrades.
are_you_sure = Är du säker?
change_anyway = Ändra ändå
discard_question = Det du har skrivit här är inte sparat.
discard = Släng det
erased = Det är raderat för gott.
backup_restored = Säkerhetskopian är återställd.
guide = Kom igång
guide_address = manual/sv/guide
facts = Fakta om dataskydd
facts_address = manual/sv/facts
quit = Avsluta betyg
quit_question = Programmet stängs av. Det du har sparat finns kvar när du startar det igen.
has_quit = Programmet är avslutat
has_quit_note = Du kan stänga fliken.
error_no_own_name = Skriv ditt namn, så att kollegan ser vems betygen är.
error_no_grade = Välj textens betyg.
error_unnamed_in_rubric = Ge varje kriterium och varje nivå ett namn.

## The start screen and the workspace

restore = Återställ
erase_for_good = Radera för gott
welcome = Bedöm en klass uppsatser
steps = Så går det till
read_guide = Läs den korta guiden, med bilder
step_add = Lägg till uppsatserna
step_add_note = Skapa en uppgift, eller släpp klassens filer direkt här på sidan. Nedladdningar från Teams, Canvas och Moodle går bra som de är.
step_grade = Läs och sätt betyg
step_grade_note = Efter några betyg ger programmet förslag på resten, och säger till när ett betyg avviker från dina andra. Det mäter omfång och språk men förstår inte innehållet. Betygen sätter du.
step_return = Ge återkoppling
step_return_note = Varje elev får ett blad med språkfelen markerade och din kommentar. Betygen tar du med till Excel eller lärplattformen.
released_grades = Den här webbläsaren har betyg från en tidigare version av sidan. De kommer tillbaka när du lägger till samma filer.
released_class = Klass från förra versionen
new_assignment = Ny uppgift
assignment_name = Uppgiftens namn
assignment_example = T.ex. Debattartikel
class_name = Klass
create = Skapa och lägg till uppsatser
no_essays_yet = Inga uppsatser än
from_colleague_note = Har du fått en fil av en kollega? Öppna den här.
open_cograding = Öppna kollegans fil
erase_assignments_question = De borttagna uppgifterna och klasserna raderas med sina uppsatser, betyg och kommentarer. Det går inte att ångra.
your_data = Det som sparas
your_data_note = Uppsatser, betyg och kommentarer sparas bara på datorn där betyg körs, i en fil som bara ditt konto kan läsa.
your_data_temporary = Den här arbetsytan finns bara i minnet på datorn där betyg körs.
erase_all = Radera allt
erase_all_question = Alla klasser och uppgifter raderas, med uppsatser, namn, betyg, kommentarer och automatiska säkerhetskopior. Det går inte att ångra. Filer som du har hämtat påverkas inte.
all_assignments = Alla uppgifter
earlier_assignments = Tidigare uppgifter ({ $count })
graded_of = { $graded } av { $total } bedömda
heading_suggestion = Förslag
scale = Betygsskala
other_scale = Annan skala
prompt = Närmaste uppgift i modellen
add = Lägg till
try_again = Försök igen
removed = Borttaget
erase_due = Du har bestämt att { $name } ska raderas efter { $date }.
to_erase_class = Radera klassen eller ändra datumet
sample = Prova med en exempelklass
sample_note = Texterna är skrivna av en språkmodell och eleverna finns inte, så du kan prova allt utan risk.
open_sample = Öppna exempelklassen
model_written = Texterna är skrivna av en språkmodell
pupils_and_term = { $count ->
    [one] 1 elev och terminens översikt
   *[other] { $count } elever och terminens översikt
}
scale_grades = Skalans steg
scale_grades_hint = Lägsta först, till exempel ”Ej godkänd, Godkänd” eller ”0–20”.
suggestions = Ge betygsförslag
suggestions_note = Gäller alla dina uppgifter. Stänger du av förslagen räknas de inte ut alls. Språkmarkeringarna finns kvar.
suggestions_forbidden = Betygsförslagen stängdes av när programmet installerades, och räknas inte ut.
trouble = Arbetsytan går inte att öppna
backups = Säkerhetskopior
backups_note = En säkerhetskopia har hela ditt arbete, med elevernas namn och texter, så förvara den säkert. Med den kan du också flytta till en ny dator.
backups_in_trouble = Återställ den senaste säkerhetskopian, eller en som du har hämtat själv. Det du gjorde efter den kommer inte med.
download_backup = Hämta en säkerhetskopia
restore_from_file = Återställ från en fil
automatic_backups = Automatiska kopior på den här datorn
restore_question = Hela arbetsytan byts mot säkerhetskopian { $backup }. Det som finns här nu sparas först som en egen kopia, om det går att läsa.
erase_all_note = Raderar hela arbetsytan, de automatiska säkerhetskopiorna och det som webbläsaren minns.
encoder = Språkmodell
encoder_note = Med en språkmodell hittar betyg fler språkfel och bedömer språket bättre. Modellen ({ $name }, { $megabytes } MB) hämtas en gång från Hugging Face och körs sedan på din dator. Inga texter skickas iväg.
encoder_get = Hämta modellen
encoder_decline = Nej tack
encoder_use = Använd modellen
encoder_downloading = Hämtar modellen. Du kan arbeta vidare under tiden.
encoder_on = Modellen { $name } används. Den körs på din dator.
encoder_stop = Sluta använda modellen

## Classes and pupils

pupil_name = Elevens namn
group_name = Gruppens namn
sheets_print = Hämta för utskrift
export_excel = Exportera till Excel
no_class = Utan klass
class_gone = Klassen finns inte längre
pupil_gone = Eleven finns inte längre här
names_shown_here = På den här sidan visas namnen alltid.
handed_in = inlämnad
has_left = Har slutat i klassen
term = Terminen
term_note = En sida till utvecklingssamtalet eller betygssättningen.
term_table_note = Välj en elev för att se hela terminen på en sida.
no_pupils = Klassen har inga elever än.
pupil = Elev
class_list = Klasslista
add_class_list = Lägg till elever
class_list_note = Med en klasslista känner betyg igen eleverna i filernas namn, och vet vilka namn som ska döljas. Bara nya elever läggs till.
class_list_names = Namn, ett på varje rad
add_pupils = Lägg till eleverna
choose_class_list = Välj en fil med namnen
erase_class = Radera klassen för gott
erase_class_question = { $name } raderas med alla sina elever, uppgifter, texter och betyg, och de automatiska säkerhetskopiorna med den. Det går inte att ångra.
remove_class = Ta bort klassen
erase_after = Påminn mig om att radera efter
erase_after_hint = Inget raderas förrän du säger till.
pupils_texts = Texter
draft_number = utkast { $number }
without_spelling = Räkna inte med stavningen för den här eleven
other_names = Kallas också: { $names }
merge = Slå ihop
merge_into = { $name } är samma elev som
move_pupil = Flytta till en annan klass
personal_data = Personuppgifter
personal_data_note = Gäller allt som är sparat om eleven, i alla uppgifter.
export_pupil = Exportera allt
erase_pupil = Radera eleven för gott
erase_pupil_question = { $name } raderas med sina texter, betyg och kommentarer i alla uppgifter, och de automatiska säkerhetskopiorna raderas också. Det går inte att ångra.
earlier_grade = nytt utkast (förut { $grade })

## Adding essays

word_count = { $count ->
    [one] 1 ord
   *[other] { $count } ord
}
drop = Släpp klassens filer här
drop_more = Släpp fler filer här
formats = Word-, PDF-, OpenDocument- och textfiler, foton, mappar och zip-filer, tabeller från Excel eller Forms, och nedladdningar från Teams, Canvas eller Moodle. En rättad fil blir ett nytt utkast av elevens uppsats.
choose_files = Välj filer
choose_folder = Välj en mapp
reading = Läser filerna …
paste = Eller klistra in en uppsats
pasted_text = Uppsatsens text
found = { $count ->
    [one] 1 uppsats hittades
   *[other] { $count } uppsatser hittades
}
found_note = Se över listan och rätta det som behövs. Inget är tillagt än.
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
leave_out = Ta inte med
platform_note = Hämta betygsfilen (CSV) från lärplattformen och välj den här. Du får tillbaka en fil med dina betyg, att ladda upp igen.
give_class_list = Ange gärna klasslistan först, så hamnar varje text hos rätt elev.
colleagues_assignment = Den här uppgiften kommer från en kollega, så det går inte att lägga till uppsatser i den.
to_essays = Till klassen
add_grades = { $count ->
    [one] Lägg in 1 betyg
   *[other] Lägg in { $count } betyg
}
found_grades = { $count ->
    [one] 1 betyg hittades
   *[other] { $count } betyg hittades
}
unanswered = { $count ->
    [one] Välj först elev för 1 text.
   *[other] Välj först elev för { $count } texter.
}
whose = Vems är texten?
not_in_class = Namnet finns inte i klassen. Välj elev, om det inte är en ny.
new_pupil = En ny elev
a_group = En grupp
pupil_in_row = Elev, rad { $number }

## An assignment

remove = Ta bort
assignment = Uppgiften
assignment_gone = Uppgiften finns inte längre
left = { $count } kvar
all_done = klart
demo = Demomodell. Den är tränad på uppsatser som en språkmodell har skrivit och betygsatt, så förslagen säger inget om riktiga elevers betyg.
upload_waits = Du har filer som inte är tillagda än.
to_upload = Se över och lägg till dem
mostly_other_language = De flesta uppsatserna verkar vara skrivna på ett annat språk än det som är valt för uppgiften.
change_language = Byt språk i inställningarna
start_grading = Börja bedöma
go_on_grading = Fortsätt bedöma
to_summary = Till sammanställningen
to_answer = Skicka dina betyg
hide_names = Dölj namnen
suggest_first = Visa förslag innan jag har satt betyg
heading_name = Uppsats
heading_words = Ord
heading_grade = Ditt betyg
heading_warnings = Att se över
own_for = Ditt betyg för { $name }
withheld = dolt
withheld_note = Förslagen är klara. Vart och ett visas när du har satt ditt eget betyg, så att det inte styr dig.
rank = plats { $rank }
range_note = Spannet efter förslaget är beräknat för att rymma ditt betyg nio gånger av tio. Ett betyg som du har satt räknas inte in i sitt eget förslag.
erase_essays_question = De borttagna uppsatserna raderas med sina betyg och kommentarer. Det går inte att ångra.
levels = Nivåer
text_before = Förut: { $text }
undone = ångrad
no_changes = Inget har ändrats än.
older_changes = Äldre ändringar
not_handed_in = Har inte lämnat in
set_grade = Sätt betyg
settled_is = gemensamt: { $grade }
new_draft = Nytt utkast

## An essay

position = { $position } av { $total }
graded_earlier = Du satte { $grade } på ett tidigare utkast.
commented_earlier = Din kommentar då: { $comment }
essay_gone = Uppsatsen finns inte längre
previous = Föregående uppsats
next = Nästa uppsats
keep_grade = Behåll betyget
more = Fler val
remove_essay = Ta bort uppsatsen
shortcuts = Kortkommandon
show_marks = Visa språkmarkeringar
checking_one = Letar efter språkfel …
checking_more = Språkmodellen letar efter fler …
legend_certain = Språkfel
legend_doubt = Kan vara fel
legend_own = Din markering
may_be_right = kan vara rätt
strike_out = (stryk)
accept_word = Godkänn ordet för hela klassen
own_mark = Egen markering
mark_selection = Markera
mark_phrase = Ord eller fras i texten
mark_place = Vilket ställe?
mark_correction = Rättelse (valfritt)
mark_topic = Sorts fel
topic_other = Annat
second_look = Värda en andra titt
edit = Ändra
move = Flytta
quoted = ”{ $text }”
pupils_term = Elevens termin
rubric = Matris
preview_sheet = Se elevens blad
example = Exempeltext
unnamed_doubts = Visa också tveksamma ställen utan rättelse
pictures_hidden = Texten är inlämnad som bild. Namn i en bild går inte att dölja, så den visas inte nu.
picture = Uppsatsen som bild, sida { $page } av { $count }
passage_name_block = Namn och klass
passage_task = Uppgiftens text
passage_quotation = Citat
passage_title = Titel
passage_foreign = Annat språk
passage_reference = Källhänvisning
passage_note = Not
passage_formula = Formel
passage_stray = Avsnitt som kanske inte hör hit
set_aside = Grå text varken rättas eller mäts: { $kinds }.
borrowed_here = Liknar en källa eller en klasskamrats text
kind_comment = Kommentar
kind_language = Språk
kind_praise = Beröm
kind_question = Fråga
kind_content = Innehåll
kind_structure = Struktur
kind_source = Källa
marks_here = Markeringar på det här stället
remove_mark = Ta bort markeringen
dismissed_marks = Borttagna språkmarkeringar ({ $count })
mark_comment = Kommentar i marginalen
mark_kind = Sorts markering
mark_strike = Orden ska strykas
criterion = Kriterium
no_criterion = (inget)
belongs_note = Du har sagt att stycket { $beginning } hör till texten.
belongs = Det hör till texten
not_belongs = Det hör inte dit
in_essay = I uppsatsen
quoted_share = { $share } är citat
citations_lacking = { $count ->
    [one] 1 hänvisning att se över
   *[other] { $count } hänvisningar att se över
}
borrowed_count = { $count ->
    [one] 1 ställe liknar en annan text
   *[other] { $count } ställen liknar andra texter
}
sources_summary = Källor: { $facts }
sources_note = Programmet jämför bara med uppgiftens källtexter och klassens uppsatser, och vet inte vem som skrev först.
unlisted = Hänvisningar som saknas i källförteckningen
uncited = Källor som texten inte hänvisar till
borrowed = Ställen som liknar en annan text
other_draft = Du tittar på utkast { $number }
other_draft_note = Det är fortfarande utkast { $number } som bedöms och exporteras.
to_draft_in_use = Tillbaka till utkast { $number }
use_draft = Bedöm det här utkastet i stället
restore_draft = Återställ utkast { $number }
remove_draft = Ta bort utkastet
move_draft = Flytta till en annan elev
move_draft_note = Texten flyttas med sitt betyg, sin kommentar och sina markeringar.
changes_between = Från utkast { $earlier } till utkast { $later }
text_added = tillagt
text_removed = struket
changes_mended = Rättade markeringar ({ $count })
changes_remaining = Markeringar som står kvar ({ $count })
changes_untouched = Dina kommentarer om oförändrad text ({ $count })
praise = Beröm

## Grading

analysing = Analyserar uppsatserna, { $done } av { $total }. Du kan börja läsa under tiden.
analysis_failed = Uppsatserna gick inte att analysera, så det blir inga förslag. Du kan läsa, sätta betyg och exportera som vanligt.
plus = Plus
minus = Minus
no_basis = Underlag saknas
grade_is = Betyg: { $grade }
probably = Troligt spann: { $range }
chance = Säkerhet för just { $grade }: { $chance }
unreliable = Hittills följer förslagen inte dina betyg. Lita inte på det här.
from_other_grades = Ditt betyg på den här uppsatsen räknas inte in i förslaget.
withheld_here = Visas när du har satt ditt betyg.
no_suggestion = Det finns inte underlag för ett förslag på den här uppsatsen.
reasons = Jämfört med klassen
reasons_note = Måtten gäller omfång och språk, inte innehållet.
model_reasons = Modellens skäl
model_grade = Utan hänsyn till dina betyg ger modellen { $grade }.
key_grade = betyg
key_sign = plus, minus
key_next = nästa obedömda
key_step = bläddra
key_comment = kommentar
key_leave = lämna kommentaren
key_mark = egen markering
compare = Läs sida vid sida
clear = Sudda
saved_comments = Sparade kommentarer
save_comment = Spara till nästa gång
insert_saved = Sätt in en sparad
save_comment_hint = Sparar kommentaren, så att du kan sätta in den med ett par bokstäver.
save_sentence_hint = Sparar den sista meningen, eller det du har markerat, så att du kan sätta in det med ett par bokstäver.
suggested_level = Förslag: { $level }
criteria_optional = Kriterier (valfritt)
whole_rubric = Visa hela matrisen
pupils_rubric = Matris för den här eleven
to_rubrics = Välj en matris eller ändra kriterierna
read_beside = Läs bredvid en exempeltext
key_criteria = kriterier
looked_again = Jag har tittat igen
their_marks = Markeringar från { $colleague } ({ $count })
settled = Gemensamt
settled_grade = Gemensamt betyg
settled_note = Det gemensamma betyget är det som exporteras. Ditt eget står kvar.
both_assessments = Era bedömningar
next_to_settle = Nästa där ni skiljer er åt
settled_more = Gemensam kommentar och kriterier
settled_comment = Gemensam kommentar
criteria = Kriterier
refining = Språkmodellen går igenom texterna, { $done } av { $total }. Du kan bedöma under tiden.

## The summary

distribution = Betygen
distribution_note = Betyg med plus eller minus räknas till sitt steg.
ungraded = Obedömda
resembles = liknar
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
second_looks_done = { $count ->
    [one] Du har tittat igen på 1 uppsats.
   *[other] Du har tittat igen på { $count } uppsatser.
}
distribution_settled = Där ni har satt ett gemensamt betyg är det det som räknas.
by_criterion = Klassen per kriterium
by_criterion_note = Antal elever på varje nivå.

## Sheets and exports

ungraded_note = { $count ->
    [one] 1 uppsats är obedömd och får inget betyg i filerna.
   *[other] { $count } uppsatser är obedömda och får inget betyg i filerna.
}
feedback = Återkoppling till eleverna
feedback_note = Varje elev får sin text med markeringarna och det som är mest värt att öva på. Bladen visar aldrig förslag, varningar eller andra elever. Valen gäller klassens alla uppgifter.
sheet_errors = Språkfel
sheet_corrections = Visa rättelserna
sheet_pointing = Peka bara ut felen, så att eleven rättar själv
sheet_include = Ta med
sheet_doubts = Osäkra markeringar
sheet_comment = Min kommentar
sheet_grade = Betyget
sheets_word = Hämta som Word-filer
making_sheets = Gör i ordning bladen …
excel_note = En rad per elev med betyg, kriterier, kommentar och text. Förslaget står i en egen kolumn och blir aldrig ditt betyg.
platform = Moodle eller Canvas
grade_sheet_is = Betygsfil: { $file }
choose_grade_sheet = Välj betygsfil
other_grade_sheet = Välj en annan fil
fill_grade_sheet = Fyll i och hämta
sheet_filled = { $count ->
    [one] 1 betyg är ifyllt i { $file }, som ligger bland dina hämtade filer.
   *[other] { $count } betyg är ifyllda i { $file }, som ligger bland dina hämtade filer.
}
preview_sheets = Granska varje blad
named_by_pupil = Elevens namn
named_for = Så att { $platform } kan dela ut dem
sheet_names = Word-filernas namn
sheet_levels = Nivåerna i matrisen
sheet_easy_read = Lättläst layout
at_most = Högst { $count }
max_marks = Antal språkmarkeringar
usual_marks = Några få mönster (standard)
focus_topics = { $count ->
    [0] Vilka sorters fel?
   *[other] Vilka sorters fel? ({ $count })
}
focus_note = Väljer du inga, tar bladet upp elevens vanligaste.
praise_automatic = Skrivet av programmet
praise_own = Skrivet av dig
praise_none = Programmet har inget. Skriv gärna eget.
praise_hint = En rad för varje sak. Det sparas när du lämnar fältet.
drop_praise = Inget beröm
restore_praise = Använd programmets
own_sheet = Bara för den här eleven
as_class = Som för resten av klassen

## Co-grading

source_number = Källtext { $number }
numbered_essay = Uppsats { $number }
send_essays = 1. Skicka uppsatserna till en kollega
send_essays_note = Filen har uppgiften och texterna, men inga namn, betyg eller kommentarer. Kollegan öppnar den i betyg på sin egen dator.
download_essays = Hämta filen till kollegan
receive_grades = 2. Öppna kollegans svar
receive_grades_note = Du ser hur väl ni är överens och var ni skiljer er åt. Dina egna betyg ändras inte. Ett nytt svar från samma kollega ersätter det gamla.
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
not_compared = Jämförs inte: olika utkast, eller underlag saknas.
agreeing = Där ni är överens ({ $count })
colleague_waiting = { $count ->
    [one] Ett av kollegans betyg visas först när du har satt ditt eget.
   *[other] { $count } av kollegans betyg visas först när du har satt dina egna.
}
settle_note = Öppna en uppsats för att se båda bedömningarna och sätta ett gemensamt betyg. Siffrorna ovan gäller era första betyg.
see_leaving = Se vad som skickas
leaving_note = Det här är texterna som de står i filen. Elevernas namn, e-postadresser och personnummer är dolda, men annat i en text kan avslöja vem som har skrivit den.
left_out = { $count ->
    [one] En uppsats saknar text, till exempel för att den är ett foto, och skickas inte.
   *[other] { $count } uppsatser saknar text, till exempel för att de är foton, och skickas inte.
}
masked_count = { $count ->
    [one] 1 ställe dolt
   *[other] { $count } ställen dolda
}
receive_comparison = Öppna jämförelsen
receive_comparison_note = När kollegan har öppnat ditt svar kan du få en fil med era båda bedömningar.
open_comparison = Välj filen
download_comparison = Hämta jämförelsen till kollegan
remove_colleague = Ta bort svaret från { $colleague }

## Settings

task_label = Instruktionen som eleverna fick (valfritt)
task_hint = Det som eleverna kopierar ur den rättas och mäts inte.
essay_language = Uppsatsernas språk
no_model = (använd inte modellen)
uses_model = Förslagen utgår från modellen som betyg startades med.
model_unused = Modellen som betyg startades med används inte här. Den gäller ett annat språk eller andra uppgifter.
while_grading = När du bedömer
preferences_note = Gäller alla dina uppgifter.
remove_assignment = Ta bort uppgiften
remove_note = Du kan återställa den från listan över dina uppgifter.
save = Spara
change_scale = Byt skala
saved_comments_note = Skriv ett par bokstäver ur en sparad kommentar i ett kommentarsfält, och tryck Enter. Pil ned visar alla.
use_count = { $count ->
    [one] använd 1 gång
   *[other] använd { $count } gånger
}
new_comment = Ny kommentar
edit_comment = Ändra kommentaren
comment_text = Kommentar
update_uses = { $count ->
    [one] Ändra också på det ställe där den används i den här uppgiften
   *[other] Ändra också på de { $count } ställen där den används i den här uppgiften
}
the_text = Text
read_from_file = Läs från en fil
source_texts = Källtexter
source_texts_note = Texter som eleverna har skrivit utifrån. Du ser var en uppsats följer dem nära utan citattecken.
add_source = Lägg till en källtext
example_texts = Exempeltexter
example_texts_note = Bedömda texter, dina egna eller publicerade, visar skalan från början. Du kan läsa dem bredvid en uppsats. De räknas inte till klassen och exporteras inte.
add_example = Lägg till en exempeltext
example_origin = Vilken text?
example_new = En text som jag klistrar in eller läser från en fil
example_name = Namn på texten
example_grade = Textens betyg

## Rubrics

choose = Välj
rubrics = Bedömningsmatris
bare_criteria = Kriterier utan egna nivåer
rubrics_note = Eleven får sina nivåer på bladet, och nästa nivå som nästa steg. Matrisen räknar aldrig ut betyget.
rubrics_several = Den första gäller alla elever. Du väljer en annan för en elev när du bedömer uppsatsen.
add_rubric = Lägg till en matris
make_default = Använd för alla
example_rubric = Exempel, inte Skolverkets
example_rubric_note = Det här är ett exempel, skrivet av en språkmodell. Det är inte Skolverkets betygskriterier. Ändra det som du vill.
paste_rubric = Klistra in en tabell från Word eller Excel
read_table = Läs tabellen
open_rubric_file = Öppna en fil
write_rubric = Skriv en egen
known_rubrics = Dina matriser och exempel
rubric_gone = Matrisen finns inte längre.
rubric_unsaved = Du har en matris som inte är sparad.
go_on_editing = Fortsätt med den
rubric_name = Matrisens namn
save_rubric = Spara matrisen
levels_note = Lägsta först.
no_levels_note = Utan egna nivåer får varje kriterium ett betyg på uppgiftens skala.
level_number = Nivå { $number }
add_level = Lägg till en nivå
reverse_levels = Vänd på ordningen
criterion_number = Kriterium { $number }
add_criterion = Lägg till ett kriterium
move_up = Flytta upp
criterion_about = Handlar om
about_other = Annat
about_content = Innehåll
about_coherence = Struktur
about_sources = Källor
about_vocabulary = Ordval
about_grammar = Grammatik
about_spelling = Stavning
