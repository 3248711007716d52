"""The invented town, its surroundings and everything that lives there, in the formats of the retail dats."""
