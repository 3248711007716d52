"""The toolbar, radar, map and jump bar."""
