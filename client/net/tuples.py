"""Making the NamedTuples of which there is one for every packet, fragment or message."""

new_tuple = tuple.__new__
"""`new_tuple(Point, (x, y))` takes half the time of `Point(x, y)`, whose constructor is written in Python."""
