"""Co-grading (sambedömning): essays go to a colleague, assessments come back, and the two settle."""
