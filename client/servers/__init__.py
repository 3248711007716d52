"""The servers and accounts that a player has saved, where they can be imported from, and their passwords."""
