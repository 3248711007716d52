"""One declaration for each record and message, from which its reader and its writer follow."""

# ruff: noqa: F403
from .declaration import *
from .encodings import *
