wrote = Skrev { $output }. Uppsatser: { $essays }. Med ditt betyg: { $given }. Med förslag: { $suggested }.
scale = Skala: { $scale }
next = Sätt betyg på de här härnäst:
how = Skriv dina betyg i kolumnen { $column }, spara och kör samma kommando med --grades { $output }.
flagged = Att titta på:
more = … och { $count } till.
evidence = --evidence lägger till skäl och varningar i klartext för varje uppsats.
