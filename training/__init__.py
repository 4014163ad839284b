"""Trains what we ship on top of the default encoder. Nothing here is installed, or needed to run betyg."""
