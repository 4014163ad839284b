title = Rückmeldung zu deinem Text
class_title = Rückmeldungen für die Klasse
both_sides = Ich drucke beidseitig: Jede Rückmeldung beginnt auf einem neuen Blatt.
author = Rückmeldung
grade = Note
comment = Kommentar deiner Lehrkraft
levels = Hier stehst du
criterion = Das wurde bewertet
level = Deine Stufe
next_step = Dein nächster Schritt
strengths = Das ist dir gelungen
practice = Das kannst du üben
places = { $count ->
    [one] { $topic } (eine Stelle)
   *[other] { $topic } ({ $count } Stellen)
}
from_text = Aus deinem Text:
words = Deine Wörterliste
about_words = Übe diese Wörter. Steht ein Fragezeichen dabei, prüfe, ob du dieses Wort gemeint hast.
you_wrote = (du hast „{ $word }“ geschrieben)
text = Dein Text
no_text = Dein Text konnte hier nicht angezeigt werden. Sieh in deiner eigenen Datei nach.
marks = Lies den Kommentar zu jeder Markierung.
pointing = Die Markierungen zeigen, wo etwas geändert werden muss. Verbessere es selbst.
doubts = Eine gepunktete Linie heißt, dass es auch richtig sein kann.
limits = Die Markierungen stammen von einem Programm, das Fehler übersieht und sich manchmal irrt.
not_all = Nicht alles ist markiert, damit du dich auf wenige Dinge konzentrieren kannst.
no_marks = Im Text ist nichts markiert. Das Programm findet nicht jeden Fehler, also lies ihn noch einmal selbst.
doubt_heading = Prüfe: { $topic }
write = Schreibe { $correction }.
perhaps = Vielleicht { $correction }?
or = { " " }oder{ " " }
remove = Streiche das.
perhaps_remove = Vielleicht streichen?
