"""A small loopback server that answers as ACE does, so that `play` works with nothing set up.

`core.Sandbox` has no I/O; `server.SandboxServer` puts it on UDP. Each other module answers the messages of one topic.
"""

# Any other account is made on the spot too, as on ACE.
ACCOUNT = "sandbox"
PASSWORD = "sandbox"
