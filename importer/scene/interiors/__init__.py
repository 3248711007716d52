"""Indoor cells and visibility through their portals."""
