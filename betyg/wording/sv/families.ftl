length = Längd
vocabulary = Ordförråd
sentences = Meningar
correctness = Språkriktighet
content = Textbindning
word_choice = Ordval och textbindning
other = Övriga mått
