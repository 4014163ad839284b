"""Documents in each format that is read."""
