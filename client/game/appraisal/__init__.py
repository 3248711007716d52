"""Appraising objects and reading books."""
