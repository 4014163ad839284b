"""The parts of an essay, and which of them are the pupil's own prose."""
