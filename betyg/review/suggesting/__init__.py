"""Suggestions for one class: its essays' rows, their comparison, and the update from a teacher's grades."""
