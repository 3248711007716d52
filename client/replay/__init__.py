"""Playing a packet capture through the game and the world, in place of a connection."""
