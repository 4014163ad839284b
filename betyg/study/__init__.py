"""Training, evaluation, audits and raters."""
