"""From keys and mouse buttons to named actions, through one rebindable table. Knows nothing of any window system."""
