"""The sample's user interface: layouts, art, fonts, strings and names."""
