"""One declaration for each record and message. docs/codec.md describes the syntax.

This exports what a declaration needs. `json_data`, `references` and `interpreter` are imported only when used.
"""

# ruff: noqa: F403
from .composites import *
from .containers import *
from .declaration import *
from .encodings import *
from .errors import *
from .reader import *
