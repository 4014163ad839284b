length = Length
vocabulary = Vocabulary
sentences = Sentences
correctness = Correctness
content = Cohesion
word_choice = Word choice and cohesion
other = Other features
