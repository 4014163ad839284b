vectors_unused = --vectors is for --clf { $takers }. Add that, or leave it out.
vectors_needed = --grid: { $kind } embeddings start from pretrained vectors. Give --vectors FILE.
vectors_with_random = --grid has only random embeddings, which don't use --vectors. Leave one of them out.
