"""How much a server can make the game hold. Reaching a limit is reported through `Bus.report_limit`."""

MAX_OBJECTS = 200_000
MAX_ENTRIES = 20_000  # In any other table: an object's properties, enchantments, friends, appraisals, one container.
