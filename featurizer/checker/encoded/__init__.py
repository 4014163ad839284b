"""The findings of the adapted encoder: which tokens are wrong, what mends them, and how sure it is."""
