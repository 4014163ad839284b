"""`betyg raters`: from a table of ratings to how the raters agree and differ."""
