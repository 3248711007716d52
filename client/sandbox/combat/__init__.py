"""Combat modes, attacks, damage and death."""
