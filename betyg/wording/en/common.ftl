and_more = { $shown } and { $more } more
quoted = “{ $text }”
warning = Warning: { $message }
error = Error: { $message }
done = { $title }: done
file_error = { $file }: { $cause }.
verbatim = { $text }
