"""What `files` has read, as the values that the core takes: tables, grades and batches of drafts."""
