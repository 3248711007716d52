"""How a mod names records."""

RecordKey = tuple[str, int]
"""The kind of dat, and the id."""
Records = dict[RecordKey, bytes]
