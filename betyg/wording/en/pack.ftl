empty_folder = --{ $use }: the folder { $path } has no file to read.
unknown_parts = --only takes some of { $parts }, not '{ $only }'.
exists = { $output } already exists. Give a new folder or, to update a pack, the same one as --lang and -o.
unknown_encoding = --encoding: '{ $encoding }' is unknown. Try utf-8, utf-16 or cp1252.
wrong_encoding = { $path } is not text in { $encoding }. If it is text, name its encoding with --encoding.
no_sources = There is nothing to build from. Give files, as with --edited, or --data.
no_file = There is no file { $file }, which is needed for --{ $use }.
lacks = The pack { $pack } has no { $name } yet. Give --{ $use }{ $other ->
    [none] .
   *[other] { " " }or --{ $other }.
}
one_file = --{ $use } takes one file, and there are { $count }.
together = --{ $use } is used together with --{ $needed }{ $other ->
    [none] .
   *[other] { " " }or --{ $other }.
} Give that too.
no_rules = --rule-text trains the learned rules in { $rules }, which the pack lacks.
two_taggers = Give --treebank, to train a tagger, or --udpipe, a ready one, but not both.
detector_untuned = The error detector is still tuned to the starting pack's tagger, dictionary and statistics. Train it again with --errors and --correct, or delete { $path } to do without it.
made = Made anew: { $count ->
    [0] nothing, as all came out the same
   *[other] { $files }
}.
trial = On { $texts } held-out texts of the edited kind, with { $words } words, the dictionary knows { $known } of the words, and the checker marks { $marks } in 1,000. It looks for: { $kinds }.
switched_off = These checks are switched off, since the pack can't measure what they rest on: { $checks }. One warns of { $share } of those texts.
all_supported = The pack supports every check.
not_measured = It wasn't measured, which takes some 6,000 words of varied text in --edited.
ready = The pack is ready. Use it with --lang { $output }
