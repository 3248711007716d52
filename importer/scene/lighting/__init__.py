"""Daylight and lamps."""
