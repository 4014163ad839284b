"""How raters agree with each other, and how each one grades, with no system's scores."""
