not_saved = Det gick inte att skriva till arbetsytans fil. Kontrollera att disken är ansluten och att inget annat program håller filen låst.
full = Det finns inte plats att spara mer. Frigör utrymme, till exempel genom att radera en gammal uppgift för gott.
crowded = För många använder sidan just nu. Försök igen om en stund.
gone = Det du försökte ändra har tagits bort, kanske i en annan flik.
too_many = En uppgift rymmer högst { $essays } uppsatser och { $millions } miljoner tecken. Dela upp klassen på flera uppgifter.
bad_scale = Skriv skalans steg med komma emellan och det lägsta först. Det ska vara 2 till { $most } korta steg, alla olika.
grades_off_scale = Skalan går inte att byta, eftersom de här betygen redan är satta och inte finns på den nya: { $grades }.
not_on_scale = Betyget { $grade } finns inte på skalan { $scale }.
nothing_marked = Skriv ett ord eller en fras precis som det står i texten.
no_essays = Uppgiften har inga uppsatser med text än.
no_grades = Du har inte satt något betyg än.
colleagues_assignment = Den här uppgiften kommer från en kollega, så det går inte att lägga till uppsatser i den.
not_cograding = Det här är ingen sambedömningsfil från betyg, eller så är den skadad.
newer_cograding = Filen kommer från en nyare version av betyg. Uppdatera programmet för att öppna den.
unknown_assignment = Svaret gäller en uppgift som inte finns i den här arbetsytan.
locked = Ett annat program har låst arbetsytans fil. Stäng det programmet, eller vänta tills det är klart. Inget har gått förlorat.
damaged = Arbetsytans fil är skadad. Återställ en säkerhetskopia, eller radera allt och börja om.
unusable_file = Det går inte att använda { $path } som arbetsyta ({ $reason }).
    .hint = Se --workspace.
no_workspace = Det går inte att använda { $path } som arbetsyta (filen är ingen databas).
    .hint = Se --workspace.
foreign_file = { $path } är ett annat programs databas.
    .hint = Ange en annan fil med --workspace.
newer_workspace = { $path } är skriven av en nyare version av betyg (schema { $found }; den här läser { $known }). Uppdatera betyg.
    .hint = Eller ange en annan fil med --workspace.
not_a_backup = Det här är ingen säkerhetskopia från betyg, eller så är den skadad. Inget har ändrats.
newer_backup = Säkerhetskopian kommer från en nyare version av betyg. Uppdatera programmet för att återställa den.
conflict = Det här har under tiden ändrats i en annan flik.
cannot_undo = Det här går inte att ångra, eftersom senare ändringar bygger på det. Ångra dem först.
confirm_scale = { $count ->
    [one] Ett betyg är redan satt
   *[other] { $count } betyg är redan satta
}, på en skala med { $old_levels } steg från { $old_lowest } (lägst) till { $old_highest }. Den nya skalan har { $levels } steg från { $lowest } (lägst) till { $highest }. Betygen står kvar som de är skrivna, men kan få en annan innebörd. Vill du byta skala?
confirm_rubric = { $count ->
    [one] En nivå som redan är satt har
   *[other] { $count } nivåer som redan är satta har
} ingen plats i den nya matrisen och visas inte längre. Du kan ångra det. Vill du fortsätta?
confirm_levels = Det finns redan satta nivåer, och det här ändrar vilken av dem som är högre. Vill du fortsätta?
rubric_twice = Två kriterier eller två nivåer heter samma sak, eller så har uppgiften redan den här matrisen.
name_taken = En annan elev heter redan { $name }. Slå ihop dem om det är samma elev.
class_taken = En annan klass heter redan { $name }.
only_draft = Det här är uppsatsens enda utkast. Ta bort uppsatsen i stället.
example_needs_grade = En exempeltext behöver ett betyg.
too_many_marks = En text kan ha högst { $most } markeringar.
empty_comment = Skriv kommentaren först.
no_files = Välj en fil först.
upload_gone = Filerna väntar inte längre. Lägg till dem igen.
unanswered = För { $count ->
    [one] en text
   *[other] { $count } texter
} behöver du först ange vem som har skrivit, eller välja att hoppa över.
picture_hidden = Ett namn går inte att dölja i en bild. Visa namnen för att se den.
own_file = Det här är filen som du själv gjorde till kollegan, från ”{ $name }”. Skicka den, och öppna det du får tillbaka.
other_texts = Ingen av texterna som kollegan bedömde finns i uppgiften nu. Skicka uppsatserna igen.
nothing_compared = Det finns ännu ingen uppsats som både du och en kollega har bedömt.
not_for_visitors = Det här kan bara den som startade betyg göra.
backup_too_large = Filen är större än { $megabytes } MB, som är det mesta som går att återställa här.
