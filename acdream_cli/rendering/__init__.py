"""`acdream render`, which draws layouts, records and places."""
