"""Questions about a whole dat set: what is in it, what uses what, whether it is whole, and what a mod changed."""
