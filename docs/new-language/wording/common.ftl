quoted = „{ $text }“
