"""What the page shows. What she has chosen not to see is left out of it."""
