too_many_tags = { $name } has more than the limit of { $limit } tags of formatting. Save its text as .txt.
not_text = { $name } isn't text, or is UTF-16 without a byte-order mark.
    .hint = If so, give --encoding utf-16-le.
unread_format = { $name } is in a format that isn't read. Save it as .docx, .odt, .pdf, .rtf or .txt.
old_word = { $name } has a password or is an old Word file. Save it as a plain .docx.
picture = { $name } is a picture, and betyg reads no text in pictures. Grade it from the pictures on the page, or ask for the text.
scan = { $name } is a scan: its text is in scanned pages or photos. Grade it from the pictures on the page, or ask for the text.
partly_scan = { $name } is partly a scan: page { $pages } is scanned, and its text can't be read. Grade it from the pictures on the page, or ask for the text.
unknown_letters = { $name } has a font that doesn't tell which letters it shows, so its text can't be read. Grade it from the pictures on the page, or ask for it as .docx.
pdf_too_large = { $name } is past a limit for PDFs ({ $cause }). Save its text as .txt.
link = { $name } is only a link to a page on the web. Ask for the text as a file.
unfilled_field = { $name } has a field that isn't filled in, so its text may be the template's own.
maybe_scan = { $name } has pictures with little text. Any text in the pictures isn't read.
recognised_text = { $name } is a scan with text that a machine has recognised. Compare the text with the pages.
invisible_text = { $name } has text that may not show on the page, such as white or tiny text. Compare the text with the file.
lost_letters = Some letters in { $name } couldn't be read. Compare the text with the file.
unread_part = { $name } has an embedded document or a form field, whose text isn't read. Compare the text with the file.
no_words = It has no words.
long_essay = It is longer than the limit of { $limit } characters.
long_word = It has a word longer than the limit of { $limit } characters.
garbled = Its å, ä and ö are garbled, as in '{ $sign }'. Save the original as UTF-8.
    .hint = Or give the file's encoding with --encoding, such as mac-roman or cp850.
cell_error = Its cell holds the spreadsheet's error { $error }, as it may when a text starts with - or =. Put the text back in the cell.
too_many_pictures = { $name } has more than the limit of { $limit } scanned pages. Split it.
too_many_pixels = { $name } has pictures past the limit of { $limit } megapixels each, or five times that in all. Save it at a lower resolution.
not_conll = Its line { $line } is neither a comment nor a token's line with six columns.
unknown_encoding = --encoding { $encoding } is unknown. Try utf-8, utf-16 or cp1252.
wrong_encoding = { $name } isn't in { $encoding } ({ $cause }).
    .hint = Give --encoding another.
broken_ligatures = Some pairs of its letters have become other signs, as in '{ $sign }'. That happens to text from some PDFs. Ask for the original document.
wrong_language = { $name } seems to be in another language than the pack's ({ $language }): in { $foreign } of { $tried } essays tried, too few words are in its word list.
    .hint = Give the right pack with --lang, or use a model for that language.
other_fingerprint = The text analysis has another fingerprint than the model's ({ $changes }), so the grades may shift. Use the same settings and versions, or train again.
fingerprint_change = { $part } { $now }, not { $trained }
analysing = Analysing { $count ->
        [one] { $count } essay
       *[other] { $count } essays
    }
