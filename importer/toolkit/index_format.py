"""How a `reference_index` is stored.

A row is two 32-bit words: the used id with a place in its low byte, and the user's id. Rows are kept in 256 parts, by
the used id's low byte, so that a question reads one of them.
"""

UNREAD = "unread"
"""The part with the ids of records that the index could not look into."""

# Places. The cell dat's records are so many that their rows name the field, and they need not be decoded.
UNKNOWN, ENVIRONMENT, FIRST_SURFACE, FIRST_STATIC, FIRST_BUILDING, PLACES = 0, 1, 2, 64, 224, 256
FIELDS = (
    "",
    "environment_id",
    *(f"surface_ids[{index}]" for index in range(FIRST_STATIC - FIRST_SURFACE)),
    *(f"statics[{index}].model_id" for index in range(FIRST_BUILDING - FIRST_STATIC)),
    *(f"buildings[{index}].model_id" for index in range(PLACES - FIRST_BUILDING)),
)

LAYOUT_PARTS = 16
"""The layouts' index is kept apart, as a marshalled table by used id for each remainder of this."""
