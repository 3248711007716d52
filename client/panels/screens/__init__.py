"""Building a screen's windows from the dats, checking them, and building them again when the dats change."""
