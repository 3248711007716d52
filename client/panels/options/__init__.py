"""The options, key bindings and help."""
