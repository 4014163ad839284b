index = { $number } (index)
percent = { $number } %
words = { $number } ord
sentences = { $amount ->
    [one] { $number } mening
   *[other] { $number } meningar
}
paragraphs = { $amount ->
    [one] { $number } stycke
   *[other] { $number } stycken
}
letters = { $amount ->
    [one] { $number } bokstav
   *[other] { $number } bokstäver
}
characters = { $number } tecken
kinds = { $number } slag
quotations = { $number } citat
per_sentence = { $number } per mening
per_100_words = { $number } per 100 ord
per_100_pairs = { $number } per 100 ordpar
per_100_nouns = { $number } per 100 substantiv
