"""`acdream browse`: a read-only web application over `importer.toolkit`, served on loopback."""
