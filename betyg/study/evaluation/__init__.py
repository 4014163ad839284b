"""`betyg evaluate` and `betyg audit`: from the tables that users name to the results."""
