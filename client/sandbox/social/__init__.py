"""Fellowship, allegiance and friends, between players or with the scripted companion, who agrees to everything."""
