"""Chat, its commands and squelches."""
