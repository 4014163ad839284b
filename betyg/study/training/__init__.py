"""From graded essays to a run: a model, and figures for how good it is."""
