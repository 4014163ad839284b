"""Trains the learned parts of a pack's checker."""
