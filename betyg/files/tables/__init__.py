"""Tables in each format that is read."""
