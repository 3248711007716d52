"""The examination and book windows."""
