"""A pytest plugin that gives a test logged-in bots, on the sandbox or on a server that the user names."""
