"""Proposes, judges and names the edits that correct what a learned model has doubted."""
