index = { $number } (index)
percent = { $number }%
words = { $amount ->
    [one] { $number } word
   *[other] { $number } words
}
sentences = { $amount ->
    [one] { $number } sentence
   *[other] { $number } sentences
}
paragraphs = { $amount ->
    [one] { $number } paragraph
   *[other] { $number } paragraphs
}
letters = { $amount ->
    [one] { $number } letter
   *[other] { $number } letters
}
characters = { $amount ->
    [one] { $number } character
   *[other] { $number } characters
}
kinds = { $amount ->
    [one] { $number } kind
   *[other] { $number } kinds
}
quotations = { $amount ->
    [one] { $number } quotation
   *[other] { $number } quotations
}
per_sentence = { $number } per sentence
per_100_words = { $number } per 100 words
per_100_pairs = { $number } per 100 word pairs
per_100_nouns = { $number } per 100 nouns
