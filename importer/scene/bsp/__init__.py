"""Building BSP trees from polygons, for the sample and for imported models."""
