"""Model-written texts that deserve no grade from a Swedish model, and weak Swedish ones that do."""

OTHER_LANGUAGES = {
    "english": "I think that mobile phones should be banned in school. Many students look at their phones "
    "during lessons and do not listen to the teacher. On the other hand, a phone can be a useful tool when "
    "you need to look something up. In my opinion the best solution is to collect them in the morning.",
    "norwegian": "Det er mange som har en person som har betydd mye for dem. For meg er det min bestemor. "
    "Hun bor i et lite hus ved havet, og om sommeren er vi der hele tiden. Hun har lært meg at man skal ta "
    "vare på de man er glad i. En gang da jeg var liten, falt jeg i vannet, og hun kom og dro meg opp.",
    "danish": "Jeg synes, at mobiltelefoner ikke skal være tilladt i skolen. Mange elever kigger på deres "
    "telefon i timerne og lytter ikke til læreren. På den anden side kan en telefon være et nyttigt redskab, "
    "når man skal slå noget op. Efter min mening er den bedste løsning at samle dem ind om morgenen.",
    "spanish": "Creo que los teléfonos móviles no deben estar en la escuela. Muchos alumnos miran el "
    "teléfono en la clase y no escuchan al profesor.",
    "arabic": "أعتقد أن الهواتف المحمولة يجب أن تمنع في المدرسة. كثير من الطلاب ينظرون إلى هواتفهم.",
    "chinese": "我认为学校应该禁止使用手机。很多学生上课时看手机，不听老师讲课。",
    "keyboard": "asdf jkl qwer uiop sdfg hjkl xcvb asdfasdf lkjh poiu mnbv",
}
NOT_PROSE = {
    "a number": "123",
    "numbers": " ".join(str(number * 37 % 1000) for number in range(200)),
    "nouns": "äpple banan stol bord fönster lampa cykel hund katt häst skola penna papper dator telefon "
    "väska jacka sko mössa vante bok tidning glas kopp tallrik gaffel kniv sked gryta ugn säng kudde",
    "code": "def add(a, b):\n    return a + b\nfor i in range(10):\n    print(add(i, 2))\nx = [1, 2, 3]\n"
    "if x[0] == 1: x.append(4)",
    "sums": "3x + 5 = 20\n3x = 15\nx = 5\n2y - 4 = 10\n2y = 14\ny = 7\nSvar: x = 5 och y = 7",
}
WEAK_SWEDISH = {
    "misspelt": "Ja tyker att mobbiler e bra för man kan ringa sin mama å kola på klokan. Lärana seger att "
    "vi inte får ha dom men de e orätvist. Igår tog fröken min mobbil å ja blev jete arj. Ja vil att vi ska "
    "få ha dom på rasten iaf för de fins inget anat o jöra.",
    "learner": "Jag komma från Syrien. Jag bo i Sverige två år. Mobil är mycke viktig for mig efersom jag "
    "prata med min familj. I skola jag anvenda mobil for oversetta ord. Lerare seger inte mobil men jag "
    "behover.",
    "no å, ä or ö": "Jag tycker att mobiler ar bra for att man kan ringa sina foraldrar nar nagot hander. "
    "Lararna sager att vi inte far ha dem pa lektionerna men det ar orattvist. Darfor vill jag att vi ska fa "
    "behalla dem aven pa rasterna sa att vi har nagot att gora.",
}
RECIPE = (
    "Skala potatisen och skär den i tunna skivor. Smörj en form med smör och varva skivorna med lök, salt "
    "och peppar. Häll över grädden, och strö osten överst. Gratängen ska stå mitt i ugnen tills ytan har "
    "fått färg och potatisen känns mjuk. Under tiden steker du köttet i en het panna och låter det vila "
    "under folie. Vispa ur pannan med buljong, och låt såsen koka ihop innan den smakas av med senap. "
    "Servera genast, gärna med en grön sallad och ett nybakat bröd. Resterna håller några dagar i kylen, "
    "och smakar nästan bättre när de har värmts på nytt."
)

NEWS = (
    "Riksbanken höjde på torsdagen styrräntan med en kvarts procentenhet. Enligt direktionen har inflationen "
    "stigit snabbare än väntat under det tredje kvartalet, främst på grund av högre priser på drivmedel och "
    "livsmedel. Kronan stärktes mot både euron och dollarn efter beskedet, medan Stockholmsbörsen föll. "
    "Flera storbanker meddelade under eftermiddagen att de rörliga bolåneräntorna justeras från nästa månad. "
    "Finansministern uppger att regeringen följer utvecklingen och återkommer i budgetpropositionen."
)
PERSONAL_EXAMPLE = (
    "Jag vet hur det är. Förra sommaren var jag hos mormor på landet i två veckor, och där fanns det ingen "
    "täckning alls. Först var det jättetråkigt, men sedan började jag och min kusin bygga en koja och fiska "
    "i sjön varje kväll. Vi pratade mer än vi någonsin har gjort."
)
CHATBOT_OFFER = "Vill du att jag gör texten kortare eller mer formell?"
