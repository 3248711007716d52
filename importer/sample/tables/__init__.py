"""The sample's game tables: retail numbering and shape, with invented words."""
