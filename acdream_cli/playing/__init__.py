"""The commands that run the game and the sandbox."""
