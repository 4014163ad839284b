the_class_list = Klasslistan
no_names = { $name } innehåller inga elevnamn. Välj en tabell med en kolumn som heter namn, eller en lista med ett namn på varje rad.
class_list = { $name } har namn, men inga uppsatser eller betyg. Den läses som klasslista.
may_be = { $essay } ({ $pupils }?)
unsure = { $name }: det är osäkert vilka de här är, så de kopplas inte till någon: { $essays }. Skriv namnen likadant på båda ställena, och skilj elever med samma namn åt.
taken_for = { $essay } som { $pupil }
respelt = { $name } stavar några namn med andra prickar, ringar eller accenter. betyg har läst { $essays }.
same_first_name = { $name } har förnamnet ”{ $pupil }” på både rad { $first } och rad { $row }. Ge uppsatsen elevens hela namn.
divided_groups = { $name }: medlemmarna i de här grupperna har olika betyg, så deras uppsatser får inget: { $groups }.
two_grades = { $name } ger de här uppsatserna ett annat betyg än en tidigare tabell, så de får inget av dem: { $essays }.
anonymised = Skrev { $count ->
        [one] 1 uppsats
       *[other] { $count } uppsatser
    } till { $output }, med { $places ->
        [one] 1 ställe dolt
       *[other] { $places } ställen dolda
    }. Läs igenom innan du lämnar något vidare: en text kan avslöja skribenten även utan namn.
tagged = { $name } innehåller taggade uppsatser, och i dem går det inte att dölja namn. Ange texterna.
