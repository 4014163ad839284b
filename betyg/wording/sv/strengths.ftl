linking = Du binder ihop texten med olika sambandsord: { $words }.
spelling = Stavningen är säker: kontrollen hittade inga stavfel och inga särskrivningar.
tricky = Du skriver ”de” eller ”dem” på { $count } ställen, och kontrollen hittade inget fel på något av dem.
paragraphs = Du har delat in texten i stycken, så att den blir lättare att följa.
sentences = Dina meningar börjar med stor bokstav och slutar med skiljetecken.
tricky_words = de, dem
tricky_spoken = dom
linking_words = dessutom, däremot, emellertid, ändå, trots, tvärtom, visserligen, eftersom, därför, alltså, således, följaktligen, därmed, nämligen, därefter, slutligen, samtidigt, medan, dock, inledningsvis, avslutningsvis, exempelvis, sammanfattningsvis, fastän
