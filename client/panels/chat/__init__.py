"""The chat window and on-screen notices."""
