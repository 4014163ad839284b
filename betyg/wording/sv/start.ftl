failed = betyg kunde inte starta
unknown_cause = Något oväntat gick fel. Ditt arbete har inte ändrats. Starta om datorn och försök igen, eller installera betyg på nytt.
not_answering = betyg verkar redan vara igång, men svarar inte. Starta om datorn och försök igen.
log = Den som hjälper dig kan ha nytta av filen { $path }. Den innehåller ingen elevs text eller namn.
school_settings = Skolans inställningar i { $path } går inte att läsa. Filen ska innehålla raden: suggestions = false
cannot_listen = Det går inte att lyssna på { $host }, port { $port } ({ $cause }).
    .hint = Se --port och --host.
open_to_all = Alla som når { $host } kan använda sidan, och uppsatserna och arbetsytans nyckel skickas dit okrypterade.
not_saved = { $cause } Till dess sparas ingenting av det som görs på sidan.
serving = Svarar på { $url } för program och besökare.
open = Öppna { $url } i en webbläsare. Ctrl-C avslutar.
saved_in = Behåll länken för dig själv. Ditt arbete sparas i { $path }.
the_page = Sidan
