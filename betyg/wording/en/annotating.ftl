# The commands tag, features and cache.

tagging = Tagging
essays = { $count ->
    [one] { $count } essay
   *[other] { $count } essays
}
wrote_tags = Wrote { essays }, { $sentences ->
        [one] { $sentences } sentence
       *[other] { $sentences } sentences
    } and { $tokens ->
        [one] { $tokens } token
       *[other] { $tokens } tokens
    } to { $output }.
wrote_features = Wrote { $features } features of { essays } to { $output }.
kept_twice = --keep { $column }: the table gets a column of that name already. Rename yours.
cached = { $annotations } annotated essays and { $features } rows of features, { $size } MB
cache_cleared = Deleted from { $folder }: { cached }.
cache_shown =
    { $folder } holds { cached }.
    It keeps at most { $megabytes } MB, for { $days } days. Delete it all with `betyg cache clear`.
