"""`acdream dump-capture`."""
