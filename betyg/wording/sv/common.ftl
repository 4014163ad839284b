and_more = { $shown } och { $more } till
quoted = ”{ $text }”
warning = Varning: { $message }
error = Fel: { $message }
done = { $title }: klart
file_error = { $file }: { $cause }.
verbatim = { $text }
