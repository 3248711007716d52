"""The character creation screen, and a controller for each of its pages."""
