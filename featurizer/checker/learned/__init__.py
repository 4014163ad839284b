"""The learned source of findings: a small network that doubts what no rule has marked, and mends it."""
