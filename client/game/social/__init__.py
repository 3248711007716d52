"""Allegiance, fellowship and friends."""
