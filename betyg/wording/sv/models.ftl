kind = en modell från betyg
missing = { $path } finns inte. Modellen ska stå före uppsatserna, som i `betyg score run uppsatser.csv`. Träna en med `betyg select`, eller klara dig utan: `betyg suggest UPPSATSER`.
no_model = { $path } är ingen modell. Modellen ska stå före uppsatserna, som i `betyg score run uppsatser.csv`. Träna en med `betyg select`, eller klara dig utan: `betyg suggest UPPSATSER`.
missing_option = --model { $path } finns inte. Ange en körning av `betyg select`, eller utelämna --model.
newer_format = { $path } har det nyare formatet { $found }, och den här versionen av betyg läser { $newest }. Uppgradera betyg.
damaged = { $path } är skadad eller är inte { $kind } ({ $cause }). Kopiera eller skapa filen igen.
no_provenance = Det står inte vilket språkpaket och vilken taggare som gav modellens mått. Paketet { $language } används; se --lang.
own_features = Modellen använder mått som betyg inte räknar fram ur uppsatser: { $features }. Ge den en tabell med de kolumnerna, eller ge `feature=` i Python de funktioner som den tränades med.
prompt_without_model = --prompt anger en av en modells uppgifter. Ange också --model, eller utelämna --prompt.
no_prompts = --prompt: den här modellen är tränad utan uppgifter. Utelämna --prompt.
prompt_for_cross_prompt = --prompt: den här modellen tar klassen som en ny uppgift. Utelämna --prompt.
choose_prompt = Ange med --prompt den av modellens uppgifter som ligger närmast din: { $prompts }.
no_number = Modellen ger inget värde för någon av uppsatserna. Den är skadad, eller så ligger ett mått långt från alla uppsatsers. Kontrollera tabellen, eller träna modellen igen.
