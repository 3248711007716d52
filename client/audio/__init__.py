"""Sound: `soundscape` decides what is heard and how loud, with no device, and `speakers` plays it."""
