"""The quest panel: contracts and the journal."""
