"""The character sheet, vitals and indicators."""
