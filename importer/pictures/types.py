"""Which record types have a picture. This is apart from the drawing, which needs numpy."""

FLAT_TYPES = frozenset({"RenderSurface", "SurfaceTexture", "RenderTexture", "Surface", "Palette", "PalSet", "Font"})
MODEL_TYPES = frozenset({"GfxObj", "Setup", "ClothingTable"})
EFFECT_TYPES = frozenset({"ParticleEmitter", "PhysicsScript"})
PLACE_TYPES = frozenset({"LandBlock", "LandBlockInfo", "EnvCell", "Environment"})
PICTURED = FLAT_TYPES | MODEL_TYPES | EFFECT_TYPES | PLACE_TYPES | {"LayoutDesc"}
