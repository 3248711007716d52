"""How a `reference_index` is stored.

A row is two 32-bit words: the used id with a place in its low byte, and the user's id. Rows are kept in 256 parts, by
the used id's low byte, so that a question reads one of them.
"""

UNREAD = "unread"
"""The part with the ids of records that the index could not look into."""

# Places. EnvCells are so many that their rows name the field, and they need not be decoded.
UNKNOWN, ENVIRONMENT, FIRST_SURFACE, FIRST_STATIC, PLACES = 0, 1, 2, 128, 256
