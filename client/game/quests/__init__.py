"""Contracts, which the server tracks, and the journal, which the player keeps."""
