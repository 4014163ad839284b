linking = Du verbindest deine Sätze mit verschiedenen Wörtern: { $words }.
spelling = Das Programm hat keine Rechtschreibfehler gefunden.
paragraphs = Du hast deinen Text in Absätze gegliedert. So ist er leichter zu lesen.
linking_words = außerdem, jedoch, trotzdem, obwohl, weil, deshalb, deswegen, danach, schließlich, während, allerdings, sondern
