"""The changes that a teacher makes, each checked before it is stored."""
