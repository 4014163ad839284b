"""The values of a school: pupils, assignments, drafts and assessments, and who is who."""
