linking = You tie your text together with different linking words: { $words }.
spelling = Your spelling is secure: the check found no misspelt words.
tricky = The check found no error in the { $count } places where you use words that are easily mixed up.
paragraphs = You have divided your text into paragraphs, which makes it easier to follow.
sentences = Your sentences begin with a capital and end with a punctuation mark.
# The English rules find too few mix-ups for their silence to earn praise.
tricky_words = { "" }
tricky_spoken = { "" }
linking_words = however, therefore, although, moreover, furthermore, nevertheless, consequently, meanwhile, whereas, because, finally, firstly, secondly, instead, despite, otherwise, similarly, thus
