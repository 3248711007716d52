"""Pictures drawn by code. Nothing here knows of layouts or records."""
